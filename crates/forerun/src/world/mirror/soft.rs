//! What rapier's serde skips of a soft body. `Debug` is the only way to read it, and only the marks
//! of edits can be put back, by edits that change nothing else.

use std::fmt::Debug;
use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;

/// How `Debug` shows each skipped field that affects the motion, once it is not as loading leaves it.
const SIGNS_OF_LOSS: [&str; 7] = [
    " inverted: true",
    " orientation_unreliable: true",
    " overlap_states: [S",
    " overlap_warm: [S",
    " crossed_partners: [C",
    " rest_fit_pending: true",
    " prev_shape_matching_target: Some",
];

/// What rapier has noted of the edits that no step has taken in. **This is a file format.**
#[derive(Serialize, Deserialize)]
pub struct Marks {
    modified: bool,
    pub positions_modified: bool,
    attachments_modified: bool,
    torn_edges: Vec<usize>,
    torn_cells: Vec<usize>,
}

/// The skipped state of one soft body.
pub struct Skipped {
    pub marks: Marks,
    /// Some of it cannot be put back.
    pub is_lost: bool,
    /// It has moved since it was last checked for crossing itself.
    pub has_unswept_travel: bool,
}

impl Skipped {
    pub fn of(soft: &SoftBody) -> Self {
        let text = format!("{soft:?}");
        let marks = Marks {
            modified: text.contains(" modified: true"),
            positions_modified: text.contains(" positions_modified: true"),
            attachments_modified: text.contains(" attachments_modified: true"),
            torn_edges: torn(soft, soft.edges()),
            torn_cells: torn(soft, soft.cells()),
        };
        let is_mark_lost = (marks.positions_modified && untargeted_particle(soft).is_none())
            || (marks.attachments_modified && unattached_particle(soft).is_none());
        let mut travels = text.split(" crossing_sweep_travel: ").skip(1);
        Self {
            marks,
            is_lost: is_mark_lost || SIGNS_OF_LOSS.iter().any(|sign| text.contains(sign)),
            has_unswept_travel: soft.meshes().any(|mesh| mesh.self_contacts_enabled())
                && travels.any(|travel| !travel.starts_with("0.0,")),
        }
    }
}

fn torn(soft: &SoftBody, elements: &[impl Debug]) -> Vec<usize> {
    if !soft.has_pending_tears() {
        return Vec::new();
    }
    let is_torn = |&index: &usize| format!("{:?}", elements[index]).contains(" torn: true");
    (0..elements.len()).filter(is_torn).collect()
}

fn untargeted_particle(soft: &SoftBody) -> Option<usize> {
    let mut particles = soft.particles().iter();
    particles.position(|particle| particle.kinematic_target().is_none())
}

fn unattached_particle(soft: &SoftBody) -> Option<usize> {
    let attachments = soft.particle_attachments();
    let is_free = |&index: &usize| !attachments.iter().any(|tie| tie.particle as usize == index);
    (0..soft.num_particles()).find(is_free)
}

/// Has the next step renew the ties of `soft` to other bodies, if it has a particle to spare.
pub fn mark_attachments(soft: &mut SoftBody) {
    if let Some(spare) = unattached_particle(soft) {
        soft.attach_particle(spare, soft.root_body(), &RigidBodySet::new());
        soft.detach_particle(spare);
    }
}

/// Gives a set that has been through serde the `marks` of its bodies, in order, and its queue of
/// those whose ties the next step renews.
pub fn restore_edits(set: &mut SoftBodySet, marks: &[Marks], relinks: &[SoftBodyHandle]) {
    for &handle in relinks {
        if let Some(unchanged) = set.get(handle).cloned() {
            // Of this call, only the entry in the queue is kept.
            set.add_cluster(
                handle,
                &[0],
                &mut RigidBodySet::new(),
                &mut ColliderSet::new(),
            );
            set[handle] = unchanged;
        }
    }
    for ((_, soft), marks) in zip(set.iter_mut(), marks) {
        if marks.modified {
            soft.material_mut();
        }
        if let Some(particle) = untargeted_particle(soft).filter(|_| marks.positions_modified) {
            soft.set_particle_position(particle, soft.particle_position(particle));
        }
        if marks.attachments_modified {
            mark_attachments(soft);
        }
        marks
            .torn_edges
            .iter()
            .for_each(|&edge| soft.tear_edge(edge));
        marks
            .torn_cells
            .iter()
            .for_each(|&cell| soft.tear_cell(cell));
    }
}
