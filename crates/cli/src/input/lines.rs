//! Lines of text as any system saves them, read one at a time and never more than is needed.

use std::io::{self, BufRead, BufReader};

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;
use mnk_rules::Encoding;

use super::Source;
use crate::exit::{bad_input, refuse, warn};

const BINARY: &str = "this is binary data, or UTF-16 with no byte-order mark: \
    for that, use --encoding utf-16le or utf-16be";

/// Reads text with LF, CR LF or CR line ends. Bytes that do not decode become U+FFFD. It ends after
/// an error.
pub(crate) struct Lines {
    reader: Box<dyn BufRead>,
    after_return: bool,
    max_bytes: usize,
    /// What to say at the first bytes that do not decode.
    warning: Option<String>,
}

impl Lines {
    /// Waits for the first input, which is in `encoding`, else as its byte-order mark says, else
    /// UTF-8. A line longer than `max_bytes` is an error.
    pub(crate) fn new(
        source: Source,
        encoding: Option<&'static Encoding>,
        max_bytes: usize,
    ) -> Result<Self> {
        let (name, mut reader) = (source.name().to_owned(), source.reader);
        let marked = Encoding::for_bom(reader.fill_buf().map_err(bad_input)?);
        let encoding = encoding.or(marked.map(|(marked, _)| marked));
        // A decoder waits for three bytes, which a person who typed `5` would never send.
        if encoding.is_some() {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(encoding).bom_sniffing(false);
            reader = Box::new(BufReader::new(decoder.build(reader)));
        }
        let read_as = encoding.map_or("UTF-8", Encoding::name);
        let warning =
            format!("{name}: some text is not valid {read_as}: name its encoding with --encoding");
        Ok(Self { reader, after_return: false, max_bytes, warning: Some(warning) })
    }

    /// What a person types, to which `--encoding` does not apply.
    pub(crate) fn typed(max_bytes: usize) -> Result<Self> {
        let lines = Self::new(Source::open("-".as_ref())?, None, max_bytes)?;
        Ok(Self { warning: Some("some of what is typed is not valid UTF-8".into()), ..lines })
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut line, limit) = (Vec::new(), self.max_bytes);
        loop {
            let ready = self.reader.fill_buf().map_err(bad_input)?;
            let len = ready.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r' | 0)).count();
            let end = ready.get(len).copied();
            line.extend(&ready[..len]);
            self.reader.consume(len + usize::from(end.is_some()));
            match end {
                Some(0) => return Err(bad_input(BINARY)),
                _ if line.len() > limit => refuse!("longer than the limit of {limit} bytes"),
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
        let line = line.transpose()?.map(|line| String::from_utf8_lossy(&line).into_owned());
        let is_damaged = line.as_ref().is_ok_and(|line| line.contains(char::REPLACEMENT_CHARACTER));
        self.warning.take_if(|_| is_damaged).into_iter().for_each(warn);
        Some(line)
    }
}

/// Whether a line is a remark, a code fence or a spreadsheet's note of its separator.
pub(crate) fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    ["#", "```", "sep="].iter().any(|start| text.starts_with(start))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    /// Input that has not arrived yet.
    struct Pending;

    impl Read for Pending {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the reader waited for more input"))
        }
    }

    #[test]
    fn a_line_is_read_without_waiting_for_the_next() {
        let typed: [&[u8]; 4] =
            [b"5\n", b"\xef\xbb\xbf5\n", b"\xff\xfe5\0\n\0", b"\xfe\xff\x005\0\n"];
        for bytes in typed {
            let source = Source::new("typed", BufReader::new(bytes.chain(Pending)));
            let line = Lines::new(source, None, 9).unwrap().next().unwrap();
            assert_eq!(line.unwrap(), "5", "{bytes:?}");
        }
    }
}
