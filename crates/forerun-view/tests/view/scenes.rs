//! Predictions, probes and cones in a picture.

use forerun::Batch;
use forerun::d2::prelude::*;
use forerun_view::limits::MAX_COLLIDERS;
use forerun_view::{Colour, Picture, Scene, ViewError};

use crate::support::{MAGENTA, MARKUP, drifters, extent, is_magenta, pixels_where, throw};

/// 40 pixels to the metre.
fn framed(scene: Scene<World>) -> Picture {
    scene
        .size([480, 240])
        .around(Vector::new(0.0, 2.0), 12.0)
        .draw()
        .unwrap()
}

/// Without the legend.
fn in_plot(picture: &Picture, is_wanted: impl Fn(Colour) -> bool) -> Vec<[u32; 2]> {
    pixels_where(picture, is_wanted)
        .into_iter()
        .filter(|&[_, y]| y < 256)
        .collect()
}

#[test]
fn a_prediction_shows_the_way_the_hit_and_the_end() {
    let (world, ball) = throw();
    let prediction = world.fork().run(100).unwrap();
    let picture = framed(
        Scene::new(&world)
            .prediction(&prediction)
            .colour(MAGENTA, [ball]),
    );
    let body = in_plot(&picture, is_magenta);
    let end = prediction.end()[ball].translation().x;
    assert!((extent(&body)[0] as f32 - (end + 4.6) * 40.0).abs() < 3.0);

    let Event::Hit { point, .. } = prediction.first_hit(ball).unwrap().event else {
        unreachable!()
    };
    let left = body.iter().map(|pixel| pixel[0]).min().unwrap();
    let dot = in_plot(&picture, |colour| colour == Colour::RED);
    assert!(!dot.is_empty());
    assert!(
        dot.iter()
            .all(|[x, _]| ((x - left) as f32 - (point.x + 4.3) * 40.0).abs() < 5.0)
    );
}

#[test]
fn a_flight_changes_colour_where_its_exact_part_ends() {
    let (mut world, ball) = throw();
    world.remove_body(ball);
    let target = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 0.6));
    let (target, _) = world
        .insert(target, ColliderBuilder::cuboid(0.2, 0.5).density(0.01))
        .unwrap();
    (0..200).for_each(|_| world.step());
    let thrown = RigidBodyBuilder::dynamic()
        .translation(Vector::new(-4.0, 1.0))
        .linvel(Vector::new(8.0, 2.0));
    let flight = world
        .probe(thrown, ColliderBuilder::ball(0.1))
        .run(60)
        .unwrap();
    let path = Vec::from_iter(flight.trajectory().path().map(|point| point.x * 40.0));
    let change = path[flight.exact_ticks() as usize];

    let picture = framed(
        Scene::new(&world)
            .flight(&flight)
            .colour(Colour::GREY, [target]),
    );
    for (colour, length) in [
        (Colour::BLUE, change - path[0]),
        (Colour::ORANGE, path[60] - change),
    ] {
        let drawn = extent(&in_plot(&picture, |pixel| pixel == colour))[0] as f32;
        assert!(
            length > 50.0 && (drawn - length).abs() < 8.0,
            "{drawn} against {length}"
        );
    }
}

#[test]
fn a_cone_reaches_two_standard_deviations() {
    let (world, bodies) = drifters(1);
    let predict = |mut fork: forerun::Fork<World>, rng: &mut forerun::Rng| {
        fork[bodies[0]].set_linvel(Vector::new(4.0, 2.0 + 0.5 * rng.normal()), true);
        fork.run(60)
    };
    let odds = Batch::new(&world).odds(50, 0, predict, |_| true).unwrap();
    let spread = odds.spread(bodies[0]).unwrap();
    let cone = in_plot(
        &framed(Scene::new(&world).cone(spread)),
        |Colour(red, _, blue)| red > blue.saturating_add(25),
    );
    let mouth = cone.iter().map(|pixel| pixel[0]).max().unwrap() - 2;
    let height = cone.iter().filter(|pixel| pixel[0] == mouth).count() as f32;
    let deviation = spread.scatters().last().unwrap().deviation_along(Vector::Y);
    assert!(
        (height - 4.0 * deviation * 40.0).abs() < 4.0,
        "{height} for {deviation}"
    );
}

