//! `cargo xtask page`. The tests and the benchmark are in `crates/web/browser`.

use std::process::Command;

use anyhow::{Context, Result};

use crate::site;
use crate::workspace::{APPLICATION, cargo, root, run, target_dir};

/// Lint the page, check its types, and test it in Chromium, as a server and as a static site
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Measure it instead: all of load, tap, speed, connect4 and visitors, or those that are named
    #[arg(long, value_name = "PART", num_args = 0..)]
    bench: Option<Vec<String>>,

    /// Draw the pictures of the page in docs instead
    #[arg(long, conflicts_with = "bench")]
    pictures: bool,

    #[command(flatten)]
    compiler: site::Compiler,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let target = target_dir()?;
        let tool = |program: &str| {
            let mut command = Command::new(program);
            command.current_dir(root().join("crates/web")).env("CARGO_TARGET_DIR", &target);
            command
        };
        let npm = || tool(if cfg!(windows) { "npm.cmd" } else { "npm" });
        run(npm().args(["ci", "--no-audit", "--no-fund"]))
            .context("this needs Node.js 20 and npm")?;
        run(cargo().args(["build", "--release", "--locked", "--package", APPLICATION]))?;
        site::write(&target.join("site"), &self.compiler)?;
        match self.bench {
            Some(parts) => run(tool("node").arg("browser/bench.js").args(parts)),
            None if self.pictures => run(tool("node").arg("browser/pictures.js")),
            None => {
                ["lint", "types", "test"].iter().try_for_each(|it| run(npm().args(["run", it])))
            }
        }
    }
}
