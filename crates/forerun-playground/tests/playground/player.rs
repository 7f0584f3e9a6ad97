//! A pair of hands on the app.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, TouchDeviceId, TouchId, TouchPhase,
    Vec2,
};
use egui_kittest::kittest::Queryable as _;
use egui_kittest::{Harness, Node};
use forerun_playground::Playground;
use forerun_playground::shell::{TICK_RATE, Tab};

/// Long work is sliced by the clock, so on a busy machine it takes many frames.
pub const PATIENCE_FRAMES: usize = 20_000;
pub const PHONE: [f32; 2] = [390.0, 740.0];
const HARNESS_MARGIN_POINTS: f32 = 8.0;

pub fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

/// The app with one tab of type `T`. Each event takes a frame, and each frame one tick.
pub struct Player<T> {
    harness: Harness<'static, Playground>,
    tab: PhantomData<T>,
}

impl<T: Tab + Default> Player<T> {
    pub fn new() -> Self {
        Self::with(Playground::new(vec![Box::<T>::default()]))
    }

    /// With no prediction, which would take most of a test's time.
    pub fn blind() -> Self {
        let mut player = Self::new();
        player.click("Off");
        player
    }
}

impl<T: Tab> Player<T> {
    pub fn with(app: Playground) -> Self {
        let harness = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(1.0 / TICK_RATE as f32)
            .with_context_setup(|context| {
                // These only sharpen letters, and would take a third of the tests' time.
                context.all_styles_mut(|style| {
                    style.visuals.text_options.font_hinting = false;
                    style.visuals.text_options.subpixel_binning = false;
                });
            })
            .build_ui_state(|ui, app: &mut Playground| app.show(ui), app);
        Self {
            harness,
            tab: PhantomData,
        }
    }

    pub fn tab(&self) -> &T {
        self.harness.state().tab().expect("the tab is open")
    }

    /// Where the widget with this name is. The game's view is called "Game".
    pub fn area(&self, name: &str) -> Rect {
        self.harness.get_by_label(name).rect()
    }

    /// Each row of text in the last frame, with where it is and the area that it is cut to.
    pub fn texts(&self) -> Vec<(String, Rect, Rect)> {
        let mut texts = Vec::new();
        for clipped in &self.harness.output().shapes {
            let Shape::Text(text) = &clipped.shape else {
                continue;
            };
            for row in text.galley.rows.iter().filter(|row| !row.glyphs.is_empty()) {
                let place = row
                    .visuals
                    .mesh_bounds
                    .translate(text.pos.to_vec2() + row.pos.to_vec2());
                texts.push((row.text(), place, clipped.clip_rect));
            }
        }
        texts
    }

    /// Whether a row of text in the last frame has these words.
    pub fn says(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, ..)| text.contains(words))
    }

    /// The number with this name, or the one beside the slider that has it.
    pub fn number<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.get_by_role_and_label(Role::SpinButton, name)
    }

    /// Clicks a number and types over it, a character on each frame.
    pub fn type_number(&mut self, name: &str, text: &str) {
        self.click_at(self.number(name).rect().center());
        self.harness.step();
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
            self.harness.step();
        }
    }

    /// Gives the app this much room, and lets its panels settle.
    pub fn resize(&mut self, size: [f32; 2]) {
        self.harness
            .set_size(Vec2::from(size) + Vec2::splat(2.0 * HARNESS_MARGIN_POINTS));
        self.harness.run_steps(4);
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.area(name).center());
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, at, at);
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(button, from, true);
        self.point(from.lerp(to, 0.5));
        self.button(button, to, false);
    }

    /// A left-drag, with a right click halfway.
    pub fn interrupted_drag(&mut self, from: Pos2, to: Pos2) {
        let halfway = from.lerp(to, 0.5);
        self.button(PointerButton::Primary, from, true);
        self.button(PointerButton::Secondary, halfway, true);
        self.button(PointerButton::Secondary, halfway, false);
        self.button(PointerButton::Primary, to, false);
    }

    /// Puts a finger down, as a browser reports it.
    pub fn touch(&mut self, pos: Pos2) {
        self.harness.event(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(0),
            phase: TouchPhase::Start,
            pos,
            force: None,
        });
        self.button(PointerButton::Primary, pos, true);
    }

    pub fn lose_focus(&mut self) {
        self.harness.input_mut().focused = false;
        self.harness.event(Event::WindowFocused(false));
        self.harness.step();
    }

    pub fn point(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.step();
    }

    /// Moves the pointer, then presses or releases a button.
    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.point(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.step();
    }

    pub fn press(&mut self, key: Key) {
        self.hold(key, 1);
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.harness.step();
    }

    /// Fails unless the determinism check has compared some ticks and found them alike.
    #[track_caller]
    pub fn assert_deterministic(&self) {
        let check = self.harness.state().check();
        assert_eq!(check.failure(), None);
        assert!(check.matched_ticks() > 0);
    }

    /// Runs frames until `condition` holds, and fails if that takes over `max_frames`.
    #[track_caller]
    pub fn wait_until(&mut self, max_frames: usize, condition: impl Fn(&T) -> bool) {
        for _ in 0..max_frames {
            if condition(self.tab()) {
                return;
            }
            self.harness.step();
        }
        let status = self.harness.state().status();
        assert!(condition(self.tab()), "still waiting, at {status}");
    }
}

impl<T> Deref for Player<T> {
    type Target = Harness<'static, Playground>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl<T> DerefMut for Player<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}
