//! Times this project beside its peers: `cargo run --release -p xlsx-bench [WORD...]`.
//!
//! Words select the cases whose names contain one of them. `docs/performance.md` has the method.

mod cases;
mod input;
mod measure;
mod read;
mod tools;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::cases::Case;
use crate::measure::Timing;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, reader, path] = &words[..]
        && flag == measure::CHILD_FLAG
    {
        return measure::run_here(read::by_name(reader)?, Path::new(path));
    }
    let chosen =
        |case: &&Case| words.is_empty() || words.iter().any(|word| case.name.contains(word));
    println!(
        "| Case | Ours, ms | Peak MB | Peer | Peer, ms | Ratio | ExcelReader, ms | Ratio | Inflate, ms |"
    );
    println!("|---|--:|--:|---|--:|--:|--:|--:|--:|");
    for case in cases::ALL.iter().filter(chosen) {
        match case.input.path() {
            Ok(path) => println!("| {} | {} |", case.name, report(case, &path)?.join(" | ")),
            Err(error) => eprintln!("skipped {}: {error:#}", case.name),
        }
    }
    Ok(())
}

fn report(case: &Case, path: &Path) -> Result<[String; 8]> {
    let peer_path = case.peer_input.unwrap_or(case.input).path()?;
    let [ours, peer] = measure::side_by_side([(case.ours, path), (case.peer, &peer_path)])?;
    ensure!(
        !case.same_result || ours.result == peer.result,
        "{}: the results differ",
        case.name
    );
    let millis = |seconds: f64| format!("{:.*}", if seconds < 0.01 { 2 } else { 0 }, seconds * 1e3);
    let ratio = |seconds: f64| format!("{:.2}x", seconds / ours.seconds);

    let excel_reader = case
        .with_excel_reader
        .then(|| excel_reader(path, &ours))
        .transpose()?
        .flatten();
    let floor = case
        .with_floor
        .then(|| measure::side_by_side([("inflate", path)]))
        .transpose()?;
    Ok([
        millis(ours.seconds),
        ours.peak_mb
            .filter(|_| case.with_peak)
            .map(|mb| format!("{mb:.0}"))
            .unwrap_or_default(),
        case.peer.to_owned(),
        millis(peer.seconds),
        ratio(peer.seconds),
        excel_reader.map(millis).unwrap_or_default(),
        excel_reader.map(ratio).unwrap_or_default(),
        floor
            .map(|[floor]| millis(floor.seconds))
            .unwrap_or_default(),
    ])
}

/// `None` where ExcelReader is not installed.
fn excel_reader(path: &Path, ours: &Timing) -> Result<Option<f64>> {
    let printed = tools::python(&["excelreader".as_ref(), path.as_ref()]);
    let Ok(printed) = printed.inspect_err(|error| eprintln!("skipped ExcelReader: {error:#}"))
    else {
        return Ok(None);
    };
    let (seconds, rows) = printed.trim().split_once(' ').unwrap_or_default();
    ensure!(
        rows.parse()
            .is_ok_and(|rows: u64| rows >= ours.result.count),
        "ExcelReader read {rows} rows"
    );
    Ok(Some(seconds.parse()?))
}
