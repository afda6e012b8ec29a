//! Certificates that the solver has written, which every later checker has to accept.

use std::fs;
use std::path::Path;

#[test]
fn each_certificate_of_each_version_is_accepted() {
    for (version, least) in [("version-1", 12), ("version-2", 7)] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(version);
        let paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
        assert!(paths.len() >= least);
        for path in paths {
            let checked = mnk_check::check(&fs::read(&path).unwrap()[..]);
            assert!(checked.is_ok(), "{path:?}: {checked:?}");
        }
    }
}
