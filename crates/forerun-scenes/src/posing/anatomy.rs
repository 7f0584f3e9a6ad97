//! The humanoid's measures: 1.78 m and 73 kg. It faces +x, with +y up and +z to its right.

use forerun::d3::DriveStrength;
use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::Angles;

/// How far the pelvis's origin is above the soles when standing, in metres.
pub const PELVIS_HEIGHT: f32 = 0.94;

/// A body of the humanoid. Its origin is the joint with its parent, and it names that joint too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Part {
    Pelvis,
    Chest,
    Head,
    LeftUpperArm,
    LeftForearm,
    LeftHand,
    RightUpperArm,
    RightForearm,
    RightHand,
    LeftThigh,
    LeftShin,
    LeftFoot,
    RightThigh,
    RightShin,
    RightFoot,
}

use Part::*;

/// The joint between a part and its parent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Joint {
    /// Such as "left knee".
    pub name: &'static str,
    /// The part that it hangs from.
    pub parent: Part,
    /// Where it is in the parent's frame.
    pub anchor: Vector,
    /// The lower limits. A hinge has no spread or twist: both their limits are zero.
    pub min: Angles,
    /// The upper limits.
    pub max: Angles,
    /// Its muscles.
    pub strength: DriveStrength,
    /// Turns spread, twist and bend into angles about x, y and z.
    pub(super) signs: Vector,
}

impl Joint {
    /// Whether it only bends.
    pub(super) fn is_hinge(&self) -> bool {
        self.min.spread == self.max.spread
    }
}

impl Part {
    /// How many parts there are.
    pub const COUNT: usize = 15;

    /// Every part, each after its parent. `part as usize` is its index.
    pub const ALL: [Self; Self::COUNT] = [
        Pelvis,
        Chest,
        Head,
        LeftUpperArm,
        LeftForearm,
        LeftHand,
        RightUpperArm,
        RightForearm,
        RightHand,
        LeftThigh,
        LeftShin,
        LeftFoot,
        RightThigh,
        RightShin,
        RightFoot,
    ];

    /// The head, hands and feet.
    pub const EXTREMITIES: [Self; 5] = [Head, LeftHand, RightHand, LeftFoot, RightFoot];

    /// The same part on the other side, or itself.
    #[must_use]
    pub fn opposite(self) -> Self {
        const PARTS_IN_LIMB: isize = 3;
        Self::ALL[(self as usize).wrapping_add_signed(-PARTS_IN_LIMB * self.side() as isize)]
    }

    /// In kilograms.
    #[must_use]
    pub fn mass(self) -> f32 {
        match self {
            Pelvis => 11.0,
            Chest => 21.0,
            Head => 5.0,
            LeftUpperArm | RightUpperArm => 2.0,
            LeftForearm | RightForearm => 1.2,
            LeftHand | RightHand => 0.5,
            LeftThigh | RightThigh => 10.0,
            LeftShin | RightShin => 3.3,
            LeftFoot | RightFoot => 1.0,
        }
    }

    /// The middle of the part in its own frame: the point that is dragged, and traced in a forecast.
    #[must_use]
    pub fn centre(self) -> Vector {
        let (x, y) = match self {
            Pelvis => (0.0, 0.03),
            Chest => (0.0, 0.22),
            Head => (0.01, 0.155),
            LeftUpperArm | RightUpperArm => (0.0, -0.145),
            LeftForearm | RightForearm => (0.0, -0.13),
            LeftHand | RightHand => (0.0, -0.07),
            LeftThigh | RightThigh | LeftShin | RightShin => (0.0, -0.215),
            LeftFoot | RightFoot => (0.05, -0.045),
        };
        Vector::new(x, y, 0.0)
    }

