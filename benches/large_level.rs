//! 256 shots beside 10,000 sleeping bodies, with and without pruning.

mod support;

use std::hint::black_box;

use support::towers::{self, play, pruned};

fn main() {
    let (small, small_ball) = towers::build(0);
    let (large, ball) = towers::build(10_000);
    let shots = towers::shots(16);
    let cut = pruned(&large);
    support::compare(
        "256 shots",
        7,
        &[
            ("no far bodies", &|| play(&small, small_ball, &shots)),
            ("pruned, pruning included", &|| {
                play(&pruned(&large), ball, &shots)
            }),
            ("whole", &|| play(&large, ball, &shots)),
            ("pruning alone", &|| drop(black_box(pruned(&large)))),
            ("pruned forks alone", &|| {
                shots.iter().for_each(|_| drop(black_box(cut.clone())))
            }),
        ],
    );
}
