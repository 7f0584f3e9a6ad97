//! A nine-foot table. A [`Spot`] is seen from above, with x along the table and (0, 0) in the middle.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use forerun::d3::prelude::*;
use forerun::math;

/// A place or a direction on the cloth, in metres.
pub type Spot = forerun::d2::prelude::Vector;

/// In metres.
pub const BALL_RADIUS: f32 = 0.028_575;
/// From the middle to the cushions.
pub const HALF_SIZE: Spot = Spot::new(1.27, 0.635);
/// From a cushion's nose to the wood behind it.
pub const CUSHION_WIDTH: f32 = 0.051;
/// The break is played from behind the line across the table through this.
pub const HEAD_SPOT: Spot = Spot::new(-HALF_SIZE.x / 2.0, 0.0);
/// Where the first ball of the rack lies.
pub const FOOT_SPOT: Spot = Spot::new(HALF_SIZE.x / 2.0, 0.0);

const BALL_KILOGRAMS: f32 = 0.17;
/// A cushion meets a ball above its centre, which keeps the ball down.
const NOSE_HEIGHT: f32 = 0.635 * 2.0 * BALL_RADIUS;
/// Far above a real one, so that no ball can jump off the table.
const CUSHION_HEIGHT: f32 = 0.5;
const CORNER_MOUTH: f32 = 0.117;
const SIDE_MOUTH: f32 = 0.13;
/// How far a cushion's end turns from its nose towards the pocket, in degrees.
const CORNER_JAW: f32 = 38.0;
const SIDE_JAW: f32 = 76.0;
const CLOTH: Resistance = Resistance {
    rolling: 0.015,
    spinning: 0.02,
};

/// One of the six.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pocket {
    /// Halfway between the two cushions' ends.
    pub mouth: Spot,
    /// The unit direction into it.
    pub inward: Spot,
    /// Between the two cushions' ends.
    pub width: f32,
    /// How far past the mouth a ball drops.
    pub shelf: f32,
}

/// The corners, and then the sides.
pub const POCKETS: [Pocket; 6] = [
    Pocket::corner(1.0, 1.0),
    Pocket::corner(-1.0, 1.0),
    Pocket::corner(-1.0, -1.0),
    Pocket::corner(1.0, -1.0),
    Pocket::side(1.0),
    Pocket::side(-1.0),
];

impl Pocket {
    const fn corner(x: f32, y: f32) -> Self {
        let inset = CORNER_MOUTH / SQRT_2 / 2.0;
        Self {
            mouth: Spot::new(x * (HALF_SIZE.x - inset), y * (HALF_SIZE.y - inset)),
            inward: Spot::new(x * FRAC_1_SQRT_2, y * FRAC_1_SQRT_2),
            width: CORNER_MOUTH,
            shelf: 0.035,
        }
    }

    const fn side(y: f32) -> Self {
        Self {
            mouth: Spot::new(0.0, y * HALF_SIZE.y),
            inward: Spot::new(0.0, y),
            width: SIDE_MOUTH,
            shelf: 0.009,
        }
    }

    /// The one whose mouth is nearest to `spot`.
    #[must_use]
    pub fn nearest(spot: Spot) -> Self {
        if spot.x.abs() < HALF_SIZE.x / 2.0 {
            Self::side(spot.y.signum())
        } else {
            Self::corner(spot.x.signum(), spot.y.signum())
        }
    }

    pub(super) fn swallows(self, spot: Spot) -> bool {
        (spot - self.mouth).dot(self.inward) > self.shelf
    }
}

/// Where the centre of a ball on `spot` is in the world.
#[must_use]
pub fn in_world(spot: Spot) -> Vector {
    Vector::new(spot.x, BALL_RADIUS, -spot.y)
}

/// A point or a velocity of the world, from above.
#[must_use]
pub fn from_above(vector: Vector) -> Spot {
    Spot::new(vector.x, -vector.z)
}

/// The unit direction that is `degrees` anticlockwise from x.
#[must_use]
pub fn direction(degrees: f32) -> Spot {
    let radians = degrees.to_radians();
    Spot::new(math::cos(radians), math::sin(radians))
}

/// The reverse of [`direction`], from -180 to 180.
#[must_use]
pub fn heading(direction: Spot) -> f32 {
    math::atan2(direction.y, direction.x).to_degrees()
}

/// The corners of each cushion, anticlockwise: the back of a jaw, the two ends of the nose, and the
/// back of the other jaw.
#[must_use]
pub fn cushions() -> [[Spot; 4]; 6] {
    let (Spot { x, y }, cut, side) = (HALF_SIZE, CORNER_MOUTH / SQRT_2, SIDE_MOUTH / 2.0);
    let half = [
        cushion([-x + cut, y], CORNER_JAW, [-side, y], SIDE_JAW),
        cushion([side, y], SIDE_JAW, [x - cut, y], CORNER_JAW),
        cushion([x, y - cut], CORNER_JAW, [x, cut - y], CORNER_JAW),
    ];
    std::array::from_fn(|index| half[index / 2].map(|corner| corner * [1.0, -1.0][index % 2]))
}

fn cushion(from: [f32; 2], first_jaw: f32, to: [f32; 2], second_jaw: f32) -> [Spot; 4] {
    let (from, to) = (Spot::from(from), Spot::from(to));
    let along = (to - from).normalize();
    let back = along.perp() * CUSHION_WIDTH;
    let overhang = |jaw: f32| along * CUSHION_WIDTH / math::tan(jaw.to_radians());
    [
        from + back - overhang(first_jaw),
        from,
        to,
        to + back + overhang(second_jaw),
    ]
}

pub(super) fn insert_table(world: &mut World) -> Result<(), WorldError> {
    // Friction and restitution are the mean of the two colliders', unless one asks for another rule.
    let bed = ColliderBuilder::cuboid(HALF_SIZE.x + 0.5, 0.05, HALF_SIZE.y + 0.5)
        .translation(Vector::Y * -0.05)
        .friction(0.2)
        .friction_combine_rule(CoefficientCombineRule::Max)
        .restitution_combine_rule(CoefficientCombineRule::Min);
    let bed = world.insert_collider(bed, None)?;
    world.set_resistance(bed, CLOTH)?;
    for corners in cushions() {
        for face in corners.windows(2) {
            world.insert_collider(rubber(face[0], face[1]), None)?;
        }
    }
    Ok(())
}

/// A box to the left of the line between two spots.
fn rubber(from: Spot, to: Spot) -> ColliderBuilder {
    let half = Vector::new(from.distance(to), CUSHION_HEIGHT, CUSHION_WIDTH) / 2.0;
    let middle = from.midpoint(to) + (to - from).normalize().perp() * half.z;
    ColliderBuilder::cuboid(half.x, half.y, half.z)
        .translation(in_world(middle).with_y(NOSE_HEIGHT + half.y))
        .rotation(Vector::Y * heading(to - from).to_radians())
        .friction(0.2)
        .friction_combine_rule(CoefficientCombineRule::Max)
        .restitution(0.85)
        .restitution_combine_rule(CoefficientCombineRule::Min)
}

pub(super) fn insert_ball(world: &mut World, spot: Spot) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(in_world(spot));
    let ball = ColliderBuilder::ball(BALL_RADIUS).mass(BALL_KILOGRAMS);
    let inserted = world.insert(body, ball.restitution(0.95).friction(0.05));
    inserted.expect("a spot is on the table").0
}
