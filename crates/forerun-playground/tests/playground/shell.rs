//! The controls that every tab shares, on a game that only counts.

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{By, Queryable as _};
use forerun::Simulation;
use forerun_playground::shell::{About, DeterminismCheck, Tab, View};
use forerun_playground::{Playground, tabs};
use serde::{Deserialize, Serialize};

use crate::player::Player;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Counter {
    ticks: u64,
    /// The bug for the check to find: a save loses this.
    #[serde(skip)]
    bonus: u64,
}

impl Simulation for Counter {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.ticks += 1 + self.bonus;
    }
}

#[derive(Default)]
struct CounterTab {
    game: Counter,
    horizon: Option<u32>,
    drawn_tick: f32,
}

impl Tab for CounterTab {
    fn about(&self) -> About {
        About {
            title: "Counter",
            goal: "Count.",
            controls: &[("B", "Count faster")],
            horizon_seconds: 0.5..=4.0,
            default_horizon_seconds: 2.0,
        }
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn status(&self) -> String {
        self.game.ticks.to_string()
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.game.bonus += u64::from(view.was_pressed(Key::B));
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        check.play(&mut self.game, &());
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.horizon = horizon;
    }

    fn draw(&mut self, _: &View<'_>, blend: f32) {
        self.drawn_tick = self.game.ticks as f32 - 1.0 + blend;
    }
}

fn frame_of(player: &mut Player<CounterTab>, seconds: f64) {
    player.input_mut().time = Some(player.ctx.time() + seconds);
    player.step();
    player.input_mut().time = None;
}

#[test]
fn pause_step_and_restart_control_time() {
    let mut player = Player::<CounterTab>::new();
    player.click("Pause");
    let paused_at = player.tab().game.ticks;
    player.run_steps(5);
    assert_eq!(player.tab().game.ticks, paused_at);

    player.click("Step");
    player.press(Key::N);
    assert_eq!(player.tab().game.ticks, paused_at + 2);

    player.click("Restart");
    assert_eq!(player.tab().game.ticks, 0);
    player.hold(Key::Escape, 9);
    assert_eq!(player.tab().game.ticks, 10);
}

#[test]
fn a_repeating_key_steps_again_but_does_not_toggle_the_pause() {
    let mut player = Player::<CounterTab>::new();
    let start = player.tab().game.ticks;
    for key in [Key::Escape, Key::Escape, Key::N, Key::N, Key::N] {
        player.key_down(key);
    }
    player.run_steps(5);
    assert_eq!(player.tab().game.ticks, start + 3);
}

#[test]
fn drawing_moves_evenly_when_frames_are_shorter_than_ticks() {
    let mut player = Player::<CounterTab>::new();
    for _ in 0..20 {
        let before = player.tab().drawn_tick;
        frame_of(&mut player, 1.0 / 144.0);
        assert!((player.tab().drawn_tick - before - 60.0 / 144.0).abs() < 1e-3);
    }
}

#[test]
fn an_hour_hidden_leaves_no_ticks_to_catch_up_on() {
    let mut player = Player::<CounterTab>::new();
    let start = player.tab().game.ticks;
    frame_of(&mut player, 3600.0);
    let back = player.tab().game.ticks;
    assert!((1..=4).contains(&(back - start)));
    player.run_steps(10);
    assert_eq!(player.tab().game.ticks, back + 10);
}

#[test]
fn the_slider_sets_the_horizon_and_off_removes_it() {
    let mut player = Player::<CounterTab>::new();
    assert_eq!(player.tab().horizon, Some(120));
    let slider = By::new().role(eframe::egui::accesskit::Role::Slider);
    let slider = player.get(slider).rect();
    player.click_at(slider.left_center() + [1.0, 0.0].into());
    assert_eq!(player.tab().horizon, Some(30));
    player.click("Off");
    assert_eq!(player.tab().horizon, None);
}

#[test]
fn the_power_up_shows_the_future_while_held_until_it_drains() {
    let mut player = Player::<CounterTab>::new();
    player.click("Power-up");
    assert_eq!(player.tab().horizon, None);

    player.event(Event::ModifiersChanged(Modifiers::SHIFT));
    player.run_steps(170);
    assert_eq!(player.tab().horizon, Some(120));
    player.run_steps(20);
    assert_eq!(player.tab().horizon, None);

    player.event(Event::ModifiersChanged(Modifiers::NONE));
    player.run_steps(30);
    player.event(Event::ModifiersChanged(Modifiers::SHIFT));
    player.step();
    assert_eq!(player.tab().horizon, Some(120), "it has recharged a little");
}

#[test]
fn the_determinism_check_finds_a_field_that_saves_lose() {
    let mut player = Player::<CounterTab>::new();
    player.click("Check determinism");
    player.run_steps(40);
    assert!(player.state().check().matched_ticks() >= 40);
    assert_eq!(player.state().check().failure(), None);

    player.hold(Key::B, 30);
    player.get_by_label_contains("Diverged");
}

#[test]
fn every_tab_opens_by_its_key_and_names_its_widgets() {
    let mut player = Player::<CounterTab>::with(Playground::default());
    for (digit, tab) in (1..).zip(tabs::all()) {
        player.press(Key::from_name(&format!("{}", digit % 10)).unwrap());
        assert!(player.state().status().starts_with(tab.about().title));
        player.check_accessibility();
    }
}

#[test]
fn after_a_step_every_game_says_that_it_is_paused_and_how_to_go_on() {
    let mut player = Player::<CounterTab>::with(Playground::default());
    let says_so = |player: &Player<CounterTab>| {
        let game = player.area("Game");
        player.texts().iter().any(|(text, place, _)| {
            text.starts_with("Paused") && text.contains("Esc") && game.contains_rect(*place)
        })
    };
    for digit in 1..=tabs::all().len() {
        player.press(Key::from_name(&format!("{}", digit % 10)).unwrap());
        player.press(Key::N);
        assert!(says_so(&player), "{}", player.state().status());
        player.press(Key::Escape);
        assert!(!says_so(&player), "{}", player.state().status());
    }
}

#[test]
fn what_is_asked_for_in_a_pause_is_said_to_wait() {
    type Ask = fn(&mut Player<CounterTab>);
    let mut player = Player::<CounterTab>::with(Playground::default());
    let asks: [(Key, Ask, &str); _] = [
        (Key::Num1, |player| player.press(Key::Space), "the shot"),
        (Key::Num2, |player| player.press(Key::Space), "the shot"),
        (Key::Num3, |player| player.click("Advance"), "the turn"),
        (Key::Num7, |player| player.press(Key::X), "the shove"),
        (Key::Num8, |player| player.press(Key::X), "the shove"),
        (Key::Num0, |player| player.press(Key::Space), "the throw"),
    ];
    for (tab, ask, what) in asks {
        player.press(tab);
        player.click("Off");
        player.press(Key::Escape);
        assert!(!player.says("waits"), "{tab:?}");
        ask(&mut player);
        assert!(player.says(&format!("{what} waits")), "{tab:?}");
    }
}

#[test]
fn the_game_keeps_its_size_as_the_count_of_matched_ticks_grows() {
    let mut player = Player::<CounterTab>::new();
    player.click("Check determinism");
    let areas = [0, 100].map(|ticks| {
        player.run_steps(ticks);
        player.press(Key::Escape);
        let areas = Vec::from_iter((1000..1100).step_by(10).map(|width| {
            player.resize([width as f32, 740.0]);
            player.area("Game")
        }));
        player.press(Key::Escape);
        areas
    });
    assert_eq!(areas[0], areas[1]);
}
