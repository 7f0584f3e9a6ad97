//! The rules of eight-ball: whose shot it is, fouls, and who has won. No shot is called.
//!
//! The break has house rules: it is legal like any other shot, where a tournament asks for four balls
//! to reach a cushion, and after a foul on it the cue ball may be put anywhere.

use serde::{Deserialize, Serialize};

/// The number of the cue ball. The others have the numbers that are painted on them.
pub const CUE_BALL: usize = 0;
/// The ball that is potted last.
pub const EIGHT: usize = 8;
/// With the cue ball.
pub const BALL_COUNT: usize = 16;

/// The seven balls that one player must pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    /// 1 to 7.
    Solids,
    /// 9 to 15.
    Stripes,
}

impl Group {
    /// The group of a ball, if it has one.
    #[must_use]
    pub fn of(ball: usize) -> Option<Self> {
        match ball {
            1..=7 => Some(Self::Solids),
            9..=15 => Some(Self::Stripes),
            _ => None,
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Solids => Self::Stripes,
            Self::Stripes => Self::Solids,
        }
    }
}

/// What gives the other player ball in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    /// The cue ball was potted.
    Scratch,
    /// It hit no ball.
    NoHit,
    /// The first that it hit was not one of the shooter's.
    WrongBall,
    /// After the hit, no ball reached a cushion or a pocket.
    NoCushion,
}

/// What has happened in a shot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The first ball that the cue ball hit.
    pub first_hit: Option<usize>,
    /// Whether a ball has hit a cushion since.
    pub has_hit_cushion: bool,
    /// In order.
    pub potted: Vec<usize>,
}

/// How the game stands between two shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Whose shot it is: 0 or 1.
    pub shooter: usize,
    /// Whether that shot is the break.
    pub is_break: bool,
    /// The last shot's.
    pub foul: Option<Foul>,
    /// 0 or 1, once the eight is down.
    pub winner: Option<usize>,
    /// Player 0's. The first pot after the break decides it.
    pub(super) group: Option<Group>,
    /// By number.
    pub(super) is_down: [bool; BALL_COUNT],
}

impl Standing {
    /// The group of `player`, or `None` while the table is open.
    #[must_use]
    pub fn group(&self, player: usize) -> Option<Group> {
        self.group
            .map(|group| if player == 0 { group } else { group.other() })
    }

    /// Whether the shooter may move the cue ball first.
    #[must_use]
    pub fn is_ball_in_hand(&self) -> bool {
        self.is_break || self.foul.is_some()
    }

    /// How many balls `player` must pot before the eight. On an open table, the smaller group's.
    #[must_use]
    pub fn balls_left(&self, player: usize) -> usize {
        let left = |group| {
            let is_left = |&ball: &usize| Group::of(ball) == Some(group) && !self.is_down[ball];
            (0..BALL_COUNT).filter(is_left).count()
        };
        let fewest = || left(Group::Solids).min(left(Group::Stripes));
        self.group(player).map_or_else(fewest, left)
    }

    /// Whether the shooter may hit `ball` first.
    #[must_use]
    pub fn is_target(&self, ball: usize) -> bool {
        match Group::of(ball) {
            Some(group) => self.group(self.shooter).is_none_or(|own| own == group),
            None => ball == EIGHT && (self.is_break || self.balls_left(self.shooter) == 0),
        }
    }

    /// How it stands after `shot`.
    #[must_use]
    pub fn after(&self, shot: &Record) -> Self {
        let mut next = Self {
            is_break: false,
            foul: self.foul_in(shot),
            ..*self
        };
        let mut groups = shot.potted.iter().filter_map(|&ball| Group::of(ball));
        for &ball in &shot.potted {
            next.is_down[ball] = Group::of(ball).is_some();
        }
        if self.group.is_none() && !self.is_break && next.foul.is_none() {
            let first = groups.clone().next();
            next.group = first.map(|own| if self.shooter == 0 { own } else { own.other() });
        }
        let own = next.group(self.shooter);
        if next.foul.is_some() || !groups.any(|group| own.is_none_or(|own| own == group)) {
            next.shooter = 1 - self.shooter;
        }
        // On the break the eight comes back.
        if shot.potted.contains(&EIGHT) && !self.is_break {
            let is_legal = next.foul.is_none() && self.is_target(EIGHT);
            next.winner = Some(if is_legal {
                self.shooter
            } else {
                1 - self.shooter
            });
        }
        next
    }

    fn foul_in(&self, shot: &Record) -> Option<Foul> {
        match shot.first_hit {
            _ if shot.potted.contains(&CUE_BALL) => Some(Foul::Scratch),
            None => Some(Foul::NoHit),
            Some(ball) if !self.is_target(ball) => Some(Foul::WrongBall),
            Some(_) if !shot.has_hit_cushion && shot.potted.is_empty() => Some(Foul::NoCushion),
            Some(_) => None,
        }
    }
}
