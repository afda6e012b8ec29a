//! The game: the board, and beside it the players, what is proved, and the moves.

use mnk_ai::{Analysis, Source};
use mnk_rules::Cell;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::{analysis, players, variations};
use crate::output::{drawing, phrases};
use crate::play::GameState;
use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::{Cursor, Play};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Key, Label, Page, mark};

pub(super) fn draw(
    play: &Play,
    shows_numbers: bool,
    painter: &mut Painter<'_>,
    body: Rect,
) -> Page {
    let (state, cursor) = (play.state(), &play.cursor);
    let rules = state.game().rules();
    let layout = BoardLayout::with_numbers(rules, shows_numbers, body);
    let moves = state.game().moves();
    let board = Board {
        position: state.position(),
        last_move: moves.last().copied(),
        cursor: Some(cursor.cell()),
        label: &|cell| label(state, cell),
        numbered: shows_numbers.then_some(moves),
    };
    match play.previewed_moves() {
        Some(line) => board.draw_with_line(line, painter, layout.board),
        None => board.draw(painter, layout.board),
    }
    if let Some(panel) = layout.panel {
        draw_panel(play, painter, panel, layout.has_terse_labels);
    }
    let mut status = status(state, cursor, painter);
    if layout.panel.is_none() {
        status.spans.splice(..0, players::clocks(state, painter));
    }
    Page {
        title: phrases::rules(rules),
        corner: play.preview().map_or(mode(state), |_| "preview: nothing is played").to_owned(),
        message: message(play, painter, layout.panel.is_some()).map(Text::from).unwrap_or_default(),
        status,
        keys: keys(play),
    }
}

fn label(state: &GameState, cell: Cell) -> Option<Label> {
    if state.shows_values {
        analysis::label(state, cell)
    } else if state.findings.hint.as_ref().is_some_and(|hint| hint.cell() == cell) {
        Some(Label::Advice)
    } else if variations::is_branch(&state.session, cell) {
        Some(Label::Branch)
    } else {
        let playable = state.position().outcome().is_none() && !state.is_watching();
        Label::key(state.game().rules(), cell).filter(|_| playable)
    }
}

fn mode(state: &GameState) -> &'static str {
    let session = &state.session;
    if state.paused {
        "paused"
    } else if session.is_in_variation() || session.is_exploring() {
        "variation: the game is kept"
    } else if session.is_record() {
        "record"
    } else if !session.is_at_game() {
        "looking back"
    } else {
        ""
    }
}

fn draw_panel(play: &Play, painter: &mut Painter<'_>, mut area: Rect, terse: bool) {
    let state = play.state();
    players::draw(state, painter, &mut area);
    take_rows(&mut area, 1);
    if state.is_verdict_wanted() {
        // The rows are always taken, so that the list below stays still.
        let mut proof_area = take_rows(&mut area, 2 - u16::from(state.shows_values));
        if let Some(proof_line) = proof_line(state, painter, area.width) {
            painter.flow(&mut proof_area, proof_line);
        }
    }
    if state.shows_values && state.position().outcome().is_none() {
        analysis::draw(play, painter, &mut area, terse);
    }
    variations::draw(&state.session, painter, area);
}

