//! A rollback that keeps few states, against a twin that keeps them all.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use forerun::{Changes, Rollback, TimedEvent};

use super::game::*;

type Events = Vec<(u64, Event)>;
/// A body, the tick that made it, and its pose and velocity then.
type Birth = (RigidBodyHandle, (usize, Pose, Vector));

/// The plain twin, which clones on every tick and forgets nothing.
#[derive(Clone)]
struct EveryTick {
    states: Vec<Game>,
    inputs: Vec<Move>,
}

impl EveryTick {
    fn advance(&mut self, input: Move) {
        let mut game = self.states[self.inputs.len()].clone();
        game.advance(&input);
        self.states.push(game);
        self.inputs.push(input);
    }

    /// Goes back to `tick`, and returns the inputs since.
    fn rewind(&mut self, tick: usize) -> Vec<Move> {
        self.states.truncate(tick + 1);
        self.inputs.split_off(tick)
    }

    fn events(&self, ticks: std::ops::Range<usize>) -> Events {
        let stepped = ticks.filter(|&tick| self.inputs[tick] != Move::Pause);
        let events_of = |tick: usize| {
            let events = self.states[tick + 1].world.events().iter();
            let tick = tick as u64 + 1;
            events.map(move |&event| (tick, event))
        };
        stepped.flat_map(events_of).collect()
    }

    fn bodies(&self) -> Vec<Birth> {
        let birth = |body| {
            self.states.iter().enumerate().find_map(|(tick, game)| {
                let newborn = game.world.body(body)?;
                Some((tick, *newborn.position(), newborn.linvel()))
            })
        };
        let live = self.states[self.inputs.len()].world.rigid_bodies();
        live.map(|(body, _)| (body, birth(body).unwrap())).collect()
    }

    /// Checks the `changes` of a call that led here from `old`, and changed nothing before `tick`.
    fn assert_changes(&self, old: &Self, tick: usize, changes: &Changes<World>) {
        let [was, is] = [old, self].map(|twin| twin.events(tick..twin.inputs.len()));
        assert_eq!(plain(&changes.events), without(&is, &was));
        assert_eq!(plain(&changes.withdrawn), without(&was, &is));
        let [was, is] = [old, self].map(Self::bodies);
        let handles = |births: Vec<Birth>| Vec::from_iter(births.iter().map(|birth| birth.0));
        assert_eq!(changes.bodies.appeared, handles(without(&is, &was)));
        assert_eq!(changes.bodies.vanished, handles(without(&was, &is)));
    }
}

fn plain(events: &[TimedEvent<Event>]) -> Events {
    events
        .iter()
        .map(|timed| (timed.tick, timed.event))
        .collect()
}

fn without<T: Clone + PartialEq>(items: &[T], others: &[T]) -> Vec<T> {
    let kept = items.iter().filter(|item| !others.contains(item));
    kept.cloned().collect()
}

#[test]
fn any_spacing_of_keyframes_gives_what_a_clone_on_every_tick_does() {
    for_each_seed(24, |rng| {
        let window = 1 + rng.below(14);
        let rollback = Rollback::new(Game::new(), window as u32).unwrap();
        let mut rollback = rollback.keyframe_every(rng.below(6) as u32);
        let mut twin = EveryTick {
            states: vec![Game::new()],
            inputs: Vec::new(),
        };
        let mut oldest = 0;
        for _ in 0..120 {
            let (old, now) = (twin.clone(), twin.inputs.len());
            let mut tick = oldest + rng.below(now - oldest);
            let mut settled = Events::new();
            let changes = match rng.below(20) {
                0 => {
                    twin.rewind(tick);
                    rollback.rewind(tick as u64).unwrap()
                }
                1..6 if tick < now => {
                    for input in twin.rewind(tick) {
                        let guess = rng.chance(0.4).then(|| random_move(rng));
                        twin.advance(guess.unwrap_or(input));
                    }
                    let edit = |tick, input: &mut Move| {
                        assert_eq!(*input, old.inputs[tick as usize]);
                        *input = twin.inputs[tick as usize];
                    };
                    rollback.correct_from(tick as u64, edit).unwrap()
                }
                _ => {
                    tick = now;
                    twin.advance(random_move(rng));
                    if now - oldest == window {
                        settled = twin.events(oldest..oldest + 1);
                        oldest += 1;
                    }
                    rollback.advance(&twin.inputs[now])
                }
            };
            twin.assert_changes(&old, tick, &changes);
            assert_eq!(plain(&changes.settled), settled);

            let now = twin.inputs.len();
            assert_eq!(
                rollback.oldest_tick()..rollback.tick(),
                oldest as u64..now as u64
            );
            assert_same(rollback.live(), &twin.states[now]);
            // Looking makes a keyframe, so most ticks are left alone.
            for tick in (oldest..now).filter(|&tick| tick == oldest || rng.chance(0.03)) {
                let (state, input) = rollback.past(tick as u64).unwrap();
                assert_same(state, &twin.states[tick]);
                assert_eq!(*input, twin.inputs[tick]);
            }
        }
        assert_same(&rollback.into_live(), twin.states.last().unwrap());
    });
}

