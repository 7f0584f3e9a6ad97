//! A game that rolls back, whose ticks and corrections come from its netcode.

use std::fmt;
use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use forerun::internal::Baseline;
use forerun::{Changes, Rollback};

use super::physics::prelude::World;
use super::schedule::{add_frame_systems, can_run, follow_edits};
use super::{Live, Playable};
use crate::systems::ForerunSystems;

/// A running game that rolls back: the resource of a [`RollbackPlugin`].
///
/// It changes only through [`drive`](Live::drive), since an edit that is not an input would be lost in
/// the next correction. The [held](Live::hold) input is only what the preview assumes.
pub type LiveRollback<S> = Live<S, Rollback<S>>;

/// Mirrors the game in the resource [`LiveRollback<S>`] as entities, which follow its corrections.
///
/// Unlike a [`ForerunPlugin`](super::ForerunPlugin) it plays no tick, as the netcode decides when there
/// is one. Add a system for that to `FixedUpdate`, in the set [`ForerunSystems::Tick`].
pub struct RollbackPlugin<S>(PhantomData<S>);

impl<S> Default for RollbackPlugin<S> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<S> fmt::Debug for RollbackPlugin<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("RollbackPlugin")
    }
}

impl<S: Playable> Plugin for RollbackPlugin<S> {
    fn build(&self, app: &mut App) {
        add_frame_systems::<S, Rollback<S>>(app);
        let prepare = (follow_edits::<S, Rollback<S>>, begin_tick::<S>).chain();
        let prepare = prepare.distributive_run_if(can_run::<S, Rollback<S>>);
        app.add_systems(FixedUpdate, prepare.before(ForerunSystems::Tick));
    }
}

impl<S: Playable> LiveRollback<S> {
    /// A game that rolls back, and whose preview assumes `held`.
    pub fn with_rollback(rollback: Rollback<S>, held: S::Input) -> Self {
        Self::of(rollback, held)
    }

    /// The rollback, to read.
    pub fn rollback(&self) -> &Rollback<S> {
        &self.owner
    }

    /// Makes one call on the rollback, such as `advance`, `correct`, `confirm` or `play_ggrs`, and has
    /// the entities follow its changes. Jumps are faded, and events are sent as
    /// [`EventUpdate`](super::EventUpdate)s. For a second call, `drive` again.
    ///
    /// # Errors
    /// Those of `call`.
    pub fn drive(
        &mut self,
        call: impl FnOnce(&mut Rollback<S>) -> Result<Changes<World>>,
    ) -> Result {
        let before = self.owner.tick();
        let changes = call(&mut self.owner);
        self.known = Baseline::of(self.game().world());
        self.tell_preview_of_ticks_since(before);
        let changes = changes?;
        self.mirror
            .note_changes(self.owner.live().world(), &changes);
        self.unfollowed.push(changes);
        Ok(())
    }

    /// Sets how corrections are faded, as [`Interpolator::set_fading`](forerun::Interpolator::set_fading) does.
    ///
    /// # Errors
    /// If `snap_distance` is negative or NaN.
    pub fn set_fading(
        &mut self,
        ticks: u32,
        snap_distance: f32,
    ) -> Result<(), forerun::RollbackError> {
        self.mirror.poses.set_fading(ticks, snap_distance)
    }

    fn tell_preview_of_ticks_since(&mut self, before: u64) {
        let ticks = self.owner.tick().checked_sub(before);
        let input = self.owner.input(before).cloned();
        match (self.preview_mut(), ticks, input) {
            (None, ..) | (_, Some(0), _) => {}
            (Some(preview), Some(1), Some(input)) => preview.played(&input),
            (Some(preview), ..) => preview.invalidate(),
        }
    }
}

fn begin_tick<S: Playable>(mut live: ResMut<LiveRollback<S>>, time: Res<Time<Fixed>>) {
    let live = &mut *live;
    live.mirror.poses.remember(live.owner.live().world());
    live.mirror.ticked_at = time.elapsed();
}
