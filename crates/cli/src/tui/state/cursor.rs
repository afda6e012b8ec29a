//! Choosing a cell: by arrows, hjkl, the mouse, its name, or a digit on 3x3. Under gravity, a
//! column is chosen, and the cursor's row only decides what part of a tall board is on show.
//!
//! Once a key has begun a name, every key up to Enter belongs to it, so that a slip is an error and
//! never a move.

use mnk_play::keys::{cell_named, column_named, drop_cell};
use mnk_play::view::Board;
use mnk_rules::{Cell, Position, Rules};

use crate::tui::command::{Arrow, Command, Keymap, column_key};

/// Longer than any cell's name, so that a name that is too long stays wrong.
const MAX_TYPED: usize = 8;

/// What a command meant to the cursor.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Chosen(Cell),
    /// The cursor used the command up.
    Pending,
    Refused(String),
    /// The command is for someone else.
    Other,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Cursor {
    rules: Rules,
    cell: Cell,
    /// The name of a cell, as far as it is typed.
    typed: Option<String>,
    last_key: Option<LastKey>,
}

/// A key that has acted by itself, but may yet turn out to be the start of more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LastKey {
    /// One of hjkl, which a digit next makes a column.
    Step(char),
    /// A digit that played. Enter right after it is no second move.
    Digit,
    /// The letter of a column, in which a disc then fell to this cell. Its row and Enter may still come.
    Column(Cell),
}

impl Cursor {
    /// A cursor on the last move of `board`, if it has one.
    pub(super) fn on(board: &Board) -> Self {
        let mut cursor = Self::new(board.position.rules());
        board.last_move.into_iter().for_each(|last| cursor.place(last));
        cursor
    }

    pub(super) fn new(rules: Rules) -> Self {
        let row = if rules.has_gravity() { 0 } else { rules.height() / 2 };
        let cell = Cell::new(rules.width() / 2, row).expect("the middle is on the board");
        Self { rules, cell, typed: None, last_key: None }
    }

    pub(in crate::tui) fn cell(&self) -> Cell {
        self.cell
    }

    pub(in crate::tui) fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    /// Whether a digit would be the row of a cell's name.
    pub(super) fn expects_row(&self) -> bool {
        self.typed.is_some() || matches!(self.last_key, Some(LastKey::Step(_) | LastKey::Column(_)))
    }

    /// Whether Enter would end what is being typed.
    pub(super) fn expects_enter(&self) -> bool {
        self.typed.is_some() || matches!(self.last_key, Some(LastKey::Digit | LastKey::Column(_)))
    }

    /// Whether a [`Command::Lull`] would change anything.
    pub(super) fn is_waiting(&self) -> bool {
        self.typed_column().is_some() || self.last_key == Some(LastKey::Digit)
    }

    /// Whether `command` shows that a column's letter was all of its move, as a lull would.
    pub(super) fn is_ended_by(&self, command: Command) -> bool {
        use Command::{Back, Confirm, Erase, Point};
        let goes_on = command.is_digit() || matches!(command, Confirm | Erase | Back | Point(_));
        self.typed_column().is_some() && !goes_on
    }

    /// The column whose letter is all that is typed, under gravity.
    fn typed_column(&self) -> Option<usize> {
        let letter = self.typed()?.parse().ok().filter(char::is_ascii_alphabetic)?;
        column_named(self.rules, letter).filter(|_| self.last_key.is_none())
    }

    pub(super) fn place(&mut self, cell: Cell) {
        if self.rules.contains(cell) {
            self.cell = cell;
        }
    }

    /// Goes to `cell`, and forgets what was typed.
    pub(super) fn jump(&mut self, cell: Cell) {
        *self = Self::new(self.rules);
        self.place(cell);
    }

    pub(super) fn keymap(&self) -> Keymap {
        match self.typed() {
            Some("") => Keymap::Text,
            Some(typed) if self.named(typed).is_none() && self.typed_column().is_none() => {
                Keymap::Name
            }
            _ => Keymap::Board,
        }
    }

    /// Whether what is typed can no longer become the name of a cell.
    fn has_slip(&self) -> bool {
        let could_name = |typed: &str| {
            ["", "1"].iter().any(|more| self.named(&format!("{typed}{more}")).is_some())
        };
        self.typed().is_some_and(|typed| match self.last_key {
            Some(LastKey::Column(cell)) => !cell.to_string().starts_with(typed),
            _ => !typed.is_empty() && !could_name(typed),
        })
    }

