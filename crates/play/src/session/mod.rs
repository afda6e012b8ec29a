//! A run of games between the same two players.
//!
//! The game is the main line of a tree, and the position on show is the tree's cursor. Anywhere but
//! at the end of an unfinished game, the player moves for both sides and the moves are variations.

mod clock;
mod ending;
mod opening;
mod opening_note;
mod people;
mod record;
mod seats;
mod shared;
mod summary;
#[cfg(test)]
mod tests;
mod variations;

use std::collections::HashSet;
use std::sync::Arc;

use mnk_ai::{Level, Value};
use mnk_rules::{
    Cell, Game, GameTree, Opening, OpeningRule, Outcome, Player, Position, Record, Rules,
};
use serde::{Deserialize, Serialize};

pub use self::clock::{TimeControl, clock_face};
pub(crate) use self::ending::Ending;
pub use self::record::Snapshot;
use self::seats::Seats;
pub use self::seats::{Holder, Seat, Seating};
pub(crate) use self::shared::Shared;
pub use self::summary::Summary;
use crate::results::Results;

/// The choices that are made before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Which game.
    pub rules: Rules,
    /// Who plays it.
    pub seating: Seating,
    /// How well the AI does.
    pub level: Level,
    /// The time that each person has.
    pub clock: Option<TimeControl>,
    /// The rule by which a game that it [suits](OpeningRule::suits) opens. The seat of x is then the opener.
    pub opening: Option<OpeningRule>,
}

/// Tic-tac-toe as x, against the highest level.
impl Default for Setup {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            seating: Seating::X,
            level: Level::Max,
            clock: None,
            opening: None,
        }
    }
}

impl Setup {
    /// What the set-up screen offers to someone who has chosen nothing yet.
    pub fn first() -> Self {
        Self { level: Results::FIRST_LEVEL, ..Self::default() }
    }
}

/// What one side can propose to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    /// To end the game level.
    Draw,
    /// To take back the last move of whoever asks.
    TakeBack,
    /// To play again, with the colours exchanged.
    Rematch,
}

/// The wins of x's seat, the draws, and the wins of o's seat.
pub(crate) type Score = [u16; 3];

const SCORED: [Outcome; 3] = [Outcome::Win(Player::X), Outcome::Draw, Outcome::Win(Player::O)];

/// The game in hand, who plays it, and the score of the games before it. The default is tic-tac-toe for two.
#[derive(Clone, Debug, Default)]
pub struct Session {
    tree: GameTree,
    /// Whether a move at the end of the game would start a variation too.
    pub(crate) is_exploring: bool,
    ending: Option<Ending>,
    /// The offer that waits for an answer, and the side that made it. Any change to the game ends it.
    pub(crate) offer: Option<(Player, Offer)>,
    seats: Seats,
    level: Level,
    clock: Option<TimeControl>,
    opening: Option<Opening>,
    earlier_draws: usize,
    /// Whether a move was made in this game since it was opened. If not, its result is nobody's.
    played: bool,
    /// Whether the game's first result goes to the results against its level.
    is_ranked: bool,
    is_record: bool,
    /// The moves that are the AI's own, each as the line that ends in it. Those that the game came with count too.
    ai_moves: HashSet<Vec<Cell>>,
    /// Whether these players have played in the game, now or before. It is then kept for good.
    is_own: bool,
    /// Whether it has been changed since it was opened or saved by name.
    is_changed: bool,
    /// The record that the game was opened from, for its details.
    source: Option<Arc<Record>>,
}

impl Session {
    /// Goes on from the end of `game`, without a clock.
    pub fn new(game: Game, seating: Seating, level: Level) -> Self {
        Self {
            is_ranked: game.moves().is_empty() && !game.is_set_up(),
            ai_moves: lines_of(&game),
            tree: game.into(),
            seats: Seats::new(seating),
            level,
            ..Self::default()
        }
    }

    /// Starts from the empty board.
    pub fn from_setup(setup: Setup) -> Self {
        let mut session = Self::new(Game::new(setup.rules), setup.seating, setup.level);
        session.apply(setup);
        session
    }

    /// The choices that the game is now played with.
    pub fn setup(&self) -> Setup {
        let (&Self { level, clock, .. }, opening) = (self, self.opening().map(Opening::rule));
        Setup { rules: self.game().rules(), seating: self.seats.seating(), level, clock, opening }
    }

    /// Changes who plays, how well, against what clock and, in time, how they open. A record with an AI in it is a game.
    pub fn apply(&mut self, Setup { seating, level, clock, opening, .. }: Setup) {
        if let Some(rule) = opening.filter(|&it| Self::objection_to(it, self.main_line()).is_none())
        {
            self.opening.get_or_insert(Opening::new(rule));
        }
        self.is_ranked &= seating == self.seats.seating() || !self.has_moves();
        self.seats.set_seating(seating);
        self.set_level(level);
        self.is_record &= seating == Seating::BOTH && self.opening.is_none();
        if clock != self.clock {
            self.set_clock(clock);
        }
    }

    /// A game in which the AI changes its level counts for neither.
    pub(crate) fn set_level(&mut self, level: Level) {
        if std::mem::replace(&mut self.level, level) != level {
            let moves = self.tree.main_line().moves();
            self.is_ranked &= moves.len() < 2;
            self.ai_moves.retain(|line| moves.starts_with(line));
        }
    }

