//! Pairing strategies, as a reader can check them on the board.

use std::cmp::Reverse;

use mnk_rules::{Cell, Outcome, Player, Position, Rules};

use crate::prove::lines;
use crate::support::insertion_sort;

/// Pairs of empty cells that keep one side, the attacker, from ever making a line.
///
/// No cell is in two pairs, and each line that the attacker could still make holds a whole pair. The other side answers
/// a move on one cell of a pair by taking the other, and so needs no search.
///
/// ```
/// use mnk_ai::Pairing;
/// use mnk_rules::Player;
///
/// let pairing = Pairing::against(&"5,5,5".parse()?, Player::X).expect("Hales and Jewett found one");
/// assert_eq!((pairing.first_move(), pairing.pairs().len()), (None, 12));
/// # Ok::<(), mnk_rules::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pairing {
    attacker: Player,
    first_move: Option<Cell>,
    pairs: Vec<[Cell; 2]>,
}

impl Pairing {
    /// Looks for a pairing that stops `attacker`, in a game that is not over. Finding none proves nothing.
    pub fn against(position: &Position, attacker: Player) -> Option<Self> {
        let mover = position.to_move().filter(|_| Self::applies_to(position.rules()))?;
        // A move that wins needs no pairs.
        let is_quiet = |next: Position| next.outcome().and_then(Outcome::winner).is_none();
        let may_play = |cell| mover != attacker && position.after(cell).is_ok_and(is_quiet);
        let (first_move, mut pairs) = lines::pairs(position, attacker, &may_play)?;
        let reading_order = |cell: &Cell| (Reverse(cell.row()), cell.column());
        pairs.iter_mut().for_each(|pair| insertion_sort(pair, reading_order));
        insertion_sort(&mut pairs, |pair| reading_order(&pair[0]));
        Some(Self { attacker, first_move, pairs })
    }

    /// Whether pairs can stop a side under `rules`. A line has to win, and every empty cell has to be legal.
    pub fn applies_to(rules: Rules) -> bool {
        lines::allows_pairing(rules)
    }

    /// The side that is stopped.
    pub fn attacker(&self) -> Player {
        self.attacker
    }

    /// The move that the other side has to make first, if it is to move and the pairs are not enough without one.
    pub fn first_move(&self) -> Option<Cell> {
        self.first_move
    }

    /// The pairs, in reading order. There are none if every line is blocked already.
    pub fn pairs(&self) -> &[[Cell; 2]] {
        &self.pairs
    }
}
