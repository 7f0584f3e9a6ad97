//! The seeds of property tests.
//!
//! Each test names how many seeds keep it quick, and takes them from 0 up. `FORERUN_SEEDS` picks
//! others, as a list with commas:
//!
//! | Item | Seeds |
//! |---|---|
//! | `1000` | The first thousand |
//! | `17..18` | That range |
//! | `5000..` | The test's own number of them, from 5000 up |

use std::env;
use std::ops::Range;
use std::panic::catch_unwind;

use forerun_core::Rng;
use rayon::prelude::*;

const VARIABLE: &str = "FORERUN_SEEDS";

/// The seeds of a test that takes `quick` of them by default. Each is printed as it is taken, so a
/// failed test's output ends with the way to repeat it.
pub fn seeds(quick: u64) -> impl Iterator<Item = u64> {
    let chosen = chosen_seeds(quick).into_iter();
    chosen.inspect(|&seed| println!("{}", setting_for(&[seed])))
}

/// Runs `test` on each of the [`seeds`] in parallel, and lists those that fail.
#[track_caller]
pub fn for_each_seed(quick: u64, test: fn(&mut Rng)) {
    let fails = |&seed: &u64| catch_unwind(|| test(&mut Rng::new(seed))).is_err();
    let failed: Vec<u64> = chosen_seeds(quick).into_par_iter().filter(fails).collect();
    assert!(
        failed.is_empty(),
        "{} seeds failed: {}",
        failed.len(),
        setting_for(&failed)
    );
}

fn chosen_seeds(quick: u64) -> Vec<u64> {
    let setting = env::var(VARIABLE).unwrap_or("0..".into());
    parse(&setting, quick).unwrap_or_else(|| {
        panic!("{VARIABLE} is `{setting}`, but must list seeds as in `1000,17..18,5000..`")
    })
}

/// `None` if an item is malformed, or names no seed and so would pass any test.
fn parse(setting: &str, quick: u64) -> Option<Vec<u64>> {
    let mut seeds = Vec::new();
    for item in setting.split(',') {
        seeds.extend(parse_item(item, quick).filter(|range| !range.is_empty())?);
    }
    Some(seeds)
}

fn parse_item(item: &str, quick: u64) -> Option<Range<u64>> {
    let (first, end) = item.split_once("..").unwrap_or(("0", item));
    let first: u64 = first.parse().ok()?;
    if item.ends_with("..") {
        Some(first..first.checked_add(quick)?)
    } else {
        Some(first..end.parse().ok()?)
    }
}

fn setting_for(seeds: &[u64]) -> String {
    let items = Vec::from_iter(seeds.iter().map(|seed| format!("{seed}..{}", seed + 1)));
    format!("{VARIABLE}={}", items.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_lists_counts_ranges_and_first_seeds() {
        assert_eq!(
            parse("3,17..19,50..", 2).unwrap(),
            [0, 1, 2, 17, 18, 50, 51]
        );
    }

    #[test]
    fn the_printed_setting_repeats_the_failed_seeds() {
        let printed = setting_for(&[4, 9]);
        let setting = printed.strip_prefix("FORERUN_SEEDS=").unwrap();
        assert_eq!(parse(setting, 8).unwrap(), [4, 9]);
    }

    #[test]
    fn a_setting_that_would_skip_the_test_is_refused() {
        for setting in ["", "0", "5..5", "9..2", "many", "3,", ".."] {
            assert_eq!(parse(setting, 2), None, "{setting}");
        }
    }
}
