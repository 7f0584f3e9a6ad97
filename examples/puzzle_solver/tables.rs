//! The manual's tables. Each row is a mean over the same boards, with its standard error.

use anyhow::Result;
use clap::ValueEnum;
use forerun::Rng;
use forerun::search::SearchBuilder;
use forerun::turns::{Action, Aim, Opponent, Solver};
use forerun_scenes::pegs::{AIMING_ERROR, ClearThePegs, PEG_COUNT, Pegs, SHOTS};
use rayon::prelude::*;

use crate::Options;
use crate::rivals::Puzzle;

/// Behind an opponent's mean score on one board.
const ATTEMPTS: u64 = 60;

#[derive(Clone, Copy, ValueEnum)]
pub enum Table {
    /// The solver and its rivals, on three shots
    Solvers,
    /// The two kinds of search and random sampling, on one shot
    Searches,
    /// An opponent's first shot at each skill
    Skills,
}

impl Table {
    pub fn print(self, options: &Options) -> Result<()> {
        let puzzles = |shots| -> Vec<Puzzle> {
            let seeds = (0..options.boards).map(|board| u64::from(options.seed) + u64::from(board));
            let puzzle = |seed| Puzzle {
                start: Pegs::new(seed),
                shots,
                ticks: options.ticks,
                seed,
            };
            seeds.map(puzzle).collect()
        };
        match self {
            Self::Solvers => solvers(&puzzles(SHOTS), &options.beam_widths),
            Self::Searches => searches(&puzzles(1)),
            Self::Skills => skills(&puzzles(1)),
        }
    }
}

fn solvers(puzzles: &[Puzzle], beam_widths: &[u16]) -> Result<()> {
    let solved = on_each(puzzles, |puzzle| {
        let solver = Solver::builder(ClearThePegs).max_turns(puzzle.shots as usize);
        let solver = solver.max_ticks(puzzle.ticks).seed(puzzle.seed).build()?;
        Ok(solver.solve(&puzzle.start).end().score())
    })?;
    print_heading("Solver", &solved);
    for &width in beam_widths {
        let scores = on_each(puzzles, |puzzle| Ok(puzzle.plain_beam(width.into())))?;
        print_row(
            &format!("Plain beam search, width {width}"),
            &scores,
            &solved,
        );
    }
    print_row("Chaotic search", &chaotic_search(puzzles)?, &solved);
    print_simplest_rivals(puzzles, &solved)
}

fn searches(puzzles: &[Puzzle]) -> Result<()> {
    let searched = chaotic_search(puzzles)?;
    print_heading("Chaotic search", &searched);
    print_simplest_rivals(puzzles, &searched)
}

fn chaotic_search(puzzles: &[Puzzle]) -> Result<Vec<usize>> {
    on_each(puzzles, |puzzle| puzzle.flat_search(SearchBuilder::chaotic))
}

fn print_simplest_rivals(puzzles: &[Puzzle], first: &[usize]) -> Result<()> {
    let searched = on_each(puzzles, |puzzle| puzzle.flat_search(|defaults| defaults))?;
    print_row("Default search", &searched, first);
    let sampled = on_each(puzzles, |puzzle| Ok(puzzle.random_play()))?;
    print_row("Random play", &sampled, first);
    Ok(())
}

fn skills(puzzles: &[Puzzle]) -> Result<()> {
    let aim = |puzzle: &Puzzle, error: [f32; 3]| -> Result<Aim> {
        let opponent = Opponent::builder(ClearThePegs).aiming_error(error);
        Ok(opponent.seed(puzzle.seed).build()?.aim(&puzzle.start))
    };
    println!("| Opponent | Pegs |\n|---|---|");
    let aims = on_each(puzzles, |puzzle| Ok((puzzle, aim(puzzle, AIMING_ERROR)?)))?;
    for skill in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let scores = on_each(&aims, |(puzzle, aim)| {
            mean_score(puzzle, |rng| Ok(aim.attempt(skill, rng)?))
        })?;
        println!("| Skill {skill} | {} |", summary(scores));
    }
    let estimates = aims.iter().map(|(_, aim)| aim.expected_score());
    println!("| Its own estimate | {} |", summary(estimates.collect()));

    let scores = on_each(puzzles, |puzzle| {
        let best_shot = aim(puzzle, [0.0; 3])?.action();
        mean_score(puzzle, |rng| {
            let mut action = best_shot.clone();
            for (value, deviation) in action.values.iter_mut().zip(AIMING_ERROR) {
                *value += deviation * rng.normal();
            }
            Ok(action)
        })
    })?;
    println!(
        "| The best exact shot, with the same error | {} |",
        summary(scores)
    );
    Ok(())
}

fn mean_score(puzzle: &Puzzle, attempt: impl Fn(&mut Rng) -> Result<Action>) -> Result<f32> {
    let mut total = 0;
    for draw in 0..ATTEMPTS {
        let mut game = puzzle.start.clone();
        attempt(&mut Rng::for_sample(puzzle.seed, draw))?.play(&ClearThePegs, &mut game);
        total += game.score();
    }
    Ok(total as f32 / ATTEMPTS as f32)
}

fn on_each<'a, Item: Sync, Outcome: Send>(
    items: &'a [Item],
    work: impl Fn(&'a Item) -> Result<Outcome> + Sync + Send,
) -> Result<Vec<Outcome>> {
    items.par_iter().map(work).collect()
}

fn print_heading(name: &str, scores: &[usize]) {
    println!(
        "| Method | Pegs of {PEG_COUNT} | Boards cleared | Pegs behind | Boards behind, level, ahead |"
    );
    println!("|---|---|---|---|---|");
    println!("| {name} | {} | | |", pegs_and_wins(scores));
}

fn print_row(name: &str, scores: &[usize], first: &[usize]) {
    let gap = |(&score, &first): (&usize, &usize)| first as f32 - score as f32;
    let gaps: Vec<f32> = scores.iter().zip(first).map(gap).collect();
    let [behind, level, ahead] =
        [f32::gt, f32::eq, f32::lt].map(|is| gaps.iter().filter(|gap| is(gap, &0.0)).count());
    let (own, gap) = (pegs_and_wins(scores), summary(gaps));
    println!("| {name} | {own} | {gap} | {behind}, {level}, {ahead} |");
}

fn pegs_and_wins(scores: &[usize]) -> String {
    let wins = scores.iter().filter(|&&score| score == PEG_COUNT).count();
    let pegs = summary(scores.iter().map(|&score| score as f32).collect());
    format!("{pegs} | {wins}")
}

fn summary(values: Vec<f32>) -> String {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
    format!(
        "{mean:.1} ± {:.1}",
        (squares / (count - 1.0) / count).sqrt()
    )
}
