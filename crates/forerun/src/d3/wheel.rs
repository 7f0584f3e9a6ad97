//! Disc wheels.
