//! The one form that every shape is drawn from.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::Serialize;

use super::{Place, silhouette};

/// Faces whose unit normals have a larger product than this lie in one plane.
const FLAT: f32 = 0.9999;

/// A shape, or one of those in a compound.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Part {
    pub points: Vec<Vec3>,
    /// For a convex part, how far it reaches past the hull of its points: a ball is one point, and
    /// a capsule two. `None` for a mesh.
    pub radius: Option<f32>,
    /// A convex part has them only to be shaded, and only if it is sharp and 3D.
    pub faces: Vec<[u32; 3]>,
    pub lines: Vec<[u32; 2]>,
}

impl Part {
    pub fn convex(points: Vec<Vec3>, radius: f32) -> Self {
        Self {
            points,
            radius: Some(radius),
            ..Self::default()
        }
    }

    pub fn mesh(points: Vec<Vec3>, faces: Vec<[u32; 3]>, lines: Vec<[u32; 2]>) -> Self {
        Self {
            points,
            radius: None,
            faces,
            lines,
        }
    }

    /// A convex solid, grown by `radius`.
    pub fn solid((points, faces): (Vec<Vec3>, Vec<[u32; 3]>), radius: f32) -> Self {
        Self {
            faces: if radius > 0.0 { Vec::new() } else { faces },
            ..Self::convex(points, radius)
        }
    }

    /// A mesh in the plane, with a line along each edge that only one face has.
    pub fn flat_mesh(points: Vec<Vec3>, faces: Vec<[u32; 3]>) -> Self {
        let mut part = Self::mesh(points, faces, Vec::new());
        let edges = part.faces_by_edge().into_iter();
        part.lines = edges
            .filter(|(_, faces)| faces.len() == 1)
            .map(|(edge, _)| edge)
            .collect();
        part
    }

    pub fn moved(mut self, place: &Place) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = place.apply(*point));
        self
    }

    pub fn is_finite(&self) -> bool {
        self.radius.is_none_or(f32::is_finite) && self.points.iter().all(|point| point.is_finite())
    }

    pub fn at<const N: usize>(&self, indices: [u32; N]) -> [Vec3; N] {
        indices.map(|index| self.points[index as usize])
    }

    pub fn normal(&self, face: [u32; 3]) -> Vec3 {
        let [a, b, c] = self.at(face);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// Line segments that show the part without any filling.
    pub fn wireframe(&self, is_flat: bool) -> Vec<[Vec3; 2]> {
        match self.radius {
            Some(radius) if is_flat => self.ring([Vec3::X, Vec3::Y], radius),
            Some(radius) if self.faces.is_empty() && radius > 0.0 => {
                let planes = [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z], [Vec3::Z, Vec3::X]];
                planes
                    .into_iter()
                    .flat_map(|plane| self.ring(plane, radius))
                    .collect()
            }
            Some(_) if self.faces.is_empty() => self
                .points
                .windows(2)
                .map(|ends| [ends[0], ends[1]])
                .collect(),
            None if is_flat || self.faces.is_empty() => {
                self.lines.iter().map(|&line| self.at(line)).collect()
            }
            _ => {
                let is_crease = |faces: &[[u32; 3]]| match *faces {
                    [a, b] => self.normal(a).dot(self.normal(b)) < FLAT,
                    _ => true,
                };
                let edges = self.faces_by_edge().into_iter();
                edges
                    .filter(|(_, faces)| is_crease(faces))
                    .map(|(edge, _)| self.at(edge))
                    .collect()
            }
        }
    }

    /// The silhouette in the plane of two axes, through the part's middle.
    fn ring(&self, [right, up]: [Vec3; 2], radius: f32) -> Vec<[Vec3; 2]> {
        let across = right.cross(up);
        let middle = self.points.iter().sum::<Vec3>().dot(across) / self.points.len() as f32;
        let flat = |point: &Vec3| Vec2::new(point.dot(right), point.dot(up));
        let corners = silhouette(self.points.iter().map(flat).collect(), radius);
        let corner = |index: usize| {
            let Vec2 { x, y } = corners[index % corners.len()];
            right * x + up * y + across * middle
        };
        let sides = if corners.len() == 2 { 1 } else { corners.len() };
        (0..sides)
            .map(|index| [corner(index), corner(index + 1)])
            .collect()
    }

    fn faces_by_edge(&self) -> BTreeMap<[u32; 2], Vec<[u32; 3]>> {
        let mut edges: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &face @ [a, b, c] in &self.faces {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                edges
                    .entry([from.min(to), from.max(to)])
                    .or_default()
                    .push(face);
            }
        }
        edges
    }
}