thread_local! {
    /// The clones and the ticks of every `Watched` on this thread.
    static WORK: Cell<[u32; 2]> = const { Cell::new([0; 2]) };
    /// How many more of them succeed before one panics.
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
}

struct Watched<S>(S);

fn note_work(kind: usize) {
    let mut work = WORK.get();
    work[kind] += 1;
    WORK.set(work);
    if let Some(left) = FUSE.take() {
        FUSE.set(Some(left.checked_sub(1).expect("the game panics")));
    }
}

/// How many clones and ticks `job` takes.
fn work_of<T>(job: impl FnOnce() -> T) -> [u32; 2] {
    WORK.set([0; 2]);
    job();
    WORK.get()
}

impl<S: Clone> Clone for Watched<S> {
    fn clone(&self) -> Self {
        note_work(0);
        Self(self.0.clone())
    }
}

impl<S: Simulation> Simulation for Watched<S> {
    type Input = S::Input;

    fn advance(&mut self, input: &S::Input) {
        self.0.advance(input);
        note_work(1);
    }
}

impl<S: Physical> Physical for Watched<S> {
    type World = S::World;

    fn world(&self) -> &S::World {
        self.0.world()
    }
}

/// The small game beside 20,000 fixed colliders.
fn large_game() -> Game {
    let mut game = Game::new();
    for x in 0..20_000 {
        let post = slab(0.1, 0.1).translation(at(x as f32, -10.0));
        game.world.insert_collider(post, None).unwrap();
    }
    game.advance(&Move::Wait);
    game
}

#[test]
fn a_large_level_is_cloned_only_to_correct_it() {
    let mut rollback = Rollback::new(Watched(large_game()), 12).unwrap();
    let filling = work_of(|| (0..12).for_each(|_| _ = rollback.advance(&Move::Wait)));
    assert_eq!(filling, [1, 12]);
    for _ in 0..3 {
        assert_eq!(work_of(|| rollback.advance(&Move::Wait)), [0, 2]);
        assert_eq!(work_of(|| rollback.past(rollback.oldest_tick())), [0, 0]);
        let late = rollback.tick() - 7;
        assert_eq!(work_of(|| rollback.correct(late, Move::Wait)), [1, 12]);
    }
}

#[test]
fn a_large_level_with_slow_rules_comes_to_play_no_tick_twice() {
    #[derive(Clone)]
    struct Pondering(Game);

    static PONDERING_TIME: OnceLock<Duration> = OnceLock::new();

    impl Simulation for Pondering {
        type Input = Move;

        fn advance(&mut self, input: &Move) {
            std::thread::sleep(PONDERING_TIME.get().copied().unwrap_or_default());
            self.0.advance(input);
        }
    }

    impl Physical for Pondering {
        type World = World;

        fn world(&self) -> &World {
            &self.0.world
        }
    }

    let mut rollback = Rollback::new(Watched(Pondering(large_game())), 1).unwrap();
    // Later ticks take longer than the clone in this one did, however busy the machine was.
    let start = Instant::now();
    rollback.advance(&Move::Wait);
    PONDERING_TIME.set(start.elapsed()).unwrap();
    assert_eq!(work_of(|| rollback.advance(&Move::Wait)), [0, 2]);
    assert!((0..60).any(|_| work_of(|| rollback.advance(&Move::Wait)) == [1, 1]));
}

#[test]
fn a_small_game_plays_no_tick_twice() {
    let mut rollback = Rollback::new(Watched(Game::new()), 12).unwrap();
    for input in random_moves(1, 100) {
        assert_eq!(work_of(|| rollback.advance(&input)), [1, 1]);
    }
    assert_eq!(work_of(|| rollback.past(95)), [0, 0]);
    assert_eq!(work_of(|| rollback.correct(93, Move::Drop)), [7, 7]);
}

#[test]
fn a_recent_correction_in_a_long_history_starts_from_a_keyframe() {
    let rollback = Rollback::new(Watched(Game::new()), 200).unwrap();
    let mut rollback = rollback.keyframe_every(10);
    for _ in 0..300 {
        rollback.advance(&Move::Wait);
        let [clones, ticks] = work_of(|| rollback.correct(rollback.tick() - 1, Move::Wait));
        assert!(clones == 1 && ticks <= 10, "{clones} and {ticks}");
    }
}

type WatchedRollback = Rollback<Watched<Game>>;

fn watched(moves: &[Move], spacing: u32) -> WatchedRollback {
    let rollback = Rollback::new(Watched(Game::new()), 8).unwrap();
    let mut rollback = rollback.keyframe_every(spacing);
    moves.iter().for_each(|input| _ = rollback.advance(input));
    rollback
}

/// Whether `job` panics, if the clone or tick after the first `fuse` does.
fn panics<T>(fuse: u32, job: impl FnOnce() -> T) -> bool {
    FUSE.set(Some(fuse));
    let outcome = catch_unwind(AssertUnwindSafe(job));
    FUSE.set(None);
    outcome.is_err()
}

