//! Keeping two fast bodies from passing through each other, for those that rapier's solver moves.
//!
//! Rapier's CCD stops a body only at fixed colliders, or at slower bodies if it is turned on. But
//! its solver never lets a gap that it knows of close too far. So one of two that are about to meet
//! gets a thick skin for the step, which has rapier find their contact early, and the hook takes
//! that skin off the gap again.

use super::Dispatcher;
use super::awake::Awake;
use super::balls::Flights;
use super::rapier::parry::query::{NonlinearRigidMotion, QueryDispatcher, ShapeCastOptions};
use super::rapier::prelude::*;
use super::round::{is_round_about, size_of};
use super::scene::{Scene, Way};

/// Two colliders that would sink in by over half of their thickness within the step.
pub struct FastPair {
    pub colliders: [ColliderHandle; 2],
    /// The skin that the first is to get.
    pub reach: f32,
    /// Around each one's way. Those in the broad phase are from the last step.
    pub boxes: [Aabb; 2],
}

pub fn find(scene: &Scene, flights: &Flights) -> Vec<FastPair> {
    let physics = scene.physics;
    let range = physics.integration_parameters.prediction_distance();
    let mut pairs = Vec::new();
    let is_fast = |awake: &&Awake| (awake.speed + awake.rim_speed) * scene.seconds > 0.5 * range;
    for awake in scene.awake.iter().filter(is_fast) {
        for &handle in physics.bodies[awake.body].colliders() {
            let own = &physics.colliders[handle];
            let (shift, depth) = (awake.speed * scene.seconds, depth_of(own).max(0.5 * range));
            if shift + awake.rim_speed * scene.seconds <= depth
                || flights.is_muted(handle)
                || shift + swing_of(own, awake.velocity.angvel, scene) <= depth
                || !scene.takes_part(own)
            {
                continue;
            }
            let is_movable = |other: &Collider| {
                !matches!(
                    scene.type_of(other),
                    RigidBodyType::Fixed | RigidBodyType::SoftFrame
                ) && scene.can_push(own, other)
            };
            let near = scene.near(&scene.swept_box(own), is_movable).into_iter();
            let solved = near.filter(|&other| !flights.is_muted(other));
            pairs.extend(solved.filter_map(|other| FastPair::of([handle, other], scene)));
        }
    }
    pairs
}

impl FastPair {
    fn of(handles: [ColliderHandle; 2], scene: &Scene) -> Option<Self> {
        let both @ [first, second] = handles.map(|handle| &scene.physics.colliders[handle]);
        let ways = both.map(|collider| scene.way_of(collider));
        let swing =
            swing_of(first, ways[0].angvel, scene) + swing_of(second, ways[1].angvel, scene);
        let reach = ways[0].linvel.distance(ways[1].linvel) * scene.seconds + swing;
        let range = scene.physics.integration_parameters.prediction_distance();
        let depth = range.max(depth_of(first) + depth_of(second));
        if !(reach > depth && reach.is_finite()) {
            return None;
        }
        let parry = Dispatcher::new(false);
        let hit = if swing > depth {
            let [one, other] = ways.map(motion_of);
            parry.cast_shapes_nonlinear(
                &one,
                first.shape(),
                &other,
                second.shape(),
                0.0,
                scene.seconds,
                true,
            )
        } else {
            let [one, other] = ways;
            let linvel = one.start.rotation.inverse() * (other.linvel - one.linvel);
            let options = ShapeCastOptions::with_max_time_of_impact(scene.seconds);
            parry.cast_shapes(
                &one.start.inv_mul(&other.start),
                linvel,
                first.shape(),
                second.shape(),
                options,
            )
        };
        (hit.ok()??.time_of_impact > 0.0).then(|| Self {
            colliders: handles,
            reach,
            boxes: both.map(|collider| scene.swept_box(collider)),
        })
    }

    pub fn is_of(&self, [first, second]: [ColliderHandle; 2]) -> bool {
        self.colliders == [first, second] || self.colliders == [second, first]
    }
}

/// Takes `skin` off each gap, and keeps only the contacts within `range`.
pub fn take_off_skin(context: &mut ContactModificationContext, skin: f32, range: f32) {
    if let Some(rigid) = context.rigid_mut() {
        rigid
            .solver_contacts
            .iter_mut()
            .for_each(|contact| contact.dist += skin);
        rigid.solver_contacts.retain(|contact| contact.dist < range);
    }
}

fn depth_of(collider: &Collider) -> f32 {
    0.5 * collider.shape().ccd_thickness()
}

/// How far turning can move its surface within the step.
fn swing_of(collider: &Collider, spin: AngVector, scene: &Scene) -> f32 {
    let extent = scene
        .body_of(collider)
        .map_or(0.0, |body| body.mass_properties().max_extent());
    let is_centred = || {
        scene
            .body_of(collider)
            .is_some_and(|body| body.center_of_mass() == collider.translation())
    };
    if is_round_about(collider, spin) && is_centred() {
        return 0.0;
    }
    extent * (size_of(spin) * scene.seconds).min(2.0)
}

fn motion_of(way: Way) -> NonlinearRigidMotion {
    let pivot = way.start.inverse_transform_point(way.pivot);
    NonlinearRigidMotion::new(way.start, pivot, way.linvel, way.angvel)
}