    /// Whether the AI chose each of its moves in the game. A variation that is promoted, redone or
    /// played on from has moves that a person made for it.
    fn is_fair(&self) -> bool {
        let moves = self.main_line().moves();
        let is_rightful =
            |ply| self.seats[self.mover(ply)].is_person() || self.ai_moves.contains(&moves[..=ply]);
        (0..moves.len()).all(is_rightful)
    }

    /// What a lone person here has just achieved against the AI. A game gives this once.
    pub(crate) fn take_ranked_result(&mut self) -> Option<Value> {
        let (outcome, person) = self.result().zip(self.lone_human())?;
        std::mem::take(&mut self.is_ranked).then_some(match outcome.winner() {
            Some(winner) if winner == person => Value::Win,
            Some(_) => Value::Loss,
            None => Value::Draw,
        })
    }

    /// The game with its variations and comments.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The line on show.
    pub fn game(&self) -> &Game {
        self.tree.cursor()
    }

    /// The position on show.
    pub fn position(&self) -> &Position {
        self.game().position()
    }

    /// The game as it was played, wherever the player has stepped to.
    pub fn main_line(&self) -> &Game {
        self.tree.main_line()
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.main_line().moves().is_empty()
    }

    /// Whether this is someone's record, which is studied and not played.
    pub fn is_record(&self) -> bool {
        self.is_record
    }

    /// How the game ended, off the board or on it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(Ending::outcome).or(self.main_line().position().outcome())
    }

    /// The outcome, if it is these players' own.
    fn result(&self) -> Option<Outcome> {
        self.outcome().filter(|_| self.played && self.is_fair())
    }

    /// Whether the game came with its ending, which these players then did not earn.
    fn is_inherited(&self) -> bool {
        !self.played && self.outcome().is_some()
    }

    /// How many games, this one included, ended in `outcome`.
    pub(crate) fn tally(&self, outcome: Outcome) -> usize {
        let earlier = outcome.winner().map_or(self.earlier_draws, |winner| self.seats[winner].wins);
        earlier + usize::from(self.result() == Some(outcome))
    }

    pub(crate) fn score(&self) -> Score {
        SCORED.map(|outcome| self.tally(outcome).try_into().unwrap_or(u16::MAX))
    }

    /// Takes the score over from an earlier session of the same match, unless this one has its own.
    pub(crate) fn carry_score(&mut self, score: Score) {
        if self.score() == Score::default() && !self.has_guest() {
            [self.seats[Player::X].wins, self.earlier_draws] =
                [score[0], score[1]].map(usize::from);
            self.seats[Player::O].wins = score[2].into();
        }
    }

    /// Whether quitting now would lose something, but for an autosave.
    pub(crate) fn needs_autosave(&self) -> bool {
        let has_begun = self.tree.branches(0).len() > 0 || self.game().is_set_up();
        let has_content = has_begun
            || self.tree.comment(0).is_some()
            || !self.tree.markup(0).is_empty()
            || self.ending.is_some();
        let is_under_way = self.outcome().is_none() && !self.is_record && !self.is_spectating();
        // Even an empty copy of a match is the way back to it.
        let has_seat = self.has_guest() && !self.is_spectating();
        has_seat || has_content && (self.is_own || self.is_changed || is_under_way)
    }

    pub(crate) fn mark_changed(&mut self) {
        self.is_changed = true;
    }

    /// Notes a save by name.
    pub(crate) fn mark_saved(&mut self) {
        self.is_changed = false;
    }

    /// Notes that the game was opened from an autosave, which is then its only copy.
    pub(crate) fn mark_autosaved(&mut self) {
        (self.is_own, self.is_changed) = (!self.is_record, true);
    }

    /// Notes a move or an ending in the game itself.
    fn mark_played(&mut self) {
        (self.played, self.is_changed) = (!self.is_record, true);
        (self.is_own, self.offer) = (self.is_own || self.played, None);
    }

    /// Starts the next game, with the colours exchanged, or under an opening rule with the other player opening.
    pub(crate) fn rematch(&mut self) {
        let start = self.game().start().clone();
        let start = if start.outcome().is_none() { start } else { Position::new(start.rules()) };
        self.count_result();
        while self.take_back_choice(0) {}
        self.seats.exchange_colours();
        if self.is_record {
            self.seats = Seats::new(Seating::of(start.side()));
        }
        self.replace_game(Game::from_position(start));
    }

    /// Starts a game from `game`'s position between the same players. A lone person moves first.
    pub(crate) fn start_from(&mut self, game: Game) {
        self.count_result();
        if self.is_record {
            self.seats = Seats::default();
        }
        if self.lone_human().is_some_and(|human| human != game.position().side()) {
            self.seats.exchange_colours();
        }
        self.replace_game(game);
    }

    fn count_result(&mut self) {
        match self.result() {
            Some(Outcome::Win(winner)) => self.seats[winner].wins += 1,
            Some(Outcome::Draw) => self.earlier_draws += 1,
            None => {}
        }
    }

    fn replace_game(&mut self, game: Game) {
        let Self { earlier_draws, clock, level, .. } = *self;
        let is_fresh =
            |&rule: &_| game.moves().is_empty() && Self::objection_to(rule, &game).is_none();
        let (seats, opening) =
            (self.seats.clone(), self.setup().opening.filter(is_fresh).map(Opening::new));
        *self = Self { seats, earlier_draws, opening, ..Self::new(game, Seating::BOTH, level) };
        self.set_clock(clock);
    }
}

/// Each move of `game`, as the line that ends in it.
fn lines_of(game: &Game) -> HashSet<Vec<Cell>> {
    (1..=game.moves().len()).map(|ply| game.moves()[..ply].to_vec()).collect()
}
