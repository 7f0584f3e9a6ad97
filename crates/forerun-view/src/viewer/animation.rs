//! All that a page plays. The page's script reads these types as JSON.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use forerun::checksum;
use forerun::generic::BodyId;
use serde::Serialize;

use super::keys::BodyKey;
use super::playthrough::{Moment, Playthrough};
use crate::error::ViewError;
use crate::geometry::{COARSENED, Part, Place, coarsen_all};
use crate::limits::{MAX_DRAWN_SAMPLES, MAX_EVENTS, MAX_TICKS};
use crate::world::{
    ColliderId, Drawable, EventSummary, Kind, Party, Piece, Shape, check_colliders, frame_of,
};

const NOT_FINITE: &str = "Some values are not finite. A body with such a pose is not drawn.";

/// A collider, for as long as it is not changed.
#[derive(Debug, Serialize)]
pub(super) struct Prop {
    pub shape: usize,
    pub party: Party,
    pub kind: Kind,
    pub place: Place,
}

/// The colliders of one moment, each with the index of its prop.
pub(super) type Cast = BTreeMap<ColliderId, (Piece, usize)>;

/// A tick to look at, such as that of the first difference.
#[derive(Debug, Serialize)]
pub(super) struct Flag {
    pub tick: u32,
    pub text: String,
    pub body: Option<BodyKey>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Animation {
    pub is_flat: bool,
    tick_seconds: f32,
    pub first_tick: u64,
    pub shapes: Vec<Vec<Part>>,
    /// Those of the start come first.
    pub props: Vec<Prop>,
    starting_props: usize,
    /// Each body's values at the start.
    pub start: BTreeMap<BodyKey, Vec<f32>>,
    pub playthroughs: Vec<Playthrough>,
    /// Only for many predictions.
    pub action_names: Option<Vec<String>>,
    pub flags: Vec<Flag>,
    #[serde(skip)]
    pub notes: BTreeSet<String>,
    #[serde(skip)]
    pub starting_cast: Cast,
    /// Where each starting prop is in the world.
    #[serde(skip)]
    pub starting_places: Vec<Place>,
    /// By address. Holding the shape keeps another from taking that address.
    #[serde(skip)]
    known_shapes: HashMap<usize, (Shape, usize)>,
    #[serde(skip)]
    samples: Thinning,
    #[serde(skip)]
    events: Thinning,
}

/// How many are kept, and how often they were halved for that.
#[derive(Debug, Default)]
struct Thinning {
    kept: usize,
    halvings: u32,
}

impl Thinning {
    fn stride(&self) -> u32 {
        1 << self.halvings
    }

    fn keeps(&self, lot: u64) -> bool {
        lot.is_multiple_of(self.stride().into())
    }
}

impl Animation {
    pub fn new<W: Drawable>(world: &W, first_tick: u64) -> Result<Self, ViewError> {
        let mut animation = Self {
            is_flat: W::IS_FLAT,
            tick_seconds: world.tick_seconds(),
            first_tick,
            start: motions(world)
                .map(|(body, values)| (BodyKey(body), values))
                .collect(),
            ..Self::default()
        };
        for piece in animation.pieces_of(world.pieces())? {
            animation
                .starting_places
                .push(frame_of(world, piece.body).then(&piece.place));
            let prop = animation.add_prop(&piece);
            animation.starting_cast.insert(piece.id, (piece, prop));
        }
        animation.starting_props = animation.props.len();
        if animation
            .start
            .values()
            .flatten()
            .any(|value| !value.is_finite())
        {
            animation.note(NOT_FINITE);
        }
        Ok(animation)
    }

    /// Returns its index.
    pub fn add_take(&mut self, ticks: u64, action: Vec<f32>) -> Result<usize, ViewError> {
        if ticks > MAX_TICKS {
            return Err(ViewError::TooManyTicks);
        }
        self.playthroughs.push(Playthrough {
            action,
            ticks: ticks as u32,
            ..Playthrough::default()
        });
        Ok(self.playthroughs.len() - 1)
    }

