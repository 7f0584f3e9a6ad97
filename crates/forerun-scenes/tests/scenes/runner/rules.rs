//! The body, the keys, and how a run ends.

use forerun::checksum;
use forerun_scenes::runner::*;

use super::played;
use crate::support::d2::*;

fn holding(keys: &[Key], ticks: usize) -> Runner {
    played(&vec![keys.iter().copied().collect(); ticks])
}

/// In radians, anticlockwise.
fn angle(runner: &Runner, part: Part, side: Side) -> f32 {
    let mut limbs = runner.limbs().iter();
    let limb = limbs.find(|limb| (limb.part, limb.side) == (part, side));
    runner.world()[limb.unwrap().body].rotation().angle()
}

#[test]
fn the_body_has_human_size_and_mass_and_stands_on_the_ground() {
    let runner = holding(&[], 1);
    let bodies = || runner.limbs().iter().map(|limb| &runner.world()[limb.body]);
    let colliders = bodies().flat_map(RigidBody::colliders);
    let bounds = colliders.map(|&collider| runner.world()[collider].compute_aabb());
    let (low, high) = bounds.fold((f32::MAX, f32::MIN), |(low, high), bounds| {
        (low.min(bounds.mins.y), high.max(bounds.maxs.y))
    });
    assert!(
        low.abs() < 0.01 && (1.7..1.85).contains(&high),
        "{low} to {high} m"
    );
    let mass: f32 = bodies().map(RigidBody::mass).sum();
    assert!((mass - 72.0).abs() < 0.01, "{mass} kg");
}

#[test]
fn with_no_keys_the_runner_keeps_standing() {
    let runner = holding(&[], 1200);
    let neck = runner.world()[runner.head()].translation();
    assert_eq!(runner.outcome(), None);
    assert!(neck.y > 1.4 && neck.x.abs() < 0.15, "{neck}");
}

#[test]
fn a_runner_who_kneels_or_does_the_splits_stays_put_with_no_keys() {
    let poses = [
        ("---P ---P ---P Q--- Q--- Q---", 0.4..0.55),
        ("Q-O- Q-O- Q-O- ---P ---P ---P", 0.4..0.55),
        ("Q--- Q--- Q--- Q--- Q--- Q---", 0.7..0.8),
    ];
    for (moves, hip_heights) in poses {
        let mut runner = played(&read_track(moves));
        let mut distance_after = |ticks: u32| {
            (0..ticks).for_each(|_| runner.advance(&Keys::default()));
            runner.distance()
        };
        let (settled, later) = (distance_after(300), distance_after(600));
        assert!(
            (later - settled).abs() < 0.001,
            "{moves}: {settled} to {later} m"
        );
        let hips = runner.world()[runner.torso()].translation();
        assert!(hip_heights.contains(&hips.y), "{moves}: hips at {hips}");
        assert_eq!(runner.outcome(), None);
    }
}

#[test]
fn q_and_w_swing_the_thighs_and_o_and_p_bend_the_knees() {
    use Side::{Left, Right};
    for (key, front, back) in [(Key::Q, Left, Right), (Key::W, Right, Left)] {
        let runner = holding(&[key], 24);
        let spread = angle(&runner, Part::Thigh, front) - angle(&runner, Part::Thigh, back);
        assert!(spread > 1.0, "{key:?}: {spread}");
    }
    for (key, bent, straight) in [(Key::O, Left, Right), (Key::P, Right, Left)] {
        let runner = holding(&[key], 18);
        let bend = |side| angle(&runner, Part::Thigh, side) - angle(&runner, Part::Shin, side);
        assert!(bend(bent) > 1.2 && bend(straight) < 0.5, "{key:?}");
    }
}

#[test]
fn opposite_keys_cancel() {
    assert_same(&holding(&Key::ALL, 30), &holding(&[], 30));
}

#[test]
fn the_found_track_carries_the_runner_ten_metres_on_its_feet() {
    let mut runner = Runner::new();
    for keys in winning_track() {
        runner.advance(&keys);
        let hips = runner.world()[runner.torso()].translation();
        assert!(hips.y > 0.6 || runner.outcome().is_some(), "hips at {hips}");
    }
    assert!(matches!(runner.outcome(), Some(Outcome::Won { .. })));
    assert!(runner.distance() >= 10.0);
}

#[test]
#[ignore = "repeats the whole search, in over a minute"]
fn the_search_finds_the_stored_track() {
    assert_eq!(find_track(0, |_| {}).unwrap(), winning_track());
}

#[test]
fn holding_one_key_or_two_gets_nowhere() {
    for (index, first) in Key::ALL.into_iter().enumerate() {
        for &second in &Key::ALL[index..] {
            let runner = holding(&[first, second], TIMELINE_TICKS as usize);
            let (outcome, distance) = (runner.outcome(), runner.distance());
            println!("{first:?} {second:?}: {outcome:?} at {distance} m");
            assert!(distance < 2.0);
        }
    }
}

#[test]
fn a_fall_ends_the_run_when_the_upper_body_lands() {
    let keys = Keys::from_iter([Key::P]);
    let start = Runner::new();
    let future = start.fork().hold(keys).run(300).unwrap();
    let upper_body = start.limbs().iter().filter(|limb| !limb.part.is_leg());
    let landings = upper_body.filter_map(|limb| Some(future.first_hit(limb.body)?.tick));
    let tick = landings.min().expect("it falls");
    assert_eq!(future.end().outcome(), Some(Outcome::Fell { tick }));

    let mut fallen = holding(&[Key::P], tick as usize);
    assert_eq!(
        fallen.distance(),
        future.end().distance(),
        "the score stands"
    );
    (tick..300).for_each(|_| fallen.advance(&Keys::from_iter([Key::Q])));
    assert_eq!(
        checksum(&fallen).unwrap(),
        checksum(future.end()).unwrap(),
        "keys are ignored"
    );
}
