//! What can be said for a move, and which of those things the board alone shows.

use std::fmt;

use mnk_rules::{Cell, Foul, Outcome, Pieces, Player, Position};

use super::tactics::{
    beneath, can_fork, imminent_threats, latent_threats, safe_moves, stacked_threats, threats,
};
use super::threat::Threat;
use crate::answer::Value;
use crate::support::insertion_sort;

/// One thing that is true of a move. It displays as plain words, such as `blocks c3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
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
    /// In five in a row, it makes this threat.
    Makes(Threat),
    /// In five in a row, the opponent had a four or an open three, and now has none.
    Stops(Threat),
    /// In five in a row, the next move can now make this double threat on this cell.
    Prepares(Threat, Cell),
    /// In five in a row, the opponent could have made this double threat on this cell, and now can make none there.
    Prevents(Threat, Cell),
    /// It answers a wrong move in a puzzle: the solver is proved to have no win in this many moves, that one included.
    Refutes(u32),
    /// Under renju, it threatens to win on this cell, where a block would be this foul.
    ForcesFoul(Cell, Foul),
    /// Under caro, it blocks the second end of the line that the opponent would finish on this cell.
    Encloses(Cell),
    /// This player answers on this cell, with these threats.
    Allows(Player, Cell, Vec<Reason>),
    /// The board is empty, and no cell lies on more lines.
    Centre,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Pieces::Marks)
    }
}

impl Reason {
    /// As it displays, with the sides called after their `pieces`.
    pub fn in_words(&self, pieces: Pieces) -> String {
        let mut words = String::new();
        self.write(&mut words, pieces).expect("a string takes any text");
        words
    }

    /// Whether it tells of a threat that the move makes or prepares.
    fn is_attack(&self) -> bool {
        use Reason::*;
        matches!(self, WinsNow | Threatens(_) | PreparesFork | LeavesNoSafeMove | ThreatensLater(_))
            || matches!(self, StacksThreats(..) | Makes(_) | Prepares(..) | ForcesFoul(..))
    }

    fn write(&self, f: &mut dyn fmt::Write, pieces: Pieces) -> fmt::Result {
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
                write!(f, "playing {} lets {} win on {cell}", cell.letter(), pieces.name(*winner))
            }
            Self::Makes(threat) => write!(f, "makes {threat}"),
            Self::Stops(threat) => write!(f, "stops {threat}"),
            Self::Prepares(threat, cell) => write!(f, "prepares {threat} on {cell}"),
            Self::Prevents(threat, cell) => write!(f, "stops {threat} on {cell}"),
            Self::Refutes(moves) => write!(f, "there is no win in {moves}"),
            Self::ForcesFoul(cell, foul) => {
                write!(f, "{} may not block on {cell}, which is {foul}", pieces.name(Player::X))
            }
            Self::Encloses(cell) => write!(f, "closes both ends of the line through {cell}"),
            Self::Allows(player, cell, threats) if *threats == [Self::WinsNow] => {
                write!(f, "{} then wins on {cell}", pieces.name(*player))
            }
            Self::Allows(player, cell, threats) => {
                write!(f, "{} then plays {cell}", pieces.name(*player))?;
                threats.iter().enumerate().try_for_each(|(index, threat)| {
                    f.write_str(match (index, threat) {
                        (_, Self::ForcesFoul(..) | Self::LeavesNoSafeMove) => ", and ",
                        (0, _) => ", which ",
                        _ => " and ",
                    })?;
                    threat.write(f, pieces)
                })
            }
            Self::Centre => f.write_str("no cell lies on more lines"),
        }
    }
}

/// What the board shows of a move, which may be nothing. `None` if it cannot be played.
pub(super) fn on_the_board(position: &Position, cell: Cell) -> Option<Vec<Reason>> {
    let next = position.after(cell).ok()?;
    let wins = next.outcome() == Some(Outcome::Win(position.side()));
    Some(if wins { vec![Reason::WinsNow] } else { tactical_reasons(position, cell, &next) })
}

