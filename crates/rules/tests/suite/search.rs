//! What a search of one's own needs: undo, symmetry and the key.

use std::collections::HashSet;

use fastrand::Rng;
use mnk_rules::{Game, Grid, Outcome, Player, Position, Rules, Symmetry, UndoError};

use crate::{play_randomly, random_rules};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// Equality leaves out what is worked out from the marks.
#[track_caller]
fn assert_same(found: &Position, due: &Position) {
    let derived = |it: &Position| (it.outcome(), it.key(), it.empty_count());
    assert_eq!((found, derived(found)), (due, derived(due)));
}

/// The values come from a Python script that follows the documented definition.
#[test]
fn keys_are_as_documented() {
    let keys = [
        ("3,3,3", 0xbe97_b367_7873_3b84),
        ("3,3,3 b2", 0xf86b_47ce_1a3e_b5e9),
        ("4,3,2+misere d1 a3", 0xd882_7db5_cd39_4e54),
        ("7,6,4+gravity+exact d1 d2 e1", 0x7e72_b9ee_2fcd_471c),
        ("26,25,6+caro z25 a1", 0xf591_dfeb_baa1_dd28),
        ("15,15,5+freecaro h8", 0xeccf_cb3d_1bf6_9d57),
        ("15,15,5+renju g8 a1 i8 a3 h7 a5 h9 a7 h8", 0x1ba5_58fb_f234_b55f),
    ];
    for (text, key) in keys {
        assert_eq!(position(text).key(), key, "{text}");
    }
}

#[test]
fn undo_restores_each_position_of_a_game() {
    let (mut rng, mut fouls) = (Rng::with_seed(1), 0);
    for _ in 0..500 {
        let rules = random_rules(&mut rng);
        let (mut now, mut history) = (Position::new(rules), vec![]);
        let mut cells = Vec::from_iter(rules.cells());
        rng.shuffle(&mut cells);
        while let Some((cell, next)) = cells.iter().find_map(|&it| Some((it, now.after(it).ok()?)))
        {
            history.push((cell, std::mem::replace(&mut now, next)));
            // The notation sets the position up afresh.
            assert_same(&now, &position(&now.to_string()));
        }
        fouls += usize::from(now.foul().is_some());
        for (cell, before) in history.into_iter().rev() {
            now.undo(cell).unwrap();
            assert_same(&now, &before);
        }
    }
    assert!(fouls > 0);
}

#[test]
fn undo_of_any_stone_is_a_set_up_without_it() {
    let (mut rng, mut two_lines, mut new_lines) = (Rng::with_seed(2), 0, 0);
    for _ in 0..3000 {
        let rules = Rules::new(rng.usize(1..=7), rng.usize(1..=4), rng.usize(2..=4)).unwrap();
        let rules = rules.with_rule(*rng.choice(mnk_rules::Rule::ALL).unwrap()).unwrap();
        let rules = rules.with_gravity(rng.bool()).unwrap_or(rules);
        let mark =
            |_| rng.choice([None, Some(Player::X), Some(Player::X), Some(Player::O)]).unwrap();
        let marks = Grid::from_fn(rules.size(), mark);
        let Ok(start) = Position::from_marks(rules, marks, Player::ALL[rng.usize(..2)]) else {
            continue;
        };
        let mut game = Game::from_position(start);
        play_randomly(&mut game, rng.usize(..3), &mut rng);
        let (before, mover) = (game.position(), !game.position().side());
        for cell in rules.cells() {
            let (mut found, mut marks) = (before.clone(), before.marks().clone());
            let owner = marks[rules.pos(cell).unwrap()].take();
            let due =
                Position::from_marks(rules, marks, mover).ok().filter(|_| owner == Some(mover));
            let undone = found.undo(cell);
            assert_eq!(undone.is_ok(), due.is_some(), "{before} {cell}");
            assert_same(&found, due.as_ref().unwrap_or(before));
            two_lines += usize::from(matches!(undone, Err(UndoError::TwoLines(_))));
            new_lines += usize::from(before.outcome().is_none() && found.outcome().is_some());
        }
    }
    assert!(two_lines > 0 && new_lines > 0);
}

#[test]
fn a_refused_undo_says_why() {
    let foul = "renju g8 a1 i8 a3 h7 a5 h9 a7 h8";
    for (text, cell, message) in [
        ("3,3,3 b2 a1", "b2", "b2 does not hold a stone of o, who moved last"),
        ("3,3,3 b2", "z26", "z26 does not hold a stone of x, who moved last"),
        ("connect4 d d e", "d1", "d1 is not the top of its column"),
        (foul, "g8", "the last move was the foul on h8"),
        ("6,1,2+exact xxx.oo o", "a1", "without a1 both sides have a line"),
    ] {
        assert_eq!(position(text).undo(cell.parse().unwrap()).unwrap_err().to_string(), message);
    }
}

#[test]
fn an_image_is_the_game_of_the_transformed_moves() {
    let mut rng = Rng::with_seed(3);
    let foul: Game = "renju g8 a1 i8 a3 h7 a5 h9 a7 h8".parse().unwrap();
    let random = (0..300).map(|_| {
        let mut game = Game::new(random_rules(&mut rng));
        play_randomly(&mut game, rng.usize(..30), &mut rng);
        game
    });
    for game in random.chain([foul]) {
        let (rules, (canonical, leading)) = (game.rules(), game.position().canonical());
        assert_eq!(game.position().transformed(leading).as_ref(), Some(&canonical));
        for symmetry in rules.variant().symmetries() {
            let mut due = Position::new(rules);
            for &cell in game.moves() {
                due.play(rules.transform(cell, symmetry).unwrap()).unwrap();
            }
            assert_same(&game.position().transformed(symmetry).unwrap(), &due);
            assert_same(&due.canonical().0, &canonical);
        }
    }
}

#[test]
fn only_the_symmetries_of_the_game_apply() {
    for (text, count) in [("3,3,3", 8), ("4,3,3", 4), ("4,4,3+gravity", 2)] {
        let (start, a1) = (position(text), "a1".parse().unwrap());
        assert_eq!(Symmetry::ALL.iter().filter_map(|&it| start.transformed(it)).count(), count);
        assert_eq!(
            Symmetry::ALL.iter().filter_map(|&it| start.rules().transform(a1, it)).count(),
            count
        );
        assert_eq!(start.rules().transform("z1".parse().unwrap(), Symmetry::Identity), None);
    }
}

/// The published counts: 5,478 positions, or 765 up to symmetry, of which x has won 626, or 91.
#[test]
fn tic_tac_toe_has_its_known_positions() {
    fn visit(position: &mut Position, seen: &mut HashSet<Position>) {
        if seen.insert(position.clone()) {
            for cell in Vec::from_iter(position.legal_moves()) {
                position.play(cell).unwrap();
                visit(position, seen);
                position.undo(cell).unwrap();
            }
        }
    }
    let mut all = HashSet::new();
    visit(&mut Position::default(), &mut all);
    let classes: HashSet<_> = all.iter().map(|it| it.canonical().0).collect();
    for (positions, due) in [(all, (5478, 626)), (classes, (765, 91))] {
        let keys: HashSet<_> = positions.iter().map(Position::key).collect();
        let won = positions.iter().filter(|it| it.outcome() == Some(Outcome::Win(Player::X)));
        assert_eq!((keys.len(), won.count()), due);
    }
}
