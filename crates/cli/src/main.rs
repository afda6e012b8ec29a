//! The `mnk` command.

fn main() {}
