//! What the gizmos draw.

use super::*;

/// The line strips that `draw` makes.
fn strips(draw: impl FnOnce(&mut GizmoAsset)) -> Vec<Vec<Vec3>> {
    let mut gizmos = GizmoAsset::new();
    draw(&mut gizmos);
    let strips = gizmos.strip_positions.split(|point| point.is_nan());
    strips
        .filter(|strip| !strip.is_empty())
        .map(<[Vec3]>::to_vec)
        .collect()
}

#[test]
fn a_flight_is_solid_while_it_is_exact_and_then_dashed() {
    let mut game = Game::new();
    game.advance(&Act::Wait);
    let thrown = RigidBodyBuilder::dynamic()
        .translation(at(5.0, 1.0))
        .linvel(at(-8.0, 1.0));
    let flight = game
        .world
        .probe(thrown, ColliderBuilder::ball(0.1))
        .run(60)
        .unwrap();
    let points: Vec<Vec3> = flight.trajectory().path().map(in_3d).collect();
    let exact = flight.exact_ticks() as usize;
    assert!((5..40).contains(&exact));

    let drawn = strips(|gizmos| gizmos.flight(&flight, Color::WHITE));
    assert_eq!(drawn[0], points[..=exact]);
    assert_eq!(drawn[1], points[exact..=exact + 2]);
    assert_eq!(drawn[2], points[exact + 4..=exact + 6]);
    assert_eq!(
        strips(|gizmos| gizmos.trajectory(flight.trajectory().path(), Color::WHITE)),
        [points]
    );
}

#[test]
fn a_ghost_is_one_body_elsewhere_and_colliders_are_all_in_place() {
    let game = Game::new();
    let ghost = |body| {
        let pose = Pose::from_translation(at(7.0, 8.0));
        strips(|gizmos| gizmos.ghost(&game.world, body, pose, Color::WHITE)).concat()
    };
    let is_on_ball = |point: &Vec3, centre| (point.distance(in_3d(centre)) - 0.25).abs() < 1e-4;
    let (rim, others): (Vec<Vec3>, Vec<Vec3>) = ghost(game.ball)
        .iter()
        .partition(|point| is_on_ball(point, at(7.0, 8.0)));
    assert!(rim.len() > 10);
    // In 2D one more line, inside it, shows how it has turned.
    let is_inside = |point: &Vec3| point.distance(in_3d(at(7.0, 8.0))) < 0.25;
    assert!(others.len() <= 2 && others.iter().all(is_inside));
    assert!(ghost(RigidBodyHandle::invalid()).is_empty());

    let all = strips(|gizmos| gizmos.colliders(&game.world, Color::WHITE)).concat();
    assert!(all.iter().any(|point| is_on_ball(point, at(0.0, 0.25))));
    assert!(all.iter().any(|point| point.x == 50.0));
}
