//! `cargo xtask site`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use fs_err as fs;
use mnk_ai::DataFile;
use mnk_web::page;
use sha2::{Digest, Sha256};

use crate::workspace::{cargo, read, root, run, target_dir};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 2] = ["game", "checker"];
/// SIMD, the stack that a search has on other systems, and no books or weights in the module.
const RUSTFLAGS: &str =
    "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=16777216 --cfg=mnk_unbundled";
/// The start of the name of the folder that holds one version's files.
const APP: &str = "app-";

/// Write the page as a static site, with the engine in WebAssembly
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write it [default: target/site]
    folder: Option<PathBuf>,

    #[command(flatten)]
    compiler: Compiler,
}

#[derive(clap::Args)]
pub(crate) struct Compiler {
    /// A compiler that has the WebAssembly target, if the usual one has not
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let folder = self.folder.unwrap_or(target_dir()?.join("site"));
        write(&folder, &self.compiler)?;
        println!("The site is in {}. Any file host can serve it as it is.", folder.display());
        Ok(())
    }
}

pub(crate) fn write(folder: &Path, compiler: &Compiler) -> Result<()> {
    let bindings = compiler.build_modules(&target_dir()?.join("wasm"))?;

    let mut files = Vec::from_iter(page::FILES.iter().map(|&(path, it)| (path.into(), it.into())));
    for name in MODULES {
        let module = fs::read(bindings.join(format!("{name}_bg.wasm")))?;
        files.push((format!("{name}.wasm.bin"), gzip(&module)?));
        files.push((format!("{name}.js"), fs::read(bindings.join(format!("{name}.js")))?));
    }
    for file in DataFile::ALL {
        files.push((format!("{}.bin", file.name()), gzip(file.contents().context("no books")?)?));
    }
    write_site(folder, &files)
}

impl Compiler {
    /// Returns the folder of the modules and their bindings.
    fn build_modules(&self, work: &Path) -> Result<PathBuf> {
        let mut rustc = Command::new(&self.rustc);
        let library =
            read(rustc.current_dir(root()).args(["--print", "target-libdir", "--target", TARGET]))?;
        ensure!(
            Path::new(&library).exists(),
            "this Rust cannot build for WebAssembly: run `rustup target add {TARGET}`, \
             or name a compiler that can with --rustc"
        );
        run(cargo()
            .args(["build", "--locked", "--package", "mnk-web", "--no-default-features"])
            .args(["--features", "wasm", "--examples", "--profile", "site", "--target", TARGET])
            .env("CARGO_TARGET_DIR", work)
            .env("RUSTC", &self.rustc)
            .env("RUSTFLAGS", RUSTFLAGS))?;
        let bindings = work.join("bindings");
        for module in MODULES {
            run(cargo()
                .args(["run", "--locked", "--quiet", "--manifest-path", "xtask/bindgen/Cargo.toml"])
                .args([&work.join(format!("{TARGET}/site/examples/{module}.wasm")), &bindings])
                .env("CARGO_TARGET_DIR", work.join("bindgen")))?;
        }
        Ok(bindings)
    }
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// The files go in a folder that is named after their contents, so no cache can mix two versions.
fn write_site(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let mut hash = Sha256::new().chain_update(index(APP)).chain_update(page::SERVICE_WORKER);
    files.iter().for_each(|(_, contents)| hash.update(contents));
    let version = &format!("{:x}", hash.finalize())[..12];
    let app = format!("{APP}{version}");

    fs::create_dir_all(folder)?;
    for old in fs::read_dir(folder)? {
        let old = old?.path();
        if old.join("game.wasm.bin").exists() {
            fs::remove_dir_all(old)?;
        }
    }
    for (path, contents) in files {
        let path = folder.join(&app).join(path);
        fs::create_dir_all(path.parent().context("a file is in a folder")?)?;
        fs::write(path, contents)?;
    }

    // A book, or a guide of proofs, is kept once its game has been chosen.
    let is_optional = |path: &str| path.ends_with(".book.bin") || path.ends_with(".guide.bin");
    let kept = files.iter().filter(|(path, _)| !is_optional(path) && path != "types.js");
    let kept = Vec::from_iter(kept.map(|(path, _)| format!("{app}/{path}"))).join(" ");
    let worker = page::SERVICE_WORKER.replace("{version}", version).replace("{files}", &kept);
    fs::write(folder.join("service-worker.js"), worker)?;
    fs::write(folder.join("manifest.json"), manifest(&app))?;
    Ok(fs::write(folder.join("index.html"), index(&app))?)
}

/// A file host sends no policy, so the page has its own.
fn index(app: &str) -> String {
    let policy = format!("{} 'wasm-unsafe-eval'", page::POLICY);
    let head = [
        &format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#),
        r#"<link rel="manifest" href="manifest.json">"#,
        r#"<link rel="preload" href="app/game.wasm.bin" as="fetch" crossorigin>"#,
    ];
    page::index(app, &head.join("\n"))
}

fn manifest(app: &str) -> String {
    let manifest = serde_json::json!({
        "name": "mnk",
        "description": "Tic-tac-toe, Connect Four, gomoku and renju, against an AI that proves its play",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f5f2ec",
        "theme_color": "#17605a",
        "icons": [
            { "src": format!("{app}/icon.svg"), "sizes": "any", "type": "image/svg+xml" },
            { "src": format!("{app}/icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable" },
        ],
    });
    format!("{manifest:#}\n")
}
