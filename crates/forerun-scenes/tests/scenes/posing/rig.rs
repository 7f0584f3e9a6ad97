use forerun::d3::prelude::*;
use forerun::{Rng, load, save};
use forerun_scenes::posing::{Angles, Part, PosingError, Preset, TargetPose};
use serde::{Deserialize, Serialize};

use super::random_pose;
use crate::support::d3::assert_same;

fn assert_within_limits(pose: &TargetPose) {
    let mut clamped = *pose;
    for &part in &Part::ALL[1..] {
        clamped.set_angles(part, pose.angles(part)).unwrap();
    }
    assert_eq!(clamped, *pose);
}

#[test]
fn presets_are_within_the_limits() {
    Preset::ALL
        .map(Preset::pose)
        .iter()
        .for_each(assert_within_limits);
}

#[test]
fn an_angle_past_a_limit_stops_there() {
    let mut pose = TargetPose::default();
    pose.set_angles(Part::LeftShin, Angles::degrees(200.0, 20.0, -20.0))
        .unwrap();
    assert_eq!(
        pose.angles(Part::LeftShin),
        Angles::degrees(145.0, 0.0, 0.0)
    );
}

#[test]
fn joints_move_the_way_that_their_angles_are_named() {
    let (bend, spread) = (
        Angles::degrees(40.0, 0.0, 0.0),
        Angles::degrees(0.0, 30.0, 0.0),
    );
    for (part, angles, way) in [
        (Part::Head, bend, Vector::X),
        (Part::Chest, spread, Vector::Z),
        (Part::LeftThigh, bend, Vector::X),
        (Part::LeftShin, bend, Vector::NEG_X),
        (Part::RightForearm, bend, Vector::X),
        (Part::LeftUpperArm, spread, Vector::NEG_Z),
        (Part::RightThigh, spread, Vector::Z),
    ] {
        let mut pose = TargetPose::default();
        pose.set_angles(part, angles).unwrap();
        let moved = pose.centre_of(part) - TargetPose::default().centre_of(part);
        assert!(
            moved.normalize().dot(way) > 0.7,
            "{part:?} moved by {moved}"
        );
    }
}

#[test]
fn dragging_reaches_points_in_reach_and_moves_only_that_limb() {
    let mut rng = Rng::new(2);
    for part in Part::EXTREMITIES {
        let end = part as usize;
        let limb = &Part::ALL[if part == Part::Head {
            1..3
        } else {
            end - 2..end
        }];
        for _ in 0..40 {
            let (start, other) = (random_pose(&mut rng), random_pose(&mut rng));
            let with_limb_of = |source: &TargetPose| {
                let mut pose = start;
                for &link in limb {
                    pose.set_angles(link, source.angles(link)).unwrap();
                }
                pose
            };
            let point = with_limb_of(&other).centre_of(part);

            let mut pose = start;
            let miss = pose.drag(part, point).unwrap();
            assert_eq!(miss, pose.centre_of(part).distance(point));
            assert!(miss < 0.025, "{part:?} is {miss} m from {point}");
            assert_eq!(pose, with_limb_of(&pose));
            assert_within_limits(&pose);
        }
    }
}

#[test]
fn a_slow_drag_moves_the_elbow_smoothly() {
    let mut pose = Preset::Crouch.pose();
    let from = pose.centre_of(Part::RightHand);
    for step in 1..=60 {
        let elbow = pose.pose_of(Part::RightForearm).translation;
        let point = from + Vector::new(-0.004, 0.005, 0.002) * step as f32;
        assert!(pose.drag(Part::RightHand, point).unwrap() < 0.002);
        assert!(pose.pose_of(Part::RightForearm).translation.distance(elbow) < 0.03);
    }
}

#[test]
fn a_limb_stretches_toward_a_point_out_of_reach() {
    for distance in [3.0, f32::MAX] {
        let mut pose = TargetPose::default();
        pose.drag(Part::LeftHand, Vector::X * distance).unwrap();
        assert!(pose.centre_of(Part::LeftHand).x > 0.58, "at {distance}");
        assert_within_limits(&pose);
    }
}

#[test]
fn a_mirrored_limb_is_the_mirror_image() {
    let mut pose = random_pose(&mut Rng::new(3));
    pose.set_angles(Part::Chest, Angles::default()).unwrap();
    for part in [Part::LeftHand, Part::RightFoot] {
        let image = pose.centre_of(part) * Vector::new(1.0, 1.0, -1.0);
        pose.mirror_limb(part);
        assert!(pose.centre_of(part.opposite()).distance(image) < 1e-5);
    }
}

#[test]
fn bad_edits_are_refused_and_change_nothing() {
    let mut pose = Preset::Pike.pose();
    let no_joint = Some(PosingError::PelvisHasNoJoint);
    assert_eq!(pose.drag(Part::Pelvis, Vector::X).err(), no_joint);
    assert_eq!(
        pose.set_angles(Part::Pelvis, Angles::default()).err(),
        no_joint
    );
    for bad in [f32::NAN, f32::INFINITY] {
        let refused = pose.drag(Part::Head, Vector::splat(bad));
        assert!(matches!(refused, Err(PosingError::NotFinite(_))));
        let refused = pose.set_angles(Part::Head, Angles::degrees(0.0, bad, 0.0));
        assert!(matches!(refused, Err(PosingError::NotFinite(_))));
    }
    assert_eq!(pose, Preset::Pike.pose());
}

#[test]
fn a_loaded_pose_is_kept_within_the_limits_or_refused() {
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "TargetPose")]
    struct Unchecked {
        angles: [Angles; Part::COUNT],
    }
    let loaded = |degrees| {
        let angles = [Angles::degrees(degrees, degrees, degrees); Part::COUNT];
        load::<TargetPose>(&save(&Unchecked { angles }).unwrap())
    };
    assert_within_limits(&loaded(500.0).unwrap());
    for degrees in [f32::NAN, f32::INFINITY] {
        assert!(matches!(
            loaded(degrees),
            Err(forerun::LoadError::Mismatch(_))
        ));
    }
}

#[test]
fn a_valid_pose_loads_bit_for_bit() {
    let mut rng = Rng::new(6);
    for mut pose in Preset::ALL.map(Preset::pose) {
        for part in Part::EXTREMITIES {
            let loaded: TargetPose = load(&save(&pose).unwrap()).unwrap();
            assert_same(&loaded, &pose);
            let point = Vector::from_array([(); 3].map(|()| rng.normal()));
            pose.drag(part, point).unwrap();
        }
    }
}
