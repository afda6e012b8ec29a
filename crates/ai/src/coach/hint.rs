//! A good move, and why it is good.

use std::fmt;

use mnk_rules::{Cell, Outcome, Player, Position};

use super::tactics::{
    beneath, can_fork, imminent_threats, latent_threats, safe_moves, stacked_threats, threats,
};
use crate::{Ai, Limits, Source, Value, Verdict};

/// One thing that is true of a move. It displays as plain words, such as `blocks c3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It ends the game with a win.
    WinsNow,
    /// It takes this cell, on which the opponent would win.
    Blocks(Cell),
    /// It threatens to win on each of these cells.
    Threatens(Vec<Cell>),
    /// It lets the next move make two threats at once.
    PreparesFork,
    /// The opponent could have made two threats at once, and now cannot.
    PreventsFork,
    /// Under misère, every other move makes a line.
    OnlySafeMove,
    /// Under misère, every reply makes a line.
    LeavesNoSafeMove,
    /// It is proved to have this value, and every other move a worse one.
    OnlyMove(Value),
    /// It is proved to have this value.
    Keeps(Value),
    /// It is proved to win in this many of the mover's moves, and no fewer.
    WinsIn(u32),
    /// The game is proved lost, and no move makes it last longer.
    Stalls,
    /// Nothing is proved; the search likes it best.
    Estimate,
    /// Under gravity, it makes a threat on this cell, which is not playable yet.
    ThreatensLater(Cell),
    /// Under gravity, it makes threats on these two cells, the second on top of the first.
    StacksThreats(Cell, Cell),
    /// Under gravity, it stays out of the column in which a stone would let this player win on this cell.
    Avoids(Player, Cell),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WinsNow => f.write_str("wins now"),
            Self::Blocks(cell) => write!(f, "blocks {cell}"),
            Self::Threatens(cells) => match &cells[..] {
                [] => f.write_str("threatens nothing"),
                [only] => write!(f, "threatens {only}"),
                [first, second] => write!(f, "makes two threats: {first} and {second}"),
                [others @ .., last] => {
                    let others: Vec<String> = others.iter().map(Cell::to_string).collect();
                    write!(f, "makes {} threats: {} and {last}", cells.len(), others.join(", "))
                }
            },
            Self::PreparesFork => f.write_str("prepares a double threat"),
            Self::PreventsFork => f.write_str("stops a double threat"),
            Self::OnlySafeMove => f.write_str("every other move makes a line"),
            Self::LeavesNoSafeMove => f.write_str("every reply makes a line"),
            Self::OnlyMove(Value::Win) => f.write_str("the only move that wins"),
            Self::OnlyMove(value) => write!(f, "the only move that holds the {value}"),
            Self::Keeps(Value::Win) => f.write_str("wins by force"),
            Self::Keeps(Value::Draw) => f.write_str("holds the draw"),
            Self::Keeps(Value::Loss) => f.write_str("every move loses to perfect play"),
            Self::WinsIn(moves) => write!(f, "wins in {moves}"),
            Self::Stalls => f.write_str("the game is lost, but this lasts longest"),
            Self::Estimate => f.write_str("looks best, but is not proved"),
            Self::ThreatensLater(cell) => {
                // Rows are named from 1.
                let parity = if cell.row() % 2 == 0 { "odd" } else { "even" };
                write!(f, "makes a threat on {cell}, in an {parity} row")
            }
            Self::StacksThreats(lower, upper) => {
                write!(f, "stacks two threats: {lower} and {upper}")
            }
            Self::Avoids(winner, cell) => {
                write!(f, "playing {} lets {winner} win on {cell}", cell.letter())
            }
        }
    }
}

/// A move with its reasons. It displays as `c3 (blocks c3; the only move that holds the draw)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    cell: Cell,
    reasons: Vec<Reason>,
    source: Option<Source>,
}

impl Hint {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// At least one reason: first what the board shows, then what the search proved.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// What the hint rests on besides its own searches, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.source.map(|source| format!("from the {source}"));
        let reasons = Vec::from_iter(self.reasons.iter().map(Reason::to_string).chain(source));
        write!(f, "{} ({})", self.cell, reasons.join("; "))
    }
}

