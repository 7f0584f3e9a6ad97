//! What a job shows before it is done.

use forerun::design::StrategyFinder;
use forerun::job::{Job, ready};
use forerun::{Batch, Heatmap};

use super::{Cart, ticks};

fn two_bands([x, _]: [f32; 2]) -> f32 {
    f32::from(!(0.2..0.7).contains(&x))
}

fn map(samples: usize) -> Heatmap {
    let mut map = Heatmap::new(0.0..1.0, 0.0..1.0, 0).unwrap();
    map.refine(samples, two_bands);
    map
}

#[test]
fn a_grid_has_nan_in_the_cells_still_to_come() {
    let job =
        Batch::new(&Cart::default()).grid_as_job(0.0..4.0, 0.0..1.0, [4, 1], |_, [x, _]| ready(x));
    let mut job = job.unwrap();
    assert_eq!(job.answer(), None);
    job.work(ticks(2));
    let scores = Vec::from_iter(job.answer().unwrap().samples().map(|cell| cell.score));
    assert_eq!(format!("{scores:?}"), "[0.5, 1.5, NaN, NaN]");
}

#[test]
fn a_chance_is_that_of_the_first_runs() {
    let cart = Cart::default();
    let batch = Batch::new(&cart);
    let mut job = batch
        .chance_as_job(100, 7, |_, rng| ready(rng.chance(0.5)))
        .unwrap();
    assert_eq!(job.answer(), None);
    job.work(ticks(30));
    assert_eq!(
        job.answer(),
        batch.chance(30, 7, |_, rng| rng.chance(0.5)).ok()
    );
}

#[test]
fn a_heatmap_that_is_taken_at_any_moment_goes_on_to_the_same_map() {
    let (mut job, whole) = (
        map(760).refine_as_job(70, |at| ready(two_bands(at))),
        map(830),
    );
    while !job.work(ticks(3)).is_done() {
        let mut taken = job.answer().unwrap();
        taken.refine(whole.len() - taken.len(), two_bands);
        assert!(taken.samples().eq(whole.samples()));
    }
}

#[test]
fn a_picture_is_grey_where_it_is_still_to_come() {
    let map = map(300);
    let (mut job, whole) = (
        map.image_as_job([64, 4]).unwrap(),
        map.image([64, 4]).unwrap(),
    );
    job.work(ticks(1));
    let draft = job.answer().unwrap();
    assert_eq!(draft.pixels()[..64], whole.pixels()[..64]);
    assert_eq!(draft.pixels()[64..], [whole.colour_of(f32::NAN); 3 * 64]);
}

#[test]
fn strategies_come_one_by_one_and_never_as_a_false_verdict() {
    let finder = StrategyFinder::new(1.0, [0.02; 2]);
    let mut job = finder
        .find_as_job(&map(300), |at| ready(two_bands(at)))
        .unwrap();
    let mut counts = vec![];
    while !job.progress().is_done() {
        job.work(ticks(50));
        counts.push(job.answer().map(|found| found.len()));
    }
    counts.dedup();
    assert_eq!(counts, [None, Some(1), Some(2)]);
}
