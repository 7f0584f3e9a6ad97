//! A probe's options, what it refuses, and many at once.

use forerun::limits::MAX_HORIZON;
use forerun::{Heatmap, PredictError, Stop};

use super::*;

fn lob() -> RigidBodyBuilder {
    thrown(0.0, 1.0, at(3.0, 3.0))
}

#[test]
fn it_stops_at_a_hit_or_at_rest_or_on_a_condition() {
    let world = floor();
    let probe = || world.probe(lob().linear_damping(0.5), pebble());
    let whole = probe().run(600).unwrap();
    let end_of = |flight: Flight| {
        assert!(
            whole
                .trajectory()
                .samples()
                .starts_with(flight.trajectory().samples())
        );
        (flight.stop(), u64::from(flight.exact_ticks()))
    };
    assert_eq!(end_of(whole.clone()), (Stop::Horizon, 600));

    let second_hit = whole.hits().nth(1).unwrap().tick;
    assert_eq!(
        end_of(probe().until_hit(2).run(600).unwrap()),
        (Stop::Hit, second_hit)
    );
    let still = whole
        .trajectory()
        .iter()
        .find(|sample| sample.linvel == Vector::ZERO)
        .unwrap();
    assert_eq!(
        end_of(probe().until_rest().run(600).unwrap()),
        (Stop::Rest, still.tick)
    );
    let falling = whole
        .trajectory()
        .iter()
        .find(|sample| sample.linvel.y < 0.0)
        .unwrap();
    let either = probe()
        .until(|sample| sample.linvel.y < 0.0)
        .until(|_| false);
    assert_eq!(
        end_of(either.run(600).unwrap()),
        (Stop::Condition, falling.tick)
    );
    assert_eq!(end_of(probe().run(0).unwrap()), (Stop::Horizon, 0));
}

#[test]
fn a_planet_pulls_on_each_tick() {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    world.set_timestep(1.0 / 60.0, 2).unwrap();
    world
        .insert(RigidBodyBuilder::fixed(), ColliderBuilder::ball(2.0))
        .unwrap();
    let pull = |body: &mut RigidBody| {
        body.reset_forces(true);
        body.add_force(
            body.translation() * (-60.0 / body.translation().length_squared()),
            true,
        );
    };
    let throw = thrown(0.0, 4.0, at(4.0, 0.0));
    let flight = world
        .probe(throw.clone(), pebble())
        .before_each_tick(pull)
        .run(TICKS)
        .unwrap();
    assert!(flight.hits().next().is_some());
    let (moon, _) = world.insert(throw, pebble()).unwrap();
    assert_exact(&flight, &mut world, |world| {
        pull(&mut world[moon]);
        world.step();
    });
}

/// Lets a body through a platform while it rises, and makes a conveyor belt of that platform.
struct Belt(ColliderHandle);

impl PhysicsHooks for Belt {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        assert_eq!(pair.collider1, self.0);
        let (platform, body) = (&pair.colliders[self.0], &pair.bodies[pair.rigid_body2?]);
        let is_above = body.translation().y > platform.translation().y && body.linvel().y < 0.1;
        is_above.then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let speed = context.colliders[context.collider2].user_data as f32;
        for contact in context.rigid_mut().unwrap().solver_contacts.iter_mut() {
            contact.tangent_velocity = at(speed, 0.0);
        }
    }
}

