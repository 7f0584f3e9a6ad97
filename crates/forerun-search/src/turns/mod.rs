//! Turn-based games: solving a level, and opponents that aim as people do.
//!
//! Describe a game's turns once, as [`Rules`]. Then:
//!
//! - a [`Solver`] finds a sequence of turns that wins, or that scores highest;
//! - an [`Opponent`] finds the turn that scores best on average under an aiming error, with an
//!   eye on the next turn, and plays it with any skill.
//!
//! Both are [jobs](forerun_core::job), whose budget can end in mid-turn. The seed fixes the answer,
//! bit for bit, on any number of threads.
//!
//! ```
//! use forerun::prelude::*;
//! use forerun::turns::{Action, Actions, Rules, Solver};
//!
//! #[derive(Clone)]
//! struct Frog { stone: i32 }
//!
//! impl Simulation for Frog {
//!     type Input = i32;
//!     fn advance(&mut self, jump: &i32) { self.stone += jump; }
//! }
//!
//! struct Reach(i32);
//!
//! impl Rules for Reach {
//!     type Game = Frog;
//!     type Choice = i32;
//!     fn actions(&self) -> Actions<i32> { Actions::list([-3, 5]) }
//!     fn input(&self, _: &Frog, jump: &Action<i32>, _: u32) -> i32 { jump.choice }
//!     fn is_turn_over(&self, _: &Frog, _: u32) -> bool { true }
//!     fn score(&self, frog: &Frog) -> f32 { -(frog.stone - self.0).abs() as f32 }
//!     fn is_won(&self, frog: &Frog) -> bool { frog.stone == self.0 }
//! }
//!
//! let solver = Solver::builder(Reach(7)).max_turns(5).build()?;
//! let solution = solver.solve(&Frog { stone: 0 });
//! assert!(solution.is_won() && solution.turns().len() == 3);
//! # Ok::<(), forerun::search::SearchError>(())
//! ```

mod actions;
mod aim;
mod aiming;
mod beam;
mod effort;
mod hand;
mod homing;
mod opponent;
mod outcome;
mod played;
mod race;
mod reply;
mod round;
mod rules;
mod scout;
mod seams;
mod skill;
mod solution;
mod solver;
mod solving;
mod space;
mod tracer;
mod trial;

pub use actions::{Action, Actions};
pub use aim::Aim;
pub use opponent::{Opponent, OpponentBuilder};
pub use rules::{Outlook, Rules};
pub use solution::{Solution, Turn};
pub use solver::{Solver, SolverBuilder};
