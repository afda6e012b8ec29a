//! Where each game of a file lies, and which encoding it names.

use std::borrow::Cow;
use std::iter;

use encoding_rs::{Encoding, UTF_8};

use super::syntax::opens_game;
use crate::record::encoding;
use crate::record::error::Place;
use crate::record::part::Part;

/// Longer than any label, with the spaces that a person might put round one.
const MAX_LABEL: usize = 40;
/// Bytes that are decoded at once. None becomes more than three.
const CHUNK: usize = 256;
/// A value's last character and its `]`, if the first byte does not decode and the second is that of `\`.
const MISREAD_END: &[u8] = "\u{fffd}\\]".as_bytes();

/// Each game with the prose that follows it, so that the parts cover the whole file.
pub(crate) fn split(bytes: &[u8], heeds_labels: bool) -> impl Iterator<Item = Part> {
    let next_game = |from: usize| (from..bytes.len()).find(|&at| opens_game(&bytes[at..]));
    let (mut start, mut place) = (0, Place { line: 1, column: Some(1) });
    iter::from_fn(move || {
        let opening = next_game(start)?;
        let label = heeds_labels.then(|| label(&bytes[opening..])).flatten();
        let closing = opening + length(&bytes[opening..], label.unwrap_or(UTF_8));
        let span = start..next_game(closing).unwrap_or(bytes.len());
        let part = Part { span: span.clone(), place, label };
        (start, place) = (span.end, place.after(&bytes[span]));
        Some(part)
    })
}

/// The text of a game, and why it may be wrong.
pub(crate) fn decode<'a>(bytes: &'a [u8], part: &Part) -> (Cow<'a, str>, Option<String>) {
    encoding::decode_by_label(&bytes[part.span.clone()], part.label.unwrap_or(UTF_8))
}

/// Whether anything but space stands before or after a game.
pub(crate) fn has_prose(bytes: &[u8], part: &Part) -> bool {
    let game = bytes[part.span.clone()].trim_ascii();
    !opens_game(game) || length(game, part.label.unwrap_or(UTF_8)) < game.len()
}

/// What `CA` says, if it comes before the first variation or the next game. The values before it
/// cannot be told apart until it is known, so it is found by its shape.
fn label(game: &[u8]) -> Option<&'static Encoding> {
    let mut has_closed = false;
    let mut root = (0..game.len()).take_while(|&at| {
        has_closed |= game[at] == b')';
        // Any other `(;` is in a comment.
        !(opens_game(&game[at..]) && (has_closed || game[..at].trim_ascii_end().ends_with(b"]")))
    });
    root.find_map(|at| {
        b"(;]".contains(&game[at]).then_some(())?;
        let (name, rest) = game[at + 1..].trim_ascii_start().split_at_checked(2)?;
        name.eq_ignore_ascii_case(b"CA").then_some(())?;
        let value = rest.trim_ascii_start().strip_prefix(b"[")?;
        let end = value.iter().take(MAX_LABEL).position(|&byte| byte == b']')?;
        encoding::for_label(&value[..end])
    })
}

/// The number of bytes up to the bracket that closes `game`. They are decoded first, since in Shift
/// JIS, GBK and Big5 the second byte of a character may be that of `\` or `]`.
fn length(game: &[u8], encoding: &'static Encoding) -> usize {
    let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), [0; 4 * CHUNK]);
    let (mut length, mut depth, mut in_value, mut is_escaped) = (0, 0, false, false);
    let (mut has_errors, mut recent) = (false, [0; MISREAD_END.len()]);
    // A game can only end where a chunk does.
    for chunk in game.split_inclusive(|&byte| byte == b')').flat_map(|run| run.chunks(CHUNK)) {
        let (_, _, written, is_damaged) = decoder.decode_to_utf8(chunk, &mut text, false);
        has_errors |= is_damaged;
        for byte in &text[..written] {
            // Such a game will be refused, but must not take its neighbours with it.
            if has_errors && !byte.is_ascii_whitespace() {
                in_value &= !(recent == MISREAD_END && b"();".contains(byte));
                recent.rotate_left(1);
                recent[MISREAD_END.len() - 1] = *byte;
            }
            match (byte, in_value) {
                _ if is_escaped => is_escaped = false,
                (b'\\', true) => is_escaped = true,
                (b']', true) | (b'[', false) => in_value ^= true,
                (b'(', false) => depth += 1,
                (b')', false) => depth -= 1,
                _ => {}
            }
        }
        length += chunk.len();
        if depth == 0 {
            break;
        }
    }
    length
}
