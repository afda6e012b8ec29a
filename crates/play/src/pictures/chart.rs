//! The evaluation of a game as rows of text: x's lead rises above the middle, o's hangs below.

use mnk_ai::Review;
use mnk_rules::Player;

/// Glyphs for a bar that fills none to four quarters of a row.
pub struct Bars {
    rising: [char; 5],
    hanging: [char; 5],
}

/// Block elements. None fills just the upper three quarters.
pub const BLOCKS: Bars =
    Bars { rising: [' ', '▂', '▄', '▆', '█'], hanging: [' ', '▔', '▀', '▀', '█'] };
/// For fonts in which blocks are twice as wide.
pub const BRAILLE: Bars =
    Bars { rising: [' ', '⣀', '⣤', '⣶', '⣿'], hanging: [' ', '⠉', '⠛', '⠿', '⣿'] };
/// For any terminal.
pub const ASCII: Bars =
    Bars { rising: [' ', '_', '.', ':', '#'], hanging: [' ', '\'', '"', ':', '#'] };

/// The lead of x after each move, from -1 to 1.
pub fn leads(review: &Review) -> Vec<f64> {
    let lead = |player, expectation: f64| match player {
        Player::X => 2.0 * expectation - 1.0,
        Player::O => 1.0 - 2.0 * expectation,
    };
    review.moves().iter().map(|m| lead(m.player(), m.expectation().unwrap_or(0.5))).collect()
}

/// Who leads after each move of a game.
pub struct Chart {
    leads: Vec<f64>,
    width: usize,
}

impl Chart {
    /// A chart of at most `width` columns.
    pub fn new(review: &Review, width: usize) -> Self {
        Self::from_leads(leads(review), width)
    }

    fn from_leads(leads: Vec<f64>, width: usize) -> Self {
        let columns_a_move = (width / leads.len().max(1)).clamp(1, 3);
        Self { width: width.min(leads.len() * columns_a_move), leads }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The index of the move that a column shows.
    pub fn move_at(&self, column: usize) -> usize {
        column * self.leads.len() / self.width
    }

    /// The column that shows a move, or the next move that has one.
    pub fn column_of(&self, index: usize) -> usize {
        let moves = self.leads.len().max(1);
        let middle = (index * self.width).div_ceil(moves) + self.width / moves / 2;
        middle.min(self.width.saturating_sub(1))
    }

    /// The `height` rows of one player's half, from the top.
    pub fn half(&self, player: Player, height: usize, bars: &Bars) -> Vec<String> {
        let row = |rows_from_middle: usize| -> String {
            let glyph = |column| {
                let lead = self.leads[self.move_at(column)];
                let quarters = (lead * (4 * height) as f64).round() as isize;
                // A level game draws the axis.
                let (glyphs, quarters) = match player {
                    Player::X => (bars.rising, if quarters == 0 { 1 } else { quarters }),
                    Player::O => (bars.hanging, -quarters),
                };
                glyphs[(quarters - 4 * rows_from_middle as isize).clamp(0, 4) as usize]
            };
            (0..self.width).map(glyph).collect()
        };
        match player {
            Player::X => (0..height).rev().map(row).collect(),
            Player::O => (0..height).map(row).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lead_is_drawn_on_its_own_side() {
        let chart = Chart::from_leads(vec![0.0, 0.5, 1.0, -0.5, -1.0], 5);
        assert_eq!(chart.half(Player::X, 2, &ASCII), ["  #  ", "_##  "]);
        assert_eq!(chart.half(Player::O, 2, &ASCII), ["   ##", "    #"]);
    }

    #[test]
    fn the_pointer_stands_under_its_own_move() {
        for (moves, width) in [(29, 26), (7, 30), (12, 30), (100, 9)] {
            let chart = Chart::from_leads(vec![0.0; moves], width);
            for index in (0..chart.width()).map(|column| chart.move_at(column)) {
                assert_eq!(chart.move_at(chart.column_of(index)), index);
            }
        }
    }

    #[test]
    fn a_long_game_is_squeezed_into_the_width() {
        let chart = Chart::from_leads(vec![0.0; 200], 20);
        assert_eq!((chart.width(), chart.move_at(19), chart.column_of(199)), (20, 190, 19));
    }
}
