//! The world of a simulation that has none.

use std::convert::Infallible;

use super::any_world::{AnyWorld, BodyId};
use super::lineage::Lineage;
use super::sealed::Sealed;
use super::step_log::StepLog;

/// Stands for the world of a simulation that is not [`Physical`](crate::Physical). If a compiler
/// error names it and your game does hold a world, implement `Physical`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NoWorld;

impl Sealed for NoWorld {}

impl AnyWorld for NoWorld {
    type Body = Infallible;
    type Pose = ();
    type Vector = ();
    type Spin = ();
    type Event = Infallible;
    type Likeness = ();

    fn tick(&self) -> u64 {
        0
    }

    fn tick_seconds(&self) -> f32 {
        0.0
    }

    fn events(&self) -> &[Infallible] {
        &[]
    }

    fn bodies(&self) -> impl Iterator<Item = Infallible> {
        std::iter::empty()
    }

    fn changed_bodies(&self) -> impl Iterator<Item = Infallible> {
        std::iter::empty()
    }

    fn motion(&self, body: Infallible) -> Option<((), (), ())> {
        match body {}
    }

    fn is_at_rest(&self) -> bool {
        true
    }

    fn id(body: Infallible) -> BodyId {
        match body {}
    }

    fn is_hit(_: &Infallible, body: Infallible) -> bool {
        match body {}
    }

    fn bounce_of(_: &Infallible, body: Infallible) -> Option<(f32, ())> {
        match body {}
    }

    fn distance_between_hits(event: &Infallible, _: &Infallible) -> Option<f32> {
        match *event {}
    }

    #[inline]
    fn lineage(&self) -> &Lineage {
        &Lineage::NONE
    }

    #[inline]
    fn step_log(&self) -> Option<&StepLog<Infallible>> {
        None
    }

    fn revision(&self) -> u64 {
        0
    }

    fn looks(&self, _: &[Infallible]) -> Vec<u64> {
        Vec::new()
    }

    fn likeness(&self, _: Infallible) {}

    fn subject_of(event: &Infallible) -> [u32; 2] {
        match *event {}
    }

    #[inline]
    fn is_cheap_to_clone(&self) -> bool {
        true
    }

    #[inline]
    fn bodies_and_removals(&self) -> [u32; 2] {
        [0; 2]
    }

    fn displace((): &(), (): &(), (): &()) {}

    fn interpolate((): &(), (): &(), _: f32) {}

    fn transform_point((): &(), (): ()) {}

    fn to_xyz((): ()) -> [f32; 3] {
        [0.0; 3]
    }

    fn from_xyz(_: [f32; 3]) {}
}
