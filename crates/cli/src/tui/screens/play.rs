//! The game: the board, and beside it the players, what is proved, and the moves.

use mnk_rules::{Cell, Outcome, Player};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use crate::output::drawing;
use crate::output::phrases;
use crate::tui::command::Command;
use crate::tui::state::Play;
use crate::tui::theme::Tone;
use crate::tui::view::{Painter, take_rows};
use crate::tui::widgets::{Board, Key, Label, MoveList, Page, Stage, mark};

/// The moves of the best line that are shown.
const LINE_LENGTH: usize = 10;

pub(super) fn draw(play: &Play, painter: &mut Painter<'_>, body: Rect) -> Page {
    let rules = play.game().rules();
    let stage = Stage::new(rules, body);
    let board = Board {
        position: play.position(),
        last_move: play.game().moves().last().copied(),
        cursor: Some(play.cursor.cell()),
        label: &|cell| label(play, cell),
    };
    board.draw(painter, stage.board);
    if let Some(panel) = stage.panel {
        draw_panel(play, painter, panel, stage.has_terse_labels);
    }
    Page {
        title: phrases::rules(rules),
        corner: mode(play).to_owned(),
        message: message(play, painter, stage.panel.is_some()).map(Text::from).unwrap_or_default(),
        status: status(play, painter),
        keys: keys(play),
    }
}

fn label(play: &Play, cell: Cell) -> Option<Label> {
    if play.shows_values() {
        Label::of(play.insight.analysis.as_ref()?.get(cell)?)
    } else if play.insight.hint.as_ref().is_some_and(|hint| hint.cell() == cell) {
        Some(Label::Advice)
    } else {
        let playable = play.position().outcome().is_none() && !play.is_watching();
        Label::key(play.game().rules(), cell).filter(|_| playable)
    }
}

fn mode(play: &Play) -> &'static str {
    if play.is_exploring() {
        "exploring: the game is kept"
    } else if play.session.is_looking_back() {
        "looking back"
    } else if play.paused {
        "paused"
    } else {
        ""
    }
}

fn draw_panel(play: &Play, painter: &mut Painter<'_>, mut area: Rect, terse: bool) {
    draw_players(play, painter, &mut area);
    take_rows(&mut area, 1);
    // Always two rows, so that the list below stays still.
    let mut outlook_area = take_rows(&mut area, 2);
    if let Some(outlook) = outlook(play, painter, area.width) {
        painter.flow(&mut outlook_area, outlook);
    }
    if play.shows_values() && play.position().outcome().is_none() {
        painter.flow(&mut area, best_line(play, painter));
        take_rows(&mut area, 1);
        painter.flow(&mut area, legend(play, painter, terse));
        take_rows(&mut area, 1);
    }
    painter.flow(&mut area, painter.span("Moves", Tone::Muted));
    MoveList { game: play.game(), annotation: &|_| "" }.draw(painter, area);
}

fn draw_players(play: &Play, painter: &mut Painter<'_>, area: &mut Rect) {
    let session = &play.session;
    let mut row = |painter: &mut Painter<'_>, name: Line<'_>, outcome| {
        let row = Rect { width: area.width.min(22), ..take_rows(area, 1) };
        painter.render(row, name);
        painter.render(row, Line::from(session.tally(outcome).to_string()).right_aligned());
    };
    for player in Player::ALL {
        let moving = play.position().to_move() == Some(player);
        let pointer =
            painter.span(if moving { painter.theme.glyphs().right } else { " " }, Tone::Accent);
        let name = Span::raw(format!(" {}", session.name(player)));
        let name = if moving { name.bold() } else { name };
        let line = Line::from(vec![pointer, " ".into(), mark(painter, player), name]);
        row(painter, line, Outcome::Win(player));
    }
    row(painter, painter.span("    Draws", Tone::Muted).into(), Outcome::Draw);
}

