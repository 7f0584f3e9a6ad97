//! The turn-based game: edit the pose, look ahead, advance, undo.

use forerun::Prediction;
use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Fall, GOAL_TICKS, Impact, Part, PosingError, TargetPose};

/// The horizon of a new game, in ticks.
const DEFAULT_HORIZON: u32 = 120;

/// The posing game. Time stands still until [`advance`](Self::advance).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Posing {
    now: Fall,
    target: TargetPose,
    horizon: u32,
    /// The state before each turn, and the pose that was played from it. Every turn takes a tick
    /// or more, so there are at most `GOAL_TICKS`.
    turns: Vec<(Fall, TargetPose)>,
}

impl Default for Posing {
    fn default() -> Self {
        Self::new()
    }
}

impl Posing {
    /// The start of the game, with a horizon of 2 s.
    #[must_use]
    pub fn new() -> Self {
        Self {
            now: Fall::new(),
            target: TargetPose::default(),
            horizon: DEFAULT_HORIZON,
            turns: Vec::new(),
        }
    }

    /// The present state.
    #[must_use]
    pub fn now(&self) -> &Fall {
        &self.now
    }

    /// The pose on the rig, which the next turn will play.
    #[must_use]
    pub fn target(&self) -> &TargetPose {
        &self.target
    }

    /// The pose on the rig, to edit or replace.
    pub fn target_mut(&mut self) -> &mut TargetPose {
        &mut self.target
    }

    /// How many ticks a forecast looks ahead.
    #[must_use]
    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    /// Sets how many ticks a forecast looks ahead.
    ///
    /// # Errors
    /// If that is over [`GOAL_TICKS`], the length of the game.
    pub fn set_horizon(&mut self, ticks: u32) -> Result<(), PosingError> {
        if ticks > GOAL_TICKS {
            return Err(PosingError::HorizonTooLong(ticks));
        }
        self.horizon = ticks;
        Ok(())
    }

    /// What happens up to the horizon if the pose on the rig is held. Like a turn, it ends early at
    /// a win or a loss.
    #[must_use]
    pub fn forecast(&self) -> Forecast {
        let ticks = if self.now.outcome().is_some() {
            0
        } else {
            self.horizon
        };
        let prediction = self
            .now
            .fork()
            .hold(Some(self.target))
            .until(|fall| fall.outcome().is_some())
            .track(Part::ALL.map(|part| self.now.humanoid().body(part)))
            .run(ticks.min(GOAL_TICKS));
        Forecast(prediction.expect("the whole game is within a prediction's limits"))
    }

    /// Plays a turn: the pose on the rig for `ticks`, or up to a win or a loss. Returns how many
    /// ticks were played.
    pub fn advance(&mut self, ticks: u32) -> u32 {
        if ticks > 0 && self.now.outcome().is_none() {
            self.turns.push((self.now.clone(), self.target));
        }
        self.play(ticks)
    }

    /// Makes the last turn longer, so that holding a key down is one turn to undo. If the pose has
    /// changed since, it is a new turn as with [`advance`](Self::advance).
    pub fn prolong(&mut self, ticks: u32) -> u32 {
        match self.turns.last() {
            Some((_, played)) if *played == self.target => self.play(ticks),
            _ => self.advance(ticks),
        }
    }

    /// How many turns can be undone.
    #[must_use]
    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// Goes back to just before the last turn, with its pose on the rig. False if there is none.
    pub fn undo(&mut self) -> bool {
        let last = self.turns.pop();
        last.map(|turn| (self.now, self.target) = turn).is_some()
    }

    /// Starts again, with the same horizon.
    pub fn restart(&mut self) {
        *self = Self {
            horizon: self.horizon,
            ..Self::new()
        };
    }

    fn play(&mut self, ticks: u32) -> u32 {
        let mut played = 0;
        while played < ticks && self.now.outcome().is_none() {
            self.now.advance(&Some(self.target));
            played += 1;
        }
        played
    }
}

/// What holding a pose leads to.
#[derive(Clone, Debug)]
pub struct Forecast(Prediction<Fall>);

impl Forecast {
    /// Where the [centre](Part::centre) of `part` is on each tick, starting now.
    pub fn path(&self, part: Part) -> impl Iterator<Item = Vector> {
        let trajectory = self.0.trajectory(self.end().humanoid().body(part));
        trajectory
            .into_iter()
            .flat_map(move |trajectory| trajectory.path_of(part.centre()))
    }

    /// The state at the horizon. Its colliders show the future pose.
    #[must_use]
    pub fn end(&self) -> &Fall {
        self.0.end()
    }

    /// The blow to the head, if one comes within the horizon.
    #[must_use]
    pub fn head_hit(&self) -> Option<Impact> {
        self.end().head_hit()
    }
}
