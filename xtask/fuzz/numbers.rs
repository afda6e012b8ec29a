//! Whatever is read as a number grid reads back the same when written plainly.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match mnk::fuzz_number_grid(bytes) {
        Ok(grid) => {
            let row = |row: &[i64]| row.iter().map(|n| format!("{n} ")).collect::<String>() + "\n";
            let plain: String = grid.rows().map(row).collect();
            assert_eq!(mnk::fuzz_number_grid(plain.as_bytes()).unwrap(), grid);
        }
        Err(error) => assert!(!format!("{error:#}").contains(char::is_control)),
    }
});
