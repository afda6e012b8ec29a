//! Each line is a message from a page, or a file if it starts with `!`. The game that it is given to keep always opens.

#![no_main]

use std::time::Duration;

use mnk_rules::Record;
use mnk_web::{Output, Visit};

const MAX_BYTES: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut visit = Visit::new(None, MAX_BYTES, MAX_BYTES);
    for (second, line) in (1..).zip(text.lines()) {
        visit.set_time(Duration::from_secs(second));
        match line.strip_prefix('!') {
            Some(file) => visit.read_file(file.replace('|', "\n").into()),
            None => visit.read(line),
        }
        for output in visit.outputs() {
            let Output::Reply(reply) = output else { continue };
            let reply: serde_json::Value = serde_json::from_str(&reply).unwrap();
            if let Some(sgf) = reply["game"].as_str() {
                Record::read(sgf.as_bytes()).unwrap();
            }
        }
    }
});
