//! From device events, which come by frame, to one input for each tick.

use serde::{Deserialize, Serialize};

use crate::delay::Delayable;

/// A button remembers 16 taps that no tick has seen, so a paused game does not store them all.
const MAX_WAITING_CHANGES: u8 = 32;

/// Gathers button changes and mouse motion during frames and divides them among ticks.
///
/// A tick sees at most one change of each button. So a tap shorter than a tick is down for one
/// tick, and a double tap takes four. `B` is any type that names a button.
///
/// ```
/// use forerun_feel::InputCollector;
///
/// let mut collector = InputCollector::new();
/// collector.set("fire", true);
/// collector.set("fire", false);
/// collector.add_motion([6.0, 0.0]);
///
/// let ticks: Vec<_> = collector.take(2).collect(); // `FixedClock::advance` gives the count
/// assert!(ticks[0].was_pressed("fire") && ticks[1].was_released("fire"));
/// assert_eq!([ticks[0].motion(), ticks[1].motion()], [[3.0, 0.0]; 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputCollector<B> {
    /// Only those that are down or have changes waiting.
    buttons: Vec<Button<B>>,
    motion: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Button<B> {
    name: B,
    /// As the last tick saw it.
    down: bool,
    /// Changes alternate, so their count is the whole queue.
    waiting_changes: u8,
}

impl<B> Button<B> {
    fn set(&mut self, down: bool) {
        let ends_down = self.down ^ (self.waiting_changes % 2 == 1);
        if down == ends_down {
            return;
        }
        // When full, undoing the last change leaves the button in the same, right, state.
        if self.waiting_changes < MAX_WAITING_CHANGES {
            self.waiting_changes += 1;
        } else {
            self.waiting_changes -= 1;
        }
    }
}

impl<B: Clone + PartialEq> InputCollector<B> {
    /// A collector with every button up.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reports a button's state. Repeats change nothing, so events and polling both work.
    /// Past 16 taps of one button that no tick has taken, further taps merge.
    pub fn set(&mut self, button: B, down: bool) {
        match self.buttons.iter_mut().find(|known| known.name == button) {
            Some(known) => known.set(down),
            None if down => self.buttons.push(Button {
                name: button,
                down: false,
                waiting_changes: 1,
            }),
            None => {}
        }
    }

    /// Lets go of every button. Call it when the window loses focus and will get no release events.
    pub fn release_all(&mut self) {
        self.buttons.iter_mut().for_each(|button| button.set(false));
    }

    /// Adds relative motion, such as a mouse's. A reading that is not finite is ignored.
    pub fn add_motion(&mut self, [x, y]: [f32; 2]) {
        let total = [self.motion[0] + x, self.motion[1] + y];
        if total.iter().all(|axis| axis.is_finite()) {
            self.motion = total;
        }
    }

    /// The inputs of this frame's `ticks`, which share its motion evenly. Whatever is not taken
    /// waits for a later frame.
    pub fn take(&mut self, ticks: u32) -> impl Iterator<Item = TickInput<B>> {
        (1..=ticks).rev().map(|ticks_left| self.deal(ticks_left))
    }

    fn deal(&mut self, ticks_left: u32) -> TickInput<B> {
        let mut input = TickInput {
            motion: self.motion.map(|axis| axis / ticks_left as f32),
            ..TickInput::default()
        };
        self.motion = [0, 1].map(|axis| self.motion[axis] - input.motion[axis]);
        self.buttons.retain_mut(|button| {
            if button.waiting_changes > 0 {
                button.waiting_changes -= 1;
                button.down = !button.down;
                input.changed.push(button.name.clone());
            }
            if button.down {
                input.down.push(button.name.clone());
            }
            button.down || button.waiting_changes > 0
        });
        input
    }
}

impl<B> Default for InputCollector<B> {
    fn default() -> Self {
        Self {
            buttons: Vec::new(),
            motion: [0.0; 2],
        }
    }
}

/// One tick's share of what an [`InputCollector`] gathered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TickInput<B> {
    down: Vec<B>,
    changed: Vec<B>,
    motion: [f32; 2],
}

impl<B: PartialEq> TickInput<B> {
    /// Whether the button is held during this tick.
    #[must_use]
    pub fn is_down(&self, button: B) -> bool {
        self.down.contains(&button)
    }

    /// Whether the button went down on this tick.
    #[must_use]
    pub fn was_pressed(&self, button: B) -> bool {
        self.changed.contains(&button) && self.down.contains(&button)
    }

    /// Whether the button came up on this tick.
    #[must_use]
    pub fn was_released(&self, button: B) -> bool {
        self.changed.contains(&button) && !self.down.contains(&button)
    }

    /// The relative motion during this tick.
    #[must_use]
    pub fn motion(&self) -> [f32; 2] {
        self.motion
    }
}

impl<B> Default for TickInput<B> {
    fn default() -> Self {
        Self {
            down: Vec::new(),
            changed: Vec::new(),
            motion: [0.0; 2],
        }
    }
}

impl<B: Clone + PartialEq> Delayable for TickInput<B> {
    fn held(&self) -> Self {
        Self {
            down: self.down.clone(),
            ..Self::default()
        }
    }

    fn absorb(&mut self, later: &Self) -> bool {
        if later.changed.iter().any(|name| self.changed.contains(name)) {
            return false;
        }
        self.changed.extend_from_slice(&later.changed);
        self.down.clone_from(&later.down);
        self.motion = [0, 1].map(|axis| self.motion[axis] + later.motion[axis]);
        true
    }
}
