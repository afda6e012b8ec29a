//! What is on show, as a file to keep or to print.

use mnk_rules::{Game, GameTree, Record};

use super::Controller;
use crate::action::{Refusal, refuse};
use crate::effect::Effect;
use crate::pictures::Diagram;
use crate::pictures::tree::{DEFAULT_REQUEST, TreeView};
use crate::study::Study;

impl Controller {
    /// The position on show, with the moves that led there if it is one of the game's.
    pub fn game_on_show(&self) -> Game {
        match self.studies.last() {
            None => self.session().game().clone(),
            Some(Study::Review(review)) => {
                let mut game = review.game.clone();
                game.truncate(review.index + 1);
                game
            }
            Some(_) => Game::from_position(self.view().board.position),
        }
    }

    pub(super) fn draw_board(&mut self) {
        let (board, mut tree) = (self.view().board, GameTree::from(self.game_on_show()));
        board.markup.iter().for_each(|(cell, markup)| tree.set_markup(*cell, Some(markup)));
        let mut record = Record::default().with_tree(tree);
        for player in self.session().people().filter(|_| self.studies.is_empty()) {
            record =
                record.with_name(player, self.session().given_name(player).unwrap_or_default());
        }
        let diagram =
            Diagram { record: &record, shows_numbers: board.numbered.is_some(), pairings: None };
        self.effects.push(Effect::file("board", board.position.rules(), "svg", diagram.to_svg()));
    }

    pub(super) fn draw_blank_tree(&mut self) -> Result<(), Refusal> {
        let Some(Study::Replay(replay)) = self.studies.last() else { return Err(Refusal::NotHere) };
        let tree = &replay.recording.as_ref().ok_or(Refusal::NotHere)?.tree;
        if tree.nodes.len() > DEFAULT_REQUEST.most_nodes {
            return refuse(
                "This tree is too large for a sheet. Search less deep, or a later position.",
            );
        }
        let picture = TreeView::new(tree.clone()).blank().to_svg(&[]);
        self.effects.push(Effect::file("tree", replay.position.rules(), "svg", picture));
        Ok(())
    }
}
