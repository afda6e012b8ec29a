//! `mnk check`.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use mnk_check::{Claim, Value};
use mnk_play::words::phrases;
use serde::Serialize;

use crate::input::certificate;
use crate::output::Output;

const EXAMPLES: &str = "\
The exit status is 0 if the claim is proved, 1 if a step fails, and 2 if a file is not a certificate.

Examples:
  mnk solve 7,7,5 --proof 775.proof && mnk check 775.proof
  mnk check whole.proof part*.proof
  parallel mnk check ::: part*.proof && mnk check whole.proof --assume part*.proof";

/// Check a certificate that `mnk solve --proof` has written
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The certificate; `-` is standard input
    file: PathBuf,

    /// Certificates that it rests on, which are checked too
    #[arg(value_name = "PART")]
    parts: Vec<PathBuf>,

    /// Certificates that it rests on and that were checked elsewhere; only their first lines are read
    #[arg(long, value_name = "PART", num_args = 1..)]
    assume: Vec<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let claims = |paths: &[PathBuf]| -> Result<Vec<Claim>> {
            paths.iter().map(|path| certificate::read_claim(path)).collect()
        };
        let (parts, assumed) = (claims(&self.parts)?, claims(&self.assume)?);
        let premises: HashSet<Claim> = parts.iter().chain(&assumed).cloned().collect();
        let claim = certificate::check(&self.file, &premises)?;
        for (path, premise) in self.parts.iter().zip(&parts) {
            let proved = certificate::check(path, &premises)?;
            anyhow::ensure!(proved == *premise, "{} changed while it was checked", path.display());
        }
        let (value, parts, assumed) = (claim.value().to_string(), parts.len(), assumed.len());
        self.output.print_for(&claim.position(), &Checked { value, parts, assumed, claim: &claim })
    }
}

#[derive(Serialize)]
struct Checked<'a> {
    value: String,
    parts: usize,
    assumed: usize,
    #[serde(skip)]
    claim: &'a Claim,
}

impl fmt::Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, value) = (self.claim.position(), self.claim.value());
        let parts = |count| {
            format!("{} part{}", phrases::count(count as u64), if count == 1 { "" } else { "s" })
        };
        match value {
            Value::NoWin => write!(f, "checked: {position} is not a win for the side to move")?,
            _ => write!(f, "checked: {position} is a {value} for the side to move")?,
        }
        if self.parts > 0 {
            write!(f, "\n{} checked with it", parts(self.parts))?;
        }
        if self.assumed > 0 {
            write!(f, "\nthis assumes {} that this run did not check", parts(self.assumed))?;
        }
        Ok(())
    }
}
