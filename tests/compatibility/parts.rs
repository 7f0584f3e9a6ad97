//! The library's types that a game can keep in its own state, and so in its saves.
//!
//! Neither a `parts.save` nor [`Parts`] may change: give a new type a new fixture. Format 1 holds
//! no field names, so neighbouring values all differ here, or a swap would go unseen. Format 2 holds
//! them, private ones too, so a field that is renamed needs `#[serde(rename)]`.

use std::path::PathBuf;
use std::time::Duration;

use forerun::d3::prelude::*;
use forerun::d3::{BallDrive, DriveStrength};
use forerun::search::{Planner, Task};
use forerun::{Rng, Scored, Snapshot, d2, d3, first_difference, load_file, save};
use forerun_feel::{
    Aim, AimAcceleration, AimSettings, DelayLine, Envelope, FixedClock, Footing, InputCollector,
    JumpSettings, Jumper, Keys, Lag, Motion, MotionState, Movement, Mover, RampEnd, Reversal,
    TickInput,
};
use serde::{Deserialize, Serialize};

use crate::{events, record};

const FORMATS: [u32; 3] = [1, 2, 3];
const TICK_SECONDS: f32 = 1.0 / 60.0;
/// Between two of the planner's rounds, and between two of its knots.
const SAVE_TICK: u32 = 7;

#[derive(Serialize, Deserialize)]
struct Parts {
    rng: Rng,
    planner: Planner,
    cart: Snapshot<Cart>,
    scored: Scored,
    drive: BallDrive,
    strength: DriveStrength,
    events_2d: Vec<d2::Event>,
    events_3d: Vec<d3::Event>,
    clock: FixedClock,
    collector: InputCollector<char>,
    tick_inputs: Vec<TickInput<char>>,
    line: DelayLine<[f32; 2]>,
    movers: Vec<Mover>,
    aims: Vec<Aim>,
    jumpers: Vec<Jumper>,
    footings: Vec<Footing>,
    keys: Vec<Keys>,
    motions: Vec<Motion>,
}

impl Parts {
    fn in_mid_use() -> Self {
        let planner = Planner::builder([-1.0..2.0, -3.0..4.0], 12)
            .seed(13)
            .start_from(&[0.25, -0.5])
            .knots(4)
            .candidates(6)
            .step_size(0.3)
            .replan_every(9);
        let lag = Lag::jittered(50.0, 20.0).buffered(35.0);
        let strength = DriveStrength::new(40.0, 3.0, 25.0);
        let mut parts = Self {
            rng: Rng::new(1),
            planner: planner.build().unwrap(),
            cart: Cart(0.0).snapshot(),
            scored: Scored {
                point: [1.5, 2.5],
                score: 3.5,
            },
            drive: driven_arm(strength).1,
            strength,
            events_2d: events::one_of_each(2),
            events_3d: events::one_of_each(3),
            clock: FixedClock::new(50).unwrap().max_ticks_per_frame(4).unwrap(),
            collector: InputCollector::new(),
            tick_inputs: Vec::new(),
            line: DelayLine::new(lag, TICK_SECONDS, 2).unwrap(),
            movers: movers(),
            aims: aims(),
            jumpers: Vec::new(),
            footings: vec![Footing::Ground, Footing::Air, Footing::Blocked],
            keys: each_key(),
            motions: motions(),
        };
        (0..SAVE_TICK).for_each(|_| _ = parts.step());
        parts.jumpers = jumpers();
        parts.collector.add_motion([0.75, -1.25]);
        parts
    }

    /// Uses every part that has state, and returns what they gave.
    fn step(&mut self) -> impl Serialize + use<> {
        let mut cart = Cart::clone(&self.cart);
        cart.advance(&self.planner.next_input(&cart, &Park));
        self.cart = cart.snapshot();

        let stick @ [x, y] = [self.rng.range(0.7..0.9), self.rng.range(0.5..0.7)];
        // One button stays down, and the other is tapped faster than ticks can take it.
        for (button, down) in [('a', true), ('b', true), ('b', false)] {
            self.collector.set(button, down);
        }
        self.collector.add_motion(stick);
        self.tick_inputs.extend(self.collector.take(1));

        let (held, footing) = (self.rng.chance(0.7), self.footings[self.rng.below(3)]);
        let jump = |jumper: &mut Jumper| jumper.step(held, footing, y);
        (
            self.clock.advance(Duration::from_millis(213)),
            self.line.step(stick),
            Vec::from_iter(self.movers.iter_mut().map(|mover| mover.step(x))),
            Vec::from_iter(self.aims.iter_mut().map(|aim| aim.step(stick))),
            Vec::from_iter(self.jumpers.iter_mut().map(jump)),
        )
    }
}

/// A place on a line.
#[derive(Clone, Serialize, Deserialize)]
struct Cart(f32);

impl Simulation for Cart {
    type Input = f32;

    fn advance(&mut self, speed: &f32) {
        self.0 += speed * TICK_SECONDS;
    }
}

struct Park;

impl Task<Cart> for Park {
    type Mark = ();

    fn input(&self, _: &Cart, controls: &[f32]) -> f32 {
        controls.iter().sum()
    }

    fn cost(&self, cart: &Cart, _: &[f32]) -> f32 {
        (cart.0 - 1.0).abs()
    }

    fn mark(&self, _: &Cart) {}
}

