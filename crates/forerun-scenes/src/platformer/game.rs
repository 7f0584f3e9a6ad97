//! The rules.

use forerun::d2::Pair;
use forerun::d2::prelude::*;
use forerun::{PredictError, Prediction};
use forerun_feel::{DelayLine, Footing, Jumper, Keys, Motion, MotionState, Mover};
use serde::{Deserialize, Serialize};

use super::{BALL_RADIUS, Feel, FeelError, STARS, level};

/// The ball stands on what is this near, in metres.
const GROUND_REACH: f32 = 0.03;
/// The least upward part of a normal that the ball can jump from: a slope of 60°.
const GROUND_NORMAL_Y: f32 = 0.5;

/// How the game stands. Once it is over, keys do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// Stars are left.
    Playing,
    /// All three stars are collected.
    Won,
    /// The ball fell down a gap.
    Fell,
}

/// The game. Its input is the keys under the player's hand, before any delay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Platformer {
    world: World,
    ball: RigidBodyHandle,
    /// In the order of [`STARS`]; `None` once collected.
    stars: [Option<ColliderHandle>; 3],
    status: Status,
    feel: Feel,
    line: DelayLine<Keys>,
    mover: Mover,
    jumper: Jumper,
    arrived: Keys,
    motion: Motion,
}

impl Platformer {
    /// The ball at the start. `seed` fixes the jitter.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(feel: Feel, seed: u64) -> Result<Self, FeelError> {
        Self::in_world(feel, seed, World::new())
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn in_world(feel: Feel, seed: u64, mut world: World) -> Result<Self, FeelError> {
        feel.check_top_speed()?;
        let (ball, stars) = level::build(&mut world).expect("the level's constants are valid");
        let tick_seconds = world.tick_seconds();
        Ok(Self {
            world,
            ball,
            stars: stars.map(Some),
            status: Status::Playing,
            feel,
            line: DelayLine::new(feel.lag, tick_seconds, seed)?,
            mover: Mover::new(feel.movement, feel.top_speed, tick_seconds)?,
            jumper: Jumper::new(feel.jump, tick_seconds)?,
            arrived: Keys::NONE,
            motion: Motion::default(),
        })
    }

    /// The settings.
    #[must_use]
    pub fn feel(&self) -> Feel {
        self.feel
    }

    /// Changes the settings in mid-game.
    ///
    /// # Errors
    /// If a setting is out of range. Then none is changed.
    pub fn set_feel(&mut self, feel: Feel) -> Result<(), FeelError> {
        feel.check_top_speed()?;
        let (mut mover, mut jumper) = (self.mover.clone(), self.jumper.clone());
        mover.set_settings(feel.movement, feel.top_speed)?;
        jumper.set_settings(feel.jump)?;
        self.line.set_lag(feel.lag)?;
        (self.feel, self.mover, self.jumper) = (feel, mover, jumper);
        Ok(())
    }

    /// Draws the jitter from another seed from now on.
    pub fn reseed(&mut self, seed: u64) {
        self.line.reseed(seed);
    }

    /// The ball's path if `keys` are held for `ticks`, or until the game is over.
    ///
    /// # Errors
    /// Past [`forerun::limits::MAX_HORIZON`].
    pub fn predict(&self, keys: Keys, ticks: u32) -> Result<Prediction<Self>, PredictError> {
        let fork = self.fork().hold(keys).track([self.ball]);
        fork.until(Self::is_over).run(ticks)
    }

    /// As [`predict`](Self::predict) with jump held too, and only as far as the ball's landing.
    ///
    /// # Errors
    /// Past [`forerun::limits::MAX_HORIZON`].
    pub fn predict_jump(&self, keys: Keys, ticks: u32) -> Result<Prediction<Self>, PredictError> {
        let mut has_flown = false;
        let has_ended = |game: &Self| {
            has_flown |= game.motion.state == MotionState::Jump;
            game.is_over() || (has_flown && game.is_grounded())
        };
        let fork = self
            .fork()
            .hold(Keys { jump: true, ..keys })
            .track([self.ball]);
        fork.until(has_ended).run(ticks)
    }

