//! What a node's moves come to without a search: a cutoff from a rule or from the table, or else a plan.

use arrayvec::ArrayVec;
use mnk_rules::Rules;

use super::bound::{Bound, Score};
use super::children::Quiet;
use super::ordering::Ordering;
use super::plan::{Plan, Ranking};
use super::worker::{Search, Worker};
use crate::board::gravity::{Node, WAITER};
use crate::support::Bits;

/// A move that no rule settles.
struct Child<const W: usize, const L: usize> {
    cell: usize,
    quiet: Quiet<W, L>,
    /// The table's buckets for the side that makes the move, and for the other.
    buckets: [usize; 2],
}

/// Looks for a move that succeeds without a search. If there is none, makes a `plan`.
///
/// Each pass asks for the memory that the next one reads, so that the waits overlap.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))
)]
pub(super) fn look_ahead<const W: usize, const L: usize>(
    worker: &Worker<W, L>,
    node: &Node<W, L>,
    moves: Bits<W>,
    beta: Score,
    plan: &mut Plan<W>,
) -> Option<(usize, Bound<L>)> {
    let Search { board, table, weights, .. } = *worker.search;
    let mut children = ArrayVec::<Child<W, L>, { Rules::MAX }>::new();
    let cutoff = |cell, quiet: &Quiet<W, L>, bound| {
        Some((cell, board.before_forced_line(node, cell, beta, (quiet.node.empty_count, bound))))
    };
    for cell in moves.iter() {
        table.prefetch_index(node.heights.wrapping_add(board.place_value(cell)));
    }
    for cell in moves.iter() {
        match board.quiet(node, cell, beta) {
            (quiet, Some(bound)) if bound.winner(quiet.beta) == quiet.owner => {
                return cutoff(cell, &quiet, bound);
            }
            (_, Some(_)) => plan.moves.push(cell, Ranking::LAST),
            (quiet, None) => {
                table.prefetch_index(quiet.node.heights);
                children.push(Child { cell, quiet, buckets: [0; 2] });
            }
        }
    }
    for Child { quiet, buckets, .. } in &mut children {
        *buckets = [quiet.owner, 1 - quiet.owner].map(|side| table.index(&quiet.node, side));
        table.prefetch(buckets[0]);
    }
    for Child { cell, quiet, .. } in children.iter().filter(|it| it.quiet.owner == WAITER) {
        if let Some(bound) = board.strategy(&quiet.node, quiet.beta) {
            return cutoff(*cell, quiet, bound);
        }
    }
    for Child { cell, quiet, buckets } in &children {
        if let Some(bound) =
            table.get(board, &quiet.node, quiet.beta, quiet.owner, buckets[0], worker.is_scout)
        {
            return cutoff(*cell, quiet, bound);
        }
    }
    if table.archive.is_used() && worker.is_large(node) {
        for Child { cell, quiet, .. } in &children {
            if let Some(bound) = table.archive.get(board, &quiet.node, quiet.beta, quiet.owner) {
                return cutoff(*cell, quiet, bound);
            }
        }
    }
    if children.is_empty() {
        return None;
    }
    children.iter().for_each(|child| table.prefetch(child.buckets[1]));
    let ordering = Ordering::new(board, node, beta, weights, &worker.history, plan.approach);
    for Child { cell, quiet, buckets } in &children {
        plan.moves.push(*cell, ordering.merit(*cell, quiet, buckets[0] != 0));
        plan.has_forcing_move |= quiet.node.empty_count < node.empty_count - 1;
    }
    if board.may_peel(beta) {
        ordering.rank_peels(plan, worker.is_scout);
    }
    None
}
