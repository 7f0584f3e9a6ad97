//! A survey as a job.

use std::mem;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Waker};

use forerun_core::internal::lock;
use forerun_core::job::{Job, Meter, Progress};

use super::criteria::Criteria;
use super::map::StrategyMap;
use super::survey::survey;
use crate::heatmap::sampler::Sampler;
use crate::trials::desk::Desk;
use crate::trials::parallel::Trials;

/// About how many trials follow the samples. Only the progress depends on it.
const USUAL_TRIALS: u64 = 8192;

pub(super) struct Mapping<Start, Trial> {
    trial: Start,
    /// `None` once it has ended.
    survey: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
    desk: Arc<Desk>,
    answer: Arc<Mutex<Option<StrategyMap>>>,
    /// What the survey is waiting for, and the scores of the first of those.
    actions: Vec<Vec<f32>>,
    scores: Vec<f32>,
    trials: Trials<Trial, f32>,
    /// The trials before `actions`.
    played: u64,
    new_samples: u64,
}

impl<Start: Fn(&[f32]) -> Trial, Trial> Mapping<Start, Trial> {
    /// `samples` includes those that `sampler` has.
    pub(super) fn new(criteria: Criteria, sampler: Sampler, samples: usize, trial: Start) -> Self {
        let (desk, answer) = (Arc::<Desk>::default(), Arc::default());
        Self {
            trial,
            desk: Arc::clone(&desk),
            answer: Arc::clone(&answer),
            actions: Vec::new(),
            scores: Vec::new(),
            trials: Trials::default(),
            played: 0,
            new_samples: (samples - sampler.len()) as u64,
            survey: Some(Box::pin(async move {
                survey(&criteria, sampler, samples, &desk, &answer).await;
            })),
        }
    }
}

impl<Start, Trial> Job for Mapping<Start, Trial>
where
    Start: Fn(&[f32]) -> Trial + Sync,
    Trial: Job<Output = f32> + Send,
{
    type Output = StrategyMap;

    fn resume(&mut self, meter: &Meter) {
        while let Some(survey) = &mut self.survey {
            let start = |index: usize| (self.trial)(&self.actions[index]);
            let take = |score| self.scores.push(score);
            if !(self.trials.run(self.actions.len(), meter, start, take) && meter.take_tick()) {
                return;
            }
            self.played += self.scores.len() as u64;
            self.desk.leave_scores(mem::take(&mut self.scores));
            if survey
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_ready()
            {
                self.survey = None;
            }
            (self.actions, self.trials) = (self.desk.take_actions(), Trials::default());
        }
    }

    /// How many trials follow the samples is not known, so each counts for less than the last.
    fn progress(&self) -> Progress {
        let total = self.new_samples + USUAL_TRIALS;
        if self.survey.is_none() {
            return Progress::new(total, total);
        }
        let played = self.played + self.scores.len() as u64;
        let later = played.saturating_sub(self.new_samples);
        let done = played - later + USUAL_TRIALS * later / (later + USUAL_TRIALS / 2);
        Progress::new(done, total)
    }

    fn answer(&self) -> Option<StrategyMap> {
        lock(&self.answer).clone()
    }
}
