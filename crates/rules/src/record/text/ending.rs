//! What a list of moves says besides them: the result, and any moves that cannot be played.

use super::line::Line;
use crate::notation::{self, fold, is_choice, is_result};
use crate::record::declared;
use crate::record::error::Place;
use crate::record::replay::Replay;
use crate::{Outcome, Player, ReadError};

fn words<'a>(lines: &[Line<'a>]) -> impl DoubleEndedIterator<Item = (Place, &'a str)> + Clone {
    let words = |line: &Line<'a>| {
        let place = Place::line(line.number);
        notation::words(line.text).map(move |word| (place, word))
    };
    lines.iter().flat_map(words)
}

/// Whether the player who opened took o. PlayOK's two players take turns whether they place a
/// stone, choose a colour or skip, and its tags and result speak of the opener as black.
pub(super) fn opener_plays_o(lines: &[Line<'_>]) -> bool {
    let count =
        |is_wanted: fn(&str) -> bool| words(lines).filter(|(_, word)| is_wanted(word)).count();
    count(is_choice) > 0 && (count(is_choice) + count(|word| word == "--")) % 2 == 1
}

/// Whether `lines` end in a result, be it only `*`.
pub(super) fn has_result(lines: &[Line<'_>]) -> bool {
    words(lines).next_back().is_some_and(|(_, word)| is_result(word))
}

/// The result that ends `lines` or else is `tagged`, as SGF writes it. Whoever gives up with no
/// score beside it is the side `to_move`.
pub(super) fn result(lines: &[Line<'_>], tagged: Option<&str>, to_move: Player) -> Option<String> {
    let last = words(lines).rev().map(|(_, word)| word).take_while(|word| is_result(word));
    let last =
        Vec::from_iter(last.chain(tagged).map(|word| String::from_iter(word.chars().map(fold))));
    let how = declared::concession(&last);
    let scored = last.iter().find_map(|word| declared::parse(word)).map(|outcome| match outcome {
        Outcome::Win(winner) if opener_plays_o(lines) => Outcome::Win(!winner),
        _ => outcome,
    });
    let outcome = scored.or(how.map(|_| Outcome::Win(!to_move)))?;
    Some(declared::to_sgf(outcome, how.unwrap_or_default()))
}

/// Has `replay` keep the moves of `lines` from the `fault` on. `None` if they are not such as a real
/// game may have.
pub(super) fn keep_unplayed(
    lines: &[Line<'_>],
    fault: &ReadError,
    replay: &mut Replay,
) -> Option<()> {
    let first = *lines.iter().find(|line| Some(line.number) == fault.line())?;
    let (start, _) = first.text.char_indices().nth(fault.column()? - 1)?;
    let mut rest = vec![Line { text: &first.text[start..], ..first }];
    rest.extend(lines.iter().filter(|line| line.number > first.number));
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<usize>().is_ok();
    let moves = words(&rest)
        .enumerate()
        .filter(|&(at, (_, word))| at == 0 || !(is_number(word) || is_result(word)));
    let mut moves = moves.map(|(_, word)| word).peekable();
    while let Some((place, word)) = moves.next() {
        replay.play_word(word, place, moves.peek().is_none()).ok()?;
        replay.has_stopped().then_some(())?;
    }
    Some(())
}
