//! The words and the buttons beside the board, scene by scene.

use mnk_ai::Level;
use mnk_play::view::{
    BoardValue, GameView, ListView, Moves, Phase, PuzzleStage, PuzzleView, ReplayView, ReviewView,
    Scene, View,
};
use mnk_play::words::phrases;
use mnk_play::{Action, Seating, Setup, Stride, Topic, menu};
use mnk_rules::{Game, Position};
use serde::Serialize;

use super::Control;
use super::menu::{invitation, primers};
use crate::request::Subject;

#[derive(Debug, Default, Serialize)]
pub(super) struct Panel {
    status: String,
    /// Whether a search is awaited.
    is_busy: bool,
    /// Sentences that go under the status.
    notes: Vec<String>,
    /// What the player most likely wants now, the first above all.
    calls: Vec<Control>,
    tools: Vec<Control>,
    /// To the start, back, forward and to the end.
    steps: Vec<Control>,
    /// What a menu holds.
    more: Vec<Control>,
}

impl Panel {
    /// `name` is the one that the game was last saved under.
    pub(super) fn new(view: &View, menu: Setup, name: String) -> Self {
        let mut panel = match &view.scene {
            Scene::Game(it) => game(it, &view.board.position),
            Scene::Setup(value) => setup(menu, value.as_ref()),
            Scene::Review(it) => review(it),
            Scene::Puzzle(it) => puzzle(it),
            Scene::Replay(it) => replay(it.as_ref()),
            Scene::List(it) => list(it),
            Scene::Rules(it) => Panel {
                status: it.heading.clone(),
                notes: vec![it.text.clone()],
                tools: vec![leave("Close")],
                ..Panel::default()
            },
            Scene::Editor => editor(&view.board.position),
        };
        if matches!(view.scene, Scene::Game(_) | Scene::Review(_)) {
            panel.more.push(Control::prompt(Subject::Save, name));
        }
        panel.notes.retain(|note| !note.is_empty());
        panel
    }
}

fn game(game: &GameView, position: &Position) -> Panel {
    let (has_moves, is_moving) = (!game.moves.cells.is_empty(), position.to_move().is_some());
    let shows_values = game.values.is_some();
    let puzzles = Action::List(Topic::Themes(game.setup.rules));
    let undo_question = game.button(&Action::Undo).and_then(|it| it.question.clone());
    let mut tools = vec![
        Control::tool("Undo", "undo", "u", Action::Undo).asking(undo_question),
        Control::tool("Hint", "hint", "t", Action::Hint)
            .only_if(is_moving && game.phase == Phase::Moving && game.has_help),
        Control::tool("Analyse", "analyse", "v", Action::ShowValues(!shows_values))
            .switch(shows_values)
            .only_if(game.has_help),
        match has_moves {
            true => Control::tool("Review", "review", "w", Action::Review).only_if(game.has_help),
            false => Control::tool("Puzzles", "puzzle", "z", puzzles.clone()),
        },
    ];
    tools.extend(game.paused.map(|is_paused| {
        Control::tool("Pause", "pause", "p", Action::TogglePause).switch(is_paused)
    }));

    let mut more = Vec::from_iter(game.buttons.iter().rev().map(Control::from));
    more.extend([
        Control::new("Redo", Action::Redo).key("r"),
        Control::new("Try moves for both sides", Action::Explore).key("x").only_if(game.is_at_game),
        Control::new("Show the next variation", Action::Next).key("/").only_if(game.fork.is_some()),
        Control::new("Solve puzzles on this board", puzzles).key("z"),
    ]);
    if game.setup.seating != Seating::BOTH && !game.is_remote() {
        let levels =
            [("Raise", game.setup.level.above(), "+"), ("Lower", game.setup.level.below(), "-")];
        more.extend(levels.into_iter().filter_map(|(verb, level, key)| {
            let text = format!("{verb} the level to {}", phrases::numbered_level(level?));
            Some(Control::new(text, Action::PlayAt(level?)).key(key))
        }));
    }

    let verdict = game.verdict.as_ref().map(|it| format!("{}{}.", it.text, it.gloss));
    let hint = game.hint.as_ref().map(|it| it.1.clone());
    let standing = game.standing.as_ref().map(|it| it.0.clone());
    let awaited = game.awaits_hint.then(|| "Looking for a hint…".into());
    let (question, absence) = (game.question.clone(), game.absence.clone());
    let notes = [question, game.note.clone(), absence, hint, awaited, verdict, standing];
    Panel {
        status: game.status.clone(),
        is_busy: game.phase == Phase::Thinking,
        notes: notes.into_iter().flatten().collect(),
        calls: game_calls(game),
        tools,
        steps: steps(&game.moves, 0),
        more,
    }
}