    pub(super) fn update(&mut self, command: Command, position: &Position) -> Choice {
        match (command, self.typed_column()) {
            (Command::Confirm | Command::Lull, Some(column)) => {
                let cell = drop_cell(position, column);
                (self.typed, self.last_key) =
                    (None, (command == Command::Lull).then_some(LastKey::Column(cell)));
                return self.choose(cell);
            }
            (Command::Lull, None) => _ = self.last_key.take_if(|key| *key == LastKey::Digit),
            (Command::Point(cell), _) if self.typed.is_none() => self.place(cell),
            (Command::Point(_), _) => {}
            (Command::Type(key), _) => return self.type_key(key, position),
            _ => return self.take(command, position),
        }
        Choice::Pending
    }

    /// Takes a command that is no character.
    fn take(&mut self, command: Command, position: &Position) -> Choice {
        let (has_slip, has_gravity) = (self.has_slip(), self.rules.has_gravity());
        let aimed =
            |cell: Cell| if has_gravity { drop_cell(position, cell.column()) } else { cell };
        match (command, self.typed.take(), self.last_key.take()) {
            (Command::Erase, Some(mut typed), last_key) => {
                typed.pop();
                (self.typed, self.last_key) = (Some(typed).filter(|it| !it.is_empty()), last_key);
            }
            (Command::Back, Some(_), _) => {}
            (Command::Confirm, Some(typed), last_key) => {
                let fault = match (last_key, self.named(&typed)) {
                    (Some(LastKey::Column(cell)), named) if named != Some(cell) => {
                        format!("is not where the disc fell: that is {cell}.")
                    }
                    (Some(LastKey::Digit | LastKey::Column(_)), _) => return Choice::Pending,
                    (_, Some(cell)) => return self.choose(cell),
                    (_, None) => format!("is not a cell of this board. {}", self.advice()),
                };
                return Choice::Refused(format!("\"{typed}\" {fault}"));
            }
            (Command::Confirm, None, Some(LastKey::Digit | LastKey::Column(_))) => {}
            (Command::Confirm, None, _) => return self.choose(aimed(self.cell)),
            (Command::Pick(cell), ..) => return self.choose(aimed(cell)),
            (Command::Go(arrow), ..) => self.go(arrow, position),
            (_, typed, _) => {
                // A slip stays, so that the Enter after it does not play the cursor's cell.
                self.typed = typed.filter(|_| has_slip);
                return Choice::Other;
            }
        }
        Choice::Pending
    }

    fn type_key(&mut self, key: char, position: &Position) -> Choice {
        let letter_before = match self.last_key.filter(|_| key.is_ascii_digit()) {
            Some(LastKey::Step(letter)) => Some(letter),
            Some(LastKey::Column(cell)) => cell.to_string().chars().next(),
            _ => None,
        };
        let begun = self.typed.take().or(letter_before.map(String::from));
        self.last_key.take_if(|last| begun.is_none() || !matches!(last, LastKey::Column(_)));
        if begun.is_none() {
            let named = cell_named(position, &key.to_string());
            if let Some(cell) = named.filter(|_| key.is_ascii_digit()) {
                self.last_key = Some(LastKey::Digit);
                return self.choose(cell);
            } else if let Some(cell) = named {
                self.place(cell);
            } else if let Some(arrow) = Arrow::from_vi_key(key) {
                self.go(arrow, position);
                self.last_key = Some(LastKey::Step(key));
                return Choice::Pending;
            }
        }
        let mut typed = begun.unwrap_or_default();
        if typed.chars().count() < MAX_TYPED && (key != ':' || !typed.is_empty()) {
            typed.push(key.to_ascii_lowercase());
        }
        self.cell = self.named(&typed).unwrap_or(self.cell);
        self.typed = Some(typed);
        match self.has_slip() {
            true => Choice::Refused(format!("{} Esc clears this.", self.advice())),
            false => Choice::Pending,
        }
    }

    fn last_column(&self) -> char {
        column_key(char::from(b'a' + self.rules.width() as u8 - 1))
    }

    fn advice(&self) -> String {
        let column = self.last_column();
        match self.rules.has_gravity() {
            true => format!("Type a column, from a to {column}."),
            false => format!("Type the column, then the row: {column}1."),
        }
    }

    /// Whether `letter` may start the name of a cell.
    pub(super) fn has_column(&self, letter: char) -> bool {
        self.named(&format!("{letter}1")).is_some()
    }

