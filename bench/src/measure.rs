//! Times readers in turns, each in a process of its own.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::read::Reader;
use crate::tools;

pub(crate) const CHILD_FLAG: &str = "--child";
const FEWEST_TURNS: usize = 3;
/// Turns go on until each reader has had about this long.
const TIME_EACH: Duration = Duration::from_secs(7);
const TURN: Duration = Duration::from_millis(500);

/// Where a reader puts what it reads.
pub(crate) struct Sink {
    /// `None` in a timed run.
    digest: Option<DefaultHasher>,
    count: u64,
    started: Instant,
}

impl Sink {
    fn new(digest: Option<DefaultHasher>) -> Self {
        Self {
            digest,
            count: 0,
            started: Instant::now(),
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, item: impl Debug) {
        self.put_as(item, |item| format!("{item:?}"));
    }

    /// Takes an item that must be spelled some other way to be compared with a peer's.
    #[inline]
    pub(crate) fn put_as<T>(&mut self, item: T, spell: impl FnOnce(T) -> String) {
        self.count += 1;
        match &mut self.digest {
            Some(digest) => digest.write(spell(item).as_bytes()),
            None => drop(black_box(item)),
        }
    }

    /// Leaves the work so far out of the time.
    pub(crate) fn restart_clock(&mut self) {
        self.started = Instant::now();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) count: u64,
    digest: u64,
}

pub(crate) struct Timing {
    pub(crate) seconds: f64,
    /// The whole process's; known on Linux only.
    pub(crate) peak_mb: Option<f64>,
    pub(crate) result: Outcome,
}

/// One turn: an untimed run that digests every value, and then timed ones.
pub(crate) fn run_here(read: Reader, path: &Path) -> Result<()> {
    let mut checked = Sink::new(Some(DefaultHasher::new()));
    read(path, &mut checked)?;
    let peak_kb = peak_kb().unwrap_or(0);
    let (turn, mut times) = (Instant::now(), Vec::new());
    while turn.elapsed() < TURN {
        let mut sink = Sink::new(None);
        read(path, &mut sink)?;
        times.push(sink.started.elapsed());
    }
    times.sort();
    let digest = checked.digest.map_or(0, |digest| digest.finish());
    println!(
        "{} {peak_kb} {} {digest}",
        times[times.len() / 2].as_nanos(),
        checked.count
    );
    Ok(())
}

fn peak_kb() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// Each reader's median turn.
pub(crate) fn side_by_side<const N: usize>(readers: [(&str, &Path); N]) -> Result<[Timing; N]> {
    let mut turns = [(); N].map(|()| Vec::new());
    let started = Instant::now();
    while turns[0].len() < FEWEST_TURNS || started.elapsed() < TIME_EACH * N as u32 {
        for (timings, (reader, path)) in turns.iter_mut().zip(readers) {
            timings.push(
                run_in_child(reader, path)
                    .with_context(|| format!("{reader} on {}", path.display()))?,
            );
        }
    }
    Ok(turns.map(|mut timings| {
        timings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        timings.swap_remove(timings.len() / 2)
    }))
}

fn run_in_child(reader: &str, path: &Path) -> Result<Timing> {
    let printed = tools::output(
        Command::new(std::env::current_exe()?)
            .args([CHILD_FLAG, reader])
            .arg(path),
    )?;
    let numbers = printed
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<u64>, _>>()?;
    let [nanos, peak_kb, count, digest] = numbers[..].try_into()?;
    let peak_mb = (peak_kb > 0).then_some(peak_kb as f64 / 1024.0);
    Ok(Timing {
        seconds: nanos as f64 / 1e9,
        peak_mb,
        result: Outcome { count, digest },
    })
}
