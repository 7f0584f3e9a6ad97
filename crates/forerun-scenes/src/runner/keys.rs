//! The four keys.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// One of the keys that move the legs. Q and W cancel each other, and so do O and P.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Swings the left thigh forwards and the right one back.
    Q,
    /// Swings the right thigh forwards and the left one back.
    W,
    /// Straightens the right knee, then bends the left.
    O,
    /// Straightens the left knee, then bends the right.
    P,
}

impl Key {
    /// Every key, in the order of a timeline's tracks.
    pub const ALL: [Self; 4] = [Self::Q, Self::W, Self::O, Self::P];

    /// The letter on the key.
    #[must_use]
    pub fn letter(self) -> char {
        ['Q', 'W', 'O', 'P'][self as usize]
    }
}

/// The keys that are down during a tick. Collect it from [`Key`]s. It prints as `Q--P`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys([bool; 4]);

impl Keys {
    /// Whether `key` is down.
    #[must_use]
    pub fn holds(self, key: Key) -> bool {
        self.0[key as usize]
    }

    /// Presses or releases `key`.
    pub fn set(&mut self, key: Key, is_down: bool) {
        self.0[key as usize] = is_down;
    }

    /// 1 for `positive` alone, -1 for `negative` alone, and otherwise 0.
    pub(super) fn axis(self, positive: Key, negative: Key) -> f32 {
        f32::from(self.holds(positive)) - f32::from(self.holds(negative))
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<Held: IntoIterator<Item = Key>>(held: Held) -> Self {
        let mut keys = Self::default();
        held.into_iter().for_each(|key| keys.set(key, true));
        keys
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Key::ALL.map(|key| if self.holds(key) { key.letter() } else { '-' });
        shown
            .into_iter()
            .try_for_each(|letter| formatter.write_char(letter))
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
