//! Late inputs, and what the game is told about them.

use forerun::limits::MAX_HISTORY;
use forerun::{BodyChanges, Changes, Rng, Rollback, RollbackError, TimedEvent, checksum};

use super::audience::Audience;
use super::game::*;

fn played(moves: &[Move], window: u32) -> (Rollback<Game>, Vec<TimedEvent<Event>>) {
    let mut rollback = Rollback::new(Game::new(), window).unwrap();
    let events = moves
        .iter()
        .flat_map(|input| rollback.advance(input).events);
    let events = events.collect();
    (rollback, events)
}

#[test]
fn an_input_twelve_ticks_late_gives_the_run_that_had_it_all_along() {
    let mut moves = random_moves(2, 60);
    let (mut rollback, _) = played(&moves, 12);
    let uncorrected = checksum(rollback.live()).unwrap();
    moves[48] = Move::Kick(-7.0);
    rollback.correct(48, moves[48]).unwrap();
    assert_eq!(rollback.tick(), 60);
    assert_ne!(checksum(rollback.live()).unwrap(), uncorrected);
    assert_same(rollback.live(), &Game::after(&moves));
    let (past, input) = rollback.past(50).unwrap();
    assert_same(past, &Game::after(&moves[..50]));
    assert_eq!(*input, moves[50]);
}

#[test]
fn an_impact_is_reported_once_however_often_it_is_replayed_and_then_withdrawn() {
    let mut moves = [Move::Wait; 12];
    moves[0] = Move::Kick(10.0);
    let (mut rollback, reported) = played(&moves, 12);
    let wall = rollback.live().wall;
    assert!(matches!(
        reported[..],
        [TimedEvent { event: Event::CollisionStarted { .. }, .. }, TimedEvent { event, .. }]
            if event.is_hit(wall)
    ));
    // This removes no box, as there is none, but has the ticks played again.
    for same_effect in [Move::Clear, Move::Wait, Move::Clear] {
        assert_eq!(rollback.correct(1, same_effect), Ok(Changes::default()));
    }
    let missed = rollback.correct(0, Move::Kick(-1.0)).unwrap();
    assert_eq!((missed.events, missed.withdrawn), (vec![], reported));
}

#[test]
fn a_restore_revives_a_handle_and_lists_what_appeared_and_vanished() {
    let mut world = floor();
    let a = add_ball(&mut world, 1.0, 2.0);
    let snapshot = world.snapshot();
    world.remove_body(a);
    let b = add_box(&mut world, 3.0, 2.0);

    let changes = BodyChanges::between(&world, &snapshot);
    world.restore(&snapshot);
    assert_eq!((changes.appeared, changes.vanished), (vec![a], vec![b]));
    assert_eq!(world[a].translation(), at(1.0, 2.0));
    assert!(world.body(b).is_none());
}

#[test]
fn a_handle_that_comes_to_name_another_body_vanishes_and_appears() {
    let (mut rollback, _) = played(&[Move::Wait, Move::Wait, Move::Drop], 8);
    let handle = rollback.live().boxes[0];
    let earlier = |tick, input: &mut Move| *input = if tick == 0 { Move::Drop } else { Move::Wait };
    let bodies = rollback.correct_from(0, earlier).unwrap().bodies;
    assert_eq!(bodies.vanished, [handle]);
    assert_eq!(bodies.appeared, [handle]);
}

