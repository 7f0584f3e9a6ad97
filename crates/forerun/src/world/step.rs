//! Playing a tick.

use super::World;
use super::rapier::prelude::*;

impl World {
    /// Plays one tick. Call it at most once in a game's `advance`: for finer steps, see
    /// [`set_timestep`](Self::set_timestep).
    pub fn step(&mut self) {
        self.state.step();
        self.note_step();
    }

    /// Plays one tick with rapier's hooks, such as for a one-way platform. The world does not keep
    /// them, so a fork of the bare world runs without them. Call this inside the `advance` of your
    /// own [`Simulation`](crate::Simulation), and fork that.
    pub fn step_with_hooks(&mut self, hooks: &dyn PhysicsHooks) {
        self.state.whole_mut().step(hooks);
        self.note_step();
    }

    fn note_step(&mut self) {
        self.lineage.note_step();
        self.step_log.report(&self.lineage, self.state.events());
    }
}
