//! Eight-ball against the computer.

use eframe::egui::{Key, PointerButton, Pos2, vec2};
use forerun::checksum;
use forerun_playground::Playground;
use forerun_playground::tabs::pool::PoolTab;
use forerun_scenes::pool::table::{HEAD_SPOT, Spot};
use forerun_scenes::pool::{CUE_BALL, EIGHT, Foul, Group, Pool};

use crate::player::{PATIENCE_FRAMES, Player};

/// Only the eight is left, near a corner.
fn last_ball() -> Player<PoolTab> {
    let balls = [
        (CUE_BALL, Spot::new(0.7, 0.2)),
        (EIGHT, Spot::new(1.1, 0.47)),
    ];
    let tab = PoolTab::new(Pool::with_balls(balls, Some(Group::Solids)));
    Player::with(Playground::new(vec![Box::new(tab)]))
}

fn on_screen(player: &Player<PoolTab>, spot: Spot) -> Pos2 {
    player.tab().camera(player.area("Game")).to_screen(spot)
}

#[test]
fn it_is_the_first_tab_and_its_break_is_set_up_by_pointer() {
    let mut player = Player::<PoolTab>::with(Playground::default());
    let from = on_screen(&player, player.tab().shot().place.unwrap());
    player.drag(
        PointerButton::Primary,
        from,
        on_screen(&player, Spot::new(0.5, -0.3)),
    );
    let place = player.tab().shot().place.unwrap();
    assert!(
        place.distance(HEAD_SPOT.with_y(-0.3)) < 0.01,
        "it stays behind the line"
    );

    player.click_at(on_screen(&player, place + Spot::new(0.5, 0.5)));
    let pad = player.area("Spin");
    player.click_at(pad.center_bottom() - vec2(0.0, 2.0));
    let shot = player.tab().shot();
    assert!((shot.angle - 45.0).abs() < 0.5 && shot.top < -0.99 && shot.place == Some(place));
}

#[test]
fn a_hint_wins_the_game_exactly_as_predicted() {
    let mut player = last_ball();
    player.click("Check determinism");
    player.press(Key::H);
    player.wait_until(PATIENCE_FRAMES, |tab| {
        tab.is_waiting() && tab.forecast().is_some()
    });
    let predicted = checksum(player.tab().forecast().unwrap().end()).unwrap();
    player.press(Key::Space);
    player.wait_until(1000, |tab| !tab.game().is_rolling());
    assert_eq!(checksum(player.tab().game()).unwrap(), predicted);
    assert!(player.state().status().starts_with("Pool: You win"));
    player.assert_deterministic();
}

#[test]
fn after_a_foul_the_computer_plays_even_with_the_prediction_off() {
    let mut player = last_ball();
    player.click("Off");
    player.click_at(on_screen(&player, Spot::new(-1.0, 0.2)));
    for _ in 0..22 {
        player.press(Key::ArrowDown);
    }
    player.click("Shoot");
    player.wait_until(1000, |tab| tab.game().standing().foul == Some(Foul::NoHit));
    assert_eq!(player.tab().game().standing().shooter, 1);
    player.press(Key::Space);
    player.wait_until(PATIENCE_FRAMES, |tab| {
        tab.game().record().first_hit == Some(EIGHT)
    });
}
