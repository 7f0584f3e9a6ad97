//! Flying a probe, tick by tick.

use forerun_core::internal::{check_horizon, sample, timed, trajectory_of};
use forerun_core::limits::MAX_SAMPLES;
use forerun_core::{PredictError, Sample, Stop};

use super::exactness::{Watch, shares_steps};
use super::level::Level;
use super::mirror::fields;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::stage::Stage;
use super::{
    Doubt, Event, Flight, Probe, ProbeError, Source, Subject, World, WorldError, state, validate,
};

impl Probe<'_> {
    /// Flies the body for up to `ticks` ticks.
    ///
    /// # Errors
    /// If [`World::insert`] would refuse the body, as it was given or after an edit; if it is not a
    /// free, dynamic body; or past [`MAX_HORIZON`](crate::limits::MAX_HORIZON) or
    /// [`MAX_SAMPLES`].
    pub fn run(mut self, ticks: u32) -> Result<Flight, ProbeError> {
        check_horizon(ticks.into())?;
        if self.last_hit == Some(0) {
            return Err(ProbeError::ZeroHits);
        }
        let meter = self.budget.start();
        let (world, now) = (&self.source, self.source.tick());
        let level = |subject| Level::new(world, subject, &self.ignored, self.predicted);
        let mut stage = set_stage(world, self.subject, level, self.hooks)?;
        let handle = stage.cast.actor(stage.subject).live;
        if let Some(resistance) = self.resistance {
            state::check_resistance(resistance, world.memory().is_none())?;
            stage.set_resistance(resistance);
        }
        let mut watch = Watch::new(&stage, ticks as f32 * world.tick_seconds());
        if let Some(doubt) = world.doubt() {
            stage.note(doubt);
        }
        if world.is_steered(handle) && self.edits.is_empty() {
            stage.note(Doubt::Steered);
        }
        if shares_steps(world.sets()) {
            stage.note(Doubt::SharedSteps);
        }

        let mut samples = vec![sample_of(&stage, now)];
        let (mut events, mut new_events) = (Vec::new(), Vec::new());
        // For each tick that the stage has no doubt of, a box around the subject.
        let mut exact_way = Vec::new();
        let (mut hits, mut stop) = (0, Stop::Horizon);
        for tick in 1..=ticks {
            if !meter.take_tick() {
                stop = Stop::OutOfBudget;
                break;
            }
            for edit in &mut self.edits {
                edit(stage.lend_body());
                check_body(stage.body())?;
            }
            if tick == 1 {
                stage.check_waking();
            }
            let mut space = Aabb::new_invalid();
            for _ in 0..stage.level.steps_per_tick {
                stage.step(&mut new_events);
                stage.doubt = stage.doubt.or_else(|| watch.doubt_about_step(&stage));
                space.merge(&stage.space_taken());
            }
            if stage.doubt.is_none() {
                exact_way.push(space);
            }
            let sample = sample_of(&stage, now + u64::from(tick));
            samples.push(sample);
            hits += new_events
                .iter()
                .filter(|event| matches!(event, Event::Hit { .. }))
                .count();
            events.extend(new_events.drain(..).map(|event| timed(sample.tick, event)));
            if samples.len() + events.len() > MAX_SAMPLES {
                return Err(PredictError::TooManySamples.into());
            }

            let is_met = self
                .conditions
                .iter_mut()
                .fold(false, |met, condition| met | condition(&sample));
            stop = match self.last_hit {
                _ if is_met => Stop::Condition,
                Some(last) if hits >= last as usize => Stop::Hit,
                _ if self.stops_at_rest && stage.body().is_sleeping() => Stop::Rest,
                _ => continue,
            };
            break;
        }
        let (exact_ticks, doubt) = match stage.level.first_threat(&exact_way) {
            Some((safe_ticks, body)) => (safe_ticks, Some(Doubt::Movable(body))),
            None => (exact_way.len(), stage.doubt.filter(|_| ticks > 0)),
        };
        Ok(Flight {
            trajectory: trajectory_of(handle, samples, world.tick_seconds()),
            events,
            exact_ticks: exact_ticks as u32,
            doubt,
            stop,
        })
    }
}

/// A stage with the subject on it, as it is just before the first tick.
fn set_stage<'a>(
    world: &Source,
    subject: Subject,
    level_without: impl FnOnce(RigidBodyHandle) -> Level<'a>,
    hooks: Option<&'a dyn PhysicsHooks>,
) -> Result<Stage<'a>, ProbeError> {
    let sets = world.sets();
    match subject {
        Subject::New(new) => {
            let (body, collider) = *new;
            let collider = world.admit_new(collider)?;
            check_body(&body)?;
            let (live_body, live_collider) = fields::next_handles(sets);
            let mut stage = Stage::new(
                level_without(live_body),
                (live_body, body),
                vec![(live_collider, collider)],
                hooks,
            );
            stage.sum_mass_as_inserted();
            Ok(stage)
        }
        Subject::Launched(live, launch) => {
            let body = sets.bodies.get(live).ok_or(WorldError::NoSuchBody(live))?;
            check_body(body)?;
            if sets.multibody_joints.rigid_body_link(live).is_some() {
                return Err(ProbeError::UnsupportedBody);
            }
            let level = level_without(live);
            let colliders = body
                .colliders()
                .iter()
                .filter_map(|&own| Some((own, level.copy_of(own)?)))
                .map(|(own, copy)| Ok((own, world.admit_existing(copy)?)))
                .collect::<Result<_, WorldError>>()?;
            let mut stage = Stage::new(level, (live, body.clone()), colliders, hooks);
            stage.recall_past();
            launch(stage.lend_body());
            check_body(stage.body())?;
            Ok(stage)
        }
    }
}

fn check_body(body: &RigidBody) -> Result<(), ProbeError> {
    validate::body(body)?;
    let has_finite_forces = body.user_force().is_finite() && body.user_torque().is_finite();
    validate::finite(has_finite_forces, "a body's force and torque")?;
    if body.body_type() == RigidBodyType::Dynamic && body.is_enabled() {
        Ok(())
    } else {
        Err(ProbeError::UnsupportedBody)
    }
}

fn sample_of(stage: &Stage, tick: u64) -> Sample<World> {
    let body = stage.body();
    sample(tick, *body.position(), body.linvel(), body.angvel())
}
