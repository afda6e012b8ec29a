//! The gravity engine against the rules crate and against the theory of threats.

use fastrand::Rng;
use mnk_rules::{Cell, Outcome, Player, Position, Rules};

use super::evaluation::term;
use super::zugzwang::{FOLLOWER, LEADER};
use super::*;
use crate::answer::Level;
use crate::engine::score;
use crate::support::{Bits, Limits};

fn nodes(nodes: u64) -> Budget {
    Budget::new(&Limits::none().with_nodes(nodes))
}

fn search(position: &Position, level: Level, seed: u64, budget: &Budget) -> Estimate {
    let skill = Skill::of(level, position.rules(), &mut Rng::with_seed(!seed));
    let request = Request { skill, seed, ..Request::default() };
    engine(position.rules(), 1 << 20).search(position, &request, budget)
}

/// A random game that is not over, with `empty` cells left or as few as it came to.
fn random_position(rules: Rules, empty: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules);
    while position.empty_count() > empty {
        let sequels = position.legal_moves().map(|cell| position.after(cell).unwrap());
        let open = Vec::from_iter(sequels.filter(|next| next.outcome().is_none()));
        let Some(next) = rng.choice(open) else { break };
        position = next;
    }
    position
}

/// The score of the move on `cell` by plain minimax, where it is move number `ply` after the root.
fn minimax(position: &Position, cell: Cell, ply: usize) -> Score {
    let next = position.after(cell).unwrap();
    match next.outcome() {
        Some(Outcome::Draw) => score::DRAW,
        Some(Outcome::Win(winner)) if winner == position.side() => score::win_in(ply),
        Some(Outcome::Win(_)) => score::loss_in(ply),
        None => -next.legal_moves().map(|reply| minimax(&next, reply, ply + 1)).max().unwrap(),
    }
}

#[test]
fn endings_are_scored_and_played_as_minimax_does_under_every_rule() {
    let mut rng = Rng::with_seed(1);
    for board in ["4,4,3", "5,3,3", "7,6,4", "4,5,4", "3,3,2", "12,11,7"] {
        for rule in ["", "+exact", "+misere"] {
            let rules = format!("{board}+gravity{rule}").parse().unwrap();
            let positions = (0..12).map(|_| random_position(rules, 7, &mut rng));
            for position in positions.filter(|position| position.empty_count() <= 9) {
                let mut scores = Vec::new();
                let on_depth = &mut |found: &[Estimate]| {
                    scores = found.iter().map(|it| (it.pv[0], it.score)).collect();
                    std::ops::ControlFlow::Continue(())
                };
                let moves = &Vec::from_iter(position.legal_moves());
                let all = Selection { moves, lines: 1, scores_all: true };
                engine(rules, 1 << 20).score_moves(&position, all, &nodes(u64::MAX), on_depth);
                assert_eq!(scores.len(), position.legal_moves().count());
                for &(cell, score) in &scores {
                    assert_eq!(score, minimax(&position, cell, 1), "{position} {cell}");
                }
                let best = search(&position, Level::Max, 1, &nodes(u64::MAX)).pv[0];
                assert_eq!(
                    Some(minimax(&position, best, 1)),
                    scores.iter().map(|it| it.1).max(),
                    "{position}"
                );
            }
        }
    }
}

#[test]
fn every_level_plays_a_legal_line_on_any_board_however_small_the_budget() {
    let mut rng = Rng::with_seed(2);
    for board in ["1,1,1", "1,26,2", "26,1,3", "3,3,5", "8,15,4", "26,26,1", "26,26,5", "26,26,26"]
    {
        for rule in ["", "+exact", "+misere"] {
            let rules: Rules = format!("{board}+gravity{rule}").parse().unwrap();
            let empty = rules.size().area().saturating_sub(rng.usize(..40));
            let position = random_position(rules, empty, &mut rng);
            for (level, limit) in
                Level::ALL.iter().copied().flat_map(|level| [(level, 1), (level, 500)])
            {
                let pv = search(&position, level, rng.u64(..), &nodes(limit)).pv;
                assert!(!pv.is_empty());
                assert!(
                    pv.iter().try_fold(position.clone(), |end, &cell| end.after(cell)).is_ok(),
                    "{position}"
                );
            }
        }
    }
}

