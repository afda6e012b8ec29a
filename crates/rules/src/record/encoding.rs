//! From the bytes of a file to text. What a file says of its own encoding is often wrong.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

/// The file in an encoding that extends ASCII, with line feeds for line ends and without a
/// byte-order mark.
pub(super) fn normalize(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let bytes = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) if encoding == UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, mark)) => {
            let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
            Cow::Owned(text.into_owned().into_bytes())
        }
        None => Cow::Borrowed(bytes),
    };
    // DOS programs end a file with Ctrl-Z, and C programs sometimes with a zero.
    let end = bytes.iter().rposition(|byte| !b"\0\x1a".contains(byte)).map_or(0, |last| last + 1);
    if bytes[..end].contains(&0) {
        return Err(ReadError::new("this is binary data, not a saved game or a diagram"));
    }
    let mut normal = Vec::with_capacity(end);
    let mut after_return = false;
    for &byte in &bytes[..end] {
        if !(after_return && byte == b'\n') {
            normal.push(if byte == b'\r' { b'\n' } else { byte });
        }
        after_return = byte == b'\r';
    }
    Ok(normal)
}

/// Every format starts with ASCII characters, and in UTF-16 half of each is a zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=127, 0, _, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// Decodes a name, a comment or a line: as UTF-8 if it is that, else as `label` says, else as the
/// GBK of Chinese programs or the code page of Western ones.
pub(super) fn decode<'a>(bytes: &'a [u8], label: Option<&'static Encoding>) -> Cow<'a, str> {
    // Accented Latin letters stand alone or before ASCII, which GBK would swallow.
    let in_pairs = bytes.split(u8::is_ascii).all(|run| run.len() % 2 == 0);
    [Some(UTF_8), label, in_pairs.then_some(GBK)]
        .into_iter()
        .flatten()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}
