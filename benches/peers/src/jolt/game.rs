//! The level's tick, saves and throws.

use std::collections::HashMap;

use forerun::d3::prelude::{RigidBodyHandle, Vector};
use forerun::{Physical, Rng};
use forerun_scenes::grenade::{Platform, Role, Skirmish, Throw, WALKING_SPEED};
use oxijolt::error::Result;
use oxijolt::{
    Activation, BodyId, BodyPose, BodySelection, BroadPhaseLayer, CharacterId, CharacterSettings,
    CollisionLayers, ExtendedUpdateSettings, InnerBody, ObjectLayer, PhysicsWorld, Quat,
    QueryFilter, WorldSettings, WorldState,
};

use super::bot::Bot;
use super::{bodies, from_jolt, to_jolt};

/// Of bodies, pairs and contacts. Jolt's tables are fixed in size, and smaller ones are quicker.
const CAPACITY: u32 = 4096;
/// As in the level: bots turn back this many metres from the terrain's edge.
const BORDER: f32 = 3.9;
/// Where the grenade sleeps between throws. A saved state cannot be restored once a body has been added.
const POUCH: Vector = Vector::new(0.0, -100.0, 0.0);

/// A [`Skirmish`] on Jolt, with one grenade that never explodes.
pub struct JoltGame {
    world: PhysicsWorld,
    logic: Logic,
    platforms: Vec<(BodyId, Platform)>,
    player: CharacterId,
    grenade: BodyId,
    tick_seconds: f32,
    reach: f32,
}

/// The state that Jolt does not hold.
#[derive(Clone)]
struct Logic {
    tick: u64,
    rng: Rng,
    bots: Vec<Bot>,
}

/// A moment to go back to. Saving into it again reuses its memory.
#[derive(Clone)]
pub struct Saved {
    physics: WorldState,
    logic: Logic,
}

/// Jolt's usual two layers, and a third for the props. It rebuilds the tree of a layer in which
/// anything moved, which would be most of a step if the sleeping props shared one with the bots.
fn layers() -> (CollisionLayers, ObjectLayer) {
    let mut layers = CollisionLayers::new(3);
    let [fixed, moving, props] =
        [0, 1, 2].map(|tree| layers.add_object_layer(BroadPhaseLayer::new(tree)));
    for other in [fixed, moving, props] {
        layers.enable_collision(moving, other);
        layers.enable_collision(props, other);
    }
    (layers, props)
}

impl JoltGame {
    /// Copies the bodies of `source` as they are now, asleep or awake.
    pub fn copy_of(source: &Skirmish) -> Result<Self> {
        let (layers, prop_layer) = layers();
        let settings = WorldSettings::default()
            .layers(layers)
            .single_threaded()
            .max_bodies(CAPACITY)
            .max_body_pairs(CAPACITY)
            .max_contact_constraints(CAPACITY);
        let from = source.world();
        let mut world = PhysicsWorld::new(settings.gravity(to_jolt(from.gravity)))?;
        let collider_of = |body: RigidBodyHandle| &from[from[body].colliders()[0]];

        let terrain = source.bodies(Role::Terrain).next().expect("it has one");
        let ground = collider_of(terrain);
        let mesh = source.layout().terrain().expect("it was built from this");
        let mut ids = HashMap::new();
        for (handle, body) in from.rigid_bodies() {
            let shape = match Role::of(body) {
                Some(Role::Player) => continue,
                Some(Role::Terrain) => bodies::mesh(&mesh)?,
                _ => bodies::convex_shape(collider_of(handle))?,
            };
            let mut settings = bodies::settings(body, collider_of(handle), ground);
            if Role::of(body) == Some(Role::Prop) {
                settings = settings.object_layer(prop_layer);
            }
            ids.insert(handle, world.create_body(&shape, &settings)?);
        }

        let (body, ball) = source.grenade(Vector::ZERO);
        let (body, ball) = (body.translation(POUCH).sleeping(true).build(), ball.build());
        let settings = bodies::settings(&body, &ball, ground);
        let grenade = world.create_body(&bodies::convex_shape(&ball)?, &settings)?;

        let shape = &bodies::convex_shape(collider_of(source.player()))?;
        let settings = CharacterSettings::new(shape).inner_body(Some(InnerBody {
            shape,
            object_layer: ObjectLayer::MOVING,
        }));
        let place = to_jolt(from[source.player()].translation());
        let player = world.create_character(&settings, place, Quat::IDENTITY)?;
        world.optimize_broad_phase();

        Ok(Self {
            world,
            logic: Logic {
                tick: from.tick(),
                rng: from.clone().rng_mut().clone(),
                bots: source
                    .bots()
                    .iter()
                    .map(|bot| Bot::like(bot, from, ids[&bot.body()]))
                    .collect(),
            },
            platforms: source
                .platforms()
                .iter()
                .map(|platform| (ids[&platform.body()], platform.clone()))
                .collect(),
            player,
            grenade,
            tick_seconds: from.tick_seconds(),
            reach: source.layout().side as f32 / 2.0 - BORDER,
        })
    }