    /// The shapes of its colliders, placed in its frame: capsules, a ball for the nose, boxes for feet.
    #[must_use]
    pub fn shapes(self) -> Vec<(Pose, SharedShape)> {
        let at = |x, y, shape| (Pose::from_translation(Vector::new(x, y, 0.0)), shape);
        let upright = |y, half, radius| at(0.0, y, SharedShape::capsule_y(half, radius));
        let across = |y, half, radius| at(0.0, y, SharedShape::capsule_z(half, radius));
        let Vector { x, y, .. } = self.centre();
        match self {
            Pelvis => vec![across(y, 0.06, 0.11)],
            Chest => vec![
                across(0.06, 0.045, 0.1),
                across(0.18, 0.05, 0.11),
                across(0.3, 0.065, 0.11),
            ],
            Head => vec![
                at(x, y, SharedShape::capsule_y(0.025, 0.09)),
                upright(0.03, 0.03, 0.048),
                at(x + 0.09, y - 0.01, SharedShape::ball(0.02)),
            ],
            LeftUpperArm | RightUpperArm => vec![upright(y, 0.135, 0.048)],
            LeftForearm | RightForearm => vec![upright(y, 0.115, 0.038)],
            LeftHand | RightHand => vec![upright(y, 0.035, 0.04)],
            LeftThigh | RightThigh => vec![upright(y, 0.175, 0.075)],
            LeftShin | RightShin => vec![upright(y, 0.19, 0.053)],
            LeftFoot | RightFoot => vec![at(x, y, SharedShape::cuboid(0.125, 0.035, 0.048))],
        }
    }

    /// The joint with its parent. The pelvis has none.
    #[must_use]
    #[rustfmt::skip]
    pub fn joint(self) -> Option<Joint> {
        const FIXED: [f32; 2] = [0.0, 0.0];
        let side = self.side();
        let sided = |left, right| if side < 0.0 { left } else { right };
        // The anchor is (up, outward) in metres, the limits are in degrees and the torque is in N·m.
        let (name, (up, outward), bend, spread, twist, max_torque) = match self {
            Pelvis => return None,
            Chest => ("waist", (0.13, 0.0), [-30.0, 60.0], [-30.0, 30.0], [-40.0, 40.0], 250.0),
            Head => ("neck", (0.44, 0.0), [-45.0, 50.0], [-35.0, 35.0], [-70.0, 70.0], 50.0),
            LeftUpperArm | RightUpperArm => (
                sided("left shoulder", "right shoulder"),
                (0.35, 0.215), [-50.0, 170.0], [-30.0, 110.0], [-70.0, 70.0], 80.0,
            ),
            LeftForearm | RightForearm => (
                sided("left elbow", "right elbow"), (-0.29, 0.0), [0.0, 145.0], FIXED, FIXED, 60.0,
            ),
            LeftHand | RightHand => (
                sided("left wrist", "right wrist"), (-0.26, 0.0), [-60.0, 60.0], FIXED, FIXED, 15.0,
            ),
            LeftThigh | RightThigh => (
                sided("left hip", "right hip"),
                (0.0, 0.09), [-25.0, 125.0], [-20.0, 50.0], [-40.0, 40.0], 200.0,
            ),
            LeftShin | RightShin => (
                sided("left knee", "right knee"), (-0.43, 0.0), [0.0, 145.0], FIXED, FIXED, 200.0,
            ),
            LeftFoot | RightFoot => (
                sided("left ankle", "right ankle"), (-0.43, 0.0), [-50.0, 30.0], FIXED, FIXED, 120.0,
            ),
        };
        let parent = match self {
            LeftThigh | RightThigh => Pelvis,
            LeftUpperArm | RightUpperArm => Chest,
            _ => Self::ALL[self as usize - 1],
        };
        let signs = match self {
            Chest | Head => Vector::new(1.0, -1.0, -1.0),
            LeftShin | RightShin => Vector::new(1.0, 1.0, -1.0),
            _ => Vector::new(-side, -side, 1.0),
        };
        let [min, max] = [0, 1].map(|end| Angles::degrees(bend[end], spread[end], twist[end]));
        Some(Joint {
            name,
            parent,
            anchor: Vector::new(0.0, up, outward * side),
            min,
            max,
            strength: muscles(max_torque),
            signs,
        })
    }

    /// -1 on the left, 1 on the right and 0 in the middle.
    #[must_use]
    pub fn side(self) -> f32 {
        match self {
            Pelvis | Chest | Head => 0.0,
            LeftUpperArm | LeftForearm | LeftHand | LeftThigh | LeftShin | LeftFoot => -1.0,
            _ => 1.0,
        }
    }
}

/// Every joint responds alike, whatever its strength.
fn muscles(max_torque: f32) -> DriveStrength {
    const FULL_EFFORT_RADIANS: f32 = 0.25;
    const RESPONSE_SECONDS: f32 = 0.12;
    let stiffness = max_torque / FULL_EFFORT_RADIANS;
    DriveStrength::new(stiffness, stiffness * RESPONSE_SECONDS, max_torque)
}
