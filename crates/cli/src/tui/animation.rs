//! Discs on their way down. Only the picture knows of them: in the state, they have landed.

use std::time::{Duration, Instant};

use mnk_rules::{Cell, Position};

/// Shorter than the AI's quickest reply.
const FALL_TIME: Duration = Duration::from_millis(200);

/// A disc that has not reached its cell yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FallingDisc {
    pub(super) target: Cell,
    /// The cell that it is passing; `None` while it waits for the disc before it.
    pub(super) at: Option<Cell>,
}

#[derive(Default)]
pub(super) struct Animation {
    shown: Option<Position>,
    /// Each disc's cell, and when it is let go.
    drops: Vec<(Cell, Instant)>,
}

impl Animation {
    /// The discs in the air at `now`. A move, or a move and its reply, that `position` adds to the
    /// last one starts to fall; any other change is shown at once.
    pub(super) fn advance(
        &mut self,
        position: Option<&Position>,
        now: Instant,
    ) -> Vec<FallingDisc> {
        let position = position.filter(|position| position.rules().has_gravity());
        if position != self.shown.as_ref() {
            match self.shown.as_ref().zip(position).and_then(|(old, new)| moves_between(old, new)) {
                Some(moves) => self.drops.extend(moves.into_iter().zip([now, now + FALL_TIME])),
                None => self.drops.clear(),
            }
            self.shown = position.cloned();
        }
        self.drops.retain(|&(_, start)| now < start + FALL_TIME);
        let top = position.map_or(0, |position| position.rules().height() - 1);
        let disc = |&(target, start): &(Cell, Instant)| {
            let at = now.checked_duration_since(start).and_then(|elapsed| {
                let fallen =
                    elapsed.div_duration_f32(FALL_TIME).powi(2) * (top - target.row() + 1) as f32;
                Cell::new(target.column(), top.saturating_sub(fallen as usize).max(target.row()))
            });
            FallingDisc { target, at }
        };
        self.drops.iter().map(disc).collect()
    }
}

/// The one or two moves that lead from `old` to `new`.
fn moves_between(old: &Position, new: &Position) -> Option<Vec<Cell>> {
    let (mut position, mut moves) = (old.clone(), Vec::new());
    while moves.len() < 2 && position != *new {
        let cell = position.legal_moves().find(|&cell| new.get(cell) == Some(position.side()))?;
        position.play(cell).ok()?;
        moves.push(cell);
    }
    (position == *new).then_some(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_falls_and_an_undo_does_not() {
        let (mut animation, start) = (Animation::default(), Instant::now());
        let mut cells = |game: &str, millis| {
            let discs = animation
                .advance(Some(&game.parse().unwrap()), start + Duration::from_millis(millis));
            format!("{:?}", Vec::from_iter(discs.iter().map(|disc| disc.at)))
        };
        assert_eq!(cells("connect4 4", 0), "[]");
        assert_eq!(cells("connect4 44", 0), "[Some(d6)]");
        assert_eq!(cells("connect4 44", 150), "[Some(d4)]");
        assert_eq!(cells("connect4 44", 200), "[]");
        assert_eq!(cells("connect4 4411", 300), "[Some(a6), None]");
        assert_eq!(cells("connect4 44", 310), "[]");
    }
}
