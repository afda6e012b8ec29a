/// Enough to recognise a word by, and little enough to keep a message on a line or two.
const MAX_CHARS: usize = 60;

/// Puts untrusted text in backquotes for a message: short, and with nothing that is invisible or
/// that a terminal would obey.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from("`");
    let mut chars = text.chars();
    for c in chars.by_ref().take(MAX_CHARS) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if chars.next().is_some() { "...`" } else { "`" }
}
