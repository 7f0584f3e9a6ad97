//! Rapier's character, vehicle and PID controllers in a game that forks and saves.
//!
//! The one rule: a controller is a field of the game's struct, and runs inside `advance`.
//!
//! `cargo run --example controllers`

use anyhow::{Result, ensure};
use forerun::d3::prelude::*;
use forerun::d3::rapier::control::{
    DynamicRayCastVehicleController, KinematicCharacterController, PidController, WheelTuning,
};
use forerun::{checksum, load, save};
use serde::{Deserialize, Serialize};

const WALK_METRES_PER_SECOND: f32 = 2.0;
const ENGINE_NEWTONS: f32 = 300.0;

#[derive(Clone, Serialize, Deserialize)]
struct Game {
    world: World,
    walker: KinematicCharacterController,
    walker_body: RigidBodyHandle,
    walker_collider: ColliderHandle,
    /// Rapier's controller keeps no velocity, so this is game state too.
    fall_speed: f32,
    car: DynamicRayCastVehicleController,
    drone: PidController,
    drone_body: RigidBodyHandle,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new();
        let floor = RigidBodyBuilder::fixed().translation(Vector::Y * -0.5);
        world.insert(floor, ColliderBuilder::cuboid(100.0, 0.5, 100.0))?;

        let (walker_body, walker_collider) = world.insert(
            RigidBodyBuilder::kinematic_position_based().translation(Vector::new(0.0, 2.0, 5.0)),
            ColliderBuilder::capsule_y(0.5, 0.3),
        )?;

        let (chassis, _) = world.insert(
            RigidBodyBuilder::dynamic().translation(Vector::Y * 0.7),
            ColliderBuilder::cuboid(1.5, 0.2, 0.8).mass(400.0),
        )?;
        let mut car = DynamicRayCastVehicleController::new(chassis);
        let tuning = WheelTuning {
            suspension_stiffness: 50.0,
            suspension_damping: 4.0,
            ..WheelTuning::default()
        };
        for (x, z) in [(1.1, 0.8), (1.1, -0.8), (-1.1, 0.8), (-1.1, -0.8)] {
            let mount = Vector::new(x, -0.1, z);
            let wheel = car.add_wheel(mount, -Vector::Y, Vector::Z, 0.3, 0.3, &tuning);
            wheel.engine_force = ENGINE_NEWTONS;
        }

        let (drone_body, _) = world.insert(
            RigidBodyBuilder::dynamic().translation(Vector::Y * 3.0),
            ColliderBuilder::ball(0.2),
        )?;
        Ok(Self {
            world,
            walker: KinematicCharacterController::default(),
            walker_body,
            walker_collider,
            fall_speed: 0.0,
            car,
            drone: PidController::new(3.0, 0.5, 0.5, AxesMask::all()),
            drone_body,
        })
    }

    fn walk(&mut self, seconds: f32) {
        self.fall_speed -= self.world.gravity.y * seconds;
        let pose = *self.world[self.walker_body].position();
        let filter = QueryFilter::new().exclude_rigid_body(self.walker_body);
        let movement = self.walker.move_shape(
            seconds,
            &self.world.query_pipeline_with_filter(filter),
            self.world[self.walker_collider].shape(),
            &pose,
            Vector::new(WALK_METRES_PER_SECOND, -self.fall_speed, 0.0) * seconds,
            |_| {},
        );
        if movement.grounded {
            self.fall_speed = 0.0;
        }
        self.world[self.walker_body]
            .set_next_kinematic_translation(pose.translation + movement.translation);
    }

    fn drive(&mut self, seconds: f32, steering: f32) {
        for front_wheel in &mut self.car.wheels_mut()[..2] {
            front_wheel.steering = steering;
        }
        let filter = QueryFilter::new().exclude_rigid_body(self.car.chassis);
        self.car
            .update_vehicle(seconds, self.world.query_pipeline_mut(filter));
    }

    fn follow_car(&mut self, seconds: f32) {
        let above_car = self.world[self.car.chassis].translation() + Vector::Y * 3.0;
        let target = Pose::from_translation(above_car);
        let body = &mut self.world[self.drone_body];
        let still = RigidBodyVelocity::zero();
        let correction = self
            .drone
            .rigid_body_correction(seconds, body, target, still);
        body.set_vels(*body.vels() + correction, true);
    }
}

impl Simulation for Game {
    /// The angle of the front wheels, in radians.
    type Input = f32;

    fn advance(&mut self, &steering: &f32) {
        let seconds = self.world.tick_seconds();
        self.walk(seconds);
        self.drive(seconds, steering);
        self.follow_car(seconds);
        self.world.step();
    }
}

impl Physical for Game {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    (0..60).for_each(|_| game.advance(&0.0));

    let prediction = game.fork().hold(0.2).run(120)?;
    let mut loaded: Game = load(&save(&game)?)?;
    for _ in 0..120 {
        game.advance(&0.2);
        loaded.advance(&0.2);
    }

    for (name, body) in [
        ("walker", game.walker_body),
        ("car", game.car.chassis),
        ("drone", game.drone_body),
    ] {
        let [predicted, actual] =
            [prediction.end(), &game].map(|game| game.world[body].translation());
        println!("{name:>6}: predicted at {predicted:.3}, arrived at {actual:.3}");
    }
    let played = checksum(&game)?;
    ensure!(
        checksum(prediction.end())? == played,
        "the prediction differs"
    );
    ensure!(checksum(&loaded)? == played, "the loaded game differs");
    println!("The prediction, the loaded save and the game agree bit for bit.");
    Ok(())
}
