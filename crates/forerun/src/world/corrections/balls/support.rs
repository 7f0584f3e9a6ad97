//! Planning a leg: the walls and floors that a ball lies on decide its accelerations.

use super::Nearest;
use super::ball::Ball;
use super::impulse::{self, Contact, Material};
use super::obstacle::Obstacle;
use super::rapier::prelude::*;
use super::scene::Scene;

/// In a corner, leaving one wall can lead into another.
const MOST_LIFTS: u32 = 6;
/// The moment at which a ball rolls off an edge is found to one part in 2 to this power of the leg.
const HALVINGS: u32 = 5;

/// A surface that a ball lies on.
pub struct Support<'a> {
    pub obstacle: Obstacle<'a>,
    pub surface: Nearest,
    pub force: f32,
    material: Material,
    /// The pieces that go on where this one ends, and those that lie below.
    level: Vec<Obstacle<'a>>,
}

/// A ball that is deep in a wall, between two with no room, or pushed so hard that it overflows.
pub struct Wedged;

/// Gives `ball` its accelerations until the end of the step. Of the `walls`, it leaves those that
/// the ball may yet hit.
pub fn plan<'a>(
    ball: &mut Ball,
    walls: &mut Vec<Obstacle<'a>>,
    scene: &Scene,
) -> Result<Vec<Support<'a>>, Wedged> {
    let (now, seconds) = (ball.leg.since, scene.seconds - ball.leg.since);
    let mut supports: Vec<Support> = Vec::new();
    for (wall, surface, material) in lift_out(ball, walls, scene)? {
        let obstacle = walls[wall];
        let speed =
            (ball.leg.linvel - obstacle.way.velocity_at(surface.point, now)).dot(surface.normal);
        let is_covered =
            |floor: &Support| obstacle.is_level_with(&floor.obstacle, &floor.surface, ball);
        if speed.abs() <= obstacle.tolerance.creep && !supports.iter().any(is_covered) {
            supports.push(Support {
                obstacle,
                surface,
                force: 0.0,
                material,
                level: Vec::new(),
            });
        }
    }
    for floor in &mut supports {
        let is_level =
            |wall: &mut Obstacle| wall.is_level_with(&floor.obstacle, &floor.surface, ball);
        floor.level = walls.extract_if(.., is_level).collect();
    }

    let solve_for = |mean_linvel: Vector| {
        // Ground that turns moves in another way where the leg ends.
        let contact_with = |Support {
                                obstacle,
                                surface,
                                material,
                                ..
                            }: &Support| {
            let ground = obstacle.side_at(surface.point + mean_linvel * seconds, scene.seconds);
            Contact::new(surface.normal, *material, ground, 0.0)
        };
        let mut side = ball.side_after(seconds, scene);
        let mut contacts: Vec<Contact> = supports.iter().map(contact_with).collect();
        impulse::solve(&mut side, &mut contacts);
        (side, contacts)
    };
    let (mut side, mut contacts) = solve_for(ball.leg.linvel);
    if supports
        .iter()
        .any(|support| support.obstacle.way.is_turning())
    {
        (side, contacts) = solve_for(ball.leg.linvel.midpoint(side.linvel));
    }
    let rate = if seconds > 0.0 { 1.0 / seconds } else { 0.0 };
    ball.leg.acceleration = (side.linvel - ball.leg.linvel) * rate;
    ball.leg.angular_acceleration = (side.angvel - ball.leg.angvel) * rate;
    if !ball.is_in_range(scene) {
        return Err(Wedged);
    }
    for (support, contact) in supports.iter_mut().zip(contacts) {
        support.force = contact.push * rate;
    }
    supports.retain(|support| support.force > 0.0);
    Ok(supports)
}

/// Moves `ball` out of the walls that it has sunk into. Returns those that it then touches, the
/// nearest first.
fn lift_out(
    ball: &mut Ball,
    walls: &[Obstacle],
    scene: &Scene,
) -> Result<Vec<(usize, Nearest, Material)>, Wedged> {
    let parameters = &scene.physics.integration_parameters;
    let deepest = (0.5 * ball.radius).min(parameters.max_corrective_velocity() * scene.seconds);
    for lifts in 0..=MOST_LIFTS {
        let touch = |(index, wall): (usize, &Obstacle)| {
            let mut meeting = wall.meeting(ball, ball.leg.since);
            let tolerance = wall.tolerance;
            if meeting.approach.gap > tolerance.skin {
                return None;
            }
            let shown = tolerance.gap_for_hooks(meeting.approach.gap);
            let material =
                scene.material([ball.skin, wall.collider], &mut meeting.surface, shown)?;
            // No push can act along an axis that is locked.
            (ball.side().give(meeting.surface.normal) > 0.0
                || meeting.surface.normal == Vector::ZERO)
                .then_some((index, meeting.surface, material))
        };
        let mut touches: Vec<_> = walls.iter().enumerate().filter_map(touch).collect();
        touches.sort_by(|(_, a, _), (_, b, _)| a.distance.total_cmp(&b.distance));
        let Some(&(wall, surface, _)) = touches.first() else {
            return Ok(touches);
        };
        let (depth, tolerance) = (ball.radius - surface.distance, walls[wall].tolerance);
        let allowed = if lifts < MOST_LIFTS {
            tolerance.touch
        } else {
            tolerance.skin
        };
        if depth <= allowed {
            return Ok(touches);
        }
        let side = ball.side();
        let lift = side.inverse_mass * surface.normal * (depth / side.give(surface.normal));
        if !(..deepest.max(tolerance.skin)).contains(&lift.length()) {
            break;
        }
        ball.leg.shift += lift;
    }
    Err(Wedged)
}

impl Support<'_> {
    /// The time at which `ball` has rolled off it, and off all that is level with it.
    pub fn end(&self, ball: &Ball, step_end: f32) -> Option<f32> {
        let holds_at = |time: f32| {
            let is_near = |floor: &Obstacle| {
                let tolerance = floor.tolerance;
                floor.meeting(ball, time).approach.gap
                    <= tolerance.skin + tolerance.creep * step_end
            };
            is_near(&self.obstacle) || self.level.iter().any(is_near)
        };
        if holds_at(step_end) {
            return None;
        }
        let (mut held, mut left) = (ball.leg.since, step_end);
        for _ in 0..HALVINGS {
            let middle = 0.5 * (held + left);
            *(if holds_at(middle) {
                &mut held
            } else {
                &mut left
            }) = middle;
        }
        Some(left).filter(|&left| left < step_end)
    }
}
