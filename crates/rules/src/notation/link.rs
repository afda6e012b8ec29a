//! A link to Pascal Pons's solver: `https://connect4.gamesolver.org/en/?pos=4453`.

use super::scanner::Scanner;

/// Reads a link if the text goes on with one, and returns its columns.
pub(super) fn read<'a>(scanner: &mut Scanner<'a>) -> Option<Scanner<'a>> {
    let mut link = scanner.attempt(|ahead| {
        let mut link = ahead.split_off(|c| !c.is_whitespace());
        for prefix in ["<", "https://", "http://", "www.", "connect4."] {
            link.eat_str(prefix);
        }
        (link.eat_str("gamesolver.org") && link.peek().is_none_or(|c| "/?>".contains(c)))
            .then_some(link)
    })?;
    while !link.is_done() && !link.eat_str("?pos=") && !link.eat_str("&pos=") {
        link.next_if(|_| true);
    }
    Some(link.split_off(|c| !"&#>".contains(c)))
}
