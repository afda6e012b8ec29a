//! `cargo xtask release`.

use std::fs;

use anyhow::{Result, ensure};
use semver::Version;

use crate::ci;
use crate::package::Packages;
use crate::workspace::{
    APPLICATION, LIBRARIES, VERSION, cargo, ensure_clean, git, read, root, run, target_dir,
};

/// The only files that hold the version.
const VERSIONED: [&str; 2] = ["Cargo.toml", "Cargo.lock"];

/// Check, set every crate's version, package, commit and tag. Nothing is pushed or published
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The version to release, such as 1.2.3
    version: Version,

    /// Do all but commit and tag, then put the old version back
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (version, tag) = (self.version.to_string(), format!("v{}", self.version));
        ensure_clean()?;
        ensure!(self.version >= VERSION.parse()?, "{version} is older than the current {VERSION}");
        ensure!(read(git().args(["tag", "--list", &tag]))?.is_empty(), "{tag} is already tagged");
        ci::run()?;

        let released =
            prepare(&version).and_then(|()| if self.dry_run { Ok(()) } else { commit(&tag) });
        // This undoes a dry run or a failed one, and finds nothing to do after a commit.
        run(git().args(["checkout", "--quiet", "HEAD", "--"]).args(VERSIONED))?;
        released?;
        if self.dry_run {
            println!("{version} is ready to release; nothing was committed or tagged");
        } else {
            println!(
                "Tagged {tag}. To publish: git push --follow-tags && cargo publish --workspace"
            );
        }
        Ok(())
    }
}

/// Moves the version, and checks that the packages compile with nothing but each other.
fn prepare(version: &str) -> Result<()> {
    let path = root().join("Cargo.toml");
    fs::write(&path, with_version(&fs::read_to_string(&path)?, VERSION, version)?)?;
    run(cargo().args(["update", "--workspace"]))?;
    let packages = Packages::build(&target_dir()?, version)?;
    run(packages.cargo(&packages.source(APPLICATION)).arg("check"))
}

fn commit(tag: &str) -> Result<()> {
    let message = format!("Release {tag}");
    let reason = "The checks pass, and the packages compile with nothing but each other.";
    let commit = ["commit", "--quiet", "--all", "--allow-empty"];
    run(git().args(commit).args(["--message", &message, "--message", reason]))?;
    run(git().args(["tag", "--annotate", "--message", &message, tag]))
}

/// The root manifest with the shared version, and that asked of each library, moved to `new`.
fn with_version(manifest: &str, old: &str, new: &str) -> Result<String> {
    let is_ours = |line: &str| {
        let key = line.split(' ').next().unwrap_or_default();
        line.contains(old) && (key == "version" || LIBRARIES.contains(&key))
    };
    let found = manifest.lines().filter(|line| is_ours(line)).count();
    ensure!(
        found == LIBRARIES.len() + 1,
        "Cargo.toml must give version {old} for the workspace and each library"
    );
    let moved = |line: &str| if is_ours(line) { line.replace(old, new) } else { line.into() };
    Ok(manifest.split_inclusive('\n').map(moved).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_versions_move_together_and_no_other_does() {
        let other = format!("other = {{ version = \"{VERSION}\" }}\n");
        let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap() + &other;
        let moved = with_version(&manifest, VERSION, "99.0.0").unwrap();
        assert_eq!(moved.matches("version = \"99.0.0\"").count(), 1);
        assert_eq!(moved.matches("version = \"=99.0.0\"").count(), LIBRARIES.len());
        assert!(moved.ends_with(&other));
        assert!(with_version(&manifest, "98.0.0", "99.0.0").is_err());
    }
}
