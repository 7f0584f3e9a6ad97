//! A scene in forerun, corrected or as plain rapier, in 2D and 3D.

/// The part that both dimensions share. It needs a prelude, `lift`, `flatten`, `turned` and `cuboid`.
macro_rules! engine {
    () => {
        struct Forerun {
            world: World,
            ball: RigidBodyHandle,
            target: RigidBodyHandle,
        }

        /// A default world, with no setting for fast balls.
        pub fn corrected(scene: &Scene, step_seconds: f32) -> Box<dyn Engine> {
            Box::new(build(scene, step_seconds, false).expect("the scene is valid"))
        }

        /// Rapier alone, with CCD on the ball.
        pub fn plain(scene: &Scene, step_seconds: f32) -> Box<dyn Engine> {
            Box::new(build(scene, step_seconds, true).expect("the scene is valid"))
        }

        fn build(scene: &Scene, step_seconds: f32, is_plain: bool) -> Result<Forerun, WorldError> {
            let mut world = World::new();
            world.set_plain_rapier(is_plain);
            world.set_timestep(step_seconds, 1)?;
            world.set_gravity(lift(scene.gravity))?;
            let with_material = |shape: ColliderBuilder| {
                let shape = shape.friction(scene.friction);
                shape.restitution(scene.restitution)
            };
            let sphere = ColliderBuilder::ball(scene.ball_radius).mass(1.0);
            let (body, shape) = match scene.target {
                Target::Ball => (RigidBodyBuilder::dynamic(), sphere.clone()),
                Target::Wall { half_extents } => (RigidBodyBuilder::fixed(), cuboid(half_extents)),
                Target::Flipper {
                    length,
                    radius,
                    radians,
                } => (
                    RigidBodyBuilder::kinematic_position_based()
                        .pose(Pose::from_parts(Vector::ZERO, turned(radians))),
                    ColliderBuilder::capsule_x(length / 2.0, radius)
                        .translation(Vector::X * length / 2.0),
                ),
            };
            let (target, _) = world.insert(body, with_material(shape))?;
            let body = RigidBodyBuilder::dynamic()
                .translation(lift(scene.ball_position))
                .linvel(lift(scene.ball_velocity))
                .ccd_enabled(is_plain);
            let (ball, _) = world.insert(body, with_material(sphere))?;
            Ok(Forerun {
                world,
                ball,
                target,
            })
        }

        impl Engine for Forerun {
            fn step(&mut self) {
                self.world.step();
            }

            fn turn_flipper(&mut self, radians: f32) {
                self.world[self.target].set_next_kinematic_rotation(turned(radians));
            }

            fn ball_position(&self) -> PlaneVector {
                flatten(self.world[self.ball].translation())
            }

            fn target_velocity(&self) -> PlaneVector {
                flatten(self.world[self.target].linvel())
            }
        }
    };
}

pub mod d2 {
    use std::convert::{identity as lift, identity as flatten};

    use forerun::d2::prelude::{Vector as PlaneVector, *};

    use crate::scene::{Engine, Scene, Target};

    engine!();

    fn turned(radians: f32) -> Rotation {
        Rotation::new(radians)
    }

    fn cuboid(half_extents: PlaneVector) -> ColliderBuilder {
        ColliderBuilder::cuboid(half_extents.x, half_extents.y)
    }
}

pub mod d3 {
    use forerun::d2::prelude::Vector as PlaneVector;
    use forerun::d3::prelude::*;

    use crate::scene::{Engine, Scene, Target};

    engine!();

    fn lift(vector: PlaneVector) -> Vector {
        vector.extend(0.0)
    }

    fn flatten(vector: Vector) -> PlaneVector {
        vector.truncate()
    }

    fn turned(radians: f32) -> Rotation {
        Rotation::from_rotation_z(radians)
    }

    fn cuboid(half_extents: PlaneVector) -> ColliderBuilder {
        ColliderBuilder::cuboid(half_extents.x, half_extents.y, half_extents.y)
    }
}
