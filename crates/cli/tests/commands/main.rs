//! The commands, run as a user runs them.

mod certificates;
mod convert;
mod gravity;
mod grid;
mod keeping;
#[cfg(unix)]
mod limits;
mod openings;
mod search;
mod show;
mod tree;

use assert_cmd::Command;
use serde_json::Value;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap_or_else(|| panic!("killed: {output:?}")),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_refused(&self, expected: &str) {
        assert_eq!(self.status, 2, "{}{}", self.stdout, self.stderr);
        assert!(self.stderr.contains(expected), "no {expected:?} in {:?}", self.stderr);
        assert!(!self.stderr.contains('\x1b'), "{:?}", self.stderr);
    }
}

/// Runs `mnk` with the words of `arguments`, and `input` on standard input.
fn mnk(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&arguments.split_whitespace().collect::<Vec<_>>(), input)
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(Command::new(env!("CARGO_BIN_EXE_mnk")).args(arguments).write_stdin(input.as_ref()))
}

/// `text` as each system and encoding would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let texts = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end));
    let encode = |text: String| {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.as_bytes().to_vec(),
            text.into_bytes(),
        ]
    };
    texts.into_iter().flat_map(encode).collect()
}
