//! A run of games between the same two players, for the terminal game and for plain mode.

use std::fmt;

use clap::ValueEnum;
use mnk_ai::Level;
use mnk_rules::{Cell, Game, Outcome, PlayError, Player, Position, Record, Rules};

use crate::output::drawing::column_digit;

/// Which marks people play. The AI plays the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Side {
    /// You play x, which moves first
    X,
    /// You play o
    O,
    /// Two people share the keyboard
    Both,
    /// The AI plays itself
    None,
}

impl Side {
    pub(crate) fn of(player: Player) -> Self {
        match player {
            Player::X => Self::X,
            Player::O => Self::O,
        }
    }

    pub(crate) fn includes(self, player: Player) -> bool {
        self == Self::Both || self == Self::of(player)
    }

    fn swapped(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
            Self::Both | Self::None => self,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no side is hidden").get_name())
    }
}

/// The choices that are made before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) side: Side,
    pub(crate) level: Level,
}

impl Default for Setup {
    fn default() -> Self {
        Self { rules: Rules::default(), side: Side::X, level: Level::Max }
    }
}

/// The game in hand, who plays it, and the score of the games before it.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    game: Game,
    side: Side,
    level: Level,
    /// How many moves stand. Undo takes moves back; stepping through them does not.
    reached: usize,
    /// Earlier games, with each win under the mark that its winner plays now.
    earlier: Vec<Outcome>,
    swapped: bool,
    /// Whether a move was made in this game since it was opened. If not, its result is nobody's.
    played: bool,
    /// The record that the game was opened from, for its names and comments.
    source: Option<Box<Record>>,
}

impl Session {
    pub(crate) fn new(game: Game, side: Side, level: Level) -> Self {
        Self {
            reached: game.moves().len(),
            game,
            side,
            level,
            earlier: Vec::new(),
            swapped: false,
            played: false,
            source: None,
        }
    }

    pub(crate) fn from_record(record: Record, side: Side, level: Level) -> Self {
        let session = Self::new(record.game().clone(), side, level);
        Self { source: Some(Box::new(record)), ..session }
    }

    pub(crate) fn with_players(self, side: Side, level: Level) -> Self {
        Self { side, level, ..self }
    }

    pub(crate) fn source(&self) -> Option<&Record> {
        self.source.as_deref()
    }

    /// Whether the game came with its ending, which these players then did not earn.
    pub(crate) fn is_inherited(&self) -> bool {
        !self.played && self.whole_game().position().outcome().is_some()
    }

    pub(crate) fn from_setup(setup: Setup) -> Self {
        Self::new(Game::new(setup.rules), setup.side, setup.level)
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup { rules: self.game.rules(), side: self.side, level: self.level }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(crate) fn is_ai_turn(&self) -> bool {
        self.position().to_move().is_some_and(|player| !self.side.includes(player))
    }

    /// The mark of the only person in the game, if there is exactly one.
    pub(crate) fn lone_human(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.side == Side::of(player))
    }

    pub(crate) fn name(&self, player: Player) -> String {
        let number = if (player == Player::X) != self.swapped { 1 } else { 2 };
        match self.side {
            Side::Both => format!("Player {number}"),
            Side::None => format!("AI {number} ({})", self.level),
            side if side.includes(player) => "You".to_owned(),
            _ => format!("AI ({})", self.level),
        }
    }

    /// "You win!", "The AI wins." and the like.
    pub(crate) fn describe(&self, outcome: Outcome) -> String {
        match (outcome, self.lone_human()) {
            (Outcome::Draw, _) => "A draw.".to_owned(),
            (Outcome::Win(winner), _) if self.is_inherited() => format!("{winner} wins."),
            (Outcome::Win(winner), Some(human)) if winner == human => "You win!".to_owned(),
            (Outcome::Win(_), Some(_)) => "The AI wins.".to_owned(),
            (Outcome::Win(winner), None) => format!("{} wins as {winner}.", self.name(winner)),
        }
    }

    /// How many games, this one included, ended in `outcome`.
    pub(crate) fn tally(&self, outcome: Outcome) -> usize {
        self.earlier.iter().copied().chain(self.result()).filter(|&ended| ended == outcome).count()
    }

    fn result(&self) -> Option<Outcome> {
        self.whole_game().position().outcome().filter(|_| self.played)
    }

