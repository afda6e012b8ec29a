//! Choosing a cell: by arrows, hjkl, the mouse, its name, or a digit on 3x3. Under gravity, a
//! column is chosen, and the cursor's row only decides what part of a tall board is on show.

use mnk_rules::{Cell, Game, Position, Rules};

use crate::play::session::{column_named, drop_cell, numbered_cells};
use crate::tui::command::{Arrow, Command, Keymap, column_key};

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
    /// The last key, if it was one of hjkl and names a column too: a digit next makes it one.
    vi_key: Option<char>,
}

impl Cursor {
    /// A cursor on the last move of `game`, if it has one.
    pub(super) fn for_game(game: &Game) -> Self {
        let mut cursor = Self::new(game.rules());
        game.moves().last().into_iter().for_each(|&last| cursor.place(last));
        cursor
    }

    pub(super) fn new(rules: Rules) -> Self {
        let row = if rules.has_gravity() { 0 } else { rules.height() / 2 };
        let cell = Cell::new(rules.width() / 2, row).expect("the middle is on the board");
        Self { rules, cell, typed: None, vi_key: None }
    }

    pub(in crate::tui) fn cell(&self) -> Cell {
        self.cell
    }

    pub(in crate::tui) fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    /// Whether a digit would be the row of a cell's name.
    pub(super) fn expects_row(&self) -> bool {
        self.typed.is_some() || self.vi_key.is_some()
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
        if self.typed() == Some("") { Keymap::Text } else { Keymap::Board }
    }

    pub(super) fn update(&mut self, command: Command, position: &Position) -> Choice {
        if self.rules.has_gravity() {
            self.update_column(command, position)
        } else {
            self.update_cell(command)
        }
    }

    fn update_column(&mut self, command: Command, position: &Position) -> Choice {
        let landing = |column| drop_cell(position, column);
        match command {
            Command::Confirm => return self.choose(landing(self.cell.column())),
            Command::Pick(cell) => return self.choose(landing(cell.column())),
            Command::Point(cell) => self.place(cell),
            Command::Go(arrow @ (Arrow::Up | Arrow::Down)) => self.step(arrow),
            Command::Go(arrow) => {
                self.step(arrow);
                self.place(landing(self.cell.column()));
            }
            Command::Type(key) => {
                return match (column_named(self.rules, key), Arrow::from_vi_key(key)) {
                    (Some(column), _) => self.choose(landing(column)),
                    (None, Some(arrow)) => self.update_column(Command::Go(arrow), position),
                    (None, None) => Choice::Refused(format!(
                        "Type a column, from a to {}. Press ? for the keys.",
                        self.last_column()
                    )),
                };
            }
            _ => return Choice::Other,
        }
        Choice::Pending
    }

    fn update_cell(&mut self, command: Command) -> Choice {
        let vi_key = self.vi_key.take();
        match (command, self.typed.take()) {
            (Command::Type(key), typed) => return self.type_key(key, typed, vi_key),
            (Command::Erase, Some(mut typed)) => self.typed = typed.pop().map(|_| typed),
            (Command::Back, Some(_)) => {}
            (Command::Confirm, Some(typed)) => {
                return match self.named(&typed) {
                    Some(cell) => self.choose(cell),
                    None if typed.starts_with(|c: char| c.is_ascii_digit()) => self.advice(),
                    None => Choice::Refused(format!("\"{typed}\" is not a cell of this board.")),
                };
            }
            (Command::Confirm, None) => return Choice::Chosen(self.cell),
            (Command::Pick(cell), _) => return self.choose(cell),
            (Command::Point(cell), None) => self.place(cell),
            (Command::Point(_), typed) => self.typed = typed,
            (Command::Go(arrow), _) => self.step(arrow),
            _ => return Choice::Other,
        }
        Choice::Pending
    }

    fn type_key(&mut self, key: char, typed: Option<String>, vi_key: Option<char>) -> Choice {
        let column = key.to_ascii_lowercase();
        let is_column = self.has_column(column) && key.is_ascii_alphabetic();
        let prompted = typed.as_deref() == Some("");
        let begun = typed.filter(|_| !prompted).or(vi_key.map(String::from));
        if let Some(mut name) = begun.filter(|_| key.is_ascii_digit()) {
            if name.len() < "z26".len() {
                name.push(key);
            }
            if let Some(cell) = self.named(&name) {
                self.cell = cell;
            }
            self.typed = Some(name);
        } else if let Some(arrow) = Arrow::from_vi_key(key).filter(|_| !prompted) {
            self.step(arrow);
            self.vi_key = is_column.then_some(key);
        } else if let Some((_, cell)) = numbered_cells(self.rules).find(|&(digit, _)| digit == key)
        {
            return self.choose(cell);
        } else if is_column {
            self.typed = Some(column.to_string());
        } else if key.is_ascii_digit() && numbered_cells(self.rules).next().is_none() {
            // Kept as typed, so that the Enter after it does not play the cursor's cell.
            self.typed = Some(key.to_string());
            return self.advice();
        } else if key == ':' {
            self.typed = Some(String::new());
        } else {
            return Choice::Refused("That key does nothing here. Press ? for the keys.".to_owned());
        }
        Choice::Pending
    }

    fn last_column(&self) -> char {
        column_key(char::from(b'a' + self.rules.width() as u8 - 1))
    }

    fn advice(&self) -> Choice {
        let column = self.last_column();
        Choice::Refused(format!("Type the column as the board shows it, then the row: {column}1."))
    }

    /// Whether `letter` may start the name of a cell. Under gravity no names are typed.
    pub(super) fn has_column(&self, letter: char) -> bool {
        !self.rules.has_gravity() && self.named(&format!("{letter}1")).is_some()
    }

    fn named(&self, name: &str) -> Option<Cell> {
        name.parse().ok().filter(|&cell| self.rules.contains(cell))
    }

    fn choose(&mut self, cell: Cell) -> Choice {
        self.place(cell);
        Choice::Chosen(cell)
    }

    fn step(&mut self, arrow: Arrow) {
        let (column, row) = (self.cell.column(), self.cell.row());
        let next = match arrow {
            Arrow::Up => Cell::new(column, row + 1),
            Arrow::Down => Cell::new(column, row.saturating_sub(1)),
            Arrow::Left => Cell::new(column.saturating_sub(1), row),
            Arrow::Right => Cell::new(column + 1, row),
        };
        self.place(next.unwrap_or(self.cell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `keys` and then Enter choose.
    fn chosen(game: &str, keys: &str) -> String {
        let position: Position = game.parse().unwrap();
        let mut cursor = Cursor::new(position.rules());
        for command in keys.chars().map(Command::Type).chain([Command::Confirm]) {
            match cursor.update(command, &position) {
                Choice::Chosen(cell) => return cell.to_string(),
                Choice::Refused(reason) => return reason,
                Choice::Pending | Choice::Other => {}
            }
        }
        String::new()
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
        assert_eq!(chosen("3,3,3", "a4"), "\"a4\" is not a cell of this board.");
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
        assert_eq!(chosen("3,3,3", "h9"), "c1", "3x3 has no column h");
    }
}
