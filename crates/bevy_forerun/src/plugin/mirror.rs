//! An entity for each body. Only the bodies that a tick has changed are looked at, so a sleeping
//! level costs little, and its transforms are not marked as changed.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::{
    Allow, Commands, Component, DetectChanges, DetectChangesMut, Entity, Query, With,
};
use bevy_transform::components::Transform;
use forerun::{AnyWorld, Changes, Interpolator, TimedEvent};

use super::physics::prelude::{Event, Pose, RigidBodyHandle, World};
use super::{EventUpdate, Playable, TickEvent, placed};
use crate::warning::Warning;

/// Marks an entity that mirrors a body. The plugin spawns and despawns it, and writes the translation
/// and rotation of its `Transform`. Give it visuals in an observer of `On<Add<Body>>`, and no parent.
#[derive(Component, Debug)]
#[component(immutable)]
pub struct Body(RigidBodyHandle);

impl Body {
    /// The body's handle in the game's world.
    #[must_use]
    pub fn handle(&self) -> RigidBodyHandle {
        self.0
    }
}

/// The pose that an entity of the game `S` was last given.
#[derive(Component)]
pub(super) struct Written<S: Playable>(Pose, PhantomData<S>);

pub(super) type Transforms<'w, 's, S> = Query<
    'w,
    's,
    (
        Entity,
        &'static Body,
        &'static mut Transform,
        &'static mut Written<S>,
    ),
    Allow<Disabled>,
>;

/// The default knows of no entity, and replaces any that there are.
#[derive(Default)]
pub(super) struct Mirror {
    pub poses: Interpolator<World>,
    /// The fixed clock's time at the last tick.
    pub ticked_at: Duration,
    /// How far through the last tick the frame is drawn.
    pub fraction: f32,
    entities: HashMap<RigidBodyHandle, Entity>,
    /// The bodies whose transforms may be out of date.
    unsettled: Vec<RigidBodyHandle>,
    matches: Matches,
    overwritten: Warning,
    despawned: Warning,
}

/// How far the entities are known to match the world.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Matches {
    #[default]
    Nothing,
    Handles,
    AllButChanged,
}

impl Mirror {
    pub fn entity(&self, body: RigidBodyHandle) -> Option<Entity> {
        self.entities.get(&body).copied()
    }

    pub fn pose(&self, world: &World, body: RigidBodyHandle) -> Option<Pose> {
        self.poses.pose(world, body, self.fraction)
    }

    /// Has every entity spawned anew. The settings of fades stay.
    pub fn forget(&mut self) {
        self.poses.clear();
        *self = Self {
            poses: std::mem::take(&mut self.poses),
            ..Self::default()
        };
    }

    pub fn note_edit(&mut self) {
        self.matches = self.matches.min(Matches::Handles);
    }

    pub fn is_behind_edits(&self) -> bool {
        self.matches != Matches::AllButChanged
    }

    /// Spawns and despawns entities until each body has one, and returns `events` with theirs.
    pub fn follow<S: Playable>(
        &mut self,
        world: &World,
        events: impl IntoIterator<Item = (u64, Event)>,
        commands: &mut Commands,
    ) -> Vec<TickEvent> {
        if self.matches == Matches::Nothing {
            commands.queue(despawn_all::<S>);
        }
        if self.is_behind_edits() {
            self.unsettled
                .extend(AnyWorld::bodies(world).chain(self.entities.keys().copied()));
        }
        self.matches = Matches::AllButChanged;
        self.unsettled.extend(world.changed_bodies());
        self.unsettled.sort_unstable_by_key(|&body| World::id(body));
        self.unsettled.dedup();

        let mut removed = Vec::new();
        for &body in &self.unsettled {
            let Some(&pose) = world.body(body).map(|body| body.position()) else {
                removed.push(body);
                continue;
            };
            self.entities.entry(body).or_insert_with(|| {
                let written = Written::<S>(pose, PhantomData);
                commands
                    .spawn((Body(body), placed(Transform::IDENTITY, &pose), written))
                    .id()
            });
        }
        let events = events
            .into_iter()
            .map(|(tick, event)| self.with_entities(event, tick))
            .collect();
        for entity in removed.iter().filter_map(|body| self.entities.remove(body)) {
            commands.entity(entity).try_despawn();
        }
        events
    }

