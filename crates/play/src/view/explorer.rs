//! What was played in the position on show.

use mnk_rules::database::{Continuation, Tally};
use mnk_rules::{Player, Position};
use serde::{Deserialize, Serialize};

use crate::words::phrases;

/// The moves that some games played in a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explorer {
    /// "Played here in 12 games".
    pub heading: String,
    /// The headings of a table: the move, its games, the wins of x, the draws and the wins of o.
    pub columns: [String; 5],
    /// The most frequent first.
    pub moves: Vec<Continuation>,
}

impl Explorer {
    /// For the `moves` that were played in `position`.
    pub fn new(position: &Position, moves: Vec<Continuation>) -> Self {
        let heading = match moves.iter().map(|it| it.tally.games).sum() {
            0 => "No game went on from here".into(),
            games => format!("Played here in {}", phrases::counted(games, "game")),
        };
        let [x, o] = Player::ALL.map(|player| phrases::side(position.rules(), player));
        Self { heading, columns: ["", "games", x, "draw", o].map(String::from), moves }
    }

    /// The table in columns of even width, with its headings first. It is empty if no game went on.
    pub fn table(&self) -> Vec<String> {
        let figures =
            |&Continuation { cell, tally: Tally { games, x, draws, o } }: &Continuation| {
                let [games, x, draws, o] = [games, x, draws, o].map(|it| it.to_string());
                [cell.to_string(), games, x, draws, o]
            };
        let headings = self.moves.first().map(|_| self.columns.clone());
        let rows = Vec::from_iter(headings.into_iter().chain(self.moves.iter().map(figures)));
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let line = |row: &[String; 5]| {
            let figures = (1..5).map(|column| format!(" {:>1$}", row[column], width(column)));
            format!("{:<3}{}", row[0], String::from_iter(figures))
        };
        rows.iter().map(line).collect()
    }
}
