use super::properties::{GAME, TAG, colour, escape};
use super::syntax::MAX_VALUES;
use crate::record::declared::{self, RESULT};
use crate::record::opening::OPENING_TAG;
use crate::rules::GRAVITY;
use crate::tree::nodes::{NodeId, Notes, ROOT};
use crate::{Cell, Player, Position, Record, Rule, Rules, point};

/// Moves on each line of the file.
const MOVES_PER_LINE: usize = 12;
/// As many as are read back, with room for a move and a comment on every cell, and for the header.
pub(crate) const MAX_EXTRA_VALUES: usize = MAX_VALUES - 3 * Rules::MAX * Rules::MAX;

/// The values on the main line whose number the size of the board does not bound.
pub(crate) fn extra_values(record: &Record) -> usize {
    let properties =
        record.tree.main.path.iter().flat_map(|&node| &record.tree.nodes.notes(node).properties);
    record.tags.len() + properties.map(|(_, values)| values.len()).sum::<usize>()
}

pub(crate) fn write(record: &Record) -> String {
    let game = record.game();
    let mut sgf = format!("(;{}{}", header(record), details(record));
    if game.is_set_up() {
        sgf += &setup(game.start());
    }
    write_from(record, ROOT, game.start().side(), MOVES_PER_LINE, &mut sgf);
    sgf + ")\n"
}

/// Writes the notes of `node` and all that follows it, where `side` is to move and the file's line has
/// `column` moves. It recurses once for each move, so no deeper than a board has cells.
fn write_from(record: &Record, node: NodeId, side: Player, column: usize, sgf: &mut String) {
    let (nodes, rules) = (&record.tree.nodes, record.game().rules());
    let write_move = |child, column, sgf: &mut String| {
        *sgf += if column == MOVES_PER_LINE { "\n;" } else { ";" };
        *sgf += &property(colour(side), rules.pos(nodes.cell(child)).map(point::name));
        write_from(record, child, !side, column % MOVES_PER_LINE + 1, sgf);
    };
    let (notes, ends_game) = (nodes.notes(node), record.tree.main.node() == node);
    let goes_on = ends_game && (!notes.is_forfeit || record.detail(RESULT).is_some());
    let (sequel, aside) = if goes_on { (&*notes.sequel, "") } else { ("", &*notes.sequel) };
    *sgf += &comment_and_markup(notes);
    match (nodes.children(node), notes.unplayable.is_empty() && aside.is_empty()) {
        ([], true) => *sgf += sequel,
        (&[only], true) if !ends_game => write_move(only, column, sgf),
        (children, _) => {
            // Every reader takes the first branch for the game, so one without a move ends it.
            if ends_game {
                sgf.extend(["\n(", if sequel.is_empty() { ";" } else { sequel }, ")"]);
            }
            for &child in children {
                *sgf += "\n(";
                write_move(child, 0, sgf);
                *sgf += ")";
            }
            notes.unplayable.iter().for_each(|text| sgf.extend(["\n", text]));
            sgf.extend((!aside.is_empty()).then(|| format!("\n({aside})")));
        }
    }
}

/// Moves and passes that follow `position`, whether or not they are legal.
pub(crate) fn moves(position: &Position, moves: &[Option<Cell>]) -> String {
    let sides = [position.side(), !position.side()].into_iter().cycle();
    let node = |(side, cell): (Player, &Option<Cell>)| {
        let pos = cell.and_then(|cell| position.rules().pos(cell));
        format!(";{}[{}]", colour(side), pos.map(point::name).unwrap_or_default())
    };
    sides.zip(moves).map(node).collect()
}

/// A node has each property once, so a second goes in a node without a move.
#[inline(never)] // Keeps the frames of `write_from` small.
fn comment_and_markup(notes: &Notes) -> String {
    let mut nodes =
        vec![property("C", (!notes.comment.is_empty()).then(|| escape(&notes.comment)))];
    for group in notes.properties.chunk_by(|(a, _), (b, _)| a == b) {
        nodes.resize(nodes.len().max(group.len()), String::new());
        for (node, (name, values)) in nodes.iter_mut().zip(group) {
            *node += &property(name, values.iter().map(|value| escape(value)));
        }
    }
    nodes.join(";")
}

/// What `RU` tells other programs, in the numbers of the Gomocup protocol where it has them.
pub(crate) fn rule_name(rules: Rules) -> String {
    match rules.rule() {
        rule if rules.has_gravity() => format!("{rule} with {GRAVITY}"),
        Rule::Freestyle => "0".into(),
        Rule::Exact => "1".into(),
        Rule::Misere => Rule::Misere.to_string(),
        Rule::Renju => "4".into(),
        Rule::FreeCaro => "8".into(),
        Rule::Caro => "9".into(),
    }
}

fn header(record: &Record) -> String {
    let rules = record.game().rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let (program, k, rule) = (env!("CARGO_PKG_VERSION"), rules.k(), rules.rule());
    // A rule that the result speaks against stays unsaid, so that the next reader can still name it.
    let is_unsaid = record.is_rule_in_doubt
        && record.disagreement().is_some()
        && Rules::new(rules.width(), rules.height(), Rules::GOMOKU.k()) == Ok(rules);
    let name = record.rule_name.as_deref().map(escape).or((!is_unsaid).then(|| rule_name(rules)));
    let game = match rules.has_gravity() {
        true => format!("2:{k}:{rule}:{GRAVITY}"),
        false if record.tag(OPENING_TAG).is_some() => format!("3:{k}:{rule}"),
        false => format!("1:{k}:{rule}"),
    };
    let game = property("RU", name) + &property(GAME, (!is_unsaid).then_some(game));
    format!("FF[4]GM[4]CA[UTF-8]AP[mnk:{program}]SZ[{size}]{game}")
}

fn details(record: &Record) -> String {
    let names = Player::ALL
        .map(|side| property(&format!("P{}", colour(side)), record.name(side).map(escape)));
    let details = record.details.iter().map(|(name, value)| property(name, Some(escape(value))));
    // The board does not tell how a game ended that went on.
    let goes_on = !record.tree.nodes.notes(record.tree.main.node()).sequel.is_empty();
    let outcome =
        record.game().position().outcome().filter(|_| record.detail(RESULT).is_none() && !goes_on);
    let outcome = property(RESULT, outcome.map(|outcome| declared::to_sgf(outcome, "")));
    let tags = record.tags.iter().map(|(key, value)| {
        format!("{}:{}", escape(key).replace(':', "\\:"), escape(value).replace(':', "\\:"))
    });
    names.into_iter().chain(details).chain([outcome, property(TAG, tags)]).collect()
}

fn setup(start: &Position) -> String {
    let stones = Player::ALL.map(|player| {
        let marks = start.marks().iter().filter(|&(_, &mark)| mark == Some(player));
        property(&format!("A{}", colour(player)), marks.map(|(pos, _)| point::name(pos)))
    });
    format!("\n{}PL[{}]", stones.concat(), colour(start.side()))
}

/// `NAME[value][value]`, or nothing if there are no values.
fn property(name: &str, values: impl IntoIterator<Item = String>) -> String {
    let values: String = values.into_iter().map(|value| format!("[{value}]")).collect();
    if values.is_empty() { values } else { format!("{name}{values}") }
}
