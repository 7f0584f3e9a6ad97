//! The platformer, its sliders, its timing windows and the aim range.

use std::time::Duration;

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, PointerButton, pos2, vec2};
use egui_kittest::kittest::Queryable as _;
use forerun::checksum;
use forerun::prelude::*;
use forerun_feel::{AimSettings, Lag, MotionState};
use forerun_playground::tabs::platformer::PlatformerTab;
use forerun_scenes::platformer::{Status, winning_run};

use crate::player::{Player, key_event};

type Hands = Player<PlatformerTab>;

/// Clicks a slider's rail at `share` of its length.
fn slide(player: &mut Hands, name: &str, share: f32) {
    let rail = player.get_by_role_and_label(Role::Slider, name).rect();
    player.click_at(rail.shrink(1.0).lerp_inside(vec2(share, 0.5)));
}

/// Puts a key's change into the next frame, which others may share.
fn send(player: &mut Hands, key: Key, pressed: bool) {
    player.input_mut().events.push(key_event(key, pressed));
}

fn measure(player: &mut Hands) {
    player.click("Measure its timing");
    for _ in 0..1200 {
        if !player.tab().is_measuring() {
            break;
        }
        std::thread::sleep(Duration::from_millis(100));
        player.step();
    }
    player.step();
}

#[test]
fn the_jump_lands_where_its_arc_said_under_jitter() {
    let mut player = Hands::new();
    player.click("J150");
    player.key_down(Key::ArrowRight);
    player.run_steps(3);
    assert_eq!(player.tab().game().keys_in_flight(), 1);
    let landing = player.tab().landing().expect("the arc is on").clone();
    assert!(landing.position().x > 4.0);

    player.key_down(Key::Space);
    player.wait_until(120, |tab| {
        tab.game().world().tick() == landing.world().tick()
    });
    assert_eq!(
        checksum(player.tab().game()).unwrap(),
        checksum(&landing).unwrap()
    );
    player.click("Off");
    assert!(player.tab().landing().is_none());
}

#[test]
fn a_tap_within_one_frame_jumps() {
    let mut player = Hands::blind();
    send(&mut player, Key::Space, true);
    send(&mut player, Key::Space, false);
    player.wait_until(10, |tab| tab.game().position().y > 0.7);
}

#[test]
fn a_restart_drops_the_taps_made_while_paused() {
    let mut player = Hands::blind();
    player.press(Key::Escape);
    player.press(Key::Space);
    player.press(Key::R);
    player.press(Key::Escape);
    let start = player.tab().game().world().tick();
    player.wait_until(20, |tab| {
        assert!(tab.game().is_grounded(), "it jumped");
        tab.game().world().tick() > start + 10
    });
}

#[test]
fn while_paused_the_arc_follows_the_keys_and_then_comes_true() {
    let mut player = Hands::new();
    player.click("Pause");
    let start = player.tab().game().position().x;
    let reach = |player: &Hands| player.tab().landing().unwrap().position().x - start;
    for _ in 0..3 {
        player.key_down(Key::ArrowRight);
        player.run_steps(3);
        assert!(reach(&player) > 2.0);
        player.key_up(Key::ArrowRight);
        player.step();
        assert!(reach(&player).abs() < 0.01);
    }

    player.key_down(Key::ArrowRight);
    player.key_down(Key::Space);
    player.step();
    let landing = player.tab().landing().unwrap().clone();
    player.click("Resume");
    player.wait_until(120, |tab| {
        tab.game().world().tick() == landing.world().tick()
    });
    assert_eq!(
        checksum(player.tab().game()).unwrap(),
        checksum(&landing).unwrap()
    );
}

#[test]
fn a_typed_number_pushes_another_only_once_it_is_whole() {
    let lag = |player: &Hands| {
        let lag = player.tab().game().feel().lag;
        [lag.delay_ms, lag.jitter_ms]
    };
    let mut player = Hands::blind();
    player.click("J150");
    player.type_number("Delay", "300");
    player.press(Key::Enter);
    assert_eq!(lag(&player), [300.0, 150.0]);

    player.type_number("Delay", "100");
    player.click("Move");
    assert_eq!(lag(&player), [100.0, 100.0]);
}

#[test]
fn the_aim_range_counts_in_good_english_and_has_no_negative_zero() {
    let mut player = Hands::blind();
    player.click("Aim");
    player.press(Key::Space);
    player.press(Key::ArrowLeft);
    assert!(player.tab().range().view().x < 0.0);
    assert_eq!(
        player.state().status(),
        "Platformer: 0 hits in 1 shot, facing 0°"
    );
}

