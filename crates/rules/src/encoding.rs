//! From bytes to text, for files and streams alike.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// `input` without its byte-order mark, and with UTF-16 turned into UTF-8. Other bytes pass as they
/// are, and each line can be read as soon as it arrives.
///
/// # Errors
///
/// If the start of `input` cannot be read.
pub fn reader<'a>(mut input: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let unmarked = match input.fill_buf()? {
        // The decoder waits for three bytes, which a person who typed `5` would never send.
        [] | [b'\n'] | [1..=127, b'\n'] => return Ok(Box::new(input)),
        // Every format starts with an ASCII character, and in UTF-16 half of that is a zero.
        [b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(BufReader::new(decoder.build(input))))
}

/// Decodes a name, a comment or a diagram: as UTF-8 if it is that, else as `label` says, else as the
/// GBK of Chinese programs or the code page of Western ones.
///
/// Such texts are too short for a statistical detector, which takes a GBK diagram for Big5.
pub(crate) fn decode<'a>(bytes: &'a [u8], label: Option<&'static Encoding>) -> Cow<'a, str> {
    // Accented Latin letters stand alone or before ASCII, which GBK would swallow.
    let in_pairs = bytes.split(u8::is_ascii).all(|run| run.len() % 2 == 0);
    [Some(UTF_8), label, in_pairs.then_some(GBK)]
        .into_iter()
        .flatten()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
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
        let typed: [&[u8]; 5] =
            [b"5\n", b"\xef\xbb\xbf5\n", b"\xff\xfe5\0\n\0", b"5\0\n\0", b"\x005\0\n"];
        for bytes in typed {
            let mut lines = reader(BufReader::new(bytes.chain(Pending))).unwrap().lines();
            assert_eq!(lines.next().unwrap().unwrap(), "5", "{bytes:?}");
        }
    }
}
