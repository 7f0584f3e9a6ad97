//! All that a page plays. The page's script reads these types as JSON.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use forerun::generic::BodyId;
use serde::Serialize;

use super::body_key::BodyKey;
use super::playthrough::{Moment, Playthrough};
use crate::error::ViewError;
use crate::geometry::{COARSENED, Part, Place, coarsen_all};
use crate::limits::{MAX_DRAWN_SAMPLES, MAX_EVENTS, MAX_TICKS};
use crate::world::{
    ColliderId, Drawable, EventSummary, Kind, Piece, Shape, check_colliders, frame_of,
};

/// The most changes to colliders in an animation, which count as samples do.
const MAX_PROPS: usize = MAX_DRAWN_SAMPLES;
const NOT_FINITE: &str = "Some values are not finite. A body with such a pose is not drawn.";

/// A collider, for as long as it is not changed.
#[derive(Debug, Serialize)]
pub(super) struct Prop {
    pub shape: usize,
    pub body: Option<BodyKey>,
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
    #[serde(skip)]
    events_seen: usize,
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
        for piece in animation.pieces_of(world)? {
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
        let track = self.playthroughs[playthrough]
            .tracks
            .entry(BodyKey(body))
            .or_default();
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
            name, bodies, hit, ..
        }: EventSummary,
    ) {
        let Some(name) = name else {
            return;
        };
        let number = self.events_seen;
        self.events_seen += 1;
        if number.is_multiple_of(self.events.stride() as usize) {
            let bodies = bodies.into_iter().map(BodyKey).collect();
            self.playthroughs[playthrough].events.push(Moment {
                number,
                tick,
                name,
                bodies,
                hit,
            });
            self.events.kept += 1;
        }
        if self.events.kept > MAX_EVENTS {
            self.events = Thinning {
                kept: 0,
                halvings: self.events.halvings + 1,
            };
            for playthrough in &mut self.playthroughs {
                playthrough
                    .events
                    .retain(|event| event.number.is_multiple_of(self.events.stride() as usize));
                self.events.kept += playthrough.events.len();
            }
        }
    }

    /// Brings `cast` up to the colliders of `world`. `when` gives the tick on which a collider
    /// changed from the one form to the other.
    pub fn recast<W: Drawable>(
        &mut self,
        playthrough: usize,
        cast: &mut Cast,
        world: &W,
        mut when: impl FnMut(Option<&Piece>, Option<&Piece>) -> u32,
    ) -> Result<(), ViewError> {
        let pieces = self.pieces_of(world)?;
        if pieces.iter().eq(cast.values().map(|(piece, _)| piece)) {
            return Ok(());
        }
        let mut earlier = std::mem::take(cast);
        for piece in pieces {
            let prop = match earlier.remove(&piece.id) {
                Some((old, prop)) if old == piece => prop,
                old => {
                    let tick = when(old.as_ref().map(|(old, _)| old), Some(&piece));
                    let prop = self.add_prop(&piece);
                    self.playthroughs[playthrough]
                        .hidden
                        .extend(old.map(|(_, prop)| (prop, tick)));
                    self.playthroughs[playthrough].shown.insert(prop, tick);
                    prop
                }
            };
            cast.insert(piece.id, (piece, prop));
        }
        let gone = earlier
            .values()
            .map(|(old, prop)| (*prop, when(Some(old), None)));
        self.playthroughs[playthrough].hidden.extend(gone);
        if self.props.len() > MAX_PROPS {
            return Err(ViewError::TooManySamples);
        }
        Ok(())
    }

    pub fn note(&mut self, text: &str) {
        if !self.notes.contains(text) {
            self.notes.insert(text.to_owned());
        }
    }

    /// Coarsens the meshes, and notes what was thinned out.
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
            self.note(&format!("One event in {} is kept.", self.events.stride()));
        }
        self.flags.sort_by_key(|flag| flag.tick);
    }

    /// In order of handle.
    fn pieces_of<W: Drawable>(&mut self, world: &W) -> Result<Vec<Piece>, ViewError> {
        let mut pieces = Vec::from_iter(world.pieces());
        let count = pieces.len();
        check_colliders(count)?;
        pieces.retain(|piece| piece.place.is_finite());
        if pieces.len() < count {
            self.note("Colliders whose pose is not finite are left out.");
        }
        Ok(pieces)
    }

    fn add_prop(&mut self, piece: &Piece) -> usize {
        let known = self.known_shapes.entry(piece.shape.address());
        let (_, shape) = known.or_insert_with(|| {
            self.shapes.push(piece.shape.parts());
            (piece.shape.clone(), self.shapes.len() - 1)
        });
        self.props.push(Prop {
            shape: *shape,
            body: piece.body.map(BodyKey),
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
