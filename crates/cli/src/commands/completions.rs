//! `mnk completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  mnk completions bash > ~/.local/share/bash-completion/completions/mnk
  mnk completions fish > ~/.config/fish/completions/mnk.fish";

/// Print a script that completes mnk's commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, mut command: clap::Command) -> Result<()> {
        // The generator panics on a failed write, so it is kept away from the pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "mnk", &mut script);
        Ok(output::print(String::from_utf8(script)?)?)
    }
}
