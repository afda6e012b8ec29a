//! `cargo xtask install`.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::package::Packages;
use crate::workspace::{APPLICATION, LIBRARIES, VERSION, cargo, ensure_clean, read, root, run};

/// What a program that imports one library has in `main`, what it prints, and what it must not be
/// made to depend on.
struct Importer {
    main: &'static str,
    prints: &'static str,
    without: &'static [&'static str],
}

/// In the order of [`LIBRARIES`].
const IMPORTERS: [Importer; LIBRARIES.len()] = [
    Importer {
        main: r#"print!("{}", mnk_grid::Grid::from([[0; 3]; 3]).windows(3).count());"#,
        prints: "8",
        without: &["rayon", "clap", "crossterm", "ratatui"],
    },
    Importer {
        main: r#"let game: mnk_rules::Game = "3,3,3 a1 a2 b1 b2 c1".parse().unwrap();
            print!("{}", game.position().outcome().unwrap());"#,
        prints: "x wins",
        without: &["rayon", "clap", "crossterm", "ratatui"],
    },
    Importer {
        main: r#"print!("{}", mnk_check::check(&b"mnk-proof 1 win 1,1,1\n\x00\x10"[..]).unwrap());"#,
        prints: "win 1,1,1",
        without: &["mnk-rules", "rayon", "clap", "crossterm", "ratatui"],
    },
    Importer {
        main: r#"let (position, limits) = ("4,4,3".parse().unwrap(), mnk_ai::Limits::none());
            print!("{}", mnk_ai::Ai::new().solve(&position, &limits).value().unwrap());"#,
        prints: "win",
        without: &["clap", "crossterm", "ratatui"],
    },
    Importer {
        main: r#"let session = mnk_play::Session::from_setup(Default::default());
            print!("{}", mnk_play::Controller::new(session, 0).view().game().unwrap().status);"#,
        prints: "Your move",
        without: &["clap", "crossterm", "ratatui"],
    },
    Importer {
        main: r#"print!("{}", &mnk_web::page::index("app", "")[..15]);"#,
        prints: "<!doctype html>",
        without: &["clap", "crossterm", "ratatui"],
    },
];

/// Prove that the last commit installs, from git and from its packages, and that each library can
/// be imported alone. It all happens in a temporary folder
#[derive(clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure_clean()?;
        let scratch = tempfile::tempdir()?;
        let (scratch, target) = (scratch.path(), &scratch.path().join("target"));
        let install = |mut cargo: Command, source: &[&str], prefix: &str| {
            let prefix = scratch.join(prefix);
            run(cargo.arg("install").args(source).arg("--root").arg(&prefix))?;
            try_programs(&prefix)
        };

        let mut from_git = cargo();
        from_git.current_dir(scratch).env("CARGO_TARGET_DIR", target);
        install(from_git, &["--locked", "--git", &file_url(root()), APPLICATION], "from-git")?;

        let packages = Packages::build(target, VERSION)?;
        install(packages.cargo(&packages.source(APPLICATION)), &["--path", "."], "from-packages")?;

        for (library, importer) in LIBRARIES.into_iter().zip(IMPORTERS) {
            importer.try_with(library, &packages, scratch)?;
        }
        println!("mnk {VERSION} installs from git and from its packages, and each library imports");
        Ok(())
    }
}

fn file_url(path: &Path) -> String {
    format!("file:///{}", path.to_string_lossy().replace('\\', "/").trim_start_matches('/'))
}

/// Solves, plays and speaks the protocol with the programs installed under `prefix`.
fn try_programs(prefix: &Path) -> Result<()> {
    let every_cell = "b2\na1\na2\na3\nb1\nb3\nc1\nc2\nc3\n";
    let every_column = "1\n2\n3\n4\n5\n6\n7\n".repeat(21);
    let trials: [(&str, &[&str], &str, &[&str]); 4] = [
        ("mnk", &["solve", "4,4,3", "--json"], "", &[r#""value":"win""#]),
        ("mnk", &["play", "--plain", "3,3,3"], every_cell, &["draw", "o wins"]),
        ("mnk", &["connect4", "--plain", "--side", "o"], &every_column, &["x wins"]),
        ("pbrain-mnk", &[], "START 15\nEND\n", &["OK"]),
    ];
    for (program, arguments, typed, endings) in trials {
        let mut input = tempfile::tempfile()?;
        input.write_all(typed.as_bytes())?;
        input.rewind()?;
        let homes = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA"];
        let mut command = Command::new(prefix.join("bin").join(program));
        command.args(arguments).stdin(input).envs(homes.map(|home| (home, prefix)));
        let output = read(command.current_dir(prefix))?;
        let says = |ending: &&str| output.to_lowercase().contains(&ending.to_lowercase());
        ensure!(
            endings.iter().any(says),
            "{program} {arguments:?} said none of {endings:?}:\n{output}"
        );
    }
    Ok(())
}

impl Importer {
    fn try_with(&self, library: &str, packages: &Packages, scratch: &Path) -> Result<()> {
        let folder = &scratch.join(format!("with-{library}"));
        let manifest = format!(
            "[workspace]\n[package]\nname = \"with-{library}\"\nedition = \"2024\"\n\
             [dependencies]\n{library} = \"{VERSION}\"\n"
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), format!("fn main() {{ {} }}", self.main))?;
        let ask = |words: &[&str]| read(packages.cargo(folder).args(words));
        let printed = ask(&["run", "--release", "--quiet"])?;
        ensure!(printed == self.prints, "with {library}: {printed:?}, not {:?}", self.prints);
        let tree = ask(&["tree", "--quiet", "--prefix", "none"])?;
        for name in tree.lines().filter_map(|line| line.split(' ').next()) {
            ensure!(!self.without.contains(&name), "{library} pulls in {name}");
        }
        Ok(())
    }
}