    pub(crate) fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        self.game.play(cell)?;
        self.played = true;
        self.commit();
        Ok(())
    }

    /// Whether the position on show comes before the end of the moves that stand.
    pub(crate) fn is_looking_back(&self) -> bool {
        self.game.moves().len() < self.reached
    }

    fn commit(&mut self) {
        self.reached = self.game.moves().len();
    }

    /// Takes back moves to the last one that a person chose. False if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        let mut earlier = self.clone();
        while earlier.game.undo().is_some() {
            if earlier.is_stopping_point() {
                *self = earlier;
                self.commit();
                return true;
            }
        }
        false
    }

    /// Replays what [`Self::undo`] took back. False if there is nothing to replay.
    pub(crate) fn redo(&mut self) -> bool {
        if self.game.redo().is_none() {
            return false;
        }
        while !self.is_stopping_point() && self.game.redo().is_some() {}
        self.commit();
        true
    }

    fn is_stopping_point(&self) -> bool {
        self.side == Side::None || !self.is_ai_turn()
    }

    /// Shows the position after `ply` moves, keeping the later moves.
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.game.seek(ply);
        self.reached = self.reached.max(self.game.moves().len());
    }

    /// The game with every move that stands, wherever the player has stepped to.
    pub(crate) fn whole_game(&self) -> Game {
        let mut game = self.game.clone();
        game.seek(self.reached);
        game
    }

    /// Goes back to `ply` and gives the move there to a person.
    pub(crate) fn retry_from(&mut self, ply: usize) {
        self.go_to(ply);
        self.commit();
        let mover = Side::of(self.position().side());
        if self.side == Side::None {
            self.side = mover;
        } else if self.is_ai_turn() {
            self.swap_sides();
        }
    }

    /// Starts the next game, with the sides swapped.
    pub(crate) fn rematch(&mut self) {
        self.earlier.extend(self.result());
        let start = self.game.start();
        let playable = start.outcome().is_none();
        self.game =
            if playable { Game::from_position(start.clone()) } else { Game::new(start.rules()) };
        self.played = false;
        self.source = None;
        self.commit();
        self.swap_sides();
    }

    /// Has the players change marks, and take their wins with them.
    fn swap_sides(&mut self) {
        self.side = self.side.swapped();
        self.swapped = !self.swapped;
        for outcome in &mut self.earlier {
            if let Outcome::Win(winner) = outcome {
                *winner = winner.opponent();
            }
        }
    }
}

/// The digits that name cells on a 3x3 board, counted as one reads. Other boards have none, and
/// under gravity digits name columns.
pub(crate) fn numbered_cells(rules: Rules) -> impl Iterator<Item = (char, Cell)> {
    ('1'..='9')
        .zip(rules.cells())
        .filter(move |_| (rules.width(), rules.height()) == (3, 3) && !rules.has_gravity())
}

/// The column that a letter or a digit names, under gravity.
pub(crate) fn column_named(rules: Rules, key: char) -> Option<usize> {
    let mut columns = (0..rules.width()).zip('a'..='z').filter(|_| rules.has_gravity());
    let names = |&(column, letter): &(usize, char)| {
        key.to_ascii_lowercase() == letter || column_digit(rules, column) == Some(key)
    };
    columns.find(names).map(|(column, _)| column)
}

/// Where a disc in `column` lands, or the top cell of a full column, which is then refused as such.
pub(crate) fn drop_cell(position: &Position, column: usize) -> Cell {
    let top = Cell::new(column, position.rules().height() - 1);
    position.landing(column).or(top).expect("the column is on the board")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn session(game: &str, side: Side) -> Session {
        Session::new(game.parse().unwrap(), side, Level::Max)
    }

    fn won() -> Session {
        let mut session = session("3,3,3 a1 b1 a2 b2", Side::X);
        session.play("a3".parse().unwrap()).unwrap();
        session
    }

    #[test]
    fn undo_and_redo_stop_where_a_person_moves() {
        let mut session = session("3,3,3 b2 a1 c3 a3 a2", Side::O);
        assert!(session.undo());
        assert_eq!(session.game().to_string(), "3,3,3 b2 a1 c3");
        assert!(session.undo());
        assert!(!session.undo(), "only the AI's opening is left");
        assert_eq!(session.game().to_string(), "3,3,3 b2");
        assert!(session.redo());
        assert_eq!(session.game().to_string(), "3,3,3 b2 a1 c3");
    }

    #[test]
    fn a_win_follows_its_winner_to_the_other_mark() {
        let mut session = won();
        session.rematch();
        assert_eq!(session.name(Player::O), "You");
        assert_eq!(session.tally(Outcome::Win(Player::O)), 1);
        assert_eq!(session.tally(Outcome::Win(Player::X)), 0);
        assert!(session.game().moves().is_empty());
    }

    #[test]
    fn a_result_survives_stepping_but_not_undo() {
        let mut session = won();
        session.go_to(1);
        assert_eq!(session.tally(Outcome::Win(Player::X)), 1);
        session.go_to(5);
        session.undo();
        assert_eq!(session.tally(Outcome::Win(Player::X)), 0);
    }
}
