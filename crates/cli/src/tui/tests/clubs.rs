//! Renju's forbidden cells, the opening rules, and a club's games.

use mnk_play::Controller;
use mnk_rules::{Player, Record};

use super::*;

fn swap2(seating: Seating) -> Headless {
    let setup = Setup {
        rules: "gomoku".parse().unwrap(),
        seating,
        opening: Some(mnk_rules::OpeningRule::Swap2),
        ..Setup::default()
    };
    Headless::in_session(Session::from_setup(setup), 2_000)
}

fn stones(headless: &Headless) -> usize {
    headless.session().main_line().moves().len()
}

#[test]
fn a_forbidden_cell_is_marked_explained_and_refused() {
    let mut headless = weak_game("renju g8 a1 i8 a3 h7 a5 h9 a7", Seating::BOTH);
    let before = headless.game();
    headless.assert_shows("#");
    headless.press("h8\n");
    headless.assert_shows("Black may not play h8: it makes a double three.");
    assert_eq!(headless.game(), before);
    weak_game(&format!("{before} h8"), Seating::BOTH).assert_shows("last h8  is a double three");
}

#[test]
fn the_ai_takes_the_side_that_the_opener_has_favoured() {
    for (opening, person, played) in
        [("h8\na1\ni9\n", Player::O, 3), ("a1\nh8\no15\n", Player::X, 4)]
    {
        let mut headless = swap2(Seating::X);
        headless.assert_shows("place 3 stones");
        headless.press(opening);
        assert_eq!((headless.session().lone_human(), stones(&headless)), (Some(person), played));
        let [own, other] = [person, !person].map(|side| headless.session().side(side));
        headless.assert_shows(&format!("the AI chose {other}. You play {own}."));
        headless.press("u");
        assert_eq!((headless.session().lone_human(), stones(&headless)), (Some(Player::X), 2));
    }
}

#[test]
fn the_chooser_takes_either_side_or_adds_two_stones() {
    for (key, person, played) in [('x', Player::X, 4), ('o', Player::O, 3)] {
        let mut headless = swap2(Seating::O);
        headless.assert_shows("take black or white, or add two stones");
        headless.press(&format!("\n{key}"));
        assert_eq!((headless.session().lone_human(), stones(&headless)), (Some(person), played));
        headless.press("u");
        assert!(matches!(headless.shown().phase, Phase::Choosing(_)) && stones(&headless) == 3);
    }
    let mut headless = swap2(Seating::O);
    headless.press("\na");
    headless.assert_shows("place 2 stones");
    let mut free = headless.session().position().legal_moves().map(|cell| format!("{cell}\n"));
    let two = String::from_iter([free.next().unwrap(), free.last().unwrap()]);
    headless.press(&two);
    assert!(
        stones(&headless) >= 5
            && headless.shown().status == "Your move"
            && !headless.shown().note.as_ref().unwrap().contains("place")
    );
}

#[test]
fn an_opening_is_saved_at_each_step_and_the_players_take_turns_to_open() {
    let mut headless = swap2(Seating::BOTH);
    headless.press("yxAnn\nyoBob\nyt1\n");
    for (keys, actor) in
        [("h8\n", "Ann"), ("h9\nh10\n", "Bob"), ("\na", "Bob"), ("a1\na2\n", "Ann"), ("\no", "Ann")]
    {
        headless.press(keys);
        let sgf = headless.session().snapshot().record.to_sgf();
        for session in
            [headless.session(), &Session::from_record(Record::read(sgf.as_bytes()).unwrap())]
        {
            let view = Controller::new(session.clone(), 0).view();
            let game = view.game().unwrap();
            let timed = game.players.iter().find(|player| player.clock.unwrap().1);
            assert_eq!(timed.unwrap().name, actor, "{sgf}");
            assert_eq!(
                (&game.phase, &game.note),
                (&headless.shown().phase, &headless.shown().note)
            );
        }
    }
    assert_eq!(headless.session().name(Player::O), "Ann");
    headless.press("yry\n");
    headless.assert_shows("Swap2, Bob: place 3 stones");
}

#[test]
fn deleting_a_stone_of_the_opening_takes_back_the_choice() {
    let mut headless = swap2(Seating::BOTH);
    headless.press("yxAnn\nh8\nh9\nh10\n\nx");
    assert_eq!(headless.session().name(Player::O), "Ann");
    headless.press("ydy");
    headless.assert_shows("Swap2, Ann: place 1 stone,");
}

#[test]
fn soosyrv_is_chosen_on_the_menu_and_played_by_its_keys() {
    let setup =
        Setup { rules: "renju".parse().unwrap(), seating: Seating::BOTH, ..Setup::default() };
    let mut headless =
        Headless::hosting(Start::Menu(None), Session::from_setup(setup), Store::default(), 50);
    headless.press("jjjjjlll");
    headless.assert_shows("Soosyrv-8");
    headless.press("\nh8\nh9\ni9\n");
    headless.assert_shows("D4 Kagetsu");
    headless.press("\nxg7\n\n2\noj10\ni7\n");
    headless.assert_shows("Keep an offer");
    headless.press("a1\n");
    headless.assert_shows("a1 is not among the offers");
    headless.press("i7\n");
    let opening = headless.session().snapshot().record.opening().unwrap();
    assert_eq!((opening.to_string().as_str(), stones(&headless)), ("soosyrv-8 x 2 o j10 i7", 5));
}

#[test]
fn the_players_own_games_are_searched_and_explored() {
    let home = tempfile::TempDir::new().unwrap();
    let store = Store::in_folders(home.path(), home.path(), home.path());
    let mut headless = Headless::hosting(
        Start::Game,
        Session::from_setup(Setup { seating: Seating::BOTH, ..Setup::default() }),
        store,
        50,
    );
    headless.press("yxAnn\nb2\na1\n\x1b\nb2\nc3\nyw,");
    headless.assert_shows("Played here in 2 games");
    headless.press("yb/nobody\n");
    headless.assert_shows("0 of 2 games.");
}
