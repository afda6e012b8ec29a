//! Makes text from a file or an argument safe to print.

use std::fmt::Display;

/// `text` on one line, with a visible escape for each character that a terminal would obey or that
/// would reorder the rest of the line.
pub(crate) fn safe(text: impl Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// The start of `text`, made [`safe`]: enough for a message to name it by.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => safe(&text[..end]) + "...",
        None => safe(text),
    }
}

#[cfg(test)]
mod tests {
    use super::safe;

    #[test]
    fn escapes_what_a_terminal_obeys() {
        assert_eq!(safe("a\x1b[2J\u{9b}\r\n\u{202e}"), r"a\u{1b}[2J\u{9b}\r\n\u{202e}");
    }

    #[test]
    fn leaves_other_text_alone() {
        assert_eq!(safe(r"C:\José's 五子棋"), r"C:\José's 五子棋");
    }
}
