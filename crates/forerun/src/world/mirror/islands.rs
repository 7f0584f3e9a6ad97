//! The islands, without those of some bodies. The others keep their ids.

use serde::{Deserialize, Serialize};

use super::narrow_phase::Renumbering;
use super::rapier::prelude::*;
use super::recode;

/// Mirrors `IslandManager`, which groups bodies twice: in chunks that wake together, and in
/// islands that are connected.
#[derive(Serialize, Deserialize)]
pub struct Islands {
    active_set_epoch: u32,
    chunks: Slots<Vec<RigidBodyHandle>>,
    awake_chunk: Option<usize>,
    free_chunks: Vec<usize>,
    islands: Slots<Island>,
    free_islands: Vec<u32>,
    contact_link_locs: Vec<(u32, u32)>,
    joint_link_locs: Vec<(JointLinkKey, (u32, u32))>,
    removal_journal: Vec<[RigidBodyHandle; 2]>,
    split_island: Option<u32>,
    sleep_scan_stamp: u32,
    bootstrapped: bool,
}

/// Mirrors parry's `VecMap`.
#[derive(Serialize, Deserialize)]
struct Slots<T> {
    len: usize,
    items: Vec<Option<T>>,
}

#[derive(Serialize, Deserialize)]
struct Island {
    bodies: Vec<RigidBodyHandle>,
    /// An edge and its bodies.
    contact_links: Vec<(u32, [RigidBodyHandle; 2])>,
    joint_links: Vec<(JointLinkKey, [RigidBodyHandle; 2])>,
    constraint_remove_count: u32,
    split_denied_until: u32,
    sleeping: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum JointLinkKey {
    Impulse(ImpulseJointHandle),
    MultibodyChain { multibody: u64, ordinal: u32 },
    SoftAttachment { soft_body: u64, ordinal: u32 },
    SoftProxyChain { soft_body: u64, ordinal: u32 },
}

impl Islands {
    /// Whether no step has used these yet.
    pub fn is_new(&self) -> bool {
        !self.bootstrapped
    }

    /// Without the attachments of each soft body whose root has left its island.
    pub fn without_loose_attachments(mut self) -> Option<IslandManager> {
        self.joint_link_locs.clear();
        for (id, island) in (0..).zip(&mut self.islands.items) {
            let Some(island) = island else { continue };
            island.joint_links.retain(|(key, [root, _])| {
                !matches!(key, JointLinkKey::SoftAttachment { .. }) || island.bodies.contains(root)
            });
            let links = (0..).zip(&island.joint_links);
            self.joint_link_locs
                .extend(links.map(|(index, &(key, _))| (key, (id, index))));
        }
        recode(&self)
    }

    /// Sets of bodies that must stay or go together.
    pub fn groups(&self) -> impl Iterator<Item = &[RigidBodyHandle]> {
        let islands = self
            .islands
            .items
            .iter()
            .flatten()
            .map(|island| &island.bodies);
        islands
            .chain(self.chunks.items.iter().flatten())
            .map(Vec::as_slice)
    }

    /// The bodies that the next step will look at, awake or not. `None` before the first step.
    pub fn busy_bodies(&self) -> Option<impl Iterator<Item = RigidBodyHandle>> {
        let islands = (0..).zip(&self.islands.items).filter_map(|(id, island)| {
            island
                .as_ref()
                .filter(|island| !island.sleeping || self.split_island == Some(id))
        });
        let unlinked = self.removal_journal.as_flattened();
        self.bootstrapped.then(|| {
            islands
                .flat_map(|island| &island.bodies)
                .chain(unlinked)
                .copied()
        })
    }

    /// There will be ids for up to `most_bodies` new chunks and islands.
    pub fn without(
        mut self,
        is_left_out: impl Fn(RigidBodyHandle) -> bool,
        edges: &Renumbering,
        most_bodies: usize,
    ) -> Option<IslandManager> {
        let goes = |bodies: &[RigidBodyHandle]| bodies.first().copied().is_some_and(&is_left_out);
        let chunk_ids =
            self.chunks
                .remove(|bodies| goes(bodies), self.free_chunks.len(), most_bodies);
        self.free_chunks.splice(..0, chunk_ids);
        let island_ids = self.islands.remove(
            |island| goes(&island.bodies),
            self.free_islands.len(),
            most_bodies,
        );
        self.free_islands
            .splice(..0, island_ids.into_iter().map(|id| id as u32));

        edges.compact(&mut self.contact_link_locs);
        for island in self.islands.items.iter_mut().flatten() {
            for (edge, _) in &mut island.contact_links {
                *edge = edges.of(*edge)?;
            }
        }
        recode(&self)
    }
}

impl<T> Slots<T> {
    /// Empties slots, and returns the ids to put at the bottom of the stack of free ones.
    ///
    /// With no free id, rapier takes the count of islands as the next. That count is now lower, so
    /// the ids that the whole world would use are listed. Beneath them, never reached, go the
    /// emptied ones, as rapier sizes its tables by the count of used and free ids.
    fn remove(
        &mut self,
        goes: impl Fn(&T) -> bool,
        free_ids: usize,
        spare_ids: usize,
    ) -> Vec<usize> {
        let first_unused = self.len + free_ids;
        let emptied = (0..)
            .zip(&mut self.items)
            .filter_map(|(id, item)| item.take_if(|item| goes(item)).map(|_| id));
        let mut ids: Vec<usize> = emptied.collect();
        self.len -= ids.len();
        ids.extend((first_unused..=first_unused + spare_ids).rev());
        ids
    }
}
