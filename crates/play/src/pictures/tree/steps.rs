//! A search as it happened, one step at a time, with a sentence for each.

use std::iter::successors;

use mnk_ai::Value;
use mnk_ai::textbook::{Bounds, Kind, Node, Tree, Window};
use mnk_rules::{Cell, Player};

use super::{SCALE, Worth, conclusion, last_move, original, score};
use crate::words::phrases;

/// A cut-off names this many of the moves that it saves, and counts more.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The search comes to the node.
    Arrival,
    /// The value of a move comes up to it.
    BackUp,
    CutOff,
    /// The root has its value.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) event: Event,
    pub(crate) frame: Frame,
    /// The plies from the root.
    pub(crate) depth: usize,
    /// How many of the tree's nodes the search has dealt with.
    pub(crate) seen: usize,
}

/// A node whose search is under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) node: usize,
    /// How many of its moves have their values.
    pub(crate) tried: usize,
}

pub(crate) fn steps(tree: &Tree) -> Vec<Step> {
    let mut steps = vec![];
    let last = add_steps(tree, 0, 0, &mut steps);
    steps.push(Step { event: Event::End, ..last });
    steps
}

/// Adds the steps of one node's search, and returns the last.
fn add_steps(tree: &Tree, node: usize, depth: usize, steps: &mut Vec<Step>) -> Step {
    let at = |event, tried, seen| Step { event, frame: Frame { node, tried }, depth, seen };
    let (children, mut step) = (&tree.nodes[node].children, at(Event::Arrival, 0, node + 1));
    steps.push(step);
    for (tried, &child) in children.iter().enumerate() {
        step = match tree.nodes[child].kind {
            Kind::Pruned => at(Event::CutOff, tried, child + children.len() - tried),
            _ => at(Event::BackUp, tried + 1, add_steps(tree, child, depth + 1, steps).seen),
        };
        steps.push(step);
        if step.event == Event::CutOff {
            break;
        }
    }
    step
}

impl Frame {
    /// The nodes after the moves that have their values.
    pub(crate) fn children(self, tree: &Tree) -> impl DoubleEndedIterator<Item = &Node> {
        tree.nodes[self.node].children[..self.tried].iter().map(|&child| &tree.nodes[child])
    }

    fn mover(self, tree: &Tree) -> Player {
        tree.nodes[self.node].position.side()
    }

    /// The best of those values.
    pub(crate) fn best(self, tree: &Tree) -> Option<Bounds> {
        let values = self.children(tree).map(|child| child.value);
        values.reduce(|best, value| best.better(value, self.mover(tree)))
    }

    /// Alpha and beta by now, if the search keeps them.
    pub(crate) fn window(self, tree: &Tree) -> Option<Window> {
        let first = tree.nodes[self.node].window;
        let window = self.best(tree).map_or(first, |best| first.narrowed(best, self.mover(tree)));
        tree.algorithm.prunes().then_some(window)
    }

    /// The frames from the root to this one.
    pub(crate) fn stack(self, tree: &Tree) -> Vec<Self> {
        let caller = |frame: &Self| {
            let (node, _) = tree.nodes[frame.node].edge?;
            let tried = tree.nodes[node].children.iter().position(|&child| child == frame.node)?;
            Some(Self { node, tried })
        };
        let mut stack = Vec::from_iter(successors(Some(self), caller));
        stack.reverse();
        stack
    }

    /// The moves from the root to here.
    pub(crate) fn line(self, tree: &Tree) -> Vec<Cell> {
        self.stack(tree).iter().filter_map(|frame| last_move(&tree.nodes[frame.node])).collect()
    }
}

impl Step {
    /// The moves that this step rules out.
    pub(crate) fn pruned(self, tree: &Tree) -> Vec<Cell> {
        let rest = tree.nodes[self.frame.node].children[self.frame.tried..].iter();
        let rest = rest.filter(|_| self.event == Event::CutOff);
        rest.filter_map(|&child| last_move(&tree.nodes[child])).collect()
    }

    pub(crate) fn sentence(self, tree: &Tree) -> String {
        match self.event {
            Event::Arrival => arrival(tree, &tree.nodes[self.frame.node]),
            Event::BackUp => back_up(tree, self.frame),
            Event::CutOff => cut_off(tree, self.frame, &self.pruned(tree)),
            Event::End => format!("The search is over. {}", conclusion(tree)),
        }
    }
}