    /// Call it at once after each call on a rollback, while `world` still lists what its tick moved.
    pub fn note_changes(&mut self, world: &World, changes: &Changes<World>) {
        self.poses.fade(changes);
        let moved = changes.moved.iter().map(|jump| jump.body);
        self.unsettled.extend(moved.chain(world.changed_bodies()));
    }

    /// As [`follow`](Self::follow), for one call on a rollback. `world` may be of a later one.
    pub fn follow_changes<S: Playable>(
        &mut self,
        world: &World,
        changes: Changes<World>,
        commands: &mut Commands,
    ) -> Vec<EventUpdate> {
        let told = |mirror: &Self, timed: &TimedEvent<Event>| {
            mirror.with_entities(timed.event, timed.tick)
        };
        let withdrawn = changes.withdrawn.iter().map(|timed| told(self, timed));
        let mut updates = Vec::from_iter(withdrawn.map(EventUpdate::Withdrawn));
        updates.extend(changes.nudged.iter().map(|nudge| EventUpdate::Nudged {
            before: told(self, &nudge.before),
            after: told(self, &nudge.after),
        }));
        for &body in &changes.bodies.vanished {
            // Its handle has gone to another body, which needs an entity of its own.
            if world.body(body).is_some()
                && let Some(entity) = self.entities.remove(&body)
            {
                commands.entity(entity).try_despawn();
            }
        }
        self.unsettled.extend(changes.bodies.vanished);
        self.unsettled.extend(changes.bodies.appeared);
        let events = changes.events.iter().map(|timed| (timed.tick, timed.event));
        let started = self.follow::<S>(world, events, commands);
        updates.extend(started.into_iter().map(EventUpdate::Started));
        let settled = changes.settled.iter().map(|timed| told(self, timed));
        updates.extend(settled.map(EventUpdate::Settled));
        updates
    }

    pub fn write_transforms<S: Playable>(&mut self, world: &World, query: &mut Transforms<S>) {
        let mut present = 0;
        for (entity, body, transform, written) in query.iter_mut() {
            present += 1;
            if transform.is_changed() && placed(*transform, &written.0) != *transform {
                self.overwritten.give(format_args!(
                    "the `Transform` of {entity} mirrors a body, so a write to its position was \
                     undone: move the body in `advance` or through `Live::edit`"
                ));
                self.unsettled.push(body.0);
            }
        }
        if present < self.entities.len() && !self.despawned.is_given() {
            // The one that is gone may be of a body that never stirs.
            self.unsettled.extend(self.entities.keys());
        }
        for &body in &self.unsettled {
            let (Some(entity), Some(pose)) = (self.entity(body), self.pose(world, body)) else {
                continue;
            };
            let Ok((_, _, mut transform, mut written)) = query.get_mut(entity) else {
                self.despawned.give(format_args!(
                    "{entity} is gone or has lost its `Body` or `Transform`, but {body:?} is still \
                     in the world: remove the body in `advance` or through `Live::edit`"
                ));
                continue;
            };
            transform.set_if_neq(placed(*transform, &pose));
            written.0 = pose;
        }
        // These are between two poses, so they need one more write even if the next tick stills them.
        self.unsettled.clear();
        self.unsettled.extend(world.changed_bodies());
        self.unsettled.extend(self.poses.fading_bodies());
    }

    fn with_entities(&self, event: Event, tick: u64) -> TickEvent {
        let bodies = match event {
            Event::BodyDisabled(body) | Event::LinkEditUndone(body) => [Some(body), None],
            _ => event.pair().map_or([None; 2], |pair| pair.bodies),
        };
        TickEvent {
            tick,
            event,
            entities: bodies.map(|body| self.entity(body?)),
        }
    }
}

pub(super) fn despawn_all<S: Playable>(ecs: &mut bevy_ecs::world::World) {
    let mut mirrored = ecs.query_filtered::<Entity, (With<Written<S>>, Allow<Disabled>)>();
    for entity in mirrored.iter(ecs).collect::<Vec<_>>() {
        // An observer of one may have despawned the next.
        _ = ecs.try_despawn(entity);
    }
}
