//! A grenade's arc in a level of shipping size: what a probe costs, and how much of it is right.

mod support;

use std::hint::black_box;

use forerun::Prediction;
use forerun::d3::Flight;
use forerun::d3::prelude::*;
use forerun_scenes::grenade::{Controls, GRENADE_RADIUS, Layout, Skirmish, Throw};

/// Three seconds.
const TICKS: u32 = 180;
/// In metres: a grenade this close to a body has neared it, and an estimate this close is good.
const NEAR: f32 = 0.1;

fn main() {
    let [standard, tenfold, crowded] =
        [Layout::STANDARD, Layout::TENFOLD, Layout::CROWDED].map(in_play);

    println!("60 arcs");
    support::print_ratios(
        5,
        &[
            ("probe", &|| probe_each(&standard, 60)),
            ("fork", &|| {
                throws(&standard, 60).for_each(|throw| drop(fork(&standard, throw)))
            }),
        ],
    );
    println!("600 probes");
    support::print_ratios(
        7,
        &[
            ("standard level", &|| probe_each(&standard, 600)),
            ("ten times the level", &|| probe_each(&tenfold, 600)),
            ("400 bots", &|| probe_each(&crowded, 600)),
        ],
    );
    for (game, count) in [(&standard, 60), (&standard, 300), (&crowded, 60)] {
        print_accuracy(game, count);
    }
}

fn in_play(layout: Layout) -> Skirmish {
    let mut game = Skirmish::new(layout).expect("the layout is valid");
    (0..60).for_each(|_| game.advance(&Controls::default()));
    game
}

fn throws(game: &Skirmish, count: usize) -> impl Iterator<Item = Throw> {
    game.layout().throws(0).take(count)
}

fn probe(game: &Skirmish, throw: Throw, movers: Option<&Prediction<Skirmish>>) -> Flight {
    let (body, collider) = throw.grenade();
    let mut probe = game.world().probe(body, collider);
    if let Some(movers) = movers {
        probe = probe.others_follow(movers);
    }
    probe.run(TICKS).expect("the throw is valid")
}

fn probe_each(game: &Skirmish, count: usize) {
    throws(game, count).for_each(|throw| drop(black_box(probe(game, throw, None))));
}

fn fork(game: &Skirmish, throw: Throw) -> Prediction<Skirmish> {
    let mut fork = game.fork();
    let grenade = fork.launch(throw).expect("the throw is valid");
    black_box(
        fork.track([grenade])
            .run(TICKS)
            .expect("the horizon is short"),
    )
}

fn print_accuracy(game: &Skirmish, count: usize) {
    let movers = game.fork().run(TICKS).expect("the horizon is short");
    let (mut clear_ticks, mut exact_ticks, mut disturbed) = (0, 0, 0);
    let mut good_ends = [0, 0];
    for throw in throws(game, count) {
        let flights = [None, Some(&movers)].map(|movers| probe(game, throw, movers));
        let (path, clear) = play(game, throw);
        let exact = clear.min(flights[0].exact_ticks());
        let claimed = flights[0].trajectory().path().take(exact as usize + 1);
        assert!(
            claimed.eq(path[..=exact as usize].iter().copied()),
            "{throw:?}"
        );
        clear_ticks += clear;
        exact_ticks += exact;
        disturbed += u32::from(clear < TICKS);
        for (good, flight) in good_ends.iter_mut().zip(&flights) {
            let end = flight.trajectory().path().last().expect("it has samples");
            *good += u32::from(end.distance(path[TICKS as usize]) <= NEAR);
        }
    }
    let share = 100.0 * f64::from(exact_ticks) / f64::from(clear_ticks);
    let [coasting, following] = good_ends;
    println!(
        "{count} throws among {} bots, of which {disturbed} near something movable",
        game.bots().len()
    );
    println!(
        "  marked exact: {exact_ticks} of the {clear_ticks} ticks before that, or {share:.1}%"
    );
    println!(
        "  ends within 10 cm: {coasting} if movers coast, {following} if they follow a prediction"
    );
}

/// Where the real grenade goes, and for how many ticks it keeps clear of all that can move.
fn play(game: &Skirmish, throw: Throw) -> (Vec<Vector>, u32) {
    let mut game = game.clone();
    let grenade = game.launch(throw).expect("the throw is valid");
    let movable = QueryFilter::exclude_fixed().exclude_rigid_body(grenade);
    let halo = Ball::new(GRENADE_RADIUS + NEAR);
    let (mut path, mut clear) = (vec![throw.from], TICKS);
    for tick in 0..TICKS {
        game.advance(&Controls::default());
        let pose = *game.world()[grenade].position();
        path.push(pose.translation);
        if game
            .world()
            .intersect_shape(pose, &halo, movable)
            .next()
            .is_some()
        {
            clear = clear.min(tick);
        }
    }
    (path, clear)
}
