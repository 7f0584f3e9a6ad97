//! Two GGRS peers play through a link that delays and loses packets, and must agree on every
//! confirmed tick. So must a spectator who joins halfway.
//!
//! `cargo run --example rollback`; add `-- --desync-at 200` to see a disagreement caught and named.

mod joiner;
#[path = "../online/link.rs"]
mod link;

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use forerun::d2::prelude::*;
use forerun::online::ggrs::{DesyncDetection, GgrsEvent};
use forerun::online::{self, Session};
use forerun::{Rng, Rollback, first_difference, quick_checksum};

use joiner::{Joiner, Welcome};
use link::{Link, Quality};

/// How long GGRS is given to report a desync, in frames.
const PATIENCE: u32 = 4000;
/// The most ticks that GGRS goes back.
const WINDOW: u32 = 12;

/// Plays two peers against each other and compares their checksums.
#[derive(Parser)]
struct Options {
    /// How many ticks both peers must confirm.
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(i32).range(1..=100_000))]
    ticks: i32,
    /// The delay each way, in ticks. Each packet takes up to two more.
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=30))]
    delay: u32,
    /// The percentage of packets that are lost.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=50))]
    loss: u8,
    /// The ticks between the checksums that GGRS compares.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=600))]
    check_every: u32,
    /// Plants a bug: the second peer nudges its ball on this tick.
    #[arg(long)]
    desync_at: Option<u64>,
}

/// Each player's stick: -1, 0 or 1.
type Sticks = [i8; 2];

/// Two balls that push a pile of boxes around a pen.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Game {
    world: World,
    balls: Vec<RigidBodyHandle>,
    /// The planted bug.
    #[serde(skip)]
    desync_at: Option<u64>,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new();
        for (x, y) in [(0.0, -10.0), (-16.0, 10.0), (16.0, 10.0)] {
            let wall = RigidBodyBuilder::fixed().translation(Vector::new(x, y));
            world.insert(wall, ColliderBuilder::cuboid(10.0, 10.0))?;
        }
        let at = |x, y| RigidBodyBuilder::dynamic().translation(Vector::new(x, y));
        for level in 0..6_u8 {
            world.insert(
                at(0.0, 0.4 + 0.8 * f32::from(level)),
                ColliderBuilder::cuboid(0.4, 0.4),
            )?;
        }
        let mut balls = Vec::new();
        for x in [-4.0, 4.0] {
            balls.push(world.insert(at(x, 0.5), ColliderBuilder::ball(0.5))?.0);
        }
        Ok(Self {
            world,
            balls,
            desync_at: None,
        })
    }
}

impl Simulation for Game {
    type Input = Sticks;

    fn advance(&mut self, sticks: &Sticks) {
        if self.desync_at == Some(self.world.tick()) {
            self.world[self.balls[1]].apply_impulse(Vector::X * 1e-3, true);
        }
        for (&ball, &stick) in self.balls.iter().zip(sticks) {
            self.world[ball].apply_impulse(Vector::X * f32::from(stick) * 0.3, true);
        }
        self.world.step();
    }
}

impl Physical for Game {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

struct Peer {
    player: usize,
    session: Session<i8, usize>,
    game: Rollback<Game>,
    /// Each final state that is not yet compared, with the input that it played.
    unchecked: VecDeque<(Game, Sticks)>,
    corrections: u32,
    /// The first tick whose checksum GGRS found to differ from the other peer's.
    reported_desync: Option<i32>,
}

impl Peer {
    fn new(player: usize, link: &Link, options: &Options) -> Result<Self> {
        let mut game = Game::new()?;
        game.desync_at = options.desync_at.filter(|_| player == 1);
        let interval = options.check_every;
        let builder = online::builder()
            .with_max_prediction_window(WINDOW as usize)
            .with_desync_detection_mode(DesyncDetection::On { interval });
        Ok(Self {
            player,
            session: link.join(builder, player, 2)?,
            game: Rollback::new(game, WINDOW)?,
            unchecked: VecDeque::new(),
            corrections: 0,
            reported_desync: None,
        })
    }

    fn play_frame(&mut self) -> Result<()> {
        // A made-up player, who moves the stick every 15 ticks.
        let mut whim = Rng::for_sample(self.player as u64, self.game.tick() / 15);
        self.session
            .add_local_input(self.player, whim.below(3) as i8 - 1)?;
        let changes = self.game.play_ggrs_and_record(
            &mut self.session,
            |sticks| [sticks[0], sticks[1]].map(Option::unwrap_or_default),
            |game, &sticks| self.unchecked.push_back((game.clone(), sticks)),
        )?;
        self.corrections += u32::from(!changes.moved.is_empty());
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                self.reported_desync.get_or_insert(frame);
            }
        }
        Ok(())
    }
}

/// Plays a frame on each peer, and returns the tick of the desync that GGRS has reported, if any.
fn play_both(link: &Link, first: &mut Peer, second: &mut Peer) -> Result<Option<i32>> {
    link.tick();
    first.play_frame()?;
    second.play_frame()?;
    Ok(first.reported_desync.or(second.reported_desync))
}

fn main() -> Result<()> {
    let options = Options::parse();
    let link = Link::new(Quality {
        delay: options.delay,
        jitter: 2,
        loss: f32::from(options.loss) / 100.0,
    });
    let mut first = Peer::new(0, &link, &options)?;
    let mut second = Peer::new(1, &link, &options)?;
    let (mut spectator, mut last_sticks) = (None::<Joiner>, Sticks::default());

    for tick in 0..options.ticks {
        while first.unchecked.is_empty() || second.unchecked.is_empty() {
            let report = play_both(&link, &mut first, &mut second)?;
            ensure!(report.is_none(), "GGRS reports a desync that is not there");
        }
        // In one process, both states are at hand. Real peers learn of a desync from GGRS a little
        // later, and then send each other saves.
        let states = first
            .unchecked
            .pop_front()
            .zip(second.unchecked.pop_front());
        let ((ours, sticks), (theirs, _)) = states.context("the tick is not final")?;
        let checksum = quick_checksum(&ours)?;
        if checksum != quick_checksum(&theirs)? {
            let reported = (0..PATIENCE)
                .find_map(|_| play_both(&link, &mut first, &mut second).transpose())
                .context("GGRS missed a desync")??;
            println!("GGRS reports a desync at tick {reported}.");
            let difference = first_difference(&ours, &theirs)?.context("the states are equal")?;
            bail!("the peers disagree: {difference}");
        }
        if let Some(spectator) = &mut spectator {
            spectator.confirm(last_sticks, checksum)?;
        } else if tick == options.ticks / 2 {
            let welcome = Welcome::to(&ours, ours.world.tick())?;
            let size = welcome.state.len();
            println!("A spectator joins at tick {tick}, and is sent {size} bytes of state.");
            spectator = Some(Joiner::new(&welcome)?);
        }
        last_sticks = sticks;
    }
    println!(
        "The checksums of all {} confirmed ticks agree, after {} and {} corrections.",
        options.ticks, first.corrections, second.corrections
    );
    let corrections = spectator.context("no one joined")?.corrections;
    println!("So do the spectator's, after {corrections} corrections.");
    Ok(())
}
