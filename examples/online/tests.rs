//! The example in a small level.

use std::env;
use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Command, Stdio};

use forerun::d3::prelude::*;

use super::*;

/// Set for the second process, to its own port and the first one's.
const PORTS: &str = "FORERUN_PEER_PORTS";

fn small_game() -> Game {
    Game::new(Layout::SMALL).unwrap()
}

fn play_on_loopback(player: usize, [own, other]: [u16; 2]) -> Outcome {
    play_over_udp(
        small_game(),
        player,
        own,
        (Ipv4Addr::LOCALHOST, other).into(),
        60,
    )
    .unwrap()
}

#[test]
fn two_processes_agree_over_udp() {
    if let Ok(ports) = env::var(PORTS) {
        return println!(
            "{:?}",
            play_on_loopback(1, serde_json::from_str(&ports).unwrap())
        );
    }
    let free = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let [own, other] = free.map(|socket| socket.local_addr().unwrap().port());
    let second = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            "tests::two_processes_agree_over_udp",
            "--nocapture",
        ])
        .env(PORTS, format!("[{other}, {own}]"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let ours = play_on_loopback(0, [own, other]);
    let theirs = String::from_utf8(second.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        ours.hits > 0 && theirs.contains(&format!("{ours:?}")),
        "{ours:?}, {theirs}"
    );
}

#[test]
fn a_peer_whose_level_differs_is_caught() {
    let mut odd = small_game();
    odd.level.world_mut()[odd.players[3]].apply_impulse(Vector::X * 0.01, true);
    let link = Link::new(Quality {
        delay: 2,
        jitter: 1,
        loss: 0.0,
    });
    let error = play_over_link(vec![small_game(), odd], &link, 60).unwrap_err();
    assert!(
        error.to_string().starts_with("a desync on frame"),
        "{error}"
    );
}

#[test]
fn a_shot_at_where_a_runner_was_hits_only_with_its_lag_and_an_absurd_lag_is_cut() {
    let mut game = small_game();
    let runner = Pad {
        stick: [0, 127],
        ..Pad::default()
    };
    (0..30).for_each(|_| game.advance(&vec![None, Some(runner)]));
    let hits = |seen_ticks_ago: u64, lag| {
        let past = game
            .history
            .at(game.world().tick() - seen_ticks_ago)
            .unwrap();
        let target = past.pose(game.players[1]).unwrap().translation;
        let aim = target - game.world()[game.players[0]].translation();
        let aim = aim.to_array().map(|axis| (axis * 1000.0) as i16);
        let mut game = game.clone();
        game.advance(&vec![Some(Pad {
            aim,
            lag,
            shoots: true,
            ..Pad::default()
        })]);
        game.hits
    };
    assert_eq!([hits(10, 10), hits(10, 0), hits(12, u8::MAX)], [1, 0, 1]);
}
