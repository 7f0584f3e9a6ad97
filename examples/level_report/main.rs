//! Judges ball-shooting levels by their ways to win, in one HTML page and the same as JSON.

mod command;
mod options;
mod page;
mod pictures;
mod report;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

fn main() -> anyhow::Result<ExitCode> {
    command::run(&options::Options::parse()).map(ExitCode::from)
}
