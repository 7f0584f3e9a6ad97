//! The order in which CCD tries the colliders in a fast subject's way.
//!
//! Each is searched only up to the earliest impact so far, and where a search ends changes the last
//! bits of what it finds. So the order matters as soon as two would each stop the subject. It
//! matters too for a sensor that the subject only crosses or grazes, which CCD reports.

use super::motion::{contact_range, pose_on, velocity_since};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::sweep_toi::{
    CORE_FRACTION, Sweep, SweepCompositeFastShape, ToiProxy, sweep_time_of_impact,
    sweep_time_of_impact_composite,
};
use super::rapier::prelude::*;
use super::{Doubt, Stage, fields};

/// With up to this many fixed colliders, a body without `ccd_enabled` tries them in the order of
/// their slots. Otherwise it takes them from the broad phase's tree, whose boxes are wider.
const LONGEST_LIST: usize = 512;
/// The end of the sweep is known only to rounding, so it is taken a little further.
const OVERSHOOT: f32 = 1.02;

pub(super) fn doubt_about_sweep(stage: &Stage) -> Option<Doubt> {
    let body = stage.body();
    if !body.is_ccd_active() || body.is_sleeping() {
        return None;
    }
    let mut own = body
        .colliders()
        .iter()
        .filter(|&&own| !stage.corrected.is_muted(own))
        .map(|&own| &stage.physics.colliders[own]);
    own.find_map(|own| doubt_about_collider(stage, own))
}

fn doubt_about_collider(stage: &Stage, own: &Collider) -> Option<Doubt> {
    let (physics, body) = (&*stage.physics, stage.body());
    let parameters = &physics.integration_parameters;
    let only_senses = |other: &Collider| own.is_sensor() || other.is_sensor();
    let doubt_of = |other: ColliderHandle| stage.cast.part(other).movable.map(Doubt::Movable);
    // A sensor's events with what can move are an estimate in any case.
    let counts = |&(handle, other): &(ColliderHandle, &Collider)| {
        other.parent() != Some(stage.subject)
            && own.collision_groups().test(other.collision_groups())
            && !(only_senses(other) && doubt_of(handle).is_some())
    };
    let in_reach =
        physics.intersect_aabb_conservative(stage.motion().swept_box(own), QueryFilter::default());
    let candidates: Vec<(ColliderHandle, &Collider)> = in_reach.filter(counts).collect();
    if candidates.is_empty() {
        return None;
    }
    let (start, velocity) = (stage.motion().start, fields::swept_velocity(body));
    let end_after = |steps: f32| {
        velocity.integrate(steps * parameters.dt, &start, &body.local_center_of_mass())
    };
    let is_met = |other: &Collider| {
        if only_senses(other) {
            may_cross(stage, own, other)
        } else {
            would_stop(stage, own, [start, end_after(OVERSHOOT)], other)
        }
    };
    let both_have_lists = stage
        .level
        .physics
        .colliders
        .len()
        .max(physics.colliders.len())
        < LONGEST_LIST;

    // A spinning body can graze a collider between its two poses, which only the tree then offers.
    if !body.is_ccd_enabled() && !both_have_lists {
        let [first, last] =
            [start, end_after(1.0)].map(|pose| own.shape().compute_aabb(&pose_on(&pose, own)));
        let sure_range = 0.9 * parameters.prediction_distance();
        let is_listed = |other: &Collider| {
            other
                .compute_aabb()
                .loosened(sure_range)
                .intersects(&first.merged(&last))
        };
        if candidates
            .iter()
            .any(|(_, other)| !is_listed(other) && is_met(other))
        {
            return Some(Doubt::SeveralSurfaces);
        }
    }
    // Order cannot matter with one fixed collider in reach, or if nothing stopped the subject.
    let is_simple = matches!(candidates[..], [(only, _)] if doubt_of(only).is_none());
    if is_simple || velocity_since(body, start, parameters.dt) == velocity {
        return None;
    }
    let mut met: Vec<ColliderHandle> = candidates
        .iter()
        .filter(|(_, other)| is_met(other))
        .map(|(other, _)| *other)
        .collect();
    met.sort_unstable_by_key(|copy| copy.into_raw_parts());
    let is_in_order = met.is_sorted_by_key(|&copy| stage.cast.part(copy).live.into_raw_parts());
    let is_known = met.len() < 2 || (!body.is_ccd_enabled() && both_have_lists && is_in_order);
    met.into_iter()
        .find_map(doubt_of)
        .or((!is_known).then_some(Doubt::SeveralSurfaces))
}

