//! What a gomoku hint says of threats, against patterns that are read off the board as text.

use std::collections::HashSet;

use mnk_ai::{Ai, Hint, Limits, Reason, Threat};
use mnk_rules::{Cell, Player, Position, Rule};

/// The four lines through `cell`, eleven long: `x` for `player` and on `cell`, `.` for empty, `o` for anything else.
fn rays(position: &Position, player: Player, cell: Cell) -> [String; 4] {
    [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(right, up)| {
        let symbol = |step: isize| {
            let column = cell.column().checked_add_signed(step * right);
            let other = column.zip(cell.row().checked_add_signed(step * up));
            let other = other.and_then(|(column, row)| Cell::new(column, row));
            match other.filter(|&it| position.rules().contains(it)).map(|it| position.get(it)) {
                _ if step == 0 => 'x',
                Some(None) => '.',
                Some(Some(owner)) if owner == player => 'x',
                _ => 'o',
            }
        };
        (-5..=5).map(symbol).collect()
    })
}

/// How often any of `patterns` has one of its stones on the middle of `ray`. Under `+exact` no x may touch it.
fn count(ray: &str, patterns: &[&str], rule: Rule) -> usize {
    let fits = |pattern: &&str, start: usize| {
        let touches = ray[..start].ends_with('x') || ray[start + pattern.len()..].starts_with('x');
        ray[start..].starts_with(pattern) && !(rule == Rule::Exact && touches)
    };
    let places = |it: &&str| (6 - it.len()..=5).filter(|&start| fits(it, start)).count();
    patterns.iter().map(places).sum()
}

fn made(position: &Position, player: Player, cell: Cell) -> Option<Threat> {
    if position.get(cell).is_some() {
        return None;
    }
    let (rule, mut fours, mut threes) = (position.rules().rule(), 0, 0);
    for ray in rays(position, player, cell) {
        if count(&ray, &[".xxxx."], rule) > 0 {
            return Some(Threat::OpenFour);
        }
        // The cells that would make five, each counted once.
        let finishes = |&at: &usize| {
            let ray = format!("{}x{}", &ray[..at], &ray[at + 1..]);
            count(&ray, &["xxxxx"], rule) > 0
        };
        let here = (1..10).filter(|&at| &ray[at..=at] == ".").filter(finishes).count();
        let is_three = count(&ray, &["..xxx.", ".xxx..", ".x.xx.", ".xx.x."], rule) > 0;
        (fours, threes) = (fours + here, threes + usize::from(here == 0 && is_three));
    }
    match (fours, threes) {
        (2.., _) => Some(Threat::DoubleFour),
        (1, 1..) => Some(Threat::FourThree),
        (1, 0) => Some(Threat::Four),
        (0, 2..) => Some(Threat::DoubleThree),
        (0, 1) => Some(Threat::OpenThree),
        _ => None,
    }
}

fn is_true(reason: &Reason, position: &Position, cell: Cell) -> Option<bool> {
    let (mover, next) = (position.side(), position.after(cell).unwrap());
    let has_five = |it: &Position| {
        let rays = it.legal_moves().flat_map(|cell| rays(it, !mover, cell));
        rays.into_iter().any(|ray| count(&ray, &["xxxxx"], it.rules().rule()) > 0)
    };
    let has_three = |it: &Position| {
        it.legal_moves().any(|cell| made(it, !mover, cell) == Some(Threat::OpenFour))
    };
    let is_single = |threat| matches!(threat, None | Some(Threat::OpenThree | Threat::Four));
    Some(match *reason {
        Reason::Makes(threat) => made(position, mover, cell) == Some(threat),
        Reason::Stops(Threat::Four) => has_five(position) && !has_five(&next),
        Reason::Stops(threat) => {
            threat == Threat::OpenThree && has_three(position) && !has_three(&next)
        }
        Reason::Prepares(threat, at) => {
            made(&next, mover, at) == Some(threat) && is_single(made(position, mover, at))
        }
        Reason::Prevents(threat, at) => {
            made(position, !mover, at) == Some(threat) && is_single(made(&next, !mover, at))
        }
        _ => return None,
    })
}

fn hint(ai: &mut Ai, position: &Position) -> Hint {
    let analysis = ai.analyze(position, &Limits::none().with_depth(2).with_lines(1));
    Hint::from_analysis(position, &analysis).unwrap()
}

#[test]
fn every_threat_that_a_hint_names_is_there_and_none_that_it_makes_is_left_out() {
    let (mut ai, mut named) = (Ai::new().with_threads(1), HashSet::new());
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut position: Position =
            ["11,10,5", "10,11,5+exact"][seed as usize % 2].parse().unwrap();
        while position.outcome().is_none() {
            let hint = hint(&mut ai, &position);
            for reason in hint.reasons() {
                assert_ne!(
                    is_true(reason, &position, hint.cell()),
                    Some(false),
                    "{position}: {hint}"
                );
                named.insert(reason.to_string().split(" on ").next().unwrap().to_owned());
            }
            // Nothing else matters in a win, or in a block that leaves another five.
            if !matches!(hint.reasons()[0], Reason::WinsNow | Reason::Blocks(_)) {
                let made = made(&position, position.side(), hint.cell()).map(Reason::Makes);
                assert!(made.is_none_or(|it| hint.reasons().contains(&it)), "{position}: {hint}");
            }
            let stray = rng.choice(Vec::from_iter(position.legal_moves())).unwrap();
            position
                .play(if position.empty_count() > 96 || rng.u8(..6) == 0 {
                    stray
                } else {
                    hint.cell()
                })
                .unwrap();
        }
    }
    let expected = "makes an open three, makes a four, makes a double three, makes a four-three, \
        makes a double four, makes an open four, stops a four, stops an open three, stops a four-three, \
        stops a double three, prepares a four-three, prepares a double three";
    for words in expected.split(", ") {
        assert!(named.contains(words), "no hint {words}");
    }
}

#[test]
fn a_hint_reads_as_a_club_player_would_say_it() {
    let says = |text: &str| hint(&mut Ai::new(), &text.parse().unwrap()).to_string();
    assert_eq!(
        says("gomoku e8 d8 f8 a1 g8 o1 h9 a15 h10 o15"),
        "h8 (makes a four-three; threatens i8; looks best, but is not proved)"
    );
    assert!(says("gomoku g8 g7 h8 h9 i8").contains("(stops an open three;"));
    assert_eq!(says("gomoku h8 g8 i8 a1 j8 a15 k8"), "l8 (blocks l8; stops a four)");
}
