//! The level and its rules.

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Humanoid, PELVIS_HEIGHT, Part, TargetPose};

/// The top of the tower, in metres above the ground. Its edge is at x = 0.
pub const TOWER_HEIGHT: f32 = 5.0;
/// The player wins by keeping the head safe for this many ticks: the fall, and the tumble after it.
pub const GOAL_TICKS: u32 = 240;
/// The head may touch things this gently, in m/s: a drop of 20 cm.
pub const SAFE_HEAD_SPEED: f32 = 2.0;

const GROUND_HALF_EXTENTS: Vector = Vector::new(20.0, 0.5, 12.0);
const GROUND_FRICTION: f32 = 0.8;
const TOWER_HALF_EXTENTS: Vector = Vector::new(0.8, TOWER_HEIGHT / 2.0, 0.8);
/// The heels are over the edge.
const STANDING_SPOT: Vector = Vector::new(0.02, TOWER_HEIGHT, 0.0);
const PROJECTILE_RADIUS: f32 = 0.18;
const PROJECTILE_KILOGRAMS: f32 = 15.0;
const PROJECTILE_RESTITUTION: f32 = 0.8;
/// In 1/s.
const PROJECTILE_ROLLING_DRAG: f32 = 2.0;
/// From the standing spot.
const PROJECTILE_START: Vector = Vector::new(1.2, 1.2, 0.0);
/// Toward the tower and upward, in m/s.
const PROJECTILE_SPEED: f32 = 11.27;
const PROJECTILE_CLIMB: f32 = 1.0;

/// A part striking something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// The world's tick count just after it.
    pub tick: u64,
    /// What struck.
    pub part: Part,
    /// Where.
    pub point: Vector,
    /// How fast the two closed, in m/s.
    pub speed: f32,
}

/// How the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// Won: the head came to no harm in [`GOAL_TICKS`].
    Saved,
    /// Lost: the head struck the ground, the tower or the projectile at over [`SAFE_HEAD_SPEED`].
    HeadHit(Impact),
}

/// A humanoid on a tower, a moment before a projectile knocks it off backward.
///
/// The input is a new target pose, or `None` to keep the last. The physics goes on after the
/// [`outcome`](Self::outcome) is settled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fall {
    world: World,
    humanoid: Humanoid,
    ground: RigidBodyHandle,
    projectile: RigidBodyHandle,
    target: TargetPose,
    /// The velocities before the previous tick.
    earlier: Velocities,
    landing: Option<Impact>,
    outcome: Option<Outcome>,
}

impl Default for Fall {
    fn default() -> Self {
        Self::new()
    }
}

