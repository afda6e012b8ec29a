//! Writing into a tree of moves: a review's judgements, and its better lines.

use mnk_ai::Review;
use mnk_rules::{GameTree, Pieces};

use crate::words::grade;

/// Starts each line of a comment that a review wrote, so that the next review can replace it.
const PREFIX: &str = "Review: ";

/// Writes `review`, which must be of the moves that the cursor's line starts with.
///
/// # Panics
///
/// If it is of another game.
pub fn annotate(tree: &mut GameTree, review: &Review) {
    let pieces = Pieces::of(review.game().rules());
    keeping_cursor(tree, |tree| {
        // A variation leaves the moves before it on the cursor's line, so work from the last back.
        for (ply, reviewed) in review.moves().iter().enumerate().rev() {
            let (cell, sign) = (reviewed.cell(), grade::annotation(reviewed));
            let why =
                grade::explanation(reviewed, pieces).map(|it| format!(" {it}")).unwrap_or_default();
            remark(
                tree,
                ply + 1,
                &format!("{cell}{sign} {}.{why}", grade::judgement(reviewed, pieces)),
            );
            tree.seek(ply);
            for &better in reviewed.better_line() {
                tree.play(better).expect("the AI's line is legal");
            }
            if let Some(better) = reviewed.better() {
                remark(tree, ply + 1, &format!("{better} instead of {cell}."));
            }
        }
        remark(tree, 0, &grade::summary(review));
    });
}

fn remark(tree: &mut GameTree, ply: usize, text: &str) {
    let others = tree.comment(ply).unwrap_or_default().lines();
    let others = Vec::from_iter(others.filter(|line| !line.starts_with(PREFIX))).join("\n");
    tree.seek(ply);
    tree.set_comment(&format!("{others}\n{PREFIX}{text}"));
}

/// `comment`, ready to be typed on from its end without joining a line that a review would replace.
pub(crate) fn for_editing(comment: &str) -> String {
    let ends_in_review = comment.lines().last().is_some_and(|line| line.starts_with(PREFIX));
    format!("{comment}{}", if ends_in_review { "\n" } else { "" })
}

/// Puts the cursor back after `edit`, which may add moves but not delete or reorder any.
pub(super) fn keeping_cursor(tree: &mut GameTree, edit: impl FnOnce(&mut GameTree)) {
    let ply = tree.cursor().moves().len();
    let branches = Vec::from_iter((0..).map_while(|ply| tree.branch_taken(ply)));
    edit(tree);
    for (ply, branch) in branches.into_iter().enumerate() {
        if tree.branch_taken(ply) != Some(branch) {
            tree.take_branch(ply, branch);
        }
    }
    tree.seek(ply);
}
