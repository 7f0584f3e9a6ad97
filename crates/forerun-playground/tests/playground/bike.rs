use eframe::egui::{Key, PointerButton};
use forerun::checksum;
use forerun::d3::prelude::*;
use forerun_playground::Playground;
use forerun_playground::tabs::bike::{AssistedBikeTab, BikeTab};
use forerun_scenes::bike::{AssistedBike, Bike, Ground, Intent};

use crate::player::{PATIENCE_FRAMES, Player};

#[test]
fn steering_right_topples_it_to_the_left_on_the_foreseen_tick() {
    let mut player = Player::<BikeTab>::new();
    player.click("Check determinism");
    let right = player.area("Game").lerp_inside([0.6, 0.5]);
    player.click_at(right);
    player.press(Key::Escape);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let foreseen = player.tab().forecast().unwrap().end().bike().fell_at();
    assert!(foreseen.is_some());

    player.press(Key::Escape);
    player.wait_until(120, |tab| tab.game().fell_at().is_some());
    assert_eq!(player.tab().game().fell_at(), foreseen);
    assert!(player.tab().game().lean() < 0.0);
    player.assert_deterministic();
}

#[test]
fn the_left_button_is_the_throttle() {
    let mut player = Player::<BikeTab>::blind();
    player.button(PointerButton::Primary, player.area("Game").center(), true);
    player.run_steps(30);
    let bike = player.tab().game();
    assert!(bike.speed() > bike.start_speed() + 0.5);
}

#[test]
fn the_right_button_still_brakes_when_the_left_comes_up() {
    let mut player = Player::<BikeTab>::blind();
    let middle = player.area("Game").center();
    player.button(PointerButton::Primary, middle, true);
    player.button(PointerButton::Secondary, middle, true);
    player.button(PointerButton::Primary, middle, false);
    player.run_steps(30);
    let bike = player.tab().game();
    assert!(bike.speed() < bike.start_speed() - 0.5);
}

#[test]
fn the_planner_rides_out_a_shove_and_shows_its_candidates() {
    let mut player = Player::<BikeTab>::new();
    player.click("Planner rides");
    player.hold(Key::X, 5);
    assert!(player.tab().game().lean_rate().abs() > 0.05);
    player.wait_until(120, |tab| tab.game().world().tick() >= 120);
    assert_eq!(player.tab().game().fell_at(), None);
    assert!(player.tab().candidates().len() > 1);

    player.press(Key::A);
    assert!(player.tab().candidates().is_empty());
}

#[test]
fn on_uneven_ground_the_planner_stops_at_a_finish() {
    let intent = Intent {
        target: Some(Vector::X * 1000.0),
        shove: 0.0,
    };
    let ride = AssistedBike::new(Bike::new(12.0, Ground::Uneven).unwrap(), 0).fork();
    let ride = ride
        .hold(intent)
        .until(|game| game.bike().position().x > 497.0);
    let tab = BikeTab::new(ride.run(3000).unwrap().end().bike().clone());
    let mut player = Player::<BikeTab>::with(Playground::new(vec![Box::new(tab)]));
    player.press(Key::A);
    player.wait_until(30, |tab| tab.game().has_finished());
    player.press(Key::N);
    assert!(player.says("Finished") && player.tab().candidates().is_empty());
}

fn point_at(player: &mut Player<AssistedBikeTab>, spot: Vector) {
    let on_screen = player.tab().camera().to_screen(player.area("Game"), spot);
    player.click_at(on_screen.expect("it is in front of the camera"));
}

fn point_at_gate(player: &mut Player<AssistedBikeTab>, index: u32) {
    let gate = player.tab().game().bike().course().gate(index);
    let middle = Vector::new(gate.x, 0.0, f32::midpoint(gate.left, gate.right));
    point_at(player, middle);
}

