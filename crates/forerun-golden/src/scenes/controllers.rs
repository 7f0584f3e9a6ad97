//! Rapier's character and PID controllers, kept in the game's state.

use rapier::control::{KinematicCharacterController, PidController};

use super::*;

const CHARACTER_KILOGRAMS: f32 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
struct Character {
    controller: KinematicCharacterController,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    velocity: Vector,
    grounded: bool,
}

impl Character {
    fn new(world: &mut World, feet: Vector, speed: f32) -> Outcome<Self> {
        let body =
            RigidBodyBuilder::kinematic_position_based().translation(feet + Vector::Y * 0.82);
        let (body, collider) = world.insert(body, ColliderBuilder::capsule_y(0.5, 0.3))?;
        Ok(Self {
            controller: KinematicCharacterController::default(),
            body,
            collider,
            velocity: Vector::X * speed,
            grounded: false,
        })
    }

    fn walk(&mut self, world: &mut World, jump: bool) {
        let seconds = world.tick_seconds();
        if self.grounded {
            self.velocity.y = if jump { 5.0 } else { 0.0 };
        }
        self.velocity += world.gravity * seconds;
        let filter = QueryFilter::new().exclude_rigid_body(self.body);
        let shape = world[self.collider].shared_shape().clone();
        let pose = *world[self.body].position();
        let mut hits = Vec::new();
        let movement = self.controller.move_shape(
            seconds,
            &world.query_pipeline_with_filter(filter),
            &*shape,
            &pose,
            self.velocity * seconds,
            |hit| hits.push(hit),
        );
        self.controller.solve_character_collision_impulses(
            seconds,
            &mut world.query_pipeline_mut(filter),
            &*shape,
            CHARACTER_KILOGRAMS,
            &hits,
        );
        self.grounded = movement.grounded;
        world[self.body].set_next_kinematic_translation(pose.translation + movement.translation);
    }
}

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
        let correction = (self.pid).rigid_body_correction(seconds, body, Self::target(), still);
        body.set_vels(*body.vels() + correction, true);
        world.step();
    }
}

#[cfg(test)]
mod tests {
    use forerun::{Rollback, check_determinism, first_difference};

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

    /// A capsule on a row of loose boxes, whose seams it can snag on.
    #[derive(Clone, Serialize)]
    struct Cobbles {
        world: World,
        walker: Character,
    }

    impl Simulation for Cobbles {
        type Input = ();

        fn advance(&mut self, (): &()) {
            self.walker.walk(&mut self.world, false);
            self.world.step();
        }
    }

    impl Physical for Cobbles {
        type World = World;

        fn world(&self) -> &World {
            &self.world
        }
    }

    #[test]
    fn a_walk_along_two_hundred_loose_boxes_is_equal_when_every_tick_rewinds_seven() {
        const BOXES: u8 = 200;
        const PITCH_METRES: f32 = 0.21;
        const REWIND_TICKS: u32 = 7;
        let mut world = World::new();
        add_floor(&mut world).unwrap();
        for place in 0..BOXES {
            let half_height = world.rng_mut().range(0.095..0.105);
            let body = dynamic_at(f32::from(place) * PITCH_METRES, half_height);
            world
                .insert(body, slab(0.1, half_height).density(500.0))
                .unwrap();
        }
        let walker = Character::new(&mut world, Vector::Y * 0.22, 12.0).unwrap();
        let mut straight = Cobbles { world, walker };
        let mut rewound = Rollback::new(straight.clone(), REWIND_TICKS).unwrap();
        let mut grounded_ticks = 0;
        while straight.world[straight.walker.body].translation().x < f32::from(BOXES) * PITCH_METRES
        {
            assert!(straight.world.tick() < 600, "the walker is stuck");
            straight.advance(&());
            rewound.advance(&());
            rewound.correct(rewound.oldest_tick(), ()).unwrap();
            if checksum(&straight) != checksum(rewound.live()) {
                panic!("{:?}", first_difference(&straight, rewound.live()));
            }
            grounded_ticks += u32::from(straight.walker.grounded);
        }
        assert!(grounded_ticks > 100, "{grounded_ticks}");
    }
}
