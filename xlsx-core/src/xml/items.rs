//! Reads a long list of like elements in chunks, on two threads.
//!
//! A chunk is cut after what looks like an item's end tag and scanned on the guess that it starts
//! between items. The guess is checked: if the chunk before did not end cleanly, because that end
//! tag stood in a comment, say, the two are joined and scanned again.

use std::mem;
use std::sync::Arc;

use memchr::memmem::FinderRev;

use super::input::{Input, checked, cut_short};
use super::reader::{OpenElements, Reader, grown};
use super::scanner::{Scanner, Step, Stop};
use super::tag::Tag;
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits};
use crate::pipeline::Pipeline;

/// A chunk without an end tag is passed on at this size.
const LONGEST_SEARCH: usize = 2 << 20;

pub(crate) trait ItemParser: Send + Sync + 'static {
    type Output: Default + Send + 'static;

    /// The local name of the items.
    const ITEM: &'static str;

    /// Replaces `out` with the children of `list`, until that closes or the text is cut off.
    ///
    /// It commits the scanner after each item, and leaves nothing of a cut-off item in `out`.
    fn parse(&self, scanner: &mut Scanner<'_>, list: &Tag<'_>, out: &mut Self::Output) -> Step<()>;
}

#[derive(Default)]
struct Chunk<T> {
    bytes: Vec<u8>,
    /// The input failed after these bytes.
    failure: Option<Error>,
    is_last: bool,
    progress: f64,
    output: T,
    scan: Scan,
}

#[derive(Default)]
struct Scan {
    /// The bytes that need not be scanned again.
    used: usize,
    /// `None` if the list goes on.
    ending: Option<Result<()>>,
}

struct ListScanner<P> {
    parser: P,
    list_name: String,
    list_is_empty: bool,
    limits: Limits,
}

impl<P: ItemParser> ListScanner<P> {
    fn scan(&self, bytes: &[u8], out: &mut P::Output) -> Scan {
        let text = checked(bytes);
        let mut scanner = Scanner::new(text.as_deref().unwrap_or_default(), 0, &self.limits);
        let list = Tag {
            name: &self.list_name,
            attributes: "",
            is_empty: self.list_is_empty,
        };
        let step = self.parser.parse(&mut scanner, &list, out);
        let (offset, committed) = (scanner.offset(), scanner.committed());
        match (text, step) {
            (Err(error), _) | (_, Err(Stop::Failed(error))) => Scan {
                used: 0,
                ending: Some(Err(error)),
            },
            (_, Ok(())) => Scan {
                used: offset,
                ending: Some(Ok(())),
            },
            (_, Err(Stop::CutOff)) => Scan {
                used: committed,
                ending: None,
            },
        }
    }
}

/// The children of one element, chunk by chunk.
pub(crate) struct Items<P: ItemParser> {
    scanner: Arc<ListScanner<P>>,
    /// `None` after the list has closed.
    chunks: Option<Chunks<P::Output>>,
    /// Text that has come but is no whole item yet.
    pending: Vec<u8>,
    open: OpenElements,
}

impl<P: ItemParser> Items<P> {
    /// Takes over a reader that has just entered the list.
    pub(crate) fn new(reader: Reader, parser: P, threads: bool) -> Self {
        let list = reader.open.innermost();
        let prefix = list
            .name
            .strip_suffix(list.local_name())
            .unwrap_or_default();
        let mut rest = reader.buffer.into_bytes();
        rest.drain(..reader.offset);
        let mut cutter = Cutter {
            end_tag: FinderRev::new(&format!("</{prefix}{}>", P::ITEM)).into_owned(),
            rest,
            input: reader.input,
            has_more_input: reader.has_more_input,
        };
        let (list_name, list_is_empty) = (list.name.to_owned(), list.is_empty);
        let scanner = Arc::new(ListScanner {
            parser,
            list_name,
            list_is_empty,
            limits: reader.limits,
        });
        let shared = scanner.clone();
        let pipeline = Pipeline::new(
            Box::new(move |chunk| cutter.cut(chunk)),
            Box::new(move |chunk: &mut Chunk<_>| {
                chunk.scan = shared.scan(&chunk.bytes, &mut chunk.output)
            }),
            threads,
        );
        let chunks = Some(Chunks {
            pipeline,
            current: Chunk::default(),
        });
        Self {
            scanner,
            chunks,
            pending: Vec::new(),
            open: reader.open,
        }
    }

