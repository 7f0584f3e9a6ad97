//! "Show me": a search for poses that save the head.

use forerun::d3::prelude::*;
use forerun::job::Job;
use forerun::turns::{Action, Actions, Rules, Solver};

use super::{Fall, GOAL_TICKS, Outcome, Part, Preset};
use crate::{GRAVITY, TICK_RATE};

/// The search gives up after simulating this many ticks.
const SEARCH_TICKS: u32 = 60_000;
/// Near the ground the poses still spread over this long, as they then shape the tumble.
const SHORTEST_SPAN_SECONDS: f32 = 0.4;
const POSES: usize = 3;
/// In m/s. A hard landing can throw the figure up again, and it would win by being still in the air
/// when time runs out. So the pelvis may rebound only this fast, and must end nearly at rest.
const FASTEST_REBOUND: f32 = 3.0;
const RESTING_SPEED: f32 = 0.5;

/// Presets to take, one after another, that win the game from the state that they were found for
/// and leave the figure at rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rescue {
    /// Each preset with the world's tick count when it is taken, in order.
    steps: [(u64, Preset); POSES],
}

impl Rescue {
    /// A search from `fall` on, which stops at the first win. Its answer is `None` until then, and
    /// stays so if it finds none. That is no proof that the figure is lost.
    pub fn search(fall: &Fall, seed: u64) -> impl Job<Output = Option<Self>> + use<> {
        let rules = SaveTheHead::starting_from(fall);
        let solver = Solver::builder(rules).max_ticks(SEARCH_TICKS).seed(seed);
        let solver = solver.build().expect("the settings are valid");
        solver.solve_as_job(fall).map(move |solution| {
            let turn = solution.turns().first()?;
            solution.is_won().then(|| rules.rescue(&turn.action))
        })
    }

    /// The preset to play when the world's tick count is `tick`.
    #[must_use]
    pub fn preset_at(&self, tick: u64) -> Preset {
        let step = self.steps.iter().rfind(|(from, _)| *from <= tick);
        step.unwrap_or(&self.steps[0]).1
    }

    /// Each preset that is played, with the world's tick count when it is taken.
    pub fn steps(&self) -> impl Iterator<Item = (u64, Preset)> {
        self.steps
            .into_iter()
            .filter(|&(from, preset)| self.preset_at(from) == preset)
    }
}

/// The rest of the game is one turn, as nothing short of the landing tells whether a pose was good.
/// Its action is three presets, and when to change from one to the next.
#[derive(Clone, Copy)]
struct SaveTheHead {
    start_tick: u64,
    /// The changes come within this many ticks.
    span_ticks: f32,
}

impl SaveTheHead {
    /// The span is the time that the pelvis would take to fall to the ground.
    fn starting_from(fall: &Fall) -> Self {
        let (height, rise) = (
            pelvis(fall).translation().y.max(0.0),
            pelvis(fall).linvel().y,
        );
        let seconds = (rise + (rise * rise + 2.0 * GRAVITY * height).sqrt()) / GRAVITY;
        Self {
            start_tick: fall.world().tick(),
            span_ticks: seconds.max(SHORTEST_SPAN_SECONDS) * TICK_RATE as f32,
        }
    }

    fn rescue(&self, action: &Action<[Preset; POSES]>) -> Rescue {
        let (one, other) = (action.values[0], action.values[1]);
        let shares = [0.0, one.min(other), one.max(other)];
        let ticks = shares.map(|share| self.start_tick + (share * self.span_ticks) as u64);
        Rescue {
            steps: std::array::from_fn(|step| (ticks[step], action.choice[step])),
        }
    }
}

impl Rules for SaveTheHead {
    type Game = Fall;
    type Choice = [Preset; POSES];

    fn actions(&self) -> Actions<Self::Choice> {
        let after = |last| Preset::ALL.into_iter().filter(move |&next| next != last);
        let orders = Preset::ALL.into_iter().flat_map(|first| {
            after(first)
                .flat_map(move |second| after(second).map(move |third| [first, second, third]))
        });
        Actions::list(orders).with_ranges([0.0..1.0, 0.0..1.0])
    }

    fn input(
        &self,
        fall: &Fall,
        action: &Action<Self::Choice>,
        _: u32,
    ) -> <Fall as Simulation>::Input {
        Some(self.rescue(action).preset_at(fall.world().tick()).pose())
    }

    fn is_turn_over(&self, fall: &Fall, _: u32) -> bool {
        let is_thrown_up = fall.landing().is_some() && pelvis(fall).linvel().y > FASTEST_REBOUND;
        fall.outcome().is_some() || is_thrown_up
    }

    /// A softer blow, or else a slower figure, is nearer to a win.
    fn score(&self, fall: &Fall) -> f32 {
        -fall
            .head_hit()
            .map_or(pelvis(fall).linvel().length(), |hit| hit.speed)
    }

    fn is_won(&self, fall: &Fall) -> bool {
        fall.outcome() == Some(Outcome::Saved) && pelvis(fall).linvel().length() < RESTING_SPEED
    }

    fn is_over(&self, fall: &Fall) -> bool {
        fall.outcome().is_some()
    }

    fn max_turn_ticks(&self) -> u32 {
        GOAL_TICKS
    }
}

fn pelvis(fall: &Fall) -> &RigidBody {
    &fall.world()[fall.humanoid().body(Part::Pelvis)]
}
