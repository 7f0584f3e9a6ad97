use eframe::egui::{Key, PointerButton};
use forerun::prelude::*;
use forerun_playground::tabs::car::CarTab;
use forerun_scenes::car::TIME_LIMIT_TICKS;

use crate::player::{PATIENCE_FRAMES, Player};

fn speed(player: &Player<CarTab>) -> f32 {
    let race = player.tab().game();
    race.player().speed(race.world())
}

#[test]
fn driving_straight_crashes_on_the_tick_that_was_foreseen() {
    let mut player = Player::<CarTab>::new();
    assert_eq!(
        player.tab().game().world().tick(),
        0,
        "it waits for the player"
    );
    player.click("Check determinism");
    player.button(PointerButton::Primary, player.area("Game").center(), true);
    let foreseen = |tab: &CarTab| tab.forecast()?.end().crash();
    player.wait_until(TIME_LIMIT_TICKS as usize, |tab| foreseen(tab).is_some());
    let crash = foreseen(player.tab());
    assert_eq!(player.tab().game().crash(), None);

    player.wait_until(120, |tab| tab.game().outcome().is_some());
    assert_eq!(player.tab().game().crash(), crash);
    player.assert_deterministic();
}

#[test]
fn the_mouse_steers_and_the_keys_are_pedals() {
    let mut player = Player::<CarTab>::blind();
    let start = speed(&player);
    player.point(player.area("Game").lerp_inside([0.7, 0.5]));
    player.hold(Key::W, 30);
    let race = player.tab().game();
    assert!(race.world()[race.player().body()].linvel().z > 0.5);
    assert!(speed(&player) > start);
    player.hold(Key::S, 30);
    assert!(speed(&player) < start - 2.0);
}

#[test]
fn a_held_key_shows_a_path_for_every_car() {
    let mut player = Player::<CarTab>::new();
    assert_eq!(player.tab().previewed_cars().count(), 1);
    player.key_down(Key::A);
    player.step();
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let tab = player.tab();
    let paths = tab
        .previewed_cars()
        .filter_map(|car| tab.forecast()?.trajectory(car));
    assert_eq!(paths.count(), tab.game().traffic().len() + 1);
}

#[test]
fn the_right_button_still_brakes_when_the_left_comes_up() {
    let mut player = Player::<CarTab>::blind();
    let middle = player.area("Game").center();
    player.button(PointerButton::Primary, middle, true);
    player.button(PointerButton::Secondary, middle, true);
    player.button(PointerButton::Primary, middle, false);
    let start = speed(&player);
    player.run_steps(30);
    assert!(speed(&player) < start - 2.0);
}

#[test]
fn the_throttle_stays_down_through_a_pause() {
    let mut player = Player::<CarTab>::blind();
    player.button(PointerButton::Primary, player.area("Game").center(), true);
    // By then egui takes it for a drag.
    player.run_steps(50);
    player.press(Key::Escape);
    player.press(Key::Escape);
    let start = speed(&player);
    player.run_steps(10);
    assert!(speed(&player) > start + 0.2);
}
