//! The search: the board being tried, and beside it the line that leads there, with alpha and beta.

use mnk_ai::Pairing;
use mnk_ai::textbook::{Kind, Tree};
use mnk_rules::{Cell, Position};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::output::tree::steps::{Event, Frame, Step};
use crate::output::tree::{SCALE, Worth, last_move, method, role, score};
use crate::output::{lines, pairs, phrases};
use crate::tui::command::{Arrow, Command};
use crate::tui::painter::{Painter, take_rows, wrapped};
use crate::tui::state::{Recording, SearchReplay};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Key, Label, Page, mark};

/// The rows kept for a step's sentence, so that the board stays still.
const SENTENCE_HEIGHT: u16 = 3;

pub(super) fn draw(replay: &SearchReplay, painter: &mut Painter<'_>, body: Rect) -> Page {
    let rules = replay.position.rules();
    let spare =
        body.height.saturating_sub(BoardLayout::least_height(rules)).min(SENTENCE_HEIGHT - 1);
    let layout =
        BoardLayout::with_numbers(rules, true, Rect { height: body.height - spare, ..body });
    let mut page = Page {
        title: phrases::rules(rules),
        corner: "search: nothing is played".to_owned(),
        status: "Searching...".bold().into(),
        keys: keys(replay.recording.as_ref()),
        ..Page::default()
    };
    let Some(recording) = &replay.recording else {
        draw_board(&replay.position, &[], &|_| None, painter, layout.board);
        return page;
    };
    if let Some(index) = recording.pairing {
        let pairing = &recording.pairings.to_draw()[index];
        draw_pairing(&replay.position, pairing, painter, layout.board);
        page.status = pairs::caption(pairing).bold().into();
        page.message = recording.pairings.notes().join(" ").into();
    } else {
        let step = recording.steps[recording.index];
        draw_step(&recording.tree, step, painter, &layout);
        page.status = status(recording, step, painter);
        page.message = match (step.event, step.sentence(&recording.tree)) {
            (Event::CutOff | Event::End, sentence) => {
                painter.span(sentence, Tone::Accent).bold().into()
            }
            (Event::Arrival | Event::BackUp, sentence) => sentence.into(),
        };
    }
    let height = wrapped(page.message.clone()).line_count(body.width - 2);
    (height..=spare.into()).for_each(|_| page.message.push_line(""));
    page
}

fn keys(recording: Option<&Recording>) -> Vec<Key> {
    let prunes = recording.is_some_and(|it| it.tree.algorithm.prunes());
    let has_pairs = recording.is_some_and(|it| !it.pairings.to_draw().is_empty());
    let keys = [
        Some(("arrows", "step", Command::Go(Arrow::Right))),
        Some(("esc", "back", Command::Back)),
        prunes.then_some(("n", "cut-off", Command::Type('n'))),
        has_pairs.then_some(("d", "pairs", Command::Type('d'))),
        Some(("+ -", "depth", Command::Plus)),
        Some(("a", "algorithm", Command::Type('a'))),
        Some(("b", "back up", Command::Type('b'))),
    ];
    keys.into_iter().flatten().collect()
}

/// `position` has the moves of `line` in it, and they bear their numbers.
fn draw_board(
    position: &Position,
    line: &[Cell],
    label: &dyn Fn(Cell) -> Option<Label>,
    painter: &mut Painter<'_>,
    area: Rect,
) {
    let last_move = line.last().copied();
    Board { position, last_move, cursor: None, label, numbered: Some(line) }.draw(painter, area);
}

fn draw_pairing(root: &Position, pairing: &Pairing, painter: &mut Painter<'_>, area: Rect) {
    let position = &lines::end(root, pairing.first_move().as_slice());
    let label = &|cell| pairs::number(pairing, cell).map(Label::Pair);
    Board { position, last_move: pairing.first_move(), cursor: None, label, numbered: Some(&[]) }
        .draw(painter, area);
}

