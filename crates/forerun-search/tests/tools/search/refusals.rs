//! Settings that cannot work.

use forerun::limits::MAX_RANGES;
use forerun::search::{Planner, PlannerBuilder, Search, SearchBuilder, SearchError};

use super::Cart;

fn search() -> SearchBuilder {
    Search::builder([0.0..1.0])
}

fn planner(horizon: u32) -> PlannerBuilder {
    Planner::builder([0.0..1.0], horizon)
}

#[track_caller]
pub fn assert_names<T>(result: Result<T, SearchError>, cause: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn empty_inverted_and_endless_ranges_are_refused() {
    for range in [1.0..1.0, 2.0..1.0, 0.0..f32::INFINITY, f32::NAN..1.0] {
        let ranges = [0.0..1.0, range];
        assert_names(Search::builder(ranges.clone()).build(), "range 1 is");
        assert_names(Planner::builder(ranges, 9).build::<()>(), "range 1 is");
    }
    for count in [0, MAX_RANGES + 1] {
        let ranges = vec![0.0..1.0; count];
        assert_names(Search::builder(ranges.clone()).build(), "ranges");
        assert_names(Planner::builder(ranges, 9).build::<()>(), "ranges");
    }
}

#[test]
fn a_zero_budget_is_refused_and_loses_nothing() {
    let mut search = search().build().unwrap();
    let mut run = |budget| search.run(&Cart::default(), budget, |_, point| point[0]);
    assert_eq!(run(0), Err(SearchError::ZeroBudget));
    let best = run(5).unwrap();
    assert_eq!(run(0), Err(SearchError::ZeroBudget));
    assert_eq!((search.best(), search.trials()), (Some(&best), 5));
}

#[test]
fn a_bad_search_setting_is_named() {
    for (builder, cause) in [
        (search().population(0), "population"),
        (search().population(usize::MAX), "population"),
        (search().step_size(0.0), "step size"),
        (search().distinct(f32::NAN), "separation"),
        (search().start_from(&[0.5, 0.5]), "has 2 values"),
        (search().start_from(&[1.5]), "must be from 0 to 1"),
    ] {
        assert_names(builder.build(), cause);
    }
}

#[test]
fn a_round_whose_plans_would_take_gigabytes_is_refused() {
    let widest = Planner::builder(vec![0.0..1.0; MAX_RANGES], 9).knots(MAX_RANGES);
    assert!(widest.clone().build::<()>().is_ok());
    assert_names(widest.candidates(4096).build::<()>(), "candidates");
}

#[test]
fn a_bad_planner_setting_is_named() {
    for (builder, cause) in [
        (planner(0), "horizon"),
        (planner(u32::MAX), "horizon"),
        (planner(9).knots(1), "knots"),
        (planner(9).candidates(0), "candidates"),
        (planner(1_000_000).candidates(17), "candidates"),
        (planner(9).replan_every(0), "between rounds"),
        (planner(9).replan_every(10), "between rounds"),
        (planner(9).step_size(1.5), "step size"),
        (planner(9).start_from(&[f32::NAN]), "must be from 0 to 1"),
    ] {
        assert_names(builder.build::<()>(), cause);
    }
}

#[test]
fn a_job_of_no_trials_or_too_many_is_refused() {
    for (trials, cause) in [(0, "budget"), (usize::MAX, "trials")] {
        let search = search().build().unwrap();
        let trial = |_, point: &[f32]| forerun::job::ready(point[0]);
        assert_names(search.run_as_job(&Cart::default(), trials, trial), cause);
    }
}
