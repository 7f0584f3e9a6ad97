//! What an opponent aims for, and how its skill shows.

use forerun::Rng;
use forerun::turns::{Aim, Opponent, OpponentBuilder, Rules};

use super::{Puck, Slides};
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

fn aim(builder: OpponentBuilder<Slides>) -> Aim<f32> {
    on_threads(1, || builder.build().unwrap().aim(&Puck(0.0)))
}

/// Over the same draws at every skill.
fn mean_score(rules: &Slides, aim: &Aim<f32>, skill: f32) -> f32 {
    const ATTEMPTS: u64 = 2000;
    let score = |draw| {
        let mut puck = Puck(0.0);
        let action = aim.attempt(skill, &mut Rng::new(draw)).unwrap();
        action.play(rules, &mut puck);
        rules.score(&puck)
    };
    (0..ATTEMPTS).map(score).sum::<f32>() / ATTEMPTS as f32
}

/// A narrow gap for 10 points, and a wide one for 6.
fn gaps() -> Slides {
    Slides::up_to(10.0, |place| match place {
        1.9..2.1 => 10.0,
        6.0..8.0 => 6.0,
        _ => 0.0,
    })
}

#[test]
fn it_takes_the_narrow_gap_only_with_a_steady_hand() {
    for seed in seeds(10) {
        let opponent = Opponent::builder(gaps()).seed(seed);
        assert_eq!(mean_score(&gaps(), &aim(opponent.clone()), 1.0), 10.0);
        // The narrow gap is now worth 2.6, and the middle of the wide one 6.
        let shaky = aim(opponent.aiming_error([0.3]));
        assert!(mean_score(&gaps(), &shaky, 1.0) > 5.4, "{shaky:?}");
    }
}

#[test]
fn it_keeps_back_from_an_edge_and_its_estimate_is_not_too_high() {
    // With an error of 0.5, the best aim is 9.0 and is worth 8.8. The edge itself is worth 4.8.
    let table = Slides::up_to(12.0, |place| if place < 10.0 { place } else { 0.0 });
    for seed in seeds(2) {
        let (mut real, mut expected) = (0.0, 0.0);
        for seed in 20 * seed..20 * (seed + 1) {
            let opponent = Opponent::builder(table.clone()).aiming_error([0.5]);
            let aim = aim(opponent.seed(seed));
            real += mean_score(&table, &aim, 1.0) / 20.0;
            expected += aim.expected_score() / 20.0;
        }
        assert!(real > 8.5, "{real}");
        assert!((expected - real).abs() < 0.3, "{expected} for {real}");
    }
}

#[test]
fn the_mean_score_rises_with_each_step_of_skill() {
    let games = [
        (gaps(), vec![0.01]),
        (Slides::up_to(10.0, |at| -(at - 3.0).abs()), vec![0.1]),
        (Slides::listed([1.0, 2.0, 3.0, 9.0], |at| at), vec![]),
    ];
    // The steps are estimates, and come out uneven for about one seed in fifty.
    for seed in 0..3 {
        for (rules, error) in games.clone() {
            let opponent = Opponent::builder(rules.clone()).aiming_error(error);
            let aim = aim(opponent.trials(6000).seed(seed));
            let means = [0.0, 0.25, 0.5, 0.75, 1.0].map(|skill| mean_score(&rules, &aim, skill));
            let even_step = (means[4] - means[0]) / 4.0;
            let is_steady = |pair: &[f32]| pair[1] - pair[0] > even_step / 3.0;
            assert!(
                even_step > 0.0 && means.windows(2).all(is_steady),
                "{means:?}"
            );
        }
    }
}

#[test]
fn no_skill_is_random_play() {
    let rules = Slides::up_to(10.0, |place| place);
    let mean = mean_score(&rules, &aim(Opponent::builder(rules.clone())), 0.0);
    assert!((mean - 5.0).abs() < 0.25, "{mean}");
}

#[test]
fn no_score_or_error_takes_an_attempt_out_of_range() {
    let scores: [fn(f32) -> f32; 5] = [
        |_| f32::NAN,
        |_| 0.0,
        |place| (place - 5.0) * f32::INFINITY,
        |place| (place - 5.0).signum() * f32::MAX,
        |place| place * 1e-44,
    ];
    for seed in seeds(3) {
        for (score, error) in scores
            .iter()
            .flat_map(|&s| [0.0, 1.0, f32::MAX].map(|e| (s, e)))
        {
            let opponent = Opponent::builder(Slides::up_to(10.0, score)).aiming_error([error]);
            let aim = aim(opponent.trials(64 + 100 * (seed % 3) as usize).seed(seed));
            for skill in [0.0, 0.4, 1.0] {
                let action = aim.attempt(skill, &mut Rng::new(seed)).unwrap();
                assert!((0.0..10.0).contains(&action.values[0]), "{aim:?}");
            }
        }
    }
}
