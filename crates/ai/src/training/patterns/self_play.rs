//! The engine plays itself from a random opening, with a few deliberate blunders.

use std::fmt;
use std::ops::RangeInclusive;

use fastrand::Rng;
use mnk_rules::{Cell, Player, Position, Rules};

use super::Purpose;
use super::purpose::Style;
use crate::engine::patterns::{Network, PatternEngine, Weights, cost};
use crate::engine::{Request, Skill, score};
use crate::support::{Budget, Limits, distance};

/// A longer game is drifting to a draw, and teaches little more.
const MOST_MOVES: usize = 100;
/// Openings with other scores are dealt again, up to `DEALS` times: the first for play, and the second for proofs.
const FAIR: RangeInclusive<i32> = -250..=250;
const HARD: RangeInclusive<i32> = 0..=1_500;
const DEALS: usize = 20;
/// In games for proofs, x gives up below this score.
const HOPELESS: i32 = -100;
const MODERATE_PROOF: u64 = 100_000;
const MEMORY: usize = 16 << 20;

/// Plays `games` games with about `nodes` for each move. They depend on nothing but the arguments.
pub fn self_play(
    purpose: Purpose,
    weights: &Weights,
    rules: Rules,
    games: usize,
    nodes: u64,
    seed: u64,
) -> Vec<LabelledGame> {
    let mut player = SelfPlay::new(purpose, weights, rules, nodes, seed);
    (0..games).map(|_| player.play()).collect()
}

/// A position, and the moves that led to it.
type Opening = (Position, Vec<Cell>);

pub(super) struct SelfPlay {
    purpose: Purpose,
    style: Style,
    rules: Rules,
    engine: PatternEngine,
    nodes: u64,
    rng: Rng,
}

impl SelfPlay {
    pub(super) fn new(
        purpose: Purpose,
        weights: &Weights,
        rules: Rules,
        nodes: u64,
        seed: u64,
    ) -> Self {
        let engine =
            PatternEngine::with_network(Network::new(weights, rules, purpose.attacker()), MEMORY);
        Self {
            purpose,
            style: purpose.style(rules),
            rules,
            engine,
            nodes,
            rng: Rng::with_seed(seed),
        }
    }

    pub(super) fn level_opening(&mut self) -> Opening {
        self.opening(|it| random_opening(it.rules, &mut it.rng), FAIR)
    }

    /// The first position of a game for proofs in which x is to move, and expects a proof of moderate size.
    pub(super) fn likely_win(&mut self) -> Position {
        let mut position = Position::new(self.rules);
        for Turn { played, label } in self.play().turns {
            let is_likely =
                label.is_some_and(|it| cost::expected_nodes(it.score) <= MODERATE_PROOF);
            if position.side() == Player::X && is_likely {
                break;
            }
            position.play(played).expect("the game was legal");
        }
        position
    }

    fn play(&mut self) -> LabelledGame {
        let is_for_proofs = self.purpose == Purpose::Proofs;
        self.style.blunder_rates.rotate_left(usize::from(!is_for_proofs));
        let (mut position, opening) = match is_for_proofs {
            true => self.opening(Self::attacking_opening, HARD),
            false => self.level_opening(),
        };
        let mut turns: Vec<Turn> =
            opening.into_iter().map(|played| Turn { played, label: None }).collect();
        while position.outcome().is_none() && turns.len() < MOST_MOVES {
            let label = self.label(&position, Skill::FULL, self.nodes);
            let blunders = !score::is_decisive(label.score)
                && self.rng.f64() < self.style.blunder_rates[position.side() as usize];
            let blunder = blunders.then(|| self.label(&position, self.style.blunder, self.nodes));
            let played = blunder.unwrap_or(label).best;
            turns.push(Turn { played, label: Some(label) });
            let gives_up = is_for_proofs && position.side() == Player::X && label.score < HOPELESS;
            if label.score >= score::win_in(5) || gives_up {
                break;
            }
            position.play(played).expect("the engine's moves are legal");
        }
        LabelledGame { rules: self.rules, turns }
    }

