//! One step: the corrections before it, rapier, and those after it.

use super::context::Context;
use super::corrected::Corrected;
use super::editor::{Editor, Originals};
use super::hooks::Hooks;
use super::memory::Memory;
use super::rapier::prelude::*;
use super::scene::Scene;
use super::seams::Seams;
use super::{balls, braking, edited, footing, sleep, spin, tunnelling};

/// Plays one step, for which `step_rapier` is to use the hooks that it is given. Pass its events to
/// [`Corrected::complete_events`]. A plain world has no `memory`.
pub fn step(
    physics: &mut PhysicsWorld,
    memory: Option<&mut Memory>,
    context: &Context,
    step_rapier: impl FnOnce(&mut PhysicsWorld, &dyn PhysicsHooks),
) -> Corrected {
    let Some(memory) = memory else {
        step_rapier(physics, context.hooks);
        return Corrected::default();
    };
    let edited = edited::take_in(physics);
    if context.part_of_tick.start == 0.0 {
        memory.kicks.begin_tick(&physics.bodies);
    }
    let mut scene = Scene::new(physics, context, &edited);
    let flights = balls::fly(&mut scene, memory);
    let plan = Corrected {
        seams: Seams::find(&scene, &flights),
        settling: footing::find(&scene),
        fast_pairs: tunnelling::find(&scene, &flights),
        top_speed: scene.top_speed,
        flights,
    };
    let (awake, flights) = (scene.awake, &plan.flights);

    let has_woken = flights.wake(physics);
    let mut editor = if edited.is_listed || has_woken {
        Editor::new(physics)
    } else {
        Editor::of_unedited(physics)
    };
    let mut originals = Originals::default();
    flights.hand_over(&mut editor, &mut originals);
    spin::lift_cap(&awake, &mut editor, &mut originals);
    let hooks = Hooks::install(context.hooks, &plan, memory, &mut editor, &mut originals);
    drop(editor);

    step_rapier(physics, &hooks);

    let mut editor = Editor::new(physics);
    editor.restore(originals, |handle, body| flights.take_back(handle, body));
    braking::slow_solved_bodies(&mut editor, context, flights);
    sleep::review(&awake, &mut editor, memory);
    // Rapier lists a body that it wakes as edited, unless it was already.
    let may_have_woken = edited.is_listed || !editor.found_no_edited_body();
    drop(editor);
    memory.note_step(physics, &awake, flights.muted(), may_have_woken);
    memory.kicks.end_step(flights.balls(), &physics.bodies);
    memory.yielded.clone_from(&flights.yielded);
    plan
}
