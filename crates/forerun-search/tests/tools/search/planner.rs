//! The planner on a cart.

use forerun::prelude::*;
use forerun::search::{Planner, Task};

use super::Cart;
use crate::support::threads::on_threads;

const HORIZON: u32 = 20;

/// A task made of a cost and a wall that ends the game.
struct Goal {
    cost: fn(&Cart, &[f32]) -> f32,
    wall: f32,
}

const PARK_AT_THREE: Goal = Goal {
    cost: |cart, _| (cart.position - 3.0).abs() + 0.3 * cart.velocity.abs(),
    wall: f32::INFINITY,
};

impl Task<Cart> for Goal {
    type Mark = f32;

    fn input(&self, _: &Cart, controls: &[f32]) -> f32 {
        controls.iter().sum()
    }

    fn cost(&self, cart: &Cart, controls: &[f32]) -> f32 {
        (self.cost)(cart, controls)
    }

    fn mark(&self, cart: &Cart) -> f32 {
        cart.position
    }

    fn is_over(&self, cart: &Cart) -> bool {
        cart.position > self.wall
    }
}

fn planner(seed: u64) -> Planner<f32> {
    let builder = Planner::builder([-1.0..1.0], HORIZON).seed(seed);
    builder.build().unwrap()
}

/// The cart's position after each tick.
fn drive(planner: &mut Planner<f32>, cart: &mut Cart, goal: &Goal, ticks: u32) -> Vec<f32> {
    let tick = |_| {
        cart.advance(&planner.next_input(cart, goal));
        cart.position
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn it_parks_the_cart() {
    for seed in 0..5 {
        let path = drive(
            &mut planner(seed),
            &mut Cart::default(),
            &PARK_AT_THREE,
            120,
        );
        assert!(path[90..].iter().all(|x| (x - 3.0).abs() < 0.1), "{path:?}");
    }
}

#[test]
fn a_round_never_makes_the_plan_worse() {
    let mut planner = planner(0);
    let round = |_| {
        planner.improve(&Cart::default(), &PARK_AT_THREE);
        let candidates = planner.candidates();
        assert!(candidates.len() == 16 && candidates.is_sorted_by_key(|tried| tried.cost));
        candidates[0].cost
    };
    let costs: Vec<f32> = (0..20).map(round).collect();
    assert!(costs.is_sorted_by(|earlier, later| later <= earlier) && costs[19] < costs[0]);
}

#[test]
fn the_rest_of_the_previous_plan_is_always_a_candidate() {
    let (mut planner, mut cart) = (planner(0), Cart::default());
    drive(&mut planner, &mut cart, &PARK_AT_THREE, 1);
    for tick in 0..50 {
        let rest = planner.candidates()[0].path[1..].to_vec();
        drive(&mut planner, &mut cart, &PARK_AT_THREE, 1);
        let mut candidates = planner.candidates().iter();
        assert!(
            candidates.any(|tried| tried.path.starts_with(&rest)),
            "tick {tick}"
        );
    }
}

#[test]
fn between_rounds_the_game_follows_the_best_candidate() {
    for knots in [2, 4, 7, 40] {
        let builder = Planner::builder([-1.0..1.0], HORIZON).knots(knots);
        let mut planner = builder.replan_every(HORIZON).build().unwrap();
        let mut cart = Cart::default();
        for _ in 0..4 {
            let path = drive(&mut planner, &mut cart, &PARK_AT_THREE, HORIZON);
            assert_eq!(path, planner.candidates()[0].path[1..]);
        }
    }
}

#[test]
fn each_control_is_planned_inside_its_own_bounds() {
    let goal = Goal {
        cost: |_, controls| {
            assert!((0.0..1.0).contains(&controls[0]) && (-8.0..-4.0).contains(&controls[1]));
            controls[1] - controls[0]
        },
        ..PARK_AT_THREE
    };
    let builder = Planner::builder([0.0..1.0, -8.0..-4.0], HORIZON);
    let mut planner = builder.build().unwrap();
    (0..30).for_each(|_| planner.improve(&Cart::default(), &goal));
    assert!(planner.candidates()[0].cost < -8.99 * HORIZON as f32);
}

#[test]
fn ending_early_saves_no_cost() {
    let goal = Goal {
        cost: |_, _| 1.0,
        wall: 0.05,
    };
    let mut planner = planner(0);
    planner.improve(&Cart::default(), &goal);
    let candidates = planner.candidates();
    assert!(
        candidates
            .iter()
            .any(|tried| tried.is_over && tried.path.len() < 20)
    );
    assert!(candidates.iter().all(|tried| tried.cost == HORIZON as f32));
}

#[test]
fn a_nan_cost_ranks_last_and_leaves_the_plan_alone() {
    let forward_is_nan = Goal {
        cost: |cart, _| if cart.position > 0.0 { -f32::NAN } else { 1.0 },
        ..PARK_AT_THREE
    };
    let mut tried = planner(0);
    tried.improve(&Cart::default(), &forward_is_nan);
    assert!(tried.candidates()[0].cost.is_finite() && tried.candidates()[15].cost.is_nan());

    let all_nan = Goal {
        cost: |_, _| f32::NAN,
        ..PARK_AT_THREE
    };
    assert_eq!(
        drive(&mut planner(0), &mut Cart::default(), &all_nan, 9),
        [0.0; 9]
    );
}

#[test]
fn the_seed_fixes_the_ride_on_any_number_of_threads() {
    let ride = |seed, threads| {
        on_threads(threads, || {
            drive(&mut planner(seed), &mut Cart::default(), &PARK_AT_THREE, 30)
        })
    };
    assert_eq!(ride(1, 1), ride(1, 4));
    assert_ne!(ride(1, 1), ride(2, 1));
}

#[test]
fn a_loaded_planner_goes_on_as_the_saved_one_and_a_reset_one_starts_over() {
    let (mut live, mut cart) = (planner(3), Cart::default());
    let start = drive(&mut live, &mut cart, &PARK_AT_THREE, 10);
    let mut loaded: Planner<f32> = forerun::load(&forerun::save(&live).unwrap()).unwrap();
    assert_eq!(
        drive(&mut loaded, &mut cart.clone(), &PARK_AT_THREE, 20),
        drive(&mut live, &mut cart, &PARK_AT_THREE, 20)
    );
    live.reset();
    assert_eq!(
        drive(&mut live, &mut Cart::default(), &PARK_AT_THREE, 10),
        start
    );
}
