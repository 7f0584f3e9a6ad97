//! The rules of a run.

use forerun::d2::prelude::*;
use serde::{Deserialize, Serialize};

use super::stance::Stance;
use super::{Keys, Limb, Part, body};

/// The run is won when the hips pass this far from the start, which is at x = 0.
pub const GOAL_METRES: f32 = 10.0;

/// Any lower and the runner is sitting on its thighs, with no way to get up.
const SEATED_HIPS_METRES: f32 = 0.15;
const HALF_GROUND_METRES: f32 = 50.0;
const GROUND_FRICTION: f32 = 1.0;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The runner reached [`GOAL_METRES`].
    Won {
        /// When.
        tick: u64,
    },
    /// The head, the torso or an arm touched the ground, or the runner sat down.
    Fell {
        /// When.
        tick: u64,
    },
}

impl Outcome {
    /// When the run ended.
    #[must_use]
    pub fn tick(self) -> u64 {
        let (Self::Won { tick } | Self::Fell { tick }) = self;
        tick
    }
}

/// One run. Nothing but the joints' motors moves or balances the body.
///
/// Once there is an [`outcome`](Self::outcome), keys are ignored and the score stands, but the
/// body tumbles on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Runner {
    world: World,
    limbs: Vec<Limb>,
    stance: Stance,
    distance: f32,
    outcome: Option<Outcome>,
}

impl Runner {
    /// A runner standing on the start line at tick 0. The ground's top is at y = 0.
    #[must_use]
    pub fn new() -> Self {
        let mut world = World::new();
        // By default rapier applies friction only after it has moved the bodies. Motors that strain
        // against the ground then shift the feet a little in every step, and the runner creeps.
        let parameters = IntegrationParameters {
            friction_in_bias_pass: true,
            ..world.integration_parameters
        };
        world
            .set_integration_parameters(parameters)
            .expect("the rest are the defaults");
        Self::in_world(world)
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one. Its solver's
    /// settings are kept, and without `friction_in_bias_pass` a kneeling runner creeps.
    #[must_use]
    pub fn in_world(world: World) -> Self {
        Self::build(world).expect("the body and the ground are valid")
    }

    fn build(mut world: World) -> Result<Self, WorldError> {
        world.insert(
            RigidBodyBuilder::fixed().translation(Vector::Y * -0.5),
            ColliderBuilder::cuboid(HALF_GROUND_METRES, 0.5).friction(GROUND_FRICTION),
        )?;
        Ok(Self {
            limbs: body::build(&mut world)?,
            world,
            stance: Stance::START,
            distance: 0.0,
            outcome: None,
        })
    }

    /// The runner's bodies, in order from far to near.
    #[must_use]
    pub fn limbs(&self) -> &[Limb] {
        &self.limbs
    }

    /// The torso, whose origin is at the hips.
    #[must_use]
    pub fn torso(&self) -> RigidBodyHandle {
        self.body_of(Part::Torso)
    }

    /// The head, whose origin is at the neck.
    #[must_use]
    pub fn head(&self) -> RigidBodyHandle {
        self.body_of(Part::Head)
    }

    /// The score: how many metres the hips are past the start, or were when the run ended.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// `None` while the run is on.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn body_of(&self, part: Part) -> RigidBodyHandle {
        let limb = self.limbs.iter().find(|limb| limb.part == part);
        limb.expect("the body is whole").body
    }

    fn press(&mut self, keys: Keys) {
        let stance = self.stance.moved_by(keys);
        if stance != self.stance {
            self.stance = stance;
            self.limbs
                .iter()
                .for_each(|limb| limb.aim(&mut self.world, stance));
        }
    }

    fn judge(&mut self) {
        let (tick, hips) = (self.world.tick(), self.world[self.torso()].translation());
        self.distance = hips.x;
        let is_fall = |event: &Event| {
            self.limbs
                .iter()
                .any(|limb| !limb.part.is_leg() && event.is_hit(limb.body))
        };
        if self.world.events().iter().any(is_fall) || hips.y < SEATED_HIPS_METRES {
            self.outcome = Some(Outcome::Fell { tick });
            self.limbs
                .iter()
                .for_each(|limb| limb.go_limp(&mut self.world));
        } else if self.distance >= GOAL_METRES {
            self.outcome = Some(Outcome::Won { tick });
        }
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Simulation for Runner {
    type Input = Keys;

    fn advance(&mut self, keys: &Keys) {
        if self.outcome.is_some() {
            return self.world.step();
        }
        self.press(*keys);
        self.world.step();
        self.judge();
    }
}

impl Physical for Runner {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
