//! The rollback module.
