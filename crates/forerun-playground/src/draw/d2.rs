//! Drawing in two dimensions.

#[allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]
#[path = "colliders.rs"]
mod colliders;

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use forerun::Interpolator;
use forerun::d2::prelude::*;

use super::GHOST_OPACITY;
use crate::theme;
use crate::view::View;

/// How far a half-space is drawn.
const FAR_METRES: f32 = 1000.0;
const ARC_SEGMENTS: u32 = 12;
const MIN_GRID_POINTS: f32 = 24.0;

/// Maps between the world, where y is up, and the screen.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    area: Rect,
    centre: Vector,
    points_per_metre: f32,
}

impl Camera {
    /// Shows at least `size` metres around `centre` in `area`.
    #[must_use]
    pub fn fit(area: Rect, centre: Vector, size: Vector) -> Self {
        let scale = (area.width() / size.x).min(area.height() / size.y);
        Self {
            area,
            centre,
            points_per_metre: scale.max(f32::EPSILON),
        }
    }

    /// Where a point of the world is on the screen.
    #[must_use]
    pub fn to_screen(&self, point: Vector) -> Pos2 {
        let offset = (point - self.centre) * self.points_per_metre;
        self.area.center() + vec2(offset.x, -offset.y)
    }

    /// The point of the world under a point of the screen.
    #[must_use]
    pub fn to_world(&self, point: Pos2) -> Vector {
        let offset = (point - self.area.center()) / self.points_per_metre;
        self.centre + Vector::new(offset.x, -offset.y)
    }

    /// The length of a metre on the screen.
    #[must_use]
    pub fn points_per_metre(&self) -> f32 {
        self.points_per_metre
    }
}

/// One frame's picture. Later things cover earlier ones.
pub struct Scene {
    /// For whatever else a tab wants to draw.
    pub painter: Painter,
    /// The camera that the scene was made with.
    pub camera: Camera,
}

impl Scene {
    /// Fills `view` with the sky and a faint grid.
    #[must_use]
    pub fn new(view: &View<'_>, camera: Camera) -> Self {
        let painter = view.ui.painter_at(view.response.rect);
        super::sky(&painter, view.response.rect.bottom());
        let scene = Self { painter, camera };
        scene.grid();
        scene
    }

    fn grid(&self) {
        let Camera { area, .. } = self.camera;
        let metres = (MIN_GRID_POINTS / self.camera.points_per_metre).log10();
        let metres = 10.0_f32.powf(metres.ceil().max(0.0));
        let low = (self.camera.to_world(area.left_bottom()) / metres).floor();
        let high = (self.camera.to_world(area.right_top()) / metres).ceil();
        let stroke = Stroke::new(1.0, Color32::WHITE.gamma_multiply(0.035));
        let at = |line: i32| self.camera.to_screen(Vector::splat(line as f32 * metres));
        for column in low.x as i32..high.x as i32 {
            self.painter.vline(at(column).x, area.y_range(), stroke);
        }
        for row in low.y as i32..high.y as i32 {
            self.painter.hline(area.x_range(), at(row).y, stroke);
        }
    }

    /// Draws each collider to which `colour` gives one, `blend` of the way through the last tick.
    pub fn world(
        &self,
        world: &World,
        past: &Interpolator<World>,
        blend: f32,
        colour: impl Fn(ColliderHandle, &Collider) -> Option<Color32>,
    ) {
        for (handle, collider, pose) in colliders::blended(world, past, blend) {
            let Some(colour) = colour(handle, collider) else {
                continue;
            };
            let edge = Stroke::new(1.0, theme::shade(colour, 0.55));
            self.shape(collider.shape(), pose, colour, edge);
        }
    }

    /// Draws the colliders of `body` as they would be at `pose`.
    pub fn body(&self, world: &World, body: RigidBodyHandle, pose: Pose, colour: Color32) {
        let edge = Stroke::new(1.0, theme::shade(colour, 0.55));
        self.colliders(world, body, pose, colour, edge);
    }

