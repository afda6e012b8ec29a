//! What happens at the bound, which is low enough here for a lattice to reach it.

use crate::{Grid, PlayError, Player, Position, Rules};

#[test]
fn a_move_that_cannot_be_judged_is_refused_and_never_guessed() {
    let rules: Rules = "26,26,4+renju".parse().unwrap();
    let stone = |pos: mnk_grid::Pos| (pos.col + 2 * pos.row).is_multiple_of(5).then_some(Player::X);
    let marks = Grid::from_fn(rules.size(), stone);
    let mut position = Position::from_marks(rules, marks.clone(), Player::X).unwrap();
    let (before, undecided) = (position.clone(), position.check_fouls().unwrap_err());
    assert_eq!(position.play(undecided.cell), Err(PlayError::Undecided(undecided)));
    assert_eq!(position, before);
    assert!(position.legal_moves().all(|cell| cell != undecided.cell));
    assert_eq!(Position::from_marks(rules, marks, Player::O).unwrap().check_fouls(), Ok(()));
}
