//! `cargo xtask dist`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap_complete::Shell;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::programs::Programs;
use crate::workspace::{self, APPLICATION, PROGRAMS, VERSION, cargo, host, root, target_dir};

pub(crate) fn run() -> Result<()> {
    workspace::run(cargo().args(["build", "--release", "--locked", "--package", APPLICATION]))?;
    let (target, stage) = (target_dir()?, tempfile::tempdir()?);
    gather(&target.join("release"), stage.path())?;

    let name = format!("{APPLICATION}-{VERSION}-{}", host()?);
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, stage.path())?;
    let bytes = archive.into_inner()?.finish()?;

    let home = tempfile::tempdir()?;
    tar::Archive::new(GzDecoder::new(&*bytes)).unpack(&home)?;
    Programs { folder: &home.path().join(&name), home: home.path() }.try_out()?;

    let (folder, file) = (target.join("dist"), format!("{name}.tar.gz"));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(&file), &bytes)?;
    let checksum = format!("{:x}  {file}\n", Sha256::digest(&bytes));
    fs::write(folder.join(format!("{file}.sha256")), checksum)?;
    println!("{}", folder.join(file).display());
    Ok(())
}

/// Puts everything that the archive holds in `stage`.
fn gather(built: &Path, stage: &Path) -> Result<()> {
    let programs = PROGRAMS.map(|program| built.join(format!("{program}{EXE_SUFFIX}")));
    let texts = ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"];
    for file in programs.into_iter().chain(texts.map(|text| root().join(text))) {
        copy_into(&file, stage)?;
    }
    copy_into(&root().join("docs"), stage)?;

    let (completions, manual) = (stage.join("completions"), stage.join("man"));
    fs::create_dir(&completions)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut mnk::command(), APPLICATION, &completions)?;
    }
    fs::create_dir(&manual)?;
    Ok(clap_mangen::generate_to(mnk::command(), manual)?)
}

/// Copies a file, or a folder with all that it holds.
fn copy_into(source: &Path, folder: &Path) -> Result<()> {
    let copy = folder.join(source.file_name().context("the path has no name")?);
    if source.is_dir() {
        fs::create_dir(&copy)?;
        return fs::read_dir(source)?.try_for_each(|entry| copy_into(&entry?.path(), &copy));
    }
    fs::copy(source, copy).with_context(|| format!("cannot copy {}", source.display()))?;
    Ok(())
}
