//! `cargo xtask api`.

use anyhow::{Context, Result};

use crate::workspace::{LIBRARIES, cargo, git, read, run};

/// The commit of release 0.1.0, which has no tag.
const FIRST_RELEASE: &str = "dd68bf661f24e2f799e6e6194efc3455a1a64539";

/// Check that the libraries' public API has not broken since an earlier revision
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A tag, branch or commit [default: the last release]
    revision: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let revision = self.revision.map_or_else(last_release, Ok)?;
        let commit = format!("{revision}^{{commit}}");
        read(git().args(["rev-parse", "--quiet", "--verify", &commit])).with_context(|| {
            format!("this clone lacks {revision}; if it is shallow, run `git fetch --unshallow`")
        })?;
        read(cargo().args(["semver-checks", "--version"]))
            .context("install the checker with `cargo install --locked cargo-semver-checks`")?;
        let existed = |library: &&&str| {
            let manifest =
                format!("{revision}:crates/{}/Cargo.toml", library.trim_start_matches("mnk-"));
            read(git().args(["cat-file", "-e", &manifest])).is_ok()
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

/// The highest release tag that the current commit descends from, or else the first release.
fn last_release() -> Result<String> {
    let tags =
        read(git().args(["tag", "--list", "--merged=HEAD", "--sort=-v:refname", "v[0-9]*"]))?;
    Ok(tags.lines().next().unwrap_or(FIRST_RELEASE).into())
}
