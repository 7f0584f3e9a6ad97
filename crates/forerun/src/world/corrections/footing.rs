//! Letting a box come to rest on a mesh.
//!
//! Of its contacts with many triangles, rapier solves the deepest and the three that lie furthest
//! out. Those may hang a centimetre up, while one that the box stands on is left out. It then tips,
//! is caught, and tips again, and never sleeps. For a slow body the four are chosen here instead.

use super::rapier::prelude::*;
use super::scene::Scene;

const MOST_POINTS: usize = 4;
/// In length units a second. A faster body needs the outer points, as it may land on any.
const SLOW: f32 = 0.4;
/// In length units: points that differ less in height are chosen for their spread alone.
const EVEN: f32 = 5e-4;

/// The colliders that are settling on more points than rapier solves.
pub fn find(scene: &Scene) -> Vec<ColliderHandle> {
    let (physics, parameters) = (scene.physics, &scene.physics.integration_parameters);
    // Only then does rapier merge the contacts of several triangles.
    if DIM == 2 || !parameters.contact_clustering {
        return Vec::new();
    }
    let is_crowded = |pair: &ContactPair| {
        pair.manifolds().len() > 1
            && pair
                .solver_manifolds()
                .iter()
                .any(|patch| patch.points.len() > MOST_POINTS)
    };
    let slow = scene
        .awake
        .dynamic()
        .filter(|awake| awake.speed < SLOW * parameters.length_unit);
    let can_tip = |body: &&RigidBody| !body.locked_axes().contains(LockedAxes::ROTATION_LOCKED);
    slow.map(|awake| &physics.bodies[awake.body])
        .filter(can_tip)
        .flat_map(|body| body.colliders().iter().copied())
        // One with no inside would sink through, without the old contacts that rapier reuses.
        .filter(|&own| {
            physics.contact_pairs_with(own).any(is_crowded)
                && physics.colliders[own].shape().ccd_thickness() > 0.0
        })
        .collect()
}

/// Takes the deepest point, and then each time the one that the least tipping would bring down.
pub fn choose_points(context: &mut ContactModificationContext, length_unit: f32) {
    let [first, second] = [context.collider1, context.collider2].map(|own| &context.colliders[own]);
    let Some(rigid) = context.rigid_mut() else {
        return;
    };
    let (patch, points) = (rigid.manifold, &rigid.manifold.points);
    let (true, Some(&model)) = (points.len() > MOST_POINTS, rigid.solver_contacts.first()) else {
        return;
    };
    let [pose1, pose2] = [
        (first, patch.subshape_pos1()),
        (second, patch.subshape_pos2()),
    ]
    .map(|(own, part)| part.map_or(*own.position(), |part| own.position() * part));
    let deepest = points
        .iter()
        .map(|point| point.dist)
        .fold(f32::MAX, f32::min);
    let flat = |index: usize| {
        points[index]
            .local_p1
            .reject_from_normalized(patch.local_n1)
    };
    let mut corners: Vec<Vector> = Vec::new();
    rigid.solver_contacts.clear();
    while corners.len() < MOST_POINTS {
        let worth = |index: usize| {
            distance_outside(&corners, flat(index))
                / (points[index].dist - deepest + EVEN * length_unit)
        };
        let best = (0..points.len()).max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
        let Some(index) = best.filter(|&index| worth(index) > 0.0) else {
            break;
        };
        corners.push(flat(index));
        let mut contact = model;
        contact.anchor1 = pose1 * points[index].local_p1;
        contact.anchor2 = pose2 * points[index].local_p2;
        contact.dist = points[index].dist - first.contact_skin() - second.contact_skin();
        contact.contact_id = [index as u32];
        rigid.solver_contacts.push(contact);
    }
}

/// How far `point` is from the point, the line or the triangle that `corners` make.
fn distance_outside(corners: &[Vector], point: Vector) -> f32 {
    let beyond = |a: Vector, b: Vector, c: Vector| {
        (point - a).dot((a - c).reject_from(b - a).normalize_or_zero())
    };
    match *corners {
        _ if corners.contains(&point) => 0.0,
        [] => 1.0,
        [a] => point.distance(a),
        [a, b] => (point - a).reject_from(b - a).length(),
        [a, b, c, ..] => beyond(a, b, c).max(beyond(b, c, a)).max(beyond(c, a, b)),
    }
}
