//! The first tick on which another body may get to the subject, or knock a third one into it.

use std::collections::{BTreeMap, BTreeSet};

use super::heap::Heap;
use super::motion::{box_around, gap_between};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::reach::Reach;
use super::{Key, Level};

/// What a body hits may go this many times as fast as it does.
const RELAY: f32 = 2.0;
/// In length units: how much further than that a push is followed, along a row or a long body.
const LONGEST_ROW: f32 = 20.0;
/// In `f32::EPSILON`s of a coordinate: more than rounding moves a box by.
const ROUNDING: f32 = 8.0;

struct Search<'s, 'a> {
    level: &'s Level<'a>,
    /// A box around the subject for each tick that is still thought safe.
    way: &'s [Aabb],
    whole_way: Aabb,
    /// The body that ends it.
    threat: Option<RigidBodyHandle>,
    heaps: Vec<Heap>,
    /// The index of each body's heap.
    places: BTreeMap<Key, usize>,
    /// The heaps that are awake and at rest.
    resting: Vec<usize>,
    /// The heaps that were at rest and may be hit: how soon, and the most speed that they get.
    hit: BTreeMap<usize, (f32, f32)>,
    /// Those whose reach is settled.
    moved: BTreeSet<usize>,
}

impl Level<'_> {
    /// For a subject with a box for each tick in `way`: how many ticks are safe, and the body that
    /// ends them. `None` if all are.
    pub fn first_threat(&self, way: &[Aabb]) -> Option<(usize, RigidBodyHandle)> {
        let whole_way = way.iter().copied().reduce(|all, one| all.merged(&one))?;
        if self.subject_groups.is_empty() {
            return None;
        }
        let mut search = Search {
            level: self,
            way,
            whole_way,
            threat: None,
            heaps: Vec::new(),
            places: BTreeMap::new(),
            resting: Vec::new(),
            hit: BTreeMap::new(),
            moved: BTreeSet::new(),
        };
        let reaches = search.reaches_of_the_moving();
        reaches.iter().for_each(|reach| search.cut_way(reach));
        reaches.iter().for_each(|reach| search.find_hits(reach));
        search.follow_hits();
        Some((search.way.len(), search.threat?))
    }
}

impl Search<'_, '_> {
    /// Those of the bodies that move already, or that the next step will set moving.
    fn reaches_of_the_moving(&mut self) -> Vec<Reach> {
        let (level, seconds) = (self.level, self.seconds());
        let mut reaches = Vec::new();
        for mover in &level.movers {
            if level.solids_of(mover.body).next().is_none() {
                continue;
            }
            reaches.extend(level.course_of(mover, seconds));
            if !level.is_free(mover.handle) {
                reaches.extend(level.sequel_of(mover).filter(|reach| self.is_near(reach)));
            }
        }
        let awake = level.movers.iter().map(|mover| mover.handle);
        for handle in awake.chain(level.stirred()) {
            if !level.is_free(handle) || self.places.contains_key(&handle.into_raw_parts()) {
                continue;
            }
            let body = &level.physics.bodies[handle];
            if self.is_near(&level.spread_of(handle, body.position(), body.vels())) {
                let index = self.heap_of(handle);
                let mut bodies = self.heaps[index].bodies.iter();
                if bodies.all(|&body| level.is_at_rest(body)) {
                    self.resting.push(index);
                } else {
                    self.moved.insert(index);
                }
            }
        }
        let loose = self.moved.iter().map(|&index| &self.heaps[index]);
        let pushers = reaches.iter().chain(loose.clone().map(|heap| &heap.reach));
        let sped_up = Vec::from_iter(loose.map(|heap| sped_up(heap, pushers.clone(), seconds)));
        reaches.extend(sped_up);
        reaches
    }

    /// Ends the way before the first tick on which `reach` meets it.
    fn cut_way(&mut self, reach: &Reach) {
        if !reach.is_solid || !reach.meets(&padded(&self.whole_way), [0.0, self.seconds()]) {
            return;
        }
        let is_met = |(ticks, place): (usize, &Aabb)| {
            let from = ticks as f32 * self.level.tick_seconds();
            reach.meets(&padded(place), [from, self.seconds_after(ticks + 1)])
        };
        if let Some(safe_ticks) = self.way.iter().enumerate().position(is_met) {
            self.way = &self.way[..safe_ticks];
            self.threat = Some(reach.body);
        }
    }

    /// Bounces that add energy can take a body anywhere.
    fn cut_way_at_bumper(&mut self, reach: &Reach, bumper: &Aabb) {
        let time = reach.first_meeting(bumper, self.seconds());
        let safe_ticks = time.map(|time| (time / self.level.tick_seconds()) as usize);
        if let Some(safe_ticks) = safe_ticks.filter(|&ticks| ticks < self.way.len()) {
            self.way = &self.way[..safe_ticks];
            self.threat = Some(reach.body);
        }
    }

