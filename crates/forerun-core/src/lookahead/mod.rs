//! The lookahead module.
