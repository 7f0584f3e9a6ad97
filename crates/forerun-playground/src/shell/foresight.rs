//! When the player may see the future.

/// How long a full power-up lasts.
const DRAIN_SECONDS: f32 = 3.0;
/// How long an empty one takes to fill while it is not used.
const RECHARGE_SECONDS: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    On,
    Off,
    PowerUp,
}

#[derive(Debug, Default)]
pub(super) struct Foresight {
    pub(super) mode: Mode,
    /// The share of the power-up that is gone.
    spent: f32,
}

impl Foresight {
    /// Lets time pass with the power-up's key held or not, and says if the future shows.
    pub(super) fn update(&mut self, is_held: bool, seconds: f32) -> bool {
        if self.mode != Mode::PowerUp {
            return self.mode == Mode::On;
        }
        let span = if is_held {
            DRAIN_SECONDS
        } else {
            -RECHARGE_SECONDS
        };
        self.spent = (self.spent + seconds / span).clamp(0.0, 1.0);
        is_held && self.spent < 1.0
    }

    pub(super) fn charge(&self) -> f32 {
        1.0 - self.spent
    }

    pub(super) fn refill(&mut self) {
        self.spent = 0.0;
    }
}
