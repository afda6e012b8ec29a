mod key;
mod symmetry;
mod undo;

use std::fmt;
use std::hash::{Hash, Hasher};

use mnk_grid::{Grid, Pos, Size};

pub use self::undo::UndoError;
use crate::cell::letter;
use crate::variant::{FOUL_TRIES, OutOfTries};
use crate::win::{self, Ending};
use crate::{Cell, Foul, Outcome, Player, Rules, UndecidedFoul};

/// The marks on a board, whose turn it is, and how the game stands.
///
/// The outcome is worked out as each move is made, so asking for it is free. Two positions are
/// equal when their rules, marks and side are, however they were reached, unless a foul ended one.
///
/// ```
/// use mnk_rules::{Outcome, Player, Position};
///
/// let mut position: Position = "3,3,3 xx./oo./...".parse()?;
/// position.play("c3".parse()?)?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Player::X)));
/// assert_eq!(position.to_string(), "3,3,3 xxx/oo./... o");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    marks: Grid<Option<Player>>,
    side: Player,
    empty_cells: usize,
    /// The stones' part of the [`key`](Self::key).
    stones_key: u64,
    ending: Option<Ending>,
}

impl Position {
    /// The empty board, with x to move.
    pub fn new(rules: Rules) -> Self {
        let size = rules.size();
        let marks = Grid::new(size, None);
        Self {
            rules,
            marks,
            side: Player::X,
            empty_cells: size.area(),
            stones_key: 0,
            ending: None,
        }
    }

    /// A position set up from any marks, whether or not play could reach it.
    ///
    /// # Errors
    ///
    /// If `marks` is not the shape of the board, both sides have a line, or a stone floats under gravity.
    pub fn from_marks(
        rules: Rules,
        marks: Grid<Option<Player>>,
        to_move: Player,
    ) -> Result<Self, SetupError> {
        if marks.size() != rules.size() {
            return Err(SetupError::Size { board: rules.size(), marks: marks.size() });
        }
        let floats = |&(pos, mark): &(_, &Option<_>)| {
            mark.is_some() && rules.variant().leaves_floating(&marks, pos)
        };
        if let Some(cell) = marks.iter().find(floats).and_then(|(pos, _)| rules.cell(pos)) {
            return Err(SetupError::Floating { cell });
        }
        let ending = win::scan(&marks, rules.k(), rules.rule())?;
        let empty_cells = marks.as_slice().iter().filter(|mark| mark.is_none()).count();
        let stones = marks.iter().filter_map(|(pos, &mark)| Some((mark?, rules.cell(pos)?)));
        let stones_key = stones.fold(0, |all, (owner, cell)| all ^ key::of_stone(owner, cell));
        let mut position = Self { rules, marks, side: to_move, empty_cells, stones_key, ending };
        position.draw_if_all_moves_are_fouls();
        Ok(position)
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board, with its top row first.
    pub fn marks(&self) -> &Grid<Option<Player>> {
        &self.marks
    }

    /// The mark on `cell`; `None` if it is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Player> {
        self.marks[self.rules.pos(cell)?]
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn side(&self) -> Player {
        self.side
    }

    /// Whose turn it is; `None` when the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.ending.is_none().then_some(self.side)
    }

