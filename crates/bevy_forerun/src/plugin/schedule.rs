//! The plugin, and what it does on each tick and each frame.

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use super::mirror::{Transforms, despawn_all};
use super::playable::Owner;
use super::{EventUpdate, Live, Playable, TickEvent};
use crate::jobs::JobPlugin;
use crate::systems::ForerunSystems;
use crate::warning::Warning;

/// Runs the game in the resource [`Live<S>`], and mirrors its bodies as entities.
///
/// It sets Bevy's fixed timestep to the length of the world's tick. To slow the game down, change the
/// speed of `Time<Virtual>`. [`ForerunSystems`] says what runs when.
pub struct ForerunPlugin<S>(PhantomData<S>);

impl<S> Default for ForerunPlugin<S> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<S> fmt::Debug for ForerunPlugin<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ForerunPlugin")
    }
}

impl<S: Playable> Plugin for ForerunPlugin<S> {
    fn build(&self, app: &mut App) {
        add_frame_systems::<S, S>(app);
        let tick = (follow_edits::<S, S>, play_tick::<S>).chain();
        let tick = tick.distributive_run_if(can_run::<S, S>);
        app.add_systems(FixedUpdate, tick.in_set(ForerunSystems::Tick));
    }
}

/// All but the playing of ticks.
pub(super) fn add_frame_systems<S: Playable, O: Owner<S>>(app: &mut App) {
    use ForerunSystems::{Input, Mirror, Predict};
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

    if !app.is_plugin_added::<JobPlugin>() {
        app.add_plugins(JobPlugin);
    }
    let frame = (
        set_timestep::<S, O>
            .after(Input)
            .in_set(BeforeFixedMainLoop),
        (follow_edits::<S, O>, write_transforms::<S, O>)
            .chain()
            .in_set(Mirror),
        predict::<S, O>.in_set(Predict),
    );
    app.add_message::<TickEvent>()
        .add_message::<EventUpdate>()
        .insert_resource(Mirrored::<S>(None, PhantomData))
        .configure_sets(RunFixedMainLoop, Input.in_set(BeforeFixedMainLoop))
        .configure_sets(
            RunFixedMainLoop,
            Mirror.in_set(AfterFixedMainLoop).before(Predict),
        )
        .add_systems(RunFixedMainLoop, frame.distributive_run_if(can_run::<S, O>))
        .add_systems(RunFixedMainLoop, notice_absence::<S, O>.in_set(Mirror));
}

pub(super) fn can_run<S: Playable, O: Owner<S>>(
    live: Option<Res<Live<S, O>>>,
    time: Option<Res<Time<Fixed>>>,
) -> bool {
    live.is_some() && time.is_some()
}

/// The identity of the `Live` whose entities there are. One that was put aside and comes back still
/// knows of entities that are gone.
#[derive(Resource)]
pub(super) struct Mirrored<S: Playable>(Option<Arc<()>>, PhantomData<S>);

fn set_timestep<S: Playable, O: Owner<S>>(live: Res<Live<S, O>>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep(Duration::from_secs_f32(live.game().world().tick_seconds()));
}

/// A system of its own, so that observers see a new body before a tick can remove it.
pub(super) fn follow_edits<S: Playable, O: Owner<S>>(
    mut live: ResMut<Live<S, O>>,
    mut mirrored: ResMut<Mirrored<S>>,
    mut events: MessageWriter<TickEvent>,
    mut updates: MessageWriter<EventUpdate>,
    mut commands: Commands,
) {
    let live = &mut *live;
    if !mirrored
        .0
        .as_ref()
        .is_some_and(|known| Arc::ptr_eq(known, &live.identity))
    {
        mirrored.0 = Some(Arc::clone(&live.identity));
        live.mirror.forget();
    }
    live.notice_jump();
    let world = live.owner.game().world();
    if live.mirror.is_behind_edits() {
        live.mirror.follow::<S>(world, [], &mut commands);
    }
    for changes in live.unfollowed.drain(..) {
        for update in live
            .mirror
            .follow_changes::<S>(world, changes, &mut commands)
        {
            if let EventUpdate::Started(event) = update {
                events.write(event);
            }
            updates.write(update);
        }
    }
}

fn play_tick<S: Playable>(
    mut live: ResMut<Live<S>>,
    time: Res<Time<Fixed>>,
    mut messages: MessageWriter<TickEvent>,
    mut commands: Commands,
) {
    let live = &mut *live;
    let has_stepped = live.play_tick();
    live.mirror.ticked_at = time.elapsed();
    let world = live.owner.world();
    let events = if has_stepped { world.events() } else { &[] };
    let events = events.iter().map(|&event| (world.tick(), event));
    messages.write_batch(live.mirror.follow::<S>(world, events, &mut commands));
}

fn write_transforms<S: Playable, O: Owner<S>>(
    mut live: ResMut<Live<S, O>>,
    time: Res<Time<Fixed>>,
    mut transforms: Transforms<S>,
) {
    let live = &mut *live;
    // The fixed clock runs on while the game is paused, and would swing each body to and fro.
    let is_paused = live.mirror.ticked_at != time.elapsed();
    live.mirror.fraction = if is_paused {
        1.0
    } else {
        time.overstep_fraction()
    };
    live.mirror
        .write_transforms(live.owner.game().world(), &mut transforms);
}

fn predict<S: Playable, O: Owner<S>>(mut live: ResMut<Live<S, O>>) {
    live.predict();
}

fn notice_absence<S: Playable, O: Owner<S>>(
    live: Option<Res<Live<S, O>>>,
    time: Option<Res<Time<Fixed>>>,
    mut mirrored: ResMut<Mirrored<S>>,
    warning: Local<Warning>,
    mut commands: Commands,
) {
    if time.is_none() {
        warning.give(format_args!(
            "the game has no clock: add `TimePlugin` or `MinimalPlugins`"
        ));
    } else if live.is_none() {
        let (game, is_plain) = (type_name::<S>(), TypeId::of::<O>() == TypeId::of::<S>());
        let resource = if is_plain { "Live" } else { "LiveRollback" };
        warning.give(format_args!(
            "nothing is played until the resource `{resource}<{game}>` is inserted"
        ));
    }
    if live.is_none() && mirrored.0.take().is_some() {
        commands.queue(despawn_all::<S>);
    }
}
