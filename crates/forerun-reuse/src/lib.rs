//! Cloning rapier's narrow phase by reusing the contact pairs of a spent copy. This is a part of
//! forerun, and has no stable API.
//!
//! Whatever is kept, the result is a narrow phase that safe code could have deserialized. So a
//! wrong claim that two pairs are alike gives a wrong copy, and no unsound one.

#![allow(unsafe_code, reason = "rapier gives no `&mut` to a contact pair")]
#![cfg(any(feature = "2d", feature = "3d"))]

mod field;
mod locate;

use field::Field;

/// A narrow phase.
pub trait Reuse: Sized {
    /// Its contact pair.
    type Pair;

    /// A clone that takes from `spent` each pair which `is_same` as the one in its place here.
    /// `None` if rapier's types are not as expected.
    fn clone_reusing(
        &self,
        spent: Self,
        is_same: impl Fn(&Self::Pair, &Self::Pair) -> bool,
    ) -> Option<Self>;
}

macro_rules! reuse {
    ($feature:literal, $rapier:ident) => {
        #[cfg(feature = $feature)]
        impl Reuse for $rapier::geometry::NarrowPhase {
            type Pair = $rapier::geometry::ContactPair;

            fn clone_reusing(
                &self,
                spent: Self,
                is_same: impl Fn(&Self::Pair, &Self::Pair) -> bool,
            ) -> Option<Self> {
                let graph = self.contact_graph().raw_graph();
                let edges = graph.raw_edges();
                let first = edges.first()?;
                // SAFETY: In the pinned rapier each is reached through plain fields of structs, and
                // the derived `Clone` of those assumes nothing of one field from another.
                let (list, pair) = unsafe {
                    let list = Field::new(self, locate::list(graph, "edges", edges)?)?;
                    (list, Field::new(first, &first.weight)?)
                };
                Some(refresh(self, spent, &list, &pair, is_same))
            }
        }
    };
}

reuse!("2d", rapier2d);
reuse!("3d", rapier3d);

/// An edge is a pair and its links to other edges, which change even while the pair sleeps.
fn refresh<Whole: Clone, Edge: Clone, Pair: Default>(
    source: &Whole,
    mut spent: Whole,
    list: &Field<Whole, Vec<Edge>>,
    pair: &Field<Edge, Pair>,
    is_same: impl Fn(&Pair, &Pair) -> bool,
) -> Whole {
    let wanted = list.of(source);
    let mut edges = std::mem::take(list.of_mut(&mut spent));
    edges.truncate(wanted.len());
    for (old, new) in edges.iter_mut().zip(wanted) {
        *old = if is_same(pair.of(old), pair.of(new)) {
            pair.clone_around(new, std::mem::take(pair.of_mut(old)))
        } else {
            new.clone()
        };
    }
    edges.extend_from_slice(&wanted[edges.len()..]);
    list.clone_around(source, edges)
}

#[cfg(test)]
mod tests;