    fn named(&self, name: &str) -> Option<Cell> {
        name.parse().ok().filter(|&cell| self.rules.contains(cell))
    }

    fn choose(&mut self, cell: Cell) -> Choice {
        self.place(cell);
        Choice::Chosen(cell)
    }

    fn go(&mut self, arrow: Arrow, position: &Position) {
        let (column, row) = (self.cell.column(), self.cell.row());
        let next = match arrow {
            Arrow::Up => Cell::new(column, row + 1),
            Arrow::Down => Cell::new(column, row.saturating_sub(1)),
            Arrow::Left => Cell::new(column.saturating_sub(1), row),
            Arrow::Right => Cell::new(column + 1, row),
        };
        self.place(next.unwrap_or(self.cell));
        if self.rules.has_gravity() && matches!(arrow, Arrow::Left | Arrow::Right) {
            self.place(drop_cell(position, self.cell.column()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `keys` and then Enter choose, with `~` for a lull, and then any refusal of the Enter.
    fn chosen(game: &str, keys: &str) -> String {
        let position: Position = game.parse().unwrap();
        let mut cursor = Cursor::new(position.rules());
        let commands =
            keys.chars().map(|key| if key == '~' { Command::Lull } else { Command::Type(key) });
        let said = commands.chain([Command::Confirm]).filter_map(|command| {
            match cursor.update(command, &position) {
                Choice::Chosen(cell) => Some(cell.to_string()),
                Choice::Refused(reason) if command == Command::Confirm => Some(reason),
                _ => None,
            }
        });
        Vec::from_iter(said).join(" ")
    }

    #[test]
    fn digits_count_cells_as_one_reads() {
        assert_eq!(["1", "5", "6", "7"].map(|key| chosen("3,3,3", key)), ["a3", "b2", "c2", "a1"]);
    }

    #[test]
    fn a_digit_after_a_column_is_a_row() {
        assert_eq!(chosen("3,3,3", "a1"), "a1");
        assert_eq!(chosen("gomoku", "o15"), "o15");
        assert_eq!(chosen("26,26,5", "Z26"), "z26");
        assert_eq!(chosen("26,26,5", ":q3"), "q3");
    }

    #[test]
    fn a_slip_is_an_error_and_never_a_move() {
        let slips = [
            ("gomoku", &["9j", "j9j", "9", "a", "a100", "a0", "b2c3", "aj", "P8", "é", "h16"][..]),
            ("3,3,3", &["a4", "d1", "h9", "0"]),
            ("connect4", &["8", "i", "h1", "d7", "d11", "d1d", "0"]),
        ];
        for (game, slips) in slips {
            for slip in slips {
                let expected = format!("\"{}\" is not a cell", slip.to_lowercase());
                assert!(
                    chosen(game, slip).starts_with(&expected),
                    "{slip}: {}",
                    chosen(game, slip)
                );
            }
        }
    }

    #[test]
    fn under_gravity_a_cell_is_one_move_however_slowly_it_is_typed() {
        for keys in ["d2", "d~2", "d~2~", "d~", "d", "4"] {
            assert_eq!(chosen("connect4 4", keys), "d2", "{keys}");
        }
        assert_eq!(
            chosen("connect4 4", "d~5"),
            "d2 \"d5\" is not where the disc fell: that is d2."
        );
        assert_eq!(chosen("connect4 4", "1~"), "a1 a1");
        assert_eq!(chosen("12,12,4+gravity", "l1"), "l1");
    }

    #[test]
    fn under_gravity_one_key_names_a_column() {
        assert_eq!(
            ["", "1", "g", "D", "hh"].map(|keys| chosen("connect4 4", keys)),
            ["d2", "a1", "g1", "d2", "b1"]
        );
        assert_eq!(chosen("3,3,3+gravity", "3"), "c1");
        assert_eq!(["h", "Z"].map(|key| chosen("26,6,4+gravity", key)), ["h1", "z1"]);
        assert!(chosen("connect4", "8").contains("from a to g"));
        assert!(chosen("10,6,4+gravity", "1").contains("from a to j"));
    }

    #[test]
    fn hjkl_move_unless_a_row_follows() {
        assert_eq!(chosen("gomoku", "hhk"), "f9");
        assert_eq!(chosen("gomoku", "hhk12"), "k12");
        assert_eq!(chosen("3,3,3", "hhhh"), "a2");
    }
}
