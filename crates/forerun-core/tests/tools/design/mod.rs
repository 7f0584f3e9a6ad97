//! The design tools, on cases with known answers.

mod odds;
mod strategies;
mod taps;
