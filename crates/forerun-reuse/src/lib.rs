//! Cloning the largest parts of a rapier world by reusing a spent copy. This is a part of forerun,
//! and has no stable API.
//!
//! Whatever is kept, the result is one that safe code could have deserialized. So a wrong claim that
//! two things are alike gives a wrong copy, and no unsound one.

#![allow(unsafe_code, reason = "rapier gives no `&mut` to these fields")]
#![cfg(any(feature = "2d", feature = "3d"))]

mod field;
pub mod seek;

use std::iter::zip;
use std::mem;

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

/// A set of bodies or a broad phase, each of which has a small list for every item.
pub trait Overwrite: Sized {
    /// A clone that takes those lists' memory from `spent`. Two sets of bodies must have had the same
    /// removals. `None` if they differ in their handles, or rapier's types are not as expected.
    fn clone_over(&self, spent: Self) -> Option<Self>;
}

macro_rules! reuse {
    ($feature:literal, $rapier:ident) => {
        #[cfg(feature = $feature)]
        mod $rapier {
            use ::$rapier::data::Arena;
            use ::$rapier::prelude::*;

            use super::*;

            impl Reuse for NarrowPhase {
                type Pair = ContactPair;

                fn clone_reusing(
                    &self,
                    spent: Self,
                    is_same: impl Fn(&ContactPair, &ContactPair) -> bool,
                ) -> Option<Self> {
                    let edges = self.contact_graph().raw_graph().raw_edges();
                    let first = edges.first()?;
                    // SAFETY: In the pinned rapier each is reached through plain fields of structs,
                    // and the derived `Clone` of those assumes nothing of one field from another.
                    let (list, pair) = unsafe {
                        let list = Field::named(self, ["contact_graph", "graph", "edges"])?;
                        (list, Field::new(first, &first.weight)?)
                    };
                    let is_found = std::ptr::eq(Vec::as_slice(list.of(self)), edges);
                    is_found.then(|| refresh(self, spent, &list, &pair, is_same))
                }
            }

            impl Overwrite for RigidBodySet {
                fn clone_over(&self, mut spent: Self) -> Option<Self> {
                    type Colliders = RigidBodyColliders;
                    let (_, first) = self.iter().next()?;
                    // SAFETY: As above.
                    let arena = unsafe { Field::<_, Arena<RigidBody>>::named(self, ["bodies"])? };
                    // SAFETY: As above.
                    let own = unsafe { Field::<_, Colliders>::named(first, ["colliders"])? };
                    let (wanted, mut bodies) =
                        (arena.of(self), mem::take(arena.of_mut(&mut spent)));
                    if (bodies.len(), bodies.capacity()) != (wanted.len(), wanted.capacity()) {
                        return None;
                    }
                    for ((old_handle, old), (handle, new)) in zip(bodies.iter_mut(), wanted.iter())
                    {
                        if old_handle != handle {
                            return None;
                        }
                        let mut list = mem::take(own.of_mut(old));
                        list.0.clone_from(&own.of(new).0);
                        *old = own.clone_around(new, list);
                    }
                    Some(arena.clone_around(self, bodies))
                }
            }

            impl Overwrite for BroadPhaseBvh {
                fn clone_over(&self, mut spent: Self) -> Option<Self> {
                    type Lists = Vec<(u32, Vec<ColliderHandle>)>;
                    let path = ["pair_adjacency", "data"];
                    // SAFETY: As above.
                    let partners = unsafe { Field::<_, Lists>::named(self, path)? };
                    let mut lists = mem::take(partners.of_mut(&mut spent));
                    lists.resize_with(partners.of(self).len(), Default::default);
                    for (old, new) in zip(&mut lists, partners.of(self)) {
                        old.0 = new.0;
                        old.1.clone_from(&new.1);
                    }
                    Some(partners.clone_around(self, lists))
                }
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
    let mut edges = mem::take(list.of_mut(&mut spent));
    edges.truncate(wanted.len());
    for (old, new) in edges.iter_mut().zip(wanted) {
        *old = if is_same(pair.of(old), pair.of(new)) {
            pair.clone_around(new, mem::take(pair.of_mut(old)))
        } else {
            new.clone()
        };
    }
    edges.extend_from_slice(&wanted[edges.len()..]);
    list.clone_around(source, edges)
}

#[cfg(test)]
mod tests;
