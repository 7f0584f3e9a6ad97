//! Seeded edits of soft bodies. They stand apart, as a save of one can be refused.

use forerun::Rng;

use super::random_edits::{pick, pick_body, random_place, random_vector};
use super::*;

const MAX_SOFT_BODIES: usize = 3;

/// A [`random_world`] that also has soft bodies.
pub fn random_soft_world(rng: &mut Rng) -> World {
    let mut world = random_world(rng);
    add_soft_body(&mut world, rng);
    (0..4).for_each(|_| random_soft_edit(&mut world, rng));
    world
}

/// Makes one edit, of a soft body or of anything else, that depends only on the world and `rng`.
pub fn random_soft_edit(world: &mut World, rng: &mut Rng) {
    [random_edit, edit_soft_body][rng.below(2)](world, rng);
    // Not cured: rapier can panic where a soft body meets a multibody.
    let first_joint = |world: &World| world.multibody_joints().next().map(|(joint, ..)| joint);
    while let Some(joint) = first_joint(world) {
        world.remove_multibody_joint(joint).unwrap();
    }
}

fn edit_soft_body(world: &mut World, rng: &mut Rng) {
    let handle = pick(rng, world.soft_bodies().map(|(handle, _)| handle));
    match handle {
        Some(handle) if world.soft_bodies.len() >= MAX_SOFT_BODIES || rng.chance(0.8) => {
            if rng.chance(0.5) {
                edit_in_place(world.soft_body_mut(handle).unwrap(), rng);
            } else {
                edit_structure(world, handle, rng);
            }
        }
        _ => add_soft_body(world, rng),
    }
}

fn add_soft_body(world: &mut World, rng: &mut Rng) {
    let place = random_place(rng);
    let mut builder = if rng.chance(0.5) {
        jelly(place)
    } else {
        SoftBodyBuilder::rope(place, place + at(1.5, 0.0), 5)
    };
    builder.material.tear_strain = rng.chance(0.3).then_some(0.2);
    builder.self_contacts = rng.chance(0.3);
    _ = world.insert_soft_body(builder);
}

fn edit_in_place(body: &mut SoftBody, rng: &mut Rng) {
    let particle = rng.below(body.num_particles());
    match rng.below(12) {
        0..3 => body.apply_impulse(random_vector(rng, 3.0), true),
        3 => body.set_particle_pinned(particle, rng.chance(0.5)),
        4 => body.set_particle_velocity(particle, random_vector(rng, 20.0)),
        5 => body.set_enabled(rng.chance(0.7)),
        6 => _ = body.detach_particle(particle),
        7 => body.add_particle_force(particle, random_vector(rng, 2.0), true),
        8 => body.material_mut().young_modulus = rng.range(-1e3..1e4),
        9 => body.set_additional_pgs_iterations([1, 1 << 30][rng.below(2)]),
        10 => body.set_particle_velocity(particle, Vector::NAN),
        _ => body.wake_up(),
    }
}

fn edit_structure(world: &mut World, handle: SoftBodyHandle, rng: &mut Rng) -> Option<()> {
    let body = &world.soft_bodies[handle];
    let centre = body.center_of_mass();
    // Now and then out of range.
    let indices = [(); 3].map(|()| rng.below(body.num_particles() + 2) as u32);
    match rng.below(7) {
        0 => _ = world.remove_soft_body(handle),
        1 => {
            let blade = std::array::from_fn(|_| centre + random_vector(rng, 2.0));
            world.cut_soft_body(handle, &blade);
        }
        2 => _ = world.tear_soft_body(handle, &indices[..2], &indices[2..]),
        3 => _ = world.add_soft_body_cluster(handle, &indices),
        4 => _ = world.remove_soft_body_cluster(handle, rng.below(3) as u32),
        _ => _ = world.attach_particle(handle, indices[0] as usize, pick_body(world, rng)?),
    }
    Some(())
}
