//! How large a level is, and where things start in it.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::{Rng, math};
use serde::{Deserialize, Serialize};

use super::terrain::{above_ground, ground_height};
use super::{Throw, direction};
use crate::grid_mesh::GridMesh;

/// The ground is divided into square plots of this side, in metres. One has a prop at most, near its
/// middle, and a bot or the player at most, on its corner.
pub(super) const PLOT_SIDE: f32 = 4.8;
/// Along the edges, this many metres are left empty.
const BORDER: f32 = 3.9;
const SIDES: std::ops::RangeInclusive<u32> = 16..=1024;

/// The size of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The side of the terrain in metres, from 16 to 1,024. It is a square around the origin, with
    /// two triangles to the square metre.
    pub side: u32,
    /// How many boxes sleep on it.
    pub props: usize,
    /// How many bots wander over it.
    pub bots: usize,
    /// How many platforms move above it.
    pub platforms: usize,
    /// Decides where they all are, and where the bots go.
    pub seed: u64,
}

/// Why a level cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The terrain's side is out of range.
    #[error("the side must be from 16 to 1,024 m, not {0}")]
    Side(u32),
    /// There are too many props, bots or platforms for the terrain.
    #[error("this terrain has room for {room} each of props, bots and platforms, not {asked}")]
    Crowded {
        /// The largest of the three counts.
        asked: usize,
        /// The most that fit.
        room: usize,
    },
}

impl Layout {
    /// 100,352 triangles, 2,000 props, 30 bots and 6 platforms.
    pub const STANDARD: Self = Self {
        side: 224,
        props: 2000,
        bots: 30,
        platforms: 6,
        seed: 0,
    };
    /// Ten times the standard props and triangles, over ten times the area.
    pub const TENFOLD: Self = Self {
        side: 708,
        props: 20_000,
        ..Self::STANDARD
    };
    /// The standard level with 400 bots.
    pub const CROWDED: Self = Self {
        bots: 400,
        ..Self::STANDARD
    };
    /// 8,192 triangles and 100 props: for tests, and for a browser.
    pub const SMALL: Self = Self {
        side: 64,
        props: 100,
        bots: 6,
        platforms: 2,
        seed: 0,
    };

    /// The terrain's vertices and triangles.
    ///
    /// # Errors
    /// If the layout is not valid.
    pub fn terrain(&self) -> Result<GridMesh, LayoutError> {
        self.check()?;
        let corner = [self.side as f32 / -2.0; 2];
        Ok(GridMesh::new(corner, 1.0, [self.side; 2], ground_height))
    }

    /// Endless varied throws for benchmarks: from head height at places over the middle of the level,
    /// in any direction, at 6 to 16 m/s, and from 10° below the horizon to 60° above it.
    pub fn throws(&self, seed: u64) -> impl Iterator<Item = Throw> + use<> {
        let (mut rng, reach) = (Rng::new(seed), 0.6 * self.reach());
        std::iter::repeat_with(move || {
            let place = Vector::new(rng.range(-reach..reach), 0.0, rng.range(-reach..reach));
            let ahead = direction(rng.range(0.0..TAU));
            let pitch = rng.range(-10.0..60.0).to_radians();
            let aim = ahead * math::cos(pitch) + Vector::Y * math::sin(pitch);
            Throw {
                from: above_ground(place, 2.0),
                velocity: aim * rng.range(6.0..16.0),
            }
        })
    }

    /// How far from the origin the plots go, along x and z.
    pub(super) fn reach(&self) -> f32 {
        self.side as f32 / 2.0 - BORDER
    }

    /// The corners of `count` plots, drawn without repeats. None is the origin, where the player starts.
    pub(super) fn draw_plots(&self, count: usize, rng: &mut Rng) -> Vec<Vector> {
        let across = self.plots_across();
        let steps = || (0..across).map(|step| (step - across / 2) as f32 * PLOT_SIDE);
        let mut free: Vec<Vector> = steps()
            .flat_map(|x| steps().map(move |z| Vector::new(x, 0.0, z)))
            .filter(|&corner| corner != Vector::ZERO)
            .collect();
        (0..count)
            .map(|_| free.swap_remove(rng.below(free.len())))
            .collect()
    }

    fn plots_across(&self) -> i32 {
        (2.0 * self.reach() / PLOT_SIDE) as i32
    }

    fn check(&self) -> Result<(), LayoutError> {
        if !SIDES.contains(&self.side) {
            return Err(LayoutError::Side(self.side));
        }
        let room = self.plots_across().pow(2) as usize - 1;
        let asked = self.props.max(self.bots).max(self.platforms);
        if asked > room {
            return Err(LayoutError::Crowded { asked, room });
        }
        Ok(())
    }
}
