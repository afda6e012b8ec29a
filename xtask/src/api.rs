//! `cargo xtask api`.

use anyhow::{Context, Result, ensure};

use crate::workspace::{LIBRARIES, cargo, git, read, run};

const DEEPEN: &str = "if it is shallow, run `git fetch --unshallow`";

/// List the breaks in the libraries' public API since an earlier revision, and fail if there are any
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A tag, branch or commit [default: the last release]
    revision: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let revision = self.revision.map_or_else(last_release, Ok)?;
        let commit = format!("{revision}^{{commit}}");
        read(git().args(["rev-parse", "--quiet", "--verify", &commit]))
            .with_context(|| format!("this clone lacks {revision}; {DEEPEN}"))?;
        read(cargo().args(["semver-checks", "--version"]))
            .context("install the checker with `cargo install --locked cargo-semver-checks`")?;
        let existed = |library: &&&str| {
            let manifest =
                format!("{revision}:crates/{}/Cargo.toml", library.trim_start_matches("mnk-"));
            read(git().args(["rev-parse", "--quiet", "--verify", &manifest])).is_ok()
        };
        let is_stable = |library: &&&str| **library != "mnk-web";
        // Judging every change as a minor release keeps a new version number from excusing a break.
        run(cargo()
            .args(["semver-checks", "--release-type", "minor", "--baseline-rev", &revision])
            .args(
                LIBRARIES
                    .iter()
                    .filter(existed)
                    .filter(is_stable)
                    .flat_map(|library| ["--package", library]),
            ))
    }
}

/// The latest commit of the release chore. A clone may have it without its tag.
fn last_release() -> Result<String> {
    let commit = read(git().args(["log", "-1", "--format=%H", "--grep=^Release v[0-9]"]))?;
    ensure!(!commit.is_empty(), "this clone has no release; {DEEPEN}");
    Ok(commit)
}