    fn label(&mut self, position: &Position, skill: Skill, nodes: u64) -> Label {
        // A round that is cut off is mostly wasted, so the search rather ends between two.
        let request =
            Request { skill, enough_nodes: Some(nodes / 2), seed: self.rng.u64(..), depth: None };
        let budget = Budget::new(&Limits::none().with_nodes(4 * nodes));
        let estimate = self.engine.search_with_table(position, &request, &budget);
        Label { best: estimate.pv[0], score: estimate.score }
    }

    /// Up to three moves each, in which x builds in the middle and o plays anywhere, though mostly nearby.
    fn attacking_opening(&mut self) -> Opening {
        let (mut position, mut cells) = (Position::new(self.rules), vec![]);
        let middle = Cell::new(self.rules.width() / 2, self.rules.height() / 2);
        let middle = middle.expect("the middle is on the board");
        for ply in 0..2 * self.rng.usize(1..=3) {
            let reach = if ply == 0 { 0 } else { [1, 1, 2, 2, 2, 3, 4, 7][self.rng.usize(..8)] };
            let is_searched = match position.side() {
                Player::X => ply > 0,
                Player::O => ply > 1 && self.rng.bool(),
            };
            let cell = if is_searched {
                self.label(&position, self.style.blunder, self.nodes).best
            } else {
                let near = position.legal_moves().filter(|&it| distance(it, middle) <= reach);
                self.rng.choice(near.collect::<Vec<_>>()).expect("the middle has room")
            };
            position.play(cell).expect("three stones make no line");
            cells.push(cell);
        }
        (position, cells)
    }

    /// An opening from `deal` whose score is one of those `wanted`, or else the last that was dealt.
    fn opening(&mut self, deal: fn(&mut Self) -> Opening, wanted: RangeInclusive<i32>) -> Opening {
        let mut opening = deal(self);
        for _ in 1..DEALS {
            if wanted.contains(&self.label(&opening.0, Skill::FULL, self.nodes / 8).score) {
                break;
            }
            opening = deal(self);
        }
        opening
    }
}

/// A few stones near one another, anywhere on the board, and too few to end the game.
fn random_opening(rules: Rules, rng: &mut Rng) -> Opening {
    let centre = Cell::new(rng.usize(..rules.width()), rng.usize(..rules.height()));
    let (centre, reach) = (centre.expect("the centre is on the board"), rng.usize(2..=5));
    let mut cells: Vec<Cell> =
        rules.cells().filter(|&cell| distance(cell, centre) <= reach).collect();
    rng.shuffle(&mut cells);
    cells.truncate(rng.usize(1..=2 * (rules.k() - 1)));
    let mut position = Position::new(rules);
    cells.retain(|&cell| position.foul_at(cell).is_none() && position.play(cell).is_ok());
    (position, cells)
}

/// What a search made of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) best: Cell,
    pub(super) score: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) played: Cell,
    /// For the position before the move; `None` in the opening.
    pub(super) label: Option<Label>,
}

/// One game of self-play. As text it is the game and then a word for each turn: `PLAYED` or `PLAYED:BEST:SCORE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGame {
    pub(super) rules: Rules,
    pub(super) turns: Vec<Turn>,
}

impl LabelledGame {
    /// Reads the text form; `None` unless it is a legal game with these rules.
    pub fn parse(line: &str, rules: Rules) -> Option<Self> {
        let mut words = line.split_whitespace();
        words.next().filter(|word| word.parse() == Ok(rules))?;
        let mut position = Position::new(rules);
        let turn = |word: &str| {
            let turn = match *word.split(':').collect::<Vec<_>>() {
                [played] => Turn { played: played.parse().ok()?, label: None },
                [played, best, score] => {
                    let (best, score) = (best.parse().ok()?, score.parse::<i16>().ok()?.into());
                    Turn { played: played.parse().ok()?, label: Some(Label { best, score }) }
                }
                _ => return None,
            };
            position.play(turn.played).ok().map(|()| turn)
        };
        Some(Self { rules, turns: words.map(turn).collect::<Option<_>>()? })
    }
}

impl fmt::Display for LabelledGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rules)?;
        self.turns.iter().try_for_each(|Turn { played, label }| match label {
            Some(Label { best, score }) => write!(f, " {played}:{best}:{score}"),
            None => write!(f, " {played}"),
        })
    }
}
