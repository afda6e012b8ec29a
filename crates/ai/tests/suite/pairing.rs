//! Pairings, checked by the rules alone.

use std::collections::HashSet;

use fastrand::Rng;
use mnk_ai::Pairing;
use mnk_rules::{Cell, Player, Position, judge};

use super::position;

const GAMES: [&str; 9] = [
    "3,3,3",
    "4,4,4",
    "5,5,5",
    "5,4,4",
    "6,6,5",
    "12,1,3",
    "6,5,4+exact",
    "9,2,3+exact",
    "10,10,8",
];

/// The attacker is given each window that has no whole pair and no opposing stone, and still has no line.
fn check_lines(start: &Position, pairing: &Pairing) {
    let (rules, attacker) = (start.rules(), pairing.attacker());
    let paired: HashSet<Cell> = pairing.pairs().iter().flatten().copied().collect();
    assert_eq!(paired.len(), 2 * pairing.pairs().len(), "{start}: {pairing:?}");
    assert!(paired.iter().all(|&cell| rules.contains(cell) && start.get(cell).is_none()));
    for window in rules.size().windows(rules.k()) {
        let cells: Vec<Cell> = window.positions().filter_map(|pos| rules.cell(pos)).collect();
        let has_pair = pairing.pairs().iter().any(|pair| pair.iter().all(|it| cells.contains(it)));
        if !has_pair && cells.iter().all(|&cell| start.get(cell) != Some(!attacker)) {
            let mut marks = start.marks().clone();
            window.positions().for_each(|pos| marks[pos] = Some(attacker));
            let winner = judge(&marks, rules.k(), rules.rule()).unwrap().and_then(|it| it.winner());
            assert_eq!(winner, None, "{start}: {cells:?} escapes {pairing:?}");
        }
    }
}

/// The defender answers in the pair if it can, and otherwise plays anywhere.
fn check_play(start: &Position, pairing: &Pairing, rng: &mut Rng) {
    let (mut position, mut last) = (start.clone(), None);
    while let Some(mover) = position.to_move() {
        let pair =
            pairing.pairs().iter().find(|pair| last.is_some_and(|last| pair.contains(&last)));
        let partner = pair.into_iter().flatten().copied().find(|&it| position.get(it).is_none());
        let any = rng.choice(Vec::from_iter(position.legal_moves()));
        last = partner.filter(|_| mover != pairing.attacker()).or(any);
        position.play(last.unwrap()).unwrap();
    }
    assert_ne!(position.outcome().unwrap().winner(), Some(pairing.attacker()), "{start}");
}

#[test]
fn every_pairing_blocks_every_open_line() {
    let mut rng = Rng::with_seed(1963);
    for game in GAMES {
        let mut with_pairs = 0;
        for _ in 0..10 {
            let mut position = position(game);
            while position.outcome().is_none() {
                for pairing in Player::ALL.iter().filter_map(|&it| Pairing::against(&position, it))
                {
                    let mut start = position.clone();
                    if let Some(cell) = pairing.first_move() {
                        assert_ne!(position.side(), pairing.attacker());
                        start.play(cell).unwrap();
                    }
                    check_lines(&start, &pairing);
                    check_play(&start, &pairing, &mut rng);
                    with_pairs += usize::from(!pairing.pairs().is_empty());
                }
                position.play(rng.choice(Vec::from_iter(position.legal_moves())).unwrap()).unwrap();
            }
        }
        assert!(with_pairs > 0, "{game}");
    }
}

#[test]
fn the_defender_moves_first_only_if_it_must() {
    // Ten lines would need twenty cells.
    assert_eq!(Pairing::against(&position("4,4,4"), Player::X), None);
    assert!(Pairing::against(&position("4,4,4 a2"), Player::X).unwrap().first_move().is_some());
    assert_eq!(Pairing::against(&position("6,6,6"), Player::O).unwrap().first_move(), None);
}

#[test]
fn there_is_none_where_pairs_prove_nothing() {
    for text in ["5,5,5+gravity", "5,5,5+misere", "3,3,3 xxx/oo./... o", "1,1,1"] {
        assert_eq!(Pairing::against(&position(text), Player::X), None, "{text}");
    }
}
