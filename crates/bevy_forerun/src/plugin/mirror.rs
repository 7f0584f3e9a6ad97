//! An entity for each body. Only the bodies that a tick has changed are looked at, so a sleeping
//! level costs little, and its transforms are not marked as changed.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::{
    Allow, Commands, Component, DetectChanges, DetectChangesMut, Entity, Message, Query, With,
};
use bevy_transform::components::Transform;
use forerun::{AnyWorld, Interpolator};

use super::physics::prelude::{Event, Pose, RigidBodyHandle, World};
use super::{Playable, placed};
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

/// An event of a tick that was really played. Predicted ones are never sent.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TickEvent {
    /// The world's tick count just after that tick.
    pub tick: u64,
    /// What happened.
    pub event: Event,
    /// The entities of its pair's bodies, in their order, or that of its one body. They may have
    /// been despawned since.
    pub entities: [Option<Entity>; 2],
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
        events: &[Event],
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
            .iter()
            .map(|&event| self.with_entities(event, world.tick()))
            .collect();
        for entity in removed.iter().filter_map(|body| self.entities.remove(body)) {
            commands.entity(entity).try_despawn();
        }
        events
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
