//! Relevance zones: which changes to the defender's stones leave a proved win standing.
//!
//! A window's *margin* is how many of its squares the defender may come to take in the course of the proof. Extra stones
//! are *harmless* if none lies on the zone's squares, each window through one of them that the attacker has not closed
//! still needs more squares than its margin, and there are no more of them than the zone's limit. The defender may also
//! lack any stones but those that the zone *keeps*.
//!
//! This holds under every rule without gravity by which a line wins. Everywhere a defending stone can take a square of the
//! attacker's, or help to fill a window. What else it can do under renju and caro is in [`verdicts`](super::verdicts).
//!
//! The attacker plays as if the missing stones were there, and when the defender does play one, as if it had passed. So
//! a proof keeps all stones if one of its turns has no answer to a pass. It also does if the defender fills a window
//! without winning, since that may hang on a stone that makes it an overline. Where an extra stone never hurts, the
//! attacker may as well imagine one, and nothing has to be kept.

use super::windows::{CLOSED, LANES, Mirror, Needs};
use crate::board::patterns::{Square, SquareSet};

#[derive(Clone)]
pub(crate) struct Zone {
    pub(crate) squares: SquareSet,
    pub(crate) kept: SquareSet,
    pub(crate) margins: Box<[u8]>,
    pub(crate) limit: u8,
}

impl Zone {
    /// The zone once the attacker has won.
    pub(crate) fn of_won_game(needs: &Needs) -> Self {
        let margins = vec![0; needs.needs.len()].into();
        Self { squares: SquareSet::EMPTY, kept: SquareSet::EMPTY, margins, limit: u8::MAX }
    }

    /// Gives up on any change being harmless.
    pub(crate) fn cover_all(&mut self) {
        (self.squares, self.kept) = (SquareSet::ALL, SquareSet::ALL);
    }

    /// The squares where a single stone is not harmless, and perhaps some that are taken.
    pub(crate) fn critical(&self, needs: &Needs) -> SquareSet {
        let is_tight = |(&needs, &margin): (&u8, &u8)| needs <= margin + 1;
        let chunks = needs.needs.as_chunks::<LANES>().0.iter();
        let mut critical = if self.limit == 0 { SquareSet::ALL } else { self.squares };
        for (chunk, (lacking, margins)) in
            chunks.zip(self.margins.as_chunks::<LANES>().0).enumerate()
        {
            if lacking.iter().zip(margins).fold(false, |any, window| any | is_tight(window)) {
                for (lane, _) in lacking.iter().zip(margins).enumerate().filter(|it| is_tight(it.1))
                {
                    critical |= needs.windows.squares[chunk * LANES + lane];
                }
            }
        }
        critical
    }

    /// Whether the windows have room for the `extra` stones beside the `missing` ones. `needs` counts the first and not
    /// the second, and is about the position that `back` takes this zone's to.
    pub(crate) fn has_room(
        &self,
        needs: &Needs,
        back: &Mirror,
        extra: &SquareSet,
        missing: &SquareSet,
    ) -> bool {
        let (windows, lacking) = (needs.windows, missing.len());
        let needs_more = |window: usize, than: u8| {
            let spare =
                u32::from(needs.needs[usize::from(back.windows[window])].saturating_sub(than));
            spare > lacking || spare > (windows.squares[window] & *missing).len()
        };
        let all_through = |stones: &SquareSet| stones.iter().flat_map(|it| windows.through(it));
        extra.len() <= self.limit.into()
            && all_through(extra).all(|window| needs_more(window, self.margins[window]))
            && all_through(missing).all(|window| needs_more(window, 0))
    }

    /// Becomes the zone of a position with the `extra` stones and without the `missing` ones.
    pub(crate) fn adapt(&mut self, needs: &Needs, extra: &SquareSet, missing: &SquareSet) {
        missing.iter().for_each(|stone| self.widen(stone, needs));
        self.limit = self.limit.saturating_sub(extra.len().min(u8::MAX.into()) as u8);
    }

    /// The zone of the position that `back` takes this one's to, and `forth` takes here again.
    pub(crate) fn image(&self, back: &Mirror, forth: &Mirror) -> Self {
        let mut margins = self.margins.clone();
        let sources = forth.windows.iter().map(|&window| self.margins[usize::from(window)]);
        margins.iter_mut().zip(sources).for_each(|(margin, source)| *margin = source);
        Self { squares: back.set(&self.squares), kept: back.set(&self.kept), margins, ..*self }
    }

    /// Becomes the zone before the attacker's move, which needs its square and closes the windows through it.
    pub(crate) fn take_back_attack(&mut self, square: Square, needs: &Needs) {
        self.squares.set(square, true);
        needs.windows.through(square).for_each(|window| self.margins[window] = 0);
    }

    /// Becomes the zone before a reply, which `needs` still counts.
    pub(crate) fn take_back_reply(&mut self, square: Square, needs: &Needs) {
        if needs.windows.through(square).any(|window| needs.needs[window] == 0) {
            self.kept = SquareSet::ALL;
        }
        self.widen(square, needs);
    }

    /// Becomes the zone before a pass, which stands for a stone on any square that is not critical.
    pub(crate) fn take_back_pass(&mut self, needs: &Needs) {
        for (margin, &needs) in self.margins.iter_mut().zip(&needs.needs) {
            *margin = (*margin + 1).min((needs % CLOSED).saturating_sub(1));
        }
        self.limit = self.limit.saturating_sub(1);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.squares |= other.squares;
        self.kept |= other.kept;
        self.limit = self.limit.min(other.limit);
        self.margins
            .iter_mut()
            .zip(&other.margins)
            .for_each(|(own, &other)| *own = other.max(*own));
    }

    fn widen(&mut self, square: Square, needs: &Needs) {
        // No window needs more squares than a board is wide, so a greater margin says no more.
        let widened = |margin: u8| (margin + 1).min(CLOSED / 2);
        needs.windows.through(square).for_each(|it| self.margins[it] = widened(self.margins[it]));
    }
}

#[cfg(feature = "training")]
impl Zone {
    /// For each window, how many harmless stones it has room for. A closed one counts as having none.
    pub(crate) fn room(&self, needs: &Needs) -> impl Iterator<Item = u8> {
        let windows = needs.needs.iter().zip(&self.margins).take(needs.windows.squares.len());
        windows.map(
            |(&needs, &margin)| if needs < CLOSED { needs.saturating_sub(margin + 1) } else { 0 },
        )
    }
}
