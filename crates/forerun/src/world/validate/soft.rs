//! Soft bodies and their settings.

use super::super::own_soft_elements;
use super::super::rapier::prelude::*;
use super::{Checked, finite, iterations, not_negative, require};

/// Far beyond any level, yet near enough that a squared distance is finite.
const MAX_COORDINATE: f32 = 1e15;

pub(in super::super) fn new_soft_body(builder: &SoftBodyBuilder) -> Checked {
    let count = builder.positions.len();
    require(count > 0, "a soft body's particles", "at least one")?;
    finite(all_finite(&builder.positions), "a soft body's positions")?;
    within_reach(builder.positions.iter().copied())?;
    for &mass in builder.masses.iter().chain([&builder.particle_mass]) {
        not_negative(mass, "a particle's mass")?;
    }
    not_negative(builder.particle_radius, "a particle's radius")?;
    elements(builder)?;
    if let Some((vertices, indices)) = &builder.skin {
        finite(all_finite(vertices), "a skin's vertices")?;
        require(
            all_below(indices.as_flattened(), vertices.len()),
            "a skin's indices",
            "below its number of vertices",
        )?;
    }
    for (_, softness) in &builder.edge_softness {
        spring(softness, "an edge's softness")?;
    }
    if let Some(template) = &builder.collider_template {
        // Rapier puts in a shape, a pose, a mass and a skin of its own.
        not_negative(template.friction, "a collider's friction")?;
        not_negative(template.restitution, "a collider's restitution")?;
    }
    settings(
        &builder.material,
        &builder.particle_settings,
        builder.volume_factor,
    )
}

fn elements(builder: &SoftBodyBuilder) -> Checked {
    let (dihedrals, wire) = own_soft_elements(builder);
    let lists = [
        builder.edges.as_flattened(),
        builder.bend_edges.as_flattened(),
        builder.cells.as_flattened(),
        builder.surface.as_flattened(),
        dihedrals.as_flattened(),
        wire.as_flattened(),
        &builder.pinned,
    ];
    require(
        lists
            .iter()
            .all(|indices| all_below(indices, builder.positions.len())),
        "a soft body's particle indices",
        "below its number of particles",
    )?;
    require(
        !(has_repeat(&builder.edges)
            || has_repeat(&builder.bend_edges)
            || has_repeat(&builder.cells)
            || has_repeat(dihedrals)),
        "the particle indices of one edge, cell or dihedral",
        "all different",
    )
}

/// Whether rapier will leave the soft body enabled when the next step begins.
pub(in super::super) fn has_finite_particles(body: &SoftBody) -> bool {
    let motion =
        |particle: &SoftBodyParticle| [particle.position(), particle.velocity(), particle.force()];
    body.particles()
        .iter()
        .flat_map(motion)
        .all(Vector::is_finite)
}

pub(in super::super) fn adopted_soft_body(body: &SoftBody, colliders: &ColliderSet) -> Checked {
    finite(
        has_finite_particles(body),
        "a soft body's positions, velocities and forces",
    )?;
    not_negative(body.particle_radius(), "a particle's radius")?;
    soft_body(body, colliders)
}

/// What rapier's own check of an edited soft body leaves out.
pub(in super::super) fn soft_body(body: &SoftBody, colliders: &ColliderSet) -> Checked {
    for mesh in body.meshes() {
        if let Some(collider) = colliders.get(mesh.collider()) {
            surface(collider, mesh.vertex_count())?;
        }
    }
    let targets = body
        .particles()
        .iter()
        .filter_map(SoftBodyParticle::kinematic_target);
    within_reach(body.particle_positions().chain(targets))?;
    settings(
        body.material(),
        body.particle_settings(),
        body.volume_factor(),
    )
}

/// Rapier reads and deforms a soft body's collider even while that is disabled.
fn surface(collider: &Collider, vertex_count: usize) -> Checked {
    not_negative(collider.friction(), "a collider's friction")?;
    let vertices = match collider.shape().as_typed_shape() {
        TypedShape::TriMesh(mesh) => mesh.vertices(),
        TypedShape::Polyline(line) => line.vertices(),
        _ => &[],
    };
    require(
        vertices.len() == vertex_count,
        "the shape of a soft body's collider",
        "the one that rapier gave it",
    )
}

