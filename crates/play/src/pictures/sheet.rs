//! A sheet of puzzles to print, with the answers on a page of their own.

use mnk_ai::{Puzzle, Theme};
use mnk_rules::{Cell, Rules};

use super::svg::{Board, Svg, xml_text};
use crate::words::{lines, phrases};

const STYLE: &str = "\
@page { margin: 14mm }
body { max-width: 182mm; margin: auto; font: 11pt Helvetica, Arial, sans-serif; color: #1f2430; print-color-adjust: exact }
h1 { margin: 4mm 0 1mm; font-size: 16pt }
section + section { break-before: page }
div { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: 3mm 6mm }
figure { margin: 0; break-inside: avoid }
svg { display: block; width: 100%; height: auto; max-height: var(--height) }
figcaption { text-align: center }";

/// The longer side of a board and the margin for its coordinates, in the picture's own units.
const SIDE: f32 = 330.0;
const MARGIN: f32 = 26.0;

/// A small board has few puzzles, so each place gets so many tries to find a new one.
const TRIES: usize = 8;

/// Puzzles that rise in length, no two of which mirror each other. Its maker asks for each that is [`wanted`](Self::wanted).
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) rules: Rules,
    pub(crate) theme: Theme,
    moves: Option<u32>,
    count: usize,
    seed: u64,
    tries: usize,
    /// How many in a row have mirrored an earlier one.
    repeats: u32,
    puzzles: Vec<Puzzle>,
}

impl Sheet {
    /// The puzzles of a sheet, unless more or fewer are asked for.
    pub const USUAL_COUNT: usize = 12;

    /// A sheet of `count` puzzles, all of so many `moves` if that is given. The same arguments give the same sheet.
    pub fn new(rules: Rules, theme: Theme, moves: Option<u32>, count: usize, seed: u64) -> Self {
        Self { rules, theme, moves, count, seed, tries: 0, repeats: 0, puzzles: Vec::new() }
    }

    /// The first seed that it has not used.
    pub(crate) fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(self.tries as u64)
    }

    /// The puzzles so far.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// The moves and the seed of the next puzzle to [`add`](Self::add), unless the sheet is complete.
    pub fn wanted(&self) -> Option<(u32, u64)> {
        let (least, made) = (self.theme.least_moves(), self.puzzles.len());
        let lengths = Puzzle::DEFAULT_MOVES.max(least + 1) - least + 1;
        let rising = least + lengths * made as u32 / self.count.max(1) as u32;
        // Where a length has run out, a shorter one fills the sheet.
        let rising = rising.saturating_sub(self.repeats / 3).max(least);
        let is_open = made < self.count && self.tries < TRIES * self.count;
        is_open.then(|| (self.moves.unwrap_or(rising), self.next_seed()))
    }

    /// Takes the puzzle that was wanted. If none was found, the sheet ends here.
    pub fn add(&mut self, puzzle: Option<Puzzle>) {
        self.tries = if puzzle.is_some() { self.tries + 1 } else { TRIES * self.count };
        let shape = |it: &Puzzle| it.position().canonical().0;
        let puzzle = puzzle.filter(|new| self.puzzles.iter().all(|old| shape(old) != shape(new)));
        self.repeats = if puzzle.is_some() { 0 } else { self.repeats + 1 };
        self.puzzles.extend(puzzle);
        self.puzzles.sort_by_key(Puzzle::moves);
    }

    /// A page for a browser to print, which needs no other file.
    pub fn to_html(&self) -> String {
        let title = xml_text(format!(
            "{}: {}",
            phrases::game(self.rules),
            phrases::theme(self.theme, self.rules).0
        ));
        let figures = |caption: fn(&Puzzle) -> String, line: fn(&Puzzle) -> &[Cell]| {
            let figure = |(number, it): (usize, &Puzzle)| {
                format!(
                    "<figure>{}<figcaption><b>{number}.</b> {}</figcaption></figure>\n",
                    picture(it, line(it)),
                    caption(it)
                )
            };
            String::from_iter((1..).zip(&self.puzzles).map(figure))
        };
        let tasks = figures(|it| phrases::capitalized(&phrases::puzzle(it)), |_| &[]);
        let answers = figures(|it| phrases::cells(it.solution().iter().copied()), Puzzle::solution);
        let is_large = self.rules.width().max(self.rules.height()) > 11;
        let layout =
            if is_large { "--across: 2; --height: 72mm" } else { "--across: 3; --height: 50mm" };
        let (goal, detail) = phrases::rule(self.rules);
        let goal = phrases::capitalized(&goal);
        format!(
            r#"<!doctype html>
<html lang="en" style="{layout}"><meta charset="utf-8"><title>{title}</title>
<style>{STYLE}</style>
<section><h1>{title}</h1>
<p>{goal}. {detail} The side that is named moves first, and only one move wins in time.</p>
<div>{tasks}</div></section>
<section><h1>Answers</h1>
<p>The numbers give the order of the moves, against the longest defence.</p>
<div>{answers}</div></section>
</html>
"#
        )
    }
}

/// The puzzle's board after `line`, whose moves bear their numbers.
fn picture(puzzle: &Puzzle, line: &[Cell]) -> String {
    let (position, mut svg) = (&lines::end(puzzle.position(), line), Svg::default());
    let step = (SIDE / position.rules().width().max(position.rules().height()) as f32).floor();
    let board = Board { position, corner: (MARGIN, 4.0), step, last_move: None, numbered: line };
    board.draw(&mut svg);
    board.draw_coordinates(&mut svg);
    svg.finish((board.size().0 + 2.0 * MARGIN, board.size().1 + MARGIN + 4.0), position)
}
