//! Rolling and spinning resistance for the round bodies that rapier's solver moves: wheels, and
//! balls in a pile.

use super::balls::Flights;
use super::context::Context;
use super::editor::Editor;
use super::rapier::prelude::*;
use super::rapier::utils::{AngularInertiaOps, CrossProduct, DotProduct};
use super::resistance::{Resistance, split_spin};
use super::round::{is_round_about, size_of};

/// A body whose surface slips by less than this part of its speed is rolling.
const MOST_SLIP: f32 = 0.2;

/// Call this after a step.
pub fn slow_solved_bodies(editor: &mut Editor, context: &Context, flights: &Flights) {
    if context.resistances.0.is_empty() {
        return;
    }
    let physics = &*editor.physics;
    let mut contacts = Vec::new();
    for (_, body) in physics.active_bodies() {
        for &own in body.colliders() {
            if body.body_type() != RigidBodyType::Dynamic || flights.is_muted(own) {
                continue;
            }
            for pair in physics.contact_pairs_with(own) {
                let is_first = pair.collider1 == own;
                let other = if is_first {
                    pair.collider2
                } else {
                    pair.collider1
                };
                let push = pair.total_impulse_magnitude();
                if push > 0.0 && pair.has_any_active_contact() && !flights.is_muted(other) {
                    let (_, normal) = pair.max_impulse();
                    contacts.push(([own, other], if is_first { -normal } else { normal }, push));
                }
            }
        }
    }
    contacts
        .sort_by_key(|(pair, ..)| pair.map(|collider| (context.live)(collider).into_raw_parts()));
    for (pair, normal, push) in contacts {
        slow(editor, pair, normal, push, context.resistance_between(pair));
    }
}

/// `normal` points to the first collider, whose body is slowed.
fn slow(
    editor: &mut Editor,
    pair: [ColliderHandle; 2],
    normal: Vector,
    push: f32,
    resistance: Resistance,
) -> Option<()> {
    let physics = &*editor.physics;
    let own = physics.colliders.get(pair[0])?;
    let ground = physics.colliders.get(pair[1])?.parent();
    let ground = ground.map(|ground| &physics.bodies[ground]);
    let body = &physics.bodies[own.parent()?];
    let foot = own
        .shape()
        .as_support_map()?
        .support_point(own.position(), -normal);
    let radius = (body.center_of_mass() - foot).dot(normal);
    let (mut linvel, mut angvel) = (body.linvel(), body.angvel());
    let (ground_linvel, ground_angvel) = ground
        .map(|ground| (ground.velocity_at_point(foot), ground.angvel()))
        .unwrap_or_default();

    let [rolling, spinning] = split_spin(angvel - ground_angvel, normal);
    let speed = rolling.gcross(normal * radius);
    let slip = (linvel - ground_linvel - speed).reject_from_normalized(normal);
    // While it rolls, its speed falls with its spin.
    let lever = if slip.length() < MOST_SLIP * speed.length() {
        radius
    } else {
        0.0
    };
    for (spin, coefficient, lever) in [
        (rolling, resistance.rolling, lever),
        (spinning, resistance.spinning, 0.0),
    ] {
        let inverse_inertia = body.mass_properties().effective_world_inv_inertia;
        let ease = spin.gdot(inverse_inertia.transform_vector(spin)) / spin.gdot(spin);
        if coefficient > 0.0 && ease > 0.0 && is_round_about(own, spin) {
            let momentum = size_of(spin) * (1.0 / ease + body.mass() * lever * lever);
            let lost = spin * (coefficient * radius * push / momentum).clamp(0.0, 1.0);
            angvel -= lost;
            linvel -= lost.gcross(normal * lever);
        }
    }
    if angvel != body.angvel() {
        let velocity = RigidBodyVelocity::new(linvel, angvel);
        editor.body(own.parent()?, |body| body.set_vels(velocity, false));
    }
    Some(())
}
