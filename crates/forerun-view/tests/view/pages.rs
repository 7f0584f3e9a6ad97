//! What the viewer's page holds for predictions. `web/check.cjs` uses it in a browser.

use std::iter::repeat_n;

use forerun::d2::prelude::*;
use forerun_view::limits::{MAX_DRAWN_SAMPLES, MAX_EVENTS, MAX_TICKS};
use forerun_view::{ViewError, Viewer};
use serde_json::json;

use crate::support::{MARKUP, data_of, drifters, position_in, throw};

#[test]
fn a_page_has_the_predicted_bits_and_events() {
    let (mut world, ball) = throw();
    (0..7).for_each(|_| world.step());
    let prediction = world.fork().run(100).unwrap();
    let animation = &data_of(&Viewer::prediction(&world, &prediction).unwrap())["animation"];
    let playthrough = &animation["playthroughs"][0];
    for sample in prediction.trajectory(ball).unwrap() {
        assert_eq!(
            position_in(playthrough, ball, sample.tick - 7),
            sample.pose.translation
        );
    }
    let hit = &playthrough["events"][0];
    assert_eq!(
        (&animation["firstTick"], &hit["name"]),
        (&json!(7), &json!("hit"))
    );
    assert_eq!(hit["tick"], prediction.first_hit(ball).unwrap().tick - 7);
}

#[test]
fn a_body_that_was_not_tracked_moves_at_the_end_and_the_page_says_so() {
    let (world, ball) = throw();
    let prediction = world.fork().track([]).run(30).unwrap();
    let viewer = Viewer::prediction(&world, &prediction).unwrap();
    assert_eq!(
        position_in(&data_of(&viewer)["animation"]["playthroughs"][0], ball, 30),
        prediction.end()[ball].translation()
    );
    assert!(viewer.to_html().unwrap().contains("did not track"));
}

#[test]
fn names_stay_text_and_the_page_needs_no_other_file() {
    let (world, ball) = throw();
    let prediction = world.fork().run(1).unwrap();
    let viewer = Viewer::many_predictions(&world, &[MARKUP], [([1.0], &prediction)]).unwrap();
    let viewer = viewer.title(MARKUP).name(MARKUP, ball);
    let (page, data) = (viewer.to_html().unwrap(), data_of(&viewer));
    assert_eq!(
        ["<script", "</script", "src=", "http:", "https:"].map(|text| page.matches(text).count()),
        [2, 2, 0, 0, 0]
    );
    assert!(!page.contains("innerHTML"));
    assert_eq!(
        [
            &data["style"]["names"]["1:0"],
            &data["animation"]["actionNames"][0]
        ],
        [MARKUP; 2]
    );
}

#[test]
fn too_many_samples_are_thinned_to_exact_ones() {
    let (world, bodies) = drifters(1);
    let prediction = world.fork().run(1001).unwrap();
    let viewer = Viewer::many_predictions(
        &world,
        &[],
        repeat_n(([], &prediction), MAX_DRAWN_SAMPLES / 1000),
    )
    .unwrap();
    assert!(
        viewer
            .to_html()
            .unwrap()
            .contains("Motion is kept for one tick in 2.")
    );
    let data = data_of(&viewer);
    let playthroughs = data["animation"]["playthroughs"].as_array().unwrap();
    for playthrough in [&playthroughs[0], &playthroughs[playthroughs.len() - 1]] {
        assert_eq!(
            playthrough["tracks"]["0:0"]["ticks"]
                .as_array()
                .unwrap()
                .len(),
            502
        );
        for tick in [0, 2, 500, 1001] {
            let sample = prediction
                .trajectory(bodies[0])
                .unwrap()
                .at_tick(tick)
                .unwrap();
            assert_eq!(
                position_in(playthrough, bodies[0], tick),
                sample.pose.translation
            );
        }
    }
}

#[test]
fn too_many_events_are_thinned_out() {
    let (mut world, _) = throw();
    for index in 0..10_u8 {
        let body =
            RigidBodyBuilder::dynamic().translation(Vector::new(f32::from(index) / 2.0, 0.25));
        world
            .insert(
                body.linvel(Vector::NEG_Y * 10.0),
                ColliderBuilder::ball(0.1),
            )
            .unwrap();
    }
    let prediction = world.fork().track([]).run(3).unwrap();
    let viewer = Viewer::many_predictions(
        &world,
        &[],
        repeat_n(([], &prediction), MAX_EVENTS / 10 + 1),
    )
    .unwrap();
    assert!(
        format!("{viewer:?}").contains("About one event in 2 is kept."),
        "{viewer:?}"
    );
}

#[test]
fn what_cannot_be_thinned_out_is_refused() {
    let (world, _) = drifters(101);
    let prediction = world.fork().run(1).unwrap();
    let error = |count| {
        Viewer::many_predictions(&world, &[], repeat_n(([], &prediction), count)).unwrap_err()
    };
    assert!(matches!(error(0), ViewError::InvalidPredictionCount));
    assert!(matches!(
        error(usize::MAX),
        ViewError::InvalidPredictionCount
    ));
    assert!(matches!(error(1000), ViewError::TooManySamples));
    let short = Viewer::many_predictions(&world, &["a", "b"], [([1.0], &prediction)]);
    assert!(matches!(
        short,
        Err(ViewError::WrongActionLength {
            expected: 2,
            found: 1,
            ..
        })
    ));
    let long = Viewer::inputs(&world, &[(); MAX_TICKS as usize + 1]);
    assert!(matches!(long, Err(ViewError::TooManyTicks)));
}

#[test]
fn the_first_view_follows_a_body_under_the_level_only_if_it_comes_back() {
    let lowest_shown = |gravity_scale: f32| {
        let (mut world, _) = throw();
        let beside_the_floor = RigidBodyBuilder::dynamic()
            .translation(Vector::X * 10.0)
            .linvel(Vector::NEG_Y * 12.0)
            .gravity_scale(gravity_scale);
        world
            .insert(beside_the_floor, ColliderBuilder::ball(0.3))
            .unwrap();
        let prediction = world.fork().run(150).unwrap();
        let data = data_of(&Viewer::prediction(&world, &prediction).unwrap());
        data["views"][0]["min"][1].as_f64().unwrap()
    };
    // It turns round 7.3 m down.
    assert!(lowest_shown(-1.0) < -7.0);
    assert!(lowest_shown(1.0) > -4.0);
}
