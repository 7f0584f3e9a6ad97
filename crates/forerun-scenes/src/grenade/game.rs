//! The game and its rules.

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::player::Player;
use super::throw::explode;
use super::{Bot, FUSE_TICKS, Layout, LayoutError, Platform, Role, Throw, props};
use crate::grid_mesh::GridMesh;

/// What the player does during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The stick, along the world's x and z. A length of 1 is full speed.
    pub walk: [f32; 2],
    /// The velocity of a grenade, on the tick when one is thrown.
    pub throw: Option<Vector>,
}

impl Controls {
    /// Standing still and throwing.
    #[must_use]
    pub fn throwing(velocity: Vector) -> Self {
        Self {
            throw: Some(velocity),
            ..Self::default()
        }
    }
}

/// A grenade whose fuse is burning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grenade {
    /// Its body.
    pub body: RigidBodyHandle,
    /// The world's last count at which it exists.
    pub last_tick: u64,
}

/// The level and all that moves in it.
///
/// A throw is the first thing that a tick does, and the game then leaves the grenade alone until its
/// fuse ends. So [`grenade`](Self::grenade), put in the present world, is what a throw will be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skirmish {
    world: World,
    layout: Layout,
    player: Player,
    bots: Vec<Bot>,
    platforms: Vec<Platform>,
    grenades: Vec<Grenade>,
}

impl Skirmish {
    /// The start of the game, with every prop asleep. Settling them takes the world's first few ticks.
    ///
    /// # Errors
    /// If the terrain's side is out of range, or it has no room for all that is asked.
    pub fn new(layout: Layout) -> Result<Self, LayoutError> {
        Self::in_world(layout, World::with_seed(layout.seed))
    }

    /// As [`new`](Self::new), in an empty world of the caller's, such as a plain one.
    ///
    /// # Errors
    /// As for `new`.
    pub fn in_world(layout: Layout, world: World) -> Result<Self, LayoutError> {
        let terrain = layout.terrain()?;
        Ok(Self::build(layout, terrain, world).expect("the level's constants are valid"))
    }

    fn build(layout: Layout, terrain: GridMesh, mut world: World) -> Result<Self, WorldError> {
        let ground = RigidBodyBuilder::fixed().user_data(Role::Terrain.tag());
        world.insert(ground, terrain.collider().friction(0.8))?;
        let plots = layout.draw_plots(layout.props, world.rng_mut());
        props::insert(&mut world, &plots)?;
        let platforms = layout
            .draw_plots(layout.platforms, world.rng_mut())
            .iter()
            .map(|&middle| Platform::insert(&mut world, middle))
            .collect::<Result<_, _>>()?;
        let bots = layout
            .draw_plots(layout.bots, world.rng_mut())
            .iter()
            .map(|&place| Bot::insert(&mut world, place))
            .collect::<Result<_, _>>()?;
        let mut game = Self {
            player: Player::insert(&mut world)?,
            world,
            layout,
            bots,
            platforms,
            grenades: Vec::new(),
        };
        // Queries see the colliders as of the last step.
        game.advance(&Controls::default());
        Ok(game)
    }

    /// The layout that it was built from.
    #[must_use]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The world, for a game that builds on this one.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The player's body.
    #[must_use]
    pub fn player(&self) -> RigidBodyHandle {
        self.player.body
    }

    /// The bots.
    #[must_use]
    pub fn bots(&self) -> &[Bot] {
        &self.bots
    }

    /// The platforms.
    #[must_use]
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }

    /// The live grenades, oldest first.
    #[must_use]
    pub fn grenades(&self) -> &[Grenade] {
        &self.grenades
    }

    /// The bodies that have a role, in the order of their handles.
    pub fn bodies(&self, role: Role) -> impl Iterator<Item = RigidBodyHandle> {
        self.world
            .rigid_bodies()
            .filter(move |(_, body)| Role::of(body) == Some(role))
            .map(|(handle, _)| handle)
    }

    /// The grenade that the next tick inserts if its input throws with `velocity`. That is cut to
    /// [`MAX_THROW_SPEED`](super::MAX_THROW_SPEED), and counts as zero if it is not finite.
    pub fn grenade(&self, velocity: Vector) -> (RigidBodyBuilder, ColliderBuilder) {
        self.players_throw(velocity).grenade()
    }

    /// Inserts a grenade from anywhere, between two ticks, and lights its fuse.
    ///
    /// # Errors
    /// If the throw is not finite.
    pub fn launch(&mut self, throw: Throw) -> Result<RigidBodyHandle, WorldError> {
        let (body, collider) = throw.grenade();
        let (body, _) = self.world.insert(body, collider)?;
        let last_tick = self.world.tick() + FUSE_TICKS;
        self.grenades.push(Grenade { body, last_tick });
        Ok(body)
    }

    fn players_throw(&self, velocity: Vector) -> Throw {
        Throw::by_hand(self.world[self.player.body].translation(), velocity)
    }
}

impl Simulation for Skirmish {
    type Input = Controls;

    fn advance(&mut self, controls: &Controls) {
        // Before any removal, which would change the handle that the grenade gets.
        if let Some(velocity) = controls.throw {
            self.launch(self.players_throw(velocity))
                .expect("the player's throws are finite");
        }
        let (world, reach) = (&mut self.world, self.layout.reach());
        let now = world.tick();
        for spent in self
            .grenades
            .extract_if(.., |grenade| grenade.last_tick <= now)
        {
            explode(world, spent.body);
        }
        self.player.walk(world, controls.walk, reach);
        for bot in &mut self.bots {
            bot.walk(world, reach);
        }
        for platform in &self.platforms {
            platform.glide(world);
        }
        world.step();
    }
}

impl Physical for Skirmish {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
