//! Runs a test in a process of its own, where its memory, threads and files can be counted.

use std::process::Command;
use std::{env, fs, thread};

/// Set in a child process, to the number of the case that it runs.
const CASE: &str = "XLSX_TEST_CASE";
/// What a bad input may take, with the input itself but without the code of the test program.
const MOST_RESIDENT_BYTES: u64 = 128_000_000;
/// Should a bound fail, these end the process before it harms the machine: 1 GiB of writable
/// memory, and five minutes of CPU time.
const BACKSTOP: &str = "ulimit -d 1048576 && ulimit -t 300";

/// Runs the body of the current test in a child process.
pub(super) fn isolated(body: impl FnOnce()) {
    isolated_after(":", body);
}

/// As [`isolated`], after a shell command that sets the process up.
pub(super) fn isolated_after(setup: &str, body: impl FnOnce()) {
    match env::var_os(CASE) {
        Some(_) => body(),
        None => run_child(setup, 0),
    }
}

/// Runs each case in its own child process, since an allocator keeps memory that has been freed.
pub(super) fn each_isolated<T>(cases: impl IntoIterator<Item = T>, body: impl FnOnce(T)) {
    let mut cases = cases.into_iter();
    match env::var(CASE) {
        Ok(case) => body(cases.nth(case.parse().unwrap()).unwrap()),
        Err(_) => (0..cases.count()).for_each(|case| run_child(":", case)),
    }
}

fn run_child(setup: &str, case: usize) {
    let child = Command::new("sh")
        .args(["-c", &format!(r#"{BACKSTOP} && {setup} && exec "$0" "$@""#)])
        .arg(env::current_exe().unwrap())
        .arg(thread::current().name().unwrap())
        .args([
            "--exact",
            "--include-ignored",
            "--nocapture",
            "--color=never",
        ])
        .env(CASE, case.to_string())
        // Fixed at glibc's default, which freeing the buffers that built the input would raise.
        .env("MALLOC_MMAP_THRESHOLD_", "131072")
        .output()
        .unwrap();
    eprint!("{}", String::from_utf8_lossy(&child.stderr));
    let has_passed = String::from_utf8_lossy(&child.stdout).contains("ok. 1 passed");
    assert!(has_passed, "case {case} ended with {}", child.status);
}

/// Does some work, and checks the most memory that the process held meanwhile.
pub(super) fn within_memory<T>(work: impl FnOnce() -> T) -> T {
    assert!(env::var_os(CASE).is_some(), "the test is not isolated");
    // Forgets the peak so far, which is that of building the input (proc_pid_clear_refs(5)).
    fs::write("/proc/self/clear_refs", "5").unwrap();
    let result = work();
    let peak = status("VmHWM:").saturating_sub(status("RssFile:")) * 1024;
    assert!(peak < MOST_RESIDENT_BYTES, "it took {peak} bytes of memory");
    result
}

pub(super) fn thread_count() -> u64 {
    status("Threads:")
}

pub(super) fn open_file_count() -> usize {
    fs::read_dir("/proc/self/fd").unwrap().count()
}

fn status(key: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != key);
    words.nth(1).unwrap().parse().unwrap()
}
