//! The boxes that lie over a screen: the keys, lists of commands, prompts and questions.

use mnk_play::Objection;
use mnk_play::view::{Button, ListView, Scene};
use mnk_rules::escape::escape;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Clear;

use crate::tui::command::Command;
use crate::tui::painter::{Painter, centred, wrapped};
use crate::tui::state::{App, Dialog, Prompt, Subject};
use crate::tui::theme::Tone;

const WIDTH: u16 = 62;
/// More characters on either side of the caret than a box has room for.
const AROUND_CARET: usize = 4000;

type Keys = &'static [(&'static str, &'static str)];

const CHOOSING_A_CELL: Keys = &[
    ("arrows hjkl", "move the cursor; enter or space plays"),
    ("click", "play that cell; on 3x3, so do 1 to 9"),
    ("b2 enter", "play by name; past o, type Q3 or :q3"),
];
const CHOOSING_A_COLUMN: Keys = &[
    ("left right", "move the cursor; enter or space drops a disc"),
    ("click", "drop a disc in that column"),
    ("4 d", "so does its digit, its letter, or d1 and enter"),
];
const PLAY: Keys = &[
    ("u r", "undo, redo"),
    (", . home end", "step; a move in the past starts a variation"),
    ("/ ! del", "next variation; make it the game; delete"),
    (";", "read or write a comment"),
    ("t", "a hint, and the reason for it"),
    ("v tab #", "values; preview the best lines; move numbers"),
    ("x", "explore: try moves for both sides, then return"),
    ("w", "review: where did the game turn?"),
    ("z *", "puzzles on this board; watch minimax search"),
    ("enter + -", "make the AI move; rematch, a level up or down"),
    ("p", "pause the clocks, or AI against AI"),
    ("y", "more: rules, lessons, labels, clocks, resign"),
    ("s", "save by name; every move is saved anyway"),
    ("esc", "new game, other boards, saved games"),
];
const WITH_A_FRIEND: Keys = &[
    ("@", "the link for your friend, or for spectators"),
    ("y", "answer an offer; or resign, draw, your name"),
    ("u enter", "ask to take a move back; offer a rematch"),
    (", . home end", "step; a move in the past starts a variation"),
    ("x ; #", "explore; comment; move numbers"),
    ("w v t", "after the game: review, values, a hint"),
    ("s", "save by name; every move is saved anyway"),
    ("esc", "other games; this one goes on without you"),
];
const MENU: Keys = &[
    ("up down", "choose a setting"),
    ("left right", "change it; a number can be typed"),
    ("enter", "start a new game"),
    ("m", "start it against the highest level"),
    ("c", "continue your game"),
    ("r t", "the rules of this game; lessons"),
    ("z", "puzzles on this board, and sheets to print"),
    ("o", "your games, finished or not"),
    ("paste", "open a position or a record, on any screen"),
];
const REVIEW: Keys = &[
    ("left right", "step through the moves"),
    ("up down", "jump between mistakes"),
    ("?? ? ?!", "a proved mistake; a blunder; a weak move"),
    ("v", "show the line that punishes this move"),
    ("enter", "play on from just before this move"),
    ("z", "your mistakes, as puzzles"),
    ("#", "move numbers"),
    ("*", "watch minimax search this position"),
    ("s", "save, with comments and the better lines"),
    ("esc", "back to the game"),
];
const SEARCH: Keys = &[
    ("left right", "step through the search; home and end jump"),
    ("up down", "the same, passing over what lies deeper"),
    ("b", "finish this position, and back its value up"),
    ("n", "go to the next cut-off"),
    ("+ -", "search deeper, or less deep"),
    ("a", "another algorithm: table, symmetry, minimax"),
    ("d", "draw pairs of cells that block every line"),
    ("s", "save the tree to print, with the values blank"),
    ("esc", "back to the game or the review"),
];
const EDITOR: Keys = &[
    ("t", "give the turn to the other side"),
    ("backspace", "remove a stone; so does placing it again"),
    ("del", "clear the board"),
    ("s", "start a game from this position"),
    ("esc", "back to the game, as it was"),
];
const PUZZLES: Keys = &[
    ("t", "a nudge, and then the right move"),
    ("v", "show the solution as a line"),
    ("x", "explore the position, or save it"),
    ("z", "another puzzle"),
    ("+ -", "longer or shorter puzzles"),
    ("esc", "back to the list or the review"),
];
const LIST: Keys = &[
    ("up down", "choose a row; pgup and pgdn pass ten"),
    ("enter", "open it"),
    ("/", "filter a list of games"),
    ("esc", "back"),
];
const SAVED_GAMES: Keys = &[
    ("up down", "choose a game; pgup and pgdn pass ten"),
    ("enter", "open it"),
    ("/", "search by player, date, opening or result"),
    ("del", "delete it"),
    ("esc", "back to the menu"),
];
const EVERYWHERE: Keys = &[("q ctrl-c", "quit")];