impl Fall {
    /// The start of the game.
    #[must_use]
    pub fn new() -> Self {
        Self::in_world(PROJECTILE_SPEED, World::new()).expect("the level's constants are valid")
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one. The projectile
    /// flies at `projectile_speed` m/s, and a small change in that needs other poses to win.
    ///
    /// # Errors
    /// If the speed is not finite.
    pub fn in_world(projectile_speed: f32, mut world: World) -> Result<Self, WorldError> {
        // Rapier's stabilising pass pushes along lever arms from before the bodies moved, which
        // costs a fast tuck over 3% of its angular momentum. A second main pass takes its place.
        world.set_integration_parameters(IntegrationParameters {
            num_internal_pgs_iterations: 2,
            num_internal_stabilization_iterations: 0,
            ..world.integration_parameters
        })?;
        let mut block = |centre, Vector { x, y, z }| {
            let body = RigidBodyBuilder::fixed().translation(centre);
            world.insert(
                body,
                ColliderBuilder::cuboid(x, y, z).friction(GROUND_FRICTION),
            )
        };
        let (ground, _) = block(Vector::NEG_Y * GROUND_HALF_EXTENTS, GROUND_HALF_EXTENTS)?;
        block(TOWER_HALF_EXTENTS.with_z(0.0), TOWER_HALF_EXTENTS)?;

        let target = TargetPose::default();
        let pelvis = Pose::from_translation(STANDING_SPOT + Vector::Y * PELVIS_HEIGHT);
        let humanoid = Humanoid::insert(&mut world, pelvis, &target)?;
        let (projectile, _) = world.insert(
            RigidBodyBuilder::dynamic()
                .translation(STANDING_SPOT + PROJECTILE_START)
                .linvel(Vector::new(-projectile_speed, PROJECTILE_CLIMB, 0.0))
                .angular_damping(PROJECTILE_ROLLING_DRAG),
            ColliderBuilder::ball(PROJECTILE_RADIUS)
                .mass(PROJECTILE_KILOGRAMS)
                .restitution(PROJECTILE_RESTITUTION)
                .restitution_combine_rule(CoefficientCombineRule::Max),
        )?;
        Ok(Self {
            world,
            humanoid,
            ground,
            projectile,
            target,
            earlier: Velocities(Vec::new()),
            landing: None,
            outcome: None,
        })
    }

    /// The humanoid's handles.
    #[must_use]
    pub fn humanoid(&self) -> &Humanoid {
        &self.humanoid
    }

    /// The ground's body.
    #[must_use]
    pub fn ground(&self) -> RigidBodyHandle {
        self.ground
    }

    /// The projectile's body.
    #[must_use]
    pub fn projectile(&self) -> RigidBodyHandle {
        self.projectile
    }

    /// The pose that the muscles pull toward.
    #[must_use]
    pub fn target(&self) -> &TargetPose {
        &self.target
    }

    /// The humanoid's first touch of the ground, once it has happened.
    #[must_use]
    pub fn landing(&self) -> Option<Impact> {
        self.landing
    }

    /// The win or the loss, once it is settled.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The blow to the head that lost the game, if one has.
    #[must_use]
    pub fn head_hit(&self) -> Option<Impact> {
        match self.outcome? {
            Outcome::HeadHit(impact) => Some(impact),
            Outcome::Saved => None,
        }
    }

    fn judge(&mut self, before: &Velocities) {
        for event in self.world.events() {
            let &Event::CollisionStarted {
                pair,
                point,
                normal,
                ..
            } = event
            else {
                continue;
            };
            let [Some(first), Some(second)] = pair.bodies else {
                continue;
            };
            let (part, other) = match [first, second].map(|body| self.humanoid.part(body)) {
                [Some(part), None] => (part, second),
                [None, Some(part)] => (part, first),
                _ => continue,
            };
            // Rapier can stop a body at the surface one tick before it reports the contact.
            let closing = |velocities: &Velocities| {
                (velocities.of(first) - velocities.of(second)).dot(normal)
            };
            let impact = Impact {
                tick: self.world.tick(),
                part,
                point,
                speed: closing(before).max(closing(&self.earlier)),
            };
            if other == self.ground {
                self.landing.get_or_insert(impact);
            }
            if part == Part::Head && impact.speed > SAFE_HEAD_SPEED {
                self.outcome.get_or_insert(Outcome::HeadHit(impact));
            }
        }
        if self.world.tick() >= GOAL_TICKS.into() {
            self.outcome.get_or_insert(Outcome::Saved);
        }
    }
}

/// The bodies' velocities before a step, which stops whatever hits something.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Velocities(Vec<(RigidBodyHandle, Vector)>);

impl Velocities {
    fn in_world(world: &World) -> Self {
        Self(
            world
                .bodies
                .iter()
                .map(|(handle, body)| (handle, body.linvel()))
                .collect(),
        )
    }

    fn of(&self, body: RigidBodyHandle) -> Vector {
        let found = self.0.iter().find(|(handle, _)| *handle == body);
        found.map_or(Vector::ZERO, |&(_, velocity)| velocity)
    }
}

impl Simulation for Fall {
    type Input = Option<TargetPose>;

    fn advance(&mut self, target: &Option<TargetPose>) {
        if let Some(target) = target.filter(|target| *target != self.target) {
            self.target = target;
            self.humanoid
                .set_target(&mut self.world, &target)
                .expect("the humanoid keeps its joints, and a target's angles are finite");
        }
        let before = Velocities::in_world(&self.world);
        self.world.step();
        self.judge(&before);
        self.earlier = before;
    }
}

impl Physical for Fall {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
