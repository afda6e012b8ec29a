//! What each opening rule has the players do, in order.

use super::{Choice, Opening, OpeningRule, Step};
use crate::Player::{self, O, X};

/// Yamaguchi sets no limit, and no opening is level with more.
const MOST_OFFERS: u8 = 12;

#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The stones on the board.
    pub(super) ply: usize,
    /// Who acts, by the side that they have then.
    pub(super) actor: Player,
    pub(super) step: Step,
}

impl Stage {
    pub(super) fn is_move(&self) -> bool {
        matches!(self.step, Step::Place { .. } | Step::Keep)
    }
}

impl Opening {
    /// Where a choice that is still to be made decides what follows, these are the stages of the usual one.
    pub(super) fn stages(&self) -> Vec<Stage> {
        let place = |stones, square| Step::Place { stones, square };
        let (anywhere, swap) = (place(1, None), Step::Choose(None));
        let one_of_26 = [(X, place(3, Some(1))), (X, place(2, Some(3))), (X, place(1, Some(5)))];
        let declared = self.choices.iter().find_map(|&choice| match choice {
            Choice::Declare(count) => Some(count.min(MOST_OFFERS)),
            _ => None,
        });
        let offers = |count: u8| {
            let offers = (1..=count.into()).rev().map(|left| (X, Step::Offer(left)));
            Vec::from_iter(offers.chain([(O, Step::Keep)]))
        };
        let steps: &[&[(Player, Step)]] = match self.rule {
            OpeningRule::Swap2 => &[
                &[(X, place(3, None)), (X, place(2, None)), (X, anywhere)],
                &[(O, Step::Choose(Some(Choice::AddTwo)))],
                match self.choices.contains(&Choice::AddTwo) {
                    true => &[(O, place(2, None)), (O, anywhere), (X, swap)],
                    false => &[],
                },
            ],
            OpeningRule::Taraguchi => &[
                &[(X, place(1, Some(1))), (O, swap), (O, place(1, Some(3))), (X, swap)],
                &[(X, place(1, Some(5))), (O, swap), (O, place(1, Some(7)))],
                &[(X, Step::Choose(Some(Choice::OfferTen)))],
                &match self.choices.contains(&Choice::OfferTen) {
                    true => offers(10),
                    false => vec![(X, place(1, Some(9))), (O, swap)],
                },
            ],
            OpeningRule::Soosyrv => &[
                &one_of_26,
                &[(O, swap), (O, anywhere), (O, Step::Declare(8)), (X, swap)],
                &offers(declared.unwrap_or(1)),
            ],
            OpeningRule::Yamaguchi => &[
                &one_of_26,
                &[(X, Step::Declare(MOST_OFFERS)), (O, swap), (O, anywhere)],
                &offers(declared.unwrap_or(1)),
            ],
            OpeningRule::Rif => &[&one_of_26, &[(O, swap), (O, anywhere)], &offers(2)],
        };
        let mut ply = 0;
        let stage = |&(actor, step)| {
            let stage = Stage { ply, actor, step };
            ply += usize::from(stage.is_move());
            stage
        };
        steps.iter().copied().flatten().map(stage).collect()
    }

    /// The most fifth moves that x may come to offer, given the choices so far.
    pub fn most_offers(&self) -> usize {
        let stages = self.stages();
        let open = stages.iter().filter(|stage| !stage.is_move()).skip(self.choices.len());
        let most = |stage: &Stage| match stage.step {
            Step::Choose(Some(Choice::OfferTen)) => 10,
            Step::Declare(most) => most.into(),
            Step::Offer(left) => left,
            _ => 0,
        };
        open.map(most).max().unwrap_or(0)
    }
}
