//! The standard library's float methods, as a game's own code calls them.

use forerun::{Rng, math};

use crate::Case;
use crate::maths::hash_draws;

pub(super) const CASES: &[Case] = &[
    ("std/f32/methods", single::methods),
    ("std/f64/methods", double::methods),
    ("std/f32/rewritten", single::rewritten),
    ("std/f64/rewritten", double::rewritten),
];

/// From tiny to huge, and outside each function's domain too. It fills all the bits of an `f64`.
fn argument(rng: &mut Rng) -> f64 {
    f64::from(rng.normal()) * f64::from(math::exp(rng.range(-6.0..6.0))) / 3.0
}

macro_rules! cases {
    ($module:ident, $float:ident) => {
        mod $module {
            use super::*;

            /// Without `asinh` and `acosh`, whose formulas changed in Rust 1.96.
            pub(super) fn methods() -> crate::Outcome<u64> {
                let of_one: [fn($float) -> $float; _] = [
                    $float::sin,
                    $float::cos,
                    $float::tan,
                    $float::asin,
                    $float::acos,
                    $float::atan,
                    $float::sinh,
                    $float::cosh,
                    $float::tanh,
                    $float::atanh,
                    $float::exp,
                    $float::exp2,
                    $float::exp_m1,
                    $float::ln,
                    $float::ln_1p,
                    $float::log2,
                    $float::log10,
                    $float::cbrt,
                ];
                let of_two = [$float::atan2, $float::powf, $float::hypot, $float::log];
                hash_draws(|rng| {
                    let [x, y] = [(); 2].map(|()| argument(rng) as $float);
                    (
                        of_one.map(|method| method(x)),
                        of_two.map(|method| method(x, y)),
                    )
                })
            }

            /// Calls that the optimiser replaces with others, on some platforms.
            pub(super) fn rewritten() -> crate::Outcome<u64> {
                hash_draws(|rng| {
                    let x = argument(rng) as $float;
                    let of_constants = [
                        $float::powf(0.5, x),
                        $float::powf(2.0, x),
                        $float::powf(4.0, x),
                        $float::powf(10.0, x),
                    ];
                    let to_constants = [x.powf(-1.0), x.powf(0.5), x.powf(2.0)];
                    (x.sin_cos(), of_constants, to_constants)
                })
            }
        }
    };
}

cases!(single, f32);
cases!(double, f64);
