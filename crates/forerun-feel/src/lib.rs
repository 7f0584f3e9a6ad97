//! Input delay, jitter, movement envelopes and aim curves.
