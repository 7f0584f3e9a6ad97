//! The simulations that show whether a hill is a strategy, and where to aim in it.

use super::player::{Player, Shot, in_parallel, missed};
use super::scout::Scout;
use crate::design::{Chance, Strategy};
use crate::{Rng, scored};

/// How many of a hill's scouts compete to be the most forgiving, each with its share of the runs.
const CANDIDATES: usize = 4;

/// `None` if the hill is noise.
pub(super) fn strategy(
    player: &Player<'_>,
    scouts: &[&Scout],
    share: f32,
    rng: &mut Rng,
) -> Option<Strategy<Vec<f32>>> {
    let least_chance = player.options.least_chance;
    let by_chance = |a: &&Scout, b: &&Scout| a.chance.total_cmp(&b.chance);
    let by_score =
        |a: &&Scout, b: &&Scout| a.mean_score.total_cmp(&b.mean_score).then(by_chance(a, b));
    // A scout's few shots can read low, so this only spares the runs on what is plainly noise.
    let is_hopeful = |scout: &&Scout| scout.chance >= 0.75 * least_chance;

    let mut candidates = Vec::from_iter(scouts.iter().copied().filter(is_hopeful));
    candidates.sort_by(|a, b| by_score(b, a));
    let safest = (0..candidates.len())
        .rev()
        .max_by(|&a, &b| by_chance(&candidates[a], &candidates[b]))?;
    candidates[..=safest].rotate_right(1);
    candidates.truncate(CANDIDATES);

    let (runs, seed) = (
        (player.options.runs as usize).div_ceil(CANDIDATES),
        rng.next_u64(),
    );
    let climb = |index: usize| {
        candidates[index]
            .clone()
            .climbed(player, runs, &mut Rng::new(seed))
    };
    let finalists = in_parallel(candidates.len(), climb);
    let safest = finalists.iter().filter(is_hopeful).max_by(by_chance)?;

    let forgiving = action_of(player, finalists.iter().max_by(by_score)?);
    let (expected_score, chance) = aim_at(player, &forgiving, rng.next_u64());
    // The best mean score can come from a gamble, beside a safe way to win less.
    let (mut safe, mut safe_chance) = (forgiving.clone(), chance);
    if chance.estimate() < least_chance {
        safe = action_of(player, safest);
        if safe != forgiving {
            safe_chance = aim_at(player, &safe, rng.next_u64()).1;
        }
    }
    let bests = scouts
        .iter()
        .copied()
        .chain(&finalists)
        .map(|scout| &scout.best);
    let best = scored::best([&forgiving, &safe].into_iter().chain(bests).cloned())?;
    (safe_chance.estimate() >= least_chance).then_some(Strategy {
        share,
        best,
        forgiving,
        expected_score,
        chance,
        safe,
        safe_chance,
    })
}

/// In chaos the very middle of the wins can lose.
fn action_of(player: &Player<'_>, scout: &Scout) -> Shot {
    let shot = player.play(scout.aim.clone());
    if player.wins(shot.score) {
        shot
    } else {
        scout.foothold.clone()
    }
}

/// The mean score and the chance of a win, with fresh errors, as the action was partly lucky.
fn aim_at(player: &Player<'_>, action: &Shot, seed: u64) -> (f32, Chance) {
    let shots = in_parallel(player.options.runs as usize, |run| {
        player.play(missed(
            &action.point,
            player.errors,
            &mut Rng::for_sample(seed, run as u64),
        ))
    });
    let mut chance = Chance::UNCOUNTED;
    shots
        .iter()
        .for_each(|shot| chance.add(player.wins(shot.score)));
    (player.mean_score(&shots), chance)
}
