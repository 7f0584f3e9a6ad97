use forerun::design::WinningRun;
use forerun::prelude::*;
use forerun::search::SearchError;
use forerun::{Batch, PredictError};
use forerun_feel::{DelayLine, Lag};
use forerun_scenes::platformer::{Feel, Platformer, Status, winning_run};

use crate::support::threads::on_threads;

const TICK_SECONDS: f32 = 1.0 / 60.0;

/// Notes the tick of each press.
#[derive(Clone, Default)]
struct Drum {
    tick: u32,
    is_down: bool,
    hits: Vec<u32>,
}

impl Simulation for Drum {
    type Input = bool;

    fn advance(&mut self, &is_down: &bool) {
        if is_down && !self.is_down {
            self.hits.push(self.tick);
        }
        self.is_down = is_down;
        self.tick += 1;
    }
}

fn taps(ticks: &[u32]) -> Vec<bool> {
    (0..60).map(|tick| ticks.contains(&tick)).collect()
}

fn has_won(game: &Platformer) -> bool {
    game.status() == Status::Won
}

#[test]
fn each_tap_has_the_window_that_the_rules_give_it() {
    let (drum, inputs) = (Drum::default(), taps(&[2, 20, 40, 55]));
    let in_time = |drum: &Drum| matches!(drum.hits[..], [..=30, 20, 37..=45]);
    let windows = WinningRun::new(&drum, &inputs, in_time)
        .unwrap()
        .windows(8)
        .unwrap();
    let found = Vec::from_iter(
        windows
            .iter()
            .map(|w| (w.tick, w.early, w.late, w.loses_earlier, w.loses_later)),
    );
    assert_eq!(
        found,
        [
            (2, 2, 8, false, false),
            // A release that comes early pushes its press along.
            (3, 2, 8, false, false),
            (20, 0, 0, true, true),
            (21, 0, 8, true, false),
            (40, 3, 5, true, true),
        ]
    );
    assert_eq!(windows[2].width(), 1);
}

#[test]
fn a_constant_delay_wins_exactly_while_it_is_within_the_window() {
    let (drum, inputs) = (Drum::default(), taps(&[20]));
    let run = WinningRun::new(&drum, &inputs, |drum| matches!(drum.hits[..], [..=26])).unwrap();
    let chance = |run: &WinningRun<Drum>, delay_ms| {
        let chance = run.chance(4, 0, |_| {
            let mut line = DelayLine::new(Lag::constant(delay_ms), TICK_SECONDS, 0).unwrap();
            move |input| line.step(input)
        });
        chance.unwrap().estimate()
    };
    assert_eq!(
        [0.0, 100.0, 117.0].map(|delay_ms| chance(&run, delay_ms)),
        [1.0, 1.0, 0.0]
    );
    assert_eq!(chance(&run.grace(5), 100.0), 0.0);
}

#[test]
fn a_run_that_loses_or_goes_on_too_long_is_refused() {
    let (drum, inputs) = (Drum::default(), taps(&[20]));
    assert_eq!(
        WinningRun::new(&drum, &inputs, |_| false).unwrap_err(),
        SearchError::NotAWin
    );
    assert_eq!(
        WinningRun::new(&drum, &[], |_| true).unwrap_err(),
        SearchError::NotAWin
    );
    let run = WinningRun::new(&drum, &inputs, |drum| drum.is_down).unwrap();
    let is_too_long =
        |error| matches!(error, SearchError::Predict(PredictError::HorizonTooLong(_)));
    assert!(is_too_long(run.windows(u32::MAX).unwrap_err()));
    assert!(is_too_long(
        run.grace(u32::MAX)
            .chance(1, 0, |_| |input| input)
            .unwrap_err()
    ));
}

#[test]
fn the_platformers_jump_windows_match_plain_replays() {
    let (game, keys) = (Platformer::new(Feel::default(), 0).unwrap(), winning_run());
    let windows = WinningRun::new(&game, &keys, has_won)
        .unwrap()
        .windows(24)
        .unwrap();
    let jumps = Vec::from_iter(
        windows
            .iter()
            .filter(|window| keys[window.tick as usize].jump),
    );
    assert_eq!(jumps.len(), 4);
    for window in jumps {
        println!("{window:?}");
        let wins_from = |press: u32| {
            let mut keys = keys.clone();
            for tick in press.min(window.tick)..press.max(window.tick) {
                keys[tick as usize].jump = tick >= press;
            }
            has_won(game.fork().follow(keys).track([]).run(1000).unwrap().end())
        };
        let (first, last) = (window.tick - window.early, window.tick + window.late);
        assert!(wins_from(first) && wins_from(last));
        assert_eq!(
            (!wins_from(first - 1), !wins_from(last + 1)),
            (window.loses_earlier, window.loses_later)
        );
    }
}

#[test]
fn the_platformer_survives_every_constant_delay_but_not_jitter() {
    let (game, keys) = (Platformer::new(Feel::default(), 0).unwrap(), winning_run());
    let run = WinningRun::new(&game, &keys, has_won).unwrap();
    let chance = |lag: Lag| {
        let runs = if lag.jitter_ms > 0.0 { 60 } else { 1 };
        let chance = run.chance(runs, 0, |rng| {
            let mut line = DelayLine::new(lag, TICK_SECONDS, rng.next_u64()).unwrap();
            move |keys| line.step(keys)
        });
        chance.unwrap()
    };
    let chances = Vec::from_iter(Lag::PRESETS.iter().map(|&(_, lag)| chance(lag)));
    let [constant @ .., slight, _, heavy] = &chances[..] else {
        panic!("the last three presets have jitter");
    };
    assert!(constant.iter().all(|chance| chance.estimate() == 1.0));
    assert!(
        heavy.interval().end() < slight.interval().start(),
        "{heavy} {slight}"
    );

    // The game can hold the same line itself.
    let (_, lag) = Lag::PRESETS[8];
    let inside = on_threads(1, || {
        Batch::new(&game).chance(60, 0, |_, rng| {
            let game = Platformer::new(Feel::with_lag(lag), rng.next_u64()).unwrap();
            has_won(game.fork().follow(&keys).track([]).run(1000).unwrap().end())
        })
    });
    assert_eq!(inside, Ok(*heavy));
}
