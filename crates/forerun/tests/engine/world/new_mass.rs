//! The mass that an impulse meets before a step has taken an edit in.

use super::spy::Spy;
use super::*;

/// Changes the mass of a body that has one collider.
type Edit = fn(&mut World, RigidBodyHandle);

const EDITS: [(&str, Edit); 9] = [
    ("additional mass", |world, body| {
        world[body].set_additional_mass(40.0, true);
    }),
    ("a new collider", |world, body| _ = add_weight(world, body)),
    ("a disabled collider", |world, body| {
        let spare = weight().enabled(false);
        world.insert_collider(spare, Some(body)).unwrap();
    }),
    ("a removed collider", |world, body| {
        let extra = add_weight(world, body);
        world.remove_collider(extra);
    }),
    ("a collider that leaves", |world, body| {
        let extra = add_weight(world, body);
        world.set_collider_parent(extra, None).unwrap();
    }),
    ("one of many colliders removed", |world, body| {
        let extras = Vec::from_iter((0..30).map(|_| add_weight(world, body)));
        world.remove_collider(extras[7]);
    }),
    ("a density", |world, body| {
        let own = world[body].colliders()[0];
        world[own].set_density(50.0);
    }),
    ("a shape", |world, body| {
        let own = world[body].colliders()[0];
        world[own].set_shape(slab(2.0, 1.0).shape);
    }),
    ("being enabled", |world, body| {
        world[body].set_enabled(false);
        add_weight(world, body);
        world.step();
        world[body].set_enabled(true);
    }),
];

fn weight() -> ColliderBuilder {
    slab(0.1, 0.2).translation(at(0.7, 0.1)).mass(9.0)
}

fn add_weight(world: &mut World, body: RigidBodyHandle) -> ColliderHandle {
    world.insert_collider(weight(), Some(body)).unwrap()
}

fn shell() -> RigidBodyBuilder {
    dynamic_at(0.0, 3.0).additional_mass(15.0)
}

fn kick(body: &mut RigidBody) {
    body.apply_impulse_at_point(at(30.0, 0.0), at(0.0, 3.2), true);
}

fn mass_of(world: &World, body: RigidBodyHandle) -> MassProperties {
    world[body].mass_properties().local_mprops
}

#[test]
fn an_impulse_on_a_new_body_meets_its_additional_mass_unless_the_world_is_plain() {
    let speed_in = |mut world: World| {
        let collider = ColliderBuilder::ball(0.1).mass(1.0);
        let (body, _) = world.insert(shell(), collider).unwrap();
        let mass = world[body].mass();
        world[body].apply_impulse(at(160.0, 0.0), true);
        [mass, world[body].linvel().x].map(f32::round)
    };
    assert_eq!(speed_in(World::new()), [16.0, 10.0]);
    assert_eq!(speed_in(uncorrected(World::new())), [1.0, 160.0]);
}

#[test]
fn an_impulse_after_any_edit_meets_the_mass_that_the_step_finds() {
    for (name, edit) in EDITS {
        for (start, ticks) in [(shell(), 0), (shell(), 1), (dynamic_at(0.0, 3.0), 0)] {
            let mut world = World::new();
            let (body, _) = world.insert(start, slab(0.3, 0.3)).unwrap();
            step(&mut world, ticks);
            edit(&mut world, body);
            let (mut loaded, mut stepped) = (reloaded(&world), world.clone());
            stepped.step();

            kick(&mut world[body]);
            kick(loaded.rigid_bodies_mut().next().unwrap().1);
            assert_eq!(mass_of(&world, body), mass_of(&stepped, body), "{name}");
            let momentum = world[body].linvel().x * stepped[body].mass();
            assert!((momentum - 30.0).abs() < 1e-3, "{name}: {momentum}");
            assert_continue_equally(loaded, world, 3);
        }
    }
}

#[test]
fn a_bad_density_does_not_reach_the_velocity() {
    let mut world = World::new();
    let (body, own) = world.insert(shell(), slab(0.3, 0.3)).unwrap();
    world[own].set_density(f32::NAN);
    kick(&mut world[body]);
    world.step();
    assert_eq!(world.events(), [Event::ColliderDisabled(own)]);
    assert!(world[body].is_enabled() && world[body].linvel().is_finite());
}

