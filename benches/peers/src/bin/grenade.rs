//! The standard grenade level on forerun and on Jolt: a tick, a grenade's arc and a rollback.

use std::hint::black_box;

use anyhow::{Result, ensure};
use forerun::Rollback;
use forerun::d3::prelude::*;
use forerun_peers::jolt::{History, JoltGame, Saved};
use forerun_peers::timing::{compare, median};
use forerun_scenes::grenade::{Controls, Layout, Skirmish, Throw};
use oxijolt::BodySelection;

/// For the bots to land and spread out.
const WARM_UP_TICKS: u32 = 120;
const ARC_TICKS: u32 = 180;
const THROWS: usize = 30;
const HISTORY: u32 = 12;
const LATE_TICKS: u32 = 7;
/// Each case of a tick or a correction plays this many frames in a round.
const FRAMES: usize = 60;
const ROUNDS: usize = 7;
/// The player's stick as it was guessed, and as a correction has it.
const STILL: [f32; 2] = [0.0, 0.0];
const WALKING: [f32; 2] = [0.6, 0.8];
/// The most that the engines' median arcs may differ by: their contacts and integrators are not the same.
const ARC_TOLERANCE_METRES: f64 = 1.0;

/// What the rest of the level does while a grenade flies in Jolt.
#[derive(Clone, Copy)]
enum Others {
    /// It plays on, as in a fork.
    Play,
    /// It sleeps and runs no game code, which is the nearest that Jolt comes to a probe.
    Sleep,
}

/// Jolt's game, and the buffer that it saves into before each arc.
struct Thrower {
    game: JoltGame,
    saved: Saved,
}

impl Thrower {
    fn new(level: &Skirmish) -> Result<Self> {
        let mut game = JoltGame::copy_of(level)?;
        // Fills its contact cache.
        game.advance(STILL)?;
        let saved = game.save(BodySelection::Movable)?;
        Ok(Self { game, saved })
    }

    /// Saves, throws, steps and restores. Any sleeper may be hit, so all of them are saved.
    fn arc(&mut self, throw: Throw, others: Others, ticks: u32) -> Result<Vec<Vector>> {
        let Self { game, saved } = self;
        game.save_into(BodySelection::Movable, saved)?;
        if let Others::Sleep = others {
            game.put_all_to_sleep()?;
        }
        game.launch(throw)?;
        let mut path = vec![throw.from];
        for _ in 0..ticks {
            match others {
                Others::Play => game.advance(STILL)?,
                Others::Sleep => game.step()?,
            }
            path.push(game.grenade_position()?);
        }
        game.restore(saved)?;
        Ok(path)
    }
}

fn arc_by_fork(level: &Skirmish, throw: Throw) -> Result<Vec<Vector>> {
    let mut fork = level.fork();
    let grenade = fork.launch(throw)?;
    let future = fork.track([grenade]).hold(Controls::default());
    Ok(future.run(ARC_TICKS)?.trajectories()[0].path().collect())
}

fn arc_by_probe(level: &Skirmish, throw: Throw) -> Result<Vec<Vector>> {
    let (body, collider) = throw.grenade();
    let flight = level.world().probe(body, collider).run(ARC_TICKS)?;
    Ok(flight.trajectory().path().collect())
}

/// A case that does `work` once for each item.
fn each<Item: Copy, T, E: std::fmt::Debug>(
    items: &[Item],
    mut work: impl FnMut(Item) -> Result<T, E>,
) -> impl FnMut() {
    move || {
        for &item in items {
            black_box(work(item).expect("the level and its inputs are valid"));
        }
    }
}

fn time_arcs(level: &Skirmish, throws: &[Throw]) -> Result<()> {
    let on_jolt = |others, ticks| {
        let mut jolt = Thrower::new(level)?;
        anyhow::Ok(each(throws, move |throw| jolt.arc(throw, others, ticks)))
    };
    compare(
        "A 3 s arc",
        ROUNDS,
        throws.len(),
        &mut [
            (
                "Jolt, the game playing",
                &mut on_jolt(Others::Play, ARC_TICKS)?,
            ),
            (
                "Jolt, all else asleep",
                &mut on_jolt(Others::Sleep, ARC_TICKS)?,
            ),
            (
                "Jolt's save and restore alone",
                &mut on_jolt(Others::Play, 0)?,
            ),
            (
                "forerun, fork",
                &mut each(throws, |throw| arc_by_fork(level, throw)),
            ),
            (
                "forerun, probe",
                &mut each(throws, |throw| arc_by_probe(level, throw)),
            ),
        ],
    );
    Ok(())
}

fn time_ticks(level: &Skirmish) -> Result<()> {
    let (mut jolt, mut ours) = (JoltGame::copy_of(level)?, level.clone());
    let frames = [STILL; FRAMES];
    compare(
        "A tick",
        ROUNDS,
        FRAMES,
        &mut [
            ("Jolt", &mut each(&frames, |stick| jolt.advance(stick))),
            ("forerun", &mut || {
                (0..FRAMES).for_each(|_| ours.advance(&Controls::default()))
            }),
        ],
    );
    Ok(())
}