/// How the side to move punishes the move that led to `position`: by a win at once, or else by the first of `replies`.
pub(super) fn punishment(position: &Position, replies: &[Cell]) -> Option<Reason> {
    let winner = position.to_move()?;
    let cell = *threats(winner, position).first().or(replies.first())?;
    let attacks = on_the_board(position, cell)?.into_iter().filter(Reason::is_attack);
    Some(Reason::Allows(winner, cell, attacks.collect()))
}

/// What anyone can check by looking at `position` and at `next`, the position after `cell`.
fn tactical_reasons(position: &Position, cell: Cell, next: &Position) -> Vec<Reason> {
    let (mover, opponent) = (position.side(), next.side());
    let mut reasons = Vec::new();
    let faced = threats(opponent, position);
    if faced.contains(&cell) {
        reasons.push(Reason::Blocks(cell));
    }
    // Threats count for nothing while the opponent can win first.
    if next.outcome().is_some() || !threats(opponent, next).is_empty() {
        return reasons;
    }
    // No threat is left, so those that the stone does not stand on have lost an end.
    reasons.extend(faced.into_iter().filter(|&threat| threat != cell).map(Reason::Encloses));
    let is_block = !reasons.is_empty();
    let defence = if is_block { None } else { named_defence(position, next) };
    if is_block && Threat::has_names(position.rules()) {
        reasons.push(Reason::Stops(Threat::Four));
    }
    let stops_fork = || can_fork(opponent, position) && !can_fork(opponent, next);
    reasons.extend(defence.or_else(|| stops_fork().then_some(Reason::PreventsFork)));

    let attack = named_attack(position, cell, next);
    let mut made = threats(mover, next);
    insertion_sort(&mut made, |cell| (cell.column(), cell.row()));
    let prepares_fork = || made.is_empty() && can_fork(mover, next) && !can_fork(mover, position);
    reasons.extend(attack.or_else(|| prepares_fork().then_some(Reason::PreparesFork)));
    let trap = made.iter().find_map(|&cell| Some(Reason::ForcesFoul(cell, next.foul_at(cell)?)));
    if !made.is_empty() {
        reasons.push(Reason::Threatens(made));
    }
    reasons.extend(trap);
    reasons.extend(latent_threats_made(position, next));
    // A block is forced, whatever else there is to avoid.
    if !is_block {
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

/// The most pressing threat that the move from `position` to `next` has taken from the opponent, by its name.
fn named_defence(position: &Position, next: &Position) -> Option<Reason> {
    let [before, after] = [position, next].map(|it| Threat::all(next.side(), it));
    let has_three = |made: &[(Threat, Cell)]| made.iter().any(|it| it.0 == Threat::OpenFour);
    if has_three(&before) && !has_three(&after) {
        return Some(Reason::Stops(Threat::OpenThree));
    }
    doubles_only_in(&before, &after).map(|(threat, cell)| Reason::Prevents(threat, cell))
}

/// The threat that the move on `cell` makes, or else the greatest that it prepares, by its name.
fn named_attack(position: &Position, cell: Cell, next: &Position) -> Option<Reason> {
    Threat::at(position.side(), position, cell).map(Reason::Makes).or_else(|| {
        let [before, after] = [position, next].map(|it| Threat::all(position.side(), it));
        doubles_only_in(&after, &before).map(|(threat, cell)| Reason::Prepares(threat, cell))
    })
}

/// The greatest double threat of `these` on a cell where `those` have only a single one, or none.
fn doubles_only_in(these: &[(Threat, Cell)], those: &[(Threat, Cell)]) -> Option<(Threat, Cell)> {
    let is_single = |cell| !those.iter().any(|it| it.1 == cell && it.0 > Threat::Four);
    these.iter().copied().filter(|it| it.0.is_double() && is_single(it.1)).max_by_key(|it| it.0)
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
