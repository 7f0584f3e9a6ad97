//! Every tab fits a small window.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Rect, vec2};
use forerun_playground::tabs::ball::BallTab;
use forerun_playground::tabs::car::CarTab;
use forerun_playground::tabs::posing::PosingTab;
use forerun_playground::{Playground, tabs};
use forerun_scenes::posing::Part;

use crate::player::{PHONE, Player};

const SMALL_DESKTOP: [f32; 2] = [800.0, 600.0];

/// What is wrong with the last frame: too little game, or text that is cut or on other text.
fn faults(player: &Player<CarTab>) -> Vec<String> {
    let (window, game) = (player.ctx.content_rect(), player.area("Game"));
    let mut faults = Vec::new();
    if game.width() < 390.0 || game.height() < 200.0 {
        faults.push(format!("the game is only {}", game.size()));
    }
    let mut seen: Vec<(String, Rect)> = Vec::new();
    for (text, place, clip) in player.texts() {
        let (clip, place) = (clip.intersect(window), place.shrink(1.0));
        // Labels in the world move out of sight with it, and panels scroll up and down.
        let is_in_world = clip == game && place.top() > game.top() + 50.0 && text.len() < 8;
        if is_in_world || !clip.y_range().intersects(place.y_range()) {
            continue;
        }
        if place.left() < clip.left() || place.right() > clip.right() {
            faults.push(format!("{text:?} is cut"));
        }
        let place = place.intersect(clip);
        let covered = seen.iter().filter(|(_, other)| other.intersects(place));
        faults.extend(covered.map(|(other, _)| format!("{text:?} is on {other:?}")));
        seen.push((text, place));
    }
    let status = player.state().status();
    let describe = |fault| format!("{status}, in {}: {fault}", window.size());
    faults.into_iter().map(describe).collect()
}

#[test]
fn every_tab_has_room_for_its_game_and_its_text() {
    let mut player = Player::<CarTab>::with(Playground::default());
    let mut found = Vec::new();
    for size in [PHONE, SMALL_DESKTOP] {
        for digit in 1..=tabs::all().len() {
            player.press(Key::from_name(&format!("{}", digit % 10)).unwrap());
            player.press(Key::N);
            player.resize(size);
            found.extend(faults(&player));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_section_of_the_platformer_fits() {
    let mut player = Player::<CarTab>::with(Playground::default());
    player.press(Key::Num9);
    let mut found = Vec::new();
    for size in [PHONE, SMALL_DESKTOP] {
        player.resize(size);
        for section in ["Move", "Jump", "Aim", "Timing", "Lag"] {
            player.click(section);
            player.run_steps(2);
            found.extend(faults(&player));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_settings_fit_at_every_width() {
    let mut player = Player::<CarTab>::new();
    player.resize(PHONE);
    for name in ["Settings", "Power-up", "Check determinism"] {
        player.click(name);
        player.run_steps(2);
    }
    assert!(player.state().check().is_on());
    for width in (390..1200).step_by(35) {
        player.resize([width as f32, 740.0]);
        assert_eq!(faults(&player), [""; 0]);
    }
}

#[test]
fn a_phone_on_its_side_has_the_panel_beside_the_game() {
    let mut player = Player::<CarTab>::new();
    player.resize([667.0, 375.0]);
    assert!(player.area("Game").size().min_elem() > 250.0);
}

#[test]
fn a_narrow_window_has_its_tabs_in_a_menu() {
    let mut player = Player::<CarTab>::with(Playground::default());
    player.resize(PHONE);
    player.click("Games");
    player.run_steps(2);
    player.click("Grenade");
    assert!(player.state().status().starts_with("Grenade"));
}

#[test]
fn the_rig_can_be_posed_in_a_narrow_window_with_no_scrolling() {
    let mut player = Player::<PosingTab>::new();
    player.resize(PHONE);
    let (rig, bar) = (player.area("Rig"), player.area("Pause"));
    assert!(rig.bottom() < bar.top() && player.area("Show me").bottom() < bar.top());

    let pose = *player.tab().game().target();
    let hand = player.tab().rig().dot(rig, &pose, Part::EXTREMITIES[1]);
    let hand = hand.expect("it is in sight");
    player.drag(PointerButton::Primary, hand, hand - vec2(0.0, 40.0));
    assert!(*player.tab().game().target() != pose);
}

#[test]
fn the_heatmap_stays_under_the_pointer_as_the_power_up_comes_and_goes() {
    let mut player = Player::<BallTab>::new();
    player.click("Power-up");
    for size in [PHONE, [500.0, 740.0], SMALL_DESKTOP] {
        player.resize(size);
        player.point(player.area("Heatmap of shots").center());
        let shots = [Modifiers::SHIFT, Modifiers::NONE].map(|modifiers| {
            player.event(Event::ModifiersChanged(modifiers));
            player.run_steps(3);
            player.tab().shot()
        });
        assert_eq!(shots[0], shots[1], "at {size:?}");
    }
}
