//! An upright rectangle.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// Around the finite points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let finite = points.into_iter().filter(|point| point.is_finite());
        finite.map(Self::at).reduce(Self::union)
    }

    pub fn at(point: Vec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min / 2.0 + self.max / 2.0
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(self, margin: Vec2) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether it has an area, and one that is finite.
    pub fn is_usable(self) -> bool {
        self.size().is_finite() && self.size().min_element() > 0.0
    }

    pub fn corners(self) -> Vec<Vec2> {
        let Self { min, max } = self;
        vec![min, min.with_x(max.x), max, min.with_y(max.y)]
    }
}