fn game_calls(game: &GameView) -> Vec<Control> {
    let button = |action| game.button(&action).map(Control::from);
    match &game.phase {
        _ if game.question.is_some() => vec![
            Control::new("Accept", Action::Answer(true)),
            Control::new("Decline", Action::Answer(false)),
        ],
        Phase::Choosing(sides) => sides.iter().map(Control::from).collect(),
        Phase::Over if game.is_spectated() => vec![],
        Phase::Over => {
            let level = game.standing.as_ref().and_then(|it| it.1).map(|level| {
                Control::new(format!("Try level {}", level.number()), Action::PlayAt(level))
            });
            [Control::new("Rematch", Action::Rematch)].into_iter().chain(level).collect()
        }
        Phase::AiWaiting => vec![Control::new("Next move", Action::LetAiMove)],
        Phase::Thinking => vec![Control::tool("Move now", "hurry", "m", Action::MoveNow)],
        _ => {
            let back = Control::new("Back to the game", Action::ReturnToGame).key("Escape");
            let back = Some(back).filter(|_| !game.is_at_game);
            back.into_iter().chain(button(Action::RetryFrom(0))).collect()
        }
    }
}

/// Through a list of moves, from the position after the `first` so many.
fn steps(moves: &Moves, first: usize) -> Vec<Control> {
    stepping(moves.ply > first, moves.ply < moves.cells.len())
}

fn stepping(has_earlier: bool, has_later: bool) -> Vec<Control> {
    // The most that a 32-bit host can read.
    let end = u32::MAX as usize;
    vec![
        Control::tool("To the start", "first", "Home", Action::GoTo(0)).only_if(has_earlier),
        step("Back", "back", ",", Stride::Back).only_if(has_earlier),
        step("Forward", "forward", ".", Stride::Forward).only_if(has_later),
        Control::tool("To the end", "last", "End", Action::GoTo(end)).only_if(has_later),
    ]
}

fn step(text: &str, icon: &'static str, key: &'static str, stride: Stride) -> Control {
    Control::tool(text, icon, key, Action::Step(stride))
}

fn leave(text: &str) -> Control {
    Control::tool(text, "close", "Escape", Action::Leave)
}

fn setup(setup: Setup, value: Option<&BoardValue>) -> Panel {
    let claim = value.map_or("solving…".into(), |it| format!("{} ({}).", it.claim, it.ground));
    let mut calls = vec![Control::new("Play", Action::Start(setup))];
    if setup.level < Level::Max && setup.seating != Seating::BOTH {
        let text = menu::strongest(setup, value.and_then(|it| it.value));
        calls.push(Control::new(text, Action::Start(Setup { level: Level::Max, ..setup })));
    }
    calls.push(invitation(setup));
    let puzzles = Action::List(Topic::Themes(setup.rules));
    Panel {
        status: "New game".into(),
        notes: vec![format!("{}{claim}", menu::perfect_play(setup))],
        calls,
        tools: vec![Control::tool("Puzzles", "puzzle", "z", puzzles), leave("Cancel")],
        more: primers(setup.rules),
        ..Panel::default()
    }
}

fn review(review: &ReviewView) -> Panel {
    let (moves, is_finished) = (&review.moves, review.summary.is_some());
    let (earlier, later) = (&moves.cells[..moves.ply - 1], &moves.cells[moves.ply..]);
    let has_fault = |moves: &[(_, String)]| moves.iter().any(|(_, sign)| !sign.is_empty());
    let line = review
        .shows_line
        .map(|is_shown| Control::new("The line", Action::ShowLine).key("v").switch(is_shown));
    let retry = Control::new("Retry", Action::RetryFrom(moves.ply - 1));
    let practise = Control::new("Practise", Action::PractiseMistakes).key("z");
    Panel {
        status: format!("Move {} of {}", moves.ply, moves.cells.len()),
        is_busy: !is_finished,
        notes: vec![review.verdict.clone(), review.explanation.clone().unwrap_or_default()],
        calls: [retry, practise.only_if(review.has_mistakes)].into_iter().chain(line).collect(),
        tools: vec![
            step("Last mistake", "up", "[", Stride::SkipBack).only_if(has_fault(earlier)),
            step("Next mistake", "down", "]", Stride::SkipForward).only_if(has_fault(later)),
            leave("Close"),
        ],
        steps: steps(moves, 1),
        more: vec![
            Control::new("Write the review into the game", Action::Annotate).only_if(is_finished),
            Control::new("Step through the search of this position", Action::Replay).key("*"),
            Control::new("Show or hide the move numbers", Action::ToggleNumbers).key("#"),
        ],
    }
}

