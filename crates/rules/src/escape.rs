//! Makes text from a file or an argument safe to print.
//!
//! The errors and records of this crate are safe already. This is for a program's own messages.
//!
//! ```
//! use mnk_rules::escape::{escape, quote};
//!
//! assert_eq!(escape("red\u{1b}[31m"), r"red\u{1b}[31m");
//! assert_eq!(quote("b2\u{200b}"), r"`b2\u{200b}`");
//! ```

use std::fmt::Display;

/// Enough to recognise a word by, and little enough to keep a message on a line or two.
const MAX_QUOTED_CHARS: usize = 60;

/// Whether a terminal would obey `c`, or `c` would break or reorder the line.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with an escape such as `\u{1b}` for each control character, and for the two others that XML forbids.
pub fn escape(text: impl Display) -> String {
    escape_where(&text.to_string(), |c| is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}'))
}

/// `text` with nothing in it that a terminal obeys or that reorders what follows.
pub(crate) fn printable(text: &str) -> String {
    let keep = |c: char| match c {
        '\n' | '\t' => c,
        '\r' | '\u{2028}' | '\u{2029}' => '\n',
        _ if is_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(keep).collect()
}

/// The first `max_chars` characters of `text`, and `...` if there are more.
pub fn truncate(text: &str, max_chars: usize) -> String {
    text.char_indices()
        .nth(max_chars)
        .map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// The start of `text` in backquotes, for a message. Invisible characters are escaped too, since
/// one of them may be the fault.
pub fn quote(text: &str) -> String {
    format!("`{}`", escape_where(&truncate(text, MAX_QUOTED_CHARS), |c| !"\"'\\".contains(c)))
}

/// `escape_debug` leaves a visible character as it is.
fn escape_where(text: &str, is_suspect: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_suspect(c) { escaped.extend(c.escape_debug()) } else { escaped.push(c) }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_character_gets_through() {
        assert_eq!(escape("a\x1b[2J\u{9b}\r\n\u{202e}"), r"a\u{1b}[2J\u{9b}\r\n\u{202e}");
        let controls: String = ('\0'..='\u{3000}').filter(|&c| is_control(c)).collect();
        assert!(escape(controls).chars().all(|c| c.is_ascii_graphic()));
        assert_eq!(escape("\u{fffe}\u{ffff}"), r"\u{fffe}\u{ffff}");
    }

    #[test]
    fn other_text_is_left_alone() {
        assert_eq!(escape(r"C:\José's 五子棋"), r"C:\José's 五子棋");
    }

    #[test]
    fn a_quotation_is_short_and_shows_invisible_characters() {
        assert_eq!(quote("it's\u{200b}"), r"`it's\u{200b}`");
        assert_eq!(quote(&"é".repeat(61)), format!("`{}...`", "é".repeat(60)));
    }
}