#[test]
fn a_3d_world_is_seen_from_the_chosen_direction() {
    use forerun::d3::prelude::*;

    let mut world = World::new();
    let (body, _) = world
        .insert(
            RigidBodyBuilder::dynamic(),
            ColliderBuilder::cuboid(0.5, 1.0, 1.5),
        )
        .unwrap();
    let scene = Scene::new(&world)
        .colour(MAGENTA, [body])
        .size([200, 200])
        .around(Vector::ZERO, 4.0);
    for (direction, size, label) in [
        (Vector::Z, [50, 100], "y (m)"),
        (Vector::X, [150, 100], "−z (m)"),
        (Vector::Y, [50, 150], "x (m)"),
    ] {
        let picture = scene.clone().seen_from(direction).draw().unwrap();
        let drawn = extent(&pixels_where(&picture, is_magenta));
        assert!(
            (0..2).all(|axis| drawn[axis].abs_diff(size[axis]) <= 2),
            "{drawn:?} from {direction}"
        );
        assert!(picture.to_svg().contains(label));
    }
    assert!(matches!(
        scene.seen_from(Vector::ZERO).draw(),
        Err(ViewError::InvalidDirection)
    ));
}

#[test]
fn too_many_samples_or_lines_are_thinned_out_and_the_picture_says_so() {
    let (mut world, _) = drifters(1);
    let prediction = world.fork().run(1000).unwrap();
    let points = (0..50_000_u16)
        .map(|index| Vector::new(f32::from(index) / 1e4, f32::from(index % 2) / 1e3));
    world
        .insert(
            RigidBodyBuilder::fixed(),
            ColliderBuilder::polyline(points.collect(), None),
        )
        .unwrap();
    let scene = (0..201).fold(Scene::new(&world), |scene, _| scene.prediction(&prediction));
    let picture = scene.draw().unwrap();
    assert_eq!(
        picture.notes(),
        [
            "Meshes are drawn coarser than they are.",
            "Trajectories are drawn from one sample in 2."
        ]
    );
    assert!(
        picture
            .notes()
            .iter()
            .all(|note| picture.to_svg().contains(note))
    );
}

#[test]
fn names_stay_text_in_an_svg() {
    let svg = Scene::new(&World::new())
        .title(&format!("{MARKUP}\0"))
        .draw()
        .unwrap()
        .to_svg();
    assert!(
        svg.contains("&lt;script&gt;alert(1)") && !svg.contains("<script") && !svg.contains('\0')
    );
}

#[test]
fn bad_options_and_paths_are_refused() {
    let (mut world, _) = throw();
    let scene = || Scene::new(&world);
    assert!(matches!(
        scene().size([0, 200]).draw(),
        Err(ViewError::InvalidSize(0))
    ));
    assert!(matches!(
        scene().size([200, u32::MAX]).draw(),
        Err(ViewError::InvalidSize(u32::MAX))
    ));
    for width in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(
            scene().around(Vector::ZERO, width).draw(),
            Err(ViewError::InvalidRange)
        ));
    }

    let (folder, picture) = (
        tempfile::tempdir().unwrap(),
        scene().size([100, 100]).draw().unwrap(),
    );
    let file = folder.path().join("new/picture.SVG");
    picture.save(&file).unwrap();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), picture.to_svg());
    assert!(matches!(
        picture.save(file.with_extension("jpg")),
        Err(ViewError::UnknownFormat(_))
    ));
    assert!(matches!(
        picture.save(file.join("inside.svg")),
        Err(ViewError::Io { .. })
    ));

    let prediction = world.fork().run(1).unwrap();
    world.step();
    assert!(matches!(
        Picture::of(&world, &prediction),
        Err(ViewError::WrongStart {
            game: 1,
            prediction: 0,
            ..
        })
    ));

    let ball = ColliderBuilder::ball(0.1);
    (0..MAX_COLLIDERS).for_each(|_| _ = world.insert_collider(ball.clone(), None).unwrap());
    assert!(matches!(
        Scene::new(&world).draw(),
        Err(ViewError::TooManyColliders(_))
    ));
    assert!(matches!(
        forerun_view::Viewer::inputs(&world, &[]),
        Err(ViewError::TooManyColliders(_))
    ));
}

#[test]
fn a_wall_that_is_sunk_into_the_ground_is_seen_from_above() {
    use forerun::d3::prelude::{ColliderBuilder, RigidBodyBuilder, Vector, World};

    let corners = [[-5.0, -2.0], [-5.0, 2.0], [5.0, 2.0], [5.0, -2.0]];
    let corners = corners.map(|[x, z]| Vector::new(x, 0.0, z)).to_vec();
    let mesh = ColliderBuilder::trimesh(corners, vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    let slab = ColliderBuilder::cuboid(5.0, 0.1, 2.0).translation(Vector::Y * -0.1);
    for ground in [mesh, slab] {
        let mut world = World::new();
        world.insert_collider(ground, None).unwrap();
        let wall = ColliderBuilder::cuboid(0.1, 0.8, 1.0);
        let (wall, _) = world.insert(RigidBodyBuilder::fixed(), wall).unwrap();
        let scene = Scene::new(&world).colour(MAGENTA, [wall]);
        let picture = scene.seen_from(Vector::Y).draw().unwrap();
        assert!(pixels_where(&picture, is_magenta).len() > 1000);
    }
}
