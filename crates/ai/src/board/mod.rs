//! The boards that searches play on. Each serves an engine and a prover, and imports neither.

pub(crate) mod gravity;
pub(crate) mod patterns;
