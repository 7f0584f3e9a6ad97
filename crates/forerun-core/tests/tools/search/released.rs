//! A search gives what it gave in the first release, which recorded these checksums.

use forerun_core::search::Search;
use forerun_core::{checksum, math};

use super::Cart;

#[test]
fn restarts_distinct_solutions_and_nan_scores_give_the_released_results() {
    let cube = || Search::builder(vec![-5.0..5.0; 2]);
    let builders = [
        cube(),
        cube().seed(1).distinct(0.1),
        cube().seed(2).start_from(&[5.0, -1.0]).step_size(0.01),
        cube().seed(3).distinct(0.3).population(9),
    ];
    let ripples = |_, point: &[f32]| {
        let ripple = |&x: &f32| (20.0 * math::cos(6.0 * x)).round() - x * x;
        ripple(&point[0]) + ripple(&point[1]) + 0.0 * (point[0] + 4.0).sqrt()
    };
    let checksums = builders.map(|builder| {
        let (mut search, mut seen) = (builder.build().unwrap(), Vec::new());
        for budget in [1, 7, 300, 2000] {
            seen.push(search.run(&Cart::default(), budget, ripples).unwrap());
            seen.extend(search.solutions());
        }
        let points = Vec::from_iter(seen.into_iter().map(|scored| scored.point));
        checksum(&(points, search.trials())).unwrap()
    });
    let released = [
        11918128063796354470,
        5401773702713408610,
        18266965592786580184,
        13487615323543452765,
    ];
    assert_eq!(checksums, released);
}
