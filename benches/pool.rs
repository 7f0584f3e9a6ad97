//! How well the opponent plays eight-ball, against a ghost-ball bot and against itself.
//!
//! `cargo bench --bench pool -- ROW [COUNT [FIRST_SEED [TICKS]]]` measures one row: `aim`, `pots`,
//! `bot`, `reply` or `skill`. With no row it measures them all, in about an hour of CPU time.
//! Everyone has the same aiming error.

use std::time::Duration;

use cpu_time::ProcessTime;
use forerun::Rng;
use forerun::d3::aim_line;
use forerun::d3::prelude::*;
use forerun::turns::{Action, Actions, Opponent, OpponentBuilder, Outlook, Rules};
use forerun_scenes::pool::table::{HALF_SIZE, Spot};
use forerun_scenes::pool::{
    AIMING_ERROR, BALL_COUNT, EightBall, Foul, Group, Pool, Shot, lines, near_miss, opponent,
};

/// The constants of the opponent and the bot were chosen on lower seeds.
const FIRST_SEED: u64 = 1_000_000;
/// A game that lasts longer is a loss for the first player.
const MOST_SHOTS: usize = 300;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let number = |index: usize| {
        arguments
            .get(index)
            .map(|word| word.parse::<u64>().expect("a number"))
    };
    let seeds = |count| {
        let first = number(2).unwrap_or(FIRST_SEED);
        first..first + number(1).unwrap_or(count)
    };
    let ticks = number(3).map(|ticks| ticks as u32);
    let usual = || {
        ticks
            .into_iter()
            .fold(opponent(), OpponentBuilder::max_ticks)
    };
    let is_wanted = |row| arguments.first().is_none_or(|wanted| wanted == row);
    if is_wanted("aim") {
        aim_lines(seeds(100));
    }
    if is_wanted("pots") {
        pots(seeds(100), ticks.unwrap_or(35_000));
    }
    if is_wanted("bot") {
        games(
            "Against the bot",
            seeds(100),
            [Player::Computer(usual(), 1.0), Player::Bot],
        );
    }
    if is_wanted("reply") {
        let players = [usual(), usual().replies(0)].map(|one| Player::Computer(one, 1.0));
        games("Looking ahead, against not", seeds(100), players);
    }
    if is_wanted("skill") {
        for skills in [[1.0, 0.5], [0.5, 0.0]] {
            let players = skills.map(|skill| Player::Computer(usual(), skill));
            games(
                &format!("Skill {} against {}", skills[0], skills[1]),
                seeds(20),
                players,
            );
        }
    }
}

/// From 4 to 13 balls anywhere, with the solids to shoot.
fn random_position(seed: u64) -> Pool {
    let mut rng = Rng::new(seed);
    let (solids, stripes) = (1 + rng.below(7), 1 + rng.below(4));
    let balls = (0..=solids)
        .chain(8..=8 + stripes)
        .filter(|&ball| ball < BALL_COUNT);
    let mut anywhere =
        || Spot::new(rng.range(-1.0..1.0), rng.range(-1.0..1.0)) * (HALF_SIZE - 0.05);
    Pool::with_balls(balls.map(|ball| (ball, anywhere())), Some(Group::Solids))
}

fn aim_lines(seeds: impl Iterator<Item = u64> + Clone) {
    for (name, horizon) in [("the first second", 60), ("the whole shot", 3600)] {
        let mut times = Vec::new();
        for game in seeds.clone().map(random_position) {
            let (shot, start) = (lines::ghost_ball_shot(&game), ProcessTime::now());
            let fork = game
                .fork()
                .hold(Some(shot))
                .until(|game| !game.is_rolling());
            let prediction = fork.run(horizon).expect("it is short");
            for trajectory in prediction.trajectories() {
                std::hint::black_box(aim_line(trajectory, prediction.events()));
            }
            times.push(start.elapsed());
        }
        println!("Every ball's line for {name}: {}", summary(times));
    }
}

/// One shot for a pot, with no suggestions.
struct AnyPot;

impl Rules for AnyPot {
    type Game = Pool;
    type Choice = ();

    fn actions(&self) -> Actions {
        EightBall.actions()
    }

    fn input(&self, game: &Pool, action: &Action, tick: u32) -> Option<Shot> {
        EightBall.input(game, action, tick)
    }

    fn is_turn_over(&self, game: &Pool, _: u32) -> bool {
        !game.is_rolling()
    }

    fn score(&self, game: &Pool) -> f32 {
        EightBall.score(game)
    }

