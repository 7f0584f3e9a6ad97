//! A ball and one thing for it to hit, in terms that every engine has.

use forerun::d2::prelude::Vector;

/// Everything lies in the plane z = 0, so 2D and 3D have the same right answer.
#[derive(Clone, Copy)]
pub struct Scene {
    pub gravity: Vector,
    /// Both bodies have the same material, so that every engine's rule for mixing two gives it back.
    pub restitution: f32,
    pub friction: f32,
    pub ball_radius: f32,
    pub ball_position: Vector,
    pub ball_velocity: Vector,
    pub target: Target,
}

/// What the ball is shot at. It is at the origin.
#[derive(Clone, Copy)]
pub enum Target {
    /// The ball's twin, at rest.
    Ball,
    /// A fixed box. In 3D it is as deep as it is long in y.
    Wall { half_extents: Vector },
    /// A kinematic capsule along its own x axis, which turns about the centre of its first end.
    Flipper {
        length: f32,
        radius: f32,
        radians: f32,
    },
}

impl Scene {
    /// The same scene in a smaller unit of length.
    pub fn scaled(self, units_per_metre: f32) -> Self {
        let mut target = self.target;
        match &mut target {
            Target::Ball => {}
            Target::Wall { half_extents } => *half_extents *= units_per_metre,
            Target::Flipper { length, radius, .. } => {
                *length *= units_per_metre;
                *radius *= units_per_metre;
            }
        }
        Self {
            gravity: self.gravity * units_per_metre,
            ball_radius: self.ball_radius * units_per_metre,
            ball_position: self.ball_position * units_per_metre,
            ball_velocity: self.ball_velocity * units_per_metre,
            target,
            ..self
        }
    }
}

/// A scene in one engine.
pub trait Engine {
    fn step(&mut self);
    /// Has the next step turn the flipper to this angle.
    fn turn_flipper(&mut self, radians: f32);
    fn ball_position(&self) -> Vector;
    fn target_velocity(&self) -> Vector;
}

/// Builds a scene in an engine whose steps last so many seconds.
pub type Build = fn(&Scene, f32) -> Box<dyn Engine>;
