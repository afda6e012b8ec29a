//! Games with the real programs: on a pipe, in a terminal, under a Gomocup manager and between machines.

mod coaching;
mod friends;
mod gomocup;
#[cfg(unix)]
mod terminal;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

const MNK: &str = env!("CARGO_BIN_EXE_mnk");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn home() -> TempDir {
    TempDir::new().unwrap()
}

fn homes<const COUNT: usize>() -> [TempDir; COUNT] {
    std::array::from_fn(|_| home())
}

/// The variables that have `mnk` keep all its files in `home`.
fn environment(home: &TempDir) -> [(&str, &Path); 5] {
    ["HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"]
        .map(|variable| (variable, home.path()))
}

/// `mnk` with the words of `arguments`.
fn command(arguments: &str, home: &TempDir) -> Command {
    let mut command = Command::new(MNK);
    command.args(arguments.split_whitespace()).envs(environment(home));
    command
}
