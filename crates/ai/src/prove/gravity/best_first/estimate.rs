//! What a proof may cost, from the network's forecasts for a node and for its moves.

use arrayvec::ArrayVec;
use mnk_rules::Rules;

use super::network::{self, Forecast, Network};
use crate::board::gravity::{MOVER, Node};
use crate::prove::gravity::board::Board;
use crate::prove::gravity::bound::Score;

/// The logit of what a rule has settled.
const CERTAIN: f32 = 12.0;

/// A sum of sizes counts for less than its parts, which share positions. At 1 it would be exact.
const SHARING: f32 = 0.7;

/// The doublings that one move adds, and those from a proof's size to the nodes that it takes to find it.
const SIZE_OF_A_MOVE: f32 = 0.1;
const SEARCH_OVERHEAD: f32 = 4.0;

/// A side that is sure of success gives up this much of its logit to halve its proof, from a size that none reaches.
const THRIFT: f32 = 0.25;
const LARGEST_SIZE: f32 = 34.0;

/// The share of a node's own forecast, beside that from its moves.
const OWN_SHARE: f32 = 0.3;

/// A size is forecast for the likely outcome, and an upset is a closer game. Each unit of the logit against it, up to a
/// limit, adds so many doublings.
const SIZE_OF_AN_UPSET: f32 = 2.0;
const LONGEST_ODDS: f32 = 4.0;

/// A move or a peel, as far as the forced moves after it lead.
#[derive(Clone, Copy)]
pub(super) struct Sequel<const W: usize, const L: usize> {
    /// The next node with a choice and its `beta`, unless a rule settles the game first.
    pub(super) next: Option<(Node<W, L>, Score)>,
    /// The side that chose it, as an index of that node's pairs, and the forecast for that side.
    pub(super) owner: usize,
    pub(super) forecast: Forecast,
}

impl<const W: usize, const L: usize> Sequel<W, L> {
    /// That of a `node` to which its waiting side has led.
    #[inline(never)]
    pub(super) fn of(
        board: &Board<W, L>,
        network: &Network,
        node: Node<W, L>,
        beta: Score,
    ) -> Self {
        let (quiet, settled) = board.settle(node, beta);
        let forecast = match settled.map(|bound| bound.winner(quiet.beta)) {
            Some(MOVER) => Forecast { logit: CERTAIN, size: 0.0 },
            Some(_) => Forecast { logit: -CERTAIN, size: 0.0 },
            None => network::forecast(network, board, &quiet.node),
        };
        let next = settled.is_none().then_some((quiet.node, quiet.beta));
        let forecast = if quiet.owner == MOVER { forecast } else { forecast.reversed() };
        Self { next, owner: quiet.owner, forecast }
    }

    /// Those of the safe moves of `node`.
    pub(super) fn of_moves(
        board: &Board<W, L>,
        network: &Network,
        node: &Node<W, L>,
        beta: Score,
    ) -> ArrayVec<Self, { Rules::MAX }> {
        let sequel = |cell| Self::of(board, network, node.after(board, cell), 1 - beta);
        node.safe_moves(board).iter().map(sequel).collect()
    }

    /// How much its owner would like it.
    pub(super) fn appeal(&self) -> f32 {
        let Forecast { logit, size } = self.forecast;
        logit + THRIFT * (logit / 2.0).clamp(0.0, 1.0) * (LARGEST_SIZE - size)
    }
}

/// The mover's forecast from those of its `moves`. If all fail, a peel gives a proof of `peeled_size`.
pub(super) fn backed_up<const W: usize, const L: usize>(
    moves: &[Sequel<W, L>],
    peeled_size: f32,
) -> Forecast {
    let best = moves.iter().max_by(|one, other| one.appeal().total_cmp(&other.appeal()));
    let best = best.expect("a node with a choice has moves").forecast;
    let logit = moves.iter().map(|it| it.forecast.logit).fold(best.logit, f32::max);
    let all = moves.iter().map(|it| (it.forecast.size / SHARING).exp2()).sum::<f32>();
    let (chance, all) = (Forecast { logit, ..best }.chance(), SHARING * all.log2());
    let size = chance * best.size + (1.0 - chance) * all.min(peeled_size);
    Forecast { logit, size: size + SIZE_OF_A_MOVE }
}

/// By winner, the proof number of a `node` with a choice: the nodes that it may take, and far more if it is unlikely.
pub(super) fn costs<const W: usize, const L: usize>(
    board: &Board<W, L>,
    network: &Network,
    node: &Node<W, L>,
    beta: Score,
) -> [f64; 2] {
    let own = network::forecast(network, board, node);
    // The node's own size takes peels into account.
    let ahead = backed_up(&Sequel::of_moves(board, network, node, beta), own.size + 1.0);
    let blend = |own: f32, ahead: f32| OWN_SHARE * own + (1.0 - OWN_SHARE) * ahead;
    let forecast =
        Forecast { logit: blend(own.logit, ahead.logit), size: blend(own.size, ahead.size) };
    [forecast, forecast.reversed()].map(|forecast| {
        let upset = SIZE_OF_AN_UPSET * (-forecast.logit).clamp(0.0, LONGEST_ODDS);
        // The tree needs a finite number above 0, whatever the network says.
        f64::from((forecast.risky_size() + upset + SEARCH_OVERHEAD).exp2().min(f32::MAX))
    })
}
