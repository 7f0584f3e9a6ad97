//! Input that rapier accepts silently or panics on.

mod edits;
mod multibodies;
mod refusals;
mod shape_pairs;
mod soft_bodies;
mod voxels;

use super::*;

const BAD_SETTINGS: [fn(&mut RigidBody); 7] = [
    |body| body.set_gravity_scale(f32::NAN, true),
    |body| body.set_linear_damping(f32::NAN),
    |body| body.set_additional_mass(f32::NAN, true),
    |body| body.set_additional_mass(-5.0, true),
    |body| {
        let properties = MassProperties::new(Vector::NAN, 1.0, spin(1.0));
        body.set_additional_mass_properties(properties, true);
    },
    |body| body.set_additional_solver_iterations(10_001),
    |body| body.set_additional_pgs_iterations(10_001),
];

/// The error, after checking that the refused edit changed nothing.
#[track_caller]
fn refusal<T>(
    world: &mut World,
    edit: impl FnOnce(&mut World) -> Result<T, WorldError>,
) -> WorldError {
    let before = forerun::save(world).unwrap();
    let error = edit(world).err().expect("the edit is refused");
    assert!(
        forerun::save(world).unwrap() == before,
        "`{error}` changed the world"
    );
    error
}

/// A hanging chain of four links.
fn chain(world: &mut World) -> ([RigidBodyHandle; 4], [MultibodyJointHandle; 3]) {
    let links = [0.0, 1.5, 3.0, 4.5].map(|x| add_ball(world, x, 0.5));
    let joint = hinge().local_anchor1(at(1.5, 0.0));
    (
        links,
        [0, 1, 2].map(|link| {
            world
                .insert_multibody_joint(links[link], links[link + 1], joint)
                .unwrap()
        }),
    )
}