impl Ai {
    /// The move that [`best`](Self::best) would play, and why. `None` when the game is over.
    ///
    /// `limits` hold for each of up to three searches: for the move, for a proof, and for whether
    /// another move is as good.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits};
    ///
    /// let hint = Ai::new().hint(&"3,3,3 a1".parse()?, &Limits::none()).unwrap();
    /// assert_eq!(hint.to_string(), "b2 (the only move that holds the draw)");
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn hint(&mut self, position: &Position, limits: &Limits) -> Option<Hint> {
        let verdict = self.advise(position, limits);
        let cell = verdict.best()?;
        let next = position.after(cell).ok()?;
        if next.outcome() == Some(Outcome::Win(position.side())) {
            return Some(Hint { cell, reasons: vec![Reason::WinsNow], source: None });
        }
        let mut reasons = tactical_reasons(position, cell, &next);
        let only_move =
            verdict.value().filter(|&value| self.is_only_move(position, cell, value, limits));
        reasons.extend(only_move.map(Reason::OnlyMove));
        if only_move != Some(Value::Draw) {
            reasons.extend(proved_reason(&verdict));
        }
        if verdict.value().is_none() && !reasons.contains(&Reason::Blocks(cell)) {
            reasons.push(Reason::Estimate);
        }
        Some(Hint { cell, reasons, source: verdict.source() })
    }

    fn is_only_move(
        &mut self,
        position: &Position,
        cell: Cell,
        value: Value,
        limits: &Limits,
    ) -> bool {
        if value == Value::Loss || position.legal_moves().nth(1).is_none() {
            return false;
        }
        let analysis = self.analyze(position, limits);
        let mut others = analysis.moves().iter().filter(|other| other.cell() != cell);
        others.all(|other| other.value().is_some_and(|other| other < value))
    }
}

/// What anyone can check by looking at `position` and at `next`, the position after `cell`.
fn tactical_reasons(position: &Position, cell: Cell, next: &Position) -> Vec<Reason> {
    let (mover, opponent) = (position.side(), next.side());
    let mut reasons = Vec::new();
    if threats(opponent, position).contains(&cell) {
        reasons.push(Reason::Blocks(cell));
    }
    // Threats count for nothing while the opponent can win first.
    if next.outcome().is_some() || !threats(opponent, next).is_empty() {
        return reasons;
    }
    if can_fork(opponent, position) && !can_fork(opponent, next) {
        reasons.push(Reason::PreventsFork);
    }
    let mut made = threats(mover, next);
    made.sort_by_key(|cell| (cell.column(), cell.row()));
    if !made.is_empty() {
        reasons.push(Reason::Threatens(made));
    } else if can_fork(mover, next) && !can_fork(mover, position) {
        reasons.push(Reason::PreparesFork);
    }
    reasons.extend(latent_threats_made(position, next));
    // A block is forced, whatever else there is to avoid.
    if !reasons.contains(&Reason::Blocks(cell)) {
        let avoided = imminent_threats(opponent, position);
        reasons.extend(avoided.into_iter().map(|threat| Reason::Avoids(opponent, threat)));
    }
    if safe_moves(opponent, next) == 0 {
        reasons.push(Reason::LeavesNoSafeMove);
    } else if safe_moves(mover, position) == 1 && position.legal_moves().nth(1).is_some() {
        reasons.push(Reason::OnlySafeMove);
    }
    reasons
}

/// The threats for later that the move from `position` to `next` has made, each told once.
fn latent_threats_made(position: &Position, next: &Position) -> Vec<Reason> {
    let mover = position.side();
    // Whoever blocks a threat lets the other side block the cell above it, so a threat there is not worth a word.
    let spoilers = latent_threats(!mover, next);
    let is_useful = |cell| !beneath(cell).is_some_and(|lower| spoilers.contains(&lower));
    let made = |find: fn(Player, &Position) -> Vec<Cell>| {
        let old = find(mover, position);
        find(mover, next).into_iter().filter(move |cell| !old.contains(cell))
    };
    let stacks: Vec<[Cell; 2]> = made(stacked_threats)
        .filter_map(|upper| Some([beneath(upper)?, upper]))
        .filter(|stack| stack.iter().copied().all(is_useful))
        .collect();
    let singles = made(latent_threats)
        .filter(|&cell| is_useful(cell) && !stacks.as_flattened().contains(&cell));
    let stacks = stacks.iter().map(|&[lower, upper]| Reason::StacksThreats(lower, upper));
    stacks.chain(singles.map(Reason::ThreatensLater)).collect()
}

fn proved_reason(verdict: &Verdict) -> Option<Reason> {
    Some(match (verdict.value()?, verdict.plies()) {
        (Value::Win, Some(plies)) => Reason::WinsIn(plies.div_ceil(2)),
        (Value::Loss, Some(_)) => Reason::Stalls,
        (value, _) => Reason::Keeps(value),
    })
}
