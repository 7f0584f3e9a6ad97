//! The simulations that show whether a cluster is a strategy, and where to aim in it.

use forerun_core::Rng;

use super::climber::Climber;
use super::player::{Player, Shot, in_parallel};
use crate::design::confirmation::{CANDIDATES, Confirmation, Judgement, Tally};
use crate::design::strategy::Strategy;
use crate::trials::scored;

/// `None` if the cluster is noise.
pub(super) fn strategy(
    player: &Player<'_>,
    climbers: &[&Climber],
    share: f32,
    rng: &mut Rng,
) -> Option<Strategy<Vec<f32>>> {
    let least_chance = player.criteria.least_chance;
    let by_chance = |a: &&Climber, b: &&Climber| a.chance.total_cmp(&b.chance);
    let by_score =
        |a: &&Climber, b: &&Climber| a.mean_score.total_cmp(&b.mean_score).then(by_chance(a, b));
    // A climber's few shots can read low, so this only spares the runs on what is plainly noise.
    let is_hopeful = |climber: &&Climber| climber.chance >= 0.75 * least_chance;

    let mut candidates = Vec::from_iter(climbers.iter().copied().filter(is_hopeful));
    candidates.sort_by(|a, b| by_score(b, a));
    let safest = (0..candidates.len())
        .rev()
        .max_by(|&a, &b| by_chance(&candidates[a], &candidates[b]))?;
    candidates[..=safest].rotate_right(1);
    candidates.truncate(CANDIDATES);

    let (runs, seed) = (
        (player.criteria.runs as usize).div_ceil(CANDIDATES),
        rng.next_u64(),
    );
    let climb = |index: usize| {
        candidates[index]
            .clone()
            .climbed(player, runs, &mut Rng::new(seed))
    };
    let finalists = in_parallel(candidates.len(), climb);
    let safest = finalists.iter().filter(is_hopeful).max_by(by_chance)?;

    let safest = action_of(player, safest);
    let mut action = action_of(player, finalists.iter().max_by(by_score)?);
    let bests = climbers
        .iter()
        .copied()
        .chain(&finalists)
        .map(|climber| &climber.best);
    let best = scored::best([&action, &safest].into_iter().chain(bests).cloned())?;
    let mut confirmation = Confirmation::new(share, best, safest);
    loop {
        match confirmation.judge(tally(player, action, rng.next_u64()), player.criteria) {
            Judgement::Strategy(strategy) => return Some(strategy),
            Judgement::Noise => return None,
            Judgement::Try(next) => action = next,
        }
    }
}

/// In chaos the very middle of the wins can lose.
fn action_of(player: &Player<'_>, climber: &Climber) -> Shot {
    let shot = player.play(climber.aim.clone());
    if player.wins(shot.score) {
        shot
    } else {
        climber.foothold.clone()
    }
}

/// With fresh errors, as the action was partly lucky.
fn tally(player: &Player<'_>, action: Shot, seed: u64) -> Tally<Vec<f32>> {
    let criteria = player.criteria;
    let scores = in_parallel(criteria.runs as usize, |run| {
        let mut rng = Rng::for_sample(seed, run as u64);
        player
            .play(player.missed(&action.point, &criteria.aiming_error, &mut rng))
            .score
    });
    let mut tally = Tally::new(action);
    for score in scores {
        tally.add(score, player.span, criteria);
    }
    tally
}
