//! Pairings, which show on the board why a side can never get a line.

use mnk_ai::Pairing;
use mnk_rules::{Cell, Player, Position};
use serde::Serialize;

use super::drawing;
use crate::words::{lines, phrases};

/// The pairings that are found for a position, against x and then against o.
#[derive(Clone, Debug)]
pub struct Pairings {
    position: Position,
    found: Vec<Pairing>,
}

impl Pairings {
    /// Looks for them.
    pub fn of(position: &Position) -> Self {
        let found = Player::ALL.into_iter().filter_map(|side| Pairing::against(position, side));
        Self { position: position.clone(), found: found.collect() }
    }

    /// Those that have something to draw. One that stops both sides is given once.
    pub fn to_draw(&self) -> Vec<Pairing> {
        let wanted = self.found.iter().take(if self.are_same() { 1 } else { 2 });
        wanted.filter(|pairing| has_content(pairing)).cloned().collect()
    }

    /// Whether both sides are stopped, and there is something to draw.
    pub(crate) fn show_a_draw(&self) -> bool {
        self.found.len() == 2 && self.found.iter().any(has_content)
    }

    fn are_same(&self) -> bool {
        matches!(&self.found[..], [x, o] if has_content(x) && (x.first_move(), x.pairs()) == (o.first_move(), o.pairs()))
    }

    /// What the drawings show, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = vec![];
        if self.found.iter().any(|pairing| !pairing.pairs().is_empty()) {
            notes.push("Each line that is still open holds both cells of a pair.".to_owned());
            notes.push("Whenever one is taken, the defender takes the other.".to_owned());
        }
        let blocked = self.found.iter().filter(|it| !has_content(it)).map(Pairing::attacker);
        notes.extend(blocked.map(|side| format!("Every line of {side} is blocked already.")));
        notes.push(match &self.found[..] {
            [] if self.position.outcome().is_some() => "The game is over.".into(),
            [] if !Pairing::applies_to(self.position.rules()) => {
                "Pairs cannot block lines under these rules.".into()
            }
            [] => "No pairing was found. That proves nothing.".into(),
            [one] => format!("So {} cannot win.", one.attacker()),
            _ if self.are_same() => "The same pairs stop o, so the game is a draw.".into(),
            _ => "So neither side can win: the game is a draw.".into(),
        });
        notes
    }

    /// The boards and the notes. The last line has no line feed.
    pub fn to_text(&self) -> String {
        let board = |pairing: &Pairing| {
            let position = lines::end(&self.position, pairing.first_move().as_slice());
            let board =
                drawing::with_labels(&position, |cell| Some(number(pairing, cell)?.to_string()));
            format!("{}:\n\n{board}\n\n", caption(pairing))
        };
        String::from_iter(self.to_draw().iter().map(board)) + &self.notes().join("\n")
    }
}

fn has_content(pairing: &Pairing) -> bool {
    pairing.first_move().is_some() || !pairing.pairs().is_empty()
}

/// The number of the pair that `cell` is in, from 1.
pub(crate) fn number(pairing: &Pairing, cell: Cell) -> Option<usize> {
    pairing.pairs().iter().position(|pair| pair.contains(&cell)).map(|index| index + 1)
}

/// "o stops x with b2 and 3 pairs".
pub(crate) fn caption(pairing: &Pairing) -> String {
    let count = pairing.pairs().len();
    let pairs = (count > 0).then(|| phrases::counted(count, "pair"));
    let means =
        Vec::from_iter(pairing.first_move().map(|cell| cell.to_string()).into_iter().chain(pairs));
    format!("{} stops {} with {}", !pairing.attacker(), pairing.attacker(), means.join(" and "))
}

impl Serialize for Pairings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            against: Player,
            first_move: Option<Cell>,
            pairs: Vec<[Cell; 2]>,
        }
        serializer.collect_seq(self.found.iter().map(|pairing| Fields {
            against: pairing.attacker(),
            first_move: pairing.first_move(),
            pairs: pairing.pairs().to_vec(),
        }))
    }
}