/// Whether CCD may report that two colliders, one of them a sensor, overlapped only in mid-step.
fn may_cross(stage: &Stage, own: &Collider, other: &Collider) -> bool {
    let dispatcher = stage.physics.narrow_phase.query_dispatcher();
    let overlaps_at = |pose: &Pose| {
        let apart = pose.inv_mul(other.position());
        let test = dispatcher.intersection_test(&apart, own.shape(), other.shape());
        test.is_ok_and(|found| found.intersecting)
    };
    let (motion, parameters) = (stage.motion(), &stage.physics.integration_parameters);
    !overlaps_at(&pose_on(&motion.start, own))
        && !overlaps_at(own.position())
        && motion.passes_near(own, other, contact_range(parameters))
}

/// Whether `other` alone would stop `own`, as its body goes between two poses. If not sure, true.
fn would_stop(stage: &Stage, own: &Collider, poses: [Pose; 2], other: &Collider) -> bool {
    let parameters = &stage.physics.integration_parameters;
    let centre = poses[0] * stage.body().local_center_of_mass();
    let stops_piece = |offset: &Pose, piece: &dyn Shape| {
        let [start, end] = poses.map(|pose| pose_on(&pose, own) * offset);
        let sweep = Sweep::from_poses(&start, &end, start.inverse_transform_point(centre));
        let fraction = impact_fraction(piece, &sweep, other, parameters.allowed_linear_error());
        let is_near = || {
            stage
                .motion()
                .passes_near(own, other, contact_range(parameters))
        };
        fraction.map_or_else(is_near, |fraction| 0.0 < fraction && fraction < 1.0)
    };
    match own.shape().as_compound() {
        Some(compound) => compound
            .shapes()
            .iter()
            .any(|(offset, piece)| stops_piece(offset, &**piece)),
        None => stops_piece(&Pose::IDENTITY, own.shape()),
    }
}

/// How far along `sweep` rapier finds an impact, or `None` for shapes that it sweeps in another way.
fn impact_fraction(piece: &dyn Shape, sweep: &Sweep, other: &Collider, slop: f32) -> Option<f32> {
    let fast = SweepCompositeFastShape {
        proxy: &ToiProxy::from_shape(piece)?,
        sweep,
        local_centroid: piece.mass_properties(1.0).local_com,
        min_extent: piece.ccd_thickness(),
    };
    let Some(target) = ToiProxy::from_shape(other.shape()) else {
        let is_one_sided = DIM == 3 && other.shape().as_heightfield().is_some();
        let found = sweep_time_of_impact_composite(
            other.shape(),
            other.position(),
            fast,
            is_one_sided,
            false,
            1.0,
            slop,
        );
        return Some(found?.fraction);
    };
    let still = Sweep::constant(other.position(), Vector::ZERO);
    let fraction_of =
        |proxy: &ToiProxy| sweep_time_of_impact(&target, &still, proxy, sweep, 1.0, slop).fraction;
    Some(match fraction_of(fast.proxy) {
        // In 2D, a shape that already touches is swept again as a small circle.
        0.0 if DIM == 2 => fraction_of(&ToiProxy::point(
            fast.local_centroid,
            CORE_FRACTION * fast.min_extent,
        )),
        fraction => fraction,
    })
}
