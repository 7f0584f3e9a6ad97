//! A level of the size that games ship, with a grenade to throw: hills of triangles, thousands of
//! sleeping boxes, bots, moving platforms and a player.
//!
//! [`Skirmish`] is the game and [`Layout`] its size. To build the same level in another engine, take
//! [`Layout::terrain`], and each body's pose, shape and material from the world by its [`Role`].

mod bot;
mod game;
mod layout;
mod platform;
mod player;
mod props;
mod role;
mod terrain;
mod throw;

pub use bot::Bot;
pub use game::{Controls, Grenade, Skirmish};
pub use layout::{Layout, LayoutError};
pub use platform::Platform;
pub use player::WALKING_SPEED;
pub use role::Role;
pub use terrain::ground_height;
pub use throw::{BLAST_RADIUS, FUSE_TICKS, GRENADE_RADIUS, MAX_THROW_SPEED, Throw};

use forerun::d3::prelude::*;
use forerun::math;

/// The level unit vector at this angle from x towards z.
fn direction(heading: f32) -> Vector {
    Vector::new(math::cos(heading), 0.0, math::sin(heading))
}

/// The upright capsule of the player or a bot, 1.8 m tall, and where it is when it stands at `place`.
fn figure_at(place: Vector) -> (Vector, ColliderBuilder) {
    // A little above the ground, which a slope brings nearer.
    let centre = terrain::above_ground(place, 1.0);
    (centre, ColliderBuilder::capsule_y(0.55, 0.35))
}
