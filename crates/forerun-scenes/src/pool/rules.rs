//! The game's turns, for an opponent.

use forerun::ActionRange;
use forerun::turns::{Action, Actions, Outlook, Rules};

use super::game::{Pool, REACH};
use super::lines;
use super::referee::{CUE_BALL, Foul, Standing};
use super::shot::{SPEEDS, SPINS, Shot};
use super::table::Pocket;

/// What each part of a lead is worth.
const BALL_POINTS: f32 = 0.5;
const TURN_POINTS: f32 = 1.0;
const BALL_IN_HAND_POINTS: f32 = 0.75;
const WIN_POINTS: f32 = 6.0;
/// A cue ball that has hit nothing by then will probably foul.
const LATEST_HIT_TICKS: u32 = 90;
/// A ball this near to a pocket's mouth may still drop after a bounce, in metres.
const JAW_REACH: f32 = 0.1;

/// A turn is one shot, whose values are those of [`Shot::from_values`]. The score counts balls and
/// whose shot it is. It knows nothing of where the balls lie: that comes from looking ahead.
#[derive(Clone, Copy, Debug)]
pub struct EightBall;

impl Rules for EightBall {
    type Game = Pool;
    type Choice = ();

    fn actions(&self) -> Actions {
        Actions::ranges(stroke())
    }

    fn actions_in(&self, game: &Pool) -> Option<Actions> {
        if game.standing().winner.is_some() {
            return Some(Actions::list([]));
        }
        let is_in_hand = game.standing().is_ball_in_hand();
        let place = [-REACH.x..REACH.x, -REACH.y..REACH.y].map(ActionRange::from);
        let ranges = stroke()
            .into_iter()
            .chain(place.into_iter().filter(|_| is_in_hand));
        let here = game.spot(CUE_BALL).map(|spot| spot.clamp(-REACH, REACH));
        let values = |shot: Shot| {
            let place = shot.place.map(|spot| spot.clamp(-REACH, REACH)).or(here);
            let place = place.filter(|_| is_in_hand);
            Shot { place, ..shot }.values()
        };
        Some(Actions::ranges(ranges).suggest(ideas(game).into_iter().map(values)))
    }

    fn player(&self, game: &Pool) -> Option<usize> {
        Some(game.standing().shooter)
    }

    fn input(&self, _: &Pool, action: &Action, tick: u32) -> Option<Shot> {
        (tick == 0).then(|| Shot::from_values(&action.values))
    }

    fn is_turn_over(&self, game: &Pool, _: u32) -> bool {
        !game.is_rolling()
    }

    fn outlook(&self, start: &Pool, game: &Pool, ticks: u32) -> Outlook {
        let record = game.record();
        let is_likely = match record.first_hit {
            _ if !record.potted.is_empty() => true,
            None => ticks >= LATEST_HIT_TICKS,
            Some(ball) => !start.standing().is_target(ball) || has_missed(start, game, ball),
        };
        if is_likely {
            Outlook::Likely
        } else {
            Outlook::Open
        }
    }

    fn score(&self, game: &Pool) -> f32 {
        if !game.is_rolling() {
            return lead(game.standing());
        }
        let mut likely = game.standing().after(game.record());
        // Some ball that still rolls will probably reach one.
        likely.foul.take_if(|foul| *foul == Foul::NoCushion);
        lead(&likely)
    }

    fn is_over(&self, game: &Pool) -> bool {
        game.standing().winner.is_some()
    }
}

fn stroke() -> [ActionRange; 4] {
    let angle = ActionRange::wrapping(-180.0..180.0);
    [angle, SPEEDS.into(), SPINS.into(), SPINS.into()]
}

fn lead(standing: &Standing) -> f32 {
    let sign = |player: usize| if player == 0 { 1.0 } else { -1.0 };
    if let Some(winner) = standing.winner {
        return sign(winner) * WIN_POINTS;
    }
    let balls = standing.balls_left(1) as f32 - standing.balls_left(0) as f32;
    let turn = TURN_POINTS + f32::from(standing.foul.is_some()) * BALL_IN_HAND_POINTS;
    BALL_POINTS * balls + sign(standing.shooter) * turn
}

/// Whether `ball` has stopped or turned aside, away from any pocket.
fn has_missed(start: &Pool, game: &Pool, ball: usize) -> bool {
    let (Some(from), Some(spot), Some(velocity)) =
        (start.spot(ball), game.spot(ball), game.velocity(ball))
    else {
        return true;
    };
    let onward = velocity.dot((spot - from).normalize_or_zero());
    let is_in_jaws = Pocket::nearest(spot).mouth.distance(spot) < JAW_REACH;
    onward < 0.05 || onward < 0.9 * velocity.length() && !is_in_jaws
}

/// The easiest pots, then the same with other spins and speeds, which leave the cue ball somewhere
/// else, and then gentle hits that may leave the other player nothing.
fn ideas(game: &Pool) -> Vec<Shot> {
    if game.standing().is_break {
        return vec![lines::break_shot(game)];
    }
    let (pots, hits) = (lines::pots(game), lines::hits(game));
    let varied = |shot: &Shot, faster: f32, top: f32| Shot {
        speed: (shot.speed * faster).min(SPEEDS.end),
        top,
        ..*shot
    };
    let mut ideas = Vec::from_iter(pots.iter().take(6).copied());
    for (faster, top) in [(1.6, -0.8), (1.5, 0.7), (1.2, 0.0), (2.2, 0.0)] {
        ideas.extend(pots.iter().take(3).map(|pot| varied(pot, faster, top)));
    }
    for faster in [1.0, 0.55] {
        ideas.extend(hits.iter().take(4).map(|hit| varied(hit, faster, 0.0)));
    }
    ideas
}