pub(in super::super) fn soft_solver(settings: &SoftBodiesSettings) -> Checked {
    let recovery = &settings.recovery;
    iterations(settings.max_extra_substeps, "max_extra_substeps")?;
    require(
        recovery.overlap_split <= 100,
        "overlap_split",
        "at most 100",
    )?;
    at_least_zero(&[
        (settings.resweep_strain, "resweep_strain"),
        (settings.contact_stiffening, "contact_stiffening"),
        (recovery.recovery_pace, "recovery_pace"),
        (recovery.overlap_constraint_pace, "overlap_constraint_pace"),
        (recovery.overlap_kept_depth, "overlap_kept_depth"),
        (recovery.overlap_progress_margin, "overlap_progress_margin"),
    ])
}

fn settings(
    material: &SoftBodyMaterial,
    particles: &SoftBodyParticleSettings,
    volume_factor: f32,
) -> Checked {
    iterations(
        particles
            .additional_solver_iterations
            .max(particles.additional_pgs_iterations),
        "a soft body's additional iterations",
    )?;
    not_negative(particles.linear_damping, "a soft body's linear damping")?;
    finite(
        particles.gravity_scale.is_finite(),
        "a soft body's gravity scale",
    )?;
    not_negative(volume_factor, "a soft body's volume factor")?;
    spring(&material.edge_softness, "edge_softness")?;
    spring(&material.bend_softness, "bend_softness")?;
    spring(&material.volume_softness, "volume_softness")?;
    spring(&material.shape_matching_softness, "shape_matching_softness")?;
    not_negative(material.young_modulus, "young_modulus")?;
    not_negative(material.elastic_damping_ratio, "elastic_damping_ratio")?;
    finite(material.poisson_ratio.is_finite(), "poisson_ratio")?;
    // For these, infinity means at once, never or without limit.
    at_least_zero(&[
        (material.plastic_yield, "plastic_yield"),
        (material.plastic_creep, "plastic_creep"),
        (material.plastic_max, "plastic_max"),
        (material.deformation_damping, "deformation_damping"),
        (material.edge_plastic_yield, "edge_plastic_yield"),
        (material.edge_plastic_creep, "edge_plastic_creep"),
        (material.edge_plastic_max, "edge_plastic_max"),
        (material.tear_strain.unwrap_or(0.0), "tear_strain"),
        (material.tear_force.unwrap_or(0.0), "tear_force"),
        (material.tear_smoothing, "tear_smoothing"),
        (material.interior_strength, "interior_strength"),
    ])
}

fn spring(spring: &SpringCoefficients<f32>, what: &'static str) -> Checked {
    not_negative(spring.natural_frequency, what)?;
    not_negative(spring.damping_ratio, what)
}

fn at_least_zero(values: &[(f32, &'static str)]) -> Checked {
    values
        .iter()
        .try_for_each(|&(value, what)| require(value >= 0.0, what, "zero or more"))
}

/// Leaves what is not finite to other checks.
fn within_reach(mut positions: impl Iterator<Item = Vector>) -> Checked {
    require(
        !positions.any(|place| place.is_finite() && place.abs().max_element() > MAX_COORDINATE),
        "a soft body's positions",
        "within 1e15 of the origin",
    )
}

fn has_repeat<const CORNERS: usize>(elements: &[[u32; CORNERS]]) -> bool {
    let repeats = |corners: &[u32; CORNERS]| {
        (1..CORNERS).any(|index| corners[..index].contains(&corners[index]))
    };
    elements.iter().any(repeats)
}

fn all_finite(points: &[Vector]) -> bool {
    points.iter().all(|point| point.is_finite())
}

fn all_below(indices: &[u32], count: usize) -> bool {
    indices.iter().all(|&index| (index as usize) < count)
}