    /// Notes the heaps at rest that `reach` may hit.
    fn find_hits(&mut self, reach: &Reach) {
        let (level, end) = (self.level, self.seconds());
        if self.way.is_empty() {
            return;
        }
        let range = level.physics.integration_parameters.prediction_distance();
        let meets = |place: &Aabb| reach.meets(&place.loosened(range.max(0.0)), [0.0, end]);
        let mut targets = Vec::new();
        for collider in level.still_colliders(meets) {
            let collider = &level.physics.colliders[collider];
            let margin = (range + collider.contact_skin()).max(0.0);
            let place = || collider.compute_aabb().loosened(margin);
            if collider.is_sensor() {
                continue;
            }
            if collider.restitution().max(reach.restitution) > 1.0 && reach.mass.is_finite() {
                self.cut_way_at_bumper(reach, &place());
            }
            if let Some(body) = collider.parent().filter(|&body| level.is_free(body)) {
                targets.push((self.heap_of(body), place()));
            }
        }
        let resting = self.resting.iter();
        targets.extend(resting.map(|&index| (index, self.heaps[index].reach.start)));
        for (index, place) in targets {
            if !self.moved.contains(&index)
                && let Some(time) = reach.first_meeting(&place, end)
            {
                let kick = self.heaps[index].kick_from(reach);
                let (since, speed) = self.hit.entry(index).or_insert((time, kick));
                (*since, *speed) = (since.min(time), speed.max(kick));
            }
        }
    }

    /// Sets those heaps moving, the earliest first.
    fn follow_hits(&mut self) {
        let is_earlier =
            |(_, a): &(&usize, &(f32, f32)), (_, b): &(&usize, &(f32, f32))| a.0.total_cmp(&b.0);
        while let Some((&index, &(since, kick))) = self.hit.iter().min_by(is_earlier) {
            if since > self.seconds() {
                return;
            }
            self.hit.remove(&index);
            self.moved.insert(index);
            let mut reach = self.heaps[index].reach.clone();
            (reach.since, reach.speed) = (since, reach.speed + kick);
            self.cut_way(&reach);
            if self.distance_of(&reach) <= reach.range(self.seconds() - since) + self.longest_row()
            {
                self.find_hits(&reach);
            }
        }
    }

    fn heap_of(&mut self, body: RigidBodyHandle) -> usize {
        if let Some(&index) = self.places.get(&body.into_raw_parts()) {
            return index;
        }
        let (heap, index) = (self.level.heap_of(body), self.heaps.len());
        let keys = heap.bodies.iter().map(|body| body.into_raw_parts());
        self.places.extend(keys.map(|key| (key, index)));
        self.heaps.push(heap);
        index
    }

    /// Whether it, or what it hits, could get anywhere near the subject.
    fn is_near(&self, reach: &Reach) -> bool {
        let seconds = self.seconds();
        let fall = 0.5 * self.level.physics.gravity.length() * seconds * seconds;
        let range = reach.range(seconds).max(fall) + RELAY * reach.speed * seconds;
        self.distance_of(reach) <= range + self.longest_row()
    }

    fn distance_of(&self, reach: &Reach) -> f32 {
        gap_between(&reach.start, &self.whole_way).length()
    }

    fn longest_row(&self) -> f32 {
        LONGEST_ROW * self.level.physics.integration_parameters.length_unit
    }

    fn seconds(&self) -> f32 {
        self.seconds_after(self.way.len())
    }

    /// With a step more, as contacts and CCD look ahead.
    fn seconds_after(&self, ticks: usize) -> f32 {
        ticks as f32 * self.level.tick_seconds() + self.level.physics.integration_parameters.dt
    }
}

/// The reach of a heap that moves already, with the speed that any of `pushers` can add.
fn sped_up<'r>(heap: &Heap, pushers: impl Iterator<Item = &'r Reach>, seconds: f32) -> Reach {
    let mut reach = heap.reach.clone();
    let radius = reach.start.half_extents().max_element() + reach.range(seconds);
    let anywhere = box_around(reach.start.center(), radius);
    let kicks = pushers
        .filter(|other| {
            !std::ptr::eq(*other, &heap.reach) && other.meets(&anywhere, [0.0, seconds])
        })
        .map(|other| heap.kick_from(other));
    reach.speed += kicks.fold(0.0, f32::max);
    reach
}

fn padded(place: &Aabb) -> Aabb {
    let magnitude = place.mins.abs().max(place.maxs.abs());
    let margin = magnitude * (ROUNDING * f32::EPSILON);
    Aabb::new(place.mins - margin, place.maxs + margin)
}
