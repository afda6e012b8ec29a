//! Settings, results and tickets, as the store reads them from its disk.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file.toml");
    std::fs::write(&path, bytes).unwrap();
    mnk::fuzz_store(&path);
});
