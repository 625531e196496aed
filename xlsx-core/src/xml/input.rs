//! A part's text as UTF-8, whichever encoding it is stored in (XML 1.0, 4.3.3).

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::tag::Tag;
use crate::container::part::Part;
use crate::error::{Error, Result};

/// Text in pieces, none of which ends inside a character. It is not yet checked to be UTF-8.
pub(super) trait Input: Send {
    /// Appends the next piece, and says whether more follow.
    fn append_to(&mut self, out: &mut Vec<u8>) -> Result<bool>;

    /// How much has been read, from 0 to 1.
    fn progress(&self) -> f64;
}

pub(super) struct PartText {
    part: Part,
    started: bool,
    /// `None` for UTF-8.
    decoder: Option<Decoder>,
    /// The start of a character that the last block cut in two.
    held: Vec<u8>,
}

impl PartText {
    pub(super) fn new(part: Part) -> Self {
        Self {
            part,
            started: false,
            decoder: None,
            held: Vec::new(),
        }
    }
}

impl Input for PartText {
    fn append_to(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        let start = out.len();
        out.append(&mut self.held);
        let mut block = self.part.next_block()?;
        if !std::mem::replace(&mut self.started, true) {
            let (encoding, mark_len) =
                Encoding::for_bom(block).unwrap_or_else(|| (declared_encoding(block), 0));
            self.decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            block = &block[mark_len..];
        }
        match &mut self.decoder {
            Some(decoder) => transcode(decoder, block, out)?,
            None => out.extend_from_slice(block),
        }
        let more = !self.part.has_ended();
        if !more {
            self.part.free_buffers();
        } else if out[start..].last().is_some_and(|byte| !byte.is_ascii()) {
            let last_character = out[start..]
                .iter()
                .rev()
                .take(4)
                .position(|byte| byte & 0xC0 != 0x80);
            self.held = out.split_off(
                out.len() - last_character.map_or(0, |continuation_bytes| continuation_bytes + 1),
            );
        }
        Ok(more)
    }

    fn progress(&self) -> f64 {
        self.part.progress()
    }
}

fn declared_encoding(head: &[u8]) -> &'static Encoding {
    let declared = || {
        let declaration = head.trim_ascii_start().strip_prefix(b"<?xml")?;
        let attributes = str::from_utf8(&declaration[..memchr::memchr(b'?', declaration)?]).ok()?;
        let label = Tag {
            name: "xml",
            attributes,
            is_empty: true,
        }
        .attribute("encoding")
        .ok()??;
        // A declaration that could be read this far is not in UTF-16, whatever it says.
        Some(Encoding::for_label(label.as_bytes())?.output_encoding())
    };
    match head {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        _ => declared().unwrap_or(UTF_8),
    }
}

fn transcode(decoder: &mut Decoder, block: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    out.resize(
        start
            + decoder
                .max_utf8_buffer_length_without_replacement(block.len())
                .unwrap_or(0),
        0,
    );
    let (result, _, written) =
        decoder.decode_to_utf8_without_replacement(block, &mut out[start..], false);
    out.truncate(start + written);
    match result {
        DecoderResult::InputEmpty => Ok(()),
        _ => Err(Error::damaged(format!(
            "it is not valid {}",
            decoder.encoding().name()
        ))),
    }
}

pub(super) fn checked(bytes: &[u8]) -> Result<&str> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| Error::damaged("it is not valid UTF-8"))
}

pub(super) fn cut_short() -> Error {
    Error::damaged("the XML ends in the middle; the part is cut short")
}
