//! The design tools, on cases with known answers.

mod mapper;
mod odds;
mod strategies;
mod taps;