    pub fn add_sample(
        &mut self,
        playthrough: usize,
        body: BodyId,
        tick: u32,
        values: &[f32],
    ) -> Result<(), ViewError> {
        if values.iter().any(|value| !value.is_finite()) {
            self.note(NOT_FINITE);
        }
        let track = self.playthroughs[playthrough].track(body);
        self.samples.kept += usize::from(track.push(tick, values, self.samples.stride()));
        while self.samples.kept > MAX_DRAWN_SAMPLES {
            if u64::from(self.samples.stride()) > MAX_TICKS {
                return Err(ViewError::TooManySamples);
            }
            self.samples = Thinning {
                kept: 0,
                halvings: self.samples.halvings + 1,
            };
            for track in self
                .playthroughs
                .iter_mut()
                .flat_map(|playthrough| playthrough.tracks.values_mut())
            {
                *track = track.thinned(self.samples.stride());
                self.samples.kept += track.ticks.len();
            }
        }
        Ok(())
    }

    pub fn add_event(
        &mut self,
        playthrough: usize,
        tick: u32,
        EventSummary {
            name, parties, hit, ..
        }: EventSummary,
    ) {
        let Some(name) = name else {
            return;
        };
        let lot = checksum(&(tick, name, &parties)).expect("numbers and text can be hashed");
        if self.events.keeps(lot) {
            self.playthroughs[playthrough].events.push(Moment {
                lot,
                tick,
                name,
                parties,
                hit,
            });
            self.events.kept += 1;
        }
        while self.events.kept > MAX_EVENTS {
            self.events = Thinning {
                kept: 0,
                halvings: self.events.halvings + 1,
            };
            for playthrough in &mut self.playthroughs {
                playthrough
                    .events
                    .retain(|event| self.events.keeps(event.lot));
                self.events.kept += playthrough.events.len();
            }
        }
    }

    pub fn note(&mut self, text: &str) {
        if !self.notes.contains(text) {
            self.notes.insert(text.to_owned());
        }
    }

    /// Coarsens the meshes, notes what was thinned out, and puts things in order of time.
    pub fn finish(&mut self) {
        if coarsen_all(self.shapes.iter_mut().flatten()) {
            self.note(COARSENED);
        }
        if self.samples.halvings > 0 {
            self.note(&format!(
                "Motion is kept for one tick in {}.",
                self.samples.stride()
            ));
        }
        if self.events.halvings > 0 {
            self.note(&format!(
                "About one event in {} is kept.",
                self.events.stride()
            ));
        }
        self.flags.sort_by_key(|flag| flag.tick);
        for playthrough in &mut self.playthroughs {
            playthrough.events.sort_by_key(|event| event.tick);
        }
    }

    /// Those that can be drawn.
    pub fn pieces_of(&mut self, all: impl Iterator<Item = Piece>) -> Result<Vec<Piece>, ViewError> {
        let mut pieces = Vec::from_iter(all);
        let count = pieces.len();
        check_colliders(count)?;
        pieces.retain(|piece| piece.place.is_finite());
        if pieces.len() < count {
            self.note("Colliders whose pose is not finite are left out.");
        }
        Ok(pieces)
    }

    pub fn add_prop(&mut self, piece: &Piece) -> usize {
        let known = self.known_shapes.entry(piece.shape.address());
        let (_, shape) = known.or_insert_with(|| {
            self.shapes.push(piece.shape.parts());
            (piece.shape.clone(), self.shapes.len() - 1)
        });
        self.props.push(Prop {
            shape: *shape,
            party: piece.party(),
            kind: piece.kind,
            place: piece.place,
        });
        self.props.len() - 1
    }
}

/// Each body's values.
pub(super) fn motions<W: Drawable>(world: &W) -> impl Iterator<Item = (BodyId, Vec<f32>)> {
    world.bodies().filter_map(|body| {
        let (pose, linvel, angvel) = world.motion(body)?;
        Some((W::id(body), W::values(&pose, linvel, angvel)))
    })
}

/// Unlike `==`, this finds a NaN equal to itself.
pub(super) fn are_same(a: &[f32], b: &[f32]) -> bool {
    a.iter()
        .map(|value| value.to_bits())
        .eq(b.iter().map(|value| value.to_bits()))
}
