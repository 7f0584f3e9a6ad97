//! The plugin, and what it does on each tick and each frame.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use super::mirror::{self, Transforms, despawn_all};
use super::{Live, Playable, TickEvent};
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
        use ForerunSystems::{Input, Mirror, Predict, Tick};
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        if !app.is_plugin_added::<JobPlugin>() {
            app.add_plugins(JobPlugin);
        }
        let can_run = |live: Option<Res<Live<S>>>, time: Option<Res<Time<Fixed>>>| {
            live.is_some() && time.is_some()
        };
        let tick = (follow_edits::<S>, play_tick::<S>).chain().in_set(Tick);
        let frame = (
            set_timestep::<S>.after(Input).in_set(BeforeFixedMainLoop),
            (follow_edits::<S>, write_transforms::<S>)
                .chain()
                .in_set(Mirror),
            predict::<S>.in_set(Predict),
        );
        app.add_message::<TickEvent>()
            .insert_resource(Mirrored::<S>(None, PhantomData))
            .configure_sets(RunFixedMainLoop, Input.in_set(BeforeFixedMainLoop))
            .configure_sets(
                RunFixedMainLoop,
                Mirror.in_set(AfterFixedMainLoop).before(Predict),
            )
            .add_systems(FixedUpdate, tick.distributive_run_if(can_run))
            .add_systems(RunFixedMainLoop, frame.distributive_run_if(can_run))
            .add_systems(RunFixedMainLoop, notice_absence::<S>.in_set(Mirror));
    }
}

/// The identity of the `Live` whose entities there are. One that was put aside and comes back still
/// knows of entities that are gone.
#[derive(Resource)]
struct Mirrored<S: Playable>(Option<Arc<()>>, PhantomData<S>);

fn set_timestep<S: Playable>(live: Res<Live<S>>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep(Duration::from_secs_f32(live.game().world().tick_seconds()));
}

/// A system of its own, so that observers see a new body before a tick can remove it.
fn follow_edits<S: Playable>(
    mut live: ResMut<Live<S>>,
    mut mirrored: ResMut<Mirrored<S>>,
    mut commands: Commands,
) {
    let live = &mut *live;
    if !mirrored
        .0
        .as_ref()
        .is_some_and(|known| Arc::ptr_eq(known, &live.identity))
    {
        mirrored.0 = Some(Arc::clone(&live.identity));
        live.mirror = mirror::Mirror::default();
    }
    live.notice_jump();
    if live.mirror.is_behind_edits() {
        live.mirror
            .follow::<S>(live.game.world(), &[], &mut commands);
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
    let world = live.game.world();
    let events = if has_stepped { world.events() } else { &[] };
    messages.write_batch(live.mirror.follow::<S>(world, events, &mut commands));
}

fn write_transforms<S: Playable>(
    mut live: ResMut<Live<S>>,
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
        .write_transforms(live.game.world(), &mut transforms);
}

fn predict<S: Playable>(mut live: ResMut<Live<S>>) {
    live.predict();
}

fn notice_absence<S: Playable>(
    live: Option<Res<Live<S>>>,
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
        let game = type_name::<S>();
        warning.give(format_args!(
            "nothing is played until the resource `Live<{game}>` is inserted"
        ));
    }
    if live.is_none() && mirrored.0.take().is_some() {
        commands.queue(despawn_all::<S>);
    }
}
