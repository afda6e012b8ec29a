//! The board, cell by cell.

use mnk_ai::Value;
use mnk_play::view::{Board, Label, Phase, PuzzleStage, Scene, View};
use mnk_play::words::phrases;
use mnk_play::{Action, keys, menu};
use mnk_rules::escape::truncate;
use mnk_rules::{Cell, Markup, Pieces, Player, Position};
use serde::Serialize;

use crate::request::Request;

#[derive(Debug, Serialize)]
pub(super) struct Grid {
    /// `marks`, `stones` or `discs`.
    pieces: &'static str,
    /// What x and o are called.
    sides: [&'static str; 2],
    width: usize,
    /// Row by row, from the top left.
    spots: Vec<Spot>,
    /// Whose piece a tap would place, while that is wanted.
    mover: Option<Player>,
    last_move: Option<Cell>,
    /// In order along the line.
    winning_line: Vec<Cell>,
    /// While the board shows moves that are not played, any tap does this.
    dismissal: Option<Request>,
}

#[derive(Debug, Serialize)]
struct Spot {
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    stone: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Badge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    markup: Option<Badge>,
    /// What a tap does.
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Action>,
}

/// A label as it is drawn, and as it is spoken.
#[derive(Debug, Serialize)]
struct Badge {
    kind: &'static str,
    text: String,
    words: String,
    is_best: bool,
}

impl Grid {
    /// The board of `view`, after the moves of any `preview`.
    pub(super) fn new(view: &View, preview: Option<&[Cell]>) -> Self {
        let position = &view.board.position;
        let (line, dismissal) = match &view.scene {
            Scene::Puzzle(it) if !it.trial.is_empty() => (Some(&*it.trial), Action::Undo.into()),
            _ => (preview, Request::Preview(None)),
        };
        let (takes_taps, is_open) = match &view.scene {
            Scene::Game(game) => (game.phase != Phase::Over, game.phase == Phase::Moving),
            Scene::Puzzle(puzzle) => (puzzle.stage == PuzzleStage::Open, true),
            Scene::Editor => (true, true),
            _ => (false, false),
        };
        let is_editing = matches!(view.scene, Scene::Editor);
        let takes_taps =
            takes_taps && line.is_none() && (is_editing || position.to_move().is_some());
        let board = match &view.scene {
            Scene::Setup(_) => Board::new(&menu::sample(position.rules()), None),
            _ => line.map_or_else(|| view.board.clone(), |line| view.board.after(line)),
        };
        let spot = |cell| Spot {
            cell,
            stone: board.position.get(cell),
            number: board.numbered.iter().flatten().position(|&it| it == cell).map(|it| it + 1),
            label: badge(view, &board, cell),
            markup: board.markup.iter().find(|it| it.0 == cell).map(|it| markup(&it.1)),
            action: takes_taps.then(|| tap(position, cell, is_editing)),
        };
        Self {
            pieces: match Pieces::of(position.rules()) {
                Pieces::Marks => "marks",
                Pieces::Stones => "stones",
                Pieces::Discs => "discs",
            },
            sides: Player::ALL.map(|player| phrases::side(position.rules(), player)),
            width: position.rules().width(),
            spots: position.rules().cells().map(spot).collect(),
            mover: (takes_taps && is_open).then(|| position.side()),
            last_move: board.last_move,
            winning_line: board.winning_line,
            dismissal: line.map(|_| dismissal),
        }
    }
}

fn tap(position: &Position, cell: Cell, is_editing: bool) -> Action {
    match position.rules().has_gravity() {
        true if is_editing && position.get(cell).is_some() => Action::Remove(cell),
        true => Action::Play(keys::drop_cell(position, cell.column())),
        false => Action::Play(cell),
    }
}

fn markup(markup: &Markup) -> Badge {
    let (kind, text) = match markup {
        Markup::Label(text) => ("label", text.chars().take(4).collect()),
        Markup::Circle => ("circle", String::new()),
        Markup::Square => ("square", String::new()),
        Markup::Triangle => ("triangle", String::new()),
        Markup::Cross => ("cross", String::new()),
    };
    let words = format!("marked {}", truncate(&markup.to_string(), 80));
    Badge { kind, text, words, is_best: false }
}

fn badge(view: &View, board: &Board, cell: Cell) -> Option<Badge> {
    if let Some((_, why)) = board.forbidden.iter().find(|it| it.0 == cell) {
        return Some(Badge { kind: "foul", text: "×".into(), words: why.clone(), is_best: false });
    }
    let entry = || view.game()?.analysis.as_ref()?.get(cell);
    // A page has room for the value where a terminal shows the rank.
    let label = match board.label(cell)? {
        rank @ Label::Rank(_) => entry().and_then(Label::of).unwrap_or(rank),
        label => label,
    };
    let (kind, words) = match label {
        Label::Key(_) | Label::Forbidden => return None,
        Label::Proved(value, _) => {
            let kind = match value {
                Value::Win => "win",
                Value::Draw => "draw",
                Value::Loss => "loss",
            };
            (kind, format!("proved {}", label.text(usize::MAX)))
        }
        Label::Estimate(percent) => ("estimate", format!("estimated {percent}%")),
        Label::Rank(rank) => ("estimate", format!("choice {rank}")),
        Label::Branch => ("branch", "a variation".into()),
        Label::Advice => ("advice", "hint".into()),
        Label::Better => ("advice", "better".into()),
        Label::BackedUp(worth) => ("figure", format!("value {}", worth.in_words())),
        Label::Offer(_) => ("branch", "offered".into()),
        Label::Played(games) => {
            ("figure", format!("played in {}", phrases::counted(games, "game")))
        }
        Label::Pruned => ("pruned", "pruned".into()),
        Label::Pair(number) => ("figure", format!("pair {number}")),
    };
    let text = match label {
        Label::Proved(value, Some(moves)) => format!("{}{moves}", phrases::initial(value)),
        Label::Proved(value, None) => phrases::initial(value).into(),
        Label::Estimate(percent) => percent.to_string(),
        _ => label.text(4).trim().replace("hint", "!").replace(">=", "≥").replace("<=", "≤"),
    };
    let best = view.game().and_then(|game| Some(game.lines.first()?.pv[0]));
    Some(Badge { kind, text, words, is_best: best == Some(cell) })
}