/// What is proved about the position, if the game goes on.
fn outlook(play: &Play, painter: &Painter<'_>, width: u16) -> Option<Line<'static>> {
    let mover = play.position().to_move()?;
    let Some(proof) = play.insight.proof else {
        return play
            .insight
            .outlook_complete
            .then(|| painter.span("Nothing is proved yet", Tone::Muted).into());
    };
    let tone = phrases::winner(mover, proof.value).map_or(Tone::Level, Tone::Mark);
    let claim = painter.span(phrases::proved(mover, proof.value, proof.plies), tone).bold();
    let mut line = Line::from(vec![painter.span("Proved: ", Tone::Muted), claim]);
    let gloss = painter.span(" with best play", Tone::Muted);
    if line.width() + gloss.width() <= width.into() {
        line.push_span(gloss);
    }
    Some(line)
}

fn best_line(play: &Play, painter: &Painter<'_>) -> Line<'static> {
    let line = play.insight.analysis.as_ref().map_or(&[][..], |analysis| analysis.pv());
    let mover = play.position().side();
    let movers = [mover, mover.opponent()].into_iter().cycle();
    let moves = line.iter().take(LINE_LENGTH).zip(movers);
    let moves = moves.map(|(cell, player)| painter.span(format!(" {cell}"), Tone::Mark(player)));
    [painter.span("Best line:", Tone::Muted)].into_iter().chain(moves).collect()
}

/// What the labels on the cells mean. Those that are spelt out need no key.
fn legend(play: &Play, painter: &Painter<'_>, terse: bool) -> Text<'static> {
    let muted = |text: &str| painter.span(text, Tone::Muted);
    let sign = |text, tone| painter.span(text, tone).bold();
    let mut moves = play.insight.analysis.iter().flat_map(|analysis| analysis.moves());
    let mut legend = Text::from(muted(&format!("Cells show {}'s result", play.position().side())));
    if terse {
        legend.push_line(vec![
            sign("W3", Tone::Good),
            muted(" wins in 3  "),
            sign("D", Tone::Level),
            muted(" draws"),
        ]);
        legend.push_line(vec![sign("L2", Tone::Bad), muted(" loses in 2, all proved")]);
    }
    if moves.any(|entry| entry.value().is_none()) {
        legend.push_line(vec![muted("54").italic(), muted(" may score 54%, a guess")]);
    }
    legend
}

/// The hint, or else what the panel would have said, had there been room for it.
fn message(play: &Play, painter: &Painter<'_>, has_panel: bool) -> Option<Line<'static>> {
    if let Some(hint) = &play.insight.hint {
        Some(Line::from(vec![painter.span("Hint: ", Tone::Good).bold(), format!("{hint}.").into()]))
    } else if has_panel {
        None
    } else if play.shows_values() {
        Some(best_line(play, painter))
    } else {
        outlook(play, painter, painter.window().width - 2)
    }
}

fn status(play: &Play, painter: &Painter<'_>) -> Line<'static> {
    let position = play.position();
    let mut line = match position.outcome() {
        Some(outcome) if play.is_exploring() => {
            Line::from(format!("This line ends: {outcome}.").bold())
        }
        Some(outcome) => Line::from(phrases::result(&play.session, outcome).bold()),
        None => Line::from(vec![mark(painter, position.side()), " ".into(), turn(play).bold()]),
    };
    if let Some(typed) = play.cursor.typed() {
        line.push_span(painter.span(format!("  cell: {typed}_"), Tone::Accent).bold());
    }
    if let Some(last) = play.game().moves().last() {
        line.push_span(painter.span("  last ", Tone::Muted));
        line.push_span(painter.span(last.to_string(), Tone::Mark(position.side().opponent())));
    }
    if let Some(detail) = detail(play, painter) {
        line.push_span(painter.span(format!("  {detail}"), Tone::Muted));
    }
    line
}

fn turn(play: &Play) -> String {
    let player = play.position().side();
    if play.is_thinking() {
        "AI is thinking".to_owned()
    } else if play.is_ai_turn() {
        "AI is waiting".to_owned()
    } else if play.is_exploring() {
        "Try a move".to_owned()
    } else if play.session.lone_human().is_some() {
        "Your move".to_owned()
    } else {
        format!("{} to move", play.session.name(player))
    }
}

/// The line that ended the game, or how the search is going.
fn detail(play: &Play, painter: &Painter<'_>) -> Option<String> {
    if play.position().outcome().is_some() {
        let line = drawing::cells(play.position().winning_line());
        return (!line.is_empty()).then(|| format!("line {line}"));
    }
    let task = if play.is_thinking() {
        ""
    } else if play.insight.hint_wanted {
        "finding a hint, "
    } else if play.shows_values() && !play.insight.analysis_complete {
        "analysing, "
    } else {
        return None;
    };
    let stage = match painter.activity.depth {
        Some(depth) => format!("depth {depth}, "),
        None if task.is_empty() => "seeking a proof, ".to_owned(),
        None => String::new(),
    };
    Some(format!("{task}{stage}{:.1} s", painter.activity.elapsed.as_secs_f64()))
}

fn keys(play: &Play) -> Vec<Key> {
    const UNDO: Key = ("u", "undo", Command::Undo);
    const REVIEW: Key = ("w", "review", Command::Review);
    const VALUES: Key = ("v", "values", Command::Values);
    let enter = |action| ("enter", action, Command::Confirm);
    let mut keys = if play.is_exploring() {
        vec![enter("try"), ("x", "back to the game", Command::Explore), UNDO, VALUES]
    } else if play.position().outcome().is_some() {
        vec![enter("rematch"), REVIEW, UNDO]
    } else if play.is_watching() {
        let pause = ("p", if play.paused { "resume" } else { "pause" }, Command::Pause);
        vec![pause, enter(if play.is_thinking() { "move now" } else { "step" }), UNDO, VALUES]
    } else if play.is_ai_turn() {
        vec![enter(if play.is_thinking() { "move now" } else { "AI plays on" }), UNDO]
    } else {
        vec![enter("play"), UNDO, ("t", "hint", Command::Hint), VALUES]
    };
    if !play.game().undone().is_empty() {
        keys.insert(2, ("r", "redo", Command::Redo));
    }
    if !play.is_exploring() {
        keys.extend([("esc", "new game", Command::Back), ("x", "explore", Command::Explore)]);
        keys.push((", .", "step", Command::Earlier));
        keys.extend([("s", "save", Command::Save), ("z", "puzzles", Command::Puzzles)]);
    }
    keys
}
