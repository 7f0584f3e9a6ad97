//! Changing a timeline's inputs.

use std::ops::Range;

use super::{Timeline, TimelineError, check_length, shared_prefix};
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Timeline<S, W> {
    /// Replaces the input that is played at `tick`.
    ///
    /// # Errors
    /// If the timeline has no input there.
    pub fn set(&mut self, tick: u32, input: S::Input) -> Result<(), TimelineError> {
        self.edit(tick..tick.saturating_add(1), |old| old.clone_from(&input))
    }

    /// Lets `change` edit each input in `ticks`, in order.
    ///
    /// # Errors
    /// If the range runs backwards or past the end.
    pub fn edit(
        &mut self,
        ticks: Range<u32>,
        change: impl FnMut(&mut S::Input),
    ) -> Result<(), TimelineError> {
        let mut edited = self.inputs[self.check_range(&ticks)?].to_vec();
        edited.iter_mut().for_each(change);
        self.splice(ticks, &edited)
    }

    /// Adds an input at the end.
    ///
    /// # Errors
    /// If the timeline would be longer than [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn push(&mut self, input: S::Input) -> Result<(), TimelineError> {
        self.splice(self.ticks()..self.ticks(), &[input])
    }

    /// Replaces the inputs in `ticks` with `inputs`. There may be more or fewer of them, so this
    /// can also insert, delete or replace all. Everything before the first input that differs stays
    /// cached.
    ///
    /// # Errors
    /// If the range runs backwards or past the end, or the timeline would be longer than
    /// [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn splice(&mut self, ticks: Range<u32>, inputs: &[S::Input]) -> Result<(), TimelineError> {
        let range = self.check_range(&ticks)?;
        check_length(self.inputs.len() - range.len() + inputs.len())?;
        let old = &self.inputs[range.clone()];
        if old != inputs {
            // Copied first, so that a panic in `clone` leaves the old inputs whole.
            let copies = inputs.to_vec();
            self.forget_after(ticks.start + shared_prefix(old, inputs) as u32);
            self.inputs.splice(range, copies);
        }
        Ok(())
    }

    fn check_range(&self, ticks: &Range<u32>) -> Result<Range<usize>, TimelineError> {
        let &Range { start, end } = ticks;
        if start > end {
            return Err(TimelineError::Backwards { start, end });
        }
        self.check_tick(end)?;
        Ok(start as usize..end as usize)
    }
}