pub(super) fn draw(dialog: &Dialog, app: &App, painter: &mut Painter) {
    let (window, theme) = (painter.window(), painter.theme);
    let width = WIDTH.min(window.width) - 2;
    // The row that must be on show, or for the keys the first row that is.
    let (title, text, row) = match dialog {
        Dialog::Invitation => return super::invitation::draw(app, painter),
        Dialog::Help(scroll) => ("Keys".to_owned(), help(app, painter), *scroll),
        Dialog::List { title, items, selected } => {
            ((*title).to_owned(), list(items, *selected, width, painter), *selected as u16)
        }
        Dialog::Prompt(prompt) => prompt_box(prompt, width, painter),
        Dialog::Question(question, _) => ("Confirm".to_owned(), question.clone().bold().into(), 0),
    };
    let text = wrapped(text);
    let answers = if matches!(dialog, Dialog::Question(..)) { 2 } else { 0 };
    let height = text.line_count(width) as u16 + answers;
    // A blank band sets the box off from whatever it covers.
    painter.render(centred(window, window.width, height + 6), Clear);
    let area = centred(window, WIDTH, height + 4);
    let inner = area.inner(Margin::new(1, if area.height < height + 4 { 1 } else { 2 }));
    let hidden = height.saturating_sub(inner.height);
    for y in [area.y, area.bottom() - 1] {
        painter.buffer.set_style(Rect { y, height: 1, ..area }, theme.bar());
    }
    painter.put(inner.x, area.y, &title, theme.bar().bold());
    let footer = if hidden > 0 { "arrows scroll, esc closes" } else { "esc closes" };
    painter.put(inner.right() - footer.len() as u16, area.bottom() - 1, footer, theme.bar());
    let scroll = match dialog {
        Dialog::Help(_) => row.min(hidden),
        _ => row.saturating_sub(inner.height / 2).min(hidden),
    };
    painter.render(inner, text.scroll((scroll, 0)));
    // A stray click must not throw typed text away.
    let is_typing = matches!(dialog, Dialog::Prompt(_));
    painter.on_click(window, if is_typing { Command::GoTo(usize::MAX) } else { Command::Back });
    match dialog {
        Dialog::List { items, .. } => {
            for (row, index) in inner.rows().zip(scroll.into()..items.len()) {
                painter.on_click(row, Command::Choose(index));
            }
        }
        Dialog::Question(..) => {
            for (x, key, answer) in [(inner.x, 'y', " yes"), (inner.x + 8, 'n', " no")] {
                let button = Rect::new(x, inner.bottom() - 1, 6, 1);
                let key_span = painter.span(key, Tone::Accent).bold();
                painter.render(button, Line::from(vec![key_span, answer.into()]));
                painter.on_click(button, Command::Type(key));
            }
        }
        Dialog::Help(_) | Dialog::Prompt(_) | Dialog::Invitation => {}
    }
}

