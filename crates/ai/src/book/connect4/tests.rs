//! The book against the prover, against itself and against published results.

use fastrand::Rng;
use mnk_rules::{Grid, Player, Pos};

use super::*;
use crate::ai::Ai;
use crate::answer::Source;
use crate::prove::oracle::samples;
use crate::support::Limits;

/// The inverse of [`key`], up to mirror images.
fn position_of(key: u32) -> Position {
    let rules = Rules::CONNECT_FOUR;
    let mut columns = vec![vec![]];
    for digit in
        std::iter::successors(Some(key), |rest| Some(rest / 3)).take_while(|&rest| rest > 0)
    {
        match digit % 3 {
            0 => columns.push(vec![]),
            stone => columns.last_mut().unwrap().insert(0, stone == 1),
        }
    }
    let side = Player::ALL[columns.concat().len() % 2];
    let mark = |pos: Pos| {
        let is_movers = columns.get(pos.col)?.get(rules.height() - 1 - pos.row)?;
        Some(if *is_movers { side } else { !side })
    };
    Position::from_marks(rules, Grid::from_fn(rules.size(), mark), side).unwrap()
}

fn positions() -> impl Iterator<Item = Position> {
    entries().iter().map(|entry| position_of(read(entry).0))
}

fn stones(position: &Position) -> usize {
    42 - position.empty_count()
}

#[test]
fn it_is_sorted_and_small() {
    let file = DataFile::ConnectFourBook.contents().unwrap();
    assert!(file.starts_with(HEADER) && file.len() <= 1_000_000);
    assert!(entries().is_sorted_by(|one, other| read(one).0 < read(other).0));
}

#[test]
fn a_seeded_sample_is_solved_again() {
    let (mut rng, mut ai) = (Rng::with_seed(1), Ai::new().with_threads(1));
    for _ in 0..samples(24) {
        let position = position_of(read(rng.choice(entries()).unwrap()).0);
        let verdict = ai.solve_distance(&position, &Limits::none());
        assert_eq!(
            look_up(&position),
            Some((verdict.value().unwrap(), verdict.plies())),
            "{position}"
        );
        assert_eq!(verdict.source(), None);
    }
}

/// This ties every entry of up to six stones to those of seven, and checks the hard ones against separate proofs.
#[test]
fn each_entry_is_the_best_of_those_after_it() {
    let (mut ai, mut checked) = (Ai::new().with_threads(1), 0);
    let is_known = |next: Position| next.outcome().is_some() || look_up(&next).is_some();
    for position in positions() {
        let is_inner = position.legal_moves().all(|cell| is_known(position.after(cell).unwrap()));
        assert!(is_inner || stones(&position) >= 7, "{position}");
        if is_inner {
            let analysis = ai.analyze(&position, &Limits::none().with_nodes(0));
            let best = &analysis.moves()[0];
            assert_eq!(
                look_up(&position),
                Some((best.value().unwrap(), best.plies())),
                "{position}"
            );
            checked += 1;
        }
    }
    assert!(checked > 10_000, "{checked}");
}

/// Victor Allis and James Allen found the values in 1988, and Pascal Pons's solver gives the lengths.
#[test]
fn the_first_moves_have_their_published_results() {
    let analysis = Ai::new().analyze(&Position::new(Rules::CONNECT_FOUR), &Limits::none());
    let result = |column| {
        let entry = analysis.get(Cell::new(column, 0).unwrap()).unwrap();
        (entry.value().unwrap(), entry.plies())
    };
    let half = [
        (Value::Loss, Some(40)),
        (Value::Loss, Some(42)),
        (Value::Draw, None),
        (Value::Win, Some(41)),
    ];
    assert_eq!(([0, 1, 2, 3].map(result), [6, 5, 4, 3].map(result)), (half, half));
    assert_eq!(analysis.source(), Some(Source::Book));
}

#[test]
fn only_the_top_level_plays_from_it_and_no_proof_reads_it() {
    let (start, brief) = (Position::new(Rules::CONNECT_FOUR), Limits::none().with_nodes(2_000));
    let mut ai = Ai::new().with_threads(1);
    let played = ai.best(&start, &brief);
    assert_eq!(
        (played.best(), played.plies(), played.source()),
        ("d1".parse().ok(), Some(41), Some(Source::Book))
    );
    for proof in [ai.solve(&start, &brief), ai.solve_distance(&start, &brief)] {
        assert_eq!((proof.value(), proof.source()), (None, None));
    }
    assert_eq!(ai.with_level(crate::Level::Hard).best(&start, &brief).source(), None);
    assert_eq!(
        look_up(&Position::new(Rules::CONNECT_FOUR.with_rule(mnk_rules::Rule::Exact).unwrap())),
        None
    );
}

#[test]
fn hints_and_reviews_say_that_they_rest_on_it() {
    let (mut ai, none) = (Ai::new().with_threads(1), Limits::none());
    let hint = ai.hint(&Position::new(Rules::CONNECT_FOUR), &none).unwrap();
    assert_eq!(hint.to_string(), "d1 (the only move that wins; wins in 21; from the book)");
    let review = ai.review(&"connect4 a".parse().unwrap(), &none);
    assert_eq!(
        (review.moves()[0].better(), review.source()),
        ("d1".parse().ok(), Some(Source::Book))
    );
}

/// The book ends at these positions, so one search has to find the move.
#[test]
fn play_keeps_the_result_at_its_edge() {
    let (mut rng, mut ai) = (Rng::with_seed(2), Ai::new().with_threads(1));
    let edge = Vec::from_iter(
        positions().filter(|it| stones(it) == 7 && look_up(it).unwrap().1 > Some(1)),
    );
    for _ in 0..samples(6) {
        let position = rng.choice(&edge).unwrap();
        let (value, plies) = look_up(position).unwrap();
        let next = position.after(ai.best(position, &Limits::none()).best().unwrap()).unwrap();
        let reply = ai.solve_distance(&next, &Limits::none());
        assert_eq!(
            (reply.value(), reply.plies()),
            (Some(!value), plies.map(|it| it - 1)),
            "{position}"
        );
    }
}
