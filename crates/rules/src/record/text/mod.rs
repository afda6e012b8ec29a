//! Text: our notation with a game on each line, and positions pasted over several lines.

mod classify;
mod diagram;
mod ending;
mod goban;
mod line;
mod matrix;
mod numbered;
mod tags;

use std::iter::{self, Peekable};

use mnk_grid::Grid;

use self::classify::MAX_LINE_BYTES;
use self::line::{Kind, Line};
use super::declared::RESULT;
use super::error::Place;
use super::part::{self, Part};
use super::replay::Replay;
use super::{ReadError, Record};
use crate::notation::{MoveList, Scanner, Stated, set_up, side_by_count, split_game};
use crate::{Game, Hints, Outcome, Player, Rule, Rules};

/// In one game: a line for each move of the longest, with plenty to spare.
const MAX_LINES: usize = 2_000;
/// Skipped lines that are quoted in warnings; the rest are only counted.
const MAX_QUOTED: usize = 3;

const AMBIGUOUS_STATUS: &str = "this may speak of the diagram above or of the one below: \
    put it below its diagram, with a blank line after it";
const AMBIGUOUS_MOVES: &str = "these moves may continue the line above or be another game: \
    put the game, such as `gomoku`, before the first move of each";

/// The lines of one game, sorted by what they hold.
#[derive(Default)]
struct Block<'a> {
    /// The line that names the game, which may hold a diagram and moves too.
    opening: Option<Line<'a>>,
    diagram: Vec<Line<'a>>,
    first_row: Option<Line<'a>>,
    /// Whether something else has followed the rows, so that another row starts another game.
    diagram_ended: bool,
    moves: Vec<Line<'a>>,
    status: Vec<Line<'a>>,
    /// Titles and the like, and claims of a result, which may be untrue.
    remarks: Vec<Line<'a>>,
    tags: Vec<Line<'a>>,
    result: Option<Line<'a>>,
    /// The game, if it is known to have gravity.
    gravity_game: Option<Rules>,
}

/// Finds each game.
pub(super) fn split(text: &str, hints: Hints) -> impl Iterator<Item = Result<Part, ReadError>> {
    let mut lines = lines(text, 1);
    iter::from_fn(move || {
        let first = *lines.peek()?;
        let block = Block::gather(&mut lines, hints);
        let end = lines.peek().map_or(text.len(), |next| next.offset);
        let part = || Part::new(first.offset..end, Place::line(first.number));
        block.map(|block| block.holds_game().then(part)).transpose()
    })
}

/// Reads the one game of `text`, which starts at `place`.
pub(super) fn read(text: &str, place: Place, hints: Hints) -> Result<Record, ReadError> {
    let block = Block::gather(&mut lines(text, place.line), hints)?;
    if block.holds_game() { block.record(hints) } else { Err(place.error("there is no game here")) }
}

/// Whether any line may be skipped.
pub(super) fn has_remarks(text: &str) -> bool {
    let is_remark = |kind| matches!(kind, Kind::Comment | Kind::Prose | Kind::Ended(_));
    text.lines().map(classify::classify).any(is_remark)
}

fn lines(text: &str, first: usize) -> Peekable<impl Iterator<Item = Line<'_>>> {
    let lines = part::lines(text, first).map(|(number, offset, text)| Line {
        number,
        offset,
        text,
        kind: classify::classify(text),
        is_matrix: false,
    });
    with_mistyped_rows(with_matrices(lines.filter(|line| line.kind != Kind::Comment))).peekable()
}

/// Marks the rows of numbers. One that could also be a game or columns goes by the rows beside it.
fn with_matrices<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Line<'a>> + Clone {
    let mut width_above = None;
    iter::from_fn(move || {
        let line = lines.next()?;
        let width = matrix::width(line.text).filter(|_| line.kind != Kind::TooLong);
        let is_row = || {
            let below = lines.clone().take(2 * Rules::MAX).filter(|next| next.kind != Kind::Ruling);
            let mut below = below.take_while(|next| matrix::width(next.text) == width);
            let may_name_game = line.text.contains([',', ';', '\t']);
            matrix::is_unmistakable(line.text)
                || width == width_above
                || below.any(|next| !may_name_game || matrix::is_unmistakable(next.text))
        };
        let is_matrix = width.is_some() && is_row();
        if line.kind != Kind::Ruling {
            width_above = width.filter(|_| is_matrix);
        }
        Some(if is_matrix { Line { kind: Kind::Row, is_matrix, ..line } } else { line })
    })
}

