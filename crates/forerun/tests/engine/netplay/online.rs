//! Real GGRS sessions, played by `Rollback::play_ggrs`.

use forerun::online::ggrs::{DesyncDetection, GgrsEvent, SessionBuilder};
use forerun::online::{self, Config, OnlineError, Session};
use forerun::{Rng, Rollback};

use super::audience::Audience;
use super::game::*;
use super::link::{Link, Quality};

type Builder = SessionBuilder<Config<u8, usize>>;

/// GGRS's default prediction window.
const WINDOW: u32 = 8;
const MOVES: [Move; 6] = [
    Move::Wait,
    Move::Kick(9.0),
    Move::Kick(-9.0),
    Move::Drop,
    Move::Clear,
    Move::Pause,
];

struct Peer {
    session: Session<u8, usize>,
    game: Rollback<Game>,
    audience: Audience,
    final_moves: Vec<Move>,
    desyncs: usize,
    withdrawn: usize,
}

/// Two peers who share one puck.
struct Match {
    link: Link,
    peers: [Peer; 2],
    rng: Rng,
}

impl Match {
    fn new(delay: u32, builder: impl Fn() -> Builder, games: [Game; 2]) -> Self {
        let link = Link::new(Quality {
            delay,
            jitter: 2,
            loss: 0.05,
        });
        let mut players = 0..;
        let peers = games.map(|game| Peer {
            session: link.join(builder(), players.next().unwrap(), 2).unwrap(),
            audience: Audience::of(&game.world),
            game: Rollback::new(game, WINDOW).unwrap(),
            final_moves: Vec::new(),
            desyncs: 0,
            withdrawn: 0,
        });
        Self {
            link,
            peers,
            rng: Rng::new(delay.into()),
        }
    }

    fn play_frame(&mut self, players: usize) -> Result<(), OnlineError> {
        self.link.tick();
        for (player, peer) in self.peers[..players].iter_mut().enumerate() {
            let pad = self.rng.below(24).saturating_sub(18) as u8;
            peer.session.add_local_input(player, pad)?;
            let changes = peer.game.play_ggrs_and_record(
                &mut peer.session,
                |pads| {
                    pads[1].map_or(Move::Kick(1.0), |pad| {
                        MOVES[usize::from(pad.max(pads[0].unwrap()))]
                    })
                },
                |_, &input| peer.final_moves.push(input),
            )?;
            peer.withdrawn += changes.withdrawn.len();
            peer.audience.hear(changes);
            peer.audience.assert_sees(&peer.game.live().world);
            let is_desync =
                |event: &GgrsEvent<_>| matches!(event, GgrsEvent::DesyncDetected { .. });
            peer.desyncs += peer.session.events().filter(is_desync).count();
        }
        Ok(())
    }

    fn play_until_final(&mut self, ticks: usize) -> Result<(), OnlineError> {
        while self.peers.iter().any(|peer| peer.final_moves.len() < ticks) {
            self.play_frame(2)?;
        }
        Ok(())
    }
}

#[test]
fn peers_end_as_a_straight_run_of_the_final_inputs_does_and_are_told_of_its_events() {
    // The longest delay is past the window, so the peers have to wait.
    for (delay, input_delay) in [(0, 4), (3, 0), (11, 0)] {
        // The rollback's ticks start at 5, and the session's frames at 0.
        let start = Game::after(&[Move::Wait; 5]);
        let builder = || online::builder().with_input_delay(input_delay);
        let mut game = Match::new(delay, builder, [start.clone(), start.clone()]);
        game.play_until_final(150).unwrap();
        let [first, second] = &game.peers;
        assert_eq!(first.final_moves[..150], second.final_moves[..150]);
        assert!(delay == 0 || first.withdrawn + second.withdrawn > 0);
        for peer in &game.peers {
            let mut straight = Rollback::new(start.clone(), 1).unwrap();
            let moves = peer.final_moves.iter();
            let events = Vec::from_iter(moves.flat_map(|input| straight.advance(input).events));
            assert_same(peer.game.past(straight.tick()).unwrap().0, straight.live());
            assert_eq!((&peer.audience.settled_events, peer.desyncs), (&events, 0));
        }
    }
}

