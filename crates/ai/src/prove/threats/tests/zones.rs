//! What a zone promises, against searches that know nothing of zones and against the rules.

use super::super::windows::{Needs, Windows};
use super::*;
use crate::board::patterns::{Board, Square, SquareSet};
use crate::prove::exhaustive::ExhaustiveProver;
use crate::prove::oracle::samples;
use crate::prove::{Prover, Question};

/// `position` with a stone of `owner` added on each of the `changes` that is empty, and taken off each other one.
fn changed(position: &Position, owner: Player, changes: &SquareSet) -> Option<Position> {
    let mut marks = position.marks().clone();
    for pos in changes.iter().filter_map(|it| position.rules().pos(it.cell())) {
        marks[pos] = marks[pos].xor(Some(owner));
    }
    Position::from_marks(position.rules(), marks, position.side()).ok()
}

/// Tries each change to the defender's stones alone, and on top of the harmless ones before it. `visit` is told of each
/// position, whether the zone allows it, and what has changed last.
fn try_changes(
    position: &Position,
    defender: Player,
    zone: &Zone,
    rng: &mut Rng,
    mut visit: impl FnMut(&Position, bool, Cell),
) {
    let (rules, windows) = (position.rules(), Windows::new(position.rules()));
    let empty = *Board::new(position).empty();
    let mut cells = Vec::from_iter(rules.cells().filter(|&it| position.get(it) != Some(!defender)));
    rng.shuffle(&mut cells);
    let mut harmless = SquareSet::EMPTY;
    for cell in cells {
        let alone = SquareSet::single(cell.into());
        for changes in [alone, harmless | alone] {
            let Some(next) = changed(position, defender, &changes) else { continue };
            let (extra, missing) = (changes & empty, changes - empty);
            let is_allowed = !extra.meets(zone.squares)
                && !missing.meets(zone.kept)
                && zone.has_room(
                    &Needs::new(&windows, &next, !defender),
                    &windows.mirrors[0],
                    &extra,
                    &missing,
                );
            harmless = if is_allowed && harmless.is_subset(changes) { changes } else { harmless };
            // A stone that is missing may have been what made an overline.
            if next.outcome().is_none_or(|it| it == Outcome::Draw || missing.is_empty()) {
                visit(&next, is_allowed, cell);
            }
        }
    }
}

#[test]
fn a_win_survives_the_changes_that_its_zone_allows() {
    let (mut rng, mut checked) = (Rng::with_seed(3), HashMap::<_, usize>::new());
    for position in open_positions(samples(600), 3) {
        let (mut prover, mut naive, attacker) =
            (prover(position.rules()), Naive::default(), position.side());
        let Some(line) = certified_line(&mut prover, &position, attacker, 5_000) else { continue };
        let zone = prove_move(&mut prover, &position, line[0]).unwrap();
        try_changes(&position, !attacker, &zone, &mut rng, |next, is_allowed, _| {
            if is_allowed && next.empty_count() <= 12 {
                assert!(naive.wins(next, attacker), "{position} as {next}");
                *checked.entry(position.rules().rule()).or_default() += 1;
            }
        });
    }
    assert!(checked.len() == 5 && checked.values().all(|&count| count > 10), "{checked:?}");
}

/// On a board that a naive search can solve, x always might run out of moves, and no zone of o allows a stone.
#[test]
fn so_does_a_win_of_o_on_a_board_with_room() {
    let (mut rng, mut checked) = (Rng::with_seed(4), 0);
    for _ in 0..samples(60) {
        let position =
            random_position(position("9,9,4+renju").rules(), 2 * rng.usize(3..6) + 1, &mut rng);
        let mut prover = prover(position.rules());
        let Some(line) = certified_line(&mut prover, &position, Player::O, 300) else { continue };
        let Some(zone) =
            (line.len() > 1).then(|| prove_move(&mut prover, &position, line[0]).unwrap())
        else {
            continue;
        };
        let exact = ExhaustiveProver::new(position.rules(), 1 << 22);
        try_changes(&position, Player::X, &zone, &mut rng, |next, is_allowed, cell| {
            if is_allowed && line.len() <= 3 && cell.row() % 3 == 0 {
                let (next, budget) = (next.after(line[0]).unwrap(), nodes(u64::MAX));
                let wins = |plies| {
                    exact.wins(
                        &next,
                        Question::can_win(Player::O).within(plies),
                        Context::new(&budget),
                    )
                };
                assert!(
                    [2, 4, 6].into_iter().any(|it| wins(it) == Ok(true)),
                    "{position} as {next}"
                );
                checked += 1;
            }
        });
    }
    assert!(checked > 100, "{checked}");
}

/// A stone is *far off* if it lies on no line with the move.
#[test]
fn no_change_that_a_zone_allows_makes_or_unmakes_a_foul() {
    let (mut rng, mut far_off) = (Rng::with_seed(5), [0; 2]);
    for game in ["7,7,4+renju", "9,9,5+renju", "7,7,4+renju", "5,5,3+renju"]
        .into_iter()
        .cycle()
        .take(samples(500))
    {
        let (mut position, rules) = (position(game), position(game).rules());
        for _ in 0..rules.size().area() * 2 / 5 {
            let (stone, owner) = (
                Square::new(rng.usize(..rules.width()), rng.usize(..rules.height())),
                Player::ALL[usize::from(rng.u8(..5) == 0)],
            );
            let next = changed(&position, owner, &SquareSet::single(stone));
            position = next.filter(|it| it.outcome().is_none()).unwrap_or(position);
        }
        let (mut board, windows) = (Board::new(&position), Windows::new(rules));
        let fives: SquareSet = board.fives(Player::X).collect();
        for square in (*board.empty() - fives).iter() {
            let (cell, mut zone) =
                (square.cell(), Zone::of_won_game(&Needs::new(&windows, &position, Player::X)));
            let is_foul = position.foul_at(cell).is_some();
            if !board.may_be_foul_unopposed(square) && !is_foul && rng.u8(..16) > 0 {
                continue;
            }
            let defender = if is_foul { Player::X } else { Player::O };
            match is_foul {
                true => zone.rely_on_foul(&mut board, square, &windows),
                false => zone.rely_on_legal(&mut board, square),
            }
            zone.squares.set(square, true);
            try_changes(&position, defender, &zone, &mut rng, |next, is_allowed, change| {
                let differs = next.outcome().is_none() && next.foul_at(cell).is_some() != is_foul;
                assert!(!differs || !is_allowed, "{cell} in {position} and in {next}");
                far_off[defender as usize] +=
                    usize::from(differs && !crate::support::are_in_line(cell, change, 26));
            });
        }
    }
    assert!(far_off.iter().all(|&count| count > 20), "{far_off:?}");
}
