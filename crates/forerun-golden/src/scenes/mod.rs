//! Scenes written once for both dimensions. The parent module supplies what differs.

pub(super) mod angles;
mod character;
#[cfg(test)]
mod cobbles;
mod contacts;
mod controllers;
mod joints;
pub(crate) mod shooting;
mod soft;
mod table;

use forerun::{checksum, save, save_against};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use joints::inverse_kinematics;
pub(crate) use soft::soft_bodies;

use super::*;
use crate::{Kind, Outcome};

/// How a scene is built and played.
pub(super) trait Rules: Clone + Send + Sync + Serialize + DeserializeOwned {
    /// When the save in the middle is taken.
    const SAVE_TICK: u64 = 40;
    const END_TICK: u64 = 90;

    fn build(world: &mut World) -> Outcome<Self>;

    fn play(&mut self, world: &mut World) {
        world.step();
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scene<R> {
    pub(super) world: World,
    pub(super) rules: R,
    /// A hash of every tick so far, so that a difference counts even if it dies away.
    history: u64,
}

impl<R: Rules> Scene<R> {
    /// In a default world.
    #[cfg(test)]
    pub(super) fn at(tick: u64) -> Outcome<Self> {
        Self::played_to(Kind::Corrected, tick)
    }

    fn played_to(kind: Kind, tick: u64) -> Outcome<Self> {
        let mut world = empty_world(kind, 7);
        let rules = R::build(&mut world)?;
        let history = 0;
        let mut scene = Self {
            world,
            rules,
            history,
        };
        scene.play_to(tick);
        Ok(scene)
    }

    fn play_to(&mut self, tick: u64) {
        while self.world.tick() < tick {
            self.advance(&());
        }
    }
}

impl<R: Rules> Simulation for Scene<R> {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.rules.play(&mut self.world);
        self.history = checksum(self).expect("a scene's fields all serialise");
    }
}

pub(super) fn entry<R: Rules>(name: &str) -> Entry {
    Entry {
        name: format!("scene/{DIMENSION}/{name}"),
        kind: Kind::Plain,
        saves: |kind| {
            let [start, middle] = [0, R::SAVE_TICK].map(|tick| Scene::<R>::played_to(kind, tick));
            let start = save(&start?)?;
            let middle = save_against(&start, &middle?)?;
            Ok([start, middle])
        },
        finish: |kind, save| {
            let mut scene = match save {
                Some((options, save)) => options.load(save)?,
                None => Scene::<R>::played_to(kind, 0)?,
            };
            scene.play_to(R::END_TICK);
            Ok(scene.history)
        },
    }
}

pub(crate) fn entries() -> Vec<Entry> {
    let mut entries = vec![
        entry::<contacts::Stack>("stack"),
        entry::<contacts::Bullets>("ccd"),
        entry::<contacts::Meshes>("meshes"),
        entry::<contacts::OneWay>("hooks"),
        entry::<joints::Machine>("impulse-joints"),
        entry::<joints::Arm>("multibody"),
        entry::<joints::Rain>("random-edits"),
        entry::<controllers::Walkers>("characters"),
        entry::<controllers::Drone>("pid"),
    ];
    entries.extend(own_entries());
    entries
}

/// The scenes that need `portable-math`.
pub(crate) fn portable_entries() -> Vec<Entry> {
    let mut entries = vec![
        entry::<angles::Limits>("asymmetric-limits"),
        entry::<angles::Servo>("motor-on-a-multibody"),
    ];
    entries.extend(own_portable_entries());
    entries
}

/// The scene that only a default world can play, as it has rolling resistance.
pub(crate) fn table_entry() -> Entry {
    entry::<table::Table>("table")
}

pub(crate) fn empty_world(kind: Kind, seed: u64) -> World {
    let mut world = World::with_seed(seed);
    world.set_plain_rapier(kind == Kind::Plain);
    world
}

/// A floor whose top is at y = 0.
pub(super) fn add_floor(world: &mut World) -> Outcome<()> {
    world.insert(fixed_at(0.0, -0.5), slab(200.0, 0.5))?;
    Ok(())
}

fn fixed_at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::fixed().translation(point(x, y, 0.0))
}

fn dynamic_at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(point(x, y, 0.0))
}
