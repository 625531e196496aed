//! A window of decoded text that moves through a file.

use encoding_rs::{Decoder, DecoderResult};

use crate::error::{Error, ErrorKind, Result};
use crate::format::foreign::text_encoding;
use crate::options::OpenOptions;
use crate::source::Source;

const CHUNK_BYTES: usize = 64 << 10;

/// What comes after the window.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ahead {
    More,
    End,
    Undecodable,
}

pub(super) struct Text {
    source: Source,
    offset: u64,
    decoder: Decoder,
    chunk: Vec<u8>,
    decoded: String,
    window: String,
    consumed: usize,
    pub(super) ahead: Ahead,
}

impl Text {
    pub(super) fn new(source: Source, options: &OpenOptions) -> Result<Self> {
        Ok(Self {
            source,
            offset: 0,
            decoder: text_encoding(options)?.new_decoder(),
            chunk: Vec::new(),
            decoded: String::new(),
            window: String::new(),
            consumed: 0,
            ahead: Ahead::More,
        })
    }

    #[inline]
    pub(super) fn window(&self) -> &str {
        &self.window[self.consumed..]
    }

    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// Widens the window by at least so many bytes, unless the text stops first.
    pub(super) fn widen(&mut self, bytes: usize) -> Result<()> {
        self.window.drain(..self.consumed);
        self.consumed = 0;
        let wanted = self.window.len() + bytes;
        while self.window.len() < wanted && self.ahead == Ahead::More {
            self.decode_chunk()?;
        }
        Ok(())
    }

    fn decode_chunk(&mut self) -> Result<()> {
        let left = self.source.len() - self.offset;
        self.chunk.resize(left.min(CHUNK_BYTES as u64) as usize, 0);
        self.source.read_at(&mut self.chunk, self.offset)?;
        let last = left == self.chunk.len() as u64;
        // Not straight into the window: the decoder touches all the spare room it is given.
        self.decoded.clear();
        self.decoded.reserve(self.chunk.len() + 16);
        let (result, read) =
            self.decoder
                .decode_to_string_without_replacement(&self.chunk, &mut self.decoded, last);
        self.offset += read as u64;
        self.window.push_str(&self.decoded);
        match result {
            DecoderResult::Malformed(..) => self.ahead = Ahead::Undecodable,
            DecoderResult::InputEmpty if last => {
                self.ahead = Ahead::End;
                // DOS marks the end of a file so.
                if self.window.ends_with('\x1A') {
                    self.window.pop();
                }
            }
            DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
        }
        Ok(())
    }

    pub(super) fn progress(&self) -> f64 {
        let passed = self.offset.saturating_sub(self.window().len() as u64);
        passed as f64 / self.source.len().max(1) as f64
    }

    pub(super) fn undecodable(&self) -> Error {
        let message = format!(
            "the text is not {}; save the file as \"CSV UTF-8\", or name its encoding \
             (such as windows-1252, GBK or Shift_JIS) with the encoding option",
            self.decoder.encoding().name()
        );
        Error::new(ErrorKind::Encoding, message)
    }
}
