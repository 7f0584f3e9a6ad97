//! A key or a click that is meant for a field, a widget or the menu does nothing else.

use eframe::egui::{Key, PointerButton};
use egui_kittest::kittest::Queryable as _;
use forerun::prelude::*;
use forerun_playground::Playground;
use forerun_playground::shell::Tab;
use forerun_playground::tabs::ball::BallTab;
use forerun_playground::tabs::bike::BikeTab;
use forerun_playground::tabs::car::CarTab;
use forerun_playground::tabs::grenade::GrenadeTab;
use forerun_playground::tabs::platformer::PlatformerTab;
use forerun_playground::tabs::pool::PoolTab;

use crate::player::{PHONE, Player};

#[test]
fn after_tab_the_arrows_move_a_slider_and_after_escape_the_player() {
    let state = |player: &Player<PlatformerTab>| {
        let game = player.tab().game();
        (game.feel().lag.jitter_ms, game.position().x)
    };
    let mut player = Player::<PlatformerTab>::blind();
    player.type_number("Delay", "20");
    player.press(Key::Tab);
    let (_, start) = state(&player);
    player.hold(Key::ArrowRight, 10);
    let (jitter, place) = state(&player);
    assert!(jitter > 0.0 && place == start, "{jitter} ms at {place}");
    assert!(player.says("The keys go to"));

    player.press(Key::Escape);
    player.hold(Key::ArrowRight, 10);
    assert!(state(&player).0 == jitter && state(&player).1 > start);
}

#[test]
fn space_on_a_button_that_has_the_focus_takes_no_shot() {
    let mut player = Player::<PoolTab>::blind();
    player.get_by_label("Check determinism").focus();
    player.step();
    player.press(Key::Space);
    assert!(player.state().check().is_on() && player.tab().is_waiting());
}

#[test]
fn escape_in_a_field_only_drops_what_was_typed() {
    let mut player = Player::<PoolTab>::blind();
    let shot = player.tab().shot();
    player.type_number("Speed", "1");
    player.press(Key::Escape);
    assert!(!player.says("Paused"));
    assert_eq!(player.tab().shot(), shot);
    player.press(Key::Escape);
    assert!(player.says("Paused"));
}

#[test]
fn a_number_may_have_its_unit_and_must_be_finite() {
    let mut player = Player::<PlatformerTab>::blind();
    for (typed, delay) in [
        ("300 ms", 300.0),
        ("nan", 300.0),
        ("inf", 300.0),
        ("0.1 s", 300.0),
        ("40MS", 40.0),
    ] {
        player.type_number("Delay", typed);
        player.press(Key::Enter);
        assert_eq!(player.tab().game().feel().lag.delay_ms, delay, "{typed}");
    }
}

#[test]
fn every_number_in_every_tab_takes_its_unit_and_refuses_nan() {
    let mut player = Player::<PoolTab>::with(Playground::default());
    for (tab, name, typed) in [
        (Key::Num1, "Speed", "2.0 m/s"),
        (Key::Num1, "Computer's skill", "0.25"),
        (Key::Num2, "Goal", "300 points"),
        (Key::Num2, "Angle error", "2.50°"),
        (Key::Num2, "Speed error", "0.500 m/s"),
        (Key::Num0, "Angle", "20°"),
        (Key::Num0, "Horizon", "1.0 s"),
    ] {
        player.press(tab);
        player.click("Off");
        for text in [typed, "nan"] {
            player.type_number(name, text);
            player.press(Key::Enter);
            assert_eq!(player.number(name).value().unwrap(), typed, "{text}");
        }
    }
}

fn with_the_menu_open<T: Tab + Default>() -> Player<T> {
    let mut player = Player::<T>::blind();
    player.resize(PHONE);
    player.click("Games");
    player.run_steps(2);
    assert!(is_menu_open(&player));
    player
}

fn is_menu_open<T>(player: &Player<T>) -> bool {
    eframe::egui::Popup::is_any_open(&player.ctx)
}

#[test]
fn escape_or_a_click_on_a_button_only_closes_the_menu() {
    let ways: [fn(&mut Player<CarTab>); 2] = [
        |player| player.press(Key::Escape),
        |player| player.click("Pause"),
    ];
    for close in ways {
        let mut player = with_the_menu_open();
        close(&mut player);
        assert!(!is_menu_open(&player) && !player.says("Paused"));
    }
}

/// A click on `canvas` must act, unless it closes the menu or leaves a field.
fn assert_only_a_second_click_counts<T: Tab + Default>(canvas: &str, has_acted: fn(&T) -> bool) {
    let mut player = with_the_menu_open::<T>();
    let at = player.area(canvas).lerp_inside([0.8, 0.7]);
    player.click_at(at);
    assert!(!is_menu_open(&player) && !has_acted(player.tab()));

    player.click("Settings");
    player.run_steps(2);
    let at = player.area(canvas).lerp_inside([0.8, 0.7]);
    player.type_number("Horizon", "1");
    player.quick_tap(PointerButton::Primary, at);
    assert!(!has_acted(player.tab()), "it left a field");
    player.click_at(at);
    assert!(has_acted(player.tab()));
}

#[test]
fn a_click_that_closes_the_menu_or_leaves_a_field_is_not_the_games() {
    assert_only_a_second_click_counts("Game", |tab: &GrenadeTab| !tab.game().grenades().is_empty());
    assert_only_a_second_click_counts("Heatmap of shots", |tab: &BallTab| tab.game().is_fired());
    assert_only_a_second_click_counts("Spin", |tab: &PoolTab| tab.shot().side > 0.5);
    assert_only_a_second_click_counts("Game", |tab: &CarTab| tab.game().world().tick() > 0);
    assert_only_a_second_click_counts("Game", |tab: &BikeTab| tab.game().world().tick() > 0);
}