    fn turn_score(&self, start: &Pool, end: &Pool) -> Option<f32> {
        let after = start.standing().after(end.record());
        Some(f32::from(
            after.shooter == start.standing().shooter && after.winner.is_none(),
        ))
    }

    fn outlook(&self, start: &Pool, game: &Pool, ticks: u32) -> Outlook {
        match start.standing().after(game.record()).foul {
            Some(Foul::Scratch | Foul::WrongBall) => Outlook::Certain,
            _ => EightBall.outlook(start, game, ticks),
        }
    }
}

/// Each aim is attempted several times, and the two players miss in the same ways.
fn pots(seeds: impl Iterator<Item = u64>, ticks: u32) {
    const ATTEMPTS: u64 = 10;
    let (mut own, mut bots, mut times) = (Vec::new(), Vec::new(), Vec::new());
    for seed in seeds {
        let game = random_position(seed);
        let unaided = Opponent::builder(AnyPot).aiming_error(AIMING_ERROR);
        let unaided = unaided.near_miss(near_miss).max_ticks(ticks).seed(seed);
        let start = ProcessTime::now();
        let aim = unaided.build().expect("the settings are valid").aim(&game);
        times.push(start.elapsed());
        let rate = |shot: Shot| {
            let attempt = |draw| {
                let mut end = game.clone();
                missed(shot, &mut Rng::for_sample(seed, draw)).play(&AnyPot, &mut end);
                AnyPot.turn_score(&game, &end).unwrap_or_default()
            };
            (0..ATTEMPTS).map(attempt).sum::<f32>() / ATTEMPTS as f32
        };
        own.push(rate(Shot::from_values(&aim.action().values)));
        bots.push(rate(lines::ghost_ball_shot(&game)));
    }
    let gaps = Vec::from_iter(own.iter().zip(&bots).map(|(own, bot)| own - bot));
    let [own, bots, gaps] = [&own, &bots, &gaps].map(|rates| percent(rates));
    println!(
        "Pots in {} positions: {own}, and the bot {bots}. Ahead by {gaps}",
        times.len()
    );
    println!("An aim: {}", summary(times));
}

fn missed(shot: Shot, rng: &mut Rng) -> Action {
    let mut values = shot.values();
    for (value, deviation) in values.iter_mut().zip(AIMING_ERROR) {
        *value += deviation * rng.normal();
    }
    Action { choice: (), values }
}

enum Player {
    Bot,
    /// With its skill.
    Computer(OpponentBuilder<EightBall>, f32),
}

impl Player {
    fn shoot(&self, game: &Pool, rng: &mut Rng) -> Action {
        let Self::Computer(settings, skill) = self else {
            return missed(lines::ghost_ball_shot(game), rng);
        };
        // Skill 0 plays at random, whatever it aims for.
        let settings = settings.clone().seed(rng.next_u64());
        let settings = if *skill == 0.0 {
            settings.max_ticks(1)
        } else {
            settings
        };
        let aim = settings.build().expect("the settings are valid").aim(game);
        aim.attempt(*skill, rng).expect("the game is not over")
    }
}

/// The players take turns to break.
fn games(name: &str, seeds: impl Iterator<Item = u64>, players: [Player; 2]) {
    let (mut wins, mut times, mut kept) = (Vec::new(), [vec![], vec![]], [vec![], vec![]]);
    for seed in seeds {
        let (mut game, mut rng) = (Pool::new(seed, seed as usize % 2), Rng::new(seed));
        for _ in 0..MOST_SHOTS {
            let (shooter, start) = (game.standing().shooter, ProcessTime::now());
            let action = players[shooter].shoot(&game, &mut rng);
            times[shooter].push(start.elapsed());
            action.play(&EightBall, &mut game);
            let next = game.standing();
            kept[shooter].push(f32::from(next.winner.unwrap_or(next.shooter) == shooter));
            if next.winner.is_some() {
                break;
            }
        }
        wins.push(f32::from(game.standing().winner == Some(0)));
    }
    println!("{name}: wins {} of {} games", percent(&wins), wins.len());
    for (times, kept) in times.into_iter().zip(kept) {
        println!(
            "  pots with {} of {} shots; an aim: {}",
            percent(&kept),
            kept.len(),
            summary(times)
        );
    }
}

/// The mean, with its standard error.
fn percent(values: &[f32]) -> String {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    format!("{:.1}% ± {:.1}", 100.0 * mean, 100.0 * error)
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [slow, slowest] = [times.len() * 9 / 10, times.len() - 1].map(|rank| times[rank]);
    format!("{mean:.2?} of CPU, {slow:.2?} at the 90th percentile, {slowest:.2?} at most")
}
