//! The lines that a player sees on the table, by geometry alone.

use super::game::{Pool, REACH};
use super::referee::CUE_BALL;
use super::shot::Shot;
use super::table::{BALL_RADIUS, HEAD_SPOT, POCKETS, Pocket, Spot, heading};

const DIAMETER: f32 = 2.0 * BALL_RADIUS;
/// The cosine of the thinnest cut that is worth a try: 80 degrees.
const THINNEST_CUT: f32 = 0.17;
/// How far behind a ball the cue ball may be put, with ball in hand.
const IN_HAND_DISTANCES: [f32; 3] = [0.2, 0.1, 0.03];
/// About how much of the square of its speed a ball loses in a metre, with some to spare.
const LOSS_A_METRE: f32 = 0.5;

/// A straight pot with no ball in its way.
struct Pot {
    shot: Shot,
    /// By how many radians the aim may be out.
    margin: f32,
}

/// Each pot that is on, easiest first. It aims at the *ghost ball*: the place where the cue ball
/// touches its target on the side away from the pocket.
#[must_use]
pub fn pots(game: &Pool) -> Vec<Shot> {
    let mut pots = Vec::new();
    for (ball, spot) in targets(game) {
        let is_open = |pocket: &Pocket| is_clear(game, ball, spot, pocket.mouth);
        for pocket in POCKETS.into_iter().filter(is_open) {
            pots.extend(pot(game, ball, spot, pocket));
        }
    }
    pots.sort_by(|left, right| right.margin.total_cmp(&left.margin));
    pots.into_iter().map(|pot| pot.shot).collect()
}

fn pot(game: &Pool, ball: usize, spot: Spot, pocket: Pocket) -> Option<Pot> {
    let (onward, run) = (pocket.mouth - spot).normalize_and_length();
    let ghost = spot - onward * DIAMETER;
    let place = if game.standing().is_ball_in_hand() {
        let mut behind = IN_HAND_DISTANCES
            .into_iter()
            .map(|far| ghost - onward * far);
        let is_usable = |&place: &Spot| {
            game.free_spot(CUE_BALL, place) == place && is_clear(game, ball, place, ghost)
        };
        Some(behind.find(is_usable).unwrap_or(game.spot(CUE_BALL)?))
    } else {
        None
    };
    let from = place.or(game.spot(CUE_BALL))?;
    let (ahead, reach) = (ghost - from).normalize_and_length();
    let cut = ahead.dot(onward);
    // Half of the mouth as the ball sees it, less the ball. The jaws turn a near miss in.
    let room = pocket.width / 2.0 * onward.dot(pocket.inward) - 0.8 * BALL_RADIUS;
    if cut < THINNEST_CUT || room <= 0.0 || !is_clear(game, ball, from, ghost) {
        return None;
    }
    let at_contact = (0.5 + LOSS_A_METRE * run) * 2.0 / (cut * cut);
    let speed = (at_contact + 2.0 * LOSS_A_METRE * reach).sqrt().min(5.0);
    // After a straight shot, a rolling cue ball would follow the other into the pocket.
    let top = if cut > 0.99 { -0.6 } else { 0.5 };
    Some(Pot {
        shot: Shot {
            top,
            place,
            ..Shot::plain(heading(ahead), speed)
        },
        margin: room / run * DIAMETER * cut / (reach + 0.1),
    })
}

/// Shots that only hit a target, shortest first: the straight ones, then those off one cushion.
#[must_use]
pub fn hits(game: &Pool) -> Vec<Shot> {
    let Some(from) = game.spot(CUE_BALL) else {
        return Vec::new();
    };
    let (mut straight, mut banked) = (Vec::new(), Vec::new());
    for (ball, spot) in targets(game) {
        let touch = |from: Spot| spot - (spot - from).normalize_or_zero() * DIAMETER;
        if is_clear(game, ball, from, touch(from)) {
            straight.push(spot - from);
        }
        for (axis, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let (mut mirrored, cushion) = (spot, side * REACH[axis]);
            mirrored[axis] = 2.0 * cushion - spot[axis];
            let way = mirrored - from;
            let bounce = from + way * (cushion - from[axis]) / way[axis];
            let is_on_cushion = Pocket::nearest(bounce).mouth.distance(bounce) > 2.0 * DIAMETER;
            if is_on_cushion
                && is_clear(game, CUE_BALL, from, bounce)
                && is_clear(game, ball, bounce, touch(bounce))
            {
                banked.push(way);
            }
        }
    }
    for ways in [&mut straight, &mut banked] {
        ways.sort_by(|left, right| left.length().total_cmp(&right.length()));
    }
    let shot = |way: Spot| Shot::plain(heading(way), (1.8 + 0.7 * way.length()).min(5.0));
    straight.into_iter().chain(banked).map(shot).collect()
}

/// A hard, full hit on the front of the rack.
#[must_use]
pub fn break_shot(game: &Pool) -> Shot {
    let place = HEAD_SPOT + Spot::Y * 0.15;
    let ways = targets(game).map(|(_, spot)| spot - place);
    let front = ways.min_by(|left, right| left.x.total_cmp(&right.x));
    Shot {
        place: Some(place),
        ..Shot::plain(heading(front.unwrap_or(Spot::X)), 8.0)
    }
}

/// What a simple bot plays, with no prediction: its easiest pot, or else any legal hit.
#[must_use]
pub fn ghost_ball_shot(game: &Pool) -> Shot {
    if game.standing().is_break {
        return break_shot(game);
    }
    let hit = || hits(game).first().copied();
    let hope = || {
        let (_, spot) = targets(game).next()?;
        Some(Shot::plain(heading(spot - game.spot(CUE_BALL)?), 4.0))
    };
    let shot = pots(game).first().copied().or_else(hit).or_else(hope);
    shot.unwrap_or(Shot::plain(0.0, 4.0))
}

fn targets(game: &Pool) -> impl Iterator<Item = (usize, Spot)> {
    game.spots()
        .filter(|&(ball, _)| game.standing().is_target(ball))
}

/// Whether a ball can roll between two spots, if the cue ball and `ignored` are not in its way.
fn is_clear(game: &Pool, ignored: usize, from: Spot, to: Spot) -> bool {
    let (ahead, length) = (to - from).normalize_and_length();
    let is_in_the_way = |(ball, spot): (usize, Spot)| {
        let nearest = from + ahead * (spot - from).dot(ahead).clamp(0.0, length);
        ball != ignored && ball != CUE_BALL && nearest.distance(spot) < DIAMETER
    };
    !game.spots().any(is_in_the_way)
}
