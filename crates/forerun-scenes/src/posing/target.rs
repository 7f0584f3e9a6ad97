//! The pose that the player edits and the muscles pull toward.

use forerun::d3::prelude::*;
use forerun::math;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Angles, Joint, Part, PosingError};

impl Joint {
    /// The joint's frame on the parent lies halfway through the bend, as rapier's limits are at
    /// their best near zero.
    pub(super) fn frame(&self) -> Pose {
        let rotation = Rotation::from_rotation_z(self.middle_bend() * self.signs.z);
        Pose::from_parts(self.anchor, rotation)
    }

    /// The angles about the axes of the [`frame`](Self::frame).
    pub(super) fn about_axes(&self, angles: Angles) -> Vector {
        (angles.to_vector() - Vector::Z * self.middle_bend()) * self.signs
    }

    /// The part's rotation in the [`frame`](Self::frame). Rapier's limits read the angle about an
    /// axis as `2 atan(q[axis] / q.w)`. This is the inverse, so a target has just the body's range.
    pub(super) fn rotation(&self, angles: Angles) -> Rotation {
        let [x, y, z] = (self.about_axes(angles) / 2.0).to_array().map(math::tan);
        Rotation::from_xyzw(x, y, z, 1.0).normalize()
    }

    pub(super) fn clamp(&self, angles: Vector) -> Angles {
        Angles::from_vector(angles.clamp(self.min.to_vector(), self.max.to_vector()))
    }

    fn middle_bend(&self) -> f32 {
        (self.min.bend + self.max.bend) / 2.0
    }
}

/// The angles of every joint, always within the limits. The default is [`Preset::Stand`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetPose {
    #[serde(deserialize_with = "within_limits")]
    pub(super) angles: [Angles; Part::COUNT],
}

/// Treats the angles in a file as [`TargetPose::set_angles`] treats an edit.
fn within_limits<'de, D: Deserializer<'de>>(file: D) -> Result<[Angles; Part::COUNT], D::Error> {
    let read = <[Angles; Part::COUNT]>::deserialize(file)?;
    let mut pose = TargetPose::default();
    for (part, angles) in Part::ALL.into_iter().zip(read) {
        if part != Part::Pelvis {
            pose.set_angles(part, angles).map_err(de::Error::custom)?;
        }
    }
    Ok(pose.angles)
}

impl Default for TargetPose {
    fn default() -> Self {
        Preset::Stand.pose()
    }
}

impl TargetPose {
    /// The angles of the joint between `part` and its parent.
    #[must_use]
    pub fn angles(&self, part: Part) -> Angles {
        self.angles[part as usize]
    }

    /// Sets the joint between `part` and its parent, as near to `angles` as its limits allow.
    ///
    /// # Errors
    /// If `part` is the pelvis, or an angle is not finite.
    pub fn set_angles(&mut self, part: Part, angles: Angles) -> Result<(), PosingError> {
        let joint = part.joint().ok_or(PosingError::PelvisHasNoJoint)?;
        if !angles.to_vector().is_finite() {
            return Err(PosingError::NotFinite("an angle"));
        }
        self.angles[part as usize] = joint.clamp(angles.to_vector());
        Ok(())
    }

    /// Copies the whole arm or leg that `part` belongs to onto the other side.
    pub fn mirror_limb(&mut self, part: Part) {
        for member in Part::ALL {
            if member.limb_root() == part.limb_root() {
                self.angles[member.opposite() as usize] = self.angles(member);
            }
        }
    }

    /// Where `part` is in the rig's frame, which is the pelvis's. Draw [`Part::shapes`] there.
    #[must_use]
    pub fn pose_of(&self, part: Part) -> Pose {
        part.joint().map_or(Pose::IDENTITY, |joint| {
            let turn = Pose::from_rotation(joint.rotation(self.angles(part)));
            self.pose_of(joint.parent) * joint.frame() * turn
        })
    }

    /// Where the [centre](Part::centre) of `part` is in the rig's frame: the handle to drag it by.
    #[must_use]
    pub fn centre_of(&self, part: Part) -> Vector {
        self.pose_of(part).transform_point(part.centre())
    }
}

/// A ready-made pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Upright, arms down.
    Stand,
    /// Curled into a ball, to spin fastest.
    Tuck,
    /// Stretched out with the arms overhead, to spin slowest.
    Extend,
    /// Folded at the hips with straight legs.
    Pike,
    /// Knees bent and arms forward, to land.
    Crouch,
    /// Arms and legs spread wide.
    Star,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 6] = [
        Self::Stand,
        Self::Tuck,
        Self::Extend,
        Self::Pike,
        Self::Crouch,
        Self::Star,
    ];

    /// A label for a button.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "Stand",
            Self::Tuck => "Tuck",
            Self::Extend => "Extend",
            Self::Pike => "Pike",
            Self::Crouch => "Crouch",
            Self::Star => "Star",
        }
    }

    /// The pose.
    #[must_use]
    pub fn pose(self) -> TargetPose {
        // The bends in degrees, then the spreads of the arms and the legs.
        let ([waist, neck, shoulder, elbow, hip, knee, ankle], [arms, legs]) = match self {
            Self::Stand => ([0, 0, 0, 10, 0, 0, 0], [10, 0]),
            Self::Tuck => ([50, 40, 30, 80, 120, 140, -20], [10, 5]),
            Self::Extend => ([0, 0, 165, 5, 5, 10, -10], [20, 0]),
            Self::Pike => ([40, 20, 110, 5, 90, 0, -40], [10, 0]),
            Self::Crouch => ([20, 10, 75, 30, 70, 80, 25], [15, 8]),
            Self::Star => ([0, 0, 90, 5, 0, 0, 0], [105, 35]),
        };
        let angles = Part::ALL.map(|part| {
            let (bend, spread): (i16, i16) = match part {
                Part::Pelvis | Part::LeftHand | Part::RightHand => (0, 0),
                Part::Chest => (waist, 0),
                Part::Head => (neck, 0),
                Part::LeftUpperArm | Part::RightUpperArm => (shoulder, arms),
                Part::LeftForearm | Part::RightForearm => (elbow, 0),
                Part::LeftThigh | Part::RightThigh => (hip, legs),
                Part::LeftShin | Part::RightShin => (knee, 0),
                Part::LeftFoot | Part::RightFoot => (ankle, 0),
            };
            Angles::degrees(bend.into(), spread.into(), 0.0)
        });
        TargetPose { angles }
    }
}
