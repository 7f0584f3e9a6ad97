//! Drawing colliders.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::camera::Camera;
use crate::axes::Plot;
use crate::colour::Colour;
use crate::geometry::{Bounds, Part, Place, silhouette};
use crate::picture::{Path, Primitive};
use crate::world::Kind;

/// Towards the light, in the camera's frame.
const LIGHT: Vec3 = Vec3::new(-0.4, 0.7, 0.59);
/// The faces of one shade are drawn as one path, which leaves no seams.
const SHADES: f32 = 40.0;
/// A mesh is drawn from back to front in this many layers.
const LAYERS: usize = 32;
pub(super) const GHOST_OPACITY: f32 = 0.16;

/// What a solid stands for, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It is there now and does not move.
    Backdrop,
    /// Where it is at another time.
    Ghost,
    Present,
}

/// A part of a collider, in the camera's frame.
pub(super) struct Solid {
    pub part: Part,
    pub bounds: Bounds,
    pub kind: Kind,
    pub role: Role,
    pub colour: Colour,
}

impl Solid {
    /// `None` if it is not finite there.
    pub fn see(part: &Part, place: &Place, camera: &Camera) -> Option<(Part, Bounds)> {
        let mut part = part.clone();
        part.points
            .iter_mut()
            .for_each(|point| *point = camera.see(place.apply(*point)));
        let bounds = Bounds::around(part.points.iter().map(|point| point.truncate()))?;
        let bounds = bounds.grown(Vec2::splat(part.radius.unwrap_or(0.0)));
        part.is_finite().then_some((part, bounds))
    }

    /// Drops the faces and lines of a mesh that are out of sight.
    pub fn crop(&mut self, shown: Bounds) {
        let Part {
            points,
            radius: None,
            faces,
            lines,
        } = &mut self.part
        else {
            return;
        };
        let is_seen = |indices: &[u32]| {
            let corners = indices
                .iter()
                .map(|&index| points[index as usize].truncate());
            Bounds::around(corners).is_some_and(|bounds| bounds.meets(shown))
        };
        faces.retain(|face| is_seen(face));
        lines.retain(|line| is_seen(line));
    }

    /// A backdrop goes by its farthest point, less a share of its size, so that a floor is drawn
    /// before what stands on it or is sunk into it.
    pub fn nearness(&self) -> f32 {
        let depths = self.part.points.iter().map(|point| point.z);
        match self.role {
            Role::Backdrop => {
                let size = self.bounds.size().element_product().sqrt();
                depths.fold(f32::MAX, f32::min) - size / 2.0
            }
            Role::Ghost | Role::Present => depths.sum::<f32>() / self.part.points.len() as f32,
        }
    }

    pub fn draw(&self, plot: &Plot, is_flat: bool, primitives: &mut Vec<Primitive>) {
        let part = &self.part;
        let pixel = |point: Vec3| plot.pixel(point.truncate());
        let is_clear = self.role == Role::Ghost || self.kind == Kind::Sensor;
        let (fill, opacity, edge) = match self.role {
            _ if is_clear => (
                self.colour,
                GHOST_OPACITY,
                self.colour.towards(Colour::WHITE, 0.35),
            ),
            Role::Backdrop => (self.colour.towards(Colour::WHITE, 0.76), 1.0, self.colour),
            _ => (
                self.colour.towards(Colour::WHITE, 0.35),
                1.0,
                self.colour.towards(Colour::BLACK, 0.35),
            ),
        };
        let ring = part.radius.map(|radius| {
            let radius = radius * plot.size.x / plot.shown.size().x;
            let ring = silhouette(part.points.iter().copied().map(pixel).collect(), radius);
            Path::rings([without_close_points(ring)])
        });
        let triangle = |&face: &[u32; 3]| {
            let [a, b, c] = part.at(face).map(pixel);
            // All of one turn, so that none cuts a hole in another.
            if (b - a).perp_dot(c - a) < 0.0 {
                vec![a, c, b]
            } else {
                vec![a, b, c]
            }
        };
        let is_shaded = !is_flat && !is_clear && !part.faces.is_empty();
        match ring {
            Some(ring) if !is_shaded => {
                primitives.push(ring.fill(fill, opacity).stroke(edge, 1.0).into())
            }
            None if !is_shaded => primitives.push(
                Path::rings(part.faces.iter().map(triangle))
                    .fill(fill, opacity)
                    .into(),
            ),
            ring => {
                for ((_, shade), faces) in self.faces_by_shade() {
                    let colour = fill.towards(Colour::BLACK, 0.4 * f32::from(shade) / SHADES);
                    let path = Path::rings(faces.iter().map(triangle));
                    primitives.push(path.fill(colour, 1.0).stroke(colour, 0.7).into());
                }
                primitives.extend(ring.map(|ring| ring.stroke(edge, 1.0).into()));
            }
        }
        if !part.lines.is_empty() {
            let lines = part
                .lines
                .iter()
                .map(|&line| part.at(line).map(pixel).to_vec());
            primitives.push(Path::lines(lines).stroke(edge, 1.5).into());
        }
    }

    /// The faces that can be seen, by layer and darkness. A mesh has two sides.
    fn faces_by_shade(&self) -> BTreeMap<(usize, u8), Vec<[u32; 3]>> {
        let part = &self.part;
        let is_mesh = part.radius.is_none();
        let depth = |face: [u32; 3]| part.at(face).iter().map(|point| point.z).sum::<f32>();
        let mut faces = Vec::from_iter(part.faces.iter().map(|&face| (depth(face), face)));
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (rank, &(_, face)) in faces.iter().enumerate() {
            let normal = part.normal(face);
            if is_mesh || normal.z > 0.0 {
                let darkness = 1.0 - (normal * normal.z.signum()).dot(LIGHT).max(0.0);
                let layer = if is_mesh {
                    rank * LAYERS / faces.len()
                } else {
                    0
                };
                groups
                    .entry((layer, (darkness * SHADES).round() as u8))
                    .or_default()
                    .push(face);
            }
        }
        groups
    }
}

/// Keeps the ends, and no two points between that a pixel would not tell apart.
pub(super) fn without_close_points(mut pixels: Vec<Vec2>) -> Vec<Vec2> {
    let last = pixels.pop();
    pixels.dedup_by(|next, kept| next.distance_squared(*kept) < 0.5);
    pixels.extend(last);
    pixels
}
