use eframe::egui::{self, Modifiers, PointerButton, Pos2};
use forerun::checksum;
use forerun::prelude::*;
use forerun_playground::tabs::runner::{TimelineTab, TurnBasedTab};
use forerun_scenes::runner::{Key, Keys, Outcome, TIMELINE_TICKS};

use crate::player::{PATIENCE_FRAMES, Player};

#[test]
fn keys_only_preview_until_space_makes_the_preview_happen() {
    let mut player = Player::<TurnBasedTab>::new();
    player.click("Check determinism");
    player.key_down(egui::Key::W);
    player.click("O");
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    assert_eq!(
        player.tab().game().keys(),
        Keys::from_iter([Key::W, Key::O])
    );
    assert_eq!(player.tab().game().runner().world().tick(), 0);

    let foreseen = player.tab().forecast().unwrap().end().clone();
    player.hold(egui::Key::Space, foreseen.world().tick() as usize);
    assert_eq!(
        checksum(player.tab().game().runner()).unwrap(),
        checksum(&foreseen).unwrap()
    );
    player.assert_deterministic();
}

#[test]
fn the_single_step_stands_in_for_space() {
    let mut player = Player::<TurnBasedTab>::new();
    player.click("Step");
    player.press(egui::Key::Escape);
    player.run_steps(5);
    assert_eq!(player.tab().game().runner().world().tick(), 1);
}

fn cell(player: &Player<TimelineTab>, key: Key, tick: u16) -> Pos2 {
    let across = (f32::from(tick) + 0.5) / TIMELINE_TICKS as f32;
    let down = (f32::from(key as u8) + 0.5) / 4.0;
    player.area("Tracks").lerp_inside([across, down])
}

#[test]
fn dragging_paints_one_track_and_the_right_button_erases() {
    let mut player = Player::<TimelineTab>::new();
    let [from, astray] = [(Key::P, 90), (Key::Q, 30)].map(|(key, tick)| cell(&player, key, tick));
    player.drag(PointerButton::Primary, from, astray);
    let [from, to] = [50, 59].map(|tick| cell(&player, Key::P, tick));
    player.drag(PointerButton::Secondary, from, to);

    let presses = Key::ALL.map(|key| player.tab().game().presses(key).collect::<Vec<_>>());
    assert_eq!(presses, [vec![], vec![], vec![], vec![30..50, 60..91]]);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let shown = player.tab().forecast().unwrap().end();
    assert_eq!(
        checksum(shown).unwrap(),
        checksum(player.tab().game().clone().path().end()).unwrap()
    );
}

#[test]
fn a_quick_tap_paints_erases_or_moves_the_playhead() {
    let mut player = Player::<TimelineTab>::new();
    player.click("Pause");
    for (button, tick) in [
        (PointerButton::Primary, 30),
        (PointerButton::Primary, 60),
        (PointerButton::Primary, 90),
        (PointerButton::Secondary, 60),
    ] {
        player.quick_tap(button, cell(&player, Key::W, tick));
    }
    let presses = Vec::from_iter(player.tab().game().presses(Key::W));
    assert_eq!(presses, [30..31, 90..91]);
    player.quick_tap(PointerButton::Primary, player.area("Ruler").center());
    assert_eq!(player.tab().game().playhead(), TIMELINE_TICKS / 2);
}

#[test]
fn with_the_eraser_a_finger_erases() {
    let mut player = Player::<TimelineTab>::new();
    let [from, to] = [30, 90].map(|tick| cell(&player, Key::P, tick));
    player.drag(PointerButton::Primary, from, to);
    player.click("Eraser");
    player.drag(PointerButton::Primary, from.lerp(to, 0.5), to);
    assert!(player.tab().game().presses(Key::P).eq(Some(30..60)));
}

#[test]
fn each_stroke_clearing_and_loading_is_one_step_of_undo_and_redo() {
    let track = |player: &Player<TimelineTab>| player.tab().game().track().to_vec();
    let mut player = Player::<TimelineTab>::new();
    let mut versions = vec![track(&player)];
    for (button, ticks) in [
        (PointerButton::Primary, [30, 90]),
        (PointerButton::Secondary, [50, 70]),
    ] {
        let [from, to] = ticks.map(|tick| cell(&player, Key::P, tick));
        player.drag(button, from, to);
        versions.push(track(&player));
    }
    for button in ["Load a run that search found", "Clear"] {
        player.click(button);
        versions.push(track(&player));
    }

    for version in versions.iter().rev().skip(1) {
        player.click("Undo");
        assert_eq!(&track(&player), version);
    }
    player.click("Redo");
    assert_eq!(track(&player), versions[1]);
    for (modifiers, key, version) in [
        (Modifiers::NONE, egui::Key::Y, 2),
        (Modifiers::COMMAND | Modifiers::SHIFT, egui::Key::Z, 3),
        (Modifiers::COMMAND, egui::Key::Z, 2),
        (Modifiers::NONE, egui::Key::Z, 1),
    ] {
        player.key_press_modifiers(modifiers, key);
        player.step();
        assert_eq!(track(&player), versions[version]);
    }
}

#[test]
fn a_runner_that_has_swayed_back_by_a_hair_is_at_zero() {
    let mut player = Player::<TurnBasedTab>::new();
    player.key_down(egui::Key::Space);
    player.wait_until(120, |tab| {
        (-0.004..0.0).contains(&tab.game().runner().distance())
    });
    assert_eq!(player.state().status(), "Turn-based runner: 0.00 m");
}

#[test]
fn the_ghost_is_the_runner_at_the_tick_under_the_pointer() {
    let mut player = Player::<TimelineTab>::new();
    player.click("Load a run that search found");
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    let outcome = player.tab().forecast().unwrap().end().outcome();
    assert!(matches!(outcome, Some(Outcome::Won { .. })));
    assert_eq!(player.tab().ghost(), None);

    player.point(cell(&player, Key::W, 123));
    let runner = player.tab().game().clone().state_at(123).clone();
    let poses = runner
        .limbs()
        .iter()
        .map(|limb| *runner.world()[limb.body].position());
    assert_eq!(player.tab().ghost(), Some(poses.collect()));
}

#[test]
fn the_run_loops_and_the_ruler_moves_the_playhead() {
    let mut player = Player::<TimelineTab>::new();
    player.click("Check determinism");
    player.click_at(
        player
            .area("Ruler")
            .lerp_inside([570.5 / TIMELINE_TICKS as f32, 0.5]),
    );
    assert!((570..575).contains(&player.tab().game().playhead()));
    player.wait_until(PATIENCE_FRAMES, |tab| tab.game().playhead() == 5);
    player.assert_deterministic();
}

#[test]
fn a_right_click_does_not_end_a_stroke() {
    let mut player = Player::<TimelineTab>::new();
    let [from, to] = [30, 90].map(|tick| cell(&player, Key::P, tick));
    player.interrupted_drag(from, to);
    assert!(player.tab().game().presses(Key::P).eq(Some(30..91)));
}
