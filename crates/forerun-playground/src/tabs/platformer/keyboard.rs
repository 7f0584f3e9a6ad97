//! The keys, dealt out to ticks so that a tap within one frame still counts.

use eframe::egui::{Event, Key};
use forerun_feel::{InputCollector, Keys, TickInput};

use crate::shell::{View, seconds};
use crate::view::Focus;

const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];
const UP: [Key; 2] = [Key::ArrowUp, Key::W];
const DOWN: [Key; 2] = [Key::ArrowDown, Key::S];
const WALK: Key = Key::Z;
const SHOOT: Key = Key::X;
pub(super) const ACT: Key = Key::Space;
/// When this many ticks' time passes without one, the game is paused.
const PAUSE_TICKS: u64 = 2;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    collector: InputCollector<Key>,
    seconds_since_tick: f32,
}

impl Keyboard {
    pub(super) fn read(&mut self, view: &View<'_>) {
        // In a pause keys are tried out on the arc. Only those still held may reach the game.
        if self.seconds_since_tick > seconds(PAUSE_TICKS) {
            self.collector = InputCollector::new();
        }
        self.seconds_since_tick += view.frame_seconds;
        let has_keys = !Focus::is_on_panels(view.ui.ctx());
        let bound = [LEFT, RIGHT, UP, DOWN].into_iter().flatten();
        for bound in bound.chain([WALK, SHOOT, ACT]) {
            view.ui.input(|input| {
                for event in &input.events {
                    if let Event::Key { key, pressed, .. } = *event
                        && key == bound
                    {
                        self.collector.set(key, pressed && has_keys);
                    }
                }
            });
            // Releases go unheard while another tab or window is in front.
            self.collector.set(bound, view.is_down(bound));
        }
    }

    pub(super) fn take(&mut self) -> TickInput<Key> {
        self.seconds_since_tick = 0.0;
        self.collector.take(1).next().unwrap_or_default()
    }

    /// What the next tick will take.
    pub(super) fn peek(&self) -> TickInput<Key> {
        self.clone().take()
    }
}

fn either(input: &TickInput<Key>, keys: [Key; 2]) -> bool {
    keys.into_iter().any(|key| input.is_down(key))
}

pub(super) fn course_keys(input: &TickInput<Key>) -> Keys {
    let (left, right) = (either(input, LEFT), either(input, RIGHT));
    Keys {
        left,
        right,
        // The gaps need a run, so that is the default.
        run: (left || right) && !input.is_down(WALK),
        jump: input.is_down(ACT) || either(input, UP),
        crouch: either(input, DOWN),
        shoot: input.is_down(SHOOT),
    }
}

pub(super) fn stick(input: &TickInput<Key>) -> [f32; 2] {
    [[LEFT, RIGHT], [DOWN, UP]]
        .map(|[less, more]| f32::from(either(input, more)) - f32::from(either(input, less)))
}
