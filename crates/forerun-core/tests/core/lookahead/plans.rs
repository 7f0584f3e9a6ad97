//! How many ticks and forks a timeline takes to evaluate plans.

use std::collections::BTreeSet;

use forerun_core::{Rng, Simulation, Timeline};

use crate::support::metered::metered;
use crate::support::threads::on_threads;

#[test]
fn each_distinct_prefix_is_simulated_once_on_any_number_of_threads() {
    let mut rng = Rng::new(0);
    let mut random_plan = |_| (0..rng.below(12)).map(|_| rng.below(3) as u32).collect();
    let plans: Vec<Vec<u32>> = (0..500).map(&mut random_plan).collect();
    let prefixes: BTreeSet<&[u32]> = plans
        .iter()
        .flat_map(|plan| (1..=plan.len()).map(|ticks| &plan[..ticks]))
        .collect();
    for threads in [1, 4] {
        let (game, meter) = metered();
        let mut timeline = Timeline::without_world(game, Vec::new()).unwrap();
        let ends = on_threads(threads, || {
            timeline.evaluate(&plans, |end, _| end.history.clone())
        });
        assert_eq!(ends.unwrap(), plans);
        assert_eq!(meter.take_ticks(), prefixes.len());
    }
}

#[test]
fn ticks_shared_with_the_track_come_from_its_keyframes() {
    let (game, meter) = metered();
    let mut timeline = Timeline::without_world(game, vec![0; 600]).unwrap();
    timeline.predict().unwrap();
    meter.take_ticks();
    let plans = [1, 2, 3].map(|ending| [vec![0; 560], vec![ending; 40]].concat());
    let matches = timeline.evaluate(&plans, |end, plan| end.history == *plan);
    assert_eq!(
        (matches.unwrap(), meter.take_ticks()),
        (vec![true; 3], 3 * 40)
    );
    assert_eq!(timeline.evaluate(&plans[..0], |_, _| ()), Ok(Vec::new()));
}

#[test]
fn a_plan_with_an_input_that_does_not_equal_itself_is_still_played() {
    #[derive(Clone)]
    struct Count(u32);

    impl Simulation for Count {
        type Input = f32;

        fn advance(&mut self, _: &f32) {
            self.0 += 1;
        }
    }

    let mut timeline = Timeline::without_world(Count(0), Vec::new()).unwrap();
    let ends = timeline.evaluate(&[[0.0, f32::NAN, 1.0]; 2], |end, _| end.0);
    assert_eq!(ends.unwrap(), [3, 3]);
}

#[test]
fn plans_hold_a_few_forks_for_each_thread_however_they_branch() {
    let fan = (0..1000).map(|plan| vec![plan, 0]);
    let comb = (0..600).map(|plan| [vec![0; plan], vec![1; 3]].concat());
    let binary = (0..8192).map(|plan| (0..13).map(|bit| plan >> bit & 1).collect());
    let shapes: [Vec<Vec<u32>>; 3] = [fan.collect(), comb.collect(), binary.collect()];
    for (plans, threads) in shapes.iter().flat_map(|plans| [(plans, 1), (plans, 3)]) {
        let (game, meter) = metered();
        let mut timeline = Timeline::without_world(game, Vec::new()).unwrap();
        let ends = on_threads(threads, || {
            timeline.evaluate(plans, |end, _| end.history.clone())
        });
        assert_eq!(&ends.unwrap(), plans);
        // The timeline's own copy and the root of the tree come on top.
        assert!(meter.most_copies() <= 13 * threads + 2, "{meter:?}");
    }
}