/// Takes a line with a slip in it for a row if it lies beside one, so that the diagram stays whole.
fn with_mistyped_rows<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Line<'a>> {
    let is_between = |line: &Line<'_>| matches!(line.kind, Kind::Ruling | Kind::Blank);
    let mut previous = None;
    iter::from_fn(move || {
        let mut line = lines.next()?;
        let is_model =
            |row: Line<'_>| row.kind == Kind::Row && classify::is_mistyped_row(&line, &row);
        if line.kind == Kind::Moves
            && (previous.is_some_and(is_model)
                || lines.clone().take(2).find(|next| !is_between(next)).is_some_and(is_model))
        {
            line.kind = Kind::Row;
        }
        previous = if is_between(&line) { previous } else { Some(line) };
        Some(line)
    })
}

impl<'a> Block<'a> {
    /// Takes lines until one starts another game.
    fn gather(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        hints: Hints,
    ) -> Result<Self, ReadError> {
        let (mut block, mut count) =
            (Self { gravity_game: hints.gravity_game(), ..Self::default() }, 0);
        while let Some(line) = lines.next_if(|&line| block.takes(&block.in_context(line))) {
            let line = block.in_context(line);
            if line.kind == Kind::Opening {
                let named = split_game(line.text, hints).map(|(rules, _)| rules);
                block.gravity_game =
                    named.or(block.gravity_game).filter(|rules| rules.has_gravity());
            }
            count += 1;
            if count > MAX_LINES {
                return Err(line.error(format!("more than {MAX_LINES} lines to one game")));
            }
            block.add(line)?;
        }
        if block.gravity_game.is_some() && block.first_row.is_none() {
            // With no board to label, `1 2 3` is three moves.
            for &line in block.diagram.iter().filter(|line| matches!(line.kind, Kind::Letters(_))) {
                block.moves.insert(block.moves.partition_point(|it| it.number < line.number), line);
            }
        }
        let next_row = lines.peek().filter(|line| line.kind == Kind::Row).map(|row| row.number);
        match block.status.last() {
            Some(status) if next_row == Some(status.number + 1) => {
                Err(status.error(AMBIGUOUS_STATUS))
            }
            _ => Ok(block),
        }
    }

