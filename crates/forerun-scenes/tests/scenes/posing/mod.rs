//! The posing scene, and the ball joint drive under it.

mod body;
mod drive;
mod game;
mod rescue;
mod rig;

use forerun::Rng;
use forerun_scenes::posing::{Angles, Part, TargetPose};

/// Every joint anywhere within its limits.
fn random_pose(rng: &mut Rng) -> TargetPose {
    let mut pose = TargetPose::default();
    for part in Part::ALL {
        let Some(joint) = part.joint() else { continue };
        let mut between = |low: f32, high: f32| low + (high - low) * rng.unit();
        let angles = Angles {
            bend: between(joint.min.bend, joint.max.bend),
            spread: between(joint.min.spread, joint.max.spread),
            twist: between(joint.min.twist, joint.max.twist),
        };
        pose.set_angles(part, angles).unwrap();
    }
    pose
}
