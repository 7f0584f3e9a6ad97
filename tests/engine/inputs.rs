//! Where a prediction's inputs come from, on a simulation with no physics.

use forerun::Stop;
use forerun::prelude::*;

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
        tape.fork().inputs(&[4, 5, 6][..]).run(2).unwrap().end().0,
        [4, 5]
    );
    let count = |tape: &Tape| tape.0.len() as i32;
    assert_eq!(tape.fork().policy(count).run(3).unwrap().end().0, [0, 1, 2]);
    assert!(tape.0.is_empty());
}

#[test]
fn a_prediction_says_why_and_when_it_stopped() {
    let tape = Tape::default();
    let short = tape.fork().inputs(1..3).run(9).unwrap();
    assert_eq!((short.stop(), short.end_tick()), (Stop::InputsEnded, 2));
    let exact = tape.fork().inputs(1..3).run(2).unwrap();
    assert_eq!((exact.stop(), exact.end_tick()), (Stop::Horizon, 2));
    let early = tape
        .fork()
        .until(|tape| tape.0.contains(&4))
        .inputs(1..)
        .run(9)
        .unwrap();
    assert_eq!((early.stop(), early.end_tick()), (Stop::Condition, 4));
}
