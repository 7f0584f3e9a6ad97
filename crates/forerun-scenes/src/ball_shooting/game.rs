//! The rules.

use std::sync::Arc;

use forerun::d2::prelude::*;
use forerun::job::Job;
use forerun::{Fork, PredictError, Prediction, Stop, math};
use serde::{Deserialize, Serialize};

use super::{Colour, Level, LevelError, Shot};

/// The ball's radius in metres.
pub const BALL_RADIUS: f32 = 0.3;
/// A shot is scored after this many ticks, or when everything has come to rest.
pub const SHOT_TICKS: u32 = 240;
/// The standard deviations of a fair player's aim, in degrees and m/s.
pub const AIMING_ERROR: [f32; 2] = [1.5, 0.3];

/// A box counts once its centre is this many metres from where it stood.
const MOVED_METRES: f32 = 0.5;
const BALL_DENSITY: f32 = 5.0;
const BALL_RESTITUTION: f32 = 0.7;
const MAX_SETTLING_TICKS: u32 = 600;
/// Half the length of the ground and the wall: past every valid piece.
const HALF_EDGE_METRES: f32 = 1000.0;

/// A box in play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Target {
    /// Its body.
    pub body: RigidBodyHandle,
    /// What moving it is worth.
    pub colour: Colour,
    home: Vector,
}

/// One level with one shot. The input fires it; later shots are ignored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BallShooting {
    world: World,
    level: Arc<Level>,
    ball: RigidBodyHandle,
    ground: RigidBodyHandle,
    wall: RigidBodyHandle,
    targets: Vec<Target>,
    /// `None` until the shot.
    ticks_in_flight: Option<u32>,
}

impl BallShooting {
    /// Builds the level and lets its boxes settle.
    ///
    /// # Errors
    /// If a number in the level is out of range, or its boxes do not come to rest.
    pub fn new(level: Level) -> Result<Self, LevelError> {
        Self::in_world(level, World::new())
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn in_world(level: Level, mut world: World) -> Result<Self, LevelError> {
        level.check()?;
        let edge = 2.0 * HALF_EDGE_METRES;
        let ground = add_rectangle(
            &mut world,
            RigidBodyBuilder::fixed(),
            [HALF_EDGE_METRES - 1.0, -0.5],
            [edge, 1.0],
        )?;
        let wall = add_rectangle(
            &mut world,
            RigidBodyBuilder::fixed(),
            [-0.5, HALF_EDGE_METRES],
            [1.0, edge],
        )?;
        for block in &level.blocks {
            let body = RigidBodyBuilder::fixed().rotation(block.angle.to_radians());
            add_rectangle(&mut world, body, block.centre, block.size)?;
        }
        // The ball is held until it is fired.
        let (ball, _) = world.insert(
            RigidBodyBuilder::fixed()
                .translation(level.launcher.into())
                .ccd_enabled(true),
            ColliderBuilder::ball(BALL_RADIUS)
                .density(BALL_DENSITY)
                .restitution(BALL_RESTITUTION)
                .restitution_combine_rule(CoefficientCombineRule::Max),
        )?;
        let mut targets = Vec::new();
        for piece in &level.boxes {
            let body = add_rectangle(
                &mut world,
                RigidBodyBuilder::dynamic(),
                piece.centre,
                piece.size,
            )?;
            targets.push(Target {
                body,
                colour: piece.colour,
                home: Vector::ZERO,
            });
        }

        let settled = world.fork().track([]).until_rest().run(MAX_SETTLING_TICKS);
        let settled = settled.expect("the horizon is within the limit");
        if settled.stop() != Stop::Rest {
            return Err(LevelError::Restless);
        }
        let world = settled.into_end();
        for target in &mut targets {
            target.home = world[target.body].translation();
        }
        Ok(Self {
            world,
            level: Arc::new(level),
            ball,
            ground,
            wall,
            targets,
            ticks_in_flight: None,
        })
    }

    /// The level being played.
    #[must_use]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The ball.
    #[must_use]
    pub fn ball(&self) -> RigidBodyHandle {
        self.ball
    }

    /// The ground.
    #[must_use]
    pub fn ground(&self) -> RigidBodyHandle {
        self.ground
    }

    /// The left wall.
    #[must_use]
    pub fn wall(&self) -> RigidBodyHandle {
        self.wall
    }

    /// The boxes, in the level's order.
    #[must_use]
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The bodies of the boxes of one colour.
    pub fn boxes(&self, colour: Colour) -> impl Iterator<Item = RigidBodyHandle> {
        let targets = self.targets.iter();
        targets
            .filter(move |target| target.colour == colour)
            .map(|target| target.body)
    }

    /// Whether the ball has been fired.
    #[must_use]
    pub fn is_fired(&self) -> bool {
        self.ticks_in_flight.is_some()
    }

    /// Whether the shot has played out. The world then stands still.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.ticks_in_flight
            .is_some_and(|ticks| ticks >= SHOT_TICKS || self.world.is_at_rest())
    }

