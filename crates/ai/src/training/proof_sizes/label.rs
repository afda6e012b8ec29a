//! The sizes of the proofs after each of the defender's likeliest moves.
//!
//! A small proof is searched out. The size of a large one is the sum of the network's estimates one move of each side
//! later, so each round of training reaches one level higher.

use fastrand::Rng;
use mnk_rules::{Player, Position};

use crate::prove::lines::LinesProver;
use crate::prove::lines::layout::Layout;
use crate::prove::lines::node::{Node, Side};
use crate::prove::lines::ordering::MOVES_LOOKED_AHEAD;
use crate::prove::lines::proof_size::{self, SizeNetwork};
use crate::prove::lines::search::{Span, Worker};
use crate::prove::lines::static_proof::StaticResult;
use crate::prove::{Context, Question};
use crate::support::{Budget, Limits};

/// Proofs are searched out if the smallest seems to take no more nodes than this, and given up after four times as many.
const SMALL: f32 = 200.0;

/// Any move that is worse than the best by this logarithm, or that loses, is simply bad.
const BAD: f32 = 2.5;

/// No board of the training has more cells than two words hold.
type Small = Node<2>;

/// The position after one of the defender's moves.
pub(super) struct Sample {
    /// Cells, each with one of its embeddings.
    pub(super) embeddings: Vec<(u8, u8)>,
    pub(super) shortfall: u32,
    /// The logarithm of its proof's nodes.
    pub(super) size: f32,
}

/// The moves of one position, from the best to the worst as the network saw them.
pub(super) struct Choice(pub(super) Vec<Sample>);

impl Choice {
    pub(super) fn regret(&self) -> f32 {
        self.0[0].size - self.0.iter().map(|it| it.size).fold(f32::INFINITY, f32::min)
    }
}

/// The choices on the way from the empty board to a pairing, against an attacker that mostly plays well.
pub(super) fn along_a_line(game: &str, network: &SizeNetwork, seed: u64) -> Vec<Choice> {
    let position: Position = game.parse().expect("the games are well formed");
    let (layout, prover) = (Layout::new(&position), LinesProver::new(position.rules(), 1 << 20));
    let labeller = Labeller { network, layout: &layout, prover: &prover };
    let (mut node, mut rng, mut choices) = (Small::default(), Rng::with_seed(seed), vec![]);
    node.relax(
        &layout.root(&position, Question::can_win(Player::X), prover.shortcuts).simplified(),
    );
    loop {
        node = match node.static_result(&node.summary()) {
            StaticResult::Settled(_) => return choices,
            StaticResult::Forced(cell) => child(&node, cell),
            StaticResult::Open if node.mover == Side::Attacker => {
                let moves: Vec<usize> = node.sensible_moves().collect();
                child(&node, moves[(rng.f32().powi(3) * 0.7 * moves.len() as f32) as usize])
            }
            StaticResult::Open => {
                let mut next: Vec<Small> = replies(&node).collect();
                next.sort_by(|a, b| network.estimate(a).total_cmp(&network.estimate(b)));
                if next.iter().any(|it| it.pairing.shortfall() == 0) {
                    return choices;
                }
                choices.extend(labeller.choice(&next));
                next.swap_remove(usize::from(rng.u8(..8) == 0) % next.len())
            }
        };
    }
}

fn child(node: &Small, cell: usize) -> Small {
    let mut child = Small::default();
    child.set_to_child(node, cell);
    child
}

fn replies(node: &Small) -> impl Iterator<Item = Small> {
    node.sensible_moves().take(MOVES_LOOKED_AHEAD).map(|cell| child(node, cell))
}

struct Labeller<'a> {
    network: &'a SizeNetwork,
    layout: &'a Layout,
    prover: &'a LinesProver,
}

impl Labeller<'_> {
    fn choice(&self, next: &[Small]) -> Option<Choice> {
        let sizes: Vec<f32> = if self.network.estimate(&next[0]) > SMALL.ln() {
            next.iter().map(|node| self.network.nodes_by_look_ahead(node).ln()).collect()
        } else {
            next.iter().map(|node| self.nodes_by_search(node).ln()).collect()
        };
        let least = sizes.iter().copied().reduce(f32::min).filter(|it| it.is_finite())?;
        let sample = |(node, size): (&Small, f32)| {
            let mut embeddings = vec![];
            proof_size::describe(node, |cell, kind| embeddings.push((cell as u8, kind as u8)));
            Sample { embeddings, shortfall: node.pairing.shortfall(), size: size.min(least + BAD) }
        };
        Some(Choice(next.iter().zip(sizes).map(sample).collect()))
    }

    fn nodes_by_search(&self, node: &Small) -> f32 {
        let budget = Budget::new(&Limits::none().with_nodes(4 * SMALL as u64));
        let (mut search, thread) =
            self.prover.prepare(self.layout, node, None, Context::new(&budget));
        search.network = Some(self.network);
        let mut worker = Worker::new(&search, thread, vec![]);
        match worker.search(node, Span::WHOLE) {
            Ok(proof) if proof.winner == Side::Attacker => f32::INFINITY,
            Ok(_) => 1.0 + worker.nodes() as f32,
            Err(_) => self.network.nodes_by_look_ahead(node).max(6.0 * SMALL),
        }
    }
}

impl SizeNetwork {
    /// The sum of the estimates one move of each side later. The attacker is to move.
    fn nodes_by_look_ahead(&self, node: &Small) -> f32 {
        match node.static_result(&node.summary()) {
            StaticResult::Open => {
                let cells = node.sensible_moves().left;
                let cells = (cells - node.dominated(cells)).iter();
                1.0 + cells.map(|cell| self.nodes(&child(node, cell))).sum::<f32>()
            }
            _ => 1.0 + self.nodes(node),
        }
    }

    /// The estimate for the first position from `node` on in which the attacker has a free choice.
    fn nodes(&self, node: &Small) -> f32 {
        match node.static_result(&node.summary()) {
            StaticResult::Settled(proof) if proof.winner == Side::Attacker => f32::INFINITY,
            StaticResult::Settled(_) => 0.0,
            StaticResult::Forced(cell) => 1.0 + self.nodes(&child(node, cell)),
            StaticResult::Open if node.mover == Side::Defender => {
                let replies = replies(node).map(|next| self.nodes(&next));
                let least = replies.fold(f32::INFINITY, f32::min);
                if least == 0.0 { least } else { least + MOVES_LOOKED_AHEAD as f32 }
            }
            StaticResult::Open if node.pairing.shortfall() == 0 => 0.0,
            StaticResult::Open => self.estimate(node).exp(),
        }
    }
}