/// Each frame plays a tick, and then corrects the one of `late_ticks` ago, unless that is zero.
fn time_rollback(title: &str, level: &Skirmish, late_ticks: u32) -> Result<()> {
    let mut jolt = History::new(JoltGame::copy_of(level)?, HISTORY as usize)?;
    let mut ours = Rollback::new(level.clone(), HISTORY)?;
    for _ in 0..HISTORY {
        jolt.advance(STILL)?;
        ours.advance(&Controls::default());
    }
    let frames = [WALKING; FRAMES];
    let mut on_jolt = each(&frames, |stick| {
        jolt.advance(STILL)?;
        if late_ticks > 0 {
            jolt.correct(late_ticks as usize, stick)?;
        }
        anyhow::Ok(())
    });
    let mut on_forerun = each(&frames, |walk| {
        ours.advance(&Controls::default());
        if late_ticks > 0 {
            let late = ours.tick() - u64::from(late_ticks);
            ours.correct(late, Controls { walk, throw: None })?;
            ours.confirm(late + 1)?;
        }
        anyhow::Ok(())
    });
    let cases = &mut [
        ("Jolt", &mut on_jolt as _),
        ("forerun", &mut on_forerun as _),
    ];
    compare(title, ROUNDS, FRAMES, cases);
    Ok(())
}

/// Fails unless the engines have the same work: as many bodies awake, and bots that get as far.
fn check_level(level: &Skirmish) -> Result<()> {
    let (mut jolt, mut ours) = (JoltGame::copy_of(level)?, level.clone());
    let start = jolt.bot_positions()?;
    let mut awake = [0; 2];
    for _ in 0..ARC_TICKS {
        jolt.advance(STILL)?;
        ours.advance(&Controls::default());
        awake[0] += jolt.awake_bodies().len();
        awake[1] += ours.world().active_bodies().count();
    }
    let our_bots = ours
        .bots()
        .iter()
        .map(|bot| ours.world()[bot.body()].translation());
    let awake = awake.map(|sum| sum as f64 / f64::from(ARC_TICKS));
    let walked = [jolt.bot_positions()?, our_bots.collect()]
        .map(|end| median(start.iter().zip(end).map(|(a, b)| a.distance(b).into())));
    for (what, [theirs, ours]) in [("bodies awake", awake), ("metres that a bot gets", walked)] {
        println!("  {what}: {theirs:.1} in Jolt and {ours:.1} in forerun");
        ensure!(
            (theirs / ours - 1.0).abs() < 0.1,
            "the engines differ in {what}"
        );
    }
    Ok(())
}

/// Fails unless Jolt's arcs repeat after a restore and lie near forerun's. Says how good the cheap ones are.
fn check_arcs(level: &Skirmish, throws: &[Throw]) -> Result<()> {
    let mut jolt = Thrower::new(level)?;
    let end = |path: &[Vector]| path[path.len() - 1];
    let (mut gaps, mut asleep_near, mut probe_near) = (Vec::new(), 0, 0);
    for &throw in throws {
        let theirs = jolt.arc(throw, Others::Play, ARC_TICKS)?;
        let asleep = jolt.arc(throw, Others::Sleep, ARC_TICKS)?;
        let again = jolt.arc(throw, Others::Play, ARC_TICKS)?;
        ensure!(again == theirs, "Jolt's restore was not exact");
        let ours = end(&arc_by_fork(level, throw)?);
        gaps.push(ours.distance(end(&theirs)).into());
        asleep_near += usize::from(end(&asleep).distance(end(&theirs)) < 0.1);
        probe_near += usize::from(end(&arc_by_probe(level, throw)?).distance(ours) < 0.1);
    }
    let gap = median(gaps);
    println!("  the engines' arcs end a median of {gap:.2} m apart");
    println!("  of {THROWS} arcs, within 10 cm of the engine's own real throw:");
    println!("  {asleep_near} on Jolt with all else asleep, and {probe_near} by probe");
    ensure!(gap < ARC_TOLERANCE_METRES, "the engines' arcs differ");
    Ok(())
}

/// Fails unless Jolt's corrected game is the one that had the right inputs all along, while grenades
/// wake boxes that its saves had left out.
fn check_history(level: &Skirmish, throws: &[Throw]) -> Result<()> {
    let Thrower { mut game, saved } = Thrower::new(level)?;
    let mut boxes_woken = 0;
    for &throw in throws {
        game.restore(&saved)?;
        game.launch(throw)?;
        let awake_at_first = game.awake_bodies().len();
        for tick in 0..ARC_TICKS {
            let is_corrected = tick + LATE_TICKS <= ARC_TICKS;
            game.advance(if is_corrected { WALKING } else { STILL })?;
        }
        let expected = game.all_positions()?;

        game.restore(&saved)?;
        game.launch(throw)?;
        let mut history = History::new(game, HISTORY as usize)?;
        for played in 1..=ARC_TICKS {
            history.advance(STILL)?;
            if played >= LATE_TICKS {
                history.correct(LATE_TICKS as usize, WALKING)?;
            }
        }
        boxes_woken += history.bodies_saved() - awake_at_first;
        game = history.into_game();
        ensure!(
            game.all_positions()? == expected,
            "Jolt's correction was not exact"
        );
    }
    ensure!(
        boxes_woken > 0,
        "no box was woken, so the check was too easy"
    );
    println!("  Jolt's corrections are exact, with {boxes_woken} boxes woken on the way");
    Ok(())
}

fn main() -> Result<()> {
    let mut level = Skirmish::new(Layout::STANDARD)?;
    (0..WARM_UP_TICKS).for_each(|_| level.advance(&Controls::default()));
    let throws: Vec<Throw> = level.layout().throws(0).take(THROWS).collect();

    time_ticks(&level)?;
    time_arcs(&level, &throws)?;
    time_rollback("A tick that is kept in a history", &level, 0)?;
    time_rollback("That, and a correction 7 ticks late", &level, LATE_TICKS)?;

    println!("Checks");
    check_level(&level)?;
    check_arcs(&level, &throws)?;
    check_history(&level, &throws)
}
