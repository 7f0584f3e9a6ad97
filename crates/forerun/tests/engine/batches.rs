//! Batches and grids.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use forerun::search::SearchError;
use forerun::{Batch, Scored};

use crate::support::d2::*;
use crate::support::threads::on_threads;

#[test]
fn a_batch_runs_in_the_callers_pool_and_counts_up_to_its_size() {
    let (world, reports) = (World::new(), Mutex::new(Vec::new()));
    let actions: Vec<usize> = (0..100).collect();
    let batch = Batch::new(&world).on_progress(|done| reports.lock().unwrap().push(done));
    let outcomes = on_threads(3, || {
        batch.evaluate(&actions, |_, &action| {
            (action, rayon::current_num_threads())
        })
    });
    assert_eq!(
        outcomes.unwrap(),
        actions
            .iter()
            .map(|&action| (action, 3))
            .collect::<Vec<_>>()
    );
    assert_eq!(*reports.lock().unwrap(), (1..=100).collect::<Vec<_>>());
}

#[test]
fn a_cancelled_batch_starts_no_more_actions() {
    let (world, flag, started) = (World::new(), AtomicBool::new(false), AtomicUsize::new(0));
    let batch = Batch::new(&world)
        .cancel_on(&flag)
        .on_progress(|done| flag.store(done >= 10, Ordering::Relaxed));
    let outcomes = on_threads(4, || {
        batch.evaluate(&[(); 10_000], |_, ()| {
            started.fetch_add(1, Ordering::Relaxed)
        })
    });
    assert_eq!(outcomes, Err(SearchError::Cancelled));
    assert!(started.load(Ordering::Relaxed) < 10 + 4);
}

#[test]
fn a_grid_equals_a_serial_loop_on_any_number_of_threads() {
    let mut world = floor();
    let ball = add_ball(&mut world, 0.0, 1.0);
    let reach = |world: &mut World, velocity: [f32; 2]| {
        world[ball].set_linvel(velocity.into(), true);
        step(world, 40);
        world[ball].translation().x
    };
    let centres = [1.0, 3.0]
        .into_iter()
        .flat_map(|y| [0.5, 1.5, 2.5].map(|x| [x, y]));
    let serial: Vec<_> = centres
        .map(|point| Scored {
            point,
            score: reach(&mut world.clone(), point),
        })
        .collect();
    for threads in [1, 2, 8] {
        let grid = on_threads(threads, || {
            Batch::new(&world).grid(0.0..3.0, 0.0..4.0, [3, 2], |mut fork, point| {
                reach(&mut fork, point)
            })
        });
        assert_eq!(grid.unwrap().samples().collect::<Vec<_>>(), serial);
    }
}

#[test]
fn a_grid_ranks_nan_last_and_its_picture_has_y_upward() {
    let score = |_, [x, y]: [f32; 2]| if x < 1.0 { f32::NAN } else { y - 9.0 };
    let grid = Batch::new(&World::new())
        .grid(0.0..2.0, 0.0..2.0, [2, 2], score)
        .unwrap();
    assert_eq!(
        grid.best(),
        Some(Scored {
            point: [1.5, 1.5],
            score: -7.5
        })
    );
    assert_eq!(grid.value_at([99.0, -99.0]), -8.5);

    let image = grid.image();
    assert_eq!(
        image.pixels(),
        [f32::NAN, -7.5, f32::NAN, -8.5].map(|score| image.colour_of(score))
    );
    #[cfg(feature = "png")]
    {
        let mut png = Vec::new();
        image.write_png(&mut png).unwrap();
        let decoded = tiny_skia::Pixmap::decode_png(&png).unwrap();
        let pixels: Vec<_> = decoded
            .pixels()
            .iter()
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
            .collect();
        assert_eq!(pixels, image.pixels());
    }
}

#[test]
fn grids_with_bad_ranges_or_sizes_are_refused() {
    let world = World::new();
    let grid = |y_range, size| {
        Batch::new(&world).grid(0.0..1.0, y_range, size, |_, _| panic!("a cell was scored"))
    };
    for end in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(
            grid(0.0..end, [2, 2]),
            Err(SearchError::InvalidRange { axis: 1, .. })
        ));
    }
    for size in [[0, 5], [4097, 4096], [usize::MAX; 2]] {
        assert_eq!(grid(0.0..1.0, size), Err(SearchError::InvalidSize(size)));
    }
}