/// What is proved about the position, if the game goes on and the players have asked.
fn proof_line(state: &GameState, painter: &Painter<'_>, width: u16) -> Option<Line<'static>> {
    let mover = state.position().to_move().filter(|_| state.is_verdict_wanted())?;
    let Some(proof) = state.findings.proof else {
        let has_looked = state.findings.solve_complete || state.findings.analysis.is_some();
        return has_looked.then(|| painter.span("Nothing is proved yet", Tone::Muted).into());
    };
    let tone = phrases::winner(mover, proof.value).map_or(Tone::Level, Tone::Mark);
    let claim = painter.span(phrases::proved(mover, proof.value, proof.plies), tone).bold();
    let mut line = Line::from(vec![painter.span("Proved: ", Tone::Muted), claim]);
    let gloss = if proof.source == Some(Source::Book) { " (book)" } else { " with best play" };
    let gloss = painter.span(gloss, Tone::Muted);
    if line.width() + gloss.width() <= width.into() {
        line.push_span(gloss);
    }
    Some(line)
}

/// The previewed line, a foul, the hint, the opening or the results. Or else what the panel would have said, had there been room for it.
fn message(play: &Play, painter: &Painter<'_>, has_panel: bool) -> Option<Line<'static>> {
    let (state, width) = (play.state(), painter.window().width - 2);
    if let Some(index) = play.preview() {
        Some(analysis::row(play, index, painter, width))
    } else if let Some(why) = phrases::foul(state.position(), play.cursor.cell()) {
        Some(painter.span(format!("{why}."), Tone::Bad).into())
    } else if let Some(hint) = &state.findings.hint {
        Some(Line::from(vec![painter.span("Hint: ", Tone::Good).bold(), format!("{hint}.").into()]))
    } else if let Some(note) = state.session.opening_note() {
        Some(painter.span(note, Tone::Accent).bold().into())
    } else if let Some((results, next)) = play.controller.standing() {
        let advice = next.map(|next| {
            let key = if next > state.session.setup().level { '+' } else { '-' };
            painter
                .span(format!(" Press {key} to try level {}.", next.number()), Tone::Accent)
                .bold()
        });
        Some(Line::from_iter([results.into()].into_iter().chain(advice)))
    } else if has_panel {
        None
    } else if state.shows_values {
        play.lines().first().map(|_| analysis::row(play, 0, painter, width))
    } else {
        variations::comment_line(&state.session, width).or(proof_line(state, painter, width))
    }
}

fn status(state: &GameState, cursor: &Cursor, painter: &Painter<'_>) -> Line<'static> {
    let position = state.position();
    let mut line = match (state.session.result_on_show(), position.outcome()) {
        (Some(result), _) => Line::from(result.bold()),
        (None, Some(outcome)) => Line::from(format!("This line ends: {outcome}.").bold()),
        (None, None) => {
            Line::from(vec![mark(painter, position.side()), " ".into(), turn(state).bold()])
        }
    };
    if let Some(typed) = cursor.typed() {
        line.push_span(painter.span(format!("  cell: {typed}_"), Tone::Accent).bold());
    }
    if let Some(last) = state.game().moves().last() {
        line.push_span(painter.span("  last ", Tone::Muted));
        line.push_span(painter.span(last.to_string(), Tone::Mark(position.side().opponent())));
    }
    if let Some(detail) = detail(state, painter) {
        line.push_span(painter.span(format!("  {detail}"), Tone::Muted));
    }
    line
}

fn turn(state: &GameState) -> String {
    let player = state.session.actor();
    if state.is_thinking() {
        "AI is thinking".to_owned()
    } else if state.session.is_ai_turn() {
        "AI is waiting".to_owned()
    } else if !state.session.is_at_game() {
        "Try a move".to_owned()
    } else if state.session.is_choosing() {
        "Press enter to choose".to_owned()
    } else if state.session.lone_human().is_some() {
        "Your move".to_owned()
    } else {
        format!("{} to move", state.session.name(player))
    }
}

/// The line that ended the game, or how the search is going.
fn detail(state: &GameState, painter: &Painter<'_>) -> Option<String> {
    if let Some((_, foul)) = state.position().foul() {
        return Some(format!("is {foul}"));
    }
    if state.position().outcome().is_some() {
        let line = drawing::cells(state.position().winning_line());
        return (!line.is_empty()).then(|| format!("line {line}"));
    }
    let task = if state.is_thinking() {
        ""
    } else if state.findings.hint_wanted && state.findings.hint.is_none() {
        "finding a hint, "
    } else if state.is_deepening() {
        "analysing, "
    } else {
        return None;
    };
    let analysed = state.findings.analysis.as_ref().filter(|_| !state.is_thinking());
    let stage = match analysed.map_or(painter.activity.depth, Analysis::depth) {
        Some(depth) => format!("depth {depth}, "),
        None if task.is_empty() => "seeking a proof, ".to_owned(),
        None => String::new(),
    };
    Some(format!("{task}{stage}{:.1} s", painter.activity.elapsed.as_secs_f64()))
}

fn keys(play: &Play) -> Vec<Key> {
    let next_line = |action| ("tab", action, Command::NextLine);
    if play.preview().is_some() {
        let first = ("enter", "play the first", Command::Confirm);
        return vec![
            next_line("next line"),
            (", .", "step", Command::Later),
            first,
            ("esc", "back", Command::Back),
        ];
    }
    let mut keys = game_keys(play.state());
    match play.controller.standing().and_then(|(_, next)| next) {
        Some(next) if next > play.state().session.setup().level => {
            keys.insert(1, ("+", "next level", Command::Plus))
        }
        Some(_) => keys.insert(1, ("-", "lower level", Command::Minus)),
        None => {}
    }
    if !play.lines().is_empty() {
        keys.insert(1, next_line("preview"));
    }
    keys
}

fn game_keys(state: &GameState) -> Vec<Key> {
    const UNDO: Key = ("u", "undo", Command::Undo);
    const REVIEW: Key = ("w", "review", Command::Review);
    const VALUES: Key = ("v", "values", Command::Values);
    const MORE: Key = ("y", "more", Command::More);
    const STEP: Key = (", .", "step", Command::Earlier);
    const SAVE: Key = ("s", "save", Command::Save);
    let (session, enter) = (&state.session, |action| ("enter", action, Command::Confirm));
    if variations::is_studying(session) {
        let keys = [
            Some(STEP),
            session.fork().map(|_| ("/", "branch", Command::NextBranch)),
            session.is_in_variation().then_some(("!", "promote", Command::Promote)),
            (!session.is_at_game()).then_some(("x", "to the game", Command::Explore)),
        ];
        let rest = [MORE, VALUES, (";", "comment", Command::Comment), REVIEW, SAVE];
        return keys.into_iter().flatten().chain(rest).collect();
    }
    let pause = ("p", if state.paused { "resume" } else { "pause" }, Command::Pause);
    let mut keys = if session.offers_rematch() {
        vec![enter("rematch"), REVIEW, UNDO]
    } else if state.is_watching() {
        vec![pause, enter(if state.is_thinking() { "move now" } else { "step" }), UNDO, VALUES]
    } else if session.is_ai_turn() {
        vec![enter(if state.is_thinking() { "move now" } else { "AI plays on" }), UNDO]
    } else if session.is_choosing() {
        vec![enter("choose a side"), UNDO, VALUES]
    } else {
        let play = enter(if state.game().rules().has_gravity() { "drop" } else { "play" });
        if state.can_pause() {
            vec![play, UNDO, pause]
        } else {
            vec![play, UNDO, ("t", "hint", Command::Hint), VALUES]
        }
    };
    if session.tree().ahead().len() > 0 {
        keys.insert(2, ("r", "redo", Command::Redo));
    }
    keys.extend([("esc", "new game", Command::Back), MORE, ("x", "explore", Command::Explore)]);
    keys.extend([STEP, SAVE, ("z", "puzzles", Command::Puzzles)]);
    keys.push(("*", "search", Command::Search));
    keys
}
