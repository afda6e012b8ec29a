//! A review: the board at one move, what that move did, and the course of the whole game.

use mnk_ai::Review;
use mnk_rules::Pieces;
use serde::{Deserialize, Serialize};

use super::{Board, Label, Moves, Parts, Scene};
use crate::study::GameReview;
use crate::words::grade::{self, Grade};

/// What goes with the board of a review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewView {
    /// The judgements so far, from which a [chart](crate::pictures::chart::Chart) is drawn.
    pub review: Review,
    /// The game in a sentence, once the review is finished.
    pub summary: Option<String>,
    /// What the move on show did.
    pub verdict: String,
    /// For a poor move: what it allowed, and what the better move does.
    pub explanation: Option<String>,
    /// Whether there is a line that [punishes](crate::Action::ShowLine) it, and if so whether the board shows that.
    pub shows_line: Option<bool>,
    /// How good it was, once the review is finished.
    pub grade: Option<Grade>,
    /// The moves, with their signs.
    pub moves: Moves,
    /// Whether there are any to [practise](crate::Action::PractiseMistakes).
    pub has_mistakes: bool,
}

pub(super) fn view(game_review: &GameReview, is_numbered: bool) -> Parts {
    let GameReview { game, index, review, .. } = game_review;
    let (shown, finished) = (&review.moves()[*index], game_review.finished().ok());
    let (pieces, line) = (Pieces::of(game.rules()), grade::punishment(shown));
    let words = finished.map_or("(reviewing...)".into(), |_| grade::judgement(shown, pieces) + ".");
    let cells = review.moves().iter().map(|it| (it.cell(), grade::annotation(it).into())).collect();
    let (first, ply) = (game.start().side(), index + 1);
    let view = ReviewView {
        review: review.clone(),
        summary: finished.map(grade::summary),
        verdict: format!("{} {words}", shown.cell()),
        explanation: grade::explanation(shown, pieces),
        shows_line: (!line.is_empty()).then_some(game_review.shows_line),
        grade: finished.map(|_| Grade::of(shown)),
        moves: Moves { heading: "Moves".into(), is_variation: false, first, cells, ply },
        has_mistakes: game_review.mistakes().is_ok(),
    };
    let (mut game, better) = (game.clone(), shown.instead());
    game.truncate(index + 1);
    let label = |cell| (Some(cell) == better).then_some(Label::Better);
    let board = Board::of_game(&game, is_numbered).with_labels(label);
    ("review", if game_review.shows_line { board.after(line) } else { board }, Scene::Review(view))
}