/// Victor Allis's rules for Connect Four, in which x is the leader.
#[test]
fn odd_and_even_threats_decide_the_zugzwang() {
    let (x, o) = (Some(LEADER), Some(FOLLOWER));
    let cases = [
        ("7,6", "a3", "", x),
        ("7,6", "a4", "", None),
        ("7,6", "", "a4", o),
        ("7,6", "", "a3", None),
        ("7,6", "a3", "g4", x),
        ("7,6", "a5", "a2", o),
        ("7,6", "a3", "g3", None),
        ("7,6", "a3", "g3 e4", o),
        ("7,6", "", "a3 g3", o),
        ("7,6", "", "a3 a5", None),
        ("7,6", "a3", "a3", x),
        ("7,6", "a3 g3", "a3 g3", o),
        // Rows count from the top, so on an odd height they change places.
        ("8,7", "a4", "", x),
        ("8,7", "a3", "g3", o),
    ];
    for (size, leaders, followers, winner) in cases {
        let rules: Rules = format!("{size},4+gravity").parse().unwrap();
        let board = Bitboard::<2, 4>::new(rules);
        let is_among = |cells: &str, number| cells.contains(&board.cell(number).to_string());
        let set = |cells| Bits::from_iter(board.cells().iter().filter(|&it| is_among(cells, it)));
        assert_eq!(
            board.zugzwang_winner([leaders, followers].map(set)),
            winner,
            "{size}: {leaders} / {followers}"
        );
    }
}

#[test]
fn a_threat_just_above_an_enemy_threat_counts_for_nothing() {
    let threats = |rows: &str| {
        let position: Position =
            format!("connect4 ......./......./......./{rows} x").parse().unwrap();
        let board = Bitboard::<2, 4>::new(position.rules());
        let node = Node::new(&board, &position);
        assert_eq!((position.side(), node.empty_count % 2), (Player::X, 0));
        board.terms(&node)[LEADER][term::THREAT + 1]
    };
    assert_eq!(threats("xxx..../oxo..../oox...o"), 1);
    assert_eq!(threats("xxx..../ooo..../oxx...o"), 0);
}

#[test]
fn threads_find_a_win_and_stop_together() {
    let position: Position = "9,9,4+gravity e e d d".parse().unwrap();
    let mut engine = engine(position.rules(), 1 << 20);
    engine.set_threads(3);
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let request = Request { seed: 1, ..Request::default() };
    let estimate = pool.install(|| engine.search(&position, &request, &nodes(u64::MAX)));
    assert_eq!((estimate.score, estimate.pv.len()), (score::win_in(3), 3));
}

/// The scores and nodes of some searches on one thread. A refactor must leave these numbers alone.
#[test]
fn fingerprint() {
    let search = |(game, depth): (&str, u32)| {
        let (position, budget) = (game.parse::<Position>().unwrap(), nodes(10_000_000));
        let request = Request { depth: Some(depth), seed: 1, ..Request::default() };
        let score = engine(position.rules(), 1 << 20).search(&position, &request, &budget).score;
        (score, budget.nodes())
    };
    let games = [
        ("connect4", 12),
        ("connect4 44444333", 14),
        ("9,9,4+gravity e e d d", 9),
        ("9,7,5+gravity e e f", 10),
        ("8,7,4+gravity+exact d e", 10),
        ("6,5,4+gravity+misere", 12),
        ("15,15,5+gravity h h i", 6),
    ];
    let (scores, totals): (Vec<_>, Vec<_>) = games.map(search).into_iter().unzip();
    assert_eq!(scores, [2, -33, 29_997, -43, 133, -337, -124]);
    assert_eq!(totals, [33_096, 105_428, 2_179, 14_308, 17_103, 37_053, 4_836]);
}
