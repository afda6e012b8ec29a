//! Reads the one-line notation: a game, then perhaps a diagram and its side, then moves.

mod diagram;
mod error;
mod header;
mod hints;
mod link;
mod moves;
mod scanner;
#[cfg(feature = "serde")]
mod serde;

use std::str::FromStr;

pub(crate) use self::diagram::{MIXED_MARKS, NOT_A_MARK, mark, mixes_marks, set_up, side_by_count};
pub use self::error::ParseError;
use self::error::blame;
use self::header::{Header, NOT_A_GAME};
pub use self::hints::Hints;
pub(crate) use self::hints::Stated;
pub(crate) use self::moves::{MoveList, is_choice, is_pass, is_result};
pub(crate) use self::scanner::{Scanner, fold, words};
use crate::escape::quote;
use crate::{Cell, Game, Position, Rule, Rules};

/// Whether `text` starts with the name of a game, be that a good one or not.
pub(crate) fn names_game(text: &str) -> bool {
    link::read(&mut Scanner::new(text.trim_start())).is_some()
        || !matches!(Header::read(&mut Scanner::new(text)), Ok(None))
}

/// The game that `text` starts by naming, and the rest of the text.
pub(crate) fn split_game(text: &str, hints: Hints) -> Option<(Rules, &str)> {
    let mut scanner = Scanner::new(text.trim_start());
    let rules = match link::read(&mut scanner) {
        Some(_) => Rules::CONNECT_FOUR,
        None => Header::read(&mut scanner).ok()??.rules(hints).ok()?,
    };
    Some((rules, scanner.rest()))
}

/// Whether `text` is numbers alone, as in `4,4,5,3`, and too many to name a game.
fn is_number_list(text: &str) -> bool {
    words(text).count() > 3 && words(text).flat_map(str::chars).all(char::is_numeric)
}

impl Game {
    /// Reads a game as [`str::parse`] does, taking from `hints` what `text` leaves out.
    ///
    /// ```
    /// use mnk_rules::{Game, Hints};
    ///
    /// let game = Game::parse_with("4x4 b2, c3", Hints::new().with_k(3))?;
    /// assert_eq!(game.to_string(), "4,4,3 b2 c3");
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not in the notation, or one of its moves is illegal.
    pub fn parse_with(text: &str, hints: Hints) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        scanner.skip_space();
        if scanner.is_done() {
            let cause =
                "the position is empty: give a game such as 3,3,3 or gomoku, then any moves";
            return Err(ParseError::new(cause.into()));
        }
        if let Some(columns) = link::read(&mut scanner) {
            let moves = MoveList::new(Self::new(Rules::CONNECT_FOUR));
            return Ok(moves.play(columns, false)?.play(scanner, false)?.game);
        }
        let is_columns = hints.gravity_game().is_some() && is_number_list(text);
        let header = if is_columns { None } else { Header::read(&mut scanner)? };
        let stated = header.as_ref().map(|header| header.rules(hints)).transpose()?;
        let game = match (diagram::read(&mut scanner, stated, hints)?, stated) {
            (Some(start), _) => Self::from_position(start),
            (None, Some(rules)) => Self::new(rules),
            (None, None) => {
                Self::new(hints.complete_board(Stated::default(), true, &|| quote(text.trim()))?)
            }
        };
        // A first word of letters that is no move was more likely meant as a game.
        let first = Scanner::new(text.trim_start()).word();
        if header.is_none()
            && first.len() > 2
            && first.chars().all(char::is_alphabetic)
            && !game.is_set_up()
            && !game.rules().has_gravity()
        {
            return Err(blame(first, NOT_A_GAME).at(text.len() - text.trim_start().len()));
        }
        let mut moves = MoveList::new(game);
        moves.is_default = header.is_none() && hints == Hints::new() && !moves.game.is_set_up();
        Ok(moves.play(scanner, false)?.game)
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, Hints::new())
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(text.parse::<Game>()?.position().clone())
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    /// Reads the name of one game, such as `4,4,3`, `gomoku+exact` or `connect4`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let header = Header::read(&mut scanner)?;
        scanner.skip_space();
        match header {
            Some(header) if scanner.is_done() => header.rules(Hints::new()),
            _ => Err(blame(text.trim(), NOT_A_GAME)),
        }
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_lowercase().replace('è', "e");
        let rule = Self::ALL.iter().find(|rule| rule.name() == name);
        let cause =
            "is not a rule: the rules are freestyle, exact, misere, renju, caro and freecaro";
        rule.copied().ok_or_else(|| blame(text, cause))
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text.trim());
        let cell = moves::coordinates(&mut scanner)
            .and_then(|(column, number)| Self::new(column, number.checked_sub(1)?));
        let cause = "is not a cell: write a column letter and a row number, from a1 to z26";
        cell.filter(|_| scanner.is_done()).ok_or_else(|| blame(text, cause))
    }
}
