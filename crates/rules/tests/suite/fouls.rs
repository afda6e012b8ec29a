//! Renju's fouls against their definition, and the work that lattices of threes take.

use std::collections::HashSet;

use fastrand::Rng;
use mnk_rules::variant::FOUL_TRIES;
use mnk_rules::{Foul, Grid, Player, Position, Rules};

type Point = (isize, isize);

/// The rules word for word, with no thought for speed.
struct Naive {
    k: isize,
    own: HashSet<Point>,
    empty: HashSet<Point>,
    deepest: usize,
}

impl Naive {
    const STEPS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

    fn new(position: &Position) -> Self {
        let points = |mark| {
            let cells = position.rules().cells().filter(|&cell| position.get(cell) == mark);
            cells.map(|cell| (cell.column() as isize, cell.row() as isize)).collect()
        };
        Self {
            k: position.rules().k() as isize,
            own: points(Some(Player::X)),
            empty: points(None),
            deepest: 0,
        }
    }

    fn with<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        assert!(self.empty.remove(&point) && self.own.insert(point));
        let seen = look(self);
        assert!(self.empty.insert(point) && self.own.remove(&point));
        seen
    }

    fn run(&self, (x, y): Point, (dx, dy): Point) -> Vec<Point> {
        let arm = |way: isize| {
            (1..)
                .map(move |it| (x + way * it * dx, y + way * it * dy))
                .take_while(|it| self.own.contains(it))
        };
        let mut run = Vec::from_iter(arm(-1).chain([(x, y)]).chain(arm(1)));
        run.sort_unstable();
        run
    }

    fn gaps(&self, (x, y): Point, (dx, dy): Point) -> Vec<Point> {
        (-self.k..=self.k)
            .map(|it| (x + it * dx, y + it * dy))
            .filter(|it| self.empty.contains(it))
            .collect()
    }

    /// For each gap that would give `point` a five along `step`, the other four stones.
    fn fours(&mut self, point: Point, step: Point) -> Vec<Vec<Point>> {
        let gaps = self.gaps(point, step);
        let four = |gap| {
            let run = self.with(gap, |it| it.run(point, step));
            (run.len() as isize == self.k && run.contains(&gap))
                .then(|| run.into_iter().filter(|&it| it != gap).collect())
        };
        gaps.into_iter().filter_map(four).collect()
    }

    fn makes_five(&self, point: Point) -> bool {
        Self::STEPS.iter().any(|&step| self.run(point, step).len() as isize == self.k)
    }

    fn foul(&mut self, point: Point, depth: usize) -> Option<Foul> {
        self.deepest = self.deepest.max(depth);
        self.with(point, |it| {
            let fours =
                HashSet::<_>::from_iter(Self::STEPS.map(|step| it.fours(point, step)).concat());
            if it.makes_five(point) {
                None
            } else if Self::STEPS.iter().any(|&step| it.run(point, step).len() as isize > it.k) {
                Some(Foul::Overline)
            } else if fours.len() >= 2 {
                Some(Foul::DoubleFour)
            } else {
                let lines = Self::STEPS.map(|step| it.extensions(point, step));
                if lines.iter().filter(|line| !line.is_empty()).count() < 2 {
                    return None;
                }
                let mut is_real =
                    |&gap: &Point| !it.makes_five(gap) && it.foul(gap, depth + 1).is_none();
                lines
                    .iter()
                    .filter(|line| line.iter().any(&mut is_real))
                    .nth(1)
                    .map(|_| Foul::DoubleThree)
            }
        })
    }

    /// The gaps that make a straight four with `point`: the same four stones in two fives.
    fn extensions(&mut self, point: Point, step: Point) -> Vec<Point> {
        let mut gaps = self.gaps(point, step);
        gaps.retain(|&gap| {
            let fours = self.with(gap, |it| it.fours(point, step));
            matches!(&fours[..], [one, other] if one == other && one.contains(&gap))
        });
        gaps
    }
}

/// A period, a slope and remainders: x has each cell for which `column + slope * row` leaves one of those.
type Pattern = (usize, usize, &'static [usize]);

fn lattice(size: usize, k: usize, (period, slope, remainders): Pattern) -> Grid<Option<Player>> {
    let rules = Rules::new(size, size, k).unwrap();
    Grid::from_fn(rules.size(), |pos| {
        remainders.contains(&((pos.col + slope * pos.row) % period)).then_some(Player::X)
    })
}

fn renju(marks: Grid<Option<Player>>, k: usize) -> Position {
    let rules: Rules = format!("{},{},{k}+renju", marks.width(), marks.height()).parse().unwrap();
    Position::from_marks(rules, marks, Player::X).unwrap()
}

/// For each k, the lattices that were found to be hardest.
const LATTICES: [(usize, Pattern); 7] = [
    (4, (5, 2, &[0])),
    (4, (4, 2, &[0])),
    (4, (7, 3, &[0])),
    (4, (13, 2, &[0, 8])),
    (5, (8, 2, &[0, 5])),
    (5, (8, 4, &[0, 7])),
    (6, (7, 2, &[0, 1, 6])),
];

#[test]
fn fouls_on_spoilt_lattices_are_those_of_the_definition() {
    let (mut rng, mut deepest) = (Rng::with_seed(1), 0);
    for (k, pattern) in LATTICES.repeat(6) {
        let size = k + rng.usize(3..=6);
        let mut marks = lattice(size, k, pattern);
        for _ in 0..rng.usize(..8) {
            let pos = mnk_grid::Pos::new(rng.usize(..size), rng.usize(..size));
            marks[pos] = rng.choice([None, Some(Player::X), Some(Player::O)]).unwrap();
        }
        let position = renju(marks, k);
        let mut naive = Naive::new(&position);
        for cell in position.rules().cells().filter(|&cell| position.after(cell).is_ok()) {
            let expected = naive.foul((cell.column() as isize, cell.row() as isize), 0);
            assert_eq!(position.foul_at(cell), expected, "{position} {cell}");
        }
        deepest = deepest.max(naive.deepest);
    }
    assert!(deepest >= 8, "{deepest}");
}

#[test]
fn no_cell_of_a_large_lattice_comes_near_the_bound() {
    for (k, pattern) in LATTICES {
        let position = renju(lattice(26, k, pattern), k);
        let (marks, variant) = (position.marks(), position.rules().variant());
        for (pos, _) in marks.iter().filter(|(_, mark)| mark.is_none()) {
            let foul =
                variant.foul(&|it| marks.get(it).copied(), pos, Player::X, &mut (FOUL_TRIES / 16));
            assert!(foul.is_ok(), "{position} {pos:?}");
        }
    }
}
