//! Lines of text as any system saves them, read one at a time and never more than is needed.

use anyhow::Result;
use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};

use super::Source;
use crate::exit::bad_input;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and with LF, CR LF or CR line ends.
/// Bytes of any other encoding become U+FFFD. It ends after an error.
pub(crate) struct Lines {
    source: Option<Source>,
    decoder: Option<Decoder>,
    /// Decoded text, of which the first `used` bytes were handed out.
    text: String,
    used: usize,
    after_return: bool,
    max_bytes: usize,
}

impl Lines {
    /// A line longer than `max_bytes` is an error.
    pub(crate) fn new(source: Source, max_bytes: usize) -> Self {
        let text = String::new();
        Self { source: Some(source), decoder: None, text, used: 0, after_return: false, max_bytes }
    }

    /// Replaces `text` with whatever input is ready, and says whether there may be any.
    fn refill(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        let bytes = source.reader.fill_buf().map_err(bad_input)?;
        let decoder = self.decoder.get_or_insert_with(|| match bytes {
            [1..=127, 0, ..] => UTF_16LE.new_decoder(),
            [0, 1..=127, ..] => UTF_16BE.new_decoder(),
            _ => UTF_8.new_decoder(), // It gives way to a byte-order mark.
        });
        self.text.clear();
        self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(bytes.len()));
        self.used = 0;
        let at_end = bytes.is_empty();
        let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, at_end);
        source.reader.consume(read);
        if at_end {
            self.source = None;
        }
        Ok(true)
    }

    fn read_line(&mut self) -> Result<Option<String>> {
        let mut line = String::new();
        loop {
            let rest = &self.text[self.used..];
            let end = rest.find(['\n', '\r']);
            let part = &rest[..end.unwrap_or(rest.len())];
            if part.contains('\0') {
                return Err(bad_input("this is binary data, not text"));
            }
            if line.len() + part.len() > self.max_bytes {
                return Err(bad_input(format_args!(
                    "longer than the limit of {} bytes",
                    self.max_bytes
                )));
            }
            line += part;
            let Some(end) = end else {
                self.used = self.text.len();
                if self.refill()? {
                    continue;
                }
                // DOS programs end a file with Ctrl-Z.
                line.truncate(line.trim_end_matches('\x1a').len());
                return Ok((!line.is_empty()).then_some(line));
            };
            let is_return = rest[end..].starts_with('\r');
            let ends_pair = self.after_return && !is_return && line.is_empty();
            (self.used, self.after_return) = (self.used + end + 1, is_return);
            if !ends_pair {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.is_err() {
            (self.source, self.used) = (None, self.text.len());
        }
        line.transpose()
    }
}
