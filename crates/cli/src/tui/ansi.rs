//! Sends the 16 basic colours by their own codes.
//!
//! Crossterm writes them as entries of the 256-colour palette, which a 16-colour terminal lacks.

use std::io::{self, Write};

/// Holds a frame until it is flushed, and rewrites its colours then.
pub(super) struct BasicColors<W> {
    output: W,
    frame: Vec<u8>,
}

impl<W> BasicColors<W> {
    pub(super) fn new(output: W) -> Self {
        Self { output, frame: Vec::new() }
    }
}

impl<W: Write> Write for BasicColors<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = rewrite(&String::from_utf8_lossy(&self.frame));
        self.frame.clear();
        self.output.write_all(frame.as_bytes())?;
        self.output.flush()
    }
}

fn rewrite(frame: &str) -> String {
    const CSI: &str = "\x1b[";
    let mut pieces = frame.split(CSI);
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        let parameters = &piece[..piece.len() - rest.len()];
        rewritten += CSI;
        rewritten += &if rest.starts_with('m') { shorten(parameters) } else { parameters.into() };
        rewritten += rest;
    }
    rewritten
}

/// Turns `38;5;1` into `31`, and so on for the bright colours and for backgrounds.
fn shorten(parameters: &str) -> String {
    let (mut shortened, mut codes) = (Vec::new(), parameters.split(';'));
    while let Some(code) = codes.next() {
        if code != "38" && code != "48" {
            shortened.push(code.to_owned());
            continue;
        }
        let base = if code == "38" { 30 } else { 40 };
        let (kind, index) = (codes.next().unwrap_or_default(), codes.next().unwrap_or_default());
        shortened.push(match (kind, index.parse::<u8>()) {
            ("5", Ok(index @ 0..16)) => (base + 60 * (index / 8) + index % 8).to_string(),
            _ => format!("{code};{kind};{index}"),
        });
    }
    shortened.join(";")
}

#[cfg(test)]
mod tests {
    use super::rewrite;

    #[test]
    fn only_the_first_sixteen_colours_change() {
        assert_eq!(rewrite("a\x1b[38;5;1;48;5;12mb\x1b[38;5;9;49m"), "a\x1b[31;104mb\x1b[91;49m");
        let others = "38;5;1m\x1b[38;5H\x1b[38;5;38;48;5;48m\x1b[?25l\x1b[m";
        assert_eq!(rewrite(others), others);
    }
}
