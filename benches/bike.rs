//! A 2 s bike prediction beside the same steps on bare rapier, and the planner's real-time factor.

mod support;

use criterion::{Criterion, SamplingMode, Throughput};
use forerun::d3::{DiscWheels, prelude::*};
use forerun_scenes::bike::{Autopilot, Bike, Controls, Ground, Steering, TICK_RATE};

const TICKS: u32 = 2 * TICK_RATE;

/// At 5 m/s and swaying, so that it stays up for the whole prediction.
fn swaying(ground: Ground) -> Bike {
    let mut bike = Bike::new(5.0, ground).expect("the speed is valid");
    bike.advance(&Controls {
        shove: 20.0,
        ..Controls::default()
    });
    bike
}

fn on_bare_rapier(world: &World, tyres: &[ColliderHandle]) -> PhysicsWorld {
    let mut physics = PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        impulse_joints: world.impulse_joints.clone(),
        ..PhysicsWorld::default()
    };
    for _ in 0..TICKS * world.steps_per_tick() {
        physics.step_with_events(&DiscWheels::new(tyres), &());
    }
    physics
}

fn prediction(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bike prediction of 2 s");
    group.sampling_mode(SamplingMode::Flat);
    let (flat, uneven) = (swaying(Ground::Flat), swaying(Ground::Uneven));
    let tyres: Vec<ColliderHandle> = flat
        .world()
        .colliders
        .iter()
        .filter_map(|(handle, collider)| collider.shape().as_ball().map(|_| handle))
        .collect();
    group.bench_function("bare rapier", |bencher| {
        bencher.iter(|| on_bare_rapier(flat.world(), &tyres));
    });
    let steered = Controls {
        steering: Steering::Torque(0.1),
        throttle: 0.05,
        shove: 0.0,
    };
    for (name, bike, controls) in [
        ("hands-free", &flat, Controls::default()),
        ("steering and throttle", &flat, steered),
        ("uneven ground", &uneven, Controls::default()),
    ] {
        let forecast = || {
            bike.forecast(controls, TICKS)
                .expect("the horizon is short")
        };
        assert_eq!(forecast().falls_at, None, "a fall would cut it short");
        group.bench_function(name, |bencher| bencher.iter(forecast));
    }
    group.finish();
}

/// An element is one second of riding, so elements a second is the real-time factor.
fn planner(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bike planner, real-time factor");
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(1));
    let start = swaying(Ground::Flat);
    let ride_one_second = || {
        let (mut bike, mut autopilot) = (start.clone(), Autopilot::new(&start, 0));
        for _ in 0..TICK_RATE {
            bike.advance(&autopilot.controls(&bike));
        }
        bike
    };
    for (name, threads) in [("one thread", 1), ("two threads", 2)] {
        let pool = support::pool(threads);
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(ride_one_second))
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = support::criterion(10, 2);
    prediction(&mut criterion);
    planner(&mut criterion);
    criterion.final_summary();
}
