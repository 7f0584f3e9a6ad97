//! The game in words.

use forerun_scenes::pool::{CUE_BALL, Foul, Group, Pool, Record};

use super::{PERSON, Phase, PoolTab};
use crate::text::counted;

impl PoolTab {
    /// What is going on, or what the person is to do.
    pub(super) fn message(&self) -> String {
        let standing = self.game.standing();
        let is_own = standing.winner.unwrap_or(standing.shooter) == PERSON;
        let message = match (&self.phase, standing.foul) {
            (Phase::Over, _) if is_own => "You win. Press R for a new rack",
            (Phase::Over, _) => "The computer wins. Press R for a new rack",
            (Phase::Thinking(_), _) => "The computer is thinking",
            (Phase::Released(_) | Phase::Rolling, _) if is_own => "You shoot",
            (Phase::Released(_) | Phase::Rolling, _) => "The computer shoots",
            (Phase::Aiming(Some(_)), _) => "Looking for a hint",
            (Phase::Aiming(None), _) if standing.is_break => "Your break: drag to aim, then shoot",
            (Phase::Aiming(None), Some(_)) => "Your shot, with ball in hand: drag the cue ball",
            (Phase::Aiming(None), None) => "Your shot",
        };
        message.to_owned()
    }
}

/// What came of the last shot of `game`, if it has had one and that is over.
pub(super) fn outcome(game: &Pool) -> Option<String> {
    let (standing, record) = (game.standing(), game.record());
    if game.is_rolling() || standing.foul.is_none() && *record == Record::default() {
        return None;
    }
    let potted = record.potted.iter().filter(|&&ball| ball != CUE_BALL);
    let potted = Vec::from_iter(potted.map(usize::to_string));
    Some(match standing.foul {
        Some(Foul::Scratch) => "scratch".to_owned(),
        Some(Foul::NoHit) => "no hit".to_owned(),
        Some(Foul::WrongBall) => "wrong ball".to_owned(),
        Some(Foul::NoCushion) => "no cushion".to_owned(),
        None if potted.is_empty() => "no pot".to_owned(),
        None => format!("pots the {}", potted.join(", ")),
    })
}

/// What `player` has left to pot.
pub(super) fn task(game: &Pool, player: usize) -> String {
    match (
        game.standing().group(player),
        game.standing().balls_left(player),
    ) {
        (None, _) => "any".to_owned(),
        (_, 0) => "the 8".to_owned(),
        (Some(Group::Solids), left) => counted(left, "solid"),
        (Some(Group::Stripes), left) => counted(left, "stripe"),
    }
}
