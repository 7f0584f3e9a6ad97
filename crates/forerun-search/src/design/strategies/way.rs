//! Whether a player can drift from one aim to another and keep winning.

use std::ops::Range;

use forerun_core::{Rng, math};

use super::player::{Player, Shot};
use crate::trials::desk::together;

/// A way is tried at stations that are at most this many errors apart.
const STATION_SPACING: f64 = 2.0;
/// Each level of stations halves the spacing. There are at most 63 stations in all.
const MOST_LEVELS: u32 = 6;
/// Every station gets this test. At 1.4 times the pass, about one in fifteen fails it.
const QUICK: Test = Test {
    margins: -2.5..1.3,
    most_shots: 40,
};
/// So a way breaks only at a station that then fails this one too.
const CAREFUL: Test = Test {
    margins: -3.5..2.5,
    most_shots: 120,
};
/// How many actions are tried beside a break.
const BEND_TRIALS: usize = 32;

struct Test {
    /// A station fails or holds when its wins are this far under or over what the pass would give.
    margins: Range<f32>,
    /// If it is still in doubt after so many shots, it goes by its wins so far.
    most_shots: usize,
}

/// Where the chance of winning along a way is under the pass.
pub(super) struct Break {
    pub(super) place: Vec<f32>,
    /// How many the quick tests took to find it.
    pub(super) shots: usize,
}

/// `None` if the straight way holds.
pub(super) async fn find_break(
    player: &Player<'_>,
    [from, to]: [&[f32]; 2],
    mut rng: Rng,
) -> Option<Break> {
    let (length, mut shots) = (player.distance(from, to), 0);
    // From coarse to fine, as a way that breaks mostly does so over a long stretch.
    for level in 0..MOST_LEVELS {
        let count = 1_usize << level;
        if length / count as f64 <= STATION_SPACING {
            break;
        }
        let station = |index: usize| player.between(from, to, (index as f64 + 0.5) / count as f64);
        let test = |index| holds(player, station(index), QUICK, Rng::new(rng.next_u64()));
        let tests = together(count, test).await;
        shots += tests.iter().map(|&(_, shots)| shots).sum::<usize>();
        for place in (0..count).filter(|&index| !tests[index].0).map(station) {
            let again = holds(player, place.clone(), CAREFUL, Rng::new(rng.next_u64()));
            if !again.await.0 {
                return Some(Break { place, shots });
            }
        }
    }
    None
}

/// Whether the chance at `aim` reaches the pass, and how many shots showed that.
async fn holds(player: &Player<'_>, aim: Vec<f32>, test: Test, mut rng: Rng) -> (bool, usize) {
    let (mut surplus, mut shots) = (0.0, 0);
    while test.margins.contains(&surplus) && shots < test.most_shots {
        let wins = player.count_wins(&aim, 2, &mut rng).await;
        surplus += wins as f32 - 2.0 * player.criteria.pass();
        shots += 2;
    }
    (surplus > 0.0, shots)
}

/// A winning action beside the `place` where a way broke, through which a curved band may lead.
pub(super) async fn find_bend(
    player: &Player<'_>,
    [from, to]: [&[f32]; 2],
    place: &[f32],
    mut rng: Rng,
) -> Option<Shot> {
    let length = player.distance(from, to);
    let heading = Vec::from_iter(player.step(from, to).map(|step| (step / length) as f32));
    let aside = |index: usize| {
        // From one error up to a third of the way's length, and at right angles to it.
        let reach = (length / 3.0).clamp(1.0, 1e9) as f32;
        let reach = math::powf(reach, (index as f32 / BEND_TRIALS as f32).sqrt());
        let mut step = player.draw_miss(&mut rng);
        let along: f32 = step.iter().zip(&heading).map(|(a, b)| a * b).sum();
        for (step, heading) in step.iter_mut().zip(&heading) {
            *step = reach * (*step - along * heading);
        }
        player.moved(place, &step)
    };
    let actions = Vec::from_iter((0..BEND_TRIALS).map(aside));
    let shots = player.play(actions).await;
    shots.into_iter().find(|shot| player.wins(shot))
}
