//! `cargo xtask fuzz`. The targets and their seeds are in `xtask/fuzz`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::workspace::{cargo, host, root, run, target_dir};

/// The coverage that libFuzzer steers by. The parsers have no `unsafe` for a sanitizer to watch, so
/// stable Rust will do.
const RUSTFLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzz the parsers with libFuzzer, which needs a C++ compiler
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which parsers [default: all]
    parsers: Vec<Parser>,

    /// How long to fuzz each
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Parser {
    Notation,
    Sgf,
    Psq,
    Text,
    Database,
    Renlib,
    Gzip,
    Numbers,
    Certificate,
    Journal,
    Message,
    Page,
    Gomocup,
    Store,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        use Parser::*;
        let (sources, work, host) =
            (root().join("xtask/fuzz"), target_dir()?.join("fuzz"), host()?);
        // Naming the target keeps the flags away from build scripts.
        run(cargo()
            .current_dir(&sources)
            .args(["build", "--target", &host, "--target-dir"])
            .arg(&work)
            .env("RUSTFLAGS", RUSTFLAGS))?;
        let parsers =
            if self.parsers.is_empty() { Parser::value_variants() } else { &self.parsers };
        for parser in parsers {
            let name = format!("{parser:?}").to_lowercase();
            // Records are told apart by their content, so only the seeds steer that program to one format.
            let is_record = matches!(parser, Sgf | Psq | Text | Database | Renlib | Gzip);
            let program =
                work.join(&host).join("debug").join(if is_record { "record" } else { &name });
            let seeds = match parser {
                Certificate => {
                    ["1", "2"].map(|it| format!("crates/check/tests/version-{it}")).into()
                }
                Store => vec!["crates/cli/src/store/fixtures".into()],
                _ => vec![format!("xtask/fuzz/seeds/{name}")],
            };
            self.fuzz(&program, &seeds, &work.join(&name))?;
        }
        Ok(())
    }

    /// Keeps what it learns in `folder/corpus` for the next run, and any finding in `folder`.
    fn fuzz(&self, program: &Path, seeds: &[String], folder: &Path) -> Result<()> {
        fs::create_dir_all(folder.join("corpus"))?;
        run(Command::new(program)
            .current_dir(folder)
            .arg(format!("-max_total_time={}", self.seconds))
            .args(["-max_len=1024", "-timeout=5", "corpus"])
            .args(["-verbosity=0", "-print_funcs=0", "-print_final_stats=1"])
            .args(seeds.iter().map(|it| root().join(it))))
        .with_context(|| format!("the input is saved in {}: make it a test", folder.display()))
    }
}
