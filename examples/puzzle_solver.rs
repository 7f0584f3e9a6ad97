//! Asks whether a board of pegs can be cleared in three shots, then plays the answer.
//!
//! With `--compare`, it measures the solver, the chaotic search or the opponent instead.

#[path = "puzzle_solver/rivals.rs"]
mod rivals;
#[path = "puzzle_solver/tables.rs"]
mod tables;

use anyhow::{Result, ensure};
use clap::Parser;
use forerun::checksum;
use forerun::turns::Solver;
use forerun_scenes::pegs::{ClearThePegs, PEG_COUNT, Pegs, SHOTS};

/// Clears a board of pegs in three shots, if it finds a way.
#[derive(Parser)]
struct Options {
    /// The seed of the board and of the search; with --compare, the first seed
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The ticks that may be simulated for one board
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(3000..=1_000_000_000))]
    ticks: u32,
    /// Print a table of several methods instead
    #[arg(long, value_name = "TABLE")]
    compare: Option<tables::Table>,
    /// The boards behind each row of the table
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(2..))]
    boards: u16,
    /// The widths of the plain beam searches in the table of solvers
    #[arg(long, value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    beam_widths: Vec<u16>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(table) = options.compare {
        return table.print(&options);
    }

    let mut game = Pegs::new(options.seed.into());
    let solver = Solver::builder(ClearThePegs)
        .max_turns(SHOTS as usize)
        .max_ticks(options.ticks)
        .seed(options.seed.into())
        .build()?;
    let solution = solver.solve(&game);
    let verdict = if solution.is_won() {
        "The board can be cleared"
    } else {
        "No way to clear the board was found, though there may be one"
    };
    println!("{verdict} ({} ticks simulated).", solution.ticks_spent());

    for (turn, prediction) in solution.turns().iter().zip(solution.predictions()?) {
        turn.action.play(&ClearThePegs, &mut game);
        ensure!(
            checksum(&game)? == checksum(prediction.end())?,
            "the live shot ended in another state than predicted"
        );
        let [angle, power, wait] = [0, 1, 2].map(|axis| turn.action.values[axis]);
        println!(
            "Wait {wait:.2} s and shoot at {angle:.2} degrees and {power:.2} m/s: \
             {} of {PEG_COUNT} pegs are broken (paddle bounces: {}).",
            game.score(),
            prediction.hits(game.paddle()).count()
        );
    }
    println!("Played live, each shot matched its prediction bit for bit.");
    Ok(())
}
