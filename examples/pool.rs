//! A short match of eight-ball: the computer plays a bot that aims by geometry alone.
//!
//! Each shot is predicted before it is played, and must then follow its prediction bit for bit.

use anyhow::{Context, Result, bail, ensure};
use forerun::d3::prelude::*;
use forerun::turns::Action;
use forerun::{Rng, checksum};
use forerun_scenes::pool::table::Spot;
use forerun_scenes::pool::{
    AIMING_ERROR, CUE_BALL, EIGHT, EightBall, Group, Pool, Shot, lines, opponent,
};

const NAMES: [&str; 2] = ["The computer", "The bot"];
/// A fifth of what the opponent usually gets, to be quick.
const TICKS_AN_AIM: u32 = 6000;
const MOST_SHOTS: usize = 30;
/// A minute.
const LONGEST_SHOT_TICKS: u32 = 3600;

fn main() -> Result<()> {
    // Each has two balls left before the eight.
    let balls = [
        (CUE_BALL, [-0.6, 0.1]),
        (1, [0.8, 0.35]),
        (2, [-0.1, -0.4]),
        (EIGHT, [-0.9, -0.3]),
        (9, [0.5, -0.2]),
        (10, [-0.3, 0.45]),
    ];
    let balls = balls.map(|(ball, spot)| (ball, Spot::from(spot)));
    let mut game = Pool::with_balls(balls, Some(Group::Solids));
    let computer = opponent().max_ticks(TICKS_AN_AIM).build()?;
    let mut rng = Rng::new(0);

    for _ in 0..MOST_SHOTS {
        let shooter = game.standing().shooter;
        let action = match shooter {
            0 => computer.aim(&game).attempt(1.0, &mut rng)?,
            _ => bots_attempt(&game, &mut rng),
        };
        let shot = Shot::from_values(&action.values);
        let fork = game
            .fork()
            .hold(Some(shot))
            .until(|game| !game.is_rolling());
        let prediction = fork.run(LONGEST_SHOT_TICKS)?;
        let cue_ball = game.body(CUE_BALL).context("there is no cue ball")?;

        action.play(&EightBall, &mut game);
        ensure!(
            checksum(&game)? == checksum(prediction.end())?,
            "the shot left its prediction"
        );
        let foul = game
            .standing()
            .foul
            .map(|foul| format!(", a foul: {foul:?}"));
        println!(
            "{} shoots at {:.2}° and {:.1} m/s. The cue ball makes {} hits. Potted: {:?}{}.",
            NAMES[shooter],
            shot.angle,
            shot.speed,
            prediction.hits(cue_ball).count(),
            game.record().potted,
            foul.unwrap_or_default()
        );
        if let Some(winner) = game.standing().winner {
            println!("{} wins. Every shot went as predicted.", NAMES[winner]);
            ensure!(winner == 0, "the computer should win from this position");
            return Ok(());
        }
    }
    bail!("nobody won in {MOST_SHOTS} shots")
}

/// The bot has the same aiming error as the computer.
fn bots_attempt(game: &Pool, rng: &mut Rng) -> Action {
    let mut values = lines::ghost_ball_shot(game).values();
    for (value, deviation) in values.iter_mut().zip(AIMING_ERROR) {
        *value += deviation * rng.normal();
    }
    Action { choice: (), values }
}
