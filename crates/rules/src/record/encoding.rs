//! From bytes to text. The encoding is always told, and never guessed.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// The encoding that a file names for itself, in a label that was legible as ASCII.
pub(super) fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// The text of `bytes`, and a warning if some of them do not decode.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> (Cow<'a, str>, Option<String>) {
    let (text, has_errors) = encoding.decode_with_bom_removal(bytes);
    let warning =
        || format!("some text is not valid {}: name its encoding with --encoding", encoding.name());
    (text, has_errors.then(warning))
}

/// The same for a file's own `label`, which also earns a warning if it matters: labels can lie.
pub(super) fn decode_by_label<'a>(
    bytes: &'a [u8],
    label: &'static Encoding,
) -> (Cow<'a, str>, Option<String>) {
    let (text, warning) = decode(bytes, label);
    let matters = label != UTF_8 && !text.is_ascii();
    let doubt = || {
        let name = label.name();
        format!("text is read as {name}, as the file says: if it looks wrong, use --encoding")
    };
    (text, warning.or_else(|| matters.then(doubt)))
}
