//! The lines beside the main one. Each is replayed as far as it is legal, and the rest of it is
//! kept as text, so no fault here costs the game. The rest of a main line is kept in the same way.

use super::properties::{GAME, HOUSEKEEPING, SET_UP, escape, is_of_whole_game};
use super::syntax::{MAX_DEPTH, MAX_VALUES, Scanner, Token, Tree, Value};
use crate::escape::printable;
use crate::tree::Line;
use crate::{ReadError, Record, point};

/// Leaves room to nest kept text within the deepest tree of legal moves.
const MAX_UNPLAYABLE_DEPTH: usize = MAX_DEPTH / 2;
const TOO_DEEP: &str = "a deeply nested variation that cannot be played";

/// Adds the variations of `tree` to the record of its main line, which cannot be played from the
/// value with the index `stop` on.
pub(super) fn add(tree: &Tree<'_>, stop: Option<usize>, record: &mut Record) {
    let scanner = if stop.is_some() { Some(&tree.start) } else { tree.after_main_line.as_ref() };
    let Some(scanner) = scanner.filter(|_| tree.damage.is_none()).cloned() else { return };
    let (values, line) = (&tree.main_line, record.tree.main.clone());
    let moves: Vec<usize> =
        (0..values.len()).filter(|&at| values[at].places_stone(line.game.rules())).collect();
    let set_up = values.iter().rposition(Value::sets_up).map_or(0, |at| at + 1);
    let played = line.ply();
    let mut reader = Reader { scanner, record, line, waiting: Vec::new(), fault: None, faults: 0 };
    let mut forks = &tree.forks[..];
    if let Some(stop) = stop {
        reader.sequel(stop);
        forks = &forks[..forks.partition_point(|&fork| fork <= stop)];
    }
    // The main line's brackets close from the inside out, and the outermost has no siblings.
    for &fork in forks.iter().skip(1).rev() {
        let ply = moves.partition_point(|&at| at < fork);
        loop {
            match reader.scanner.sound_token() {
                Token::Open if fork >= set_up && ply <= played => reader.variation(ply),
                Token::Open => {
                    reader.rest_of_bracket(false);
                    reader.record.note_unread("variations from outside the game's own positions");
                }
                Token::Close => break,
                Token::Node | Token::Value(_) => {}
            }
        }
    }
    if let Some(fault) = reader.fault {
        let others = match reader.faults - 1 {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        let warning = format!("{fault}; this variation cannot be played from here on{others}");
        record.warnings.push(warning);
    }
    record.tree.extend_cursor();
}

struct Reader<'a, 'r> {
    scanner: Scanner<'a>,
    record: &'r mut Record,
    /// The line being read.
    line: Line,
    /// What a variation says before its first move, which goes with that move.
    waiting: Vec<Value>,
    /// The first fault, and how many there were.
    fault: Option<ReadError>,
    faults: usize,
}

impl Reader<'_, '_> {
    /// Reads from the start of the game, and keeps the bracket that has the value `stop`, from that on.
    fn sequel(&mut self, stop: usize) {
        let (mut values, mut before) = (0, self.scanner.clone());
        while values <= stop {
            before = self.scanner.clone();
            values += usize::from(matches!(self.scanner.sound_token(), Token::Value(_)));
        }
        self.scanner = before;
        match self.rest_of_bracket(true) {
            Some(rest) => {
                self.record.tree.nodes.notes_mut(self.line.node()).sequel = format!(";{rest}")
            }
            None => self.record.note_unread(TOO_DEEP),
        }
    }

    /// Reads from just inside an opening bracket, after `ply` moves, to its closing one.
    fn variation(&mut self, ply: usize) {
        self.line.truncate(ply);
        let mut forks = vec![ply];
        while let Some(&fork) = forks.last() {
            let start = self.scanner.clone();
            let (values, mut next) = self.node();
            let has_begun = self.line.ply() > fork;
            if let Err(fault) = self.add(values, has_begun) {
                self.fault.get_or_insert(fault);
                self.faults += 1;
                self.scanner = start;
                let rest = self.rest_of_bracket(false);
                self.keep(rest);
                next = Token::Close;
            }
            match next {
                Token::Open => forks.push(self.line.ply()),
                Token::Close => {
                    if !self.waiting.is_empty() {
                        self.keep(Some(String::new()));
                    }
                    self.line.truncate(fork);
                    forks.pop();
                }
                Token::Node | Token::Value(_) => {}
            }
        }
    }

    /// The values of a node, or one more than the limit, and the token after them.
    fn node(&mut self) -> (Vec<Value>, Token) {
        let mut values = Vec::new();
        loop {
            match self.scanner.sound_token() {
                Token::Value(value) if values.len() <= MAX_VALUES => values.push(value),
                next => return (values, next),
            }
        }
    }

    /// Adds one node of the file to the tree, or else none of it.
    fn add(&mut self, values: Vec<Value>, has_begun: bool) -> Result<(), ReadError> {
        if let Some(value) = values.get(MAX_VALUES - self.waiting.len()) {
            return Err(value.error(format!("this is past the limit of {MAX_VALUES} values")));
        }
        let ply = self.line.ply();
        let played = values.iter().try_for_each(|value| self.play(value));
        played.inspect_err(|_| self.line.truncate(ply))?;
        self.line.add_to(&mut self.record.tree.nodes);
        let is_note = |value: &Value| {
            let name = value.name.as_str();
            value.mover().is_none() && !HOUSEKEEPING.contains(&name) && !SET_UP.contains(&name)
        };
        self.waiting.extend(values.into_iter().filter(is_note));
        if has_begun || self.line.ply() > ply {
            for value in self.waiting.drain(..) {
                value.add_to(self.record.tree.nodes.notes_mut(self.line.node()));
            }
        }
        Ok(())
    }

    /// Plays `value` if it is a move, and refuses what would make this another game.
    fn play(&mut self, value: &Value) -> Result<(), ReadError> {
        let rules = self.line.game.rules();
        if value.sets_up() {
            return Err(value.error("stones can be set up only before the first move"));
        }
        if ["SZ", "RU", GAME].contains(&value.name.as_str()) {
            return Err(value.error("a variation has the rules of its game"));
        }
        let Some(mover) = value.mover() else { return Ok(()) };
        if !value.places_stone(rules) {
            return Err(value.error("this places no stone"));
        }
        if mover != self.line.game.position().side() {
            return Err(value.error(format!("it is {}'s turn", !mover)));
        }
        let cell = point::parse(value.text()).and_then(|pos| rules.cell(pos));
        let cell =
            cell.ok_or_else(|| value.error(format!("this is not on a {} board", rules.size())))?;
        self.line.game.play(cell).map_err(|error| value.error(error))
    }

    /// Reads past the bracket that closes this one. Returns the text before it, as we would write
    /// it, unless that nests too deep. The record already has the game's details from its main line.
    fn rest_of_bracket(&mut self, mut on_main_line: bool) -> Option<String> {
        let (mut text, mut depth, mut deepest) = (String::new(), 0, 0);
        loop {
            match self.scanner.sound_token() {
                Token::Value(value) if on_main_line && is_of_whole_game(&value.name) => {}
                Token::Value(value) => text += &written(&value),
                Token::Node => text.push(';'),
                Token::Open => {
                    (depth, deepest) = (depth + 1, deepest.max(depth + 1));
                    text.push('(');
                }
                Token::Close if depth == 0 => {
                    return (deepest <= MAX_UNPLAYABLE_DEPTH).then_some(text);
                }
                Token::Close => {
                    (depth, on_main_line) = (depth - 1, false);
                    text.push(')');
                }
            }
        }
    }

    /// Keeps what is waiting, and then the `rest` of a bracket, as a variation from here.
    fn keep(&mut self, rest: Option<String>) {
        let waiting = std::mem::take(&mut self.waiting);
        let Some(rest) = rest else { return self.record.note_unread(TOO_DEEP) };
        // The values came from several nodes, and one node may not have a property twice.
        let node_of = |nodes: &[Value]| String::from_iter(nodes.iter().map(written));
        let first =
            Vec::from_iter(waiting.chunk_by(|a, b| a.node == b.node).map(node_of)).join(";");
        let between = if first.is_empty() || rest.is_empty() { "" } else { ";" };
        let (node, text) = (self.line.node(), format!("(;{first}{between}{rest})"));
        self.record.tree.nodes.notes_mut(node).unplayable.push(text);
    }
}

fn written(value: &Value) -> String {
    let name = if value.is_further { "" } else { &value.name };
    // Some kinds of space are not printable, and a move must read the same again.
    let text = if value.mover().is_some() { value.content.trim() } else { &value.content };
    format!("{name}[{}]", escape(&printable(text)))
}
