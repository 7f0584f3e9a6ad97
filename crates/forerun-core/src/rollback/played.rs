//! Playing one tick, and noting what came of it.

use std::iter::zip;

use super::changes::BodyChanges;
use super::roster::Roster;
use crate::game::any_world::{AnyWorld, BodyId};
use crate::game::simulation::Simulation;
use crate::game::timed_event::TimedEvent;
use crate::game::watch::Watch;

/// What one tick was given, and what came of it.
pub(super) struct Played<S: Simulation, W: AnyWorld> {
    pub(super) input: S::Input,
    pub(super) events: Vec<TimedEvent<W::Event>>,
    /// The bodies that appeared, each with a hash of the tick and its looks. That tells it from one
    /// that gets the same handle after a correction.
    pub(super) births: Vec<(BodyId, u64)>,
}

impl<S: Simulation, W: AnyWorld> Played<S, W> {
    /// Takes `game` from `tick` to the next, and its `roster` with it.
    #[inline]
    pub(super) fn by(
        game: &mut S,
        roster: &mut Roster<W>,
        world_of: fn(&S) -> &W,
        tick: u64,
        input: S::Input,
    ) -> (Self, BodyChanges<W>) {
        let watch = Watch::start(world_of(game));
        game.advance(&input);
        let (world, tick) = (world_of(game), tick + 1);
        let mut events = Vec::new();
        let change = watch.finish(world, |event| events.push(TimedEvent { tick, event }));
        assert!(
            !change.has_hidden_steps,
            "`advance` replaced its world with a clone and stepped that several times, which loses events: step it once, and use `set_timestep` for finer steps"
        );
        let bodies = roster.follow(world, change.is_replaced);
        let births = zip(&bodies.appeared, world.looks(&bodies.appeared))
            .map(|(&body, looks)| (W::id(body), tick ^ looks))
            .collect();
        let played = Self {
            input,
            events,
            births,
        };
        (played, bodies)
    }
}