    /// The ball.
    #[must_use]
    pub fn ball(&self) -> RigidBodyHandle {
        self.ball
    }

    /// The ball's centre.
    #[must_use]
    pub fn position(&self) -> Vector {
        self.world[self.ball].translation()
    }

    /// The centres of the stars that are still to collect.
    pub fn stars_left(&self) -> impl Iterator<Item = Vector> {
        let stars = STARS.into_iter().zip(self.stars);
        stars.filter_map(|(centre, star)| star.and(Some(centre)))
    }

    /// How the game stands.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is won or lost.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.status != Status::Playing
    }

    /// The keys that reached the ball on the last tick.
    #[must_use]
    pub fn arrived_keys(&self) -> Keys {
        self.arrived
    }

    /// How many changes of keys are still on their way.
    #[must_use]
    pub fn keys_in_flight(&self) -> usize {
        self.line.in_flight().len()
    }

    /// What the ball did on the last tick.
    #[must_use]
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Whether the ball stands on something.
    #[must_use]
    pub fn is_grounded(&self) -> bool {
        let centre = self.position();
        let reach = BALL_RADIUS + GROUND_REACH;
        let solids = QueryFilter::exclude_dynamic().exclude_sensors();
        // Its nearest point finds a corner, which a ray would miss. The probe is a little below
        // the centre so that the floor is nearer than a wall that the ball also touches.
        let probe = centre - Vector::Y * BALL_RADIUS / 2.0;
        let nearest = self.world.project_point(probe, reach, true, solids);
        nearest.is_some_and(|(_, nearest)| {
            let offset = centre - nearest.point;
            offset.length() <= reach && offset.y >= GROUND_NORMAL_Y * offset.length()
        })
    }

    fn steer(&mut self, keys: Keys) {
        let grounded = self.is_grounded();
        let footing = match (keys.crouch, grounded) {
            (true, _) => Footing::Blocked,
            (false, true) => Footing::Ground,
            (false, false) => Footing::Air,
        };
        let upward = self.world[self.ball].linvel().y;
        let upward = self.jumper.step(keys.jump, footing, upward);
        // A key that is still held after landing is no new jump.
        let jump = self.jumper.took_off();
        self.motion = Keys { jump, ..keys }.motion(grounded);
        let wanted = self.motion.speed / Motion::RUN_SPEED * self.feel.top_speed;
        let velocity = Vector::new(self.mover.step(wanted), upward);
        self.world[self.ball].set_linvel(velocity, true);
    }

    fn collect_stars(&mut self) {
        let ball = self.world[self.ball].colliders()[0];
        for slot in &mut self.stars {
            let Some(star) = *slot else { continue };
            let takes_star = |pair: &Pair| pair.other_collider(star) == Some(ball);
            let mut events = self.world.events().iter();
            if events.any(|event| matches!(event, Event::SensorEntered(pair) if takes_star(pair))) {
                self.world.remove_collider(star);
                *slot = None;
            }
        }
    }
}

impl Simulation for Platformer {
    type Input = Keys;

    fn advance(&mut self, keys: &Keys) {
        self.arrived = self.line.step(*keys);
        self.steer(if self.is_over() {
            Keys::NONE
        } else {
            self.arrived
        });
        self.world.step();
        // Pushing at a wall must not store up speed.
        self.mover.set_velocity(self.world[self.ball].linvel().x);
        self.collect_stars();

        if self.position().y < level::PIT_Y && self.world[self.ball].is_enabled() {
            self.world[self.ball].set_enabled(false);
            if !self.is_over() {
                self.status = Status::Fell;
            }
        } else if self.stars_left().next().is_none() {
            self.status = Status::Won;
        }
    }
}

impl Physical for Platformer {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
