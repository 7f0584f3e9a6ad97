//! The running game, its inputs and its preview.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::{Entity, Resource};
use forerun::internal::Baseline;
use forerun::job::Budget;
use forerun::{Changes, Preview};

use super::mirror::Mirror;
use super::physics::prelude::{Pose, RigidBodyHandle, Vector, World};
use super::playable::{Owner, Playable};
use crate::warning::Warning;

/// More than a player can press between two ticks, and little delay if `send` is called on every frame.
const MAX_WAITING_INPUTS: usize = 16;

/// The running game. Insert it to start, and remove it to end.
///
/// The player acts through [`hold`](Self::hold) and [`send`](Self::send). Other changes go through
/// [`edit`](Self::edit) and [`replace`](Self::replace), so that the preview and the entities follow.
/// For a game that rolls back, see [`LiveRollback`](super::LiveRollback).
#[derive(Resource)]
pub struct Live<S: Playable, O: Owner<S> = S> {
    pub(super) owner: O,
    pub(super) mirror: Mirror,
    /// The calls on a rollback that the entities have yet to follow.
    pub(super) unfollowed: Vec<Changes<World>>,
    /// Tells it from another `Live` that takes its place.
    pub(super) identity: Arc<()>,
    held: S::Input,
    /// One for each of the next ticks.
    sent: VecDeque<S::Input>,
    supposed: Option<S::Input>,
    /// Whether the preview was last asked for with a supposed input.
    is_aimed: bool,
    preview: Option<(Preview<S>, Budget)>,
    /// The world when the plugin last looked.
    pub(super) known: Baseline,
    warnings: Warnings,
}

#[derive(Default)]
struct Warnings {
    too_many_inputs: Warning,
    no_preview: Warning,
    stale_handle: Warning,
    refused_prediction: Warning,
}

impl<S: Playable> Live<S> {
    /// A game that plays `held` on every tick, until another input is given.
    pub fn new(game: S, held: S::Input) -> Self {
        Self::of(game, held)
    }

    /// Plays `input` on one tick, in place of the held one: for `just_pressed`. It waits for that tick
    /// however many frames pass, after any sent earlier. If 16 are waiting it is dropped, with a warning.
    pub fn send(&mut self, input: S::Input) {
        if self.sent.len() < MAX_WAITING_INPUTS {
            self.sent.push_back(input);
        } else {
            self.warnings.too_many_inputs.give(format_args!(
                "`Live::send` dropped an input, as {MAX_WAITING_INPUTS} are waiting for their \
                 ticks: for one that lasts, use `Live::hold`"
            ));
        }
    }

    /// The game, to change between ticks. It is predicted anew, and bodies keep their entities. If
    /// the world is stepped, restored or replaced they get new ones, as after a [`replace`](Self::replace).
    pub fn edit(&mut self) -> &mut S {
        self.mirror.note_edit();
        if let Some(preview) = self.preview_mut() {
            preview.invalidate();
        }
        &mut self.owner
    }

    /// Goes on from another state: a restart, a restore or a loaded save. A handle may stand for
    /// another body there, so every entity is despawned and spawned anew. Sent inputs are dropped.
    pub fn replace(&mut self, game: S) {
        self.owner = game;
        self.sent.clear();
        self.start_over();
    }

    /// Plays a tick, and says whether that stepped the world: a game may skip a step.
    pub(super) fn play_tick(&mut self) -> bool {
        let input = self.sent.pop_front().unwrap_or_else(|| self.held.clone());
        self.mirror.poses.remember(self.owner.world());
        self.owner.advance(&input);
        if let Some(preview) = self.preview_mut() {
            preview.played(&input);
        }
        let change = self.known.change_to(self.owner.world());
        self.known = Baseline::of(self.owner.world());
        // The world names only the bodies that its last tick has changed.
        if change.is_replaced || change.check_one_step().is_err() {
            self.start_over();
        }
        change.has_stepped
    }
}

impl<S: Playable, O: Owner<S>> Live<S, O> {
    pub(super) fn of(owner: O, held: S::Input) -> Self {
        Self {
            known: Baseline::of(owner.game().world()),
            owner,
            mirror: Mirror::default(),
            unfollowed: Vec::new(),
            identity: Arc::new(()),
            held,
            sent: VecDeque::new(),
            supposed: None,
            is_aimed: false,
            preview: None,
            warnings: Warnings::default(),
        }
    }

    /// Updates `preview` on each frame, within `budget`, from the held, sent and aimed inputs.
    #[must_use]
    pub fn with_preview(mut self, mut preview: Preview<S>, budget: Budget) -> Self {
        preview.clear();
        self.preview = Some((preview, budget));
        self
    }

