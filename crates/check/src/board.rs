//! The cells, lines and symmetries of a game.

use crate::error::Result;
use crate::position::Game;
use crate::set::Set;

/// Along a row, up a column, and up and down a diagonal, as steps in column and row.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A *line* is k cells in a row.
pub(crate) struct Line<const C: usize> {
    pub(crate) cells: Set<C>,
    /// The cells just beyond its ends.
    pub(crate) flanks: Set<C>,
    /// The cells that lie lower in the column than one of its own.
    pub(crate) beneath: Set<C>,
}

/// Where a symmetry takes each cell and each line.
pub(crate) struct Symmetry {
    pub(crate) cells: Vec<usize>,
    pub(crate) lines: Vec<usize>,
}

/// A game's geometry, with sets of cells in `C` words and sets of lines in `L`.
pub(crate) struct Board<const C: usize, const L: usize> {
    pub(crate) game: Game,
    pub(crate) cells: Set<C>,
    pub(crate) columns: Vec<Set<C>>,
    /// The top row and every second row below it.
    pub(crate) upper_cells: Set<C>,
    /// By direction, then by row in the order of the rows' first cells, and then along the row.
    pub(crate) lines: Vec<Line<C>>,
    pub(crate) all_lines: Set<L>,
    /// By cell, the lines that hold it, and those that it is a flank of.
    pub(crate) through: Vec<Set<L>>,
    pub(crate) beside: Vec<Set<L>>,
    /// By number, those that the game has.
    symmetries: [Option<Symmetry>; 8],
}

impl<const C: usize, const L: usize> Board<C, L> {
    pub(crate) fn new(game: Game) -> Self {
        let (cells, height, k) = (0..game.area(), game.height, game.k as isize);
        let place = |cell: usize| ((cell / height) as isize, (cell % height) as isize);
        let mut lines = vec![];
        for (across, up) in DIRECTIONS {
            for (column, row) in cells.clone().map(place) {
                let at = |step: isize| game.cell(column + step * across, row + step * up);
                let fits = |&start: &isize| at(-1).is_none() && at(start + k - 1).is_some();
                for start in (0..).take_while(fits) {
                    let cells: Set<C> = (start..start + k).filter_map(at).collect();
                    let flanks = [start - 1, start + k].into_iter().filter_map(at).collect();
                    let beneath = cells.iter().flat_map(|it| it - it % height..it).collect();
                    lines.push(Line { cells, flanks, beneath });
                }
            }
        }
        let by_cell = |part: fn(&Line<C>) -> Set<C>| {
            let mut sets = vec![Set::EMPTY; game.area()];
            for (number, line) in lines.iter().enumerate() {
                part(line).iter().for_each(|cell| sets[cell] = sets[cell] | Set::of(number));
            }
            sets
        };
        let through = by_cell(|line| line.cells);
        let symmetry = |number: usize| {
            let [flips_columns, flips_rows, transposes] = [1, 2, 4].map(|bit| number & bit != 0);
            let image = |(column, row)| {
                let (column, row) = if transposes { (row, column) } else { (column, row) };
                let column = if flips_columns { game.width as isize - 1 - column } else { column };
                game.cell(column, if flips_rows { height as isize - 1 - row } else { row })
            };
            let cells: Vec<usize> = cells.clone().map(place).map(image).collect::<Option<_>>()?;
            let mapped = |set: Set<C>| Set::from_iter(set.iter().map(|cell| cells[cell]));
            let image = |line: &Line<C>| {
                let (cells, flanks) = (mapped(line.cells), mapped(line.flanks));
                let holding = cells.iter().map(|cell| through[cell]).reduce(|a, b| a & b)?;
                holding.iter().filter(|&other| lines[other].flanks == flanks).last()
            };
            let lines = lines.iter().map(image).collect::<Option<_>>()?;
            (number < 2 || !game.has_gravity).then_some(Symmetry { cells, lines })
        };
        Self {
            game,
            cells: cells.clone().collect(),
            columns: cells.clone().step_by(height).map(|it| (it..it + height).collect()).collect(),
            upper_cells: cells.clone().filter(|cell| (height - cell % height) % 2 == 1).collect(),
            all_lines: (0..lines.len()).collect(),
            beside: by_cell(|line| line.flanks),
            symmetries: std::array::from_fn(symmetry),
            through,
            lines,
        }
    }

    pub(crate) fn symmetry(&self, number: usize) -> Result<&Symmetry> {
        Ok(self
            .symmetries
            .get(number)
            .and_then(Option::as_ref)
            .ok_or("there is no such symmetry")?)
    }

    pub(crate) fn through_any(&self, cells: Set<C>) -> Set<L> {
        cells.iter().fold(Set::EMPTY, |lines, cell| lines | self.through[cell])
    }
}
