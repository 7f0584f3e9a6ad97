//! The search for a safe landing, and the poses that it found.

use forerun::job::{Budget, Job};
use forerun::prelude::*;
use forerun_scenes::posing::{Fall, GOAL_TICKS, Posing, Rescue};

use crate::shell::seconds;

/// Each state is about the present of the game, and ends when the player departs from it.
pub(super) enum ShowMe {
    Off,
    Searching(Box<dyn Job<Output = Option<Rescue>>>),
    NoneFound,
    /// The rig takes its poses as time passes.
    Following(Rescue),
}

impl ShowMe {
    pub(super) fn search(fall: &Fall, seed: u64) -> Self {
        Self::Searching(Box::new(Rescue::search(fall, seed)))
    }

    pub(super) fn rescue(&self) -> Option<&Rescue> {
        match self {
            Self::Following(rescue) => Some(rescue),
            _ => None,
        }
    }

    pub(super) fn work(&mut self, game: &mut Posing, budget: Budget) {
        if let Self::Searching(job) = self
            && job.work(budget).is_done()
        {
            *self = job
                .answer()
                .flatten()
                .map_or(Self::NoneFound, Self::Following);
            self.pose_the_rig(game);
        }
    }

    /// Keeps only poses that were found.
    pub(super) fn end_search(&mut self) {
        if self.rescue().is_none() {
            *self = Self::Off;
        }
    }

    pub(super) fn after_tick(&mut self, game: &mut Posing) {
        self.end_search();
        self.pose_the_rig(game);
    }

    /// Every turn since the poses were found has followed them, so they hold back to there.
    pub(super) fn after_undo(&mut self, game: &Posing) {
        let first = self.rescue().and_then(|rescue| rescue.steps().next());
        if first.is_none_or(|(found_at, _)| game.now().world().tick() < found_at) {
            *self = Self::Off;
        }
    }

    /// Hands back to a player who has changed the pose.
    pub(super) fn notice_edit(&mut self, game: &Posing) {
        let pose = |rescue: &Rescue| rescue.preset_at(game.now().world().tick()).pose();
        if self
            .rescue()
            .is_some_and(|rescue| pose(rescue) != *game.target())
        {
            *self = Self::Off;
        }
    }

    /// The inputs from `now` to the end of the game, if poses were found.
    pub(super) fn inputs(&self, now: &Fall) -> Option<Vec<<Fall as Simulation>::Input>> {
        let (rescue, ticks) = (self.rescue()?, now.world().tick()..GOAL_TICKS.into());
        Some(
            ticks
                .map(|tick| Some(rescue.preset_at(tick).pose()))
                .collect(),
        )
    }

    pub(super) fn message(&self) -> Option<String> {
        Some(match self {
            Self::Off => return None,
            Self::Searching(_) => "Looking for a safe landing".to_owned(),
            Self::NoneFound => "No safe landing found. Undo a turn, or try again".to_owned(),
            Self::Following(rescue) => {
                let steps = rescue
                    .steps()
                    .map(|(tick, preset)| format!("{} at {:.2} s", preset.name(), seconds(tick)));
                format!(
                    "{}. Hold Space to play it",
                    Vec::from_iter(steps).join(", ")
                )
            }
        })
    }

    fn pose_the_rig(&self, game: &mut Posing) {
        if let Some(rescue) = self.rescue() {
            *game.target_mut() = rescue.preset_at(game.now().world().tick()).pose();
        }
    }
}
