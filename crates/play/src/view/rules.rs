//! The rules of a game on one screen.

use mnk_rules::variant::Goal;
use mnk_rules::{Pieces, Player, Position, Rules};
use serde::{Deserialize, Serialize};

use super::{Board, Parts, Scene};
use crate::menu;
use crate::words::phrases;

/// A longer line makes too large a picture.
const LONGEST_DRAWN: usize = 6;

/// Each foul, and a board of renju on which x has it on one cell.
const FOULS: [(&str, &str); 3] = [
    ("Two open threes at once.", "6,6,5+renju ....../...x../...x../.xx.../....../...... x"),
    ("Two fours at once.", "5,5,5+renju ...x./...x./...x./xxx../..... x"),
    ("Six or more in a row.", "8,1,5+renju .xxx.xx. x"),
];

/// The rules of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesView {
    /// "How to play Connect Four".
    pub heading: String,
    /// How a turn goes and how a game ends, in a few sentences.
    pub text: String,
    /// The pictures.
    pub figures: Vec<Figure>,
}

/// A small picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    /// What it shows.
    pub caption: String,
    /// From the top, each a run of `x`, `o`, `.` for an empty cell and `#` for a foul.
    pub rows: Vec<String>,
}

impl Figure {
    fn new(caption: &str, position: &Position) -> Self {
        let sign = |cell| {
            position.get(cell).map_or(position.foul_at(cell).map_or('.', |_| '#'), Player::symbol)
        };
        let signs = Vec::from_iter(position.rules().cells().map(sign));
        Self {
            caption: caption.into(),
            rows: signs.chunks(position.rules().width()).map(String::from_iter).collect(),
        }
    }

    fn row(caption: &str, ends: char, length: usize) -> Self {
        Self { caption: caption.into(), rows: vec![format!("{ends}{}{ends}", "x".repeat(length))] }
    }
}

pub(super) fn view(rules: Rules) -> Parts {
    let view = RulesView {
        heading: format!("How to play: {}", phrases::game(rules)),
        text: text(rules),
        figures: figures(rules),
    };
    ("rules", Board::new(&menu::sample(rules), None), Scene::Rules(view))
}

fn text(rules: Rules) -> String {
    let (pieces, k, goal) = (Pieces::of(rules), rules.k(), rules.variant().goal);
    let [x, o] = Player::ALL.map(|player| pieces.name(player));
    let turn = match pieces {
        Pieces::Marks => "mark an empty cell",
        Pieces::Stones => "put a stone on an empty crossing",
        Pieces::Discs => "drop a disc into a column, where it falls to the lowest empty cell",
    };
    let ending = if goal == Goal::AvoidLine { "loses" } else { "wins" };
    let first = phrases::capitalized(x);
    let detail = match goal {
        Goal::MakeLineWithoutFoul => format!(
            "To make up for moving first, {x} may not play a foul, unless the same move makes exactly {k}. \
             The cells of fouls are marked. There are none for {o}, who wins with a longer line too."
        ),
        Goal::AvoidLine => "So keep your own marks apart.".into(),
        _ => phrases::rule(rules).1,
    };
    format!(
        "{first} moves first. The players take turns to {turn}. Whoever first has {k} in a row, across, up or along a \
         diagonal, {ending}. {detail} A full board is a draw."
    )
}

fn figures(rules: Rules) -> Vec<Figure> {
    let (k, goal) = (rules.k(), rules.variant().goal);
    let small = Rules::new(rules.width().min(k), rules.height().min(k), k)
        .expect("it is no larger than the board");
    let line = menu::sample(menu::variant(small, rules.rule(), rules.has_gravity()));
    if k > LONGEST_DRAWN || line.winning_line().next().is_none() {
        return vec![];
    }
    let result = if goal == Goal::AvoidLine { "loses" } else { "wins" };
    let mut figures = vec![Figure::new(&format!("{k} in a row {result}."), &line)];
    let (too_long, enclosed) = (
        Figure::row("This is too long.", '.', k + 1),
        Figure::row("This is blocked at both ends.", 'o', k),
    );
    match goal {
        Goal::MakeLine | Goal::AvoidLine => {}
        Goal::MakeExactLine => figures.push(too_long),
        Goal::MakeUnenclosedLine => figures.extend([too_long, enclosed]),
        Goal::MakeUnenclosedOrLongLine => figures.push(enclosed),
        Goal::MakeLineWithoutFoul => {
            let foul = |(caption, board): (_, &str)| {
                Figure::new(
                    &format!("Foul: {}", str::to_lowercase(caption)),
                    &board.parse().expect("it is a position"),
                )
            };
            figures.extend(FOULS.into_iter().filter(|_| k == Rules::RENJU.k()).map(foul));
        }
    }
    figures
}