fn help(app: &App, painter: &Painter) -> Text<'static> {
    let has_gravity = app.position().is_some_and(|position| position.rules().has_gravity());
    let choosing = if has_gravity { CHOOSING_A_COLUMN } else { CHOOSING_A_CELL };
    let groups: &[Keys] = match app.view.scene {
        Scene::Setup(_) if app.saved_games.is_some() => &[SAVED_GAMES, EVERYWHERE],
        Scene::Setup(_) => &[MENU, EVERYWHERE],
        Scene::Game(ref game) if game.is_remote() => &[choosing, WITH_A_FRIEND, EVERYWHERE],
        Scene::Game(_) => &[choosing, PLAY, EVERYWHERE],
        Scene::Review(_) => &[REVIEW, EVERYWHERE],
        Scene::Replay(_) => &[SEARCH, EVERYWHERE],
        Scene::List(_) => &[LIST, EVERYWHERE],
        Scene::Rules(_) => &[&[("esc", "back")], EVERYWHERE],
        Scene::Editor => &[choosing, EDITOR, EVERYWHERE],
        Scene::Puzzle(_) => &[choosing, PUZZLES, EVERYWHERE],
    };
    let line = |(keys, action): (&str, &'static str)| {
        Line::from(vec![painter.span(format!("{keys:<14}"), Tone::Accent).bold(), action.into()])
    };
    groups.concat().into_iter().map(line).collect()
}

fn list(items: &[(char, Button)], selected: usize, width: u16, painter: &Painter) -> Text<'static> {
    let line = |(index, (key, Button { text, .. })): (usize, &(char, Button))| {
        let pointer = if index == selected { painter.theme.glyphs().right } else { " " };
        // One row each, so that a click finds its item.
        let text = String::from_iter(text.chars().take(usize::from(width) - 5));
        let text = if index == selected { text.bold() } else { text.into() };
        Line::from(vec![painter.span(format!("{pointer} {key}  "), Tone::Accent).bold(), text])
    };
    items.iter().enumerate().map(line).collect()
}

/// The title and the text of a prompt, and the row that its caret is in.
fn prompt_box(prompt: &Prompt, width: u16, painter: &Painter) -> (String, Text<'static>, u16) {
    let (title, label, advice) = match prompt.subject {
        Subject::Save => {
            ("Save as".to_owned(), "Name: ", "Letters, digits, spaces, - and _. Enter saves.")
        }
        Subject::Rescue => (
            "Quitting would lose a game".to_owned(),
            "Save it in: ",
            "Enter saves it in this new file and quits. Ctrl-C quits without it, and Esc goes back.",
        ),
        Subject::Comment => ("Comment".to_owned(), "", "Enter keeps it."),
        Subject::Player(player) => (
            format!("Who plays {}?", painter.theme.pieces.name(player)),
            "Name: ",
            "Enter keeps it.",
        ),
        Subject::Markup => (
            "Label or mark a cell".to_owned(),
            "",
            "A cell, and then a label, circle, square, triangle or cross. A cell alone is cleared.",
        ),
        Subject::Filter => ("Filter".to_owned(), "", ListView::FILTER_ADVICE),
        Subject::Clock => {
            ("Clocks".to_owned(), "Time: ", "A time each and an increment, as in 5m+3s, or off.")
        }
    };
    let (before, after) = prompt.text.split_at(prompt.caret);
    let before = String::from_iter(&before[before.len().saturating_sub(AROUND_CARET)..]);
    let after = String::from_iter(after.iter().take(AROUND_CARET));
    let lines = |text: String| {
        Text::from_iter(text.split('\n').map(|line| escape(line.replace('\t', " "))))
    };
    let row = wrapped(lines(format!("{label}{before}_"))).line_count(width) as u16 - 1;
    let mut text = lines(format!("{label}{before}_{after}"));
    text.push_line(match &prompt.objection {
        None => painter.span(advice, Tone::Muted),
        Some(Objection::Failed(cause)) => painter.span(escape(cause), Tone::Bad),
        Some(Objection::Taken(why)) => {
            painter.span(format!("{why}Enter again replaces that game."), Tone::Accent).bold()
        }
    });
    (title, text, row)
}
