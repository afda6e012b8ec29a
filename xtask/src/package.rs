//! The `.crate` files that would be published, for the chores that need them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;

use crate::workspace::{APPLICATION, LIBRARIES, cargo, run};

/// The published crates, packaged and unpacked again as a user's cargo would have them.
pub(crate) struct Packages {
    target_dir: PathBuf,
    version: String,
}

impl Packages {
    /// Packages the working tree, whose version is `version`, into `target_dir/package`.
    pub(crate) fn build(target_dir: &Path, version: &str) -> Result<Self> {
        let names = || LIBRARIES.into_iter().chain([APPLICATION]);
        // Cargo's own verification looks for the sibling crates in a registry if that is mirrored,
        // so callers build the unpacked crates instead, through `Packages::cargo`.
        run(cargo()
            .args(["package", "--no-verify", "--allow-dirty", "--registry", "crates-io"])
            .args(names().flat_map(|name| ["--package", name]))
            .arg("--target-dir")
            .arg(target_dir))?;
        let packages = Self { target_dir: target_dir.into(), version: version.into() };
        let folder = target_dir.join("package");
        for name in names() {
            let path = folder.join(format!("{name}-{version}.crate"));
            let file = File::open(&path).with_context(|| path.display().to_string())?;
            // Cargo would take old files, or new ones with the archive's fixed dates, for built.
            if packages.source(name).exists() {
                fs::remove_dir_all(packages.source(name))?;
            }
            let mut archive = tar::Archive::new(GzDecoder::new(file));
            archive.set_preserve_mtime(false);
            archive.unpack(&folder)?;
        }
        Ok(packages)
    }

    /// Where the crate called `name` is unpacked.
    pub(crate) fn source(&self, name: &str) -> PathBuf {
        self.target_dir.join("package").join(format!("{name}-{}", self.version))
    }

    /// A cargo that works in `folder` and finds our libraries here, as if they were published.
    pub(crate) fn cargo(&self, folder: &Path) -> Command {
        let mut cargo = cargo();
        cargo.current_dir(folder).env("CARGO_TARGET_DIR", &self.target_dir);
        for name in LIBRARIES {
            // A JSON string is a TOML string too, with a Windows path's backslashes escaped.
            let path = serde_json::json!(self.source(name).to_string_lossy());
            cargo.arg("--config").arg(format!("patch.crates-io.{name}.path={path}"));
        }
        cargo
    }
}
