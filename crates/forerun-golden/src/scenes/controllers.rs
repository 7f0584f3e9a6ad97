//! Rapier's character and PID controllers, kept in the game's state.

use rapier::control::PidController;

use super::character::Character;
use super::*;

/// One character that jumps and then pushes a box, and one that rides a moving platform.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Walkers {
    jumper: Character,
    rider: Character,
}

impl Rules for Walkers {
    const SAVE_TICK: u64 = 30;
    const END_TICK: u64 = 110;

    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        world.insert(dynamic_at(3.5, 0.4), slab(0.4, 0.4))?;
        let platform = RigidBodyBuilder::kinematic_velocity_based()
            .translation(point(-5.0, 1.0, 0.0))
            .linvel(point(-1.0, 0.0, 0.3));
        world.insert(platform, slab(1.5, 0.1))?;
        Ok(Self {
            jumper: Character::new(world, Vector::ZERO, 2.0)?,
            rider: Character::new(world, point(-5.0, 1.1, 0.0), 0.0)?,
        })
    }

    fn play(&mut self, world: &mut World) {
        self.jumper.walk(world, world.tick() == 15);
        self.rider.walk(world, false);
        world.step();
    }
}

/// A body that a PID controller flies to a pose, against gravity.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Drone {
    pid: PidController,
    body: RigidBodyHandle,
}

impl Drone {
    fn target() -> Pose {
        Pose::new(point(2.0, 3.0, 1.0), turn(0.4, 0.8, 1.2))
    }
}

impl Rules for Drone {
    fn build(world: &mut World) -> Outcome<Self> {
        Ok(Self {
            pid: PidController::new(2.0, 0.5, 0.4, AxesMask::all()),
            body: world.insert(dynamic_at(0.0, 0.0), slab(0.4, 0.1))?.0,
        })
    }

    fn play(&mut self, world: &mut World) {
        let seconds = world.tick_seconds();
        let body = &mut world[self.body];
        let still = RigidBodyVelocity::zero();
        let correction = self
            .pid
            .rigid_body_correction(seconds, body, Self::target(), still);
        body.set_vels(*body.vels() + correction, true);
        world.step();
    }
}

#[cfg(test)]
mod tests {
    use forerun::check_determinism;

    use super::*;

    /// `tests/golden.rs` loads this save in a new process, and its hash covers `grounded`.
    #[test]
    fn the_save_finds_one_character_in_mid_jump_and_one_carried_by_its_platform() {
        let mut scene = Scene::<Walkers>::at(Walkers::SAVE_TICK).unwrap();
        let Walkers { jumper, rider } = &scene.rules;
        assert!(!jumper.grounded && scene.world[jumper.body].translation().y > 1.5);
        assert!(rider.grounded && scene.world[rider.body].translation().x < -5.3);
        check_determinism(&mut scene, [(); 80]).unwrap();
    }

    #[test]
    fn the_pid_integral_is_part_of_the_state() {
        let mut scene = Scene::<Drone>::at(Drone::SAVE_TICK).unwrap();
        assert!(scene.rules.pid.lin_integral.length() > 0.1);
        check_determinism(&mut scene, [(); 50]).unwrap();
        let place = scene.world[scene.rules.body].translation();
        assert!(place.distance(Drone::target().translation) < 0.3, "{place}");
    }
}
