//! Level reports of a game with no world, and of one with turns.

use forerun::design::Verdict;
use forerun::job::Budget;
use forerun::prelude::*;
use forerun::search::SearchError;
use forerun::turns::Solver;
use forerun::{NoWorld, PredictError};
use forerun_scenes::pegs::{ANGLES, ClearThePegs, POWERS, Pegs, Shot, WAITS};
use forerun_view::{LevelJudge, Report, ViewError};
use serde_json::{Value, json};

use crate::support::MARKUP;

/// It only remembers its input.
#[derive(Clone)]
struct Dial(f32);

impl Simulation for Dial {
    type Input = f32;

    fn advance(&mut self, setting: &f32) {
        self.0 = *setting;
    }
}

/// The first parameter is the setting.
fn judge(names: &[&str]) -> LevelJudge<'static, Dial, NoWorld> {
    let judge = LevelJudge::new(MARKUP, &Dial(0.0), |fork, action| {
        fork.hold(action[0]).run(1)
    });
    names.iter().fold(judge.samples(400), |judge, name| {
        judge.parameter(name, MARKUP, 0.0..10.0, 0.1)
    })
}

fn two_zones(dial: &Dial) -> f32 {
    2.0 * f32::from((1.0..4.0).contains(&dial.0) || (7.0..8.0).contains(&dial.0))
}

fn page_and_json(report: Report) -> (String, Value) {
    let folder = tempfile::tempdir().unwrap();
    report.save(folder.path().join("new")).unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join("new").join(name)).unwrap();
    (
        read("report.html"),
        serde_json::from_str(&read("report.json")).unwrap(),
    )
}