fn puzzle(puzzle: &PuzzleView) -> Panel {
    let (is_open, is_tried) = (puzzle.stage == PuzzleStage::Open, !puzzle.trial.is_empty());
    let status = match puzzle.stage {
        PuzzleStage::Failed => "No puzzle".into(),
        PuzzleStage::Finished => "Done".into(),
        _ => puzzle.status.clone(),
    };
    let tools = vec![
        Control::tool("Hint", "hint", "t", Action::Hint).only_if(is_open),
        Control::tool("Solution", "review", "v", Action::ShowLine).only_if(is_open),
        Control::tool("Skip", "last", "z", Action::Next).only_if(is_open),
        leave("Close"),
    ];
    let more = vec![
        Control::new("Explore this position", Action::Explore)
            .key("x")
            .only_if(puzzle.solver.is_some()),
        Control::new("Shorter puzzles", Action::Shorten).key("-").only_if(puzzle.is_seeded),
        Control::new("Longer puzzles", Action::Deepen).key("+").only_if(puzzle.is_seeded),
    ];
    let hint = puzzle.hint.clone().filter(|_| is_open).map(|(_, hint)| hint);
    Panel {
        status,
        is_busy: puzzle.stage == PuzzleStage::Making || (is_tried && puzzle.message.is_empty()),
        notes: vec![
            puzzle.teaching.clone(),
            puzzle.reply.clone(),
            puzzle.message.clone(),
            hint.unwrap_or_default(),
        ],
        calls: Vec::from_iter(match puzzle.stage {
            PuzzleStage::Open => is_tried.then(|| Control::new("Try again", Action::Undo).key("u")),
            PuzzleStage::Making => None,
            PuzzleStage::Finished => Some(Control::new("Back", Action::Leave)),
            _ => Some(Control::new("Next", Action::Next).key("z")),
        }),
        tools,
        more,
        ..Panel::default()
    }
}

fn list(list: &ListView) -> Panel {
    let verb = list.verb.iter().filter(|_| list.has_previews);
    let pick = verb.map(|verb| Control::new(verb, Action::Pick(list.selected)));
    let note = format!("{} {}", list.note, list.filter.as_deref().unwrap_or_default());
    let filter = list.filter.clone().map(|filter| Control::prompt(Subject::Filter, filter));
    let (has_earlier, has_later) = (list.first > 0, list.first + list.rows.len() < list.total);
    let mut steps = stepping(has_earlier, has_later);
    steps[1] = step("Previous page", "back", ",", Stride::SkipBack).only_if(has_earlier);
    steps[2] = step("Next page", "forward", ".", Stride::SkipForward).only_if(has_later);
    Panel {
        status: list.heading.clone(),
        is_busy: list.is_busy,
        notes: vec![note.trim().into()],
        calls: pick.chain(filter).collect(),
        tools: vec![leave("Close")],
        steps: if has_earlier || has_later { steps } else { vec![] },
        ..Panel::default()
    }
}

fn replay(replay: Option<&ReplayView>) -> Panel {
    let has = |quality: fn(&ReplayView) -> bool| replay.is_some_and(quality);
    Panel {
        status: replay.map_or("Searching".into(), |it| it.status.clone()),
        is_busy: replay.is_none(),
        notes: Vec::from_iter(replay.map(|it| it.sentence.clone())),
        calls: vec![],
        tools: vec![
            Control::tool("Algorithm", "swap", "a", Action::Next),
            Control::tool("Shallower", "minus", "-", Action::Shorten),
            Control::tool("Deeper", "plus", "+", Action::Deepen),
            leave("Close"),
        ],
        steps: stepping(has(|it| it.index > 0), replay.is_some()),
        more: vec![
            step("Go to the next cut-off", "", "n", Stride::CutOff).only_if(has(|it| it.prunes)),
            step("Skip over this move's search", "", "]", Stride::SkipForward),
            step("Skip back", "", "[", Stride::SkipBack),
            step("Finish this position, and back up", "", "b", Stride::Out),
            Control::new("Show a pairing", Action::NextPairing)
                .key("d")
                .only_if(has(|it| it.has_pairs)),
            Control::new("Save the tree, with its values blank", Action::BlankTree).key("s"),
        ],
    }
}

fn editor(position: &Position) -> Panel {
    let [side, other] =
        [position.side(), !position.side()].map(|it| phrases::side(position.rules(), it));
    let start = Action::StartFrom(Game::from_position(position.clone()).into());
    let clear = Control::tool("Clear", "bin", "Delete", Action::Delete)
        .asking(Some("Clear the board?".into()));
    Panel {
        status: format!("Placing {side}"),
        notes: vec![format!("Tap to place a piece or to remove it. The first move is {side}'s.")],
        calls: vec![Control::new("Play from here", start).key("s")],
        tools: vec![
            Control::tool(&format!("Place {other}"), "swap", "t", Action::Pass),
            clear,
            leave("Cancel"),
        ],
        ..Panel::default()
    }
}
