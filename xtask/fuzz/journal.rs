//! A journal that is refused is left as it was, and one that opens only grows and opens again with the same facts.

#![no_main]

use std::fs;

use mnk_ai::Journal;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, before) = (tempfile::tempdir().unwrap(), with_checksums(bytes));
    let path = folder.path().join("journal");
    fs::write(&path, &before).unwrap();
    let facts = || Journal::open(&path, "4,4,3".parse().unwrap()).map(|it| it.facts_read());
    match facts() {
        Ok(count) => {
            assert!(fs::read(&path).unwrap().starts_with(&before));
            assert_eq!(facts().unwrap(), count);
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            assert_eq!(fs::read(&path).unwrap(), before);
        }
    }
});

/// No mutation would hit on a checksum, so a line that ends in a tab is given its own.
fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let signed = |line: &[u8]| match line.strip_suffix(b"\t\n") {
        Some(claim) => [claim, format!("\t{:08x}\n", crc32fast::hash(claim)).as_bytes()].concat(),
        None => line.to_vec(),
    };
    bytes.split_inclusive(|&byte| byte == b'\n').flat_map(signed).collect()
}
