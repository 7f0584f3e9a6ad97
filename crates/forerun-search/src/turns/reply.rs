//! The turn after a trial's own: what its player can expect from the best of a few actions.

use forerun_core::job::Meter;

use super::effort::Effort;
use super::hand::Hand;
use super::played::Played;
use super::rules::{Outlook, Rules, players_score};
use super::skill::mean;
use super::space::Intent;
use crate::trials::scored::by_score;

/// How many suggestions are tried by default, and how many actions of the choices that have none.
const SUGGESTED_REPLIES: usize = 2;
const BLIND_REPLIES: usize = 12;
/// Only this many are tried with the aiming error. Of more, each is first tried without it.
const SHORTLIST: usize = 2;

pub(super) struct Reply<R: Rules> {
    pub(super) start: R::Game,
    hand: Hand<R::Choice>,
    candidates: Vec<Intent>,
    /// The seed of the misses, and the first of the pair that each candidate is tried with.
    misses: (u64, usize),
    is_shortlisted: bool,
    scores: Vec<f32>,
    turn: Option<Played<R::Game>>,
    pub(super) effort: Effort,
}

impl<R: Rules> Reply<R> {
    pub(super) fn new(
        start: R::Game,
        mut hand: Hand<R::Choice>,
        count: Option<usize>,
        misses: (u64, usize),
    ) -> Self {
        if count.is_none() {
            hand.space.keep_first_suggestions(SUGGESTED_REPLIES);
        }
        let space = &hand.space;
        let count = count.unwrap_or(space.suggestions + BLIND_REPLIES);
        let samples = (0..count).take_while(|_| space.has_ranges());
        let samples = samples.map(|index| hand.sample(misses.0, index));
        let candidates = space.listed.iter().cloned().chain(samples).take(count);
        let candidates: Vec<Intent> = candidates.collect();
        Self {
            is_shortlisted: !hand.is_exact() && candidates.len() <= SHORTLIST,
            start,
            hand,
            candidates,
            misses,
            scores: Vec::new(),
            turn: None,
            effort: Effort::default(),
        }
    }

    /// Plays on, and returns the best mean score once it is known.
    pub(super) fn resume(&mut self, rules: &R, meter: &Meter) -> Option<f32> {
        loop {
            let each = if self.is_shortlisted { 2 } else { 1 };
            while self.scores.len() < each * self.candidates.len() {
                let score = self.play_next(rules, each, meter)?;
                self.scores.push(score);
            }
            let means = self.scores.chunks(each).map(mean);
            let mut ranked: Vec<(f32, Intent)> = means.zip(self.candidates.drain(..)).collect();
            ranked.sort_by(|left, right| by_score(left.0, right.0));
            if self.is_shortlisted || self.hand.is_exact() {
                return Some(ranked[0].0);
            }
            let shortlist = ranked.into_iter().take(SHORTLIST);
            self.candidates.extend(shortlist.map(|(_, intent)| intent));
            self.scores.clear();
            self.is_shortlisted = true;
        }
    }

    fn play_next(&mut self, rules: &R, each: usize, meter: &Meter) -> Option<f32> {
        let (hand, start, (seed, first_miss)) = (&self.hand, &self.start, self.misses);
        let intent = &self.candidates[self.scores.len() / each];
        let action = if self.is_shortlisted {
            let miss = hand.nth_miss(intent.choice, seed, first_miss + self.scores.len() % each);
            hand.missed(intent, &miss)
        } else {
            hand.exactly(intent)
        };
        let turn = self.turn.get_or_insert_with(|| Played::from(start));
        let is_likely =
            |game: &R::Game, ticks| rules.outlook(start, game, ticks) >= Outlook::Likely;
        if !turn.play(rules, &action, meter, is_likely) {
            return None;
        }
        let turn = self.turn.take()?;
        self.effort = self.effort + Effort::of_turn(turn.ticks);
        Some(players_score(rules, start, &turn.game))
    }
}
