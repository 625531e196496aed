//! What one reader remembers of the temporary file of shared strings.

const BLOCK_SLOTS: usize = 512;
const SHORT_SLOTS: usize = 1 << 16;
/// With its index and length, a short string fills 32 bytes.
const SHORT_BYTES: usize = 27;

#[derive(Default)]
pub(crate) struct StringCache {
    pub(super) blocks: Blocks,
    pub(super) short: ShortStrings,
    /// Strings are mostly used in the order in which they are stored, with a jump back for each
    /// repeat. These are the latest block, and the one before the jump.
    recent: [usize; 2],
}

impl StringCache {
    /// The block that holds a string, given the first index of each.
    pub(super) fn block_of(&mut self, index: u32, firsts: &[u32]) -> usize {
        let holds = |block: usize| (firsts[block]..firsts[block + 1]).contains(&index);
        let [latest, earlier] = self.recent;
        if !holds(latest) {
            let search = || firsts.partition_point(|&first| first <= index) - 1;
            self.recent = [if holds(earlier) { earlier } else { search() }, latest];
        }
        self.recent[0]
    }
}

#[derive(Default)]
pub(super) struct Blocks {
    slots: Vec<Slot>,
    /// The one place for a block of more than the usual size.
    large: Slot,
}

#[derive(Default)]
pub(super) struct Slot {
    pub(super) block: Option<usize>,
    pub(super) bytes: Vec<u8>,
}

impl Blocks {
    /// Where a block belongs, which may hold another.
    pub(super) fn slot(&mut self, block: usize, is_large: bool) -> &mut Slot {
        if is_large {
            return &mut self.large;
        }
        self.slots.resize_with(BLOCK_SLOTS, Slot::default);
        &mut self.slots[mixed(block as u64) % BLOCK_SLOTS]
    }
}

/// Strings that have cost a read. Names that repeat lie all over the file, one in each block.
#[derive(Default)]
pub(super) struct ShortStrings(Vec<Short>);

#[derive(Clone, Copy)]
struct Short {
    index: u32,
    len: u8,
    bytes: [u8; SHORT_BYTES],
}

impl ShortStrings {
    /// No string has the last index, since their count is a `u32`.
    const VACANT: Short = Short {
        index: u32::MAX,
        len: 0,
        bytes: [0; SHORT_BYTES],
    };

    pub(super) fn has(&self, index: u32) -> bool {
        self.get(index).is_some()
    }

    pub(super) fn get(&self, index: u32) -> Option<&[u8]> {
        let short = self.0.get(mixed(index.into()) % SHORT_SLOTS)?;
        (short.index == index).then(|| &short.bytes[..short.len.into()])
    }

    pub(super) fn put(&mut self, index: u32, text: &[u8]) {
        if text.len() <= SHORT_BYTES {
            self.0.resize(SHORT_SLOTS, Self::VACANT);
            let short = &mut self.0[mixed(index.into()) % SHORT_SLOTS];
            (short.index, short.len) = (index, text.len() as u8);
            short.bytes[..text.len()].copy_from_slice(text);
        }
    }
}

/// Mixed, so that columns that move through the file in step do not share a slot.
fn mixed(number: u64) -> usize {
    let high = number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    (high ^ high >> 16) as usize
}