#[test]
fn a_correction_is_played_for_a_change_that_equality_or_serde_would_miss() {
    #[derive(Clone)]
    struct Facing(f32);

    #[derive(Clone, PartialEq, serde::Serialize)]
    struct Stick(f32, #[serde(skip)] f32);

    impl forerun::Simulation for Facing {
        type Input = Stick;

        fn advance(&mut self, stick: &Stick) {
            self.0 = stick.0.signum() * stick.1;
        }
    }

    let mut rollback = Rollback::without_world(Facing(0.0), 8).unwrap();
    rollback.advance(&Stick(0.0, 1.0));
    for (stick, facing) in [(Stick(-0.0, 1.0), -1.0), (Stick(-0.0, 2.0), -2.0)] {
        rollback.correct(0, stick).unwrap();
        assert_eq!(rollback.live().0, facing);
    }
}

#[test]
fn a_tick_outside_the_history_is_refused_and_changes_nothing() {
    let moves = random_moves(3, 30);
    let (mut rollback, _) = played(&moves, 8);
    let too_old = Err(RollbackError::TooOld {
        tick: 21,
        oldest: 22,
    });
    assert_eq!(rollback.correct(21, Move::Drop), too_old);
    assert_eq!(rollback.rewind(21), too_old);
    assert_eq!(
        rollback.correct(30, Move::Drop),
        Err(RollbackError::NotPlayed { tick: 30, now: 30 })
    );
    assert_eq!(
        rollback.rewind(u64::MAX),
        Err(RollbackError::NotPlayed {
            tick: u64::MAX,
            now: 30
        })
    );
    assert_eq!(
        rollback.confirm(31),
        Err(RollbackError::NotPlayed { tick: 31, now: 30 })
    );
    assert_eq!(rollback.confirm(3), Ok(Changes::default()));
    assert_eq!((rollback.oldest_tick(), rollback.tick()), (22, 30));
    assert_eq!(
        [21, 22, 30].map(|tick| rollback.input(tick)),
        [None, Some(&moves[22]), None]
    );
    assert_eq!(rollback.correct(22, moves[22]), Ok(Changes::default()));
    assert_same(rollback.live(), &Game::after(&moves));
    for window in [0, MAX_HISTORY + 1] {
        let refusal = Rollback::new(Game::new(), window).unwrap_err();
        assert_eq!(refusal, RollbackError::InvalidHistory(window));
    }
}

#[test]
fn random_corrections_leave_the_game_and_its_audience_as_a_straight_run_does() {
    const WINDOW: u32 = 10;
    for seed in seeds(8) {
        let mut rng = Rng::new(seed);
        let mut rollback = Rollback::new(Game::new(), WINDOW).unwrap();
        let mut moves = Vec::new();
        let mut audience = Audience::of(&rollback.live().world);
        if seed % 2 == 1 {
            rollback.set_hit_tolerance(2, 0.5).unwrap();
        }
        for _ in 0..200 {
            let input = random_move(&mut rng);
            moves.push(input);
            audience.hear(rollback.advance(&input));
            let kept = rollback.tick() - rollback.oldest_tick();
            let tick = moves.len() - 1 - rng.below(kept as usize);
            if rng.chance(0.3) {
                moves[tick] = random_move(&mut rng);
                audience.hear(rollback.correct(tick as u64, moves[tick]).unwrap());
            } else if rng.chance(0.05) {
                moves.truncate(tick);
                audience.hear(rollback.rewind(tick as u64).unwrap());
            } else if rng.chance(0.1) {
                audience.hear(rollback.confirm(tick as u64 + 1).unwrap());
            }
            audience.assert_sees(&rollback.live().world);
        }
        for _ in 0..WINDOW {
            audience.hear(rollback.advance(&Move::Pause));
        }

        let (mut straight, mut events) = (Game::new(), Vec::new());
        for (tick, input) in (1..).zip(&moves) {
            straight.advance(input);
            if *input != Move::Pause {
                events.extend(straight.world.events().iter().map(|&event| (tick, event)));
            }
        }
        assert_same(rollback.live(), &straight);
        let settled = audience.settled_events.iter();
        let settled: Vec<_> = settled.map(|timed| (timed.tick, timed.event)).collect();
        assert!(!events.is_empty() && audience.open_events.is_empty());
        assert_eq!(settled, events, "seed {seed}");
    }
}

/// Spawns one of several bodies, all with the same handle.
#[derive(Clone)]
struct Spawner(World);

const SPAWNS: u8 = 6;

impl Simulation for Spawner {
    type Input = Option<u8>;

    fn advance(&mut self, which: &Option<u8>) {
        let hills = |middle| ColliderBuilder::heightfield(vec![0.0, middle, 1.0], Vector::ONE);
        if let Some(which) = which {
            let (body, collider) = match which {
                0 => (fixed_at(0.0, 0.0), hills(0.5)),
                1 => (fixed_at(0.0, 0.0), hills(0.6)),
                2 => (fixed_at(0.0, 0.0), hills(0.5).user_data(1)),
                3 => (fixed_at(0.0, 0.0).user_data(1), hills(0.5)),
                4 => (fixed_at(0.0, 0.0), slab(1.0, 1.0)),
                _ => (fixed_at(9.0, 0.0), hills(0.5)),
            };
            self.0.insert(body, collider).unwrap();
        }
        self.0.step();
    }
}

impl Physical for Spawner {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

#[test]
fn another_body_with_the_same_handle_and_birthday_vanishes_and_appears() {
    for which in 0..SPAWNS {
        let mut rollback = Rollback::new(Spawner(World::new()), 8).unwrap();
        let spawned = rollback.advance(&Some(0)).bodies.appeared;
        rollback.advance(&None);
        let Changes { bodies, moved, .. } = rollback.correct(0, Some(which)).unwrap();
        // The last is the first, in another place.
        let is_elsewhere = which == SPAWNS - 1;
        assert_eq!(moved.len(), usize::from(is_elsewhere));
        let expected = if which == 0 || is_elsewhere {
            &[][..]
        } else {
            &spawned
        };
        assert_eq!(
            [&bodies.vanished, &bodies.appeared],
            [expected; 2],
            "{which}"
        );
    }
}

#[test]
fn a_hosts_body_is_ours_if_it_has_only_moved() {
    let after = |which| {
        Spawner(World::new())
            .fork()
            .hold(Some(which))
            .run(1)
            .unwrap()
            .into_end()
    };
    for which in 0..SPAWNS {
        let mut rollback = Rollback::new(after(0), 8).unwrap();
        rollback.advance(&None);
        let bodies = rollback.correct_state(1, after(which)).unwrap().bodies;
        let count = usize::from(![0, SPAWNS - 1].contains(&which));
        assert_eq!(
            [bodies.vanished.len(), bodies.appeared.len()],
            [count; 2],
            "{which}"
        );
        assert_eq!(BodyChanges::between(&after(0).0, &after(which).0), bodies);
    }
}
