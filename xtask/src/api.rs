//! `cargo xtask api`.

use anyhow::{Context, Result};

use crate::workspace::{LIBRARIES, cargo, git, read, run};

/// Check that the libraries' public API has not broken since an earlier revision
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A tag, branch or commit [default: the last release]
    revision: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let revision = match self.revision {
            Some(revision) => revision,
            None => read(git().args(["describe", "--tags", "--abbrev=0", "--match", "v[0-9]*"]))
                .context("there is no release to compare with: name a revision")?,
        };
        read(cargo().args(["semver-checks", "--version"]))
            .context("install the checker with `cargo install --locked cargo-semver-checks`")?;
        // Judging every change as a minor release keeps a new version number from excusing a break.
        run(cargo()
            .args(["semver-checks", "--release-type", "minor", "--baseline-rev", &revision])
            .args(LIBRARIES.iter().flat_map(|library| ["--package", library])))
    }
}
