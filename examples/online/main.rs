//! Four peers play in the standard grenade level, over a link with delay, jitter and loss. It prints
//! what their frames cost, and fails on a desync.
//!
//! `cargo run --release --example online`. To play two processes over UDP, run it twice at once:
//! with `-- --player 0 --port 7000 --peer 127.0.0.1:7001`, and with `1` and the ports swapped.

mod game;
mod link;
mod peer;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use forerun::online::ggrs::{self, PlayerType, SessionState, UdpNonBlockingSocket};
use forerun::online::{self, Config};
use forerun_scenes::grenade::Layout;

use game::{Game, Pad};
use link::{Link, Quality};
use peer::{Outcome, Peer, WINDOW};

const FRAME: Duration = Duration::from_micros(16_667);
/// How long a process waits for the other to start.
const PATIENCE: Duration = Duration::from_secs(120);

/// Plays an online game between made-up players.
#[derive(Parser)]
struct Options {
    /// How many ticks every peer must confirm.
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(30..=100_000))]
    ticks: u32,
    /// The delay each way, in ticks.
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u32).range(..=30))]
    delay: u32,
    /// The most ticks that a packet takes beyond that.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(..=30))]
    jitter: u32,
    /// The percentage of packets that are lost.
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(..=50))]
    loss: u8,
    /// Plays over UDP against the process at this address.
    #[arg(long)]
    peer: Option<SocketAddr>,
    /// The UDP port of this process.
    #[arg(long, default_value_t = 7000, requires = "peer")]
    port: u16,
    /// The player of this process.
    #[arg(long, default_value_t = 0, requires = "peer", value_parser = value_parser!(u8).range(..=1))]
    player: u8,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let Outcome { checksum, hits } = if let Some(address) = options.peer {
        let game = Game::new(Layout::STANDARD)?;
        play_over_udp(
            game,
            options.player.into(),
            options.port,
            address,
            options.ticks,
        )?
    } else {
        let link = Link::new(Quality {
            delay: options.delay,
            jitter: options.jitter,
            loss: f32::from(options.loss) / 100.0,
        });
        // Clones would share their spare copies, which real peers cannot.
        let games = (0..4).map(|_| Game::new(Layout::STANDARD));
        play_over_link(games.collect::<Result<_>>()?, &link, options.ticks)?
    };
    ensure!(hits > 0, "no shot has hit");
    println!(
        "No desync in {} ticks. The checksum is {checksum:016x}.",
        options.ticks
    );
    println!("{hits} shots hit a player, where the shooter saw them.");
    Ok(())
}

fn play_over_link(games: Vec<Game>, link: &Link, ticks: u32) -> Result<Outcome> {
    let (players, mut peers) = (games.len(), Vec::new());
    for (player, game) in games.into_iter().enumerate() {
        let builder = online::builder().with_max_prediction_window(WINDOW as usize);
        peers.push(Peer::new(
            player,
            link.join::<Pad>(builder, player, players)?,
            game,
            ticks,
        )?);
    }
    // A peer that started early would stay ahead, and take the deepest corrections.
    while peers
        .iter()
        .any(|peer| peer.session.current_state() != SessionState::Running)
    {
        link.tick();
        peers
            .iter_mut()
            .for_each(|peer| peer.session.poll_remote_clients());
    }
    while peers.iter().any(|peer| peer.result.is_none()) {
        link.tick();
        peers.iter_mut().try_for_each(Peer::play_frame)?;
    }
    print_frame_times(&peers);
    let results = Vec::from_iter(peers.iter().filter_map(|peer| peer.result));
    ensure!(
        results.iter().all(|result| *result == results[0]),
        "a desync at the end: {results:?}"
    );
    Ok(results[0])
}

fn play_over_udp(
    game: Game,
    player: usize,
    port: u16,
    other: SocketAddr,
    ticks: u32,
) -> Result<Outcome> {
    let session = online::builder::<Config<Pad>>()
        .with_max_prediction_window(WINDOW as usize)
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), 1 - player)?
        .start_p2p_session(UdpNonBlockingSocket::bind_to_port(port)?)?;
    let (mut peer, start) = (Peer::new(player, session, game, ticks)?, Instant::now());
    // It plays on a little after its end, as the other peer may still need its inputs.
    let mut last_frames = 0..WINDOW;
    loop {
        let next_frame = Instant::now() + FRAME;
        peer.play_frame()?;
        ensure!(
            !peer.frame_times.is_empty() || start.elapsed() < PATIENCE,
            "{other} does not answer"
        );
        if let Some(result) = peer.result
            && last_frames.next().is_none()
        {
            print_frame_times(&[peer]);
            return Ok(result);
        }
        std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
    }
}

fn print_frame_times(peers: &[Peer<impl ggrs::Config>]) {
    let mut times = Vec::from_iter(peers.iter().flat_map(|peer| peer.frame_times.clone()));
    times.sort();
    let corrected: usize = peers.iter().map(|peer| peer.corrected_frames).sum();
    let [median, slow, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{corrected} of {} frames had a correction.", times.len());
    println!(
        "A frame's CPU time: median {median:.1?}, 99th percentile {slow:.1?}, most {slowest:.1?}."
    );
}
