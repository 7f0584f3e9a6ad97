//! The outline of a convex shape, seen flat.

use std::f32::consts::TAU;

use glam::Vec2;

/// The corners of a whole circle.
const CORNERS: f32 = 48.0;

/// The corners of a circle, anticlockwise. A small one, in pixels, has few.
pub(crate) fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    let count = (4.0 * radius).clamp(12.0, CORNERS) as u32;
    let corner = |index| centre + Vec2::from_angle(TAU * index as f32 / count as f32) * radius;
    (0..count).map(corner).collect()
}

/// The edge of all that is within `radius` of the convex hull of `points`, anticlockwise.
pub(crate) fn silhouette(points: Vec<Vec2>, radius: f32) -> Vec<Vec2> {
    let corners = hull(points);
    if radius <= 0.0 {
        return corners;
    }
    let count = corners.len();
    let outward = |edge: usize| {
        let along = corners[(edge + 1) % count] - corners[edge % count];
        (-along.x).atan2(along.y)
    };
    let mut ring = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let from = outward(index + count - 1);
        let turn = match (outward(index) - from).rem_euclid(TAU) {
            _ if count == 1 => TAU,
            // No corner turns by more than a half, so this is none, rounded down.
            turn if turn > 0.75 * TAU => 0.0,
            turn => turn,
        };
        let steps = (turn / TAU * CORNERS).ceil().max(1.0);
        let angles = (0..=steps as u32).map(|step| from + turn * step as f32 / steps);
        ring.extend(angles.map(|angle| corner + Vec2::from_angle(angle) * radius));
    }
    ring
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    // Adding zero makes the two zeros tie.
    points.iter_mut().for_each(|point| *point += Vec2::ZERO);
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners = chain(points.iter().copied());
    corners.extend(chain(points.iter().copied().rev()));
    corners
}

/// One side of the hull of sorted points, without its last corner.
fn chain(points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut corners: Vec<Vec2> = Vec::new();
    for point in points {
        while matches!(corners[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}
