//! A search at one step: the board being tried, and the line that leads there, with alpha and beta.

use mnk_ai::textbook::Tree;
use mnk_rules::{Cell, Player};
use serde::{Deserialize, Serialize};

use super::{Board, Label, Parts, Scene};
use crate::pictures::pairs;
use crate::pictures::tree::steps::{Event, Frame};
use crate::pictures::tree::{Branch, SCALE, Worth, count, last_move, method, role, score};
use crate::study::{Recording, Replay};

/// What goes with the board of a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayView {
    /// "Alpha-beta to depth 2".
    pub method: String,
    /// The index of the step on show.
    pub index: usize,
    /// "Step 3 of 40", or the caption of a pairing.
    pub status: String,
    /// What happens in the step, or what the pairing shows.
    pub sentence: String,
    /// Whether that is a cut-off or the end.
    pub is_notable: bool,
    /// "12 searched, 3 skipped".
    pub tally: String,
    /// The nodes whose search is under way, from the root on. There are none while a pairing is on show.
    pub stack: Vec<FrameView>,
    /// How to read the values.
    pub key: String,
    /// Whether the search keeps alpha and beta.
    pub prunes: bool,
    /// Whether there are [pairings](crate::Action::NextPairing) to draw.
    pub has_pairs: bool,
}

/// A node whose search is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrameView {
    /// The move to it, and who made that.
    pub arrival: Option<(Player, Cell)>,
    /// "max" or "min", unless it is a leaf.
    pub role: String,
    /// The best value so far, if there is one.
    pub best: String,
    /// Alpha and beta, if the search keeps them.
    pub window: Option<[String; 2]>,
}

pub(super) fn view(Replay { position, recording, .. }: &Replay) -> Parts {
    const MODE: &str = "search: nothing is played";
    let root = Board::new(position, None);
    let Some(Recording { tree, steps, index, pairings, pairing }) = recording else {
        return (MODE, root.after(&[]), Scene::Replay(None));
    };
    let (step, prunes, to_draw) = (steps[*index], tree.algorithm.prunes(), pairings.to_draw());
    let visited = count(&tree.nodes[..step.seen], Branch::Searched);
    let alpha_beta = "Alpha is what x is sure of, and beta what o can hold x to.";
    let mut view = ReplayView {
        method: method(tree),
        index: *index,
        status: format!("Step {} of {}", index + 1, steps.len()),
        sentence: step.sentence(tree),
        is_notable: matches!(step.event, Event::CutOff | Event::End) && pairing.is_none(),
        tally: format!("{visited} searched, {} skipped", step.seen - visited),
        stack: step.frame.stack(tree).into_iter().map(|frame| frame_view(tree, frame)).collect(),
        key: format!("{SCALE} {}", if prunes { alpha_beta } else { "" }),
        prunes,
        has_pairs: !to_draw.is_empty(),
    };
    let board = if let Some(pairing) = pairing.map(|index| &to_draw[index]) {
        (view.status, view.sentence) = (pairs::caption(pairing), pairings.notes().join(" "));
        view.stack.clear();
        Board { numbered: Some(vec![]), ..root.after(pairing.first_move().as_slice()) }
            .with_labels(|cell| pairs::number(pairing, cell).map(Label::Pair))
    } else {
        let pruned = step.pruned(tree);
        root.after(&step.frame.line(tree)).with_labels(|cell| {
            let child = step.frame.children(tree).find(|child| last_move(child) == Some(cell));
            let backed_up = child.map(|child| Label::BackedUp(Worth::of(child)));
            backed_up.or(pruned.contains(&cell).then_some(Label::Pruned))
        })
    };
    (MODE, board, Scene::Replay(Some(view)))
}

fn frame_view(tree: &Tree, frame: Frame) -> FrameView {
    let node = &tree.nodes[frame.node];
    let (mover, is_leaf) = (node.position.side(), node.children.is_empty());
    let so_far = frame.best(tree).map(|best| Worth::within(best, node.window));
    let (role, best) = if is_leaf { ("", Some(Worth::of(node))) } else { (role(mover), so_far) };
    FrameView {
        arrival: last_move(node).map(|cell| (!mover, cell)),
        role: role.into(),
        best: best.map(Worth::in_signs).unwrap_or_default(),
        window: frame.window(tree).map(|it| [it.alpha, it.beta].map(|it| score(it).into())),
    }
}
