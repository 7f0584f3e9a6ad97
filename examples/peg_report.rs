//! Judges a board of pegs by its shots' angle, power and wait, into out/report.html and report.json.

use forerun::turns::Solver;
use forerun_scenes::pegs::{ANGLES, ClearThePegs, POWERS, Pegs, Shot, WAITS};
use forerun_view::{LevelJudge, Report};

fn main() -> anyhow::Result<()> {
    let game = Pegs::new(0);
    let solver = Solver::builder(ClearThePegs)
        .max_turns(3)
        .max_ticks(600_000);
    let judge = LevelJudge::new("Pegs", &game, |fork, action| {
        let shot = Some(Shot::from([action[0], action[1], action[2]]));
        fork.hold(shot).until(Pegs::is_between_shots).run(1000)
    });
    let level = judge
        .parameter("angle", "°", ANGLES, 0.5)
        .parameter("power", "m/s", POWERS, 0.1)
        .parameter("wait", "s", WAITS, 0.05)
        .solution(&solver.fewest_turns().build()?.solve(&game))
        .level_goal("break all 40 pegs in three shots")
        .judge(|end| end.score() as f32, 12.0)?;
    println!("Solvable: {}", level.is_solvable());
    Ok(Report::from(level).save("out")?)
}
