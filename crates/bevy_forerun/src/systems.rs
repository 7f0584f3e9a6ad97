//! The order of a frame.

use bevy_ecs::schedule::SystemSet;

/// What the plugins do in a frame, in this order. All of it comes before `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForerunSystems {
    /// In `RunFixedMainLoop`, for your systems that read input. What they send is played on the very
    /// state that the last frame showed.
    Input,
    /// In `FixedUpdate`: plays a tick. To pause the game, give this set a run condition. In a game that
    /// rolls back, your own system plays the tick, and belongs in this set.
    Tick,
    /// In `RunFixedMainLoop`: writes each body's `Transform`.
    Mirror,
    /// In `RunFixedMainLoop`: updates the preview, and works on jobs.
    Predict,
}
