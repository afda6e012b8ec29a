//! A puzzle: the board, the task, where it comes from, and the answer to a wrong move.

use mnk_play::view::{PuzzleStage, PuzzleView};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::App;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Page, Shortcut, typed};

pub(super) fn draw(app: &App, puzzle: &PuzzleView, painter: &mut Painter, body: Rect) -> Page {
    let layout = BoardLayout::new(&app.view.board, body);
    let board =
        Board { view: &app.view.board, cursor: puzzle.solver.map(|_| app.study_cursor.cell()) };
    if puzzle.trial.is_empty() {
        board.draw(painter, layout.board);
    } else {
        painter.on_click(body, Command::Back);
        board.draw_with_line(&puzzle.trial, painter, layout.board);
    }
    if let Some((solver, mut panel)) = puzzle.solver.zip(layout.panel) {
        let [heading, muted, level] =
            [Tone::Mark(solver), Tone::Muted, Tone::Level].map(|it| painter.theme.text(it));
        let [title, task, score, origin, moves] = &puzzle.about;
        let parts = [
            (title, heading.bold()),
            (&puzzle.teaching, Style::new()),
            (task, Style::new()),
            (score, Style::new()),
            (origin, muted),
            (moves, level),
        ];
        for (text, style) in parts.into_iter().filter(|(text, _)| !text.is_empty()) {
            painter.flow(&mut panel, Span::styled(text, style));
            take_rows(&mut panel, 1);
        }
    }
    let mut page = Page::of(&app.view, status(app, puzzle, painter), keys(puzzle));
    if !puzzle.message.is_empty() {
        let tone = if puzzle.stage == PuzzleStage::Solved { Tone::Good } else { Tone::Accent };
        page.message = painter.span(&puzzle.message, tone).bold().into();
    } else if let Some((_, hint)) = &puzzle.hint {
        page.message = painter.span(hint, Tone::Good).bold().into();
    } else if layout.panel.is_none() {
        page.message = puzzle.teaching.clone().into();
    }
    page
}

fn status(app: &App, puzzle: &PuzzleView, painter: &Painter) -> Line<'static> {
    let seconds = painter.activity.elapsed.as_secs_f64();
    match puzzle.stage {
        PuzzleStage::Making => return format!("{}, {seconds:.1} s", puzzle.status).into(),
        PuzzleStage::Open => {}
        _ => return painter.span(&puzzle.status, Tone::Good).bold().into(),
    }
    let mut line = Line::from(puzzle.status.clone().bold());
    line.extend(typed(painter, &app.study_cursor));
    line.push_span(match puzzle.trial.first().filter(|_| puzzle.message.is_empty()) {
        Some(cell) => painter.span(format!("  looking at {cell}, {seconds:.1} s"), Tone::Muted),
        None => painter.span(format!("  {}", puzzle.reply).trim_end(), Tone::Good),
    });
    line
}

fn keys(puzzle: &PuzzleView) -> Vec<Shortcut> {
    let (hint, skip) = (("t", "hint"), ("z", "skip"));
    let mut keys = match puzzle.stage {
        PuzzleStage::Open if puzzle.trial.is_empty() => {
            vec![("enter", "play"), hint, ("v", "solution"), skip]
        }
        PuzzleStage::Open => return vec![("enter", "try again"), hint, skip],
        PuzzleStage::Finished => return vec![("enter", "back")],
        _ => vec![("enter", "next")],
    };
    keys.push(("esc", "back"));
    keys.extend(puzzle.solver.map(|_| ("x", "explore")));
    if puzzle.is_seeded {
        keys.extend([("+", "longer"), ("-", "shorter")]);
    }
    keys
}
