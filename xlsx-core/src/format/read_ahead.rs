//! Gives the second core to a format that must be read in order.

use super::BatchSource;
use crate::batch::Batch;
use crate::error::{Error, Result};
use crate::pipeline::Pipeline;

#[derive(Default)]
struct Filled {
    batch: Batch,
    more: bool,
    failure: Option<Error>,
}

struct ReadAhead {
    pipeline: Pipeline<Filled>,
    current: Filled,
}

/// The same batches, filled while the caller works on earlier ones.
pub(crate) fn read_ahead(mut source: Box<dyn BatchSource>) -> Box<dyn BatchSource> {
    let produce = move |unit: &mut Filled| {
        unit.batch.clear();
        (unit.more, unit.failure) = match source.fill(&mut unit.batch) {
            Ok(more) => (more, None),
            Err(error) => (false, Some(error)),
        };
        unit.more
    };
    let pipeline = Pipeline::new(Box::new(produce), Box::new(|_| {}), true);
    Box::new(ReadAhead {
        pipeline,
        current: Filled::default(),
    })
}

impl BatchSource for ReadAhead {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        if !self.pipeline.next(&mut self.current) {
            return Ok(false);
        }
        std::mem::swap(batch, &mut self.current.batch);
        self.current
            .failure
            .take()
            .map_or(Ok(self.current.more), Err)
    }
}
