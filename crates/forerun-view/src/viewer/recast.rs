//! The bodies and colliders that come and go in a playthrough.

use forerun::generic::BodyId;

use super::animation::{Animation, Cast};
use crate::error::ViewError;
use crate::limits::MAX_DRAWN_SAMPLES;
use crate::world::{Drawable, EventSummary, Party, Piece};

impl Animation {
    /// Its samples and colliders are added apart.
    pub(super) fn add_body(&mut self, playthrough: usize, body: BodyId, tick: u32) {
        self.announce(playthrough, tick, "added", Party::Body(body));
    }

    pub(super) fn remove_body(&mut self, playthrough: usize, body: BodyId, tick: u32) {
        self.playthroughs[playthrough].track(body).gone.push(tick);
        self.announce(playthrough, tick, "removed", Party::Body(body));
    }

    /// Brings `cast` up to the colliders of `world`. `when` gives the tick on which a collider
    /// changed from the one form to the other.
    pub(super) fn recast<W: Drawable>(
        &mut self,
        playthrough: usize,
        cast: &mut Cast,
        world: &W,
        mut when: impl FnMut(Option<&Piece>, Option<&Piece>) -> u32,
    ) -> Result<(), ViewError> {
        let pieces = self.pieces_of(world.pieces())?;
        if pieces.iter().eq(cast.values().map(|(piece, _)| piece)) {
            return Ok(());
        }
        let mut earlier = std::mem::take(cast);
        for piece in pieces {
            let prop = match earlier.remove(&piece.id) {
                Some((old, prop)) if old == piece => prop,
                old => {
                    let tick = when(old.as_ref().map(|(old, _)| old), Some(&piece));
                    self.playthroughs[playthrough]
                        .hidden
                        .extend(old.map(|(_, prop)| (prop, tick)));
                    self.show(playthrough, &piece, tick)?
                }
            };
            cast.insert(piece.id, (piece, prop));
        }
        for (old, prop) in earlier.values() {
            let tick = when(Some(old), None);
            self.playthroughs[playthrough].hidden.insert(*prop, tick);
            // A body's removal stands for that of its colliders.
            if old
                .body
                .is_none_or(|body| world.motion(W::handle(body)).is_some())
            {
                self.announce(
                    playthrough,
                    tick,
                    "collider removed or disabled",
                    old.party(),
                );
            }
        }
        Ok(())
    }

    /// Shows a collider from `tick` on, and returns the index of its prop.
    pub(super) fn show(
        &mut self,
        playthrough: usize,
        piece: &Piece,
        tick: u32,
    ) -> Result<usize, ViewError> {
        // Each change to a collider counts as a sample does.
        if self.props.len() >= MAX_DRAWN_SAMPLES {
            return Err(ViewError::TooManySamples);
        }
        let prop = self.add_prop(piece);
        self.playthroughs[playthrough].shown.insert(prop, tick);
        Ok(prop)
    }

    fn announce(&mut self, playthrough: usize, tick: u32, name: &'static str, party: Party) {
        let summary = EventSummary {
            name: Some(name),
            parties: vec![party],
            ..EventSummary::default()
        };
        self.add_event(playthrough, tick, summary);
    }
}