#[test]
fn the_assisted_bike_rides_through_the_gates_that_are_clicked() {
    let mut player = Player::<AssistedBikeTab>::blind();
    for gate in 0..2 {
        point_at_gate(&mut player, gate);
        player.wait_until(400, |tab| tab.game().bike().gates_passed() > gate);
    }
}

#[test]
fn the_assisted_bike_takes_the_drawn_path_through_a_shove() {
    let mut player = Player::<AssistedBikeTab>::new();
    player.click("Check determinism");
    point_at_gate(&mut player, 0);
    player.press(Key::Escape);
    player.press(Key::Z);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let foreseen = player.tab().forecast().unwrap().end().clone();

    player.press(Key::Escape);
    assert!(player.tab().game().bike().lean_rate() < -0.1);
    player.wait_until(200, |tab| {
        tab.game().world().tick() == foreseen.world().tick()
    });
    assert_eq!(
        checksum(player.tab().game()).unwrap(),
        checksum(&foreseen).unwrap()
    );
    assert_eq!(foreseen.bike().fell_at(), None);
    player.assert_deterministic();
}

#[test]
fn a_shove_that_waits_in_a_pause_is_in_the_prediction() {
    let mut player = Player::<BikeTab>::new();
    player.click("Pause");
    player.type_number("Horizon", "3");
    player.press(Key::Enter);
    player.click_at(player.area("Game").center());
    let foreseen_fall = |player: &mut Player<BikeTab>| {
        player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
        player.tab().forecast().unwrap().end().bike().fell_at()
    };
    let unshoved = foreseen_fall(&mut player);
    player.press(Key::X);
    let shoved = foreseen_fall(&mut player);
    assert_ne!(shoved, unshoved);

    player.press(Key::Escape);
    player.wait_until(180, |tab| tab.game().fell_at().is_some());
    assert_eq!(player.tab().game().fell_at(), shoved);
}

#[test]
fn the_planner_takes_the_path_that_is_drawn_for_a_shove_that_waits() {
    let mut player = Player::<BikeTab>::new();
    player.type_number("Horizon", "0.3");
    player.press(Key::Enter);
    player.click("Planner rides");
    player.click("Pause");
    player.press(Key::X);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let foreseen = player.tab().forecast().unwrap().end().bike().clone();
    player.point(player.area("Game").lerp_inside([0.8, 0.5]));
    assert!(player.tab().forecast().is_some(), "the mouse has no effect");

    player.press(Key::Escape);
    player.wait_until(30, |tab| {
        tab.game().world().tick() == foreseen.world().tick()
    });
    assert_eq!(
        checksum(player.tab().game()).unwrap(),
        checksum(&foreseen).unwrap()
    );
    assert!(player.tab().forecast().is_none() && !player.tab().candidates().is_empty());
}

#[test]
fn a_target_that_the_bike_will_miss_is_said_to_be_out_of_reach() {
    let mut player = Player::<AssistedBikeTab>::new();
    player.click("Pause");
    let mut is_out_of_reach = |ahead, aside| {
        point_at(&mut player, Vector::new(ahead, 0.0, aside));
        player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
        player.says("Out of reach")
    };
    assert!(is_out_of_reach(3.0, -2.5), "too sharp a turn");
    assert!(!is_out_of_reach(9.0, 1.0));
    assert!(!is_out_of_reach(30.0, 5.0), "beyond the horizon");
    assert!(is_out_of_reach(-0.5, 1.0), "behind");
}

#[test]
fn with_no_prediction_a_target_is_judged_as_it_is_passed() {
    for (aside, is_missed) in [(-2.5, true), (0.0, false)] {
        let mut player = Player::<AssistedBikeTab>::blind();
        point_at(&mut player, Vector::new(3.0, 0.0, aside));
        assert!(!player.says("Out of reach"));
        player.wait_until(200, |tab| tab.game().bike().position().x > 6.0);
        assert_eq!(player.says("Out of reach"), is_missed);
    }
}