    /// The game, to read.
    pub fn game(&self) -> &S {
        self.owner.game()
    }

    /// Plays `input` on every tick from now on: for a stick, or a key that is down.
    pub fn hold(&mut self, input: S::Input) {
        self.held = input;
    }

    /// Has the preview show what would follow if `input` were [sent](Live::send) now. The game does
    /// not play it. It lasts one frame, so call it on each while the player aims.
    pub fn aim(&mut self, input: S::Input) {
        self.supposed = Some(input);
    }

    /// The entity that mirrors `body`, from the tick that inserts it to the one that removes it.
    #[must_use]
    pub fn entity(&self, body: RigidBodyHandle) -> Option<Entity> {
        self.mirror.entity(body)
    }

    /// Where `body` is drawn in this frame: between its poses before and after the last tick.
    #[must_use]
    pub fn drawn_pose(&self, body: RigidBodyHandle) -> Option<Pose> {
        self.mirror.pose(self.game().world(), body)
    }

    /// Draws `body` where it is until the next tick. Call it after a teleport.
    pub fn skip_interpolation(&mut self, body: RigidBodyHandle) {
        self.mirror.poses.skip(body);
    }

    /// The line to draw for `body`: its [drawn](Self::drawn_pose) position if it exists yet, and then
    /// its predicted one at each tick from the present on.
    ///
    /// If the budget is too small, the line is [an estimate](Preview::path_ahead) from predictions that are
    /// a few frames old. While you [`aim`](Self::aim), it then starts where the body was when that prediction began. The
    /// [`preview`](Self::preview) says whether it
    /// [is up to date](Preview::is_up_to_date).
    pub fn path(&self, body: RigidBodyHandle) -> impl Iterator<Item = Vector> {
        let drawn = self.drawn_pose(body);
        let ahead = self.path_ahead(body).unwrap_or_default();
        if self.preview.is_none() {
            self.warnings.no_preview.give(format_args!(
                "`Live::path` has nothing to show: make the game `with_preview`"
            ));
        } else if drawn.is_none() && ahead.is_empty() {
            self.warnings.stale_handle.give(format_args!(
                "`Live::path` was given {body:?}, which is neither in the world nor predicted"
            ));
        }
        let is_late = self.preview().and_then(Preview::ticks_behind) != Some(0);
        let starts_in_the_past = self.is_aimed && is_late && !ahead.is_empty();
        let start = drawn.filter(|_| !starts_in_the_past);
        start.map(|pose| pose.translation).into_iter().chain(ahead)
    }

    /// The preview, if one was [given](Self::with_preview). Its `latest()` is the whole prediction.
    #[must_use]
    pub fn preview(&self) -> Option<&Preview<S>> {
        self.preview.as_ref().map(|(preview, _)| preview)
    }

    /// The preview, to change its horizon or put another in its place. The plugin sets its inputs.
    pub fn preview_mut(&mut self) -> Option<&mut Preview<S>> {
        self.preview.as_mut().map(|(preview, _)| preview)
    }

    /// Starts over if an `edit` has stepped, restored or replaced the world.
    pub(super) fn notice_jump(&mut self) {
        let change = self.known.change_to(self.game().world());
        if change.is_replaced || change.has_stepped {
            self.start_over();
        }
    }

    pub(super) fn predict(&mut self) {
        let supposed = self.supposed.take();
        self.is_aimed = supposed.is_some();
        let Some((preview, budget)) = &mut self.preview else {
            return;
        };
        let inputs: Vec<_> = self.sent.iter().cloned().chain(supposed).collect();
        preview.follow_then_hold(&inputs, self.held.clone());
        if let Err(error) = preview.update(self.owner.game(), *budget) {
            self.warnings
                .refused_prediction
                .give(format_args!("there is no preview: {error}"));
        }
    }

    fn path_ahead(&self, body: RigidBodyHandle) -> Option<Vec<Vector>> {
        let preview = self.preview()?;
        let trajectory = preview.latest()?.trajectory(body)?;
        // However late an aimed shot's prediction is, none of it has been played.
        Some(if self.is_aimed {
            trajectory.path().collect()
        } else {
            preview.path_ahead(self.game(), body)
        })
    }

    fn start_over(&mut self) {
        self.known = Baseline::of(self.game().world());
        self.mirror.forget();
        if let Some(preview) = self.preview_mut() {
            preview.clear();
        }
    }
}

impl<S: Playable, O: Owner<S>> fmt::Debug for Live<S, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Live")
            .field("world", self.game().world())
            .field("preview", &self.preview())
            .finish_non_exhaustive()
    }
}
