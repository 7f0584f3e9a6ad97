//! The game, tick by tick.

use forerun::Rng;
use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::referee::{BALL_COUNT, CUE_BALL, EIGHT, Group, Record, Standing};
use super::shot::Shot;
use super::table::{self, BALL_RADIUS, FOOT_SPOT, HALF_SIZE, HEAD_SPOT, Pocket, Spot};
use crate::clamp_control;

/// The least room that a ball is put down with, in metres.
const GAP: f32 = 0.000_2;
/// How far the centre of a ball that is put down can be from the middle.
pub const REACH: Spot = Spot::new(
    HALF_SIZE.x - BALL_RADIUS - GAP,
    HALF_SIZE.y - BALL_RADIUS - GAP,
);

/// One game of eight-ball. The input takes a shot, and is ignored while another plays out or the
/// game is over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pool {
    world: World,
    /// By number, while they are on the table.
    balls: [Option<RigidBodyHandle>; BALL_COUNT],
    standing: Standing,
    /// Of the shot that is playing out, or else of the last.
    record: Record,
    is_rolling: bool,
}

impl Pool {
    /// A rack that `seed` shuffles, for `breaker` to break: player 0, or else 1.
    #[must_use]
    pub fn new(seed: u64, breaker: usize) -> Self {
        let mut game = Self::with_balls(rack(&mut Rng::new(seed)), None);
        (game.standing.shooter, game.standing.is_break) = (breaker.min(1), true);
        game
    }

    /// The middle of a game, with player 0 to shoot at `group`. Each ball goes on the free spot
    /// nearest to its own. The cue ball and the eight are added if they are missing.
    #[must_use]
    pub fn with_balls(
        balls: impl IntoIterator<Item = (usize, Spot)>,
        group: Option<Group>,
    ) -> Self {
        let mut world = World::new();
        table::insert_table(&mut world).expect("the table is valid");
        let mut game = Self {
            world,
            balls: [None; BALL_COUNT],
            standing: Standing {
                shooter: 0,
                is_break: false,
                foul: None,
                winner: None,
                group,
                is_down: [false; BALL_COUNT],
            },
            record: Record::default(),
            is_rolling: false,
        };
        for (ball, spot) in balls.into_iter().filter(|&(ball, _)| ball < BALL_COUNT) {
            game.put(ball, spot);
        }
        game.bring_back();
        game.standing.is_down = game.balls.map(|body| body.is_none());
        // Balls that sleep cost a shot nothing until it reaches them.
        while !game.world.is_at_rest() {
            game.world.step();
        }
        game
    }

    /// How the game stood before the shot that is playing out, or else how it stands.
    #[must_use]
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// What has happened in the shot that is playing out, or else in the last.
    #[must_use]
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Whether a shot is playing out.
    #[must_use]
    pub fn is_rolling(&self) -> bool {
        self.is_rolling
    }

    /// The body of a ball that is on the table.
    #[must_use]
    pub fn body(&self, ball: usize) -> Option<RigidBodyHandle> {
        *self.balls.get(ball)?
    }

    /// Where a ball is, if it is on the table.
    #[must_use]
    pub fn spot(&self, ball: usize) -> Option<Spot> {
        Some(table::from_above(
            self.world[self.body(ball)?].translation(),
        ))
    }

    /// How a ball moves, if it is on the table.
    #[must_use]
    pub fn velocity(&self, ball: usize) -> Option<Spot> {
        Some(table::from_above(self.world[self.body(ball)?].linvel()))
    }

    /// The number and the spot of each ball on the table.
    pub fn spots(&self) -> impl Iterator<Item = (usize, Spot)> {
        (0..BALL_COUNT).filter_map(|ball| Some((ball, self.spot(ball)?)))
    }

    /// Where `ball` goes if it is put down on `wish`: the nearest spot that is allowed and free.
    #[must_use]
    pub fn free_spot(&self, ball: usize, wish: Spot) -> Spot {
        let furthest = if self.standing.is_break {
            HEAD_SPOT.x
        } else {
            REACH.x
        };
        let allowed = |spot: Spot| {
            Spot::new(
                clamp_control(spot.x, -REACH.x, furthest),
                clamp_control(spot.y, -REACH.y, REACH.y),
            )
        };
        let is_free = |spot: &Spot| {
            let mut others = self.spots().filter(|&(other, _)| other != ball);
            others.all(|(_, other)| other.distance(*spot) >= 2.0 * BALL_RADIUS + GAP)
        };
        let wish = allowed(wish);
        let spiral = (0_u16..).map(f32::from);
        let spiral = spiral.map(|step| wish + table::direction(137.5 * step) * 0.003 * step.sqrt());
        let found = spiral.map(allowed).find(is_free);
        found.expect("fifteen balls cannot fill the table")
    }

