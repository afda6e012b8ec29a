//! A game and a position, read from canonical notation and from nothing else.

/// What k in a row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Freestyle,
    Exact,
    Misere,
    Renju,
    Caro,
    FreeCaro,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Game {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) k: usize,
    pub(crate) has_gravity: bool,
    pub(crate) rule: Rule,
}

impl Game {
    fn parse(word: &str) -> Option<Self> {
        let (sizes, suffix) = word.split_at(word.find('+').unwrap_or(word.len()));
        let sizes: Option<Vec<usize>> = sizes.split(',').map(|size| number(size, 26)).collect();
        let [width, height, k] = sizes?.try_into().ok()?;
        let rule = match suffix.strip_prefix("+gravity").unwrap_or(suffix) {
            "" => Rule::Freestyle,
            "+exact" => Rule::Exact,
            "+misere" => Rule::Misere,
            "+renju" if suffix == "+renju" => Rule::Renju,
            "+caro" if suffix == "+caro" => Rule::Caro,
            "+freecaro" if suffix == "+freecaro" => Rule::FreeCaro,
            _ => return None,
        };
        Some(Self { width, height, k, has_gravity: suffix.starts_with("+gravity"), rule })
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn line_count(self) -> usize {
        let [across, up] = [self.width, self.height].map(|size| (size + 1).saturating_sub(self.k));
        across * self.height + up * self.width + 2 * across * up
    }

    /// The column and the row of `cell`.
    pub(crate) fn place(self, cell: usize) -> (isize, isize) {
        ((cell / self.height) as isize, (cell % self.height) as isize)
    }

    /// Cells are numbered up each column in turn. `None` is off the board.
    pub(crate) fn cell(self, column: isize, row: isize) -> Option<usize> {
        let (column, row) = (usize::try_from(column).ok()?, usize::try_from(row).ok()?);
        (column < self.width && row < self.height).then(|| column * self.height + row)
    }
}

/// A position as it is written. Whether its moves are legal is for the [`Board`](crate::board::Board) to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) game: Game,
    /// The diagram's stones of x and of o.
    pub(crate) stones: [Vec<usize>; 2],
    /// Who plays the first of the moves: 0 for x and 1 for o.
    pub(crate) first: usize,
    pub(crate) moves: Vec<usize>,
}

impl Position {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ').peekable();
        let game = Game::parse(words.next()?)?;
        let mut position = Self { game, stones: Default::default(), first: 0, moves: vec![] };
        if let Some(diagram) = words.next_if(|word| word.chars().all(|it| "xo./".contains(it))) {
            let rows: Vec<&str> = diagram.split('/').rev().collect();
            if rows.len() != game.height || rows.iter().any(|row| row.len() != game.width) {
                return None;
            }
            for cell in 0..game.area() {
                let mark = rows[cell % game.height].as_bytes()[cell / game.height];
                "xo".find(char::from(mark))
                    .into_iter()
                    .for_each(|it| position.stones[it].push(cell));
            }
            let side = words.next()?;
            position.first = ["x", "o"].iter().position(|&player| player == side)?;
        }
        for word in words {
            let (letter, row) = word.split_at_checked(1)?;
            let column = ('a'..='z').position(|it| letter.starts_with(it))?;
            position.moves.push(game.cell(column as isize, number(row, 26)? as isize - 1)?);
        }
        Some(position)
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.stones[0].len() + self.stones[1].len() + self.moves.len()
    }

    /// The player to move, or who would be if the game went on.
    pub(crate) fn mover(&self) -> usize {
        (self.first + self.moves.len()) % 2
    }
}

fn number(word: &str, most: usize) -> Option<usize> {
    word.parse().ok().filter(|number| (1..=most).contains(number) && number.to_string() == word)
}