#[test]
fn a_desync_is_reported_at_any_interval_and_delay() {
    for (interval, delay) in [(1, 0), (1, 11), (2, 11), (25, 3), (25, 11)] {
        let mut odd = Game::new();
        odd.kicks += 1;
        let builder =
            || online::builder().with_desync_detection_mode(DesyncDetection::On { interval });
        let mut game = Match::new(delay, builder, [Game::new(), odd]);
        game.play_until_final(120).unwrap();
        assert!(
            game.peers.iter().all(|peer| peer.desyncs > 0),
            "{interval}, {delay}"
        );
    }
}

#[test]
fn settings_that_would_miss_a_desync_or_outrun_the_history_are_refused() {
    let outcome = |builder: fn() -> Builder| {
        Match::new(1, builder, [Game::new(), Game::new()]).play_until_final(30)
    };
    let sparse = outcome(|| online::builder().with_sparse_saving_mode(true));
    let lockstep = outcome(|| online::builder().with_max_prediction_window(0));
    assert!(matches!(
        [sparse, lockstep],
        [Err(OnlineError::TooFewSaves), Err(OnlineError::TooFewSaves)]
    ));
    assert!(matches!(
        outcome(|| online::builder().with_max_prediction_window(9)),
        Err(OnlineError::ShortHistory {
            history: WINDOW,
            window: 9
        })
    ));
    outcome(|| Builder::new().with_sparse_saving_mode(true)).unwrap();
    outcome(|| Builder::new().with_max_prediction_window(0)).unwrap();
}

#[test]
fn a_player_who_has_left_has_no_input_and_the_game_goes_on() {
    let mut game = Match::new(3, online::builder, [Game::new(), Game::new()]);
    game.play_until_final(20).unwrap();
    game.peers[0].session.disconnect_player(1).unwrap();
    (0..20).for_each(|_| game.play_frame(1).unwrap());
    assert!(game.peers[0].final_moves.ends_with(&[Move::Kick(1.0); 15]));
}

#[test]
fn a_tick_that_the_session_did_not_ask_for_is_refused_until_it_is_undone() {
    let mut game = Match::new(3, online::builder, [Game::new(), Game::new()]);
    game.play_until_final(20).unwrap();
    let now = game.peers[0].game.tick();
    game.peers[0].game.advance(&Move::Pause);
    assert!(matches!(
        game.play_frame(2),
        Err(OnlineError::OutOfStep { tick, expected }) if [tick, expected] == [now + 1, now]
    ));
    game.peers[0].game.rewind(now).unwrap();
    game.play_until_final(40).unwrap();
    assert!(game.peers.iter().all(|peer| peer.desyncs == 0));
}

#[test]
fn ggrs_failing_as_one_of_three_players_drops_out_is_an_error() {
    let link = Link::new(Quality {
        delay: 3,
        jitter: 0,
        loss: 0.0,
    });
    let mut peers = [0, 1, 2].map(|player| {
        let session: Session<u8, usize> = link.join(online::builder(), player, 3).unwrap();
        (session, Rollback::new(World::new(), WINDOW).unwrap())
    });
    let failure = (0..400).find_map(|frame| {
        link.tick();
        // The first player goes on hearing from the third for a while.
        if frame == 100 {
            peers[1].0.disconnect_player(2).unwrap();
        }
        peers
            .iter_mut()
            .enumerate()
            .find_map(|(player, (session, game))| {
                session.add_local_input(player, 0).unwrap();
                game.play_ggrs(session, |_| ()).err()
            })
    });
    assert!(
        matches!(failure, Some(OnlineError::GgrsPanicked)),
        "{failure:?}"
    );
}
