use std::time::Duration;

use mnk_rules::Player;

use super::*;

fn session(game: &str, side: Seating) -> Session {
    Session::new(game.parse().unwrap(), side, Level::Max)
}

fn won() -> Session {
    let mut session = session("3,3,3 a1 b1 a2 b2", Seating::X);
    session.play("a3".parse().unwrap()).unwrap();
    session
}

#[test]
fn undo_and_redo_stop_where_a_person_moves() {
    let mut session = session("3,3,3 b2 a1 c3 a3 a2", Seating::O);
    assert!(session.undo());
    assert_eq!(session.game().to_string(), "3,3,3 b2 a1 c3");
    assert!(session.undo());
    assert!(!session.undo(), "only the AI's opening is left");
    assert_eq!(session.game().to_string(), "3,3,3 b2");
    assert!(session.redo());
    assert_eq!(session.game().to_string(), "3,3,3 b2 a1 c3");
}

#[test]
fn a_win_follows_its_winner_to_the_other_mark() {
    let mut session = won();
    session.rematch();
    assert_eq!(session.name(Player::O), "You");
    assert_eq!(session.tally(Outcome::Win(Player::O)), 1);
    assert_eq!(session.tally(Outcome::Win(Player::X)), 0);
    assert!(session.game().moves().is_empty());
}

#[test]
fn a_result_survives_stepping_but_not_undo() {
    let mut session = won();
    session.go_to(1);
    assert_eq!(session.tally(Outcome::Win(Player::X)), 1);
    session.go_to(5);
    session.undo();
    assert_eq!(session.tally(Outcome::Win(Player::X)), 0);
}

#[test]
fn saving_does_not_change_whether_a_game_counts() {
    let mut played = session("3,3,3", Seating::X);
    played.play("a1".parse().unwrap()).unwrap();
    for (session, counts) in [(played, true), (session("3,3,3 a1", Seating::X), false)] {
        assert_eq!(Session::from_record(session.to_record()).is_ranked, counts);
    }
}

fn play(session: &mut Session, moves: &str) {
    moves.split(' ').for_each(|cell| session.play(cell.parse().unwrap()).unwrap());
}

#[test]
fn a_win_counts_only_if_the_ai_chose_its_own_moves() {
    type Way = fn(&mut Session);
    let ways: [(Way, bool); 8] = [
        (|it| play(it, "a1 b1 a2 b2"), true),
        (
            |it| {
                play(it, "a1 b1 a2 b2");
                it.undo();
                it.redo();
            },
            true,
        ),
        (
            |it| {
                play(it, "a1 b1");
                it.is_exploring = true;
                play(it, "c3 c2");
                it.return_to_game();
                play(it, "a2 b2");
            },
            true,
        ),
        (
            |it| {
                it.is_exploring = true;
                play(it, "a1 b1 a2 b2");
                it.promote();
            },
            false,
        ),
        (
            |it| {
                it.is_exploring = true;
                play(it, "a1 b1 a2 b2");
                it.return_to_game();
                it.redo();
                it.redo();
            },
            false,
        ),
        (
            |it| {
                it.is_exploring = true;
                play(it, "a1 b1 a2 b2");
                it.retry_from(4);
            },
            false,
        ),
        (
            |it| {
                it.apply(Setup { seating: Seating::BOTH, ..it.setup() });
                play(it, "a1 b1 a2 b2");
                *it = Session::from_record(it.to_record());
                it.apply(Setup { seating: Seating::X, ..it.setup() });
            },
            false,
        ),
        (
            |it| {
                it.set_level(Results::FIRST_LEVEL);
                play(it, "a1 b1");
                it.undo();
                it.set_level(Level::Max);
                it.redo();
                play(it, "a2 b2");
            },
            false,
        ),
    ];
    for (number, (way, counts)) in ways.into_iter().enumerate() {
        let mut session = session("3,3,3", Seating::X);
        way(&mut session);
        for mut session in [Session::from_record(session.to_record()), session] {
            play(&mut session, "a3");
            assert_eq!(session.take_ranked_result(), counts.then_some(Value::Win), "way {number}");
            // A game that changed hands is a game from a position, which has a score.
            assert_eq!(session.tally(Outcome::Win(Player::X)), usize::from(counts || number == 6));
        }
    }
}

#[test]
fn a_clock_has_one_increment_for_each_move_of_the_game() {
    let mut session = session("gomoku", Seating::BOTH);
    session.set_clock("1m+30s".parse().ok());
    let seconds =
        |session: &Session| Player::ALL.map(|side| session.time_left(side).unwrap().as_secs());
    play(&mut session, "h8 i9 j10");
    assert_eq!(seconds(&session), [120, 90]);
    session.undo();
    assert_eq!(seconds(&session), [90, 90]);
    session.redo();
    assert_eq!(seconds(&session), [120, 90]);
    session.delete();
    session.retry_from(1);
    assert_eq!(seconds(&session), [90, 60]);

    // With its increment spent, a move that is taken back neither loses on time nor earns it again.
    play(&mut session, "i9 j10");
    session.elapse(Duration::from_secs(80));
    session.undo();
    session.undo();
    assert_eq!(seconds(&session), [90, 10]);
    play(&mut session, "i8");
    assert_eq!(seconds(&session), [90, 10]);
}

#[test]
fn under_swap2_increments_and_moves_follow_their_seats() {
    let clock = "1m+10s".parse().ok();
    let setup = Setup {
        rules: Rules::GOMOKU,
        seating: Seating::BOTH,
        clock,
        opening: Some(mnk_rules::OpeningRule::Swap2),
        ..Setup::default()
    };
    let mut session = Session::from_setup(setup);
    play(&mut session, "h8 i9 j10");
    session.choose(mnk_rules::Choice::Take(Player::X)).unwrap();
    play(&mut session, "a1");
    assert_eq!(Player::ALL.map(|side| session.time_left(side).unwrap().as_secs()), [60, 100]);
}

#[test]
fn a_record_keeps_a_result_that_its_board_does_not_show() {
    let file = b"(;SZ[3]MNK[1:3:freestyle]RE[W+Resign];B[aa];W[ab];B[ba];W[bb];B[ca])";
    let mut session = Session::from_record(Record::read(file).unwrap());
    session.set_comment("Really?");
    assert_eq!(session.outcome(), Some(Outcome::Win(Player::O)));
    assert_eq!(session.to_record().detail("RE"), Some("W+Resign"));
}
