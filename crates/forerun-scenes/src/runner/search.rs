//! Finding a way to run.

use std::iter::repeat_n;

use forerun::prelude::*;
use forerun::search::{Search, SearchError};

use super::{GOAL_METRES, Key, Keys, Outcome, Runner, TIMELINE_TICKS};

/// A found track changes keys at most this often: every tenth of a second.
pub const TICKS_PER_MOVE: usize = 6;

/// A late change to a long track is useless and an early one upsets all that follows, so the
/// search looks this far ahead, keeps the first few moves and goes on from there.
const MOVES_SEARCHED: usize = 12;
const MOVES_KEPT: usize = 3;
const TRIALS_PER_STAGE: usize = 1200;
const POPULATION: usize = 30;

/// A move has a parameter in -1..1 for each of these pairs: high is the first key, low the second.
const PAIRS: [[Key; 2]; 2] = [[Key::Q, Key::W], [Key::O, Key::P]];
const DEAD_ZONE: f32 = 0.25;

/// What a trial loses, in metres, for each tick that it spends fallen.
const FALLEN_TICK_METRES: f32 = 0.1;
/// And for each tick with the neck a metre lower than this, as kneeling is no fall.
const STOOP_TICK_METRES: f32 = 0.2;
const UPRIGHT_NECK_METRES: f32 = 1.35;

/// The track that [`find_track`] finds with seed 0. It wins.
#[must_use]
pub fn winning_track() -> Vec<Keys> {
    let keys = |word: &str| -> Keys {
        let is_held = |key: &Key| word.contains(key.letter());
        Key::ALL.into_iter().filter(is_held).collect()
    };
    let moves = include_str!("winning_track.txt").split_whitespace();
    (moves.flat_map(|word| repeat_n(keys(word), TICKS_PER_MOVE))).collect()
}

/// Searches for the keys of each tick, until the run ends or the timeline is full. `report` is
/// shown the run after each stage. It may end in a fall.
///
/// # Errors
/// If the search refuses its settings.
pub fn find_track(seed: u64, mut report: impl FnMut(&Runner)) -> Result<Vec<Keys>, SearchError> {
    let (mut runner, mut track) = (Runner::new(), Vec::new());
    let mut moves = vec![0.0; MOVES_SEARCHED * PAIRS.len()];
    while runner.outcome().is_none() && track.len() < TIMELINE_TICKS as usize {
        let mut search = Search::builder(vec![-1.0..1.0; moves.len()])
            .seed(seed.wrapping_mul(TIMELINE_TICKS.into()) ^ track.len() as u64)
            .population(POPULATION)
            .start_from(&moves)
            .build()?;
        let trial = |fork: forerun::Fork<Runner>, moves: &[f32]| score(fork.into_inner(), moves);
        moves = search.run(&runner, TRIALS_PER_STAGE, trial)?.point;

        let kept = MOVES_KEPT * PAIRS.len();
        for keys in ticks_of(&moves[..kept]) {
            runner.advance(&keys);
            track.push(keys);
        }
        moves.drain(..kept);
        moves.extend(repeat_n(0.0, kept));
        report(&runner);
    }
    Ok(track)
}

fn ticks_of(moves: &[f32]) -> impl Iterator<Item = Keys> {
    moves.chunks(PAIRS.len()).flat_map(|values| {
        let pressed = (PAIRS.iter().zip(values)).filter(|(_, value)| value.abs() > DEAD_ZONE);
        let keys = pressed.map(|(pair, &value)| pair[usize::from(value < 0.0)]);
        repeat_n(keys.collect(), TICKS_PER_MOVE)
    })
}

/// The distance reached, less the penalties.
fn score(mut runner: Runner, moves: &[f32]) -> f32 {
    let mut penalty = 0.0;
    for (tick, keys) in ticks_of(moves).enumerate() {
        runner.advance(&keys);
        let ticks_left = (MOVES_SEARCHED * TICKS_PER_MOVE - tick) as f32;
        match runner.outcome() {
            Some(Outcome::Won { .. }) => return GOAL_METRES + ticks_left / 60.0 - penalty,
            Some(Outcome::Fell { .. }) => {
                let worst_tick = FALLEN_TICK_METRES + STOOP_TICK_METRES * UPRIGHT_NECK_METRES;
                return runner.distance() - penalty - worst_tick * ticks_left;
            }
            None => {
                let neck = runner.world()[runner.head()].translation();
                penalty += STOOP_TICK_METRES * (UPRIGHT_NECK_METRES - neck.y).max(0.0);
            }
        }
    }
    runner.distance() - penalty
}