    /// Whether a box is far enough from where it stood to count.
    #[must_use]
    pub fn has_moved(&self, target: &Target) -> bool {
        self.world[target.body].translation().distance(target.home) > MOVED_METRES
    }

    /// The points for the boxes that have moved so far.
    #[must_use]
    pub fn score(&self) -> i32 {
        self.targets
            .iter()
            .filter(|target| self.has_moved(target))
            .map(|target| target.colour.points())
            .sum()
    }

    /// What `shot` would do, with every moving body's trajectory.
    #[must_use]
    pub fn predict(&self, shot: Shot) -> Prediction<Self> {
        Self::play_out(self.fork(), shot)
    }

    /// What `shot` would score.
    #[must_use]
    pub fn score_of(&self, shot: Shot) -> i32 {
        Self::score_on(self.fork(), shot)
    }

    /// What `shot` scores on a fork, such as one from a batch.
    #[must_use]
    pub fn score_on(fork: Fork<Self>, shot: Shot) -> i32 {
        Self::play_out(fork.track([]), shot).end().score()
    }

    /// Fires `shot` on a fork, which may track what it likes, and plays until it is over.
    #[must_use]
    pub fn play_out(fork: Fork<Self>, shot: Shot) -> Prediction<Self> {
        let future = Self::play_out_as_job(fork, shot).finish();
        future.expect("a shot is within every limit")
    }

    /// [`play_out`](Self::play_out) as a job.
    pub fn play_out_as_job(
        fork: Fork<Self>,
        shot: Shot,
    ) -> impl Job<Output = Result<Prediction<Self>, PredictError>> {
        let fired = fork.follow([Some(shot)]).then_hold(None);
        fired.until(Self::is_over).run_as_job(SHOT_TICKS)
    }

    /// [`score_on`](Self::score_on) as a job, for heatmaps and searches.
    pub fn score_as_job(fork: Fork<Self>, shot: Shot) -> impl Job<Output = f32> {
        let shooting = Self::play_out_as_job(fork.track([]), shot);
        shooting.map(|future| future.map_or(f32::NAN, |future| future.end().score() as f32))
    }

    /// The shot is kept within the level's ranges, and one with a NaN is not fired.
    fn fire(&mut self, shot: Shot) {
        if shot.angle.is_nan() || shot.speed.is_nan() {
            return;
        }
        let Shot { angle, speed } = self.level.clamp(shot);
        let angle = angle.to_radians();
        let ball = &mut self.world[self.ball];
        ball.set_body_type(RigidBodyType::Dynamic, true);
        ball.set_linvel(
            Vector::new(math::cos(angle), math::sin(angle)) * speed,
            true,
        );
        self.ticks_in_flight = Some(0);
    }
}

impl Simulation for BallShooting {
    type Input = Option<Shot>;

    fn advance(&mut self, shot: &Option<Shot>) {
        if self.is_over() {
            return;
        }
        if let (Some(shot), false) = (*shot, self.is_fired()) {
            self.fire(shot);
        }
        self.world.step();
        if let Some(ticks) = &mut self.ticks_in_flight {
            *ticks += 1;
        }
    }
}

impl Physical for BallShooting {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

fn add_rectangle(
    world: &mut World,
    body: RigidBodyBuilder,
    centre: [f32; 2],
    [width, height]: [f32; 2],
) -> Result<RigidBodyHandle, WorldError> {
    let collider = ColliderBuilder::cuboid(width / 2.0, height / 2.0);
    Ok(world.insert(body.translation(centre.into()), collider)?.0)
}
