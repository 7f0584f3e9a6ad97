//! "What if I threw this now?", answered with no copy of the world.
//!
//! The body flies on a [`stage`]: a small rapier world, into which the [`level`]'s colliders are
//! copied as the body comes near them. Against fixed colliders that gives the real motion, bit for
//! bit, and [`exactness`] watches for the first step of which that is not certain.

mod borrowed;
mod error;
mod exactness;
mod flight;
mod level;
mod motion;
mod run;
mod source;
mod stage;

use std::fmt;

use forerun_core::job::Budget;
use forerun_core::{Physical, Prediction, Sample, Trajectory};

use super::dispatcher::Dispatcher;
use super::rapier::prelude::*;
use super::{
    Event, Key, Pair, RapierSets, Resistance, World, WorldError, collector, corrections, hits,
    mirror, rapier, state, validate,
};
pub use borrowed::BorrowedWorld;
pub use error::ProbeError;
pub use flight::{Doubt, Flight};
use source::Source;

/// One body's flight through a world that is only read. Set options, then [`run`](Self::run).
///
/// It is made by [`World::probe`] or [`World::probe_launch`]. Its cost depends on the length of the
/// flight, not on the size of the level. None of the game's code runs, so it has only the forces and
/// hooks that you give it here.
#[must_use = "a probe does nothing until it is run"]
pub struct Probe<'a> {
    source: Source<'a>,
    subject: Subject<'a>,
    ignored: Vec<RigidBodyHandle>,
    predicted: &'a [Trajectory<World>],
    hooks: Option<&'a dyn PhysicsHooks>,
    resistance: Option<Resistance>,
    edits: Vec<Edit<'a>>,
    conditions: Vec<Condition<'a>>,
    last_hit: Option<u32>,
    stops_at_rest: bool,
    budget: Budget,
}

type Edit<'a> = Box<dyn FnMut(&mut RigidBody) + 'a>;
type Condition<'a> = Box<dyn FnMut(&Sample<World>) -> bool + 'a>;

/// The body that flies.
enum Subject<'a> {
    New(Box<(RigidBody, Collider)>),
    Launched(RigidBodyHandle, Box<dyn FnOnce(&mut RigidBody) + 'a>),
}

impl World {
    /// Asks what a dynamic body would do if [`insert`](Self::insert) added it now.
    ///
    /// ```
    /// # #[cfg(feature = "2d")] {
    /// use forerun::d2::prelude::*;
    ///
    /// let mut world = World::new();
    /// world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.1))?;
    /// let body = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::new(4.0, 6.0));
    /// let collider = ColliderBuilder::ball(0.1);
    ///
    /// let flight = world.probe(body.clone(), collider.clone()).run(120)?;
    /// assert_eq!(flight.exact_ticks(), 120);
    ///
    /// let (grenade, _) = world.insert(body, collider)?;
    /// for point in flight.trajectory().path() {
    ///     assert_eq!(point, world[grenade].translation());
    ///     world.step();
    /// }
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probe(&self, body: impl Into<RigidBody>, collider: impl Into<Collider>) -> Probe<'_> {
        Probe::new(
            Source::Own(self),
            Subject::New(Box::new((body.into(), collider.into()))),
        )
    }

    /// Asks what a dynamic body that exists, such as a golf ball at rest, would do after
    /// `launch(&mut world[body])`. `launch` is given a copy of it.
    pub fn probe_launch<'a>(
        &'a self,
        body: RigidBodyHandle,
        launch: impl FnOnce(&mut RigidBody) + 'a,
    ) -> Probe<'a> {
        Probe::new(Source::Own(self), Subject::Launched(body, Box::new(launch)))
    }
}

impl<'a> BorrowedWorld<'a> {
    /// As [`World::probe`].
    pub fn probe(self, body: impl Into<RigidBody>, collider: impl Into<Collider>) -> Probe<'a> {
        let subject = Subject::New(Box::new((body.into(), collider.into())));
        Probe::new(Source::Borrowed(Box::new(self)), subject)
    }

    /// As [`World::probe_launch`].
    pub fn probe_launch(
        self,
        body: RigidBodyHandle,
        launch: impl FnOnce(&mut RigidBody) + 'a,
    ) -> Probe<'a> {
        let subject = Subject::Launched(body, Box::new(launch));
        Probe::new(Source::Borrowed(Box::new(self)), subject)
    }
}

impl<'a> Probe<'a> {
    fn new(source: Source<'a>, subject: Subject<'a>) -> Self {
        Self {
            source,
            subject,
            ignored: Vec::new(),
            predicted: &[],
            hooks: None,
            resistance: None,
            edits: Vec::new(),
            conditions: Vec::new(),
            last_hit: None,
            stops_at_rest: false,
            budget: Budget::UNLIMITED,
        }
    }

    /// Ignores `bodies`, such as the thrower. Calls add up. The real body must miss them, or pass
    /// through them by collision groups or a contact filter. If it collides with one, the flight is
    /// wrong from that tick, whatever [`Flight::exact_ticks`] says.
    pub fn ignore(mut self, bodies: impl IntoIterator<Item = RigidBodyHandle>) -> Self {
        self.ignored.extend(bodies);
        self
    }

    /// Moves the other bodies along their trajectories in `prediction`, which may be from an earlier
    /// tick. By default, and after it ends, they keep their velocity. Bodies spawned during it are
    /// ignored. [`Flight::exact_ticks`] assumes that it comes true, unless it has a stride or has
    /// already proved wrong.
    pub fn others_follow<S: Physical<World = World>>(
        mut self,
        prediction: &'a Prediction<S>,
    ) -> Self {
        self.predicted = prediction.trajectories();
        self
    }

    /// Calls `edit` on the body before each tick, after any given earlier: for wind, or a planet's
    /// pull. Give it the function that the game calls on the real body before each step, or
    /// `|_| {}` if the game's edits end with the launch.
    pub fn before_each_tick(mut self, edit: impl FnMut(&mut RigidBody) + 'a) -> Self {
        self.edits.push(Box::new(edit));
        self
    }

    /// The hooks that the game gives to [`World::step_with_hooks`], or `&()` if it has none. They
    /// see the live world's handles, bodies and colliders, so the first call of one copies those
    /// two sets, which takes longer in a larger level.
    pub fn hooks(mut self, hooks: &'a dyn PhysicsHooks) -> Self {
        self.hooks = Some(hooks);
        self
    }

    /// The resistance that the game will [give](World::set_resistance) the body's colliders. Without
    /// this a new body has none, and one that exists has its own.
    pub fn resistance(mut self, resistance: Resistance) -> Self {
        self.resistance = Some(resistance);
        self
    }

    /// Stops after the tick of the body's `count`th [hit](Event::Hit), counting from 1.
    pub fn until_hit(mut self, count: u32) -> Self {
        self.last_hit = Some(count);
        self
    }

    /// Stops after the first tick that leaves the body asleep.
    pub fn until_rest(mut self) -> Self {
        self.stops_at_rest = true;
        self
    }

    /// Stops after the first tick whose sample makes `condition` true, or one given earlier.
    pub fn until(mut self, condition: impl FnMut(&Sample<World>) -> bool + 'a) -> Self {
        self.conditions.push(Box::new(condition));
        self
    }

    /// Stops with [`Stop::OutOfBudget`](forerun_core::Stop::OutOfBudget) when `budget` is spent, so
    /// that a slow frame draws a shorter arc. Its time runs from [`run`](Self::run).
    pub fn within(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }
}

impl fmt::Debug for Probe<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Probe")
            .field("source", &self.source)
            .finish_non_exhaustive()
    }
}
