//! The boxes that lie over a screen: the keys, and the prompt for a name.

use mnk_rules::escape::escape;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Clear;

use crate::tui::command::Command;
use crate::tui::painter::{Painter, centred, wrapped};
use crate::tui::state::{App, Dialog, NamePrompt, Screen};
use crate::tui::theme::Tone;

const WIDTH: u16 = 62;

type Keys = &'static [(&'static str, &'static str)];

const CHOOSING_A_CELL: Keys = &[
    ("arrows hjkl", "move the cursor; enter or space plays"),
    ("click", "play that cell; on 3x3, so do 1 to 9"),
    ("b2 enter", "play by name; past o, type Q3 or :q3"),
];
const CHOOSING_A_COLUMN: Keys = &[
    ("left right", "move the cursor; enter or space drops a disc"),
    ("click", "drop a disc in that column"),
    ("4 d", "so does its digit or letter; past o, a capital"),
];
const PLAY: Keys = &[
    ("u r", "undo, redo"),
    (", . home end", "step through the moves"),
    ("t", "a hint, and the reason for it"),
    ("v", "the value of every move, and the best line"),
    ("x", "explore: try moves for both sides, then return"),
    ("w", "review: where did the game turn?"),
    ("z", "puzzles on this board"),
    ("enter", "make the AI move now; after a game, rematch"),
    ("p", "pause AI against AI; enter then steps"),
    ("s", "save by name; every move is saved anyway"),
    ("esc", "new game, other boards, saved games"),
];
const MENU: Keys = &[
    ("up down", "choose a setting"),
    ("left right", "change it; a number can be typed"),
    ("enter", "start a new game"),
    ("c", "continue your game"),
    ("z", "puzzles on this board"),
    ("o", "open a saved game"),
];
const REVIEW: Keys = &[
    ("left right", "step through the moves"),
    ("up down", "jump between mistakes"),
    ("?? ?!", "a proved mistake; a move that looks weak"),
    ("enter", "play on from just before this move"),
    ("esc", "back to the game"),
];
const PUZZLES: Keys = &[
    ("t", "show the right move"),
    ("z", "another puzzle"),
    ("+ -", "longer or shorter puzzles"),
    ("esc", "back to the menu"),
];
const SAVED_GAMES: Keys = &[
    ("up down", "choose a game"),
    ("enter", "open it"),
    ("del", "delete it"),
    ("esc", "back to the menu"),
];
const EVERYWHERE: Keys = &[("q ctrl-c", "quit")];

pub(super) fn draw(dialog: &Dialog, app: &App, painter: &mut Painter<'_>) {
    let (title, text, scroll) = match dialog {
        Dialog::Help(scroll) => ("Keys", help(app, painter), *scroll),
        Dialog::Name(prompt) => ("Save as", name(prompt, painter), 0),
    };
    let (window, theme) = (painter.window(), painter.theme);
    let text = wrapped(text);
    let height = text.line_count(WIDTH.min(window.width) - 2) as u16;
    // A blank band sets the box off from whatever it covers.
    painter.render(centred(window, window.width, height + 6), Clear);
    let area = centred(window, WIDTH, height + 4);
    let inner = area.inner(Margin::new(1, if area.height < height + 4 { 1 } else { 2 }));
    let hidden = height.saturating_sub(inner.height);
    for y in [area.y, area.bottom() - 1] {
        painter.buffer.set_style(Rect { y, height: 1, ..area }, theme.bar());
    }
    painter.put(inner.x, area.y, title, theme.bar().bold());
    let footer = if hidden > 0 { "arrows scroll, esc closes" } else { "esc closes" };
    painter.put(inner.right() - footer.len() as u16, area.bottom() - 1, footer, theme.bar());
    painter.render(inner, text.scroll((scroll.min(hidden), 0)));
    painter.on_click(window, Command::Back);
}

fn help(app: &App, painter: &Painter<'_>) -> Text<'static> {
    let has_gravity = app.position().is_some_and(|position| position.rules().has_gravity());
    let choosing = if has_gravity { CHOOSING_A_COLUMN } else { CHOOSING_A_CELL };
    let groups: &[Keys] = match app.screen {
        Screen::Menu => &[MENU, EVERYWHERE],
        Screen::Play => &[choosing, PLAY, EVERYWHERE],
        Screen::Review(_) => &[REVIEW, EVERYWHERE],
        Screen::Puzzles(_) => &[choosing, PUZZLES, EVERYWHERE],
        Screen::SavedGames(_) => &[SAVED_GAMES, EVERYWHERE],
    };
    let line = |(keys, action): (&str, &'static str)| {
        Line::from(vec![painter.span(format!("{keys:<14}"), Tone::Accent).bold(), action.into()])
    };
    groups.concat().into_iter().map(line).collect()
}

fn name(prompt: &NamePrompt, painter: &Painter<'_>) -> Text<'static> {
    let advice = if prompt.replacing {
        painter.span("That name is taken. Enter again replaces that game.", Tone::Accent).bold()
    } else {
        painter.span("Letters, digits, spaces, - and _. Enter saves.", Tone::Muted)
    };
    let mut text =
        Text::from(vec![Line::from(format!("Name: {}_", escape(&prompt.name))), advice.into()]);
    if let Some(lost) = prompt.lost.as_ref().filter(|_| prompt.replacing) {
        text.push_line(painter.span(format!("The save drops {lost}."), Tone::Bad));
    }
    text
}
