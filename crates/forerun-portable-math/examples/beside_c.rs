//! A program that calls maths functions both as Rust does and as C does. `.ci/link` links it for
//! Windows and macOS.

#![allow(unsafe_code, reason = "it calls C functions")]

use std::hint::black_box;

use forerun_portable_math as _;

// On Windows this calls them through `__imp_sinf` and `__imp_pow`, like C that is built with `/MD`.
#[cfg_attr(windows, link(name = "msvcrt"))]
unsafe extern "C" {
    safe fn sinf(x: f32) -> f32;
    safe fn pow(base: f64, exponent: f64) -> f64;
}

fn main() {
    let x = black_box(0.3_f32);
    let (sin, cos) = x.sin_cos();
    println!("{} {} {}", sin.hypot(cos), 10_f32.powf(x), x.acos());
    println!("{} {}", sinf(x), pow(x.into(), x.into()));
}
