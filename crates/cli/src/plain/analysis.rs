//! Hints, values, searches and reviews, in lines.

use anyhow::Result;
use mnk_ai::Analysis;
use mnk_ai::textbook::{self, Request, TooLarge};
use mnk_play::pictures::drawing;
use mnk_play::pictures::pairs::Pairings;
use mnk_play::pictures::tree::{DEFAULT_REQUEST, TreeView};
use mnk_play::view::Scene;
use mnk_play::words::{lines, phrases};
use mnk_play::{Action, Refusal};
use mnk_rules::{Pieces, Player};

use super::{Plain, say};
use crate::output::review::ReviewAnswer;

/// `values` names up to so many equal moves, and half as many of a larger group.
const MAX_LISTED: usize = 16;

const OVER: &str = "The game is over.";

impl Plain {
    pub(super) fn hint(&mut self) -> Result<()> {
        self.search()?;
        say(self.game().hint.map_or(OVER.into(), |(_, hint)| hint))
    }

    pub(super) fn values(&mut self) -> Result<()> {
        self.search()?;
        let Some(analysis) = &self.game().analysis else { return say(OVER) };
        let side = self.session().position().side();
        if !lines::is_large(self.rules()) {
            list_groups(analysis, side, self.pieces())?;
        }
        let side = self.pieces().name(side);
        say(format!("The best moves for {side}:\n{}", lines::table(analysis)))?;
        if let Some(depth) = analysis.depth() {
            say(format!("{} Type deeper to look further.", lines::scale(side, depth)))?;
        }
        Ok(())
    }

    /// Draws the board at the end of the line of this `rank`, or of the best.
    pub(super) fn preview(&mut self, rank: &str) -> Result<()> {
        self.carry_out(&[Action::Analyze])?;
        let Some(analysis) = &self.game().analysis else { return say(OVER) };
        let rank = if rank.is_empty() { Some(1) } else { rank.parse::<usize>().ok() };
        let Some(line) = rank.and_then(|rank| analysis.lines().get(rank.checked_sub(1)?)) else {
            let count = analysis.lines().len();
            return say(format!("Type line and a number from 1 to {count}."));
        };
        let (position, cells) =
            (self.session().position(), phrases::cells(line.pv().iter().copied()));
        say(drawing::with_line(position, line.pv()))?;
        let (side, worth) =
            (self.pieces().name(position.side()), phrases::worth(line.move_value()));
        say(format!("For {side}, {worth}: {cells}. None of these moves is played."))
    }

    /// Draws the search of the position, to `depth` if one is typed.
    pub(super) fn tree(&mut self, depth: &str) -> Result<()> {
        let Ok(depth) = (!depth.is_empty()).then(|| depth.parse()).transpose() else {
            return say("Type tree, and perhaps how many moves deep it is to go.");
        };
        if !self.game().has_help {
            return say(Refusal::NoHelp);
        }
        let (position, request) =
            (&self.session().position().clone(), Request { depth, ..DEFAULT_REQUEST });
        let limits = self.searcher.per_move.limit(&self.searcher.limits);
        match textbook::tree(&mut self.searcher.ai, position, request, &limits) {
            Ok(tree) => say(TreeView::new(tree).with_pairings(|| Pairings::of(position))),
            Err(TooLarge { fitting_depth }) => {
                say(format!("That tree is too large to read. Depth {fitting_depth} would fit."))
            }
        }
    }

    pub(super) fn review(&mut self, annotates: bool) -> Result<()> {
        self.carry_out(&[Action::Review])?;
        let Scene::Review(review) = self.host.view().scene else {
            unreachable!("a review is on show")
        };
        say(ReviewAnswer::new(review.review).without_chart())?;
        if annotates {
            self.host.act(Action::Annotate)?;
            say("The review is written into the game.")?;
        } else if review.has_mistakes {
            say("Type mistakes to try the poor moves again.")?;
        }
        Ok(())
    }
}

/// One line for each group of equal moves, the best first.
fn list_groups(analysis: &Analysis, side: Player, pieces: Pieces) -> Result<()> {
    for group in analysis.moves().chunk_by(|a, b| (a.value(), a.plies()) == (b.value(), b.plies()))
    {
        let verdict = match group[0].value() {
            Some(value) => phrases::proved(side, value, group[0].plies(), pieces),
            None => "not proved, the most promising first".to_owned(),
        };
        let listed = if group.len() > MAX_LISTED { MAX_LISTED / 2 } else { group.len() };
        let cells = phrases::cells(group[..listed].iter().map(|entry| entry.cell()));
        match group.len() - listed {
            0 => say(format!("{verdict}: {cells}."))?,
            more => say(format!("{verdict}: {cells} and {more} more."))?,
        }
    }
    Ok(())
}
