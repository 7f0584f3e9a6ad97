//! Neither the split of the budget nor a caught panic changes an answer.

use forerun::Rng;
use forerun::job::{Budget, Job};
use forerun::turns::{Action, Actions, Opponent, Rules, Solver};

use super::solver::{random_rules, random_solver};
use super::{Kicks, Pinball};
use crate::support::fuse::{Fuse, Game, Push, assert_no_panic_matters, retried};
use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

#[test]
fn any_split_gives_the_same_solution() {
    for seed in seeds(30) {
        let (start, rng) = (Pinball::default(), &mut Rng::new(seed));
        let rules = random_rules(rng);
        let (solver, _) = random_solver(rng, rules);
        let blocking = on_threads(1, || solver.solve(&start));
        assert_any_split_gives(rng, solver.solve_as_job(&start), &blocking);
    }
}

#[test]
fn any_split_gives_the_same_aim() {
    for seed in seeds(12) {
        let (start, rng) = (Pinball::default(), &mut Rng::new(seed));
        let rules = Kicks::new(Actions::list([0.0, 0.4]).with_ranges([0.0..0.3]));
        let opponent = Opponent::builder(rules).aiming_error([0.01 * rng.below(2) as f32]);
        let opponent = opponent.trials(64 + rng.below(200)).seed(seed);
        let opponent = opponent.build().unwrap();
        let blocking = on_threads(1, || opponent.aim(&start));
        assert_any_split_gives(rng, opponent.aim_as_job(&start), &blocking);
    }
}

#[test]
fn a_slice_ends_in_mid_turn_and_the_answer_only_improves() {
    let start = Pinball::default();
    let solver = Solver::builder(Kicks::ranged())
        .max_turns(3)
        .max_ticks(3000);
    let mut job = solver.build().unwrap().solve_as_job(&start);
    assert!(job.answer().is_none());
    let mut scores = Vec::new();
    while !job.work(Budget::ticks(3).unwrap()).is_done() {
        assert!(
            start
                .all_ticks
                .swap(0, std::sync::atomic::Ordering::Relaxed)
                <= 3
        );
        scores.extend(job.answer().map(|solution| solution.score()));
    }
    assert!(scores.is_sorted() && scores.first() < scores.last());
}

struct Pushes(Fuse);

impl Rules for Pushes {
    type Game = Game;
    type Choice = ();

    fn actions(&self) -> Actions {
        Actions::ranges([0.0..100.0])
    }

    fn input(&self, _: &Game, action: &Action, _: u32) -> Push {
        self.0.push(action.values[0] as i32)
    }

    fn is_turn_over(&self, _: &Game, ticks: u32) -> bool {
        ticks == 2
    }

    fn score(&self, game: &Game) -> f32 {
        self.0.burn();
        (game.total % 17) as f32
    }
}

#[test]
fn a_job_goes_on_after_a_panic_in_the_game() {
    fn finish<J: Job>(make: impl FnMut() -> J) -> J::Output {
        let mut job = retried(make);
        while !retried(|| job.work(Budget::ticks(7).unwrap())).is_done() {}
        job.finish()
    }
    assert_no_panic_matters(|fuse| {
        let (game, rules) = (fuse.game(), || Pushes(fuse.clone()));
        let solver = Solver::builder(rules())
            .max_turns(2)
            .max_ticks(40)
            .build()
            .unwrap();
        let opponent = Opponent::builder(rules()).aiming_error([5.0]).trials(64);
        let opponent = opponent.build().unwrap();
        let solution = finish(|| solver.solve_as_job(&game));
        let aim = finish(|| opponent.aim_as_job(&game));
        format!("{solution:?} {aim:?}")
    });
}
