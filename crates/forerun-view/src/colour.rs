//! Colours, and those that pictures use unless they are told otherwise.

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

#[allow(missing_docs, reason = "the names say it all")]
impl Colour {
    pub const BLACK: Self = Self(30, 34, 40);
    pub const GREY: Self = Self(140, 146, 154);
    pub const BLUE: Self = Self(36, 108, 214);
    pub const GREEN: Self = Self(40, 160, 84);
    pub const ORANGE: Self = Self(236, 140, 24);
    pub const RED: Self = Self(220, 52, 52);
    pub const PURPLE: Self = Self(140, 80, 200);
}

impl Colour {
    pub(crate) const WHITE: Self = Self(255, 255, 255);
    pub(crate) const FAINT: Self = Self(234, 236, 240);

    /// The colour at `share` of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8
        };
        Self(
            mix(self.0, other.0),
            mix(self.1, other.1),
            mix(self.2, other.2),
        )
    }

    pub(crate) fn rgb(self) -> [u8; 3] {
        [self.0, self.1, self.2]
    }
}
