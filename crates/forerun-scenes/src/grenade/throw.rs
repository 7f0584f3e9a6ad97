//! The grenade, from the hand to the blast.

use forerun::d3::prelude::*;

use super::Role;

/// In metres.
pub const GRENADE_RADIUS: f32 = 0.1;
/// A grenade is in the world after each of this many ticks, that of its throw included: 3.5 s.
pub const FUSE_TICKS: u64 = 210;
/// A blast pushes the props within this many metres.
pub const BLAST_RADIUS: f32 = 4.0;
/// The player's hardest throw, in m/s.
pub const MAX_THROW_SPEED: f32 = 30.0;

/// The speed that a blast gives a prop at its very centre, in m/s.
const BLAST_SPEED: f32 = 9.0;
/// Where a grenade leaves the hand: in metres ahead of the player's centre, and above it.
const HAND: [f32; 2] = [0.9, 1.0];

/// How a grenade starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    /// Where.
    pub from: Vector,
    /// In m/s.
    pub velocity: Vector,
}

impl Throw {
    /// The throw of a player whose centre is at `player`. It starts well clear of the capsule.
    pub(super) fn by_hand(player: Vector, velocity: Vector) -> Self {
        let velocity = if velocity.length().is_finite() {
            velocity.clamp_length_max(MAX_THROW_SPEED)
        } else {
            Vector::ZERO
        };
        let ahead = velocity.with_y(0.0).normalize_or(Vector::X);
        Self {
            from: player + ahead * HAND[0] + Vector::Y * HAND[1],
            velocity,
        }
    }

    /// The grenade as the game inserts it.
    pub fn grenade(&self) -> (RigidBodyBuilder, ColliderBuilder) {
        let body = RigidBodyBuilder::dynamic()
            .translation(self.from)
            .linvel(self.velocity)
            // A ball has no rolling friction, and would run to the bottom of the valley.
            .angular_damping(4.0)
            .ccd_enabled(true)
            .user_data(Role::Grenade.tag());
        let ball = ColliderBuilder::ball(GRENADE_RADIUS);
        (body, ball.mass(0.4).restitution(0.6).friction(0.8))
    }
}

/// Removes a grenade, and throws the props around it up and away. Other grenades fly on undisturbed.
pub(super) fn explode(world: &mut World, grenade: RigidBodyHandle) {
    let centre = world[grenade].translation();
    world.remove_body(grenade);
    let reach = Aabb::from_half_extents(centre, Vector::splat(BLAST_RADIUS));
    let mut props: Vec<RigidBodyHandle> = world
        .query_pipeline()
        .intersect_aabb_conservative(reach)
        .filter_map(|(_, collider)| collider.parent())
        .filter(|&body| Role::of(&world[body]) == Some(Role::Prop))
        .collect();
    // The order of waking is the order of solving, so it must not be that of rapier's tree.
    props.sort_by_key(|prop| prop.into_raw_parts());
    for prop in props {
        let offset = world[prop].translation() - centre;
        let strength = 1.0 - offset.length() / BLAST_RADIUS;
        if strength > 0.0 {
            let away = (offset.normalize_or_zero() + Vector::Y).normalize_or_zero();
            let impulse = away * BLAST_SPEED * strength * world[prop].mass();
            world[prop].apply_impulse(impulse, true);
        }
    }
}
