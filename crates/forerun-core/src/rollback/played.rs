//! Playing one tick, and noting what came of it.

use super::changes::BodyChanges;
use crate::game::any_world::AnyWorld;
use crate::game::baseline::Baseline;
use crate::game::simulation::Simulation;
use crate::game::timed_event::TimedEvent;

/// What one tick was given, and what came of it.
pub(super) struct Played<S: Simulation, W: AnyWorld> {
    pub(super) input: S::Input,
    pub(super) events: Vec<TimedEvent<W::Event>>,
    pub(super) appeared: Vec<W::Body>,
}

impl<S: Simulation, W: AnyWorld> Played<S, W> {
    /// Takes `game` from `tick` to the next.
    #[inline]
    pub(super) fn by(
        game: &mut S,
        world_of: fn(&S) -> &W,
        tick: u64,
        input: S::Input,
    ) -> (Self, BodyChanges<W>) {
        let world = world_of(game);
        let (baseline, old_bodies) = (Baseline::of(world), Vec::from_iter(world.bodies()));
        game.advance(&input);
        let (world, tick) = (world_of(game), tick + 1);
        let change = baseline.change_to(world);
        let bodies = if change.is_replaced {
            BodyChanges {
                vanished: old_bodies,
                appeared: world.bodies().collect(),
            }
        } else {
            BodyChanges::since(&old_bodies, world)
        };
        let mut events = Vec::new();
        // A paused game does not step, and its world still shows the events of its last step.
        if change.has_stepped {
            events.extend(
                world
                    .events()
                    .iter()
                    .cloned()
                    .map(|event| TimedEvent { tick, event }),
            );
        }
        let played = Self {
            input,
            events,
            appeared: bodies.appeared.clone(),
        };
        (played, bodies)
    }
}
