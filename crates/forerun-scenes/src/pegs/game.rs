//! The game, tick by tick.

use std::ops::Range;

use forerun::d2::prelude::*;
use forerun::math;
use serde::{Deserialize, Serialize};

use super::board::{self, BOARD_SIZE, PADDLE_PERIOD_TICKS, PEG_COUNT};
use crate::{TICK_RATE, clamp_control};

/// How many shots a player has.
pub const SHOTS: u32 = 3;
/// Where the ball starts.
pub const LAUNCHER: Vector = Vector::new(0.0, BOARD_SIZE.y - 0.7);
/// In metres.
pub const BALL_RADIUS: f32 = 0.2;
/// What [`Shot::angle`] is kept within.
pub const ANGLES: Range<f32> = -80.0..80.0;
/// What [`Shot::power`] is kept within.
pub const POWERS: Range<f32> = 3.0..12.0;
/// What [`Shot::wait`] is kept within: one round trip of the paddle.
pub const WAITS: Range<f32> = 0.0..PADDLE_PERIOD_TICKS as f32 / TICK_RATE as f32;

/// A ball that is still in play after this long is taken away.
const LONGEST_FLIGHT_TICKS: u32 = 10 * TICK_RATE;
const BALL_RESTITUTION: f32 = 0.85;

/// How and when the ball is launched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// In degrees: 0 is straight down, and more is to the right.
    pub angle: f32,
    /// The ball's speed, in metres a second.
    pub power: f32,
    /// The seconds until the launch, in which the paddle moves on.
    pub wait: f32,
}

impl From<[f32; 3]> for Shot {
    fn from([angle, power, wait]: [f32; 3]) -> Self {
        Self { angle, power, wait }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Phase {
    Ready,
    Waiting { velocity: Vector, ticks_left: u32 },
    Flying { ball: RigidBodyHandle, ticks: u32 },
}

/// One board. The input takes a shot, and is ignored while another plays out or the game is over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pegs {
    world: World,
    paddle: RigidBodyHandle,
    pegs: Vec<RigidBodyHandle>,
    phase: Phase,
    shots_left: u32,
}

impl Pegs {
    /// The board that `seed` lays out.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self::in_world(World::with_seed(seed))
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one. Its RNG lays
    /// out the board.
    #[must_use]
    pub fn in_world(world: World) -> Self {
        Self::build(world).expect("every board is valid")
    }

    fn build(mut world: World) -> Result<Self, WorldError> {
        board::insert_walls(&mut world)?;
        Ok(Self {
            paddle: board::insert_paddle(&mut world)?,
            pegs: board::insert_pegs(&mut world)?,
            phase: Phase::Ready,
            shots_left: SHOTS,
            world,
        })
    }

    /// The pegs that still stand.
    #[must_use]
    pub fn pegs(&self) -> &[RigidBodyHandle] {
        &self.pegs
    }

    /// The paddle.
    #[must_use]
    pub fn paddle(&self) -> RigidBodyHandle {
        self.paddle
    }

    /// The ball, while one is in play.
    #[must_use]
    pub fn ball(&self) -> Option<RigidBodyHandle> {
        match self.phase {
            Phase::Flying { ball, .. } => Some(ball),
            _ => None,
        }
    }

    /// How many pegs are broken.
    #[must_use]
    pub fn score(&self) -> usize {
        PEG_COUNT - self.pegs.len()
    }

    /// Whether no shot is waiting or in play.
    #[must_use]
    pub fn is_between_shots(&self) -> bool {
        matches!(self.phase, Phase::Ready)
    }

    /// Whether every peg is broken.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.pegs.is_empty()
    }

    /// Whether the board is won, or the last shot has played out.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.is_won() || self.shots_left == 0 && self.is_between_shots()
    }

    fn take_shot(&mut self, shot: Shot) {
        let within = |value, range: Range<f32>| {
            clamp_control(value, range.start, range.end).max(range.start)
        };
        let angle = within(shot.angle, ANGLES).to_radians();
        let direction = Vector::new(math::sin(angle), -math::cos(angle));
        self.shots_left -= 1;
        self.phase = Phase::Waiting {
            velocity: direction * within(shot.power, POWERS),
            ticks_left: (within(shot.wait, WAITS) * TICK_RATE as f32).round() as u32,
        };
    }

    fn launch(&mut self, velocity: Vector) {
        let body = RigidBodyBuilder::dynamic()
            .translation(LAUNCHER)
            .linvel(velocity)
            .ccd_enabled(true);
        let collider = ColliderBuilder::ball(BALL_RADIUS)
            .restitution(BALL_RESTITUTION)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let (ball, _) = self
            .world
            .insert(body, collider)
            .expect("a shot is kept in range");
        self.phase = Phase::Flying { ball, ticks: 0 };
    }

    fn break_pegs(&mut self) {
        let is_hit = |peg: &mut _| self.world.events().iter().any(|event| event.is_hit(*peg));
        let broken: Vec<RigidBodyHandle> = self.pegs.extract_if(.., is_hit).collect();
        for peg in broken {
            self.world.remove_body(peg);
        }
    }
}

impl Simulation for Pegs {
    type Input = Option<Shot>;

    fn advance(&mut self, shot: &Option<Shot>) {
        if let Some(shot) = shot.filter(|_| self.is_between_shots() && !self.is_over()) {
            self.take_shot(shot);
        }
        match &mut self.phase {
            &mut Phase::Waiting {
                velocity,
                ticks_left: 0,
            } => self.launch(velocity),
            Phase::Waiting { ticks_left, .. } => *ticks_left -= 1,
            Phase::Flying { ticks, .. } => *ticks += 1,
            Phase::Ready => {}
        }
        let next = board::paddle_at(self.world.tick() + 1);
        self.world[self.paddle].set_next_kinematic_translation(next);
        self.world.step();

        if let Phase::Flying { ball, ticks } = self.phase {
            self.break_pegs();
            let has_fallen = self.world[ball].translation().y < -BALL_RADIUS;
            if has_fallen || ticks >= LONGEST_FLIGHT_TICKS || self.is_won() {
                self.world.remove_body(ball);
                self.phase = Phase::Ready;
            }
        }
    }
}

impl Physical for Pegs {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
