//! A 240-tick prediction that tracks 26 bodies, beside a bare rapier clone-and-step loop.

mod support;

use std::hint::black_box;

use forerun::d2::prelude::*;
use support::towers::{self, TICKS};

/// What a user of plain rapier would write, with no events and nothing recorded.
fn bare_shot(start: &PhysicsWorld, ball: RigidBodyHandle, shot: [f32; 2]) {
    let mut physics = copy(start);
    towers::fire(&mut physics.bodies[ball], shot);
    (0..TICKS).for_each(|_| physics.step());
    black_box(physics);
}

fn copy(physics: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        islands: physics.islands.clone(),
        broad_phase: physics.broad_phase.clone(),
        narrow_phase: physics.narrow_phase.clone(),
        bodies: physics.bodies.clone(),
        colliders: physics.colliders.clone(),
        ..PhysicsWorld::new()
    }
}

fn main() {
    let (world, ball) = towers::build(0);
    let shots = towers::shots(4);
    let bodies: Vec<_> = world.rigid_bodies().skip(1).map(|(body, _)| body).collect();
    assert_eq!(bodies.len(), 26);

    let mut bare = copy(&world);
    bare.colliders
        .iter_mut()
        .for_each(|(_, collider)| collider.set_active_events(ActiveEvents::empty()));
    bare.step();

    let predict = |chosen: Option<&[RigidBodyHandle]>| {
        for &shot in &shots {
            let mut fork = world.fork();
            towers::fire(&mut fork[ball], shot);
            if let Some(bodies) = chosen {
                fork = fork.track(bodies.iter().copied());
            }
            black_box(fork.run(TICKS).unwrap());
        }
    };
    support::compare(
        "16 predictions",
        101,
        &[
            ("bare rapier", &|| {
                shots.iter().for_each(|&shot| bare_shot(&bare, ball, shot))
            }),
            ("tracking 26 bodies", &|| predict(Some(&bodies))),
            ("tracking what moves", &|| predict(None)),
        ],
    );
}