fn assert_same_history(left: &WatchedRollback, right: &WatchedRollback) {
    assert_eq!(left.tick(), right.tick());
    assert_same(&left.live().0, &right.live().0);
    for tick in 0..left.tick() {
        let [left, right] = [left, right].map(|rollback| rollback.past(tick));
        let [left, right] = [left, right].map(|past| past.map(|(game, input)| (&game.0, input)));
        assert_same(&left, &right);
    }
}

#[test]
fn a_call_in_which_the_game_panics_is_as_if_it_had_not_been_made() {
    type Call = fn(&mut WatchedRollback) -> Changes<World>;
    let advance: Call = |rollback| rollback.advance(&Move::Drop);
    let correct: Call = |rollback| {
        let edit = |_, input: &mut Move| {
            *input = Move::Drop;
            note_work(0);
        };
        rollback.correct_from(rollback.tick() - 5, edit).unwrap()
    };
    let rewind: Call = |rollback| rollback.rewind(rollback.tick() - 3).unwrap();
    let mut panic_count = 0;
    for (call, ticks) in [(advance, 0), (advance, 6), (correct, 20), (rewind, 20)] {
        let moves = random_moves(5, ticks);
        for spacing in [0, 1, 3] {
            for fuse in 0.. {
                let (mut struck, mut spared) = (watched(&moves, spacing), watched(&moves, 1));
                if !panics(fuse, || call(&mut struck)) {
                    break;
                }
                panic_count += 1;
                if fuse % 2 == 0 {
                    assert_same_history(&struck, &spared);
                }
                assert_eq!(call(&mut struck), call(&mut spared));
                assert_same_history(&struck, &spared);
            }
        }
    }
    assert!(panic_count > 50, "{panic_count}");
}

#[test]
fn a_game_that_panics_only_when_played_again_loses_history_and_goes_on() {
    let moves = [Move::Drop; 20];
    let (mut struck, mut spared) = (watched(&moves, 0), watched(&moves, 1));
    assert!(panics(1, || struck.advance(&Move::Wait)));
    assert_eq!((struck.oldest_tick(), struck.tick()), (21, 21));
    assert!(struck.past(20).is_none());
    assert_eq!(
        struck.correct(20, Move::Drop),
        Err(forerun::RollbackError::TooOld {
            tick: 20,
            oldest: 21
        })
    );

    let mut settled = [Vec::new(), spared.advance(&Move::Wait).settled];
    for input in &random_moves(6, 10) {
        settled[0].extend(struck.advance(input).settled);
        settled[1].extend(spared.advance(input).settled);
    }
    assert!(!settled[0].is_empty() && settled[0] == settled[1]);
    assert_same_history(&struck, &spared);
}

#[test]
fn a_correction_among_many_events_reports_only_those_that_differ() {
    /// Balls about to land. The input takes one away.
    #[derive(Clone)]
    struct Hail(World);

    impl Simulation for Hail {
        type Input = RigidBodyHandle;

        fn advance(&mut self, &ball: &RigidBodyHandle) {
            self.0.remove_body(ball);
            self.0.step();
        }
    }

    impl Physical for Hail {
        type World = World;

        fn world(&self) -> &World {
            &self.0
        }
    }

    let mut world = floor();
    let balls = Vec::from_iter((-20..20).map(|x| add_ball(&mut world, 2.0 * x as f32, 0.501)));
    let mut rollback = Rollback::new(Hail(world), 1).unwrap();
    let was = plain(&rollback.advance(&balls[3]).events);
    let changes = rollback.correct(0, balls[30]).unwrap();
    let is = rollback.live().0.events().iter();
    let is = Events::from_iter(is.map(|&event| (1, event)));
    assert_eq!(plain(&changes.events), without(&is, &was));
    assert_eq!(plain(&changes.withdrawn), without(&was, &is));
    assert_eq!((is.len(), changes.events.len()), (78, 2));
}

/// Compiles only if a rollback asks no more of a game than to have the same trait itself.
#[expect(dead_code, reason = "the compiler is the test")]
mod auto_traits {
    use super::*;

    type Of<S> = Rollback<S, forerun::NoWorld>;

    fn send<S: Simulation<Input: Send>>(rollback: Of<S>) -> impl Send {
        rollback
    }

    fn sync<S: Simulation<Input: Sync>>(rollback: Of<S>) -> impl Sync {
        rollback
    }

    fn unpin<S: Simulation<Input: Unpin> + Unpin>(rollback: Of<S>) -> impl Unpin {
        rollback
    }

    fn unwind<S: Simulation<Input: UnwindSafe> + UnwindSafe>(rollback: Of<S>) -> impl UnwindSafe {
        rollback
    }

    fn ref_unwind<S>(rollback: Of<S>) -> impl RefUnwindSafe
    where
        S: Simulation<Input: RefUnwindSafe> + RefUnwindSafe + UnwindSafe,
    {
        rollback
    }
}
