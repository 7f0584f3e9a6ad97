//! Driving joints to a pose.
