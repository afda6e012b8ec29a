use mnk_grid::Size;

use crate::{Game, PlayError, Rule};

/// Text that is not in the notation. The message quotes the word at fault, with control
/// characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    cause: Cause,
    offset: usize,
    needs_hints: bool,
    so_far: Option<Box<Game>>,
}

impl ParseError {
    /// Where the word at fault starts, in bytes from the start of the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the fault may only be that the text leaves out its size or k, which
    /// [`Hints`](crate::Hints) can supply.
    pub fn needs_hints(&self) -> bool {
        self.needs_hints
    }

    /// The game up to the fault, if that lies among the moves.
    pub fn game_so_far(&self) -> Option<&Game> {
        self.so_far.as_deref()
    }

    pub(crate) fn after(self, game: &Game) -> Self {
        Self { so_far: Some(Box::new(game.clone())), ..self }
    }

    /// Notes that the text names no game, so that its moves were tried on the default board.
    pub(crate) fn on_default_board(mut self) -> Self {
        let off_board =
            matches!(self.cause, Cause::Illegal { error: PlayError::OffBoard { .. }, .. });
        self.needs_hints |= off_board;
        self
    }
}

/// Each `String` is a word from the input, already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the position is empty: give a game such as 3,3,3 or gomoku, then any moves")]
    Empty,
    #[error(
        "{0} is not a game: write WIDTH,HEIGHT,K such as 4,4,3, or tictactoe, connect4, gomoku, renju or caro"
    )]
    NotAGame(String),
    #[error("{word}: {error}")]
    Within { word: String, error: String },
    #[error("{word} does not say how many in a row win: name the game as {},{},K", .size.width(), .size.height())]
    NoK { word: String, size: Size },
    #[error("{0} is not a rule: the rules are freestyle, exact, misere, renju, caro and freecaro")]
    UnknownRule(String),
    #[error(
        "{0} is not a rule: the rules are freestyle, exact and misere, each with or without gravity, and renju, caro and freecaro"
    )]
    UnknownSuffix(String),
    #[error("{word} cannot go with {first}: a game has one rule, with or without gravity")]
    TwoRules { word: String, first: Rule },
    #[error("{word} does not fit this game: {rule} is not played with gravity")]
    NoGravity { word: String, rule: Rule },
    #[error("{0} may be a size or two columns: write a size as 7x6, or columns without the comma")]
    SizeOrColumns(String),
    #[error("{0} is not a cell: write a column letter and a row number, from a1 to z26")]
    NotACell(String),
    #[error("{0} is not a move: write a column letter and a row number, such as b2")]
    NotAMove(String),
    #[error("{0} is not a move: write a column, such as d or 4, or a cell, such as d1")]
    NotADrop(String),
    #[error("{word}: there is no column {name}: columns run {range}")]
    NoSuchColumn { word: String, name: char, range: String },
    #[error("{0}: digits name columns only on boards of up to nine: write each column's letter")]
    TooWideForDigits(String),
    #[error("{0} may be a column or a move number: put a full stop after a move number")]
    ColumnOrNumber(String),
    #[error("{word} is off a {size} board: rows run 1 to {}", .size.height())]
    NoSuchRow { word: String, size: Size },
    #[error("move {number}: {error}")]
    Illegal { number: usize, error: PlayError },
    #[error("{0} is a pass, and mnk has no passes")]
    Pass(String),
    #[error("the move number {0} is out of order: is a move missing or repeated?")]
    Numbering(String),
    #[error("{0} is not a mark: a diagram holds x, o and . for an empty cell")]
    NotAMark(String),
    #[error("{0} has both x and ●, and ● is read as x: write x and o, or ● and ○")]
    MixedMarks(String),
    #[error(
        "{word} has {x} x and {o} o, which does not tell whose turn it is: add x or o after it"
    )]
    NoSide { word: String, x: usize, o: usize },
}

impl Cause {
    pub(crate) fn within(word: String, error: impl ToString) -> Self {
        Self::Within { word, error: error.to_string() }
    }

    pub(crate) fn at(self, offset: usize) -> ParseError {
        let needs_hints = matches!(self, Self::NoK { .. });
        ParseError { cause: self, offset, needs_hints, so_far: None }
    }
}
