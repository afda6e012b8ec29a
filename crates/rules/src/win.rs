//! Win detection. Everything rests on one question: how long is the run through this cell?

use std::fmt;

use mnk_grid::{Direction, Grid, Line, Pos};

use crate::variant::Properties;
use crate::{Cell, Foul, Player, Rule, Rules, SetupError};

/// How a game ended. Displays as `x wins`, `o wins` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome {
    /// This side won. Under [`Rule::Misere`] it is the side without the line.
    Win(Player),
    /// There is no line, and the side to move has no legal move.
    Draw,
}

impl Outcome {
    /// The side that won, if one did.
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(player) => write!(f, "{player} wins"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// An outcome, and the run or the foul that caused it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) run: Option<Line>,
    pub(crate) foul: Option<Foul>,
    /// The move that made the run or was the foul, unless the position was set up.
    pub(crate) last_move: Option<Cell>,
}

impl Ending {
    pub(crate) const DRAW: Self =
        Self { outcome: Outcome::Draw, run: None, foul: None, last_move: None };

    pub(crate) fn by_foul(player: Player, cell: Cell, foul: Foul) -> Self {
        Self { outcome: Outcome::Win(!player), run: None, foul: Some(foul), last_move: Some(cell) }
    }

    fn by_run(owner: Player, run: Line, rule: Rule) -> Self {
        Self { outcome: Outcome::Win(rule.winner(owner)), run: Some(run), ..Self::DRAW }
    }
}

/// How any grid of marks stands, whatever its size and whether or not play could reach it.
/// `None` means that the game goes on. Only lines are judged, since a foul belongs to a move.
///
/// ```
/// use mnk_rules::{Grid, Outcome, Player, Rule, Size, judge};
///
/// let all_x = Grid::new(Size::new(40, 40), Some(Player::X));
/// assert_eq!(judge(&all_x, 5, Rule::Freestyle), Ok(Some(Outcome::Win(Player::X))));
/// assert_eq!(judge(&all_x, 41, Rule::Freestyle), Ok(Some(Outcome::Draw)));
/// ```
///
/// # Errors
///
/// If both sides have a line.
pub fn judge(
    marks: &Grid<Option<Player>>,
    k: usize,
    rule: Rule,
) -> Result<Option<Outcome>, SetupError> {
    Ok(scan(marks, k, rule)?.map(|ending| ending.outcome))
}

/// Looks at every run on the board.
pub(crate) fn scan(
    marks: &Grid<Option<Player>>,
    k: usize,
    rule: Rule,
) -> Result<Option<Ending>, SetupError> {
    let run_of = |player| {
        let starts = marks.iter().filter(|&(_, &mark)| mark == Some(player));
        starts.map(|(pos, _)| pos).find_map(|pos| ending_run(marks, pos, k, rule))
    };
    match Player::ALL.map(run_of) {
        [Some(_), Some(_)] => Err(SetupError::TwoLines),
        [Some(run), None] => Ok(Some(Ending::by_run(Player::X, run, rule))),
        [None, Some(run)] => Ok(Some(Ending::by_run(Player::O, run, rule))),
        [None, None] => Ok((!marks.as_slice().contains(&None)).then_some(Ending::DRAW)),
    }
}

/// Looks only at the runs through the mark just made at `pos`, since no other run has changed.
pub(crate) fn after_move(
    marks: &Grid<Option<Player>>,
    pos: Pos,
    rules: Rules,
    empty_cells: usize,
) -> Option<Ending> {
    let Some(run) = ending_run(marks, pos, rules.k(), rules.rule()) else {
        return (empty_cells == 0).then_some(Ending::DRAW);
    };
    Some(Ending { last_move: rules.cell(pos), ..Ending::by_run(marks[pos]?, run, rules.rule()) })
}

/// Whether the stone just taken off `pos` kept a run from ending the game, by enclosing it or making it too long.
pub(crate) fn ends_beside(marks: &Grid<Option<Player>>, pos: Pos, rules: Rules) -> bool {
    let ends = |direction, way| {
        run_along(marks, step(pos, direction, way), direction, rules.k(), rules.rule()).is_some()
    };
    !rules.variant().has(Properties::OVERLINE_COUNTS | Properties::BLOCKS_ARE_DIRECT)
        && Direction::ALL.into_iter().any(|direction| ends(direction, -1) || ends(direction, 1))
}

/// A whole run through `pos` that ends the game.
fn ending_run(marks: &Grid<Option<Player>>, pos: Pos, k: usize, rule: Rule) -> Option<Line> {
    Direction::ALL.into_iter().find_map(|direction| run_along(marks, pos, direction, k, rule))
}

#[inline(always)]
fn run_along(
    marks: &Grid<Option<Player>>,
    pos: Pos,
    direction: Direction,
    k: usize,
    rule: Rule,
) -> Option<Line> {
    let owner = (*marks.get(pos)?)?;
    // How many more stones the run has one way, and whether one of the other side's ends it.
    let reach = |way| {
        let (mut count, mut next) = (0, step(pos, direction, way));
        while marks.get(next) == Some(&Some(owner)) {
            (count, next) = (count + 1, step(next, direction, way));
        }
        (count, matches!(marks.get(next), Some(Some(_))))
    };
    let ((behind, is_blocked_behind), (ahead, is_blocked_ahead)) = (reach(-1), reach(1));
    let (len, is_enclosed) = (behind + 1 + ahead, is_blocked_behind && is_blocked_ahead);
    (len >= k && rule.ends_game(owner, len, k, is_enclosed)).then_some(())?;
    let line = marks.size().line_through(pos, direction)?;
    let start = line.offset_of(pos)? - behind;
    line.part(start..start + len)
}

/// A step over the top or the left edge wraps round, to a place that is off the board too.
fn step(pos: Pos, direction: Direction, steps: isize) -> Pos {
    let (down, right) = direction.step();
    Pos::new(pos.row.wrapping_add_signed(steps * down), pos.col.wrapping_add_signed(steps * right))
}
