//! Which move to try first. Nothing here bears on a proof's truth, and everything on its size.

use mnk_rules::Rule;

use super::bits::{Bits, PerCell};
use super::lines::{Lines, Survey};
use super::node::{Node, Side};

type Merits<const W: usize> = PerCell<f32, W>;

pub(crate) fn merits<const W: usize>(node: &Node<W>, surveys: &[Survey<W>; 2]) -> Merits<W> {
    if node.terms.rule == Rule::Misere {
        avoiding(node)
    } else if node.is_blocking_game() && node.mover == Side::Defender {
        blocking(node.attack(), surveys[Side::Attacker].live)
    } else {
        racing(node, &surveys[node.mover])
    }
}

/// Short lines count most, the attacker's more than the defender's, and a threat keeps the initiative.
fn racing<const W: usize>(node: &Node<W>, own: &Survey<W>) -> Merits<W> {
    let mut merits = PerCell::filled(0.0);
    add_urgency(&mut merits, node.attack(), 1.0);
    add_urgency(
        &mut merits,
        &node.lines[Side::Defender],
        if node.mover == Side::Attacker { 0.3 } else { 0.7 },
    );
    own.threats
        .iter()
        .for_each(|cell| merits[cell] *= if node.mover == Side::Attacker { 2.0 } else { 1.6 });
    merits
}

/// Under `+misere`: keep off one's own short lines, and leave the other side's open.
fn avoiding<const W: usize>(node: &Node<W>) -> Merits<W> {
    let mut merits = PerCell::filled(0.0);
    node.lines.iter().for_each(|lines| add_urgency(&mut merits, lines, -1.0));
    merits
}

fn add_urgency<const W: usize>(merits: &mut Merits<W>, lines: &Lines<W>, scale: f32) {
    let urgency = [0.0, 8.0, 6.0, 2.8, 1.0, 0.6, 0.4, 0.2];
    for &line in lines.needs() {
        let weight = scale * by_length(&urgency, line);
        line.iter().for_each(|cell| merits[cell] += weight);
    }
}

/// The defender aims for a pairing, so it takes out the lines that are hardest to pair: those whose cells are all in
/// demand. A line's price is the harmonic mean of the demand for its other cells, since the cheapest ones set it.
fn blocking<const W: usize>(lines: &Lines<W>, live: Bits<W>) -> Merits<W> {
    let burden = [0.0, 3.0, 1.9, 1.0, 0.8, 0.7, 0.3, 0.2];
    let (mut demand, mut previous) = (PerCell::<f32, W>::filled(0.0), Bits::EMPTY);
    for &line in lines.needs() {
        // Windows of one row can share a pair.
        let (weight, overlap) = (by_length(&burden, line), line & previous);
        let shared = overlap.only_if(overlap.has_two());
        line.iter().for_each(|cell| {
            demand[cell] += weight * [1.0, 0.25][usize::from(shared.contains(cell))]
        });
        previous = line;
    }
    let mut ease = demand;
    live.iter().for_each(|cell| ease[cell] = ease[cell].recip());
    let mut merits = PerCell::filled(0.0);
    let burden = [0.0, 3.0, 1.9, 1.0, 0.8, 0.7, 0.3, 0.2];
    for &line in lines.needs() {
        let weight = by_length(&burden, line) * (line.len() - 1) as f32;
        let total: f32 = line.iter().map(|cell| ease[cell]).sum();
        line.iter()
            .for_each(|cell| merits[cell] += weight / (total - ease[cell]).max(f32::EPSILON));
    }
    merits
}

/// What is left of a blocking move's merit, once the search for a pairing after it has fallen `shortfall` cells short.
pub(crate) fn after_shortfall<const W: usize>(merit: f32, shortfall: u32, child: &Node<W>) -> f32 {
    let potential: f32 = child.attack().potential() as f32;
    1e6 + 1000.0 * (merit.ln() - 0.04 * shortfall as f32 - 0.3 * potential)
}

fn by_length<const W: usize>(weights: &[f32; 8], line: Bits<W>) -> f32 {
    weights[(line.len() as usize).min(7)]
}
