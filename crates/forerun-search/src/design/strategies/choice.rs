//! Where to aim in a cluster, and whether that makes it a strategy.

use forerun_core::Rng;

use super::climber::{Climber, Merit};
use super::player::{Player, Shot};
use super::strategy::Strategy;
use crate::design::chance::Chance;
use crate::trials::desk::together;
use crate::trials::scored;

/// How many of a cluster's climbers enter a race.
const ENTRANTS: usize = 7;
/// The share of a full step that is taken in each heat. A heat has half the climbers of the last,
/// and each shoots twice as often.
const STRIDES: [f32; 3] = [0.7, 0.5, 0.25];
/// In the first heat each climber has this share of the runs, or at least so many.
const FIRST_HEAT: (u32, u32) = (12, 8);
/// In chaos the very middle of the wins can lose. Then so many actions are tried, ever further off.
const NUDGES: usize = 16;
/// Runs that are asked for at once.
const BATCH: usize = 256;

/// What aiming at an action gave.
#[derive(Clone)]
struct Tally {
    action: Shot,
    chance: Chance,
    mean_score: f32,
    stopped: f32,
}

/// `None` if no aim was found that wins often enough. `best` is the cluster's top sample.
pub(super) async fn strategy(
    player: &Player<'_>,
    climbers: &[Climber],
    best: Option<Shot>,
    share: f32,
    rng: &mut Rng,
) -> Option<Strategy<Vec<f32>>> {
    let criteria = player.criteria;
    let is_safe = |tally: &Tally| tally.chance.estimate() >= criteria.least_chance;
    let newcomer = best.clone().map(Climber::at);
    let boldest = race(player, climbers, newcomer, Merit::MeanScore, rng).await;
    let mut forgiving = None;
    if criteria.is_hopeful(boldest.chance()) {
        forgiving = Some(tally(player, &boldest, rng).await);
    }
    let safe = if let Some(tally) = forgiving.clone().filter(is_safe) {
        tally
    } else {
        // The best mean score can come from a gamble, beside a safe way to score less.
        let safest = race(player, climbers, None, Merit::Chance, rng).await;
        criteria.is_hopeful(safest.chance()).then_some(())?;
        Some(tally(player, &safest, rng).await).filter(is_safe)?
    };
    let mut forgiving = match forgiving {
        Some(tally) => tally,
        None => tally(player, &boldest, rng).await,
    };
    if forgiving.mean_score <= safe.mean_score {
        forgiving = safe.clone();
    }
    let tried = [forgiving.action.clone(), safe.action.clone()];
    Some(Strategy {
        share,
        best: scored::best(tried.into_iter().chain(best))?,
        forgiving: forgiving.action,
        expected_score: forgiving.mean_score,
        chance: forgiving.chance,
        stopped: forgiving.stopped,
        safe: safe.action,
        safe_chance: safe.chance,
    })
}

/// The best climbers go on climbing, and the worse half drops out after each heat. All meet the same
/// misses, which makes a few shots enough to rank them.
async fn race(
    player: &Player<'_>,
    climbers: &[Climber],
    newcomer: Option<Climber>,
    merit: Merit,
    rng: &mut Rng,
) -> Climber {
    let keep_best = |climbers: &mut Vec<Climber>, count: usize| {
        climbers.sort_by(|a, b| b.merit(merit).total_cmp(&a.merit(merit)));
        climbers.truncate(count);
    };
    let mut left = climbers.to_vec();
    keep_best(&mut left, ENTRANTS);
    left.extend(newcomer);
    let mut shots =
        (player.criteria.runs / FIRST_HEAT.0).clamp(FIRST_HEAT.1, BATCH as u32) as usize;
    for stride in STRIDES {
        let seed = rng.next_u64();
        let step = |index: usize| left[index].clone().step(player, merit, shots, stride, seed);
        left = together(left.len(), step).await;
        let half = left.len().div_ceil(2);
        keep_best(&mut left, half);
        shots *= 2;
    }
    left.swap_remove(0)
}

/// With fresh misses, as the winner of a race was partly lucky.
async fn tally(player: &Player<'_>, climber: &Climber, rng: &mut Rng) -> Tally {
    let action = winning_action(player, climber, rng).await;
    let (errors, runs) = (&player.criteria.aiming_error, player.criteria.runs as usize);
    let (mut chance, mut total, mut stopped) = (Chance::UNCOUNTED, 0.0, 0);
    for first in (0..runs).step_by(BATCH) {
        let miss = |_| {
            player
                .bounds
                .perturb(&action.point, errors, |_| rng.normal())
        };
        let actions = Vec::from_iter((first..runs.min(first + BATCH)).map(miss));
        for shot in player.play(actions).await {
            chance.add(player.wins(&shot));
            stopped += u32::from(player.bounds.has_stopped(&shot.point, errors));
            total += f64::from(player.span.make_finite(shot.score));
        }
    }
    Tally {
        action,
        chance,
        mean_score: (total / runs as f64) as f32,
        stopped: stopped as f32 / runs as f32,
    }
}

/// The climber's aim, or else a winning action as near to it as can be found.
async fn winning_action(player: &Player<'_>, climber: &Climber, rng: &mut Rng) -> Shot {
    for nudge in 0..NUDGES {
        let mut step = player.draw_miss(rng);
        step.iter_mut()
            .for_each(|step| *step *= nudge as f32 / NUDGES as f32);
        let shot = player
            .play(vec![player.moved(&climber.aim, &step)])
            .await
            .swap_remove(0);
        if player.wins(&shot) {
            return shot;
        }
    }
    climber.foothold.clone()
}
