//! A glance that is recorded as a prediction, to measure its near miss.

use std::sync::Arc;

use forerun_core::job::Job;
use forerun_core::{Physical, PredictError, Prediction, Simulation};

use super::actions::Action;
use super::outcome::Outcome;
use super::rules::{Outlook, Rules, players_score};

pub(super) type Trace = Box<dyn Job<Output = Result<Outcome, PredictError>> + Send>;

/// Starts a trace. It hides that the game has a world, which the rest of an opponent does not ask.
pub(super) type Tracer<R> = Arc<
    dyn Fn(&Arc<R>, &Arc<<R as Rules>::Game>, Action<<R as Rules>::Choice>) -> Trace + Send + Sync,
>;

pub(super) fn tracer<R: Rules<Game: Physical> + 'static>(
    distance: impl Fn(&R::Game, &Prediction<R::Game>) -> f32 + Send + Sync + 'static,
) -> Tracer<R> {
    let distance = Arc::new(distance);
    Arc::new(move |rules, start, action| {
        let shared = || (Arc::clone(rules), Arc::clone(start), 0);
        let (rules, _, mut tick) = shared();
        let fork = start.fork().policy(move |game| {
            tick += 1;
            rules.input(game, &action, tick - 1)
        });
        let (rules, start, mut ticks) = shared();
        let fork = fork.until(move |game| {
            ticks += 1;
            rules.is_turn_over(game, ticks) || rules.outlook(&start, game, ticks) >= Outlook::Likely
        });
        let ((rules, start, _), distance) = (shared(), Arc::clone(&distance));
        let job = fork.run_as_job(rules.max_turn_ticks());
        Box::new(job.map(move |prediction| {
            let prediction = prediction?;
            let ticks = (prediction.end_tick() - prediction.start_tick()) as u32;
            let end = prediction.end();
            let is_guess = !rules.is_turn_over(end, ticks)
                && rules.outlook(&start, end, ticks) == Outlook::Likely;
            Ok(Outcome {
                near_miss: distance(&start, &prediction),
                ..Outcome::of_glance(players_score(&*rules, &start, end), is_guess, ticks)
            })
        }))
    })
}
