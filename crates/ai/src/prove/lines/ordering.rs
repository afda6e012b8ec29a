//! Which move to try first. Nothing here bears on a proof's truth, and everything on its size.
//!
//! The weights were fitted to the sizes of this solver's own proofs on boards from 7,4,4 to 8,8,5.

use mnk_rules::variant::Properties;

use super::node::{Node, Side};
use super::open_lines::{Lines, Summary};
use super::proof_size::SizeNetwork;
use crate::support::{Bits, PerCell};

/// How many blocking moves are tried for a pairing, and given [`priority_of_leaving`], before any is searched.
pub(crate) const MOVES_LOOKED_AHEAD: usize = 6;

/// A weight for each number of cells that a line needs. The last one serves for longer lines too.
type ByLength = [f32; 8];

/// How much a line calls for a move.
const URGENCY: ByLength = [0.0, 8.0, 6.0, 2.8, 1.0, 0.6, 0.4, 0.2];

/// How much a line stands in the way of a pairing. Length matters far less here: every line takes two cells.
const BURDEN: ByLength = [0.0, 3.0, 1.9, 1.2, 0.8, 0.7, 0.3, 0.2];

/// Higher is tried first.
pub(crate) fn priorities<const W: usize>(
    node: &Node<W>,
    summaries: &[Summary<W>; 2],
) -> PerCell<f32, W> {
    if node.has(Properties::LINE_LOSES) {
        avoidance_priorities(node)
    } else if node.is_blocking_game() && node.mover == Side::Defender {
        blocking(node.attack(), summaries[Side::Attacker].live)
    } else {
        race_priorities(node, &summaries[node.mover])
    }
}

/// Short lines count most, the attacker's more than the defender's, and a threat keeps the initiative.
fn race_priorities<const W: usize>(node: &Node<W>, own: &Summary<W>) -> PerCell<f32, W> {
    let (defence_share, threat_gain) =
        if node.mover == Side::Attacker { (0.3, 2.0) } else { (0.7, 1.6) };
    let mut priorities = PerCell::filled(0.0);
    add_urgency(&mut priorities, node.attack(), 1.0);
    add_urgency(&mut priorities, &node.lines[Side::Defender], defence_share);
    own.threats.iter().for_each(|cell| priorities[cell] *= threat_gain);
    priorities
}

/// Where a line loses: keep off one's own short lines, and leave the other side's open. The defender hardly minds the
/// attacker's lines, since it only has to bring its own potential down.
fn avoidance_priorities<const W: usize>(node: &Node<W>) -> PerCell<f32, W> {
    let attack_share = if node.mover == Side::Attacker { 1.0 } else { 0.05 };
    let attack = node.attack().cell_weights();
    let defence = node.lines[Side::Defender].cell_weights();
    let mut priorities = PerCell::filled(0.0);
    for cell in node.free.iter() {
        priorities[cell] = -(attack_share * attack[cell] + defence[cell]) as f32;
    }
    priorities
}

fn add_urgency<const W: usize>(priorities: &mut PerCell<f32, W>, lines: &Lines<W>, scale: f32) {
    for &line in lines.needs() {
        priorities.add(line, scale * by_length(&URGENCY, line));
    }
}

/// The defender aims for a pairing, so it takes out the lines that are hardest to pair: those whose cells are all in
/// demand. A line's price is the harmonic mean of the demand for its other cells, since the cheapest ones set it.
pub(crate) fn blocking<const W: usize>(lines: &Lines<W>, live: Bits<W>) -> PerCell<f32, W> {
    let (mut demand, mut previous) = (PerCell::<f32, W>::filled(0.0), Bits::EMPTY);
    for &line in lines.needs() {
        // Windows of one row can share a pair, so the cells that they share are wanted less than twice.
        let (burden, shared) =
            (by_length(&BURDEN, line), (line & previous).only_if((line & previous).has_two()));
        line.iter().for_each(|cell| {
            demand[cell] += burden * [1.0, 0.25][usize::from(shared.contains(cell))]
        });
        previous = line;
    }
    let mut ease = demand;
    live.iter().for_each(|cell| ease[cell] = ease[cell].recip());
    let mut priorities = PerCell::filled(0.0);
    for &line in lines.needs() {
        let burden = by_length(&BURDEN, line) * (line.len() - 1) as f32;
        let total: f32 = line.iter().map(|cell| ease[cell]).sum();
        line.iter()
            .for_each(|cell| priorities[cell] += burden / (total - ease[cell]).max(f32::EPSILON));
    }
    priorities
}

/// A dearer and better priority for a blocking move that leads to `next`, for which no pairing was found. It is above
/// every priority of [`priorities`].
pub(crate) fn priority_of_leaving<const W: usize>(next: &Node<W>, network: &SizeNetwork) -> f32 {
    const ABOVE_THE_REST: f32 = 1e3;
    ABOVE_THE_REST - network.estimate(next)
}

fn by_length<const W: usize>(weights: &ByLength, line: Bits<W>) -> f32 {
    weights[(line.len() as usize).min(weights.len() - 1)]
}
