//! The golden hashes on this machine. `.ci/cross` checks them on the others.
//!
//! `CONTRIBUTING.md` says when and how to record them again.

use std::io::Write;
use std::process::{Command, Stdio};

const HASHES: &str = include_str!("../hashes.txt");
const CORRECTED_HASHES: &str = include_str!("../corrected-hashes.txt");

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
fn every_corrected_hash_is_as_recorded() {
    use forerun_golden::corrected;
    if cfg!(feature = "portable-math") {
        assert_golden(&corrected::hashes().unwrap(), CORRECTED_HASHES, "");
    } else {
        let printed = corrected::hashes_for_any_build().unwrap();
        assert_golden(&printed, CORRECTED_HASHES, "scene/");
    }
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

/// What the program prints for `command`, given `saves`.
fn resumed_in_a_new_process(command: &str, saves: &[u8]) -> String {
    let mut child = Command::new(env!("CARGO_BIN_EXE_forerun-golden"))
        .arg(command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(saves).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn saves_continue_equally_in_a_new_process() {
    let printed = resumed_in_a_new_process("resume", &forerun_golden::saves().unwrap());
    assert_golden(&printed, HASHES, "scene/");
}

#[test]
fn saves_of_corrected_worlds_continue_equally_in_a_new_process() {
    let saves = forerun_golden::corrected::saves().unwrap();
    let printed = resumed_in_a_new_process("corrected-resume", &saves);
    assert_golden(&printed, CORRECTED_HASHES, "scene/");
}
