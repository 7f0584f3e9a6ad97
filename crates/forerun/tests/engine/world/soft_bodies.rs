//! What a game does with soft bodies.

use super::*;

fn rope() -> SoftBodyBuilder {
    SoftBodyBuilder::rope(at(0.0, 3.0), at(2.0, 3.0), 9)
}

#[test]
fn a_default_soft_body_lies_on_voxels_whichever_came_first() {
    for voxels_first in [true, false] {
        let mut world = uncorrected(World::new());
        if voxels_first {
            world.insert_collider(voxel_floor(), None).unwrap();
        }
        let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
        if !voxels_first {
            world.insert_collider(voxel_floor(), None).unwrap();
        }
        step(&mut world, 90);
        let height = world.soft_bodies[handle].center_of_mass().y;
        assert!((0.3..0.9).contains(&height), "{height}");
    }
}

#[test]
fn a_rope_hangs_from_the_body_that_a_particle_is_attached_to() {
    let mut world = World::new();
    let hook = world.insert_body(fixed_at(0.0, 3.0)).unwrap();
    let handle = world.insert_soft_body(rope()).unwrap();
    world.attach_particle(handle, 0, hook).unwrap();
    step(&mut world, 45);
    let hanging = &world.soft_bodies[handle];
    assert!(hanging.particle_position(0).distance(at(0.0, 3.0)) < 0.05);
    assert!(hanging.particle_position(8).y < 2.0);

    let (no_rope, no_body) = (SoftBodyHandle::invalid(), RigidBodyHandle::invalid());
    assert_eq!(
        world.attach_particle(no_rope, 0, hook),
        Err(WorldError::NoSuchSoftBody(no_rope))
    );
    assert_eq!(
        world.attach_particle(handle, 0, no_body),
        Err(WorldError::NoSuchBody(no_body))
    );
    assert!(matches!(
        world.attach_particle(handle, 9, hook),
        Err(WorldError::InvalidValue { .. })
    ));
    let proxy = world.soft_bodies[handle].root_body();
    assert!(matches!(
        world.attach_particle(handle, 1, proxy),
        Err(WorldError::InvalidValue { .. })
    ));
    assert_eq!(world.soft_bodies[handle].particle_attachments().len(), 1);
}

#[test]
fn a_soft_body_that_is_attached_to_a_fixed_one_can_be_disabled_while_it_touches_another() {
    let edits: [fn(&mut SoftBody); 2] = [
        |soft| soft.set_enabled(false),
        |soft| soft.set_particle_velocity(1, Vector::NAN),
    ];
    for edit in edits {
        let mut world = floor();
        let hook = world.insert_body(fixed_at(0.0, 3.0)).unwrap();
        let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
        world.attach_particle(handle, 0, hook).unwrap();
        add_box(&mut world, 0.0, 2.0);
        step(&mut world, 10);
        edit(world.soft_body_mut(handle).unwrap());
        let root = world.soft_bodies[handle].root_body();
        world.insert_impulse_joint(hook, root, hinge()).unwrap();
        step(&mut world, 3);
        let soft = &world.soft_bodies[handle];
        assert!(!soft.is_enabled() && soft.particle_attachments().len() == 1);
    }
}

#[test]
fn a_soft_body_with_a_jointed_cluster_can_be_disabled_and_enabled() {
    let mut world = floor();
    let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
    let cluster = world.add_soft_body_cluster(handle, &[0, 1, 2]).unwrap();
    let proxy = world.soft_bodies[handle].cluster_proxy(cluster).unwrap();
    let load = add_box(&mut world, 0.0, 2.0);
    step(&mut world, 10);
    for is_enabled in [false, true] {
        world.soft_body_mut(handle).unwrap().set_enabled(is_enabled);
        let rope = RopeJointBuilder::new(9.0);
        let joint = world.insert_impulse_joint(proxy, load, rope).unwrap();
        world.remove_impulse_joint(joint);
        step(&mut world, 5);
        let root = world.soft_bodies[handle].root_body();
        assert_eq!(world[root].is_enabled(), is_enabled);
    }
}

