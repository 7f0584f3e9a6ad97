//! The trait that makes a game predictable.

use serde::{Deserialize, Serialize};

use super::any_world::AnyWorld;
use crate::predict::fork::Fork;

/// A game that advances in fixed ticks, and whose whole state is in this value.
///
/// The next state must depend only on the present state and the input: no clock, no global, no
/// hash-map order and nothing mutable that clones share. If it holds a physics world, implement
/// [`Physical`] too.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::prelude::*;
///
/// #[derive(Clone)]
/// struct Lift { height: i32 }
///
/// impl Simulation for Lift {
///     type Input = i32;
///     fn advance(&mut self, speed: &i32) {
///         self.height += speed;
///     }
/// }
///
/// let lift = Lift { height: 0 };
/// let prediction = lift.fork().hold(2).run(60)?;
/// assert_eq!((lift.height, prediction.end().height), (0, 120));
/// # Ok::<(), forerun::PredictError>(())
/// ```
pub trait Simulation: Clone + Send + Sync {
    /// What the players do during one tick.
    type Input;

    /// Plays one tick.
    fn advance(&mut self, input: &Self::Input);

    /// A copy to edit and run ahead. Nothing done to it affects `self`.
    fn fork(&self) -> Fork<Self> {
        Fork::new(self.clone())
    }

    /// The present state, kept in memory for [`restore`](Self::restore).
    fn snapshot(&self) -> Snapshot<Self> {
        Snapshot(self.clone())
    }

    /// Goes back to a snapshot, which stays usable.
    fn restore(&mut self, snapshot: &Snapshot<Self>) {
        self.clone_from(&snapshot.0);
    }
}

/// A [`Simulation`] that holds a physics world. Its predictions have trajectories and events.
/// The front page of the `forerun` crate has a whole game.
///
/// ```text
/// impl Physical for Game {
///     type World = World;
///     fn world(&self) -> &World { &self.world }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say where its physics world is",
    label = "this needs `{Self}: Physical`",
    note = "add `impl Physical for {Self} {{ type World = World; fn world(&self) -> &World {{ &self.world }} }}`",
    note = "a game with no world makes its `Preview`, `Lookahead`, `Timeline` or `Rollback` with `without_world`"
)]
pub trait Physical: Simulation {
    /// `forerun::d2::World` or `forerun::d3::World`.
    type World: AnyWorld;

    /// The world, which [`advance`](Simulation::advance) steps at most once. It may also replace
    /// the world, to restart a round or change level.
    fn world(&self) -> &Self::World;
}

/// A frozen state of a [`Simulation`], which it derefs to. It saves to the same bytes as the
/// simulation did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot<S>(S);

impl<S> std::ops::Deref for Snapshot<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}
