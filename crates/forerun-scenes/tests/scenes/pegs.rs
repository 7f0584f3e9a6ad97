//! The peg game, and the solver on real physics.

use forerun::d2::prelude::*;
use forerun::turns::Solver;
use forerun::{Rng, checksum, load, save};
use forerun_scenes::pegs::{
    ANGLES, BOARD_SIZE, ClearThePegs, PEG_COUNT, POWERS, Pegs, SHOTS, Shot, WAITS,
};

use crate::support::seeds::seeds;

/// Plays a shot out, and calls `watch` after each tick.
fn shoot(game: &mut Pegs, shot: Shot, mut watch: impl FnMut(&Pegs)) {
    loop {
        game.advance(&Some(shot));
        watch(game);
        if game.is_between_shots() {
            return;
        }
    }
}

fn random_shot(rng: &mut Rng) -> Shot {
    Shot::from([ANGLES, POWERS, WAITS].map(|range| rng.range(range)))
}

#[test]
fn the_ball_stays_between_the_walls_and_broken_pegs_leave_the_world() {
    for seed in seeds(4) {
        let (mut game, mut rng) = (Pegs::new(seed), Rng::new(seed));
        let all_pegs = game.pegs().to_vec();
        for _ in 0..SHOTS {
            assert!(!game.is_over());
            shoot(&mut game, random_shot(&mut rng), |game| {
                let place = game.ball().map(|ball| game.world()[ball].translation());
                assert!(place.is_none_or(|place| place.x.abs() < BOARD_SIZE.x / 2.0));
            });
        }
        assert!(game.is_over() && game.score() > 0);
        for peg in all_pegs {
            assert_eq!(game.world().body(peg).is_some(), game.pegs().contains(&peg));
        }
        game.advance(&Some(random_shot(&mut rng)));
        assert!(game.is_between_shots(), "there is no fourth shot");
    }
}

#[test]
fn the_wait_decides_whether_the_paddle_returns_the_ball() {
    let outcomes = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75].map(|wait| {
        let (mut game, mut is_returned) = (Pegs::new(0), false);
        shoot(&mut game, Shot::from([20.0, 8.0, wait]), |game| {
            is_returned |= game
                .world()
                .events()
                .iter()
                .any(|event| event.is_hit(game.paddle()));
        });
        is_returned
    });
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_shot_out_of_range_is_played_as_the_nearest_one() {
    let end = |values: [f32; 3]| {
        let mut game = Pegs::new(0);
        shoot(&mut game, values.into(), |_| {});
        checksum(&game).unwrap()
    };
    assert_eq!(end([f32::NAN; 3]), end([0.0, POWERS.start, 0.0]));
    assert_eq!(
        end([f32::INFINITY; 3]),
        end([ANGLES.end, POWERS.end, WAITS.end])
    );
}

#[test]
fn a_solution_is_what_its_predictions_show_and_what_a_loaded_game_then_does() {
    for seed in seeds(1) {
        let start = Pegs::new(seed);
        let solver = Solver::builder(ClearThePegs).max_turns(3).max_ticks(8000);
        let solution = solver.seed(seed).build().unwrap().solve(&start);
        let predictions = solution.predictions().unwrap();
        assert!(predictions.len() > 1 && predictions.len() == solution.turns().len());

        let mut game: Pegs = load(&save(&start).unwrap()).unwrap();
        for (turn, prediction) in solution.turns().iter().zip(&predictions) {
            assert_eq!(turn.action.play(&ClearThePegs, &mut game), turn.ticks);
            assert_eq!(turn.score, (PEG_COUNT - game.pegs().len()) as f32);
            assert_eq!(
                checksum(&game).unwrap(),
                checksum(prediction.end()).unwrap()
            );
        }
        assert_eq!(checksum(&game).unwrap(), checksum(solution.end()).unwrap());
    }
}