#[test]
fn hooks_see_the_live_worlds_handles_and_bodies() {
    let mut world = floor();
    (0..5).for_each(|index| _ = add_box(&mut world, -20.0 - 2.0 * index as f32, 0.5));
    world.step();
    let both = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
    let (_, platform) = world
        .insert(fixed_at(0.0, 2.0), slab(8.0, 0.1).active_hooks(both))
        .unwrap();
    let (body, collider) = (thrown(0.0, 1.0, at(0.0, 6.0)), slab(0.2, 0.2).user_data(2));
    let probe = || world.probe(body.clone(), collider.clone());

    let without = probe().run(TICKS).unwrap();
    assert_eq!(without.doubt(), Some(Doubt::MissingHooks(platform)));
    assert_eq!(probe().hooks(&()).run(TICKS).unwrap().doubt(), None);

    let belt = Belt(platform);
    let flight = probe().hooks(&belt).run(TICKS).unwrap();
    let end = flight.trajectory().path().last().unwrap();
    assert!(end.y > 2.0 && end.x.abs() > 1.0, "{end}");
    world.insert(body, collider).unwrap();
    assert_exact(&flight, &mut world, |world| world.step_with_hooks(&belt));
}

struct PassesThrough;

impl PhysicsHooks for PassesThrough {
    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        None
    }
}

#[test]
fn an_ignored_thrower_is_passed_through() {
    let mut world = floor();
    let figure =
        ColliderBuilder::capsule_y(0.5, 0.4).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    let standing = RigidBodyBuilder::kinematic_position_based().translation(at(0.0, 1.0));
    let (thrower, _) = world.insert(standing, figure).unwrap();
    world.step();
    let blocked = world.probe(lob(), pebble()).run(TICKS).unwrap();
    assert_eq!(
        (blocked.exact_ticks(), blocked.doubt()),
        (0, Some(Doubt::Movable(thrower)))
    );

    let flight = world
        .probe(lob(), pebble())
        .ignore([thrower])
        .run(TICKS)
        .unwrap();
    world.insert(lob(), pebble()).unwrap();
    assert_exact(&flight, &mut world, |world| {
        world.step_with_hooks(&PassesThrough)
    });
}

#[test]
fn bad_input_is_refused() {
    let world = floor();
    let refusal = |probe: Probe| probe.run(10).unwrap_err();
    for (body, collider) in [
        (lob().linvel(Vector::NAN), pebble()),
        (lob(), ColliderBuilder::ball(-1.0)),
    ] {
        let expected = world
            .clone()
            .insert(body.clone(), collider.clone())
            .unwrap_err();
        assert_eq!(refusal(world.probe(body, collider)), expected.into());
    }
    for body in [
        RigidBodyBuilder::fixed(),
        RigidBodyBuilder::kinematic_velocity_based(),
        lob().enabled(false),
    ] {
        assert_eq!(
            refusal(world.probe(body, pebble())),
            ProbeError::UnsupportedBody
        );
    }
    let probe = || world.probe(lob(), pebble());
    assert_eq!(refusal(probe().until_hit(0)), ProbeError::ZeroHits);
    let gale = probe().before_each_tick(|body| body.add_force(Vector::INFINITY, true));
    assert!(matches!(
        refusal(gale),
        ProbeError::World(WorldError::InvalidValue { .. })
    ));
    let too_long = PredictError::HorizonTooLong(u64::from(MAX_HORIZON) + 1);
    assert_eq!(probe().run(MAX_HORIZON + 1), Err(too_long.into()));
}

#[test]
fn probes_drive_a_heatmap_from_one_world_on_any_number_of_threads() {
    let world = corner();
    let before = forerun::save(&world).unwrap();
    let distance = |[x, y]: [f32; 2]| {
        let probe = world.probe(thrown(0.0, 1.0, at(x, y)), pebble());
        probe
            .until_hit(2)
            .run(TICKS)
            .unwrap()
            .trajectory()
            .path()
            .last()
            .unwrap()
            .x
            .abs()
    };
    let best_on = |threads| {
        crate::support::threads::on_threads(threads, || {
            let mut map = Heatmap::new(0.0..8.0, 0.0..8.0, 1).unwrap();
            map.refine(48, distance);
            map.best().unwrap().score
        })
    };
    assert!(best_on(1) > 4.0);
    assert_eq!(best_on(1), best_on(4));
    assert!(forerun::save(&world).unwrap() == before);
}
