//! Where the workspace is, and how chores run programs and save files in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The version that all crates share.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The published libraries, each after those that it depends on.
pub(crate) const LIBRARIES: [&str; 6] =
    ["mnk-grid", "mnk-rules", "mnk-check", "mnk-ai", "mnk-play", "mnk-web"];
/// The published package of the programs.
pub(crate) const APPLICATION: &str = "mnk";
/// The programs that it installs.
pub(crate) const PROGRAMS: [&str; 2] = ["mnk", "pbrain-mnk"];

/// The folder of the root `Cargo.toml`.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// The cargo that is running this chore, set to work at the root.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Git, set to work at the root.
pub(crate) fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}

/// Where cargo builds, which the user may have moved.
pub(crate) fn target_dir() -> Result<PathBuf> {
    let metadata = read(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target directory")?.into())
}

/// The target triple of this machine.
pub(crate) fn host() -> Result<String> {
    read(Command::new("rustc").current_dir(root()).args(["--print", "host-tuple"]))
}

/// Fails if there is anything that is not committed.
pub(crate) fn ensure_clean() -> Result<()> {
    let changes = read(git().args(["status", "--porcelain"]))?;
    ensure!(changes.is_empty(), "commit or remove these changes first:\n{changes}");
    Ok(())
}

/// Shows `command`, runs it, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let shown = show(command);
    eprintln!("$ {shown}");
    let status = command.status().with_context(|| format!("cannot start `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed with {status}");
    Ok(())
}

/// Runs `command` quietly and returns what it printed, without the last line end.
pub(crate) fn read(command: &mut Command) -> Result<String> {
    let shown = show(command);
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start `{shown}`"))?;
    ensure!(output.status.success(), "`{shown}` failed with {}", output.status);
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

fn show(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem();
    let words = program.into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// A file is there whole or not at all, whenever a chore is stopped.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs_err::write(&partial, bytes)?;
    Ok(fs_err::rename(partial, path)?)
}
