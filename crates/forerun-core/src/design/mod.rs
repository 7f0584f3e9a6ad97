//! The design module.
