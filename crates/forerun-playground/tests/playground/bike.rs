use eframe::egui::{Key, PointerButton};
use forerun::prelude::*;
use forerun_playground::tabs::bike::BikeTab;

use crate::player::{PATIENCE_FRAMES, Player};

#[test]
fn steering_right_topples_it_to_the_left_on_the_foreseen_tick() {
    let mut player = Player::<BikeTab>::new();
    player.click("Check determinism");
    let right = player.area("Game").lerp_inside([0.6, 0.5]);
    player.click_at(right);
    player.press(Key::Escape);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let foreseen = player.tab().forecast().unwrap().end().fell_at();
    assert!(foreseen.is_some());

    player.press(Key::Escape);
    player.wait_until(120, |tab| tab.game().fell_at().is_some());
    assert_eq!(player.tab().game().fell_at(), foreseen);
    assert!(player.tab().game().lean() < 0.0);
    player.assert_deterministic();
}

#[test]
fn the_left_button_is_the_throttle() {
    let mut player = Player::<BikeTab>::new();
    player.button(PointerButton::Primary, player.area("Game").center(), true);
    player.run_steps(30);
    let bike = player.tab().game();
    assert!(bike.speed() > bike.start_speed() + 0.5);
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
