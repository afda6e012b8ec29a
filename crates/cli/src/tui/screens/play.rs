//! The game: the board, and beside it the players, what is proved, and the moves.

use mnk_ai::Analysis;
use mnk_play::Action;
use mnk_play::view::{Explorer, GameView, Phase};
use mnk_play::words::phrases;
use mnk_rules::Outcome;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::{analysis, players, variations};
use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::App;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Page, Shortcut, mark, typed};

const UNDO: Shortcut = ("u", "undo");
const VALUES: Shortcut = ("v", "values");
const STEP: Shortcut = (", .", "step");

pub(super) fn draw(app: &App, game: &GameView, painter: &mut Painter, body: Rect) -> Page {
    let layout = BoardLayout::new(&app.view.board, body);
    let board = Board { view: &app.view.board, cursor: Some(app.game_cursor.cell()) };
    match app.preview.moves(game) {
        Some(line) => board.draw_with_line(line, painter, layout.board),
        None => board.draw(painter, layout.board),
    }
    if let Some(panel) = layout.panel {
        draw_panel(app, game, painter, panel, layout.has_terse_labels);
    }
    let mut status = status(app, game, painter);
    if layout.panel.is_none() {
        status.spans.splice(..0, players::clocks(game, painter));
    }
    let mut page = Page::of(&app.view, status, keys(app, game));
    page.message =
        message(app, game, painter, layout.panel.is_some()).map(Text::from).unwrap_or_default();
    if app.preview.index(game).is_some() {
        page.corner = "preview: nothing is played".to_owned();
    }
    page
}

fn draw_panel(app: &App, game: &GameView, painter: &mut Painter, mut area: Rect, terse: bool) {
    players::draw(game, painter, &mut area);
    take_rows(&mut area, 1);
    if game.shows_verdicts || game.values.is_some() {
        // The rows are always taken, so that the list below stays still.
        let mut verdict_area = take_rows(&mut area, 2 - u16::from(game.values.is_some()));
        if let Some(verdict) = verdict(game, painter, area.width) {
            painter.flow(&mut verdict_area, verdict);
        }
    }
    if game.values.is_some() && app.view.board.position.outcome().is_none() {
        analysis::draw(app, game, painter, &mut area, terse);
    }
    if let Some(opening) = &game.opening {
        painter.flow(&mut area, painter.span(opening, Tone::Level));
    }
    if let Some(explorer) = &game.explorer {
        draw_explorer(explorer, painter, &mut area);
    }
    variations::draw(game, painter, area);
}

/// A click on a row plays its move.
fn draw_explorer(explorer: &Explorer, painter: &mut Painter, area: &mut Rect) {
    painter.flow(area, painter.span(&explorer.heading, Tone::Muted));
    let cells = [None].into_iter().chain(explorer.moves.iter().map(|it| Some(it.cell)));
    for (line, cell) in explorer.table().into_iter().zip(cells).take((area.height / 2).into()) {
        let (row, tone) = (take_rows(area, 1), cell.map_or(Tone::Muted, |_| Tone::Level));
        painter.render(row, painter.span(line, tone));
        cell.into_iter().for_each(|cell| painter.on_click(row, Command::Pick(cell)));
    }
    take_rows(area, 1);
}

/// A sentence's lead, such as "Hint: ", and the rest of it.
fn lead_and_rest(sentence: &str) -> (&str, &str) {
    sentence.split_at(sentence.find(": ").map_or(sentence.len(), |colon| colon + 2))
}

fn verdict(game: &GameView, painter: &Painter, width: u16) -> Option<Line<'static>> {
    let verdict = game.verdict.as_ref()?;
    let (lead, claim) = lead_and_rest(&verdict.text);
    let tone = verdict.outcome.and_then(Outcome::winner).map_or(Tone::Level, Tone::Mark);
    let mut line =
        Line::from(vec![painter.span(lead, Tone::Muted), painter.span(claim, tone).bold()]);
    if line.width() + verdict.gloss.len() <= width.into() {
        line.push_span(painter.span(&verdict.gloss, Tone::Muted));
    }
    Some(line)
}

/// The previewed line, a foul, the hint, the opening or the results. Or else what the panel would have said, had there been room for it.
fn message(
    app: &App,
    game: &GameView,
    painter: &Painter,
    has_panel: bool,
) -> Option<Line<'static>> {
    let (width, mut fouls) = (painter.window().width - 2, app.view.board.forbidden.iter());
    if let Some(index) = app.preview.index(game) {
        Some(analysis::row(app, game, index, painter, width))
    } else if let Some((_, why)) = fouls.find(|(cell, _)| *cell == app.game_cursor.cell()) {
        Some(painter.span(why, Tone::Bad).into())
    } else if let Some((lead, hint)) = game.hint.as_ref().map(|(_, hint)| lead_and_rest(hint)) {
        Some(Line::from(vec![painter.span(lead, Tone::Good).bold(), hint.to_owned().into()]))
    } else if let Some(notes) = notes(game, painter) {
        Some(notes)
    } else if let Some((results, next)) = &game.standing {
        let advice = next.map(|next| {
            let key = if next > game.setup.level { '+' } else { '-' };
            let advice = format!(" Press {key} to try level {}.", next.number());
            painter.span(advice, Tone::Accent).bold()
        });
        Some(Line::from_iter([results.clone().into()].into_iter().chain(advice)))
    } else if has_panel {
        None
    } else if game.values.is_some() {
        game.lines.first().map(|_| analysis::row(app, game, 0, painter, width))
    } else {
        variations::comment_line(game, width).or(verdict(game, painter, width))
    }
}

