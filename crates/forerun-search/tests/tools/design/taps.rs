//! The timing of inputs that last one tick.

use forerun::design::WinningRun;
use forerun::prelude::*;

/// A target that is open for five ticks, and a gun that fires on each tick of a `Some`.
#[derive(Clone, Default)]
struct Gallery {
    tick: u32,
    hit_at: Option<u32>,
}

impl Simulation for Gallery {
    type Input = Option<u8>;

    fn advance(&mut self, weapon: &Option<u8>) {
        if *weapon == Some(1) && (48..=52).contains(&self.tick) {
            self.hit_at.get_or_insert(self.tick);
        }
        self.tick += 1;
    }
}

/// `length` inputs with the winning weapon on tick 50, between `before` and `after`.
fn shot(before: Option<u8>, after: Option<u8>, length: usize) -> Vec<Option<u8>> {
    let mut inputs = [vec![before; 50], vec![Some(1)]].concat();
    inputs.resize(length, after);
    inputs
}

/// A run that is won `flight` ticks after its hit.
fn run(inputs: Vec<Option<u8>>, flight: u32) -> WinningRun<'static, Gallery> {
    let has_won = move |game: &Gallery| game.hit_at.is_some_and(|hit| game.tick > hit + flight);
    WinningRun::new(&Gallery::default(), &inputs, has_won).unwrap()
}

fn window_of_the_shot(run: &WinningRun<Gallery>) -> (u32, u32) {
    let windows = run.windows(30).unwrap();
    let window = windows.iter().find(|window| window.tick == 50).unwrap();
    (window.early, window.late)
}

#[test]
fn a_tap_moves_as_a_whole() {
    let (idle, other) = (None, Some(2));
    for (before, after) in [(idle, idle), (other, other), (other, idle)] {
        for (length, flight) in [(51, 0), (100, 0), (100, 1), (100, 20)] {
            let run = run(shot(before, after, length), flight);
            assert_eq!(
                window_of_the_shot(&run),
                (2, 2),
                "{before:?} {length} {flight}"
            );
        }
    }
}

#[test]
fn a_held_input_that_comes_early_is_held_for_longer() {
    assert_eq!(
        window_of_the_shot(&run(shot(None, Some(1), 100), 0)),
        (30, 2)
    );
}

#[test]
fn a_winning_tap_is_sent_through_a_line_once() {
    // This line drops the first shot, so only a repeated one could win.
    let lossy = |_: &mut _| {
        let mut has_dropped = false;
        move |input: Option<u8>| input.filter(|_| std::mem::replace(&mut has_dropped, true))
    };
    let successes = |after| {
        let chance = run(shot(None, after, 100), 0).chance(1, 0, lossy);
        chance.unwrap().successes()
    };
    assert_eq!([None, Some(1)].map(successes), [0, 1]);
}
