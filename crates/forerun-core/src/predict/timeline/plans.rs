//! Batches of plans that share their first ticks.

use std::sync::{Mutex, PoisonError};

use rayon::Scope;

use super::{Timeline, TimelineError, check_length, shared_prefix};
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;

/// Inputs have no order or hash, so finding equal ones takes time quadratic in this.
const PLANS_PER_TREE: usize = 4096;

impl<S: Simulation<Input: PartialEq + Sync>, W: AnyWorld> Timeline<S, W> {
    /// Plays each of `plans` from the start, in place of its own inputs, and collects what `outcome`
    /// makes of the state at its end. The timeline is unchanged.
    ///
    /// Where plans start with the same inputs, those ticks are simulated once (once in each 4,096
    /// plans, unless all share them), and those that all share with the timeline come from its
    /// keyframes. As in a `Batch`, the work runs in the caller's rayon pool and the
    /// results are in order. A thread holds at most 13 forks at a time.
    ///
    /// # Errors
    /// If a plan is longer than [`MAX_HORIZON`](crate::limits::MAX_HORIZON), or as for [`seek`](Self::seek).
    pub fn evaluate<Plan: AsRef<[S::Input]> + Sync, Outcome: Send>(
        &mut self,
        plans: &[Plan],
        outcome: impl Fn(&S, &Plan) -> Outcome + Sync,
    ) -> Result<Vec<Outcome>, TimelineError> {
        let Some(mut trunk) = plans.first().map(Plan::as_ref) else {
            return Ok(Vec::new());
        };
        for plan in plans.iter().map(Plan::as_ref) {
            check_length(plan.len())?;
            trunk = &trunk[..shared_prefix(trunk, plan)];
        }
        let known = shared_prefix(trunk, &self.inputs);
        let mut root = self.seek(known as u32)?.clone();
        trunk[known..].iter().for_each(|input| root.advance(input));

        let mut outcomes = Vec::with_capacity(plans.len());
        for plans in plans.chunks(PLANS_PER_TREE) {
            let tree = Tree {
                plans,
                outcome: &outcome,
                outcomes: Mutex::new(plans.iter().map(|_| None).collect()),
            };
            let all = (0..plans.len()).collect();
            rayon::scope(|scope| tree.climb(scope, root.clone(), trunk.len(), all));
            let found = tree.outcomes.into_inner();
            outcomes.extend(
                found
                    .unwrap_or_else(PoisonError::into_inner)
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(outcomes)
    }
}

/// Plans seen as a tree that branches where their inputs first differ.
struct Tree<'a, Plan, Judge, Outcome> {
    plans: &'a [Plan],
    outcome: &'a Judge,
    outcomes: Mutex<Vec<Option<Outcome>>>,
}

impl<Plan: Sync, Judge: Sync, Outcome: Send> Tree<'_, Plan, Judge, Outcome> {
    /// Plays out the plans in `branch`, which all lead to `state` in their first `tick` ticks.
    fn climb<'scope, S>(
        &'scope self,
        scope: &Scope<'scope>,
        mut state: S,
        mut tick: usize,
        mut branch: Vec<usize>,
    ) where
        S: Simulation<Input: PartialEq> + 'scope,
        Plan: AsRef<[S::Input]>,
        Judge: Fn(&S, &Plan) -> Outcome,
    {
        loop {
            let input_of = move |plan: usize| self.plans[plan].as_ref().get(tick);
            let first = branch[0];
            // The first is named, as an input with a NaN in it does not equal itself.
            let differs = |plan: &mut usize| *plan != first && input_of(*plan) != input_of(first);
            let mut other: Vec<usize> = branch.extract_if(.., differs).collect();
            if !other.is_empty() {
                // Each fork that waits is for the larger half, so only a logarithmic number do.
                if other.len() < branch.len() {
                    std::mem::swap(&mut other, &mut branch);
                }
                let fork = state.clone();
                scope.spawn(move |scope| self.climb(scope, fork, tick, other));
            } else if let Some(input) = input_of(first) {
                state.advance(input);
                tick += 1;
            } else {
                break;
            }
        }
        for plan in branch {
            let outcome = (self.outcome)(&state, &self.plans[plan]);
            self.outcomes.lock().unwrap_or_else(PoisonError::into_inner)[plan] = Some(outcome);
        }
    }
}
