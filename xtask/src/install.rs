//! `cargo xtask install`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::package::Packages;
use crate::programs::Programs;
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
            Programs { folder: &prefix.join("bin"), home: &prefix }.try_out()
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