    fn in_context(&self, line: Line<'a>) -> Line<'a> {
        let kind =
            self.gravity_game.map_or(line.kind, |rules| classify::with_gravity(&line, rules));
        Line { kind, ..line }
    }

    fn takes(&self, line: &Line<'_>) -> bool {
        match line.kind {
            Kind::Opening => !self.holds_game(),
            Kind::Tag => self.moves.is_empty() && self.first_row.is_none(),
            Kind::Moves => self.result.is_none(),
            Kind::Row => !self.diagram_ended || self.side_named_by(line).is_some(),
            _ => true,
        }
    }

    fn add(&mut self, mut line: Line<'a>) -> Result<(), ReadError> {
        line.kind = self.side_named_by(&line).map_or(line.kind, Kind::ToMove);
        match line.kind {
            Kind::TooLong => {
                let cause = format!("longer than the limit of {MAX_LINE_BYTES} bytes");
                return Err(line.error(cause));
            }
            Kind::Row | Kind::Ruling | Kind::Letters(_) | Kind::Blank | Kind::Comment => {
                self.first_row = self.first_row.or((line.kind == Kind::Row).then_some(line));
                self.diagram.push(line);
                return Ok(());
            }
            Kind::Opening => self.opening = Some(line),
            Kind::Moves => self.moves.push(line),
            Kind::ToMove(_) => self.status.push(line),
            Kind::Ended(_) => {
                self.status.push(line);
                self.remarks.push(line);
            }
            Kind::Result if self.holds_game() => self.result = Some(line),
            Kind::Prose | Kind::Result => self.remarks.push(line),
            Kind::Tag => self.tags.push(line),
        }
        self.diagram_ended = self.first_row.is_some();
        Ok(())
    }

    /// A lone x or o below wider rows is the side to move, as it is in the one-line notation.
    fn side_named_by(&self, line: &Line<'_>) -> Option<Player> {
        let is_letter =
            |side: &Player| line.text.trim_matches(' ').eq_ignore_ascii_case(&side.to_string());
        let side = Player::ALL.into_iter().find(is_letter)?;
        (self.first_row?.text.trim().chars().count() > 1).then_some(side)
    }

    fn holds_game(&self) -> bool {
        self.opening.is_some() || !self.moves.is_empty() || self.first_row.is_some()
    }

    fn record(&self, hints: Hints) -> Result<Record, ReadError> {
        let list =
            Vec::from_iter(self.opening.iter().chain(&self.moves).chain(&self.result).copied());
        let (game, fault) = match self.game(hints) {
            Ok(game) => (game, None),
            Err(error) => match error.record_so_far() {
                // Only a game that was played to its end can have gone on as the rules do not allow.
                Some(so_far) if ending::has_result(&list) => (so_far.game().clone(), Some(error)),
                _ => return Err(error),
            },
        };
        let tags = self.tags.iter().filter_map(|line| tags::split(line.text));
        let tagged = tags.clone().find_map(|(name, value)| (name == "Result").then_some(value));
        let result = ending::result(&list, tagged, game.position().side());
        let plays_o = ending::opener_plays_o(&list);
        let mut record = Record::new(game);
        tags.for_each(|tag| tags::annotate(&mut record, tag, plays_o));
        record.set_detail(RESULT, &result.unwrap_or_default());
        let mut replay = Replay::resume(record, self.opening.is_some() || hints != Hints::new());
        if let Some(fault) = fault {
            ending::keep_unplayed(&list, &fault, &mut replay).ok_or(fault)?;
        }
        let mut record = replay.finish();
        self.check_status(record.game()).map_err(|error| error.after(record.clone()))?;
        record.warnings.extend(self.skipped(record.game().position().outcome()));
        Ok(record)
    }

    fn game(&self, hints: Hints) -> Result<Game, ReadError> {
        let parse =
            |line: Line<'_>| Game::parse_with(line.text, hints).map_err(|e| line.locate(&e));
        let opening = self.opening.map(parse).or_else(|| self.tagged_game(hints)).transpose()?;
        // Moves above a diagram lead to it, and moves below it follow from it.
        let diagram_at = self.first_row.map_or(usize::MAX, |row| row.number);
        let (above, below) =
            self.moves.split_at(self.moves.partition_point(|line| line.number < diagram_at));
        let game = match (opening, above) {
            (Some(game), _) => Some(play(game, above)?),
            (None, []) => None,
            (None, [first, rest @ ..]) => {
                refuse_if_separate_games(above, self.gravity_game.is_some())?;
                Some(play(parse(*first)?, rest)?)
            }
        };
        match &self.first_row {
            Some(row) => play(self.with_diagram(game, row, hints)?, below),
            None => Ok(game.expect("the block holds a game")),
        }
    }

    /// The empty board whose size a tag gives. What the hints do not add is as in gomoku.
    fn tagged_game(&self, hints: Hints) -> Option<Result<Game, ReadError>> {
        self.tags.iter().find_map(|line| {
            let side = tags::board_side(tags::split(line.text)?)?;
            let stated = Stated { size: Some((side, side)), ..Stated::default() };
            let rules = hints.complete(stated, Rules::GOMOKU);
            Some(rules.map(Game::new).map_err(|e| line.error(format!("{}: {e}", line.quoted()))))
        })
    }

    /// Reports remarks, and claims such as `o wins in 2` that are not the game's `outcome`.
    fn skipped(&self, outcome: Option<Outcome>) -> Vec<String> {
        let is_true = |line: &Line<'_>| Some(line.kind) == outcome.map(Kind::Ended);
        let lines = Vec::from_iter(self.remarks.iter().filter(|line| !is_true(line)));
        let (quoted, rest) = lines.split_at(lines.len().min(MAX_QUOTED));
        let quoted =
            quoted.iter().map(|line| format!("line {}: skipped {}", line.number, line.quoted()));
        let rest = (!rest.is_empty()).then(|| format!("skipped {} more such lines", rest.len()));
        quoted.chain(rest).collect()
    }

    /// A diagram sets up the start or, as in what `mnk show` prints, shows where the moves led.
    fn with_diagram(
        &self,
        game: Option<Game>,
        row: &Line<'_>,
        hints: Hints,
    ) -> Result<Game, ReadError> {
        let rules = game.as_ref().map(Game::rules);
        let expected = rules.map(Rules::size).or(hints.likely_size());
        let marks = diagram::read(&self.diagram, expected, !self.moves.is_empty())?;
        match game {
            Some(game) if game.is_set_up() || !game.moves().is_empty() => {
                let cause = "the diagram is not the position that the lines above it give";
                if game.position().marks() == &marks { Ok(game) } else { Err(row.error(cause)) }
            }
            _ => {
                let side = self.side(&marks, rules.map(Rules::rule).unwrap_or_default(), row);
                let build = |side| set_up(marks.clone(), side, rules, hints, "the diagram");
                // `x wins` tells who moved last only if the game is over.
                let is_told =
                    matches!(self.status.first(), Some(Line { kind: Kind::ToMove(_), .. }));
                let start = build(side).and_then(|start| {
                    if is_told || start.outcome().is_some() { Ok(start) } else { build(None) }
                });
                start
                    .map(Game::from_position)
                    .map_err(|e| row.error(&e).needing_hints(e.needs_hints()))
            }
        }
    }

    /// Whose turn the diagram shows. A status line below later moves speaks of those instead.
    fn side(&self, marks: &Grid<Option<Player>>, rule: Rule, row: &Line<'_>) -> Option<Player> {
        let later_move = self.moves.iter().find(|line| line.number > row.number);
        let status =
            self.status.first().filter(|line| later_move.is_none_or(|m| line.number < m.number));
        match status?.kind {
            Kind::ToMove(side) => Some(side),
            // The side with the line moved last; `Rule::winner` maps the two to each other.
            Kind::Ended(outcome) => {
                side_by_count(marks).or(outcome.winner().map(|winner| !rule.winner(winner)))
            }
            _ => None,
        }
    }

    /// Each line that says how the game stands must be true of it at that point.
    fn check_status(&self, game: &Game) -> Result<(), ReadError> {
        for line in &self.status {
            let moves_follow = self.moves.last().is_some_and(|last| last.number > line.number);
            let position = game.position();
            // A game may be won off the board, by resignation or on time.
            let found = match (line.kind, position.outcome()) {
                _ if moves_follow && self.first_row.is_some() => continue,
                (Kind::ToMove(side), _) if side != position.side() => format!("{} to move", !side),
                (Kind::Ended(said), Some(outcome)) if said != outcome => outcome.to_string(),
                _ => continue,
            };
            return Err(line.blame(format!("contradicts the position: {found}")));
        }
        Ok(())
    }
}

fn play(game: Game, lines: &[Line<'_>]) -> Result<Game, ReadError> {
    let mut list = MoveList::new(game);
    for (count, line) in (1..).zip(lines) {
        list =
            list.play(Scanner::new(line.text), count < lines.len()).map_err(|e| line.locate(&e))?;
    }
    Ok(list.game)
}

/// Without a game's name or move numbers, long lines of moves may be one game that was wrapped or
/// a list of openings.
fn refuse_if_separate_games(lines: &[Line<'_>], gravity: bool) -> Result<(), ReadError> {
    let is_numbered = |line: &Line<'_>| {
        line.text.trim_start().starts_with(char::is_numeric)
            && (!gravity || line.text.contains(['.', ')']))
    };
    let is_long = |line: &Line<'_>| {
        let count = |is_wanted: fn(char) -> bool| line.text.matches(is_wanted).count();
        count(char::is_alphabetic) > 2 || (gravity && count(char::is_numeric) > 2)
    };
    match lines {
        [first, second, ..] if !is_numbered(first) && lines.iter().any(is_long) => {
            Err(second.error(AMBIGUOUS_MOVES))
        }
        _ => Ok(()),
    }
}
