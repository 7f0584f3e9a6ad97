//! The heatmap and search on real forks.

use forerun::search::Search;
use forerun::{Fork, Heatmap, math};

use super::*;

const SEED: u64 = 11;
const SHOT_TICKS: u32 = 12;

/// A ball and a box for it to knock.
fn range() -> Outcome<(World, [RigidBodyHandle; 2])> {
    let mut world = empty_world(Kind::Plain, 0);
    add_floor(&mut world)?;
    let (ball, _) = world.insert(dynamic_at(0.0, 0.5), ColliderBuilder::ball(0.3))?;
    let (target, _) = world.insert(dynamic_at(1.2, 0.4), slab(0.2, 0.4))?;
    Ok((world, [ball, target]))
}

fn score(mut fork: Fork<World>, [ball, target]: [RigidBodyHandle; 2], shot: [f32; 2]) -> f32 {
    let [angle, speed] = shot;
    fork[ball].set_linvel(
        point(math::cos(angle), math::sin(angle), 0.05) * speed,
        true,
    );
    let future = fork.track([]).run(SHOT_TICKS);
    future.map_or(f32::NAN, |future| future.end()[target].translation().x)
}

pub(crate) fn heatmap() -> Outcome<u64> {
    let (world, bodies) = range()?;
    let mut heatmap = Heatmap::new(-1.0..1.0, 4.0..20.0, SEED)?;
    heatmap.refine(40, |shot| score(world.fork(), bodies, shot));
    Ok(checksum(&heatmap.samples().collect::<Vec<_>>())?)
}

pub(crate) fn search() -> Outcome<u64> {
    let (world, bodies) = range()?;
    let search = Search::builder([-1.0..1.0, 4.0..20.0]).seed(SEED);
    let mut search = search.start_from(&[0.3, 8.0]).build()?;
    let best = search.run(&world, 40, |fork, shot| {
        score(fork, bodies, [shot[0], shot[1]])
    })?;
    Ok(checksum(&(best.point, best.score))?)
}
