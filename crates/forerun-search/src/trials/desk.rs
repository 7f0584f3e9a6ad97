//! Lets a method with many stages be written as plain loops, and still run as a job.
//!
//! The method is a future. It leaves actions on a [`Desk`] and waits, and its job polls it again
//! once they are all scored. No runtime or waker is involved, so the order of everything is fixed.

use std::future::poll_fn;
use std::mem;
use std::sync::Mutex;
use std::task::Poll;

use forerun_core::internal::lock;

/// Where a method and its job pass actions and scores to each other.
#[derive(Default)]
pub(crate) struct Desk {
    actions: Mutex<Vec<Vec<f32>>>,
    /// Those of the actions that were last taken.
    scores: Mutex<Vec<f32>>,
}

impl Desk {
    /// Waits for a score for each of `actions`.
    pub(crate) async fn scores(&self, actions: &[Vec<f32>]) -> Vec<f32> {
        let first = lock(&self.actions).len();
        lock(&self.actions).extend_from_slice(actions);
        pause().await;
        lock(&self.scores)[first..][..actions.len()].to_vec()
    }

    /// The actions that were asked for during the last poll.
    pub(crate) fn take_actions(&self) -> Vec<Vec<f32>> {
        mem::take(&mut lock(&self.actions))
    }

    pub(crate) fn leave_scores(&self, scores: Vec<f32>) {
        *lock(&self.scores) = scores;
    }
}

/// Ends this poll, so that the job can look at its budget. Long arithmetic must do so now and then.
pub(crate) async fn pause() {
    let mut has_paused = false;
    let poll = |_: &mut std::task::Context<'_>| {
        if mem::replace(&mut has_paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    };
    poll_fn(poll).await;
}

/// Runs the futures that `start` makes of `0..count` side by side, so that their actions are scored
/// in parallel. Their outputs come in order.
pub(crate) fn together<Part: Future, Start: FnMut(usize) -> Part>(
    count: usize,
    start: Start,
) -> impl Future<Output = Vec<Part::Output>> + use<Part, Start> {
    let mut parts = Vec::from_iter((0..count).map(start).map(|part| (Box::pin(part), None)));
    poll_fn(move |context| {
        for (part, output) in parts.iter_mut().filter(|(_, output)| output.is_none()) {
            if let Poll::Ready(done) = part.as_mut().poll(context) {
                *output = Some(done);
            }
        }
        if parts.iter().any(|(_, output)| output.is_none()) {
            return Poll::Pending;
        }
        Poll::Ready(parts.drain(..).filter_map(|(_, output)| output).collect())
    })
}
