//! What must hold of a state that was put together rather than stepped to: by a prune, a load or an
//! adoption. Debug builds check it.

use super::rapier::prelude::*;
use super::{Resistance, State};

/// The invariant that does not hold.
type Checked = Result<(), &'static str>;

impl State {
    /// The same state. A debug build panics if its parts disagree.
    #[track_caller]
    pub(super) fn debug_checked(self) -> Self {
        debug_assert_eq!(self.check_invariants(), Ok(()));
        self
    }

    fn check_invariants(&self) -> Checked {
        check_sets(&self.physics)?;
        check_graphs(&self.physics)?;
        self.check_edits()?;
        self.check_corrections()?;
        self.check_watched_pairs()
    }

    fn check_edits(&self) -> Checked {
        let (edits, physics) = (&self.edits, &self.physics);
        require(
            edits.are_pending || (edits.bodies.is_empty() && edits.colliders.is_empty()),
            "edits are listed, but none is pending",
        )?;
        require(
            edits.shapes.keys().all(|key| edits.colliders.contains(key)),
            "an old shape is kept for a collider that was not edited",
        )?;
        let mut touched = self.journal.touched_joints(&physics.impulse_joints);
        require(
            self.journal.has_gaps() || touched.all(|joint| self.journal.has_touched(joint)),
            "the journal's list and its set of touched joints differ",
        )?;
        require(
            self.has_soft_state || physics.soft_bodies.is_empty(),
            "there are soft bodies that no record knows of",
        )
    }

    fn check_corrections(&self) -> Checked {
        require(
            !self.is_plain || self.memory.outdated().next().is_none(),
            "a plain world has contacts that only the corrections would mend",
        )?;
        let mut resistances = self.resistances.0.values();
        require(
            resistances.all(|&resistance| resistance != Resistance::default()),
            "a resistance of zero is listed",
        )
    }

    fn check_watched_pairs(&self) -> Checked {
        let (awake, asleep) = (&self.watched_pairs.awake, &self.watched_pairs.asleep);
        require(
            awake.keys().all(|(first, second)| first < second),
            "a watched pair has its higher collider first",
        )?;
        require(
            asleep
                .keys()
                .all(|&(first, second)| asleep.contains_key(&(second, first))),
            "a sleeping pair is listed only one way round",
        )
    }
}

fn check_sets(physics: &PhysicsWorld) -> Checked {
    let (bodies, colliders) = (&physics.bodies, &physics.colliders);
    for (handle, body) in bodies.iter() {
        for &collider in body.colliders() {
            let parent = colliders.get(collider).and_then(Collider::parent);
            require(
                parent == Some(handle),
                "a body lists a collider that is not its own",
            )?;
        }
    }
    let mut parents = colliders
        .iter()
        .filter_map(|(_, collider)| collider.parent());
    require(
        parents.all(|body| bodies.contains(body)),
        "a collider's body is missing",
    )?;
    let mut jointed = physics
        .impulse_joints
        .iter()
        .flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
    require(
        jointed.all(|body| bodies.contains(body)),
        "a joint's body is missing",
    )
}

/// A prune relinks the lists through which each collider finds its pairs.
fn check_graphs(physics: &PhysicsWorld) -> Checked {
    let graphs = &physics.narrow_phase;
    let ends_of_contact = |pair: &ContactPair| [pair.collider1, pair.collider2];
    check_graph(
        &physics.colliders,
        graphs.contact_pairs().map(ends_of_contact),
        |collider| graphs.contact_pairs_with(collider).map(ends_of_contact),
    )?;
    let ends_of_intersection = |(first, second, _)| [first, second];
    check_graph(
        &physics.colliders,
        graphs.intersection_pairs().map(ends_of_intersection),
        |collider| {
            graphs
                .intersection_pairs_with(collider)
                .map(ends_of_intersection)
        },
    )
}

/// The pairs of a removed collider stay until the next step, so only the others' lists count.
fn check_graph<List: Iterator<Item = [ColliderHandle; 2]>>(
    colliders: &ColliderSet,
    pairs: impl Iterator<Item = [ColliderHandle; 2]>,
    list_of: impl Fn(ColliderHandle) -> List,
) -> Checked {
    let mut unlisted = pairs
        .flatten()
        .filter(|&end| colliders.contains(end))
        .count();
    for (collider, _) in colliders.iter() {
        for pair in list_of(collider) {
            require(
                pair.contains(&collider),
                "a collider lists a pair of two others",
            )?;
            // This also ends a list that loops.
            unlisted = unlisted.checked_sub(1).ok_or("a pair is listed twice")?;
        }
    }
    require(unlisted == 0, "a pair is missing from a collider's list")
}

fn require(holds: bool, otherwise: &'static str) -> Checked {
    holds.then_some(()).ok_or(otherwise)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_disagrees_is_found() {
        let mut state = State::new(0);
        assert_eq!(state.check_invariants(), Ok(()));
        std::sync::Arc::make_mut(&mut state.watched_pairs.asleep)
            .insert(((0, 0), (1, 0)), Vec::new());
        assert_eq!(
            state.check_invariants(),
            Err("a sleeping pair is listed only one way round")
        );
        state.edits.bodies.insert((0, 0));
        assert_eq!(
            state.check_invariants(),
            Err("edits are listed, but none is pending")
        );
    }

    #[test]
    fn a_list_that_skips_a_pair_or_loops_is_found() {
        let mut colliders = ColliderSet::new();
        let pair = [(); 2].map(|()| colliders.insert(ColliderBuilder::ball(1.0)));
        let check = |times| {
            check_graph(&colliders, [pair].into_iter(), |_| {
                std::iter::repeat_n(pair, times)
            })
        };
        assert_eq!(check(1), Ok(()));
        assert_eq!(check(0), Err("a pair is missing from a collider's list"));
        assert_eq!(check(usize::MAX), Err("a pair is listed twice"));
    }
}
