//! Colliders as plain lines.

use derive_where::derive_where;

use crate::world::{Drawable, Kind};

/// One collider as line segments, from [`outlines`].
#[derive_where(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline<W: Drawable> {
    /// The collider's body, if it has one.
    pub body: Option<W::Body>,
    /// Whether the collider is a sensor.
    pub is_sensor: bool,
    /// The ends of each segment, in the body's frame, or in the world's if there is no body.
    pub lines: Vec<[W::Vector; 2]>,
}

/// Each enabled collider of `world` as line segments, for your own renderer.
///
/// They are in their body's frame, so make them once and draw them at any pose: the present one,
/// or one from a trajectory. In 3D they are the edges between faces that are not in one plane, or
/// three rings around a rounded shape. Nothing is thinned out.
///
/// ```
/// # #[cfg(feature = "2d")] {
/// use forerun::d2::prelude::*;
///
/// let mut world = World::new();
/// world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::cuboid(1.0, 2.0))?;
/// for outline in forerun_view::outlines(&world) {
///     let pose = outline.body.map_or(Pose::IDENTITY, |body| *world[body].position());
///     for [from, to] in outline.lines {
///         println!("draw from {} to {}", pose * from, pose * to);
///     }
/// }
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn outlines<W: Drawable>(world: &W) -> Vec<Outline<W>> {
    let outlines = world.pieces().map(|piece| {
        let parts = piece.shape.parts();
        let lines = parts.iter().flat_map(|part| part.wireframe(W::IS_FLAT));
        Outline {
            body: piece.body.map(W::handle),
            is_sensor: piece.kind == Kind::Sensor,
            lines: lines
                .map(|ends| ends.map(|end| W::vector(piece.place.apply(end))))
                .collect(),
        }
    });
    outlines.collect()
}
