//! Drawing paths, ghosts and colliders.

use bevy_color::Color;
use bevy_gizmos::config::GizmoConfigGroup;
use bevy_gizmos::gizmos::GizmoBuffer;

use super::physics::Flight;
use super::physics::prelude::*;
use super::to_3d;

/// The ticks in each dash of an estimate, and in each gap.
const DASH_TICKS: usize = 2;

/// Methods for Bevy's `Gizmos`. In 2D they draw at z = 0.
pub trait PhysicsGizmos: sealed::Lines {
    /// A line through `points`, such as those of [`Live::path`](super::Live::path) or of a
    /// trajectory's `path()`.
    fn trajectory(&mut self, points: impl IntoIterator<Item = Vector>, color: impl Into<Color>) {
        self.strip(points, color.into());
    }

    /// A probe's flight: solid while it is exact, and dashed where it is an estimate.
    fn flight(&mut self, flight: &Flight, color: impl Into<Color>) {
        let points: Vec<Vector> = flight.trajectory().path().collect();
        let (last_exact, color) = (flight.exact_ticks() as usize, color.into());
        self.strip(points[..=last_exact].iter().copied(), color);
        for dash in points[last_exact..].chunks(2 * DASH_TICKS) {
            self.strip(dash.iter().copied().take(DASH_TICKS + 1), color);
        }
    }

    /// The outline that `body` would have at `pose`. If `world` has no such body, nothing is drawn.
    fn ghost(&mut self, world: &World, body: RigidBodyHandle, pose: Pose, color: impl Into<Color>) {
        let mut moved = ColliderSet::new();
        for &own in world.body(body).map_or(&[][..], RigidBody::colliders) {
            let offset = world[own].position_wrt_parent().unwrap_or(&Pose::IDENTITY);
            let shape = ColliderBuilder::new(world[own].shared_shape().clone());
            moved.insert(shape.position(pose * *offset));
        }
        outline(self, &moved, color.into());
    }

    /// The outline of every collider as of the last tick. A prediction's `end().world()` is a world too.
    fn colliders(&mut self, world: &World, color: impl Into<Color>) {
        outline(self, &world.colliders, color.into());
    }
}

impl<Config: GizmoConfigGroup, Clear: Send + Sync + 'static> PhysicsGizmos
    for GizmoBuffer<Config, Clear>
{
}

mod sealed {
    use super::{Color, GizmoBuffer, GizmoConfigGroup, Vector, to_3d};

    pub trait Lines {
        fn strip(&mut self, points: impl IntoIterator<Item = Vector>, color: Color);
    }

    impl<Config: GizmoConfigGroup, Clear: Send + Sync + 'static> Lines for GizmoBuffer<Config, Clear> {
        fn strip(&mut self, points: impl IntoIterator<Item = Vector>, color: Color) {
            self.linestrip(points.into_iter().map(to_3d), color);
        }
    }
}

fn outline(lines: &mut (impl sealed::Lines + ?Sized), colliders: &ColliderSet, color: Color) {
    struct Pen<Draw>(Draw);

    impl<Draw: FnMut([Vector; 2])> DebugRenderBackend for Pen<Draw> {
        fn draw_line(&mut self, _: DebugRenderObject, from: Vector, to: Vector, _: DebugColor) {
            self.0([from, to]);
        }
    }

    let mut pen = Pen(|ends| lines.strip(ends, color));
    DebugRenderPipeline::new(
        DebugRenderStyle::default(),
        DebugRenderMode::COLLIDER_SHAPES,
    )
    .render_colliders(&mut pen, &RigidBodySet::new(), colliders);
}
