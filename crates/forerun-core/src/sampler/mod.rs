//! The sampler module.