    /// Replaces `out` with the next items, and says whether more may follow. Before it says no,
    /// it has checked the part to its end.
    pub(crate) fn next(&mut self, out: &mut P::Output) -> Result<bool> {
        let Some(chunks) = &mut self.chunks else {
            return Ok(false);
        };
        let ending = if self.pending.is_empty() {
            let chunk = chunks.advance()?;
            mem::swap(out, &mut chunk.output);
            self.pending
                .extend_from_slice(&chunk.bytes[chunk.scan.used..]);
            chunk.scan.ending.take()
        } else {
            self.scanner
                .limits
                .check(Limit::RowBytes, self.pending.len() as u64)?;
            let wanted = grown(self.pending.len());
            while chunks.append_to(&mut self.pending)? && self.pending.len() < wanted {}
            let scan = self.scanner.scan(&self.pending, out);
            self.pending.drain(..scan.used);
            scan.ending
        };
        match ending {
            None => Ok(true),
            Some(ending) => ending.and_then(|()| self.finish()).map(|()| false),
        }
    }

    /// How much of the part has been read, from 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        self.chunks.as_ref().map_or(1.0, Input::progress)
    }

    fn finish(&mut self) -> Result<()> {
        let Some(chunks) = self.chunks.take() else {
            return Ok(());
        };
        let has_more_input = chunks.has_more();
        let mut reader = Reader::from_input(Box::new(chunks), self.scanner.limits);
        reader.has_more_input = has_more_input;
        reader.buffer = checked(&self.pending)?.to_owned();
        reader.open = mem::take(&mut self.open);
        reader.open.pop();
        reader.finish()
    }
}

/// Cuts the input into chunks.
struct Cutter {
    input: Box<dyn Input>,
    has_more_input: bool,
    end_tag: FinderRev<'static>,
    /// What followed the last cut.
    rest: Vec<u8>,
}

impl Cutter {
    fn cut<T>(&mut self, chunk: &mut Chunk<T>) -> bool {
        chunk.bytes.clear();
        if chunk.bytes.capacity() == 0 {
            // A small part is all here already, and a copy would be a good share of its cost.
            mem::swap(&mut chunk.bytes, &mut self.rest);
        }
        chunk.bytes.append(&mut self.rest);
        chunk.failure = self.fill(&mut chunk.bytes).err();
        chunk.is_last = chunk.failure.is_some() || (!self.has_more_input && self.rest.is_empty());
        chunk.progress = self.input.progress();
        !chunk.is_last
    }

    fn fill(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        let mut searched = 0;
        while self.has_more_input {
            if let Some(found) = self.end_tag.rfind(&bytes[searched..]) {
                let cut = searched + found + self.end_tag.needle().len();
                self.rest.extend_from_slice(&bytes[cut..]);
                bytes.truncate(cut);
                break;
            }
            if bytes.len() >= LONGEST_SEARCH {
                break;
            }
            searched = bytes.len();
            self.has_more_input = self.input.append_to(bytes)?;
        }
        Ok(())
    }
}

/// The chunks in order. As an [`Input`], their bytes without regard to what was scanned.
struct Chunks<T> {
    pipeline: Pipeline<Chunk<T>>,
    current: Chunk<T>,
}

impl<T: Default + Send + 'static> Chunks<T> {
    fn has_more(&self) -> bool {
        !self.current.is_last || self.current.failure.is_some()
    }

    fn advance(&mut self) -> Result<&mut Chunk<T>> {
        if let Some(failure) = self.current.failure.take() {
            return Err(failure);
        }
        if self.pipeline.next(&mut self.current) {
            Ok(&mut self.current)
        } else {
            Err(cut_short())
        }
    }
}

impl<T: Default + Send + 'static> Input for Chunks<T> {
    fn append_to(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        out.extend_from_slice(&self.advance()?.bytes);
        Ok(self.has_more())
    }

    fn progress(&self) -> f64 {
        self.current.progress
    }
}
