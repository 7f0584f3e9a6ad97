//! Drawing in three dimensions, with a depth buffer, a sun and its shadows.

mod camera;
#[allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]
#[path = "../colliders.rs"]
pub(crate) mod colliders;
mod gpu;
mod mesh;
mod renderer;

use std::sync::{Arc, LazyLock};

use eframe::egui::{Align2, Color32, FontId, PaintCallback, Rect};
use eframe::egui_glow::CallbackFn;
use forerun::Interpolator;
use forerun::d3::prelude::*;
use forerun::d3::rapier::glamx::Mat4;

use super::GHOST_OPACITY;
use crate::theme;
use crate::view::View;
pub use camera::Camera;
use camera::{NEAR_METRES, metres_per_point};
use mesh::Triangles;

static UNIT_CUBE: LazyLock<SharedShape> = LazyLock::new(|| SharedShape::cuboid(1.0, 1.0, 1.0));
static UNIT_BALL: LazyLock<SharedShape> = LazyLock::new(|| SharedShape::ball(1.0));
static UNIT_ROD: LazyLock<SharedShape> = LazyLock::new(|| SharedShape::cylinder(1.0, 1.0));

/// How a shape looks.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    /// Opaque, and casts a shadow.
    Solid(Color32),
    /// Opaque, with a grid of metres. It takes shadows but casts none.
    Ground(Color32),
    /// See-through, with a bright rim.
    Ghost(Color32),
}

#[derive(Debug)]
struct Item {
    shape: SharedShape,
    placement: Mat4,
    look: Look,
}

/// One frame's picture. Add things in any order, then [`show`](Self::show) it.
#[derive(Debug)]
pub struct Scene {
    area: Rect,
    camera: Camera,
    items: Vec<Item>,
    ribbons: Triangles,
}

impl Scene {
    /// An empty scene that fills `view`.
    #[must_use]
    pub fn new(view: &View<'_>, camera: Camera) -> Self {
        Self {
            area: view.response.rect,
            camera,
            items: Vec::new(),
            ribbons: Triangles::default(),
        }
    }

    /// Adds each collider to which `look` gives one, `blend` of the way through the last tick.
    pub fn world(
        &mut self,
        world: &World,
        past: &Interpolator<World>,
        blend: f32,
        look: impl Fn(ColliderHandle, &Collider) -> Option<Look>,
    ) {
        for (handle, collider, pose) in colliders::blended(world, past, blend) {
            let Some(look) = look(handle, collider) else {
                continue;
            };
            self.shape(collider.shared_shape(), pose, look);
        }
    }

    /// Adds the colliders of `body` as they would be at `pose`.
    pub fn body(&mut self, world: &World, body: RigidBodyHandle, pose: Pose, look: Look) {
        for (collider, pose) in colliders::of_body(world, body, pose) {
            self.shape(collider.shared_shape(), pose, look);
        }
    }

    /// Adds a shape. Its mesh is made once, and kept for as long as `shape` lives.
    pub fn shape(&mut self, shape: &SharedShape, pose: Pose, look: Look) {
        match shape.as_compound() {
            Some(compound) => {
                for (offset, part) in compound.shapes() {
                    self.shape(part, pose * *offset, look);
                }
            }
            None => self.scaled(shape, pose, Vector::ONE, look),
        }
    }

    /// Adds a box that is no collider.
    pub fn cuboid(&mut self, pose: Pose, half_extents: Vector, look: Look) {
        self.scaled(&UNIT_CUBE, pose, half_extents, look);
    }

    /// Adds a ball that is no collider.
    pub fn ball(&mut self, centre: Vector, radius: f32, look: Look) {
        let pose = Pose::from_translation(centre);
        self.scaled(&UNIT_BALL, pose, Vector::splat(radius), look);
    }

    /// Adds a cylinder that is no collider.
    pub fn rod(&mut self, [from, to]: [Vector; 2], radius: f32, look: Look) {
        let rotation = Rotation::from_rotation_arc(Vector::Y, (to - from).normalize_or(Vector::Y));
        let pose = Pose::from_parts(from.midpoint(to), rotation);
        let size = Vector::new(radius, from.distance(to) / 2.0, radius);
        self.scaled(&UNIT_ROD, pose, size, look);
    }

    fn scaled(&mut self, shape: &SharedShape, pose: Pose, scale: Vector, look: Look) {
        let look = match look {
            Look::Ghost(colour) => Look::Ghost(colour.gamma_multiply(GHOST_OPACITY)),
            opaque => opaque,
        };
        self.items.push(Item {
            shape: shape.clone(),
            placement: Mat4::from_scale_rotation_translation(
                scale,
                pose.rotation,
                pose.translation,
            ),
            look,
        });
    }

    /// Adds a line through `points`, `width` screen points wide. Solids hide what is behind them.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vector>, width: f32, colour: Color32) {
        let mut points: Vec<Vector> = points.into_iter().collect();
        points.dedup_by(|next, kept| next.distance_squared(*kept) < 1e-4);
        let (eye, backward) = (self.camera.eye(), self.camera.orientation() * Vector::Z);
        let half_width = metres_per_point(self.area, 1.0) * width / 2.0;
        let edges = |index: usize| {
            let point = points[index];
            let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            let depth = (eye - point).dot(backward).max(NEAR_METRES);
            let aside = along.cross(point - eye).normalize_or_zero() * half_width * depth;
            [point - aside, point + aside]
        };
        let edges: Vec<[Vector; 2]> = (0..points.len()).map(edges).collect();
        for &[[a, b], [c, d]] in edges.array_windows() {
            for corner in [a, b, c, c, b, d] {
                self.ribbons.push(corner, Vector::Y, colour);
            }
        }
    }

    /// Paints the scene. Whatever is painted later goes over it.
    pub fn show(self, view: &View<'_>) {
        let area = self.area;
        let painter = view.ui.painter_at(area);
        super::sky(&painter, self.camera.horizon(area));
        if let Some(error) = renderer::failure() {
            let message = format!("3D needs OpenGL 3.1 or WebGL 2: {error}");
            let (anchor, font) = (Align2::CENTER_CENTER, FontId::proportional(15.0));
            painter.text(area.center(), anchor, message, font, theme::DANGER);
            return;
        }
        let paint = CallbackFn::new(move |info, painter| renderer::paint(&self, &info, painter));
        painter.add(PaintCallback {
            rect: area,
            callback: Arc::new(paint),
        });
    }
}