#[test]
fn a_game_with_no_world_gets_a_map_for_each_pair_and_names_stay_text() {
    for (count, maps) in [(1, 1), (2, 1), (3, 3), (4, 6)] {
        let level = judge(&[MARKUP, "b", "c", "d"][..count])
            .judge(two_zones, 2.0)
            .unwrap();
        assert!(level.is_solvable());
        let (page, json) = page_and_json(level.into());
        assert_eq!(page.matches("<img").count(), maps);
        assert!(!page.contains("<script") && page.contains("<h2>&#60;/script&#62;"));

        let level = &json["levels"][0];
        assert_eq!(
            [&level["name"], &level["verdict"], &level["threshold"]],
            [&json!(MARKUP), &json!("several"), &json!(2)]
        );
        let aims = level["strategies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|strategy| strategy["forgiving"][MARKUP].as_f64().unwrap());
        assert!(
            matches!(Vec::from_iter(aims)[..], [1.0..4.0, 7.0..8.0]),
            "{level}"
        );
    }
}

#[test]
fn a_judge_as_a_job_shows_progress_and_gives_the_same_page_from_any_split_or_thread() {
    let judge = || {
        judge(&["a"])
            .parameter("heading", "°", -180.0..180.0, 20.0)
            .parameter("c", "", 0.0..1.0, 0.1)
    };
    let blocking = Report::from(judge().judge(two_zones, 2.0).unwrap());
    let parameters = &page_and_json(blocking.clone()).1["levels"][0]["parameters"];
    assert_eq!([0, 1].map(|axis| &parameters[axis]["wraps"]), [false, true]);

    let (mut job, mut fractions) = (judge().judge_as_job(two_zones, 2.0).unwrap(), Vec::new());
    while !job.progress().is_done() {
        assert!(job.answer().is_none());
        fractions.push(job.work(Budget::ticks(97).unwrap()).fraction());
    }
    assert!(fractions.is_sorted() && fractions.iter().any(|part| (0.2..0.4).contains(part)));
    let spawned = judge().judge_as_job(two_zones, 2.0).unwrap().spawn();
    for level in [job.finish(), spawned.finish()] {
        assert!(Report::from(level.unwrap()).to_html() == blocking.to_html());
    }
}

#[test]
fn a_level_with_no_score_is_unsolvable() {
    for names in [&["a"][..], &["a", "b"], &["a", "b", "c"]] {
        let level = judge(names).judge(|_| f32::NAN, 1.0).unwrap();
        assert!(!level.is_solvable());
        assert_eq!(level.strategy_map().verdict(), Verdict::Unsolvable);
        assert_eq!(
            page_and_json(level.into()).1["levels"][0]["best"],
            Value::Null
        );
    }
}

#[test]
fn bad_parameters_and_failed_plays_are_errors() {
    let error = |names: &[&str]| judge(names).judge(two_zones, 2.0).unwrap_err();
    for names in [&["a", "a"][..], &["score"], &[""]] {
        assert!(matches!(error(names), ViewError::InvalidName(_)));
    }
    assert!(matches!(
        error(&[]),
        ViewError::Mapper(SearchError::InvalidCount { value: 0, .. })
    ));

    let endless = LevelJudge::new("", &Dial(0.0), |fork, action| {
        fork.run(if action[0] > 9.0 { u32::MAX } else { 1 })
    });
    let failed = endless
        .parameter("a", "", 0.0..10.0, 0.1)
        .judge(two_zones, 2.0);
    assert!(matches!(
        failed,
        Err(ViewError::Predict(PredictError::HorizonTooLong(_)))
    ));
}

#[test]
fn a_solution_gives_its_turns_and_the_verdict() {
    /// Any three pegs will do.
    struct ThreePegs;

    impl forerun::turns::Rules for ThreePegs {
        type Game = Pegs;
        type Choice = ();

        fn actions(&self) -> forerun::turns::Actions {
            ClearThePegs.actions()
        }

        fn input(&self, game: &Pegs, action: &forerun::turns::Action, tick: u32) -> Option<Shot> {
            ClearThePegs.input(game, action, tick)
        }

        fn is_turn_over(&self, game: &Pegs, _: u32) -> bool {
            game.is_between_shots()
        }

        fn score(&self, game: &Pegs) -> f32 {
            game.score() as f32
        }

        fn is_won(&self, game: &Pegs) -> bool {
            game.score() >= 3
        }
    }

    let game = Pegs::new(0);
    let judge = || {
        let judge = LevelJudge::new("Pegs", &game, |fork, action| {
            let shot = Some(Shot::from([action[0], action[1], action[2]]));
            fork.hold(shot).until(Pegs::is_between_shots).run(1000)
        });
        let ranges = [("angle", ANGLES), ("power", POWERS), ("wait", WAITS)];
        ranges
            .into_iter()
            .fold(judge.samples(4), |judge, (name, range)| {
                judge.parameter(name, "", range, 0.1)
            })
    };
    let won = Solver::builder(ThreePegs)
        .max_turns(2)
        .max_ticks(3000)
        .build()
        .unwrap()
        .solve(&game);
    // No one shot reaches this threshold.
    let level = judge()
        .solution(&won)
        .level_goal(MARKUP)
        .judge(|end| end.score() as f32, 100.0)
        .unwrap();
    assert_eq!(
        (level.solution_turns(), level.is_solvable()),
        (Some(1), true)
    );
    let (page, json) = page_and_json(level.into());
    assert!(page.contains("level won in 1 turn") && !page.contains("unsolvable"));
    // Each goal is stated, and only the level is ever won.
    let (_, goals) = page
        .split_once("Goal: score 100 or more in one action")
        .unwrap();
    let (one_action, level) = goals
        .split_once("Goal: win the level (&#60;/script")
        .unwrap();
    let words = Vec::from_iter(one_action.split([' ', '.', ',']));
    assert!(
        !["win", "wins", "won"]
            .iter()
            .any(|word| words.contains(word))
    );
    assert!(level.contains("rating") && !page.contains("<script"));
    assert_eq!(json["levels"][0]["verdict"], "no sampled action wins");
    // Three maps, the best action and the turn.
    assert_eq!(page.matches("<img").count(), 5);
    assert_eq!(json["levels"][0]["turns"][0]["score"], won.score());

    let lost = Solver::builder(ClearThePegs)
        .max_ticks(1000)
        .build()
        .unwrap()
        .solve(&game);
    let level = judge()
        .solution(&lost)
        .judge(|end| end.score() as f32, 100.0)
        .unwrap();
    assert_eq!((level.solution_turns(), level.is_solvable()), (None, false));
}

#[test]
fn a_safer_action_has_a_row_only_beside_a_gamble() {
    let level = |jackpot: f32| {
        let score = |dial: &Dial| match dial.0 {
            0.5..0.515 => jackpot,
            0.35..0.47 => 1.0,
            _ => 0.0,
        };
        judge(&[])
            .parameter("a", "", 0.0..1.0, 0.02)
            .parameter("b", "", 0.0..1.0, 0.02)
            .samples(3000)
            .judge(score, 1.0)
            .unwrap()
    };
    assert!(!Report::from(level(0.0)).to_html().contains("Safer"));

    let gamble = level(100.0);
    let strategy = gamble.strategy_map()[0].clone();
    let (safe, chance) = (&strategy.safe.point, strategy.safe_chance);
    assert!(strategy.chance.estimate() < 0.5 && chance.estimate() > 0.95);
    let (page, json) = page_and_json(gamble.into());
    let row = format!(
        "<th>Safer</th><td>a {}, b {} scores 1, with a chance of {chance}</td>",
        safe[0], safe[1]
    );
    assert!(page.contains(&row), "{row}");
    let listed = &json["levels"][0]["strategies"][0];
    assert_eq!(listed["forgiving"]["score"], 100);
    assert_eq!(listed["safe"]["score"], 1);
    assert!(listed["safe_chance"].as_f64().unwrap() > 0.95);
}
