//! Finding a way to run.

use std::iter::repeat_n;

use forerun::prelude::*;
use forerun::search::{Search, SearchError};

use super::{GOAL_METRES, Key, Keys, Outcome, Runner, TIMELINE_TICKS};
use crate::TICK_RATE;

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
    read_track(include_str!("winning_track.txt"))
}

/// The keys of each tick, from a word such as `Q--P` for each move. Other letters are ignored.
#[must_use]
pub fn read_track(text: &str) -> Vec<Keys> {
    let keys = |word: &str| -> Keys {
        let is_held = |key: &Key| word.contains(key.letter());
        Key::ALL.into_iter().filter(is_held).collect()
    };
    let moves = text.split_whitespace();
    moves
        .flat_map(|word| repeat_n(keys(word), TICKS_PER_MOVE))
        .collect()
}

/// Searches for the keys of each tick, until the run ends or the timeline is full. `report` is
/// shown the run after each stage. It may end in a fall.
///
/// # Errors
/// If the search refuses its settings.
pub fn find_track(seed: u64, report: impl FnMut(&Runner)) -> Result<Vec<Keys>, SearchError> {
    let improve = |runner: &Runner, moves: &[f32]| {
        let mut search = Search::builder(vec![-1.0..1.0; moves.len()])
            .seed(seed.wrapping_mul(TIMELINE_TICKS.into()) ^ runner.world().tick())
            .population(POPULATION)
            .start_from(moves)
            .build()?;
        let trial = |fork: forerun::Fork<Runner>, moves: &[f32]| score(fork.into_inner(), moves);
        Ok(search.run(runner, TRIALS_PER_STAGE, trial)?.point)
    };
    run_in_stages(improve, report)
}

/// Each stage has `improve` revise the moves ahead, and plays the first few.
fn run_in_stages(
    improve: impl Fn(&Runner, &[f32]) -> Result<Vec<f32>, SearchError>,
    mut report: impl FnMut(&Runner),
) -> Result<Vec<Keys>, SearchError> {
    let (mut runner, mut track) = (Runner::new(), Vec::new());
    let mut moves = vec![0.0; MOVES_SEARCHED * PAIRS.len()];
    while runner.outcome().is_none() && track.len() < TIMELINE_TICKS as usize {
        moves = improve(&runner, &moves)?;

        let kept = MOVES_KEPT * PAIRS.len();
        let room = TIMELINE_TICKS as usize - track.len();
        for keys in ticks_of(&moves[..kept]).take(room) {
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
        let pressed = PAIRS
            .iter()
            .zip(values)
            .filter(|(_, value)| value.abs() > DEAD_ZONE);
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
            Some(Outcome::Won { .. }) => {
                return GOAL_METRES + ticks_left / TICK_RATE as f32 - penalty;
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_never_ends_fills_the_timeline_and_no_more() {
        let stand_still = |_: &Runner, moves: &[f32]| Ok(moves.to_vec());
        let mut last_tick = 0;
        let track = run_in_stages(stand_still, |runner| last_tick = runner.world().tick());
        assert_eq!(track.unwrap().len(), TIMELINE_TICKS as usize);
        assert_eq!(last_tick, u64::from(TIMELINE_TICKS));
    }
}
