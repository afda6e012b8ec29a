use mnk_grid::Pos;

use super::properties::{GAME, TAG, colour, escape, result};
use super::syntax::MAX_VALUES;
use crate::cell::letter;
use crate::record::model::RESULT;
use crate::rules::GRAVITY;
use crate::tree::nodes::{NodeId, Notes, ROOT};
use crate::{GameTree, Outcome, Player, Position, Record, Rule, Rules};

/// Moves on each line of the file.
const MOVES_PER_LINE: usize = 12;
/// As many as are read back, with room for a move and a comment on every cell, and for the header.
pub(crate) const MAX_EXTRA_VALUES: usize = MAX_VALUES - 3 * Rules::MAX * Rules::MAX;

/// The values on the main line whose number the size of the board does not bound.
pub(crate) fn extra_values(record: &Record) -> usize {
    let properties = |&node| record.tree.nodes.notes(node).properties.len();
    record.tags.len() + record.tree.main_path().iter().map(properties).sum::<usize>()
}

pub(crate) fn write(record: &Record) -> String {
    let game = record.game();
    let mut sgf = format!("(;{}{}", header(record), details(record));
    if game.is_set_up() {
        sgf += &setup(game.start());
    }
    write_tree(&record.tree, &mut sgf);
    sgf + ")\n"
}

/// What is still to be written.
enum Step<'a> {
    /// A move, who makes it, and how many stand before it on its line of the file.
    Move(NodeId, Player, usize),
    Text(&'a str),
}

fn write_tree(tree: &GameTree, sgf: &mut String) {
    let (game, mut steps) = (tree.main_line(), Vec::new());
    *sgf += &notes(tree.nodes.notes(ROOT));
    push_branches(tree, ROOT, game.start().side(), MOVES_PER_LINE, &mut steps);
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => *sgf += text,
            Step::Move(node, side, column) => {
                *sgf += if column == MOVES_PER_LINE { "\n;" } else { ";" };
                *sgf += &property(colour(side), game.rules().pos(tree.nodes.cell(node)).map(point));
                *sgf += &notes(tree.nodes.notes(node));
                push_branches(tree, node, !side, column % MOVES_PER_LINE + 1, &mut steps);
            }
        }
    }
}

/// Pushes what follows `node`, the last first.
fn push_branches<'a>(
    tree: &'a GameTree,
    node: NodeId,
    side: Player,
    column: usize,
    steps: &mut Vec<Step<'a>>,
) {
    let (children, unplayable) = (tree.nodes.children(node), &tree.nodes.notes(node).unplayable);
    let ends_game = tree.main_path().last() == Some(&node);
    match (children, &unplayable[..]) {
        ([], []) => {}
        (&[only], []) if !ends_game => steps.push(Step::Move(only, side, column)),
        _ => {
            for text in unplayable.iter().rev() {
                steps.extend([Step::Text(text), Step::Text("\n")]);
            }
            for &child in children.iter().rev() {
                steps.extend([Step::Text(")"), Step::Move(child, side, 0), Step::Text("\n(")]);
            }
            // Every reader takes the first branch for the game, so one without a move ends it.
            steps.extend(ends_game.then_some(Step::Text("\n(;)")));
        }
    }
}

fn notes(notes: &Notes) -> String {
    let comment = (!notes.comment.is_empty()).then(|| escape(&notes.comment));
    let groups = notes.properties.chunk_by(|(a, _), (b, _)| a == b);
    let others =
        groups.map(|group| property(&group[0].0, group.iter().map(|(_, value)| escape(value))));
    property("C", comment) + &others.collect::<String>()
}

fn header(record: &Record) -> String {
    let rules = record.game().rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    // `RU` is for other programs, in the numbers of the Gomocup protocol where it has them.
    let rule = match rules.rule() {
        Rule::Freestyle => "0",
        Rule::Exact => "1",
        Rule::Misere => Rule::Misere.name(),
        Rule::Renju => "4",
        Rule::FreeCaro => "8",
        Rule::Caro => "9",
    };
    let (program, k, name) = (env!("CARGO_PKG_VERSION"), rules.k(), rules.rule());
    let game = if rules.has_gravity() {
        format!("RU[{name} with {GRAVITY}]{GAME}[2:{k}:{name}:{GRAVITY}]")
    } else {
        format!("RU[{rule}]{GAME}[1:{k}:{name}]")
    };
    format!("FF[4]GM[4]CA[UTF-8]AP[mnk:{program}]SZ[{size}]{game}")
}

fn details(record: &Record) -> String {
    let names =
        record.names.iter().map(|(&side, name)| (format!("P{}", colour(side)), escape(name)));
    let details = record.details.iter().map(|(&name, value)| (name.into(), escape(value)));
    let outcome = record.game().position().outcome().map(|end| (RESULT.into(), result(end, "")));
    let tags = record.tags.iter().map(|(key, value)| {
        format!("{}:{}", escape(key).replace(':', "\\:"), escape(value).replace(':', "\\:"))
    });
    let single = names.chain(details).chain(outcome);
    single.map(|(name, value)| property(&name, [value])).collect::<String>() + &property(TAG, tags)
}

fn setup(start: &Position) -> String {
    let stones = Player::ALL.map(|player| {
        let marks = start.marks().iter().filter(|&(_, &mark)| mark == Some(player));
        property(&format!("A{}", colour(player)), marks.map(|(pos, _)| point(pos)))
    });
    format!("\n{}PL[{}]", stones.concat(), colour(start.side()))
}

/// `NAME[value][value]`, or nothing if there are no values.
fn property(name: &str, values: impl IntoIterator<Item = String>) -> String {
    let values: String = values.into_iter().map(|value| format!("[{value}]")).collect();
    if values.is_empty() { values } else { format!("{name}{values}") }
}

fn point(pos: Pos) -> String {
    String::from_iter([letter(pos.col), letter(pos.row)])
}

impl Record {
    /// Declares the result of a game that did not end on the board: a win by forfeit, or an agreed
    /// draw. It is written to SGF for other programs; a finished game's own outcome prevails.
    #[must_use]
    pub fn with_result(self, outcome: Outcome) -> Self {
        self.with_detail(RESULT, &result(outcome, "F"))
    }
}
