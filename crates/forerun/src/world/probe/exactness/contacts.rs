//! The order in which the subject's contacts are solved.
//!
//! A pair takes a colour when it begins to touch, and its first manifold is solved in the order of
//! colours. Further manifolds come after all colours, mixed with those of every other body.

use super::rapier::prelude::*;
use super::touching::{colliders_of, touching};
use super::{Company, Doubt, Stage, Watch, fields};

impl Watch {
    pub(super) fn doubt_about_contacts(&mut self, stage: &Stage) -> Option<Doubt> {
        let before = std::mem::replace(
            &mut self.touching,
            touching(stage).map(colliders_of).collect(),
        );
        let mut parts = self.touching.as_flattened().iter();
        if let Some(body) = parts.find_map(|&collider| stage.cast.part(collider).movable) {
            return Some(Doubt::Movable(body));
        }
        let new = self.touching.iter().filter(|pair| !before.contains(pair));
        // The colours of a ball's pairs matter only if the solver comes to move it.
        let is_ball = stage.corrected.way_of(stage.subject).is_some();
        self.has_odd_colours = !self.touching.is_empty()
            && (self.has_odd_colours || !are_coloured_alike(stage, new.copied().collect()));
        if self.has_odd_colours && !is_ball && !stage.body().is_sleeping() {
            return Some(Doubt::SeveralSurfaces);
        }
        if stage.body().is_sleeping() {
            return None;
        }

        let counts = || {
            touching(stage)
                .map(solved_manifolds)
                .filter(|&count| count > 0)
        };
        let (coloured, manifolds) = (counts().count(), counts().sum::<usize>());
        if manifolds < 2 {
            return None;
        }
        // Those of two pairs would come in the order of the live world's list of pairs.
        if counts().filter(|&count| count > 1).count() > 1
            || self.has_odd_colours
            || self.runs_out_of_colours(stage)
        {
            return Some(Doubt::SeveralSurfaces);
        }
        let company = || {
            *self
                .company
                .get_or_init(|| stage.level.company(self.flight_seconds))
        };
        let is_mixed = manifolds - coloured > 1 && company() > Company::None;
        let is_out_of_turn = coloured > 1 && company() == Company::Crowd;
        (is_mixed || is_out_of_turn).then_some(Doubt::SolverOrder)
    }

    /// A body that is removed in mid-contact never gives its slot's colours back.
    fn runs_out_of_colours(&self, stage: &Stage) -> bool {
        let live = stage.cast.actor(stage.subject).live;
        let free = self
            .free_colours
            .get_or_init(|| fields::taken_colours(stage.level.physics, live).count_zeros());
        self.touching.len() > *free as usize
    }
}

fn solved_manifolds(pair: &ContactPair) -> usize {
    let is_solved = |manifold: &&ContactManifold| {
        manifold
            .data
            .solver_flags
            .contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
            && !manifold.data.solver_contacts.is_empty()
    };
    pair.solver_manifolds().iter().filter(is_solved).count()
}

/// Pairs that begin in one step take their colours in the order of the other body's slot. If two
/// have one body, or none, their places in the live world's list of pairs decide.
fn are_coloured_alike(stage: &Stage, new: Vec<[ColliderHandle; 2]>) -> bool {
    let slots_of_other = |pair: [ColliderHandle; 2]| {
        let parents = pair.map(|collider| stage.physics.colliders[collider].parent());
        let other = parents[usize::from(parents[0] == Some(stage.subject))];
        other.map_or([u32::MAX; 2], |copy| {
            [copy, stage.cast.actor(copy).live].map(|body| body.into_raw_parts().0)
        })
    };
    let mut slots: Vec<[u32; 2]> = new.into_iter().map(slots_of_other).collect();
    slots.sort_unstable();
    slots.is_sorted_by(|[_, earlier], [_, later]| earlier < later)
}
