//! A rollback that keeps few states, against a twin that keeps them all.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};
use std::sync::Arc;

use forerun::limits::MAX_HISTORY;
use forerun::{Changes, Rng, Rollback, TimedEvent};

use super::game::*;

type Events = Vec<(u64, Event)>;
/// A body, and the tick that made it.
type Birth = (RigidBodyHandle, usize);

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
            let has_body = |game: &Game| game.world.body(body).is_some();
            self.states.iter().position(has_body)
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
        let is_new_tick = self.inputs.len() > old.inputs.len();
        let kept = is
            .iter()
            .filter(|birth| was.contains(birth) && !is_new_tick);
        let pose = |twin: &Self, body: RigidBodyHandle| {
            *twin.states[twin.inputs.len()].world[body].position()
        };
        let jumps = kept.map(|&(body, _)| (body, pose(old, body), pose(self, body)));
        let moved = changes
            .moved
            .iter()
            .map(|jump| (jump.body, jump.from, jump.to));
        assert!(moved.eq(jumps.filter(|(_, from, to)| from != to)));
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
        let mut rollback = Rollback::new(Game::new(), window as u32).unwrap();
        if rng.chance(0.8) {
            rollback = rollback.keyframe_every(rng.below(6) as u32);
        }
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
                6 => {
                    let end = oldest + rng.below(now - oldest + 1);
                    (settled, oldest) = (twin.events(oldest..end), end);
                    rollback.confirm(end as u64).unwrap()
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

/// The small game beside 200 fixed colliders.
fn large_game() -> Game {
    let mut game = Game::new();
    for x in 0..200 {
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
        assert_eq!(work_of(|| rollback.correct(late, Move::Clear)), [1, 12]);
    }
}

#[test]
fn a_correction_starts_from_the_last_confirmed_tick_however_long_the_history() {
    let mut rollback = Rollback::new(Watched(Game::new()), MAX_HISTORY).unwrap();
    rollback.confirm(0).unwrap();
    (0..6).for_each(|_| _ = rollback.advance(&Move::Wait));
    for _ in 0..40 {
        assert_eq!(work_of(|| rollback.advance(&Move::Wait)), [0, 1]);
        let late = rollback.tick() - 7;
        assert_eq!(work_of(|| rollback.correct(late, Move::Clear)), [1, 7]);
        assert_eq!(work_of(|| rollback.confirm(late + 1)), [0, 1]);
    }
}

#[test]
fn a_correction_plays_nothing_before_the_first_input_that_it_changes() {
    let mut rollback = watched(&[Move::Wait; 8], 1);
    assert_eq!(work_of(|| rollback.correct(2, Move::Wait)), [0, 0]);
    assert_eq!(work_of(|| rollback.correct_from(0, |_, _| {})), [0, 0]);
    let edit = |tick, input: &mut Move| *input = if tick == 6 { Move::Drop } else { Move::Wait };
    assert_eq!(work_of(|| rollback.correct_from(0, edit)), [2, 2]);
}

#[test]
fn the_longest_history_holds_26_copies_and_a_correction_costs_as_it_is_late() {
    /// Its copies share the `Arc`, and so can be counted.
    #[derive(Clone)]
    struct Counted {
        _token: Arc<()>,
    }

    impl Simulation for Counted {
        type Input = u64;

        fn advance(&mut self, _: &u64) {}
    }

    let (copies, mut rng) = (Arc::new(()), Rng::new(0));
    let game = Watched(Counted {
        _token: Arc::clone(&copies),
    });
    let mut rollback = Rollback::without_world(game, MAX_HISTORY).unwrap();
    let mut most = 0;
    for now in 1..4000 {
        rollback.advance(&1);
        most = most.max(Arc::strong_count(&copies) - 1);
        if now % 40 == 0 {
            let late = 1 + rng.below(1 << (now / 40 % 12)).min(now - 1) as u64;
            let tick = rollback.tick() - late;
            let [_, ticks] = work_of(|| rollback.correct_from(tick, |_, input| *input += 1));
            assert!(
                u64::from(ticks) <= 4 * late,
                "{ticks} ticks for one {late} late"
            );
            // Each of these is a keyframe until the next tick.
            (tick..rollback.tick()).for_each(|tick| _ = rollback.past(tick));
        }
    }
    assert!((20..=26).contains(&most), "{most}");
}

#[test]
fn a_small_game_plays_no_tick_twice() {
    let mut rollback = Rollback::new(Watched(Game::new()), 12).unwrap();
    for input in random_moves(1, 100) {
        assert_eq!(work_of(|| rollback.advance(&input)), [1, 1]);
    }
    assert_eq!(work_of(|| rollback.past(95)), [0, 0]);
    assert_eq!(work_of(|| rollback.correct(93, Move::Kick(0.5))), [7, 7]);
}

#[test]
fn a_recent_correction_in_a_long_history_starts_from_a_keyframe() {
    let rollback = Rollback::new(Watched(Game::new()), 200).unwrap();
    let mut rollback = rollback.keyframe_every(10);
    for _ in 0..300 {
        rollback.advance(&Move::Wait);
        let [clones, ticks] = work_of(|| rollback.correct(rollback.tick() - 1, Move::Clear));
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
