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
    /// By cell, those within two steps along a row, a column or a diagonal.
    pub(crate) near: Vec<Set<C>>,
    /// By number, those that the game has.
    symmetries: [Option<Symmetry>; 8],
}

impl<const C: usize, const L: usize> Board<C, L> {
    pub(crate) fn new(game: Game) -> Self {
        let (area, height, spans) = (game.area(), game.height, spans(game));
        let (mut through, mut beside) = (vec![Set::EMPTY; area], vec![Set::EMPTY; area]);
        let mut lines = vec![];
        for (number, span) in spans.iter().enumerate() {
            let cells: Set<C> = (span.ends[0]..=span.ends[1]).step_by(span.step).collect();
            let flanks: Set<C> = span.flanks.into_iter().flatten().collect();
            let beneath = cells.iter().flat_map(|it| it - it % height..it).collect();
            cells.iter().for_each(|cell| through[cell].insert(number));
            flanks.iter().for_each(|cell| beside[cell].insert(number));
            lines.push(Line { cells, flanks, beneath });
        }
        let near = |(column, row)| {
            let along =
                move |(across, up)| (-2..=2).map(move |by| (column + by * across, row + by * up));
            DIRECTIONS
                .into_iter()
                .flat_map(along)
                .filter_map(|(column, row)| game.cell(column, row))
                .collect()
        };
        Self {
            game,
            near: (0..area).map(|cell| near(game.place(cell))).collect(),
            cells: (0..area).collect(),
            columns: (0..game.width).map(|it| (it * height..(it + 1) * height).collect()).collect(),
            upper_cells: (0..area).filter(|cell| (height - cell % height) % 2 == 1).collect(),
            all_lines: (0..lines.len()).collect(),
            symmetries: symmetries(game, &spans),
            lines,
            through,
            beside,
        }
    }

    pub(crate) fn symmetry(&self, number: usize) -> Result<&Symmetry> {
        let found = self.symmetries.get(number).and_then(Option::as_ref);
        Ok(found.ok_or("there is no such symmetry")?)
    }

    pub(crate) fn through_any(&self, cells: Set<C>) -> Set<L> {
        cells.iter().fold(Set::EMPTY, |lines, cell| lines | self.through[cell])
    }
}

/// A line without its sets, so that what works on it is compiled once, and not for each size of set.
struct Span {
    ends: [usize; 2],
    /// From one of its cells to the next.
    step: usize,
    flanks: [Option<usize>; 2],
}

fn spans(game: Game) -> Vec<Span> {
    let (mut spans, k) = (vec![], game.k as isize);
    for (across, up) in DIRECTIONS {
        for (column, row) in (0..game.area()).map(|cell| game.place(cell)) {
            let at = |step: isize| game.cell(column + step * across, row + step * up);
            let fits = |&start: &isize| at(-1).is_none() && at(start + k - 1).is_some();
            for start in (0..).take_while(fits) {
                let ends = [start, start + k - 1].map(|it| at(it).expect("the line fits"));
                let step = (across * game.height as isize + up).max(1) as usize;
                spans.push(Span { ends, step, flanks: [at(start - 1), at(start + k)] });
            }
        }
    }
    spans
}

fn symmetries(game: Game, spans: &[Span]) -> [Option<Symmetry>; 8] {
    let mut starting_at = vec![vec![]; game.area()];
    spans.iter().enumerate().for_each(|(number, span)| starting_at[span.ends[0]].push(number));
    std::array::from_fn(|number| {
        (number < 2 || !game.has_gravity).then_some(())?;
        let [flips_columns, flips_rows, transposes] = [1, 2, 4].map(|bit| number & bit != 0);
        let image = |cell| {
            let (column, row) = game.place(cell);
            let (column, row) = if transposes { (row, column) } else { (column, row) };
            let column = if flips_columns { game.width as isize - 1 - column } else { column };
            game.cell(column, if flips_rows { game.height as isize - 1 - row } else { row })
        };
        let cells: Vec<usize> = (0..game.area()).map(image).collect::<Option<_>>()?;
        // The ends tell a line, but for k = 1, where it takes the flanks.
        let image = |span: &Span| {
            let [a, b] = span.ends.map(|end| cells[end]);
            let [c, d] = span.flanks.map(|flank| Some(cells[flank?]));
            let is_image =
                |it: &Span| it.ends[1] == a.max(b) && [[c, d], [d, c]].contains(&it.flanks);
            starting_at[a.min(b)].iter().copied().rfind(|&other| is_image(&spans[other]))
        };
        Some(Symmetry { lines: spans.iter().map(image).collect::<Option<_>>()?, cells })
    })
}
