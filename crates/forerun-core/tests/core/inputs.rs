//! Where a prediction's inputs come from, on a simulation with no physics.

use forerun_core::Stop;
use forerun_core::prelude::*;

/// Remembers every input.
#[derive(Clone, Debug, Default)]
struct Tape(Vec<i32>);

impl Simulation for Tape {
    type Input = i32;

    fn advance(&mut self, input: &i32) {
        self.0.push(*input);
    }
}

#[test]
fn inputs_are_the_default_or_held_or_listed_or_decided() {
    let tape = Tape::default();
    assert_eq!(tape.fork().run(2).unwrap().end().0, [0, 0]);
    assert_eq!(tape.fork().hold(7).run(2).unwrap().end().0, [7, 7]);
    assert_eq!(
        tape.fork().follow(&[4, 5, 6][..]).run(2).unwrap().end().0,
        [4, 5]
    );
    let count = |tape: &Tape| tape.0.len() as i32;
    assert_eq!(tape.fork().policy(count).run(3).unwrap().end().0, [0, 1, 2]);
    assert!(tape.0.is_empty());
}

#[test]
fn a_prediction_says_why_and_when_it_stopped() {
    let tape = Tape::default();
    let short = tape.fork().follow(1..3).run(9).unwrap();
    assert_eq!((short.stop(), short.end_tick()), (Stop::InputsEnded, 2));
    let exact = tape.fork().follow(1..3).run(2).unwrap();
    assert_eq!((exact.stop(), exact.end_tick()), (Stop::Horizon, 2));
    let early = tape
        .fork()
        .until(|tape| tape.0.contains(&4))
        .follow(1..)
        .run(9)
        .unwrap();
    assert_eq!((early.stop(), early.end_tick()), (Stop::Condition, 4));
}

#[test]
fn a_held_input_takes_over_when_a_list_runs_out() {
    let future = Tape::default().fork().follow([4, 5]).then_hold(7).run(4);
    assert_eq!(future.unwrap().end().0, [4, 5, 7, 7]);
}

#[test]
fn any_of_several_conditions_ends_a_prediction() {
    for [first, second] in [[3, 9], [9, 3]] {
        let fork = Tape::default().fork().until(|tape| tape.0.len() == first);
        let future = fork.until(|tape| tape.0.len() == second).run(50);
        assert_eq!(future.unwrap().end_tick(), 3);
    }
}