fn draw_step(tree: &Tree, step: Step, painter: &mut Painter<'_>, layout: &BoardLayout) {
    let pruned = step.pruned(tree);
    let label = |cell| match step.frame.children(tree).find(|child| last_move(child) == Some(cell))
    {
        Some(child) => Some(Label::BackedUp(Worth::of(child))),
        None => pruned.contains(&cell).then_some(Label::Pruned),
    };
    let position = &tree.nodes[step.frame.node].position;
    draw_board(position, &step.frame.line(tree), &label, painter, layout.board);
    if let Some(panel) = layout.panel {
        draw_panel(tree, step, painter, panel);
    }
}

fn draw_panel(tree: &Tree, step: Step, painter: &mut Painter<'_>, mut area: Rect) {
    painter.flow(&mut area, method(tree).bold());
    let count = |is_counted: fn(Kind) -> bool| {
        tree.nodes[..step.seen].iter().filter(|node| is_counted(node.kind)).count()
    };
    let visited = count(|kind| matches!(kind, Kind::Searched | Kind::Finished | Kind::Horizon));
    let tally = format!("{visited} searched, {} skipped", step.seen - visited);
    painter.flow(&mut area, painter.span(tally, Tone::Muted));
    take_rows(&mut area, 1);

    let bounds = if tree.algorithm.prunes() { " alpha beta" } else { "" };
    painter.flow(&mut area, painter.span(format!("{:11}best{bounds}", ""), Tone::Muted));
    let stack = step.frame.stack(tree);
    let shown = &stack[stack.len().saturating_sub(area.height.into())..];
    let rows = shown.iter().map(|&frame| row(tree, frame, frame.node == step.frame.node, painter));
    let rows = Text::from_iter(rows);
    painter.render(take_rows(&mut area, shown.len() as u16), rows);

    let alpha_beta = "Alpha is what x is sure of, and beta what o can hold x to.";
    let key = format!("{SCALE} {}", if tree.algorithm.prunes() { alpha_beta } else { "" });
    let height = wrapped(key.as_str()).line_count(area.width) as u16;
    // It lies at the bottom, and gives way to a long line.
    if let Some(gap) = area.height.checked_sub(height + 1).filter(|&gap| gap > 0) {
        take_rows(&mut area, gap);
        painter.flow(&mut area, painter.span(key, Tone::Muted));
    }
}

/// The move to a node, who chooses there, the best value so far, and alpha and beta.
fn row(tree: &Tree, frame: Frame, is_current: bool, painter: &Painter<'_>) -> Line<'static> {
    let node = &tree.nodes[frame.node];
    let (mover, is_leaf) = (node.position.side(), node.children.is_empty());
    let pointer = if is_current { painter.theme.glyphs().right } else { " " };
    let arrival = match last_move(node) {
        Some(cell) => {
            painter.span(format!("{:6}", format!("{} {cell}", !mover)), Tone::Mark(!mover))
        }
        None => "start ".into(),
    };
    let so_far = frame.best(tree).map(|best| Worth::within(best, node.window));
    let (role, best) = if is_leaf { ("", Some(Worth::of(node))) } else { (role(mover), so_far) };
    let window = frame.window(tree).filter(|_| !is_leaf);
    let window = window.map(|it| format!("{:>6}{:>5}", score(it.alpha), score(it.beta)));
    let values = format!(
        "{role:3}{:>5}{}",
        best.map(Worth::in_signs).unwrap_or_default(),
        window.unwrap_or_default()
    );
    let line = Line::from(vec![painter.span(pointer, Tone::Accent), arrival, values.into()]);
    if is_current { line.bold() } else { line }
}

fn status(recording: &Recording, step: Step, painter: &Painter<'_>) -> Line<'static> {
    let (tree, steps) = (&recording.tree, recording.steps.len());
    let mover = mark(painter, tree.nodes[step.frame.node].position.side());
    let mut line =
        Line::from(vec![mover, format!(" Step {} of {steps}", recording.index + 1).bold()]);
    if let Some(window) = step.frame.window(tree) {
        line.push_span(format!("  alpha {}  beta {}", score(window.alpha), score(window.beta)));
    }
    line
}
