//! The narrow phase, without some of its contact pairs or made from a list of them.
//!
//! The order of pairs decides the order of solving, so those that stay keep theirs.

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;
use super::recode;

/// Ends a list of edges.
const END: u32 = u32::MAX;

/// Mirrors `NarrowPhase`. "Edge" is rapier's name for the index of a contact pair.
#[derive(Serialize, Deserialize)]
pub struct Contacts {
    contacts: Graph<ContactPair>,
    intersections: Graph<Intersection>,
    /// For each collider's slot, its generation and its node in each graph.
    graph_indices: Vec<(u32, [u32; 2])>,
    body_solver_color_masks: Vec<u128>,
    pair_solver_hints: Vec<u16>,
    /// Buckets of an edge and a manifold's index.
    solver_contact_graph: Vec<Vec<(u32, u32)>>,
    solver_graph_valid: bool,
    solver_graph_epochs: [u32; 2],
    force_event_pairs: Vec<u32>,
    force_event_pos: Vec<u32>,
    force_event_flagged: Vec<u32>,
    force_list_valid: bool,
}

#[derive(Serialize, Deserialize)]
struct Graph<Pair> {
    /// Each collider, and the heads of its two lists of edges.
    nodes: Vec<(ColliderHandle, [u32; 2])>,
    edges: Vec<Edge<Pair>>,
}

#[derive(Serialize, Deserialize)]
struct Edge<Pair> {
    pair: Pair,
    next: [u32; 2],
    prev: [u32; 2],
    node: [u32; 2],
}

/// Mirrors `IntersectionPair`.
#[derive(Serialize, Deserialize)]
struct Intersection {
    intersecting: bool,
    start_event_emitted: bool,
}

/// For each edge, its new index if it stays.
pub struct Renumbering(Vec<Option<u32>>);

impl Renumbering {
    pub fn keeping(stays: impl Iterator<Item = bool>) -> Self {
        let mut indices = 0..;
        Self(
            stays
                .map(|stays| if stays { indices.next() } else { None })
                .collect(),
        )
    }

    pub fn of(&self, edge: u32) -> Option<u32> {
        *self.0.get(edge as usize)?
    }

    /// Shortens a list that has an item for each edge.
    pub fn compact<T>(&self, by_edge: &mut Vec<T>) {
        let mut edges = self.0.iter();
        by_edge.retain(|_| edges.next().is_some_and(Option::is_some));
    }

    /// Renumbers the edge in each item, and drops those whose edge goes.
    pub fn apply<T>(&self, items: &mut Vec<T>, edge_of: impl Fn(&mut T) -> &mut u32) {
        items.retain_mut(|item| {
            let edge = edge_of(item);
            self.of(*edge).map(|new| *edge = new).is_some()
        });
    }
}

impl Contacts {
    pub fn renumbered(mut self, edges: &Renumbering) -> Option<NarrowPhase> {
        self.contacts.relink(edges);
        edges.compact(&mut self.contacts.edges);
        edges.compact(&mut self.pair_solver_hints);
        edges.compact(&mut self.force_event_pos);
        edges.apply(&mut self.force_event_pairs, |edge| edge);
        edges.apply(&mut self.force_event_flagged, |edge| edge);
        for bucket in &mut self.solver_contact_graph {
            edges.apply(bucket, |(edge, _)| edge);
        }
        recode(&self)
    }

    /// A narrow phase with just these pairs and their solver hints, in which `body` has taken these
    /// solver colours.
    pub fn of_one_body(
        body: RigidBodyHandle,
        colours: u128,
        contacts: Vec<(ContactPair, u16)>,
        intersections: Vec<([ColliderHandle; 2], bool)>,
    ) -> Option<NarrowPhase> {
        let mut new: Self = recode(&NarrowPhase::new())?;
        new.body_solver_color_masks = vec![0; body.into_raw_parts().0 as usize];
        new.body_solver_color_masks.push(colours);
        for (pair, hint) in contacts {
            new.pair_solver_hints.push(hint);
            new.contacts.link([pair.collider1, pair.collider2], pair);
        }
        for (colliders, intersecting) in intersections {
            let pair = Intersection {
                intersecting,
                start_event_emitted: intersecting,
            };
            new.intersections.link(colliders, pair);
        }
        for (graph, nodes) in [&new.contacts.nodes, &new.intersections.nodes]
            .iter()
            .enumerate()
        {
            for (node, (collider, _)) in (0..).zip(*nodes) {
                let (slot, generation) = collider.into_raw_parts();
                let slots = new.graph_indices.len().max(slot as usize + 1);
                new.graph_indices.resize(slots, (END, [END; 2]));
                let entry = &mut new.graph_indices[slot as usize];
                (entry.0, entry.1[graph]) = (generation, node);
            }
        }
        recode(&new)
    }
}

impl<Pair> Graph<Pair> {
    fn link(&mut self, colliders: [ColliderHandle; 2], pair: Pair) {
        let edge = self.edges.len() as u32;
        let node = colliders.map(|collider| self.node_of(collider));
        let next = [0, 1].map(|side| {
            let (_, heads) = &mut self.nodes[node[side] as usize];
            let next = std::mem::replace(&mut heads[side], edge);
            if next != END {
                self.edges[next as usize].prev[side] = edge;
            }
            next
        });
        self.edges.push(Edge {
            pair,
            next,
            prev: [END; 2],
            node,
        });
    }

    /// Adds it if it is missing.
    fn node_of(&mut self, collider: ColliderHandle) -> u32 {
        let found = self.nodes.iter().position(|node| node.0 == collider);
        found.unwrap_or_else(|| {
            self.nodes.push((collider, [END; 2]));
            self.nodes.len() - 1
        }) as u32
    }

    /// Makes each collider's lists skip the edges that go.
    fn relink(&mut self, edges: &Renumbering) {
        for (_, heads) in &mut self.nodes {
            for (side, head) in heads.iter_mut().enumerate() {
                let mut edge = std::mem::replace(head, END);
                let mut previous: Option<(u32, u32)> = None;
                while edge != END {
                    let next = std::mem::replace(&mut self.edges[edge as usize].next[side], END);
                    if let Some(new) = edges.of(edge) {
                        self.edges[edge as usize].prev[side] = previous.map_or(END, |(_, new)| new);
                        match previous {
                            Some((old, _)) => self.edges[old as usize].next[side] = new,
                            None => *head = new,
                        }
                        previous = Some((edge, new));
                    }
                    edge = next;
                }
            }
        }
    }
}