    /// How the game ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|ending| ending.outcome)
    }

    /// The cells of one whole run that ended the game, from the left or the top; none if no run
    /// did. Under [`Rule::Misere`](crate::Rule::Misere) the run is the loser's.
    pub fn winning_line(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (rules, run) = (self.rules, self.ending.and_then(|ending| ending.run));
        run.into_iter().flatten().filter_map(move |pos| rules.cell(pos))
    }

    /// The move that ended the game by being a foul, and what kind it was.
    pub fn foul(&self) -> Option<(Cell, Foul)> {
        self.ending.and_then(|ending| ending.last_move.zip(ending.foul))
    }

    /// The foul that the side to move would commit on `cell`, if that is an empty cell of a game that is not over.
    /// A cell that is [undecided](Self::check_fouls) has none.
    ///
    /// ```
    /// use mnk_rules::{Foul, Outcome, Player, Position};
    ///
    /// let position: Position = "renju g8 a1 i8 a3 h7 a5 h9 a7".parse()?;
    /// assert_eq!(position.foul_at("h8".parse()?), Some(Foul::DoubleThree));
    /// assert_eq!(position.after("h8".parse()?)?.outcome(), Some(Outcome::Win(Player::O)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn foul_at(&self, cell: Cell) -> Option<Foul> {
        let pos = self.rules.pos(cell)?;
        (self.ending.is_none() && self.marks[pos].is_none()).then(|| self.foul_on(pos).ok())??
    }

    /// Makes sure that every move is known to be either legal or a foul.
    ///
    /// # Errors
    ///
    /// With the first cell that is undecided. It is neither a [legal move](Self::legal_moves) nor a
    /// [foul](Self::foul_at), and [`play`](Self::play) refuses it.
    pub fn check_fouls(&self) -> Result<(), UndecidedFoul> {
        let undecided = self.open_cells().find(|&pos| self.foul_on(pos).is_err());
        undecided
            .and_then(|pos| self.rules.cell(pos))
            .map_or(Ok(()), |cell| Err(UndecidedFoul { cell }))
    }

    #[inline]
    fn foul_on(&self, pos: Pos) -> Result<Option<Foul>, OutOfTries> {
        let marks = |pos| self.marks.get(pos).copied();
        self.rules.variant().foul(&marks, pos, self.side, &mut { FOUL_TRIES })
    }

    /// Renju would let x pass. There are no passes here, and a draw is the usual end of such a game.
    fn draw_if_all_moves_are_fouls(&mut self) {
        let is_foul = |pos| matches!(self.foul_on(pos), Ok(Some(_)));
        // From k = 2, a foul has two stones within two cells along its lines, and a stone is so near to 16 cells.
        let is_crowded = self.empty_cells <= 8 * self.mark_count() || self.rules.k() < 2;
        if self.rules.variant().has_fouls(self.side) && is_crowded && self.open_cells().all(is_foul)
        {
            self.ending.get_or_insert(Ending::DRAW);
        }
    }

    /// Where a stone can go, as a foul or not.
    fn open_cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let (variant, size) = (self.rules.variant(), self.rules.size());
        let open = size.positions().take(if self.ending.is_none() { size.area() } else { 0 });
        open.filter(move |&pos| variant.is_open(&self.marks, pos))
    }

    /// The number of cells without a mark.
    pub fn empty_count(&self) -> usize {
        self.empty_cells
    }

    /// The number of marks on the board.
    pub fn mark_count(&self) -> usize {
        self.rules.size().area() - self.empty_cells
    }

    /// The cells that may be played, in reading order from the top left; none when the game is over.
    /// A [foul](Self::foul_at) is not among them.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone {
        self.open_cells()
            .filter(|&pos| self.foul_on(pos) == Ok(None))
            .filter_map(|pos| self.rules.cell(pos))
    }

    /// The lowest empty cell of a column, counted from 0, where a stone falls under gravity. `None`
    /// if the column is full or off the board.
    pub fn landing(&self, column: usize) -> Option<Cell> {
        let cells = (0..self.rules.height()).filter_map(|row| Cell::new(column, row));
        cells.filter(|&cell| self.rules.contains(cell)).find(|&cell| self.get(cell).is_none())
    }

    /// Marks `cell` for the side to move. A [foul](Self::foul_at) is accepted, and loses the game.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, taken, in mid-air under gravity or [undecided](Self::check_fouls), or the
    /// game is over. The position is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let size = self.rules.size();
        let pos = self.rules.pos(cell).ok_or(PlayError::OffBoard { cell, size })?;
        if let Some(outcome) = self.outcome() {
            return Err(PlayError::GameOver { cell, outcome });
        }
        if !self.rules.variant().is_open(&self.marks, pos) {
            return Err(match (self.marks[pos], self.landing(cell.column())) {
                (Some(by), landing) if landing.is_some() || !self.rules.has_gravity() => {
                    PlayError::Taken { cell, by }
                }
                (_, Some(landing)) => PlayError::Floating { cell, landing },
                (_, None) => PlayError::ColumnFull { cell },
            });
        }
        let foul = self.foul_on(pos).or(Err(UndecidedFoul { cell }))?;
        let foul = foul.map(|foul| Ending::by_foul(self.side, cell, foul));
        self.place(cell, pos);
        self.ending =
            foul.or_else(|| win::after_move(&self.marks, pos, self.rules, self.empty_cells));
        self.draw_if_all_moves_are_fouls();
        Ok(())
    }

    /// Becomes `next`, to which a move on `cell` is known to lead.
    pub(crate) fn catch_up(&mut self, cell: Cell, next: &Self) {
        self.place(cell, self.rules.pos(cell).expect("the move has been made on this board"));
        self.ending = next.ending;
    }

    /// The position after a move on `cell`.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    pub fn after(&self, cell: Cell) -> Result<Self, PlayError> {
        let mut next = self.clone();
        next.play(cell)?;
        Ok(next)
    }

    /// Puts a stone of the side to move on `cell`, which is at `pos`, and passes the turn.
    #[inline]
    fn place(&mut self, cell: Cell, pos: Pos) {
        self.marks[pos] = Some(self.side);
        self.stones_key ^= key::of_stone(self.side, cell);
        self.side = self.side.opponent();
        self.empty_cells -= 1;
    }

    fn identity(&self) -> impl Eq {
        (self.rules, self.side, self.marks.as_slice(), self.foul())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A diagram cannot show which stone was the foul.
        if let Some((cell, _)) = self.foul() {
            let mut before = self.clone();
            before.take_back(cell);
            return write!(f, "{before} {cell}");
        }
        let symbol = |mark: &Option<Player>| mark.map_or('.', Player::symbol);
        let rows: Vec<String> =
            self.marks.rows().map(|row| row.iter().map(symbol).collect()).collect();
        write!(f, "{} {} {}", self.rules, rows.join("/"), self.side)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// A move that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The board has no such cell.
    #[error("{cell} is off a {size} board: {}", extent(*.cell, *.size))]
    #[non_exhaustive]
    OffBoard {
        /// The move.
        cell: Cell,
        /// The shape of the board.
        size: Size,
    },
    /// The cell holds a mark.
    #[error("{cell} is already taken by {by}")]
    #[non_exhaustive]
    Taken {
        /// The move.
        cell: Cell,
        /// Whose mark it holds.
        by: Player,
    },
    /// The game has ended.
    #[error("{cell} comes after the end of the game ({outcome})")]
    #[non_exhaustive]
    GameOver {
        /// The move.
        cell: Cell,
        /// How the game ended.
        outcome: Outcome,
    },
    /// Under gravity, the cell beneath is empty.
    #[error("{cell} would float: a stone in column {} falls to {landing}", cell.letter())]
    #[non_exhaustive]
    Floating {
        /// The move.
        cell: Cell,
        /// The lowest empty cell of its column.
        landing: Cell,
    },
    /// Under gravity, the cell's column has no room.
    #[error("column {} is full", cell.letter())]
    #[non_exhaustive]
    ColumnFull {
        /// The move.
        cell: Cell,
    },
    /// Under renju, it is not known whether the move is a foul.
    #[error(transparent)]
    Undecided(#[from] UndecidedFoul),
}

fn extent(cell: Cell, size: Size) -> String {
    if cell.column() >= size.width() {
        format!("columns run a to {}", letter(size.width().saturating_sub(1)))
    } else {
        format!("rows run 1 to {}", size.height())
    }
}

/// Marks that make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The grid of marks is not the shape of the board.
    #[error("its size is {marks}, but the board's is {board}")]
    #[non_exhaustive]
    Size {
        /// The shape of the board.
        board: Size,
        /// The shape of the grid of marks.
        marks: Size,
    },
    /// Both sides have a line, so there is no one winner.
    #[error("both sides have a line")]
    TwoLines,
    /// Under gravity, a stone has an empty cell beneath it.
    #[error("the stone on {cell} floats: under gravity the cell beneath it must be taken")]
    #[non_exhaustive]
    Floating {
        /// Where the stone is.
        cell: Cell,
    },
}
