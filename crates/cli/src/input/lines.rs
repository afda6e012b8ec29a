//! Lines of text as any system saves them, read one at a time and never more than is needed.

use std::io::{self, BufRead};

use anyhow::Result;
use mnk_rules::encoding;

use super::Source;
use crate::exit::bad_input;

/// Reads UTF-8 or UTF-16 with LF, CR LF or CR line ends. Bytes of any other encoding become U+FFFD.
/// It ends after an error.
pub(crate) struct Lines {
    reader: Box<dyn BufRead>,
    after_return: bool,
    max_bytes: usize,
}

impl Lines {
    /// Waits for the first input. A line longer than `max_bytes` is an error.
    pub(crate) fn new(source: Source, max_bytes: usize) -> Result<Self> {
        let reader = encoding::reader(source.reader).map_err(bad_input)?;
        Ok(Self { reader, after_return: false, max_bytes })
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut line, limit) = (Vec::new(), self.max_bytes);
        loop {
            let ready = self.reader.fill_buf().map_err(bad_input)?;
            let len = ready.iter().take_while(|byte| !b"\n\r\0".contains(byte)).count();
            let end = ready.get(len).copied();
            line.extend(&ready[..len]);
            self.reader.consume(len + usize::from(end.is_some()));
            match end {
                Some(0) => return Err(bad_input("this is binary data, not text")),
                _ if line.len() > limit => {
                    return Err(bad_input(format_args!("longer than the limit of {limit} bytes")));
                }
                Some(b'\n') if self.after_return && line.is_empty() => self.after_return = false,
                Some(end) => {
                    self.after_return = end == b'\r';
                    return Ok(Some(line));
                }
                None if len == 0 => {
                    self.reader = Box::new(io::empty());
                    // DOS programs end a file with Ctrl-Z.
                    while line.pop_if(|byte| *byte == b'\x1a').is_some() {}
                    return Ok((!line.is_empty()).then_some(line));
                }
                None => {}
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().inspect_err(|_| self.reader = Box::new(io::empty()));
        Some(line.transpose()?.map(|line| String::from_utf8_lossy(&line).into_owned()))
    }
}

/// Whether a line is a remark, a code fence or a spreadsheet's note of its separator.
pub(crate) fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    ["#", "```", "sep="].iter().any(|start| text.starts_with(start))
}