    fn put(&mut self, ball: usize, wish: Spot) {
        let spot = self.free_spot(ball, wish);
        match self.balls[ball] {
            Some(body) => self.world[body].set_translation(table::in_world(spot), true),
            None => self.balls[ball] = Some(table::insert_ball(&mut self.world, spot)),
        }
    }

    fn bring_back(&mut self) {
        for (ball, spot) in [(CUE_BALL, HEAD_SPOT), (EIGHT, FOOT_SPOT)] {
            if self.balls[ball].is_none() {
                self.put(ball, spot);
            }
        }
    }

    fn take_shot(&mut self, shot: Shot) {
        if let Some(place) = shot.place.filter(|_| self.standing.is_ball_in_hand()) {
            self.put(CUE_BALL, place);
        }
        let cue_ball = self.balls[CUE_BALL].expect("it comes back after a scratch");
        shot.strike(&mut self.world[cue_ball]);
        (self.record, self.is_rolling) = (Record::default(), true);
    }

    fn note_hits(&mut self) {
        for event in self.world.events() {
            let Event::Hit { pair, normal, .. } = event else {
                continue;
            };
            let number = |body| self.balls.iter().position(|&ball| ball == Some(body));
            match pair.bodies.map(|body| body.and_then(number)) {
                [Some(CUE_BALL), Some(ball)] | [Some(ball), Some(CUE_BALL)] => {
                    self.record.first_hit.get_or_insert(ball);
                }
                [Some(_), Some(_)] => {}
                _ => {
                    let is_cushion = normal.y.abs() < 0.9;
                    self.record.has_hit_cushion |= is_cushion && self.record.first_hit.is_some();
                }
            }
        }
    }

    fn take_potted_balls(&mut self) {
        for ball in 0..BALL_COUNT {
            let is_potted = |spot| Pocket::nearest(spot).swallows(spot);
            if self.spot(ball).is_some_and(is_potted)
                && let Some(body) = self.balls[ball].take()
            {
                self.world.remove_body(body);
                self.record.potted.push(ball);
            }
        }
    }
}

/// A triangle with the eight in the middle, and one of each group at the back corners.
fn rack(rng: &mut Rng) -> Vec<(usize, Spot)> {
    let mut loose: Vec<usize> = (2..EIGHT).chain(9..15).collect();
    let spacing = 2.0 * BALL_RADIUS + 3.0 * GAP;
    let places = (0..5).flat_map(|row| (0..=row).map(move |column| (row, column)));
    let fill = |(row, column): (u8, u8)| {
        let ball = match (row, column) {
            (2, 1) => EIGHT,
            (4, 0) => 1,
            (4, 4) => 15,
            _ => loose.swap_remove(rng.below(loose.len())),
        };
        let along = f32::from(row) * 0.75_f32.sqrt();
        let across = f32::from(column) - f32::from(row) / 2.0;
        // No two real racks are alike.
        let slack = table::direction(rng.range(0.0..360.0)) * 0.9 * GAP;
        (ball, FOOT_SPOT + Spot::new(along, across) * spacing + slack)
    };
    places.map(fill).collect()
}

impl Simulation for Pool {
    type Input = Option<Shot>;

    fn advance(&mut self, shot: &Option<Shot>) {
        if let Some(shot) = shot.filter(|_| !self.is_rolling && self.standing.winner.is_none()) {
            self.take_shot(shot);
        }
        self.world.step();
        if !self.is_rolling {
            return;
        }
        self.note_hits();
        self.take_potted_balls();
        if self.world.is_at_rest() {
            (self.standing, self.is_rolling) = (self.standing.after(&self.record), false);
            if self.standing.winner.is_none() {
                self.bring_back();
            }
        }
    }
}

impl Physical for Pool {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
