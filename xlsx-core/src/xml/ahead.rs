//! Inflates a part on a second thread, for a reader that must scan it in order.

use super::input::{Input, cut_short};
use super::reader::Reader;
use crate::error::{Error, Result};
use crate::pipeline::Pipeline;

#[derive(Default)]
struct Piece {
    bytes: Vec<u8>,
    more: bool,
    failure: Option<Error>,
    progress: f64,
}

struct Ahead {
    pipeline: Pipeline<Piece>,
    current: Piece,
}

impl Reader {
    /// The same reader, whose input is made ready while it scans.
    pub(crate) fn inflating_ahead(self) -> Self {
        let mut input = self.input;
        let produce = move |piece: &mut Piece| {
            piece.bytes.clear();
            let more = input.append_to(&mut piece.bytes);
            piece.more = matches!(more, Ok(true));
            (piece.failure, piece.progress) = (more.err(), input.progress());
            piece.more
        };
        let input = Box::new(Ahead {
            pipeline: Pipeline::new(Box::new(produce), Box::new(|_| {}), true),
            current: Piece::default(),
        });
        Self { input, ..self }
    }
}

impl Input for Ahead {
    fn append_to(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        if !self.pipeline.next(&mut self.current) {
            return Err(cut_short());
        }
        out.extend_from_slice(&self.current.bytes);
        self.current
            .failure
            .take()
            .map_or(Ok(self.current.more), Err)
    }

    fn progress(&self) -> f64 {
        self.current.progress
    }
}