    /// Draws a see-through copy of `body` at `pose`.
    pub fn ghost(&self, world: &World, body: RigidBodyHandle, pose: Pose, colour: Color32) {
        let fill = colour.gamma_multiply(GHOST_OPACITY / 2.0);
        let edge = Stroke::new(1.2, colour.gamma_multiply(0.85));
        self.colliders(world, body, pose, fill, edge);
    }

    fn colliders(
        &self,
        world: &World,
        body: RigidBodyHandle,
        pose: Pose,
        fill: Color32,
        edge: Stroke,
    ) {
        for (collider, pose) in colliders::of_body(world, body, pose) {
            self.shape(collider.shape(), pose, fill, edge);
        }
    }

    /// Draws a glowing line through `points`, `width` screen points wide.
    pub fn path(&self, points: impl IntoIterator<Item = Vector>, width: f32, colour: Color32) {
        let mut line: Vec<Pos2> = self.on_screen(points);
        // Joints between very short segments come out as spikes.
        line.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        let glow = Stroke::new(width * 3.0, colour.gamma_multiply(0.12));
        self.painter.line(line.clone(), glow);
        self.painter.line(line, Stroke::new(width, colour));
    }

    /// Writes `text` centred on a point of the world.
    pub fn label(&self, at: Vector, text: &str, colour: Color32) {
        let (at, font) = (self.camera.to_screen(at), FontId::proportional(13.0));
        self.painter
            .text(at, Align2::CENTER_CENTER, text, font, colour);
    }

    /// Draws one shape. One with no outline of its own is drawn as its bounds.
    pub fn shape(&self, shape: &dyn Shape, pose: Pose, fill: Color32, edge: Stroke) {
        let outline = match shape.as_typed_shape() {
            TypedShape::Ball(ball) => {
                let centre = self.camera.to_screen(pose.translation);
                let radius = ball.radius * self.camera.points_per_metre;
                self.painter.circle(centre, radius, fill, edge);
                return;
            }
            TypedShape::Compound(compound) => {
                for (offset, part) in compound.shapes() {
                    self.shape(&**part, pose * *offset, fill, edge);
                }
                return;
            }
            TypedShape::Polyline(line) => return self.segments(line.segments(), pose, fill),
            TypedShape::HeightField(field) => return self.segments(field.segments(), pose, fill),
            TypedShape::Segment(segment) => return self.segments([*segment], pose, fill),
            TypedShape::Capsule(capsule) => capsule.to_polyline(ARC_SEGMENTS),
            TypedShape::RoundCuboid(cuboid) => cuboid.to_polyline(ARC_SEGMENTS),
            TypedShape::ConvexPolygon(polygon) => polygon.points().to_vec(),
            TypedShape::Triangle(triangle) => triangle.vertices().to_vec(),
            TypedShape::HalfSpace(half) => {
                let (along, down) = (half.normal.perp() * FAR_METRES, -half.normal * FAR_METRES);
                vec![along, along + down, down - along, -along]
            }
            _ => {
                let Aabb { mins, maxs } = shape.compute_local_aabb();
                vec![mins, mins.with_x(maxs.x), maxs, mins.with_y(maxs.y)]
            }
        };
        let mut corners = self.on_screen(outline.into_iter().map(|point| pose * point));
        // Anticlockwise in the world; egui smooths edges outwards only if clockwise on screen.
        corners.reverse();
        self.painter
            .add(egui::Shape::convex_polygon(corners, fill, edge));
    }

    fn segments(&self, segments: impl IntoIterator<Item = Segment>, pose: Pose, colour: Color32) {
        for Segment { a, b } in segments {
            let ends = [a, b].map(|end| self.camera.to_screen(pose * end));
            self.painter.line_segment(ends, Stroke::new(3.0, colour));
        }
    }

    fn on_screen(&self, points: impl IntoIterator<Item = Vector>) -> Vec<Pos2> {
        let points = points.into_iter();
        points.map(|point| self.camera.to_screen(point)).collect()
    }
}