    /// Plays a tick, with the player's stick along x and z.
    pub fn advance(&mut self, stick: [f32; 2]) -> Result<()> {
        self.walk(stick)?;
        let Logic { tick, rng, bots } = &mut self.logic;
        for bot in bots {
            bot.walk(&mut self.world, rng, self.reach)?;
        }
        *tick += 1;
        for (body, platform) in &self.platforms {
            let next = to_jolt(platform.position_at(*tick));
            self.world
                .body_mut(*body)?
                .move_kinematic(next, Quat::IDENTITY, self.tick_seconds)?;
        }
        self.step()
    }

    /// Steps the physics with no game code.
    pub fn step(&mut self) -> Result<()> {
        let report = self.world.step(self.tick_seconds)?;
        assert!(report.is_complete(), "Jolt dropped contacts: {report:?}");
        Ok(())
    }

    fn walk(&mut self, [x, z]: [f32; 2]) -> Result<()> {
        let (gravity, player) = (self.world.gravity(), self.world.character(self.player)?);
        let falling = match player.ground_state().is_supported() {
            true => 0.0,
            false => player.linear_velocity().y,
        };
        let velocity = (Vector::new(x, 0.0, z) * WALKING_SPEED)
            .with_y(falling + gravity.y * self.tick_seconds);
        self.world
            .character_mut(self.player)?
            .set_linear_velocity(to_jolt(velocity))?;
        let (settings, filter) = (ExtendedUpdateSettings::default(), QueryFilter::new());
        self.world
            .update_character(self.player, self.tick_seconds, gravity, &settings, &filter)?;
        Ok(())
    }

    pub fn launch(&mut self, throw: Throw) -> Result<()> {
        let mut grenade = self.world.body_mut(self.grenade)?;
        grenade.set_position(to_jolt(throw.from), Activation::Activate)?;
        Ok(grenade.set_linear_velocity(to_jolt(throw.velocity))?)
    }

    /// Stops every body where it is, until something hits it.
    pub fn put_all_to_sleep(&mut self) -> Result<()> {
        for awake in self.awake_bodies() {
            self.world.body_mut(awake.id)?.deactivate()?;
        }
        Ok(())
    }

    pub fn save(&self, bodies: BodySelection) -> Result<Saved> {
        Ok(Saved {
            physics: self.world.save_state_of(bodies)?,
            logic: self.logic.clone(),
        })
    }

    pub fn save_into(&self, bodies: BodySelection, saved: &mut Saved) -> Result<()> {
        saved.logic.clone_from(&self.logic);
        Ok(self.world.save_state_into(bodies, &mut saved.physics)?)
    }

    /// Bodies that were not saved stay as they are.
    pub fn restore(&mut self, saved: &Saved) -> Result<()> {
        self.logic.clone_from(&saved.logic);
        Ok(self.world.restore_state(&saved.physics)?)
    }

    pub fn awake_bodies(&self) -> Vec<BodyPose> {
        self.world.active_body_poses()
    }

    pub fn grenade_position(&self) -> Result<Vector> {
        self.position_of(self.grenade)
    }

    pub fn bot_positions(&self) -> Result<Vec<Vector>> {
        self.logic
            .bots
            .iter()
            .map(|bot| self.position_of(bot.body))
            .collect()
    }

    /// Of every body, to tell whether two games are the same.
    pub fn all_positions(&mut self) -> Result<Vec<Vector>> {
        let bodies: Vec<BodyId> = self.world.body_ids().collect();
        bodies.iter().map(|&body| self.position_of(body)).collect()
    }

    fn position_of(&self, body: BodyId) -> Result<Vector> {
        Ok(from_jolt(self.world.body(body)?.position()))
    }
}