fn arrival(tree: &Tree, node: &Node) -> String {
    let (mover, value) = (node.position.side(), Worth::of(node).in_words());
    let Some(cell) = last_move(node) else { return format!("{mover} is to move. {SCALE}") };
    let first = original(node).map(|node| phrases::cells(Frame { node, tried: 0 }.line(tree)));
    let first = first.unwrap_or_default();
    let rest = match (node.kind, node.position.outcome()) {
        (Kind::Transposed(_) | Kind::Mirrored(_), _) => {
            let how =
                if matches!(node.kind, Kind::Mirrored(_)) { ", turned or flipped" } else { "" };
            format!("The table has this position from {first}{how}. Its value is {value}.")
        }
        (_, Some(outcome)) => format!("The game is over: {outcome}. That is worth {value}."),
        (Kind::Horizon, _) if node.value.is_exact() => {
            let prover = tree.source.map(|source| format!(" or the {source}")).unwrap_or_default();
            format!("The search goes no deeper, and the solver{prover} gives the value: {value}.")
        }
        (Kind::Horizon, _) => "The search goes no deeper, and no value was proved in time.".into(),
        _ if mover == Player::X => "Now x looks for the highest value.".into(),
        _ => "Now o looks for the lowest value.".into(),
    };
    format!("{} tries {cell}. {rest}", !mover)
}

fn back_up(tree: &Tree, frame: Frame) -> String {
    let (node, mover) = (&tree.nodes[frame.node], frame.mover(tree));
    let child = frame.children(tree).next_back().expect("a value has come up");
    let before = Frame { tried: frame.tried - 1, ..frame };
    let earlier = before.best(tree).unwrap_or(Bounds::exactly(Value::Loss, mover));
    let best = earlier.better(child.value, mover);
    let (cell, value) = (phrases::cells(last_move(child)), Worth::of(child).in_words());
    let mut text = format!("The value of {cell} is {value}");
    if sure(best, mover) != sure(earlier, mover) || (frame.tried == 1 && child.value.is_exact()) {
        text += &format!(", the best for {mover} so far");
    } else if frame.tried > 1 && best == earlier && earlier.is_exact() {
        text += &format!(", no better for {mover} than {}", score(earlier.lower));
    }
    text += &match before.window(tree).zip(frame.window(tree)) {
        Some((old, new)) if new.alpha != old.alpha => {
            format!(". Alpha rises to {}.", score(new.alpha))
        }
        Some((old, new)) if new.beta != old.beta => format!(". Beta falls to {}.", score(new.beta)),
        _ => ".".into(),
    };
    if frame.tried == node.children.len() {
        let value = Worth::of(node).in_words();
        text += &format!(" No move is left, so the value of this position is {value}.");
    }
    text
}

fn cut_off(tree: &Tree, frame: Frame, pruned: &[Cell]) -> String {
    let window = frame.window(tree).expect("only a search with a window cuts off");
    let (mover, alpha, beta) = (frame.mover(tree), score(window.alpha), score(window.beta));
    let other_bound = if mover == Player::X { window.beta } else { window.alpha };
    let callers = frame.stack(tree).into_iter().filter(|caller| caller.mover(tree) != mover);
    let mut choices = callers.flat_map(|caller| caller.children(tree));
    let choice = choices.find(|choice| sure(choice.value, !mover) == other_bound);
    let choice = choice.and_then(last_move).expect("a move higher up has set the other bound");
    let (floor, ceiling) = (format!("x gets at least {alpha}"), format!("o holds x to {beta}"));
    let (here, above) = if mover == Player::X { (floor, ceiling) } else { (ceiling, floor) };
    let saved = match pruned.len() {
        ..=MOST_NAMED => phrases::cells(pruned.iter().copied()),
        count => format!("the other {count} moves"),
    };
    let result =
        format!("So {} gains nothing by coming here, and {mover} never tries {saved}.", !mover);
    format!("Cut-off: {here} here, but higher up {above} with {choice}. {result}")
}

/// What `player` is sure of, with a move that is worth `value`.
fn sure(value: Bounds, player: Player) -> i8 {
    if player == Player::X { value.lower } else { value.upper }
}

#[cfg(test)]
mod tests {
    use mnk_ai::textbook::{self, Algorithm, Request};
    use mnk_ai::{Ai, Limits};

    use super::*;

    #[test]
    fn every_cut_off_finds_its_cause() {
        let mut ai = Ai::new().with_threads(1);
        for game in
            ["3,3,3", "3,3,3+misere b2", "4,3,3 a1", "connect4 44", "7,7,4+gravity", "6,6,4 c3"]
        {
            for (algorithm, usual_nodes) in
                [(Algorithm::AlphaBeta, 300), (Algorithm::Combined, 3_000)]
            {
                let request = Request { algorithm, depth: None, usual_nodes, most_nodes: 50_000 };
                let limits = Limits::none().with_nodes(100_000);
                let tree =
                    &textbook::tree(&mut ai, &game.parse().unwrap(), request, &limits).unwrap();
                let pruned: usize = steps(tree).iter().map(|step| step.pruned(tree).len()).sum();
                let is_arrival = |step: &Step| step.sentence(tree)[1..].starts_with(" tries ");
                let arrivals = steps(tree).into_iter().filter(is_arrival).count();
                assert_eq!(1 + arrivals + pruned, tree.nodes.len(), "{game}");
            }
        }
    }
}