#[test]
fn a_tear_has_its_details_for_one_tick_also_in_a_fork() {
    let mut world = World::new();
    let handle = world.insert_soft_body(rope()).unwrap();
    world.soft_body_mut(handle).unwrap().tear_edge(4);
    world.step();
    assert!(world.events().contains(&Event::SoftBodyTorn(handle)));
    let fork = world.fork();
    let [tear] = fork.tears() else {
        panic!("{:?}", fork.tears());
    };
    assert_eq!(
        (tear.soft_body, &tear.torn_edges[..]),
        (handle, &[[4, 5]][..])
    );
    world.step();
    assert!(world.tears().is_empty());
}

/// Removes a soft body, or its proxy, before or after the third step.
#[derive(Clone)]
struct Remover {
    remove: fn(&mut World, SoftBodyHandle),
    is_before_step: bool,
}

impl Play for Remover {
    fn play(&mut self, world: &mut World) {
        let handle = world.soft_bodies().next().map(|(handle, _)| handle);
        let doomed = handle.filter(|_| world.tick() == 302);
        if !self.is_before_step {
            world.step();
        }
        doomed.inspect(|&handle| (self.remove)(world, handle));
        if self.is_before_step {
            world.step();
        }
    }
}

#[test]
fn every_proxy_of_a_sleeping_soft_body_is_seen_to_vanish() {
    let mut world = floor();
    let handle = world.insert_soft_body(jelly(at(0.0, 0.7))).unwrap();
    world.add_soft_body_cluster(handle, &[0, 1, 2]).unwrap();
    step(&mut world, 300);
    assert!(world.is_at_rest());
    let removals: [fn(&mut World, SoftBodyHandle); 3] = [
        |world, handle| _ = world.remove_soft_body(handle),
        |world, handle| _ = world.remove_soft_body_cluster(handle, 1),
        |world, handle| _ = world.remove_body(world.soft_bodies[handle].root_body()),
    ];
    for remove in removals {
        for is_before_step in [true, false] {
            let rules = Remover {
                remove,
                is_before_step,
            };
            let game = Game {
                world: world.clone(),
                rules,
            };
            let future = game.fork().run(6).unwrap();
            let bodies = world.rigid_bodies().map(|(body, _)| body);
            let gone =
                Vec::from_iter(bodies.filter(|&body| future.end().world.body(body).is_none()));
            assert!(!gone.is_empty());
            for body in gone {
                assert_eq!(future.trajectory(body).unwrap().vanished_at(), Some(303));
            }
        }
    }
}

/// Rapier numbers a soft body's ties, and loses track of those after one to a fixed body.
fn tied_to_a_hook_and_a_box_and_disabled() -> (World, SoftBodyHandle, RigidBodyHandle) {
    let mut world = floor();
    let hook = world.insert_body(fixed_at(-3.0, 0.5)).unwrap();
    let weight = add_box(&mut world, 0.0, 0.5);
    let rope = SoftBodyBuilder::rope(at(-3.0, 0.5), at(-1.0, 0.5), 5);
    let rope = world.insert_soft_body(rope).unwrap();
    world.attach_particle(rope, 0, hook).unwrap();
    world.attach_particle(rope, 4, weight).unwrap();
    world.step();
    world.soft_body_mut(rope).unwrap().set_enabled(false);
    step(&mut world, 120);
    (world, rope, weight)
}

#[test]
fn a_soft_body_that_is_enabled_again_keeps_what_it_is_tied_to_awake() {
    let (mut world, rope, weight) = tied_to_a_hook_and_a_box_and_disabled();
    world.soft_body_mut(rope).unwrap().set_enabled(true);
    world.step();
    let root = world.soft_bodies[rope].root_body();
    for _ in 0..120 {
        world.wake_up(root, true);
        world.step();
        assert!(!world[weight].is_sleeping());
    }
}

#[test]
fn what_a_disabled_soft_body_is_tied_to_can_be_removed_from_a_stack() {
    let (mut world, _, weight) = tied_to_a_hook_and_a_box_and_disabled();
    let top = add_box(&mut world, 0.0, 1.5);
    step(&mut world, 5);
    world.remove_body(weight);
    step(&mut world, 60);
    assert!(world[top].translation().y < 0.6);
}