#[test]
fn each_key_has_its_motion() {
    let mut player = Hands::blind();
    for (key, state) in [
        (Key::D, MotionState::Run),
        (Key::Z, MotionState::Walk),
        (Key::ArrowLeft, MotionState::Idle),
        (Key::ArrowDown, MotionState::Crouch),
    ] {
        player.key_down(key);
        player.step();
        assert_eq!(player.tab().game().motion().state, state);
    }
}

#[test]
fn a_fall_ends_the_game_and_a_restart_keeps_the_settings() {
    let mut player = Hands::blind();
    player.click("L50");
    player.hold(Key::ArrowRight, 125);
    assert_eq!(player.tab().game().status(), Status::Fell);
    player.press(Key::R);
    assert_eq!(player.tab().game().status(), Status::Playing);
    assert_eq!(player.tab().game().feel().lag, Lag::constant(50.0));
}

#[test]
fn both_ends_of_every_slider_reach_the_platformer() {
    let mut player = Hands::blind();
    player.click("Pause");
    for (section, sliders) in [
        ("Lag", &["Delay", "Jitter", "Jitter buffer"][..]),
        (
            "Move",
            &[
                "Top speed",
                "Attack",
                "Release",
                "Attack curve",
                "Release curve",
            ],
        ),
        ("Delta time", &["Frame rate"]),
        (
            "Jump",
            &["Take-off", "Coyote time", "Jump buffer", "Kept on release"],
        ),
    ] {
        player.click(section);
        player.step();
        for name in sliders {
            for end in [1.0, 0.0] {
                let before = player.tab().game().feel();
                slide(&mut player, name, end);
                assert_ne!(player.tab().game().feel(), before, "{name} at {end}");
            }
        }
    }
}

#[test]
fn every_aim_preset_and_slider_reaches_the_range() {
    let sliders: [&[&str]; 6] = [
        &["Dead zone", "Response curve", "Top rate", "Sensitivity"],
        &["Ramp"],
        &["Threshold", "Direct share", "Start share", "Ramp"],
        &["Ramp"],
        &["Start share", "Ramp"],
        &["First share", "Second share", "Each step", "Ramp"],
    ];
    let mut player = Hands::blind();
    player.click("Pause");
    player.click("Aim");
    player.step();
    for ((preset, _), sliders) in AimSettings::PRESETS.iter().zip(sliders) {
        player.click(preset);
        player.step();
        for name in sliders {
            for end in [1.0, 0.0] {
                let before = checksum(player.tab().range()).unwrap();
                slide(&mut player, name, end);
                assert_ne!(
                    checksum(player.tab().range()).unwrap(),
                    before,
                    "{preset}: {name} at {end}"
                );
            }
        }
    }
}

#[test]
fn a_drag_is_a_stick_that_aims_at_the_target() {
    let mut player = Hands::new();
    player.click("Aim");
    player.click("Check determinism");
    player.press(Key::Space);
    let from = pos2(400.0, 300.0);
    player.button(PointerButton::Primary, from, true);
    player.point(from + vec2(25.0, 0.0));
    player.wait_until(60, |tab| tab.range().view().x > 28.0);
    assert!(
        player.tab().range().rate() < 100.0,
        "the stick is only part way over"
    );
    player.button(PointerButton::Primary, from, false);
    player.press(Key::Space);
    let range = player.tab().range();
    assert_eq!((range.hits(), range.shots()), (1, 2));
    assert!(player.state().check().matched_ticks() > 20);
    player.assert_deterministic();
}

#[test]
fn the_built_in_run_wins_when_watched() {
    let mut player = Hands::blind();
    player.click("Timing");
    player.click("Watch the run");
    player.wait_until(400, |tab| tab.game().status() == Status::Won);
    player.get_by_label_contains("built-in");
}

#[test]
fn a_win_by_hand_is_measured_until_a_setting_changes() {
    let mut player = Hands::blind();
    player.click("Timing");
    for keys in &winning_run()[..370] {
        send(&mut player, Key::ArrowRight, keys.right);
        send(&mut player, Key::Space, keys.jump);
        player.step();
    }
    send(&mut player, Key::ArrowRight, false);
    player.get_by_label("The run is your last win.");
    measure(&mut player);
    player.get_by_label_contains("Wins under this lag: 100%");
    assert_eq!(player.query_all_by_label("press jump").count(), 4);

    player.click("Jump");
    slide(&mut player, "Take-off", 0.0);
    player.click("Timing");
    assert_eq!(player.query_all_by_label("press jump").count(), 0);
    measure(&mut player);
    player.get_by_label_contains("With these settings");
}
