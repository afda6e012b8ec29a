//! Search benchmarks.

fn main() {}
