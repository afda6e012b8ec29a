//! A puzzle: the board, the task, and how to get the same one again.

use mnk_rules::Position;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::output::{drawing, phrases};
use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::{Attempt, Puzzles, Search};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Key, Label, Page, mark};

pub(super) fn draw(puzzles: &Puzzles, painter: &mut Painter<'_>, body: Rect) -> Page {
    let layout = BoardLayout::new(puzzles.rules, body);
    let mut page = Page {
        title: phrases::rules(puzzles.rules),
        corner: "puzzles".to_owned(),
        ..Page::default()
    };
    let attempt = match &puzzles.search {
        Search::Posed(attempt) => Some(attempt),
        Search::Running => {
            let seconds = painter.activity.elapsed.as_secs_f64();
            page.status = Line::from(format!("Making a puzzle, {seconds:.1} s"));
            None
        }
        Search::Failed(reason) => {
            page.message = painter.span(format!("Sorry: {reason}."), Tone::Accent).into();
            None
        }
    };
    let empty = Position::new(puzzles.rules);
    let board = Board {
        numbered: &[],
        position: attempt.map_or(&empty, |attempt| attempt.game.position()),
        last_move: attempt.and_then(|attempt| attempt.game.moves().last().copied()),
        cursor: attempt.map(|_| puzzles.cursor.cell()),
        label: &|cell| match attempt.filter(|attempt| !attempt.is_solved())?.revealed {
            Some(right) if right == cell => Some(Label::Advice),
            _ => Label::key(puzzles.rules, cell),
        },
    };
    board.draw(painter, layout.board);
    if let Some(attempt) = attempt {
        page.status = status(puzzles, attempt, painter);
        if let Some(panel) = layout.panel {
            draw_panel(puzzles, attempt, painter, panel);
        }
    }
    page.keys = keys(attempt.is_some_and(|attempt| !attempt.is_solved()));
    page
}

fn status(puzzles: &Puzzles, attempt: &Attempt, painter: &Painter<'_>) -> Line<'static> {
    if attempt.is_solved() {
        return painter.span("Solved!", Tone::Good).bold().into();
    }
    let task = format!(" to play and win in {}", attempt.moves_left());
    let mut line = Line::from(vec![mark(painter, attempt.game.position().side()), task.bold()]);
    if let Some(typed) = puzzles.cursor.typed() {
        line.push_span(painter.span(format!("  cell: {typed}_"), Tone::Accent).bold());
    }
    if let [.., right, reply] = attempt.game.moves() {
        line.push_span(
            painter.span(format!("  {right} is right; the reply is {reply}"), Tone::Good),
        );
    }
    line
}

fn draw_panel(puzzles: &Puzzles, attempt: &Attempt, painter: &mut Painter<'_>, mut area: Rect) {
    let solver = attempt.puzzle.position().side();
    let paragraphs = [
        painter.span(phrases::puzzle(&attempt.puzzle), Tone::Mark(solver)).bold(),
        "Only one first move wins that fast. The AI defends as long as it can.".into(),
        format!("Solved unaided: {}", puzzles.solved).into(),
        painter.span(format!("Seed {}", puzzles.seed), Tone::Muted),
        painter.span(drawing::cells(attempt.game.moves().iter().copied()), Tone::Level),
    ];
    for paragraph in paragraphs {
        painter.flow(&mut area, paragraph);
        take_rows(&mut area, 1);
    }
}

fn keys(is_open: bool) -> Vec<Key> {
    let mut keys = if is_open {
        vec![
            ("enter", "play", Command::Confirm),
            ("t", "show", Command::Hint),
            ("z", "skip", Command::Puzzles),
        ]
    } else {
        vec![("enter", "next puzzle", Command::Confirm)]
    };
    keys.push(("esc", "menu", Command::Back));
    keys.extend([("+", "longer", Command::Plus), ("-", "shorter", Command::Minus)]);
    keys
}
