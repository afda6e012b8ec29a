//! `cargo xtask ci`.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, cargo, root};

const SCRIPT: &str = ".ci/run";

pub(crate) fn run() -> Result<()> {
    let script = fs::read_to_string(root().join(SCRIPT)).context(SCRIPT)?;
    let steps: Vec<&str> = script.lines().filter_map(|line| line.strip_prefix("cargo ")).collect();
    ensure!(!steps.is_empty(), "{SCRIPT} has no cargo lines");
    steps.iter().try_for_each(|step| {
        workspace::run(cargo().args(step.split_whitespace()).env("RUSTDOCFLAGS", "-D warnings"))
    })
}
