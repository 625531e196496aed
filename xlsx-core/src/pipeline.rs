//! Shares a stream of work between the reading thread and one helper thread.
//!
//! Each unit is first produced, strictly in order, and then refined, on its own. Whichever thread
//! is free does both for the next unit, so the load evens out whatever the caller does with the
//! results, and a unit's bytes stay in one core's cache.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How many units may be under way or waiting.
const AHEAD: usize = 4;
/// A stream of this many units is done before a thread would have started.
const UNITS_BEFORE_THREAD: u64 = 2;
/// Most waits are for part of one unit's work, which is shorter than falling asleep and waking.
const BUSY_WAIT: Duration = Duration::from_micros(200);

/// Fills a unit, which may have been used before, and says whether more follow.
type Produce<U> = Box<dyn FnMut(&mut U) -> bool + Send>;
type Refine<U> = Box<dyn Fn(&mut U) + Send + Sync>;

pub(crate) struct Pipeline<U> {
    shared: Arc<Shared<U>>,
    helper: Option<JoinHandle<()>>,
    may_start_thread: bool,
}

struct Shared<U> {
    state: Mutex<State<U>>,
    changed: Condvar,
    refine: Refine<U>,
}

struct State<U> {
    /// `None` while a thread is using it, and after the last unit.
    produce: Option<Produce<U>>,
    /// The units in order; `None` for one that is still being worked on.
    queue: VecDeque<Option<U>>,
    /// How many have left the queue.
    delivered: u64,
    spare: Vec<U>,
    all_produced: bool,
    /// The other thread has gone.
    abandoned: bool,
    sleepers: usize,
}

impl<U: Default + Send + 'static> Pipeline<U> {
    pub(crate) fn new(produce: Produce<U>, refine: Refine<U>, threads: bool) -> Self {
        let state = Mutex::new(State {
            produce: Some(produce),
            queue: VecDeque::new(),
            delivered: 0,
            spare: Vec::new(),
            all_produced: false,
            abandoned: false,
            sleepers: 0,
        });
        let shared = Arc::new(Shared {
            state,
            changed: Condvar::new(),
            refine,
        });
        Self {
            shared,
            helper: None,
            may_start_thread: threads,
        }
    }

    /// Exchanges a used unit for the next one, and returns `false` after the last.
    pub(crate) fn next(&mut self, unit: &mut U) -> bool {
        let shared = &self.shared;
        let mut state = shared.lock();
        if self.may_start_thread && state.delivered >= UNITS_BEFORE_THREAD && !state.all_produced {
            self.may_start_thread = false;
            self.helper = start_helper(shared.clone());
        }
        if state.all_produced && state.queue.is_empty() {
            return false;
        }
        state.spare.push(std::mem::take(unit));
        loop {
            state = shared.wait(state, |state| {
                state.next_is_ready() || state.has_work() || state.abandoned
            });
            if state.next_is_ready() {
                *unit = state.queue.pop_front().flatten().unwrap_or_default();
                state.delivered += 1;
                // Waking the helper for every unit would cost a slow caller a system call each time.
                if state.queue.len() <= AHEAD / 2 {
                    shared.wake(&state);
                }
                return true;
            }
            assert!(!state.abandoned, "the reader's helper thread panicked");
            state = shared.work(state);
        }
    }
}

/// `None` if there is one core or no thread to be had; the caller then does all the work.
fn start_helper<U: Default + Send + 'static>(shared: Arc<Shared<U>>) -> Option<JoinHandle<()>> {
    if thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
        return None;
    }
    let help = move || {
        let _on_panic = AbandonOnPanic(&shared);
        let mut state = shared.lock();
        loop {
            state = shared.wait(state, |state| {
                state.has_work() || state.all_produced || state.abandoned
            });
            if state.all_produced || state.abandoned {
                return;
            }
            state = shared.work(state);
        }
    };
    thread::Builder::new()
        .name("xlsx-reader".into())
        .spawn(help)
        .ok()
}

impl<U> State<U> {
    fn next_is_ready(&self) -> bool {
        matches!(self.queue.front(), Some(Some(_)))
    }

    fn has_work(&self) -> bool {
        self.produce.is_some() && self.queue.len() < AHEAD
    }
}

impl<U> Shared<U> {
    fn lock(&self) -> MutexGuard<'_, State<U>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(
        &'a self,
        mut state: MutexGuard<'a, State<U>>,
        until: impl Fn(&State<U>) -> bool,
    ) -> MutexGuard<'a, State<U>> {
        let mut since = None;
        while !until(&state) {
            // With a full queue the caller is the slow one, and the helper may as well sleep.
            let worth_spinning = state.queue.len() < AHEAD || !state.next_is_ready();
            if worth_spinning && since.get_or_insert_with(Instant::now).elapsed() < BUSY_WAIT {
                drop(state);
                thread::yield_now();
                state = self.lock();
            } else {
                state.sleepers += 1;
                state = self
                    .changed
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner);
                state.sleepers -= 1;
            }
        }
        state
    }

    fn wake(&self, state: &State<U>) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    fn abandon(&self) {
        let mut state = self.lock();
        state.abandoned = true;
        self.wake(&state);
    }

    /// Produces and refines one unit, holding the lock for neither.
    fn work<'a>(&'a self, mut state: MutexGuard<'a, State<U>>) -> MutexGuard<'a, State<U>>
    where
        U: Default,
    {
        let Some(mut produce) = state.produce.take() else {
            return state;
        };
        let mut unit = state.spare.pop().unwrap_or_default();
        let sequence = state.delivered + state.queue.len() as u64;
        state.queue.push_back(None);
        drop(state);

        let more = produce(&mut unit);
        let mut state = self.lock();
        (state.produce, state.all_produced) = (more.then_some(produce), !more);
        self.wake(&state);
        drop(state);

        (self.refine)(&mut unit);
        let mut state = self.lock();
        let place = (sequence - state.delivered) as usize;
        state.queue[place] = Some(unit);
        self.wake(&state);
        state
    }
}

/// Keeps the caller from waiting for a unit that will never come.
struct AbandonOnPanic<'a, U>(&'a Shared<U>);

impl<U> Drop for AbandonOnPanic<'_, U> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}

impl<U> Drop for Pipeline<U> {
    fn drop(&mut self) {
        if let Some(helper) = self.helper.take() {
            self.shared.abandon();
            // A panic there has been reported already, or concerns units that nobody wants.
            let _ = helper.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares(count: u64, threads: bool) -> Pipeline<u64> {
        let mut next = 0;
        let produce = move |unit: &mut u64| {
            (*unit, next) = (next, next + 1);
            next < count
        };
        Pipeline::new(Box::new(produce), Box::new(|unit| *unit *= *unit), threads)
    }

    #[test]
    fn units_arrive_in_order_with_and_without_a_thread() {
        for threads in [false, true] {
            let (mut pipeline, mut unit) = (squares(5000, threads), 0);
            let found: Vec<u64> =
                std::iter::from_fn(|| pipeline.next(&mut unit).then_some(unit)).collect();
            assert_eq!(found, (0..5000).map(|n| n * n).collect::<Vec<_>>());
        }
    }

    #[test]
    fn dropping_early_ends_the_thread() {
        let mut pipeline = squares(u64::MAX, true);
        for _ in 0..10 {
            pipeline.next(&mut 0);
        }
        let shared = Arc::downgrade(&pipeline.shared);
        drop(pipeline);
        assert_eq!(shared.strong_count(), 0);
    }
}
