//! `forerun-golden`, always with the crate that `portable-math` links. So one build for a foreign
//! platform gives a program with it and a program without.

use forerun_portable_math as _;

fn main() -> std::process::ExitCode {
    forerun_golden::program::main()
}
