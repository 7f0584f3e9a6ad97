//! The design tools, on cases with known answers.

mod bands;
mod chaos;
mod mapper;
mod odds;
mod strategies;
mod taps;
