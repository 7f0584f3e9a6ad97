//! A mouse button counts from its press on the game to its release, whatever comes between.

use eframe::egui::PointerButton::{Primary, Secondary};
use eframe::egui::{Event, Key, Pos2, pos2};
use forerun_playground::shell::{About, DeterminismCheck, Tab, View};

use crate::player::Player;

const ON_GAME: Pos2 = pos2(300.0, 300.0);
const ON_SIDE_PANEL: Pos2 = pos2(1100.0, 500.0);
const OUTSIDE: Pos2 = pos2(-30.0, 300.0);

#[derive(Default)]
struct MouseTab {
    /// The left button and the right.
    held: [bool; 2],
    /// As the tabs that use egui's own drags see it.
    is_dragged: bool,
    ticks: u32,
}

impl Tab for MouseTab {
    fn about(&self) -> About {
        About {
            title: "Mouse",
            goal: "Hold a button.",
            controls: &[],
            horizon_seconds: 0.5..=4.0,
            default_horizon_seconds: 2.0,
        }
    }

    fn restart(&mut self) {}

    fn status(&self) -> String {
        format!("{:?}", self.held)
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.held = [Primary, Secondary].map(|button| view.is_held(button));
        self.is_dragged = view.response.dragged() && view.response.interact_pointer_pos().is_some();
    }

    fn tick(&mut self, _: &mut DeterminismCheck) {
        self.ticks += 1;
    }

    fn predict(&mut self, _: Option<u32>) {}

    fn draw(&mut self, _: &View<'_>, _: f32) {}
}

fn dragging() -> Player<MouseTab> {
    let mut player = Player::<MouseTab>::new();
    player.button(Primary, ON_GAME, true);
    player.point(ON_GAME + [40.0, 0.0].into());
    assert!(player.tab().is_dragged);
    player
}

#[test]
fn each_button_is_held_until_its_own_release() {
    let mut player = dragging();
    for (button, pressed, held) in [
        (Secondary, true, [true, true]),
        (Primary, false, [false, true]),
        (Primary, true, [true, true]),
        (Secondary, false, [true, false]),
        (Primary, false, [false, false]),
    ] {
        player.button(button, ON_SIDE_PANEL, pressed);
        assert_eq!(player.tab().held, held);
    }
}

#[test]
fn a_press_beside_the_game_is_not_the_games() {
    let mut player = dragging();
    player.button(Primary, ON_GAME, false);
    player.button(Primary, ON_SIDE_PANEL, true);
    player.point(ON_GAME);
    assert_eq!(player.tab().held, [false, false]);
}

#[test]
fn escape_pauses_once_and_the_drag_goes_on() {
    let mut player = dragging();
    let ticks = player.tab().ticks;
    player.key_down(Key::Escape);
    player.hold(Key::Escape, 3);
    assert_eq!(player.tab().ticks, ticks);
    player.press(Key::Escape);
    assert!(player.tab().ticks > ticks);
    assert!(player.tab().is_dragged);
}

#[test]
fn a_drag_goes_on_outside_the_window_and_ends_there() {
    let mut player = dragging();
    player.event(Event::PointerGone);
    player.step();
    player.point(OUTSIDE);
    assert!(player.tab().is_dragged);
    player.button(Primary, OUTSIDE, false);
    assert_eq!(player.tab().held, [false, false]);
}

#[test]
fn losing_the_focus_lets_go_of_every_button() {
    let mut player = dragging();
    player.button(Secondary, ON_GAME, true);
    player.lose_focus();
    assert!(!player.ctx.input(|input| input.pointer.any_down()));
    assert_eq!(player.tab().held, [false, false]);
}

#[test]
fn a_resting_finger_is_still_held() {
    let mut player = Player::<MouseTab>::new();
    player.touch(ON_GAME);
    player.run_steps(90);
    assert_eq!(player.tab().held, [true, false]);
}
