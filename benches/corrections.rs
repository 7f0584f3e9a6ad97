//! What the corrections cost, against the same world moving as plain rapier does. Name some of
//! `pool`, `towers`, `grenade`, `probes`, `balls`, `pit`, `floor`, `mesh` and `tiles` to run
//! only those.

mod support;

use std::cell::RefCell;
use std::hint::black_box;

use forerun::Rng;
use forerun::d3::prelude::*;
use forerun::d3::rapier::parry::utils::Array2;
use forerun_scenes::grenade::{Controls, Layout, Skirmish};
use support::{print_cpu_ratios, towers};

const POOL_RADIUS: f32 = 0.028_575;

fn main() {
    let parts: [(&str, fn()); 9] = [
        ("pool", pool_break),
        ("towers", tower_shots),
        ("grenade", grenade_level),
        ("probes", grenade_probes),
        ("balls", many_balls),
        ("pit", ball_pit),
        ("floor", boxes_on_one_floor),
        ("mesh", ball_on_a_fine_mesh),
        ("tiles", probes_over_tiles),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let runs_all = !parts.iter().any(|(name, _)| is_named(name));
    for (_, part) in parts.iter().filter(|(name, _)| runs_all || is_named(name)) {
        part();
    }
}

fn plain(world: &World, steps_per_tick: u32) -> World {
    let mut plain = world.clone();
    plain.set_plain_rapier(true);
    plain.set_timestep(1.0 / 60.0, steps_per_tick).unwrap();
    plain
}

fn play(world: &World, ticks: u32) {
    let mut world = world.clone();
    (0..ticks).for_each(|_| world.step());
    black_box(world);
}

/// A floor with a wall on each side.
fn table(half_length: f32, half_width: f32, wall_height: f32) -> World {
    let mut world = World::new();
    let cloth = ColliderBuilder::cuboid(half_length + 1.0, 0.5, half_width + 1.0)
        .translation(Vector::Y * -0.5)
        .friction(0.35)
        .restitution_combine_rule(CoefficientCombineRule::Min);
    world.insert_collider(cloth, None).unwrap();
    for side in [-1.0, 1.0] {
        let end = ColliderBuilder::cuboid(0.5, wall_height, half_width + 1.0);
        let flank = ColliderBuilder::cuboid(half_length + 1.0, wall_height, 0.5);
        for wall in [
            end.translation(Vector::X * side * (half_length + 0.5)),
            flank.translation(Vector::Z * side * (half_width + 0.5)),
        ] {
            world
                .insert_collider(wall.restitution(0.7).friction(0.2), None)
                .unwrap();
        }
    }
    world
}

fn add_pool_ball(world: &mut World, x: f32, z: f32, linvel: Vector) {
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(x, POOL_RADIUS, z));
    let ball = ColliderBuilder::ball(POOL_RADIUS)
        .mass(0.17)
        .restitution(0.95)
        .friction(0.05);
    world.insert(body.linvel(linvel), ball).unwrap();
}

fn pool_break() {
    let mut world = table(1.27, 0.635, 0.5);
    add_pool_ball(&mut world, -0.635, 0.003, Vector::X * 8.0);
    for row in 0..5_i8 {
        for place in 0..=row {
            let x = 0.635 + f32::from(row) * 1.7325 * POOL_RADIUS;
            let z = f32::from(2 * place - row) * 1.0002 * POOL_RADIUS;
            add_pool_ball(&mut world, x, z, Vector::ZERO);
        }
    }
    let [one, fine] = [1, 64].map(|steps| plain(&world, steps));
    println!("A pool break, for 4 s");
    print_cpu_ratios(
        15,
        &[
            ("plain", &|| play(&one, 240)),
            ("corrected", &|| play(&world, 240)),
            ("plain, 64 steps a tick", &|| play(&fine, 240)),
        ],
    );
}

fn tower_shots() {
    let (world, ball) = towers::build(0);
    let mut plain = world.clone();
    plain.set_plain_rapier(true);
    let shots = towers::shots(8);
    println!("64 shots at the towers");
    print_cpu_ratios(
        9,
        &[
            ("plain", &|| towers::play(&plain, ball, &shots)),
            ("corrected", &|| towers::play(&world, ball, &shots)),
        ],
    );
}

fn advance(game: &mut Skirmish) {
    (0..120).for_each(|_| game.advance(&Controls::default()));
}

/// The plain one, and the corrected one.
fn grenade_levels() -> [Skirmish; 2] {
    [true, false].map(|is_plain| {
        let mut world = World::with_seed(Layout::STANDARD.seed);
        world.set_plain_rapier(is_plain);
        let mut game = Skirmish::in_world(Layout::STANDARD, world).unwrap();
        advance(&mut game);
        game
    })
}

fn grenade_level() {
    let [plain, corrected] = grenade_levels().map(RefCell::new);
    println!("120 ticks of the grenade level");
    print_cpu_ratios(
        31,
        &[
            ("plain", &|| advance(&mut plain.borrow_mut())),
            ("corrected", &|| advance(&mut corrected.borrow_mut())),
        ],
    );
}

fn grenade_probes() {
    let [plain, corrected] = grenade_levels();
    let probe = |game: &Skirmish| {
        for throw in Layout::STANDARD.throws(0).take(200) {
            let (body, collider) = throw.grenade();
            black_box(game.world().probe(body, collider).run(180).unwrap());
        }
    };
    println!("200 probes in the grenade level");
    print_cpu_ratios(
        9,
        &[
            ("plain", &|| probe(&plain)),
            ("corrected", &|| probe(&corrected)),
        ],
    );
}

