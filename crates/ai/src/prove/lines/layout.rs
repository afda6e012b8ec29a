//! Turns a position into the solver's cell numbers and lines, and back.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use mnk_grid::{Direction, Line, Pos, Symmetry};
use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use super::node::{Mode, Node, Side};
use super::open_lines::Lines;
use super::shortcuts::Shortcuts;
use crate::prove::Question;
use crate::support::{Bits, symmetries_of};

/// The cells that a search numbers, and how the board's symmetries permute them.
pub(crate) struct Layout {
    pub(crate) rules: Rules,
    cells: Vec<Pos>,
    /// The number of each cell of the board that has one.
    numbers: Vec<Option<u16>>,
    /// For each symmetry but the identity, the image of each number.
    pub(crate) symmetries: Vec<Vec<u16>>,
}

impl Layout {
    /// A board of one word keeps its numbers, so that successive positions share table entries. A larger one numbers
    /// only its empty cells, so that it needs fewer words as it fills.
    ///
    /// Numbers rise towards the centre: pairings take the lowest cells first, and of equal moves the highest is tried.
    pub(crate) fn new(position: &Position) -> Self {
        let (rules, size) = (position.rules(), position.rules().size());
        let is_numbered = |&pos: &Pos| size.area() <= 64 || position.marks()[pos].is_none();
        let mut cells: Vec<Pos> = size.positions().filter(is_numbered).collect();
        let off_centre = |at: usize, extent: usize| (2 * at + 1).abs_diff(extent).pow(2);
        cells.sort_by_key(|pos| {
            Reverse(off_centre(pos.row, size.height()) + off_centre(pos.col, size.width()))
        });
        let mut numbers = vec![None; size.area()];
        cells.iter().zip(0..).for_each(|(&pos, number)| numbers[size.index(pos)] = Some(number));
        let layout = Self { rules, cells, numbers, symmetries: vec![] };
        let symmetries = rules.variant().symmetries().skip(1);
        Self { symmetries: symmetries.filter_map(|it| layout.images(it)).collect(), ..layout }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn cell(&self, number: usize) -> Cell {
        self.rules.cell(self.cells[number]).expect("numbered cells are on the board")
    }

    /// The node at which `question` is asked of `position`, not simplified yet.
    pub(crate) fn root<const W: usize>(
        &self,
        position: &Position,
        question: Question,
        wanted: Shortcuts,
    ) -> Node<W> {
        let (properties, free) = (self.rules.variant().properties(), self.empty_cells(position));
        let plies = match question.plies {
            // Where a line loses, it matters who runs out of cells, so the horizon is always in view.
            plies if properties.contains(Properties::LINE_LOSES) => {
                Some(plies.unwrap_or(u32::MAX).min(free.len()))
            }
            plies => plies.filter(|&plies| plies < free.len()),
        };
        let lines = [question.attacker, question.attacker.opponent()]
            .map(|player| self.open_lines(position, player));
        let mover =
            if position.side() == question.attacker { Side::Attacker } else { Side::Defender };
        Node { mode: Mode::new(properties, wanted), lines, free, mover, plies, ..Node::default() }
    }

    pub(crate) fn empty_cells<const W: usize>(&self, position: &Position) -> Bits<W> {
        self.cells.iter().filter_map(|&pos| self.number_if_empty(position, pos)).collect()
    }

    /// Every window in which `player` can still make a line.
    pub(crate) fn open_lines<const W: usize>(
        &self,
        position: &Position,
        player: Player,
    ) -> Lines<W> {
        let (mut lines, set) =
            (Lines::default(), |cells: &[usize]| cells.iter().copied().collect());
        self.for_each_open_window(position, player, &mut |cells, flanks| {
            lines.push(set(cells), flanks.map(set));
        });
        lines
    }

    /// Tells `visit` the empty cells of each such window and, if an overline does not count, those at its ends. It is
    /// not generic, so that it is compiled once for all widths.
    fn for_each_open_window(&self, position: &Position, player: Player, visit: &mut Visit) {
        let marks = position.marks();
        let has_flanks = !self.rules.variant().has(Properties::OVERLINE_COUNTS);
        let k = self.rules.k();
        let mut add_windows = |row: Line| {
            for (start, window) in row.windows(k).enumerate() {
                if window.positions().any(|pos| marks[pos] == Some(player.opponent())) {
                    continue;
                }
                let ends = || [start.wrapping_sub(1), start + k].map(|at| row.positions().nth(at));
                let flanks = has_flanks.then(|| ends().into_iter().flatten());
                if !flanks.clone().into_iter().flatten().any(|pos| marks[pos] == Some(player)) {
                    let number = |pos| self.number_if_empty(position, pos);
                    let flanks = flanks.map(|it| Numbers::from_iter(it.filter_map(number)));
                    let cells = Numbers::from_iter(window.positions().filter_map(number));
                    visit(&cells, flanks.as_deref());
                }
            }
        };
        // Even a window of one cell has a direction, because its flanks do.
        for direction in Direction::ALL {
            marks.size().lines(direction).filter(|row| row.len() >= k).for_each(&mut add_windows);
        }
    }

    /// The symmetries that leave `position` as it is, the identity included.
    pub(crate) fn symmetries_of(&self, position: &Position) -> Vec<Vec<u16>> {
        symmetries_of(position).filter_map(|it| self.images(it)).collect()
    }

    /// Where `symmetry` takes each number, unless it takes some to a cell that has none.
    pub(crate) fn images(&self, symmetry: Symmetry) -> Option<Vec<u16>> {
        let (size, mut images) = (self.rules.size(), Vec::with_capacity(self.len()));
        for &pos in &self.cells {
            images.push(self.numbers[size.index(symmetry.apply(pos, size))]?);
        }
        Some(images)
    }

    fn number_if_empty(&self, position: &Position, pos: Pos) -> Option<usize> {
        let number = self.numbers[self.rules.size().index(pos)];
        number.filter(|_| position.marks()[pos].is_none()).map(usize::from)
    }
}

/// Some cells of one window.
type Numbers = ArrayVec<usize, { Rules::MAX }>;
type Visit<'a> = dyn FnMut(&[usize], Option<&[usize]>) + 'a;
