//! `mnk check`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use mnk_check::Claim;
use mnk_play::words::phrases;

use crate::input::certificate;
use crate::output::{Answer, Output};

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
        self.output.print_for(&claim.position(), &answer(&claim, parts.len(), assumed.len()))
    }
}

fn answer(claim: &Claim, parts: usize, assumed: usize) -> Answer {
    let value = claim.value().to_string();
    let counted = |count| {
        format!("{} part{}", phrases::count(count as u64), if count == 1 { "" } else { "s" })
    };
    let mut text = format!("checked: {}", claim.in_words());
    if parts > 0 {
        text += &format!("\n{} checked with it", counted(parts));
    }
    if assumed > 0 {
        text += &format!("\nthis assumes {} that this run did not check", counted(assumed));
    }
    Answer::new(text).with("value", value).with("parts", parts).with("assumed", assumed)
}