#[test]
fn ten_times_the_colliders_on_a_body_are_ten_times_the_work() {
    let work = |start: RigidBodyBuilder, count: usize, is_edited_between: bool| {
        let (mut world, spy) = (World::new(), Spy::default());
        let body = world.insert_body(start).unwrap();
        spy.calls_in(|| {
            for _ in 0..count {
                let collider = ColliderBuilder::new(spy.shape());
                world.insert_collider(collider, Some(body)).unwrap();
                if is_edited_between {
                    kick(&mut world[body]);
                }
            }
            (0..count).for_each(|_| kick(&mut world[body]));
        })
    };
    for (start, is_edited_between) in [(shell(), false), (dynamic_at(0.0, 0.0), true)] {
        let [few, many] = [50, 500].map(|count| work(start.clone(), count, is_edited_between));
        assert!(few > 0 && many <= 10 * few, "{few} and {many}");
    }
}

#[track_caller]
fn assert_ends_as_flown(flight: &Flight, world: &World) {
    assert_eq!(flight.doubt(), None);
    let last = flight.trajectory().samples().last().unwrap();
    let body = &world[flight.trajectory().body()];
    assert_eq!((last.pose, last.linvel), (*body.position(), body.linvel()));
}

#[test]
fn a_probe_meets_the_same_mass_as_the_real_body() {
    let fatten = |body: &mut RigidBody| body.set_additional_mass(body.mass(), true);
    for is_plain in [false, true] {
        let mut world = World::new();
        world.set_plain_rapier(is_plain);
        let probe = world.probe(shell(), weight());
        let flight = probe.before_each_tick(kick).run(5).unwrap();
        let (body, _) = world.insert(shell(), weight()).unwrap();
        let unstepped = world.clone();
        for _ in 0..5 {
            kick(&mut world[body]);
            world.step();
        }
        assert_ends_as_flown(&flight, &world);

        for mut world in [unstepped, world] {
            let probe = world.probe_launch(body, fatten);
            let flight = probe.before_each_tick(kick).run(1).unwrap();
            fatten(&mut world[body]);
            kick(&mut world[body]);
            world.step();
            assert_ends_as_flown(&flight, &world);
        }
    }
}

#[test]
fn a_launch_of_a_new_body_is_exact_after_any_edit_of_its_mass() {
    for (name, edit) in EDITS {
        let mut world = World::new();
        let (body, _) = world.insert(shell(), slab(0.3, 0.3)).unwrap();
        edit(&mut world, body);
        let flight = world.probe_launch(body, kick).run(0).unwrap();
        kick(&mut world[body]);
        let start = &flight.trajectory().samples()[0];
        let real = (world[body].linvel(), world[body].angvel());
        assert_eq!((start.linvel, start.angvel), real, "{name}");
    }
}

#[test]
fn a_new_body_moves_alike_whether_it_is_edited_saved_or_left_alone() {
    let mut rng = forerun::Rng::new(1);
    for ground in hills(|x, z| -0.002 * (x * x + z * z)) {
        let mut level = World::new();
        let ground = ColliderBuilder::new(ground);
        level.insert(RigidBodyBuilder::fixed(), ground).unwrap();
        for _ in 0..20 {
            let spinning = dynamic_at(rng.range(-3.0..3.0), rng.range(0.28..0.31))
                .linvel(random_vector(&mut rng, 1.0))
                .angvel(spin(rng.range(-30.0..30.0)));
            let mut live = level.clone();
            let (body, _) = live.insert(spinning, slab(0.6, 0.3)).unwrap();
            let (mut loaded, mut edited) = (reloaded(&live), live.clone());
            for world in [&mut live, &mut edited, &mut loaded] {
                // After another insertion, an edit sums the body's mass.
                add_ball(world, 0.0, 50.0);
            }
            for world in [&mut edited, &mut loaded] {
                world[body].wake_up(true);
                world.step();
            }
            live.step();
            assert_same(&live, &edited);
            assert_same(&live, &loaded);
        }
    }
}
