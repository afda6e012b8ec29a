//! The board, what is written on it, and the list of moves beside it.

use mnk_ai::{MoveValue, Value};
use mnk_rules::{Cell, Game, Markup, Player, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::keys::{column_digit, numbered_cells};
use crate::pictures::tree::Worth;
use crate::words::phrases;

/// A position with its marks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// The stones, and whose turn it is.
    pub position: Position,
    /// The move that led here.
    pub last_move: Option<Cell>,
    /// The moves that bear their numbers, from 1, if any do.
    pub numbered: Option<Vec<Cell>>,
    /// The run that ended the game.
    pub winning_line: Vec<Cell>,
    /// The cells that the side to move may not play, each with a sentence that says why.
    pub forbidden: Vec<(Cell, String)>,
    /// What empty cells say. Under gravity, the label of a cell in which a disc would land is that of its column.
    pub labels: Vec<(Cell, Label)>,
    /// What the record draws on cells, whether or not they are empty.
    pub markup: Vec<(Cell, Markup)>,
}

impl Board {
    /// A board without numbers or labels.
    pub fn new(position: &Position, last_move: Option<Cell>) -> Self {
        let why = |cell| Some((cell, phrases::foul(position, cell)?));
        Self {
            position: position.clone(),
            last_move,
            numbered: None,
            winning_line: position.winning_line().collect(),
            forbidden: position.rules().cells().filter_map(why).collect(),
            labels: Vec::new(),
            markup: Vec::new(),
        }
    }

    pub(super) fn of_game(game: &Game, is_numbered: bool) -> Self {
        let numbered = is_numbered.then(|| game.moves().to_vec());
        Self { numbered, ..Self::new(game.position(), game.moves().last().copied()) }
    }

    pub(super) fn with_labels(self, label: impl Fn(Cell) -> Option<Label>) -> Self {
        let empty = self.position.rules().cells().filter(|&cell| self.position.get(cell).is_none());
        Self { labels: empty.filter_map(|cell| Some((cell, label(cell)?))).collect(), ..self }
    }

    /// The board at the end of `line`, whose moves bear their numbers, as far as they are legal.
    #[must_use]
    pub fn after(&self, line: &[Cell]) -> Self {
        let mut game = Game::from_position(self.position.clone());
        let _ = line.iter().try_for_each(|&cell| game.play(cell));
        Self::of_game(&game, true)
    }

    /// What `cell` says.
    pub fn label(&self, cell: Cell) -> Option<Label> {
        let is_forbidden = self.forbidden.iter().any(|&(forbidden, _)| forbidden == cell);
        let label = self.labels.iter().find(|&&(labelled, _)| labelled == cell).map(|it| it.1);
        label.or(is_forbidden.then_some(Label::Forbidden))
    }
}

/// What is written on a move that has not been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// The key that plays it.
    Key(char),
    /// Its proved value, and in how many moves of its own the side wins or loses.
    Proved(Value, Option<u32>),
    /// The estimated result in hundredths of a win.
    Estimate(u32),
    /// One of the moves at a fork.
    Branch,
    /// Its place among the best moves, from 1.
    Rank(usize),
    /// A move to look at.
    Advice,
    /// What should have been played.
    Better,
    /// The value that a textbook search has found for it.
    BackedUp(Worth),
    /// A cut-off has spared that search the move.
    Pruned,
    /// The number of its pair in a pairing, from 1.
    Pair(usize),
    /// Its place among the offered fifth moves, from 0.
    Offer(u8),
    /// The number of games in which it was played.
    Played(usize),
    /// A stone there would be a foul.
    Forbidden,
}

impl Label {
    pub(super) fn key(rules: Rules, cell: Cell) -> Option<Self> {
        let key = numbered_cells(rules).find(|&(_, numbered)| numbered == cell).map(|(key, _)| key);
        key.or(column_digit(rules, cell.column())).map(Self::Key)
    }

    /// A move's value, or else its estimate.
    pub fn of(entry: &MoveValue) -> Option<Self> {
        let moves = entry.plies().map(phrases::moves_in);
        let estimate = entry.score().map(|score| phrases::percent(score.expected_result()));
        entry.value().map(|value| Self::Proved(value, moves)).or(estimate.map(Self::Estimate))
    }

    /// The fullest wording of at most `width` letters.
    pub fn text(self, width: usize) -> String {
        let wordings = match self {
            Self::Key(key) => vec![key.to_string()],
            Self::Advice => [" hint ", " ! ", "!"].map(String::from).into(),
            Self::Branch => [" + ", "+"].map(String::from).into(),
            Self::Rank(rank) => vec![format!(" {rank} "), rank.to_string()],
            Self::Better => [" better ", "better", " ! ", "!"].map(String::from).into(),
            Self::BackedUp(worth) => vec![worth.in_signs(), worth.in_signs()[..1].to_owned()],
            Self::Offer(index) => vec![char::from(b'A' + index % 26).into()],
            Self::Played(games) => vec![games.to_string(), "+".into()],
            Self::Forbidden => ["foul", "#"].map(String::from).into(),
            Self::Pruned => ["pruned", "cut", "/"].map(String::from).into(),
            Self::Pair(number) => {
                let signs = Vec::from_iter(('1'..='9').chain('a'..='n').chain('A'..='N'));
                vec![number.to_string(), signs[number.saturating_sub(1) % signs.len()].into()]
            }
            Self::Estimate(percent) => vec![format!("{percent}%"), format!("{percent:02}")],
            Self::Proved(value, None) => vec![value.to_string(), phrases::initial(value).into()],
            Self::Proved(value, Some(moves)) => vec![
                format!("{value} in {moves}"),
                format!("{value} {moves}"),
                format!("{}{moves}", phrases::initial(value)),
                phrases::initial(value).into(),
            ],
        };
        wordings.into_iter().find(|text| text.len() <= width).unwrap_or_default()
    }
}

/// The moves of the line on show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Moves {
    /// "Moves", or "Variation from move 5".
    pub heading: String,
    /// Whether the line leaves the game.
    pub is_variation: bool,
    /// Who makes the first.
    pub first: Player,
    /// Each with its sign, such as `??` for a mistake, `+` for a fork or `;` for a comment.
    pub cells: Vec<(Cell, String)>,
    /// How many of them are on the board.
    pub ply: usize,
}
