//! The checker passes a sound game, and catches each kind of unsound one.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use forerun::{
    AnyWorld, CheckError, Difference, Interruption, check_determinism, first_difference, load, save,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game::*;

/// A rule that blows on a ball with some force each tick.
trait Wind: Clone + Default + Send + Sync + Serialize + DeserializeOwned {
    fn blow(&mut self) -> f32;
}

#[derive(Serialize, Deserialize)]
struct Windy<W> {
    wind: W,
    world: World,
    ball: RigidBodyHandle,
}

impl<W: Clone> Clone for Windy<W> {
    fn clone(&self) -> Self {
        Self {
            wind: self.wind.clone(),
            world: self.world.clone(),
            ball: self.ball,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.wind.clone_from(&source.wind);
        self.world.clone_from(&source.world);
    }
}

impl<W: Wind> Simulation for Windy<W> {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.world[self.ball].set_linvel(at(self.wind.blow(), 0.0), true);
        self.world.step();
    }
}

#[track_caller]
fn desync_of<W: Wind>() -> (Interruption, u64, Difference) {
    let mut world = floor();
    let ball = add_ball(&mut world, 0.0, 5.0);
    let wind = W::default();
    match check_determinism(&mut Windy { wind, world, ball }, [(); 20]) {
        Err(CheckError::Desync {
            copy,
            inputs_played,
            difference,
            ..
        }) => (copy, inputs_played, difference),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_sound_game_passes_and_is_played() {
    let moves = random_moves(1, 120);
    let mut game = Game::new();
    check_determinism(&mut game, &moves).unwrap();
    assert_same(&game, &Game::after(&moves));
}

#[test]
fn a_skipped_serde_field_is_caught_when_it_first_moves_a_body() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Gust {
        #[serde(skip)]
        age: u32,
    }
    impl Wind for Gust {
        fn blow(&mut self) -> f32 {
            self.age += 1;
            if self.age == 7 { 60.0 } else { 0.0 }
        }
    }
    let (copy, inputs_played, difference) = desync_of::<Gust>();
    assert_eq!((copy, inputs_played), (Interruption::Reloaded, 7));
    assert_eq!(
        difference.to_string(),
        "at tick 7, `world.bodies[1].pose.translation[0]` is 1.0 against 0.0 (body 1, generation 0)"
    );
}

#[test]
fn state_shared_through_a_mutex_is_caught() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Shared {
        gusts: Arc<Mutex<u32>>,
    }
    impl Wind for Shared {
        fn blow(&mut self) -> f32 {
            *self.gusts.lock().unwrap() += 1;
            0.0
        }
    }
    let (copy, inputs_played, difference) = desync_of::<Shared>();
    assert_eq!((copy, inputs_played), (Interruption::Forked, 1));
    assert_eq!(
        difference.to_string(),
        "at tick 1, `wind.gusts` is 1 against 2"
    );
}

#[test]
fn a_global_counter_is_caught() {
    static NEXT_ID: AtomicU32 = AtomicU32::new(100);
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Numbered {
        id: u32,
    }
    impl Wind for Numbered {
        fn blow(&mut self) -> f32 {
            self.id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
            0.0
        }
    }
    let (copy, _, difference) = desync_of::<Numbered>();
    assert_eq!(copy, Interruption::Forked);
    assert_eq!(
        difference.to_string(),
        "at tick 1, `wind.id` is 100 against 101"
    );
}

#[test]
fn a_restore_that_keeps_something_is_caught() {
    #[derive(Default, Serialize, Deserialize)]
    struct Sticky(u32);
    impl Clone for Sticky {
        fn clone(&self) -> Self {
            Self(self.0)
        }
        fn clone_from(&mut self, _: &Self) {}
    }
    impl Wind for Sticky {
        fn blow(&mut self) -> f32 {
            self.0 += 1;
            0.0
        }
    }
    assert_eq!(desync_of::<Sticky>().0, Interruption::Restored);
}

#[test]
fn hash_order_is_caught() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Unordered(HashSet<u32>);
    impl Wind for Unordered {
        fn blow(&mut self) -> f32 {
            self.0.extend(0..50);
            0.0
        }
    }
    assert!(desync_of::<Unordered>().2.path.starts_with("wind["));
}

#[test]
fn a_game_that_cannot_be_saved_is_played_to_the_end_and_told_so() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Unloadable {
        #[serde(skip_deserializing)]
        ticks: u32,
    }
    impl Simulation for Unloadable {
        type Input = ();
        fn advance(&mut self, (): &()) {
            self.ticks += 1;
        }
    }
    let mut game = Unloadable { ticks: 0 };
    let result = check_determinism(&mut game, [(); 5]);
    assert!(
        matches!(
            result,
            Err(CheckError::Save(forerun::SaveError::Unloadable(_)))
        ),
        "{result:?}"
    );
    assert_eq!(game.ticks, 5);
}

fn compare_saves(ours: &World, theirs: &World) -> Difference {
    let [ours, theirs] = [ours, theirs].map(|world| load::<World>(&save(world).unwrap()).unwrap());
    first_difference(&ours, &theirs).unwrap().unwrap()
}

#[test]
fn peers_that_insert_in_different_orders_are_told_the_first_body() {
    let [(ours, bodies), (theirs, _)] = [[1.0, 3.0, 5.0], [1.0, 5.0, 3.0]].map(|places| {
        let mut world = floor();
        let bodies = places.map(|x| add_box(&mut world, x, 0.5));
        (world, bodies)
    });
    let difference = compare_saves(&ours, &theirs);
    assert_eq!(difference.body, Some(World::id(bodies[1])));
    assert_eq!((&*difference.left, &*difference.right), ("3.0", "5.0"));
}

#[test]
fn a_body_that_only_one_peer_has_is_named_wherever_it_is() {
    let mut full = floor();
    for missing in [1.0, 3.0, 5.0].map(|x| add_box(&mut full, x, 0.5)) {
        let mut short = full.clone();
        short.remove_body(missing);
        assert_eq!(compare_saves(&full, &short).body, Some(World::id(missing)));
        assert_eq!(compare_saves(&short, &full).body, Some(World::id(missing)));
    }
}

#[test]
fn gyroscopic_forces_are_compared_before_they_turn_anything() {
    use crate::support::d3::{add_box, floor};

    let mut ours = floor();
    let body = add_box(&mut ours, 0.0, 2.0);
    let mut theirs = ours.clone();
    theirs[body].enable_gyroscopic_forces(!ours[body].gyroscopic_forces_enabled());
    let difference = first_difference(&ours, &theirs).unwrap().unwrap();
    assert_eq!(difference.path, "bodies[1].extra.gyroscopic_forces");
    assert_eq!(difference.body.map(|id| id.slot), Some(1));
}
