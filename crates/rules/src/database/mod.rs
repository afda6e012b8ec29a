//! Many games, to be searched by who played them and by position.

mod explorer;
mod filter;

use std::fmt;
use std::ops::Range;

pub use self::explorer::{Continuation, Tally};
pub use self::filter::{Filter, FilterError};
use crate::escape::escape;
use crate::{
    Cell, Collection, Game, NamedOpening, Outcome, Player, Position, ReadError, Record, Rules,
};

/// The games of some files. It keeps each game's main line and a few details, and reads the rest when it is asked for.
///
/// ```
/// use mnk_rules::database::Database;
/// use mnk_rules::{Collection, Hints};
///
/// let file = b"(;RU[renju]PB[Ann]RE[B+R];B[hh];W[hg]) (;RU[renju]RE[0];B[hh];W[gh])".to_vec();
/// let mut games = Database::default();
/// games.add("club.sgf", Collection::new(file, None, Hints::new())?);
/// let all = games.select(&"".parse()?);
/// let played = games.continuations(&"renju h8".parse()?, &all);
/// assert_eq!((played[0].cell.to_string().as_str(), played[0].tally.games), ("h9", 2));
/// assert_eq!(games.select(&"black:ann".parse()?), [0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Database {
    files: Vec<Collection>,
    entries: Vec<Entry>,
    /// The games' moves, end to end. They lie apart from the details, so that a search by position reads little else.
    moves: Vec<Cell>,
    lines: Vec<Line>,
    unread: usize,
    first_fault: Option<String>,
    encoding_warning: Option<String>,
}

/// What a list shows of a game. A text is empty where the record says nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Which game it is.
    pub rules: Rules,
    /// Who played x, and who o.
    pub names: [Box<str>; 2],
    /// The tournament.
    pub event: Box<str>,
    /// The day, as the record gives it.
    pub date: Box<str>,
    /// Under renju, the opening.
    pub opening: Option<NamedOpening>,
    /// The result that the record declares, or else the board's.
    pub result: Option<Outcome>,
    /// The index of its file, and its own index there.
    origin: (usize, usize),
}

struct Line {
    rules: Rules,
    /// `None` for the empty board.
    start: Option<Box<Position>>,
    moves: Range<usize>,
    result: Option<Outcome>,
}

impl Database {
    /// Adds the games of a file. Those that cannot be read are [counted](Self::unread), and `name` says where they are.
    pub fn add(&mut self, name: &str, file: Collection) {
        for (index, read) in (0..).map_while(|index| file.get(index)).enumerate() {
            match read {
                Ok(record) => self.push(&record, (self.files.len(), index)),
                Err(error) => {
                    self.unread += 1;
                    self.first_fault.get_or_insert_with(|| {
                        format!("game {} of {}: {error}", index + 1, escape(name))
                    });
                }
            }
        }
        self.files.push(file);
    }

    fn push(&mut self, record: &Record, origin: (usize, usize)) {
        let (game, first) = (record.game(), self.moves.len());
        let result = record.declared().or(game.position().outcome());
        self.moves.extend(game.moves());
        let start = game.is_set_up().then(|| game.start().clone().into());
        self.lines.push(Line {
            rules: game.rules(),
            start,
            moves: first..self.moves.len(),
            result,
        });
        let names = Player::ALL.map(|player| record.name(player).unwrap_or_default().into());
        let [event, date] = ["EV", "DT"].map(|name| record.detail(name).unwrap_or_default().into());
        self.entries.push(Entry {
            rules: game.rules(),
            names,
            event,
            date,
            opening: NamedOpening::of(game),
            result,
            origin,
        });
        self.encoding_warning =
            self.encoding_warning.take().or_else(|| record.encoding_warning().map(String::from));
    }

    /// The games, in the order in which they were added.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The main line of the game with this index among the [`entries`](Self::entries).
    pub fn game(&self, index: usize) -> Option<Game> {
        let Line { rules, start, moves, .. } = self.lines.get(index)?;
        let mut game =
            Game::from_position(start.as_deref().cloned().unwrap_or_else(|| Position::new(*rules)));
        self.moves[moves.clone()].iter().try_for_each(|&cell| game.play(cell)).ok().map(|()| game)
    }

    /// The whole of that game.
    pub fn record(&self, index: usize) -> Option<Result<Record, ReadError>> {
        let (file, index) = self.entries.get(index)?.origin;
        self.files[file].get(index)
    }

    /// How many games were left out because they cannot be read, and which the first is, with its fault.
    pub fn unread(&self) -> Option<(usize, &str)> {
        Some((self.unread, self.first_fault.as_deref()?))
    }

    /// The first [warning about an encoding](Record::encoding_warning) that any game has.
    pub fn encoding_warning(&self) -> Option<&str> {
        self.encoding_warning.as_deref()
    }

    /// The indices of the games that pass `filter`.
    pub fn select(&self, filter: &Filter) -> Vec<usize> {
        (0..self.entries.len()).filter(|&index| filter.admits(&self.entries[index])).collect()
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("games", &self.entries.len()).finish_non_exhaustive()
    }
}