/// Pool balls that all move, a fifth of a metre apart.
fn many_balls() {
    let [few, more, most] = [(10, 10), (40, 25), (100, 100)].map(|(rows, columns): (u8, u8)| {
        let [half_length, half_width] = [rows, columns].map(|count| 0.1 * f32::from(count));
        let (mut world, mut rng) = (table(half_length, half_width, 0.5), Rng::new(0));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let linvel = Vector::new(rng.range(-2.0..2.0), 0.0, rng.range(-2.0..2.0));
            let [x, z] = [row, column].map(|index| 0.2 * f32::from(index) + 0.1);
            add_pool_ball(&mut world, x - half_length, z - half_width, linvel);
        }
        world
    });
    println!("30 ticks of balls that all move");
    print_cpu_ratios(
        3,
        &[
            ("100 balls", &|| play(&few, 30)),
            ("1,000", &|| play(&more, 30)),
            ("10,000", &|| play(&most, 30)),
        ],
    );
}

fn ball_pit() {
    let (mut world, mut rng) = (table(1.2, 1.2, 5.0), Rng::new(0));
    for index in 0..1000_u16 {
        let cell = Vector::from_array([index % 10, index / 100, index / 10 % 10].map(f32::from));
        let stray = Vector::from_array([(); 3].map(|()| rng.range(-0.01..0.01)));
        let place = cell * 0.23 + stray + Vector::new(-1.035, 0.3, -1.035);
        let ball = ColliderBuilder::ball(0.1).restitution(0.3);
        world
            .insert(RigidBodyBuilder::dynamic().translation(place), ball)
            .unwrap();
    }
    let plain = plain(&world, 1);
    println!("1,000 balls fall into a pit, for 3 s");
    print_cpu_ratios(
        3,
        &[
            ("plain", &|| play(&plain, 180)),
            ("corrected", &|| play(&world, 180)),
        ],
    );
    for (name, world) in [("plain", plain), ("corrected", world)] {
        let settled = world.fork().track([]).until_rest().run(3600).unwrap();
        println!(
            "{name}: {:?} after {} ticks",
            settled.stop(),
            settled.end_tick()
        );
    }
}

fn boxes_on_one_floor() {
    const ROUNDS: usize = 5;
    let mut world = World::new();
    let mut rapiers = [(); ROUNDS].map(|()| PhysicsWorld::new());
    let mut insert = |body: RigidBodyBuilder, collider: ColliderBuilder| {
        for rapier in &mut rapiers {
            rapier.insert(body.clone(), collider.clone());
        }
        world.insert(body, collider).unwrap();
    };
    insert(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::cuboid(200.0, 0.5, 200.0),
    );
    for (x, z) in (0..100_u8).flat_map(|x| (0..100_u8).map(move |z| (x, z))) {
        let place = Vector::new(f32::from(x), 0.85, f32::from(z));
        let cube = ColliderBuilder::cuboid(0.3, 0.3, 0.3);
        insert(RigidBodyBuilder::dynamic().translation(place), cube);
    }
    let (rapiers, worlds) = (
        RefCell::new(Vec::from(rapiers)),
        RefCell::new(vec![world; ROUNDS]),
    );
    let play_rapier = || {
        let mut rapier = rapiers.borrow_mut().pop().unwrap();
        (0..25).for_each(|_| rapier.step());
    };
    let play_world = || {
        let mut world = worlds.borrow_mut().pop().unwrap();
        (0..25).for_each(|_| world.step());
    };
    println!("10,000 boxes land on one collider, for 25 ticks");
    print_cpu_ratios(
        ROUNDS,
        &[("rapier alone", &play_rapier), ("corrected", &play_world)],
    );
}

fn ball_on_a_fine_mesh() {
    let grid = Array2::zeros(200, 200);
    let (vertices, indices) = HeightField::new(grid, Vector::splat(10.0)).to_trimesh();
    let mut world = World::new();
    let mesh = ColliderBuilder::trimesh(vertices, indices).unwrap();
    world.insert_collider(mesh, None).unwrap();
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::new(-4.0, 0.11, 0.0))
        .linvel(Vector::new(5.0, 0.0, 1.0));
    world.insert(body, ColliderBuilder::ball(0.11)).unwrap();
    let plain = plain(&world, 1);
    println!("A football rolls over triangles of 5 cm, for 2 s");
    print_cpu_ratios(
        15,
        &[
            ("plain", &|| play(&plain, 120)),
            ("corrected", &|| play(&world, 120)),
        ],
    );
}

fn probes_over_tiles() {
    let mut world = World::new();
    for (x, z) in (-20..20_i8).flat_map(|x| (-20..20_i8).map(move |z| (x, z))) {
        let place = Vector::new(f32::from(x) * 2.0, -0.25, f32::from(z) * 2.0);
        let tile = ColliderBuilder::cuboid(1.0, 0.25, 1.0).translation(place);
        world.insert_collider(tile, None).unwrap();
    }
    world.step();
    println!("300 throws over tiles of 2 m");
    for (name, world) in [("plain", plain(&world, 1)), ("corrected", world)] {
        let mut rng = Rng::new(0);
        let is_exact = |_: &u32| {
            let linvel = Vector::from_array([(); 3].map(|()| rng.range(-7.0..7.0)));
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::Y * 1.5)
                .linvel(linvel);
            let ball = ColliderBuilder::ball(0.1).restitution(0.6);
            let flight = world.probe(body.clone(), ball.clone()).run(180).unwrap();
            let mut fork = world.fork();
            let (ball, _) = fork.insert(body, ball).unwrap();
            let real = fork.run(180).unwrap();
            flight.doubt().is_none() && Some(flight.trajectory()) == real.trajectory(ball)
        };
        println!(
            "{name}: {} are exact to their end",
            (0..300).filter(is_exact).count()
        );
    }
}