/// The world is built again and not saved, so that the fixture outlives rapier's layout.
fn driven_arm(strength: DriveStrength) -> (World, BallDrive) {
    let mut world = World::new();
    let post = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
    let ball = ColliderBuilder::ball(0.5);
    let (arm, _) = world.insert(RigidBodyBuilder::dynamic(), ball).unwrap();
    let joint = world.insert_impulse_joint(post, arm, SphericalJointBuilder::new());
    let drive = BallDrive::attach(&mut world, joint.unwrap(), strength).unwrap();
    (world, drive)
}

fn movers() -> Vec<Mover> {
    let envelope = Envelope::linear(800.0, 500.0).curved(0.6, 1.7);
    let ramped = |reversal| Movement::Ramped(envelope.reversing(reversal));
    let movements = [
        Movement::Immediate,
        ramped(Reversal::Release),
        ramped(Reversal::Attack),
        ramped(Reversal::Instant),
        Movement::DeltaTime {
            frames_per_second: 11.0,
        },
    ];
    let mover = |movement| Mover::new(movement, 2.0, TICK_SECONDS).unwrap();
    movements.map(mover).into()
}

fn aims() -> Vec<Aim> {
    let threshold = |end| AimAcceleration::Threshold {
        threshold: 0.8,
        direct_share: 0.2,
        start_share: 0.3,
        end,
    };
    let accelerations = [
        AimAcceleration::None,
        AimAcceleration::Constant { ramp_ms: 200.0 },
        threshold(RampEnd::Time { ramp_ms: 900.0 }),
        threshold(RampEnd::Angle { degrees: 225.0 }),
        AimAcceleration::FromShare {
            start_share: 0.25,
            ramp_ms: 370.0,
        },
        AimAcceleration::Stepped {
            first_share: 0.2,
            second_share: 0.35,
            step_ms: 130.0,
            ramp_ms: 630.0,
        },
    ];
    let aim = |acceleration| {
        let mut settings = AimSettings::DIRECT.with_sensitivity(1.2);
        (settings.dead_zone, settings.exponent) = (0.1, 1.8);
        (settings.top_rate, settings.acceleration) = (300.0, acceleration);
        Aim::new(settings, TICK_SECONDS).unwrap()
    };
    accelerations.map(aim).into()
}

/// Just off a ledge, with a press waiting, taking off and rising.
fn jumpers() -> Vec<Jumper> {
    let mut settings = JumpSettings::strict(5.0);
    (settings.ghost_ms, settings.buffer_ms) = (90.0, 120.0);
    settings.release_share = 0.4;
    let histories = [
        [(false, Footing::Ground), (false, Footing::Air)],
        [(true, Footing::Air), (true, Footing::Air)],
        [(false, Footing::Ground), (true, Footing::Ground)],
        [(true, Footing::Ground), (true, Footing::Air)],
    ];
    let jumper = |history: [(bool, Footing); 2]| {
        let mut jumper = Jumper::new(settings, TICK_SECONDS).unwrap();
        let mut upward_velocity = 0.0;
        for (held, footing) in history {
            upward_velocity = jumper.step(held, footing, upward_velocity);
        }
        jumper
    };
    histories.map(jumper).into()
}

fn each_key() -> Vec<Keys> {
    let only = |key| Keys {
        left: key == 0,
        right: key == 1,
        run: key == 2,
        jump: key == 3,
        crouch: key == 4,
        shoot: key == 5,
    };
    (0..6).map(only).collect()
}

fn motions() -> Vec<Motion> {
    use MotionState::{Crouch, Idle, Jump, Run, Walk};
    let motion = |state| {
        let mut motion = Motion::default();
        (motion.state, motion.speed, motion.shooting) = (state, -2.5, true);
        motion
    };
    [Idle, Walk, Run, Jump, Crouch].map(motion).into()
}

fn fixture(format: u32) -> PathBuf {
    crate::path_of(&format!("format-{format}/parts.save"))
}

#[test]
fn the_saved_parts_equal_new_ones_and_go_on_like_them() {
    for format in FORMATS {
        let mut loaded: Parts = load_file(fixture(format)).unwrap();
        let mut new = Parts::in_mid_use();
        assert_ne!(new.line.in_flight().len(), 0);
        for tick in SAVE_TICK..120 {
            let difference = first_difference(&loaded, &new).unwrap();
            assert_eq!(difference, None, "the state at tick {tick}");
            let difference = first_difference(&loaded.step(), &new.step()).unwrap();
            assert_eq!(difference, None, "the outputs of tick {tick}");
        }
    }
}

#[test]
fn the_saved_drive_turns_its_joint_to_a_target() {
    for format in FORMATS {
        let loaded: Parts = load_file(fixture(format)).unwrap();
        let (mut world, _) = driven_arm(DriveStrength::new(0.0, 0.0, 0.0));
        let target = Rotation::from_rotation_z(0.5);
        loaded
            .drive
            .set_strength(&mut world, loaded.strength)
            .unwrap();
        loaded.drive.set_target(&mut world, target).unwrap();
        (0..120).for_each(|_| world.step());
        let (_, arm) = world.rigid_bodies().last().unwrap();
        assert!(arm.rotation().angle_between(target) < 0.01);
    }
}

#[test]
#[ignore = "writes the fixture, and fails if it exists"]
fn record_format_3() {
    record(&fixture(3), &save(&Parts::in_mid_use()).unwrap());
}
