//! Choosing what part of a world to show.

use glam::Vec2;

use crate::geometry::Bounds;

/// A level with more shapes than this is shown only where something happens.
const MOST_SHAPES: usize = 400;
/// A shape this many times the size of the action is a backdrop, such as an endless floor.
const BACKDROP: f32 = 4.0;
/// The action counts as at least this many metres across.
const LEAST_ACTION: f32 = 5.0;
/// The free space on each side, as a share of what is shown.
const MARGIN: f32 = 0.05;
/// No picture reaches farther from the origin, in metres.
const FARTHEST: f32 = 1e9;

/// The bounds of a shape, and whether it can move.
pub(crate) type Extent = (Bounds, bool);

/// What happens along `paths`, and the whole level too if it is small.
pub(crate) fn frame(shapes: &[Extent], paths: impl Iterator<Item = Vec<Vec2>>) -> Bounds {
    let is_near = |point: &Vec2| point.abs().cmplt(Vec2::splat(FARTHEST)).all();
    let shapes = Vec::from_iter(
        shapes
            .iter()
            .filter(|(bounds, _)| is_near(&bounds.min) && is_near(&bounds.max)),
    );
    let union = |keep: &dyn Fn(&Extent) -> bool| {
        let kept = shapes.iter().filter(|shape| keep(shape));
        kept.map(|shape| shape.0).reduce(Bounds::union)
    };
    // What falls out of the level is not followed, unless it comes back as a pendulum does.
    let level = union(&|_| true).filter(|_| shapes.iter().any(|(_, can_move)| !can_move));
    let bottom = level.map_or(f32::MIN, |level| level.min.y - 0.1 * level.size().y - 1.0);
    let followed = paths.flat_map(|mut path| {
        let last_inside = path.iter().rposition(|point| point.y >= bottom);
        path.truncate(last_inside.map_or(0, |index| index + 1));
        path
    });
    let ways = Bounds::around(followed.filter(is_near));

    let movable = union(&|&(_, can_move)| can_move);
    let action = match (ways, movable) {
        (Some(ways), Some(movable)) if shapes.len() <= MOST_SHAPES => ways.union(movable),
        _ => ways.or(movable).or(level).unwrap_or(Bounds::at(Vec2::ZERO)),
    };
    let largest = BACKDROP * action.size().max_element().max(LEAST_ACTION);
    let scenery =
        union(&|(bounds, _)| shapes.len() <= MOST_SHAPES && bounds.size().max_element() <= largest);
    let shown = scenery.map_or(action, |scenery| scenery.union(action));
    // Far from the origin, a margin under a float's step would be none.
    let least_margin = 0.1 + 1e-5 * shown.max.abs().max_element();
    shown.grown(Vec2::splat(
        least_margin + MARGIN * shown.size().max_element(),
    ))
}
