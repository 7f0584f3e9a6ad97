//! Probes, against real throws.

mod borrowed;
mod doubts;
mod estimates;
mod launches;
mod odd_worlds;
mod options;
mod others;
mod random_throws;

use forerun::{Sample, checksum};

use super::*;

const TICKS: u32 = 150;

fn thrown(x: f32, y: f32, velocity: Vector) -> RigidBodyBuilder {
    dynamic_at(x, y).linvel(velocity).angular_damping(3.0)
}

fn pebble() -> ColliderBuilder {
    ColliderBuilder::ball(0.1).restitution(0.6).mass(1.0)
}

/// The floor, with a wall whose face is at x = 5.
fn corner() -> World {
    let mut world = floor();
    world.insert(fixed_at(5.5, 2.0), slab(0.5, 2.0)).unwrap();
    world
}

fn borrowed(world: &World) -> BorrowedWorld<'_> {
    BorrowedWorld::new(&**world, world.tick_seconds(), world.steps_per_tick()).unwrap()
}

/// Whether the body is as in the flight's sample, bit for bit.
fn is_on_course(flight: &Flight, world: &World) -> bool {
    let sample = flight.trajectory().at_tick(world.tick()).unwrap();
    is_as_sampled(sample, &world[flight.trajectory().body()])
}

fn is_as_sampled(sample: &Sample<World>, body: &RigidBody) -> bool {
    checksum(&(sample.pose, sample.linvel, sample.angvel))
        == checksum(&(body.position(), body.linvel(), body.angvel()))
}

/// Panics unless the last tick's events between the body and fixed colliders are the flight's.
#[track_caller]
fn assert_same_events(flight: &Flight, world: &World) {
    let body = flight.trajectory().body();
    let is_with_fixed = |event: &Event| {
        // Only a world makes this report.
        if matches!(event, Event::CollisionUnsupported(_)) {
            return false;
        }
        let has_collider = |collider| world.collider(collider).is_some();
        event.pair().is_some_and(|pair| {
            let other = pair.other_body(body);
            pair.involves(body)
                && pair.colliders.into_iter().all(has_collider)
                && other.is_none_or(|other| world[other].is_fixed())
        })
    };
    // The sort is stable, so the hits must come in the same order.
    let listed = |events: &mut dyn Iterator<Item = Event>| {
        let mut events: Vec<Event> = events.filter(is_with_fixed).collect();
        events.sort_by_key(|event| (!event.is_hit(body)).then(|| format!("{event:?}")));
        events
    };
    let of_tick = flight
        .events()
        .iter()
        .filter(|timed| timed.tick == world.tick());
    assert_eq!(
        listed(&mut of_tick.map(|timed| timed.event)),
        listed(&mut world.events().iter().copied()),
        "tick {}",
        world.tick()
    );
}

/// Panics unless the whole flight is claimed to be exact, and is as `play` makes it in `world`.
#[track_caller]
fn assert_exact(flight: &Flight, world: &mut World, mut play: impl FnMut(&mut World)) {
    assert_eq!(flight.doubt(), None, "after {} ticks", flight.exact_ticks());
    assert_eq!(
        flight.exact_ticks() as usize + 1,
        flight.trajectory().samples().len()
    );
    assert!(is_on_course(flight, world));
    for _ in 0..flight.exact_ticks() {
        play(world);
        assert!(is_on_course(flight, world), "tick {}", world.tick());
        assert_same_events(flight, world);
    }
}

/// Probes a throw, then makes it and plays it out. Returns the flight, and for how many ticks it
/// came true.
fn probe_and_throw(
    world: &mut World,
    body: RigidBodyBuilder,
    collider: ColliderBuilder,
) -> (Flight, u32) {
    let flight = world
        .probe(body.clone(), collider.clone())
        .run(TICKS)
        .unwrap();
    world.insert(body, collider).unwrap();
    let mut true_ticks = 0;
    for tick in 1..=TICKS {
        world.step();
        if true_ticks + 1 == tick && is_on_course(&flight, world) {
            true_ticks = tick;
        }
    }
    (flight, true_ticks)
}

/// How far the body is from where the flight ends.
fn miss(flight: &Flight, world: &World) -> f32 {
    let end = flight.trajectory().path().last().unwrap();
    end.distance(world[flight.trajectory().body()].translation())
}
