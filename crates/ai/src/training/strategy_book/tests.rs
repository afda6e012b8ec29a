//! The books against the prover, which never reads them, and against opponents that try to get away from them.

use fastrand::Rng;
use mnk_rules::{Game, Outcome, Player, Position, Rules};

use super::{Book, NODES_FOR_A_REPLY, games};
use crate::ai::Ai;
use crate::answer::{Source, Value};
use crate::book::strategy::{book, cell};
use crate::prove::oracle::samples;
use crate::support::{DataFile, Limits};

/// What one thread searches in about a second.
const NODES: u64 = 10 * NODES_FOR_A_REPLY;

fn books() -> impl Iterator<Item = &'static Book> {
    games().map(|(game, _)| book(game).unwrap())
}

#[test]
fn all_books_together_are_small() {
    let files = DataFile::ALL.iter().filter(|file| file.name().ends_with(".book"));
    assert!(files.map(|file| file.contents().unwrap().len()).sum::<usize>() < 6_000_000);
    assert!(books().all(|book| book.turns().len() > 1_000));
}

#[test]
fn a_book_is_made_only_from_a_proof_by_threats_of_its_game() {
    assert!(Book::distil(b"mnk-proof 2 win 3,1,1\n\0\x10", 0).is_none());
    let (game, mut certificate) = ("renju h8 a1 i9 o1".parse::<Game>().unwrap(), vec![]);
    Ai::new().with_threads(1).certify(&game, &[], &Limits::none(), &mut certificate).unwrap();
    let [whole, root] = [20, usize::MAX].map(|size| Book::distil(&certificate, size).unwrap());
    assert!(whole.turns().len() > 1 && root.turns().len() == 1);
    let read = Book::read(whole.game(), &whole.to_bytes()).unwrap();
    assert!(read.to_bytes() == whole.to_bytes() && !read.winning_moves(game.position()).is_empty());
}

#[test]
fn a_seeded_sample_is_replayed_against_every_reply() {
    let mut rng = Rng::with_seed(1);
    for book in books() {
        for turn in rng.choose_multiple(book.turns(), samples(5)) {
            let replay = book.replay(&turn, NODES_FOR_A_REPLY);
            assert!(
                replay.in_book + replay.nodes.len() > 150 && replay.unproved.is_empty(),
                "{replay:?}"
            );
        }
    }
}

/// A rule with a zone is the win against a pass, or much like it, and so cheap enough to prove again.
#[test]
fn the_changes_that_a_rule_allows_do_not_stop_its_move() {
    let mut rng = Rng::with_seed(2);
    for book in books() {
        let (rules, mut changes) =
            (book.rules.values().flatten().filter(|rule| !rule.zone.is_empty()), 0);
        for rule in rng.choose_multiple(rules, samples(3)) {
            let mut position = rule.position(book.game);
            let cells =
                Vec::from_iter(rule.defenders.iter().chain((0..40).map(|_| rng.usize(..225))));
            for pos in cells.into_iter().filter_map(|it| book.game.pos(cell(it))) {
                let mut marks = position.marks().clone();
                marks[pos] = marks[pos].xor(Some(Player::O));
                let next = Position::from_marks(book.game, marks, Player::X).unwrap();
                if book.winning_moves(&next).contains(&rule.cell) {
                    (position, changes) = (next, changes + 1);
                }
            }
            let next = position.after(rule.cell).unwrap();
            let verdict =
                Ai::new().with_threads(1).solve(&next, &Limits::none().with_nodes(10 * NODES));
            assert_eq!(verdict.value(), Some(Value::Loss), "{next}");
        }
        assert!(changes > 5, "{changes}");
    }
}

#[test]
fn x_knows_a_win_at_every_move_of_a_game() {
    let (mut rng, limits) = (Rng::with_seed(3), Limits::none().with_nodes(NODES));
    for book in Vec::from_iter(books()).repeat(samples(1)) {
        let (mut game, mut o) = (Game::new(book.game), Ai::new().with_threads(1));
        while game.position().outcome().is_none() {
            let verdict =
                Ai::new().with_threads(1).with_seed(rng.u64(..)).best(game.position(), &limits);
            assert_eq!(verdict.value(), Some(Value::Win), "{game}");
            assert!(game.moves().len() > 2 || verdict.source() == Some(Source::Book), "{game}");
            game.play(verdict.best().unwrap()).unwrap();
            let strong = o.best(game.position(), &Limits::none().with_nodes(5_000)).best();
            let any = rng.choice(game.position().legal_moves().collect::<Vec<_>>());
            if let Some(reply) = if rng.u8(..8) == 0 { any } else { strong } {
                game.play(reply).unwrap();
            }
        }
        assert_eq!(game.position().outcome(), Some(Outcome::Win(Player::X)), "{game}");
    }
}

#[test]
fn no_proof_reads_one_and_each_knows_only_its_own_game() {
    let brief = Limits::none().with_nodes(2_000);
    for (game, _) in games() {
        let (start, mut ai) = (Position::new(game), Ai::new().with_threads(1));
        assert_eq!(ai.best(&start, &brief).best(), "h8".parse().ok());
        assert_eq!(ai.solve(&start, &brief).value(), None);
    }
    // In the last, o has the stone of a rule, but under renju the sides differ.
    for game in ["gomoku+freecaro", "14,14,5", "gomoku a1 h8", "renju a1 h8 o15"] {
        assert_eq!(crate::book::look_up(&game.parse().unwrap()), None, "{game}");
    }
}

#[test]
fn a_review_finds_no_fault_with_either_side_while_x_follows_one() {
    let (mut ai, limits) = (Ai::new().with_threads(1), Limits::none().with_nodes(2_000));
    let mut game: Game = "gomoku h8 h9".parse().unwrap();
    game.play(book(Rules::GOMOKU).unwrap().winning_moves(game.position())[0]).unwrap();
    let review = ai.review(&game, &limits);
    assert!(
        review.moves().iter().all(|it| it.judgement() == crate::Judgement::Sound),
        "{review:?}"
    );
    assert_eq!(review.source(), Some(Source::Book));
}
