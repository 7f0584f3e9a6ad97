//! The golden hashes on this machine. `.ci/cross` checks them on the others.
//!
//! `docs/platforms.md` says when and how to record them again.

use std::io::Write;
use std::process::{Command, Stdio};

const HASHES: &str = include_str!("../hashes.txt");

#[track_caller]
fn assert_golden(printed: &str, recorded: &str, prefix: &str) {
    let golden: Vec<&str> = recorded
        .lines()
        .filter(|line| line.starts_with(prefix))
        .collect();
    let changed: Vec<&str> = printed
        .lines()
        .filter(|line| !golden.contains(line))
        .collect();
    assert!(changed.is_empty(), "not as recorded: {changed:#?}");
    assert_eq!(printed.lines().count(), golden.len());
}

#[test]
fn every_hash_is_as_recorded() {
    assert_golden(&forerun_golden::hashes().unwrap(), HASHES, "");
}

#[cfg(feature = "portable-math")]
#[test]
fn every_hash_that_needs_portable_math_is_as_recorded() {
    let recorded = include_str!("../portable-hashes.txt");
    assert_golden(&forerun_golden::portable::hashes().unwrap(), recorded, "");
}

#[test]
fn the_fingerprint_says_whether_portable_math_is_on() {
    let part = format!("portable-math: {}", cfg!(feature = "portable-math"));
    let fingerprint = forerun_golden::fingerprint().unwrap().to_string();
    assert!(
        fingerprint.lines().any(|line| line == part),
        "{fingerprint}"
    );
}

#[test]
fn one_two_and_eight_threads_give_the_recorded_hashes() {
    for threads in [1, 2, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let hashes = || forerun_golden::parallel_hashes().unwrap();
        assert_golden(&pool.build().unwrap().install(hashes), HASHES, "parallel/");
    }
}

#[test]
fn saves_continue_equally_in_a_new_process() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_forerun-golden"))
        .arg("resume")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let saves = forerun_golden::saves().unwrap();
    child.stdin.take().unwrap().write_all(&saves).unwrap();
    let printed = child.wait_with_output().unwrap().stdout;
    assert_golden(str::from_utf8(&printed).unwrap(), HASHES, "scene/");
}
