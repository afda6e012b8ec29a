//! A visit as its page sees it, and the server from outside.

mod server;
mod visit;

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("page/app");
    let mut listed = Vec::from_iter(mnk_web::page::FILES.iter().map(|(path, _)| app.join(path)));
    let mut found = files_in(&app);
    listed.sort();
    found.sort();
    assert_eq!(listed, found);
}