/// What the opening or an offer asks for, and who is missing from a match.
fn notes(game: &GameView, painter: &Painter) -> Option<Line<'static>> {
    let question = game.question.as_ref().filter(|_| game.is_remote());
    let asked = question.map(|it| format!("{it} Press y to answer.")).or(game.note.clone());
    let asked = asked.map(|it| painter.span(it, Tone::Accent).bold());
    Some(match (asked, game.absence.clone().map(Stylize::bold)) {
        (Some(asked), Some(absence)) => vec![absence, " ".into(), asked].into(),
        (asked, absence) => asked.or(absence)?.into(),
    })
}

fn status(app: &App, game: &GameView, painter: &Painter) -> Line<'static> {
    let (board, side) = (&app.view.board, app.view.board.position.side());
    let mut line = Line::default();
    if !game.has_result && board.position.outcome().is_none() {
        line.extend([mark(painter, side), " ".into()]);
    }
    let is_choosing = matches!(game.phase, Phase::Choosing(_));
    let status = if is_choosing { "Press enter to choose" } else { &game.status };
    line.push_span(status.to_owned().bold());
    line.extend(typed(painter, &app.game_cursor));
    if let Some(last) = board.last_move {
        line.push_span(painter.span("  last ", Tone::Muted));
        line.push_span(painter.span(last.to_string(), Tone::Mark(!side)));
    }
    line.extend(detail(app, game, painter).map(|it| painter.span(format!("  {it}"), Tone::Muted)));
    line
}

/// The line that ended the game, or how the search is going.
fn detail(app: &App, game: &GameView, painter: &Painter) -> Option<String> {
    let (board, is_thinking) = (&app.view.board, game.phase == Phase::Thinking);
    let task = match (board.position.foul(), &board.winning_line[..]) {
        (Some((_, foul)), _) => return Some(format!("is {foul}")),
        (_, line @ [_, ..]) => {
            return Some(format!("line {}", phrases::cells(line.iter().copied())));
        }
        _ if board.position.outcome().is_some() => return None,
        _ if is_thinking => "",
        _ if game.awaits_hint => "finding a hint, ",
        _ if game.values == Some(true) => "analysing, ",
        _ => return None,
    };
    let analysed = game.analysis.as_ref().filter(|_| !is_thinking);
    let stage = match analysed.map_or(painter.activity.depth, Analysis::depth) {
        Some(depth) => format!("depth {depth}, "),
        None if is_thinking => "seeking a proof, ".to_owned(),
        None => String::new(),
    };
    Some(format!("{task}{stage}{:.1} s", painter.activity.elapsed.as_secs_f64()))
}

fn keys(app: &App, game: &GameView) -> Vec<Shortcut> {
    if app.preview.index(game).is_some() {
        return vec![("tab", "next line"), STEP, ("enter", "play the first"), ("esc", "back")];
    }
    let mut keys = if game.is_studying() { study_keys(game) } else { game_keys(game) };
    if game.is_remote() {
        keys.retain(|(key, _)| suits_match(game, key));
        keys.insert(keys.len().min(2), ("@", "link"));
    }
    match game.standing.as_ref().and_then(|(_, next)| *next) {
        Some(next) if next > game.setup.level => keys.insert(1, ("+", "next level")),
        Some(_) => keys.insert(1, ("-", "lower level")),
        None => {}
    }
    if !game.lines.is_empty() {
        keys.insert(1, ("tab", "preview"));
    }
    keys
}

/// Whether a key is of any use in a match with a friend elsewhere, as that now stands.
fn suits_match(game: &GameView, key: &str) -> bool {
    match key {
        "t" | "v" | "w" | "*" => game.has_help,
        "u" => game.button(&Action::Undo).is_some(),
        "r" | "!" => false,
        "enter" => game.phase != Phase::Elsewhere && !game.is_spectated(),
        _ => true,
    }
}

fn study_keys(game: &GameView) -> Vec<Shortcut> {
    let mut keys = vec![STEP];
    keys.extend(game.fork.as_ref().map(|_| ("/", "branch")));
    keys.extend(game.is_in_variation.then_some(("!", "promote")));
    keys.extend((!game.is_at_game).then_some(("x", "to the game")));
    keys.extend([("y", "more"), VALUES, (";", "comment"), ("w", "review"), ("s", "save")]);
    keys
}

fn game_keys(game: &GameView) -> Vec<Shortcut> {
    let pause = ("p", if game.paused == Some(true) { "resume" } else { "pause" });
    let play = ("enter", if game.setup.rules.has_gravity() { "drop" } else { "play" });
    let mut keys = match game.phase {
        Phase::Over => vec![("enter", "rematch"), ("w", "review"), UNDO],
        Phase::Thinking if game.is_watched() => vec![pause, ("enter", "move now"), UNDO, VALUES],
        _ if game.is_watched() => vec![pause, ("enter", "step"), UNDO, VALUES],
        Phase::Thinking => vec![("enter", "move now"), UNDO],
        Phase::AiWaiting => vec![("enter", "AI plays on"), UNDO],
        Phase::Choosing(_) => vec![("enter", "choose"), UNDO, VALUES],
        _ if game.paused.is_some() => vec![play, UNDO, pause],
        _ => vec![play, UNDO, ("t", "hint"), VALUES],
    };
    if game.moves.cells.len() > game.moves.ply {
        keys.insert(2, ("r", "redo"));
    }
    keys.extend([("esc", "new game"), ("y", "more"), ("x", "explore"), STEP]);
    keys.extend([("s", "save"), ("z", "puzzles"), ("*", "search")]);
    keys
}
