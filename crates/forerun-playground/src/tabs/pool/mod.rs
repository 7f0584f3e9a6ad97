//! Eight-ball against the computer.

mod controls;
mod furniture;
mod picture;
mod thought;
mod words;

use eframe::egui::{Rect, Ui};
use forerun::d3::prelude::*;
use forerun::{Interpolator, Prediction, Preview, Rng};
use forerun_scenes::pool::table::Spot;
use forerun_scenes::pool::{CUE_BALL, Pool, Shot, lines};

use crate::draw::d2::Camera;
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh};
use thought::Thought;

/// The person is player 0.
const PERSON: usize = 0;
/// The computer shows its shot for this long before it plays it.
const SHOWING_TICKS: u32 = 40;
/// A shot after the break starts at this many m/s.
const USUAL_SPEED: f32 = 2.5;

enum Phase {
    /// The person's turn, maybe with a hint on its way.
    Aiming(Option<Thought>),
    Thinking(Thought),
    /// The shot is played after this many ticks.
    Released(u32),
    Rolling,
    Over,
}

/// The pool tab.
pub struct PoolTab {
    game: Pool,
    past: Interpolator<World>,
    preview: Preview<Pool>,
    phase: Phase,
    /// Of whoever's turn it is.
    shot: Shot,
    /// Whether the drag that is under way moves the cue ball.
    is_carrying: Option<bool>,
    skill: f32,
    /// For the racks, and the computer's thoughts and misses.
    rng: Rng,
}

impl PoolTab {
    /// A game that goes on from `game`, with the person as player 0.
    #[must_use]
    pub fn new(game: Pool) -> Self {
        let mut tab = Self {
            shot: lines::break_shot(&game),
            game,
            past: Interpolator::default(),
            preview: preview_until(|game| !game.is_rolling()),
            phase: Phase::Over,
            is_carrying: None,
            skill: 0.8,
            rng: Rng::new(0),
        };
        tab.start_turn();
        tab
    }

    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Pool {
        &self.game
    }

    /// The shot that is previewed, or playing out.
    #[must_use]
    pub fn shot(&self) -> Shot {
        self.shot
    }

    /// The future of that shot, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Pool>> {
        self.preview.current()
    }

    /// Whether it is the person's turn, and no hint is on its way.
    #[must_use]
    pub fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Aiming(None))
    }

    /// The camera for a view of this `area`.
    #[must_use]
    pub fn camera(&self, area: Rect) -> Camera {
        furniture::camera(area)
    }

    /// Where the cue ball is struck from.
    fn cue_spot(&self) -> Option<Spot> {
        let place = self
            .shot
            .place
            .map(|place| self.game.free_spot(CUE_BALL, place));
        place.or(self.game.spot(CUE_BALL))
    }

    fn start_turn(&mut self) {
        self.past.clear();
        self.preview.clear();
        let standing = self.game.standing();
        let angle = lines::hits(&self.game).first().map_or(0.0, |hit| hit.angle);
        self.shot = if standing.is_break {
            lines::break_shot(&self.game)
        } else {
            Shot::plain(angle, USUAL_SPEED)
        };
        self.phase = match standing.winner {
            Some(_) => Phase::Over,
            None if standing.shooter == PERSON => Phase::Aiming(None),
            None => Phase::Thinking(Thought::new(&self.game, self.rng.next_u64())),
        };
    }

    /// It is not left to [`Tab::work`], as the computer must play even with the prediction off.
    fn think(&mut self, frame_seconds: f32) {
        let (thought, is_hint) = match &mut self.phase {
            Phase::Aiming(Some(thought)) => (thought, true),
            Phase::Thinking(thought) => (thought, false),
            _ => return,
        };
        let Some(aim) = thought.work(frame_seconds) else {
            return;
        };
        let (action, phase) = if is_hint {
            (aim.action(), Phase::Aiming(None))
        } else {
            let attempt = aim.attempt(self.skill, &mut self.rng);
            (
                attempt.expect("the game is not over"),
                Phase::Released(SHOWING_TICKS),
            )
        };
        (self.shot, self.phase) = (Shot::from_values(&action.values), phase);
    }
}

impl Default for PoolTab {
    fn default() -> Self {
        Self::new(Pool::new(0, PERSON))
    }
}

impl Tab for PoolTab {
    fn about(&self) -> About {
        About {
            title: "Pool",
            goal: "Eight-ball against the computer: pot your seven balls, and then the eight.",
            controls: &[
                ("Drag", "Aim, or move a ball in hand"),
                ("Left, Right", "Nudge the aim"),
                ("Up, Down", "Change the speed"),
                ("Space", "Take the shot"),
                ("H", "Take the computer's hint"),
            ],
            horizon_seconds: 0.2..=15.0,
            default_horizon_seconds: 15.0,
        }
    }

    fn restart(&mut self) {
        self.game = Pool::new(self.rng.next_u64(), PERSON);
        self.start_turn();
    }

    fn status(&self) -> String {
        let mut status = self.message();
        if let Some(future) = self.forecast().filter(|_| self.is_waiting())
            && let Some(outcome) = words::outcome(future.end())
        {
            status += &format!(". Predicted: {outcome}");
        }
        if let Some(outcome) = words::outcome(&self.game) {
            status += &format!(". Last shot: {outcome}");
        }
        status
    }

    fn panel(&mut self, ui: &mut Ui) {
        self.widgets(ui);
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.think(view.frame_seconds);
        if matches!(self.phase, Phase::Aiming(_)) {
            self.read_pointer(view);
            self.read_keys(view);
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Released(_) | Phase::Rolling)
    }

    fn pending(&self) -> Option<&'static str> {
        matches!(self.phase, Phase::Released(_)).then_some("the shot")
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        match &mut self.phase {
            Phase::Thinking(_) | Phase::Over => return,
            Phase::Released(ticks @ 1..) => return *ticks -= 1,
            Phase::Aiming(_) | Phase::Released(0) | Phase::Rolling => {}
        }
        self.past.remember(self.game.world());
        if !self.game.is_rolling() && self.shot.place.is_some() {
            self.past.clear();
        }
        let input = Some(self.shot);
        check.play(&mut self.game, &input);
        self.preview.played(&input);
        self.phase = Phase::Rolling;
        if !self.game.is_rolling() {
            self.start_turn();
        }
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let has_shot = !matches!(self.phase, Phase::Thinking(_) | Phase::Over);
        self.preview.hold(Some(self.shot));
        refresh(&mut self.preview, &self.game, horizon.filter(|_| has_shot));
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
