//! The book against the prover, which never reads it, and against opponents that try to get away from it.

use fastrand::Rng;
use mnk_rules::{Cell, Game, Outcome, Player, Position};

use super::distil::distil;
use super::{position_of, replay, rule_count, rules};
use crate::ai::Ai;
use crate::answer::{Source, Value};
use crate::book::gomoku::{HEADER, ROOM_BYTES, RULES, book, cell};
use crate::prove::oracle::samples;
use crate::support::Limits;

/// What one thread searches in about a second.
const NODES: u64 = 600_000;

fn with_stone(position: &Position, cell: Cell, owner: Player) -> Option<Position> {
    let mut marks = position.marks().clone();
    let was_empty = marks[RULES.pos(cell)?].replace(owner).is_none();
    Position::from_marks(RULES, marks, position.side()).ok().filter(|_| was_empty)
}

#[test]
fn it_is_small_and_is_made_only_from_a_proof_of_gomoku() {
    let file = crate::DataFile::GomokuBook.contents().unwrap();
    assert!(file.starts_with(HEADER) && file.len() <= 2_000_000);
    assert_eq!(book().unwrap().windows.len(), 4 * ROOM_BYTES);
    assert_eq!(distil(b"mnk-proof 1 win 3,1,1\n\0\x10", 0), None);
}

#[test]
fn a_seeded_sample_is_replayed_against_every_reply() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..samples(6) {
        let replay = replay(rng.usize(..rule_count()), NODES);
        assert!(
            replay.in_book + replay.nodes.len() > 180 && replay.unproved.is_empty(),
            "{replay:?}"
        );
    }
}

/// A rule with a zone is the win against a pass, or much like it, and so cheap enough to prove again.
#[test]
fn the_stones_that_a_rule_admits_do_not_stop_its_move() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    let rules: Vec<_> = rules().filter(|(_, rule)| !rule.zone.is_empty()).collect();
    for _ in 0..samples(6) {
        let &(attackers, rule) = rng.choice(&rules).unwrap();
        let mut position = position_of(attackers, rule);
        for _ in 0..60 {
            let next = with_stone(&position, cell(rng.usize(..225)), Player::O);
            let is_kept =
                |next: &Position| book().unwrap().winning_moves(next).contains(&rule.cell);
            position = next.filter(is_kept).unwrap_or(position);
        }
        checked += position_of(attackers, rule).empty_count() - position.empty_count();
        let next = position.after(rule.cell).unwrap();
        let verdict =
            Ai::new().with_threads(1).solve(&next, &Limits::none().with_nodes(10 * NODES));
        assert_eq!(verdict.value(), Some(Value::Loss), "{next}");
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn x_knows_a_win_at_every_move_of_a_game() {
    let (mut rng, limits) = (Rng::with_seed(3), Limits::none().with_nodes(NODES));
    for _ in 0..samples(4) {
        let (mut game, mut o) = (Game::new(RULES), Ai::new().with_threads(1));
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
fn no_proof_reads_it_and_it_knows_no_other_game() {
    let (start, brief) = (Position::new(RULES), Limits::none().with_nodes(2_000));
    let mut ai = Ai::new().with_threads(1);
    assert_eq!(ai.best(&start, &brief).best(), "h8".parse().ok());
    assert_eq!(ai.solve(&start, &brief).value(), None);
    for game in ["gomoku+exact", "renju", "14,14,5", "gomoku a1 h8"] {
        assert_eq!(crate::book::look_up(&game.parse().unwrap()), None, "{game}");
    }
}

#[test]
fn a_review_finds_no_fault_with_either_side_while_x_follows_it() {
    let (mut ai, limits) = (Ai::new().with_threads(1), Limits::none().with_nodes(2_000));
    let mut game: Game = "gomoku h8 h9".parse().unwrap();
    game.play(book().unwrap().winning_moves(game.position())[0]).unwrap();
    let review = ai.review(&game, &limits);
    assert!(
        review.moves().iter().all(|it| it.judgement() == crate::Judgement::Sound),
        "{review:?}"
    );
    assert_eq!(review.source(), Some(Source::Book));
}
