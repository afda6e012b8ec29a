//! Actors, offers, and people elsewhere.

use std::time::Duration;

use mnk_ai::{Level, Value};
use mnk_play::view::Phase;
use mnk_play::{Choice, Holder, Results, Stride};
use mnk_rules::{Outcome, Player, Rules};

use super::*;

const WITH_GUEST: Seating = Seating { x: Holder::Here, o: Holder::Elsewhere };
const SERVED: Seating = Seating { x: Holder::Elsewhere, o: Holder::Elsewhere };

fn after(seating: Seating, moves: &str) -> Host {
    let mut host = Host::new("3,3,3", seating);
    for (cell, actor) in moves.split_whitespace().zip([FIRST, SECOND].into_iter().cycle()) {
        host.act(actor, play(cell)).unwrap();
    }
    host
}

fn seen(host: &Host, seat: Seat) -> &GameView {
    host.views[seat as usize].as_ref().unwrap().game().unwrap()
}

#[test]
fn a_seat_moves_only_in_its_turn() {
    let mut host = after(WITH_GUEST, "");
    assert!(matches!(host.act(SECOND, play("a1")), Err(Refusal::NotYourTurn)));
    host.here(play("b2"));
    assert!(matches!(host.act(Actor::Here, play("a1")), Err(Refusal::NotYourTurn)));
    assert_eq!(
        (host.game().phase, &seen(&host, Seat::Second).phase),
        (Phase::Elsewhere, &Phase::Moving)
    );
    assert_eq!(seen(&host, Seat::Second).status, "Your move");
    assert!(matches!(host.act(SECOND, play("b2")), Err(Refusal::Illegal(_))));
    host.act(SECOND, play("a1")).unwrap();
    assert!(host.act(SECOND, play("a2")).is_err());
    assert_eq!(host.moves(), "b2 a1");
    assert!(host.task.is_none(), "the AI plays for nobody");
}

#[test]
fn nobody_acts_for_the_ai() {
    let mut host = after(Seating::X, "b2");
    for action in [play("a1"), Action::Resign, Action::Undo] {
        assert!(matches!(host.act(SECOND, action), Err(Refusal::NotAllowed)));
    }
}

#[test]
fn whoever_resigns_loses_whoever_is_to_move() {
    for seating in [WITH_GUEST, SERVED, Seating::BOTH] {
        for (actor, winner) in [(FIRST, Player::O), (SECOND, Player::X)] {
            let mut host = after(seating, "b2");
            host.act(actor, Action::Resign).unwrap();
            assert_eq!(host.controller.session().outcome(), Some(Outcome::Win(winner)));
            assert!(
                host.act(FIRST, play("a3")).is_err() && host.act(SECOND, Action::Resign).is_err()
            );
        }
    }
    let mut host = after(WITH_GUEST, "b2");
    host.here(Action::Resign);
    assert_eq!(host.controller.session().outcome(), Some(Outcome::Win(Player::O)));
}

#[test]
fn an_offer_waits_for_the_other_side_and_lapses_with_a_move() {
    let mut host = after(SERVED, "b2");
    host.act(FIRST, Action::OfferDraw).unwrap();
    assert_eq!(seen(&host, Seat::First).note.as_deref(), Some("Player 1 offers a draw."));
    assert!(
        seen(&host, Seat::First).question.is_none() && seen(&host, Seat::Second).question.is_some()
    );
    assert!(host.act(FIRST, Action::Answer(true)).is_err(), "nobody accepts their own offer");
    host.act(SECOND, play("a1")).unwrap();
    assert!(host.act(SECOND, Action::Answer(true)).is_err());

    host.act(FIRST, Action::OfferDraw).unwrap();
    host.act(SECOND, Action::Answer(false)).unwrap();
    assert!(
        seen(&host, Seat::First).note.is_none() && host.act(SECOND, Action::Answer(true)).is_err()
    );

    host.act(FIRST, Action::OfferDraw).unwrap();
    host.act(SECOND, Action::OfferDraw).unwrap();
    assert_eq!(seen(&host, Seat::First).status, "A draw by agreement.");
}

#[test]
fn a_take_back_returns_the_move_to_whoever_asked() {
    for (asker, granter, left) in [(FIRST, SECOND, "b2 a1"), (SECOND, FIRST, "b2")] {
        let mut host = after(WITH_GUEST, "b2 a1 c3");
        host.act(asker, Action::Undo).unwrap();
        assert_eq!(host.moves(), "b2 a1 c3");
        host.act(granter, Action::Answer(true)).unwrap();
        assert_eq!(host.moves(), left);
    }
    assert!(after(WITH_GUEST, "b2").act(SECOND, Action::Undo).is_err());
}

#[test]
fn a_rematch_needs_both_and_the_seats_keep_their_scores() {
    let mut host = after(WITH_GUEST, "a1 b1 a2 b2");
    assert!(host.act(SECOND, Action::Rematch).is_err());
    host.here(play("a3"));
    host.here(Action::ShowValues(true));
    host.here(Action::Review);
    host.act(SECOND, Action::Rematch).unwrap();
    assert_eq!(host.moves(), "a1 b1 a2 b2 a3");
    host.act(FIRST, Action::Answer(true)).unwrap();
    assert_eq!(
        host.game().players.map(|it| (it.name, it.wins)),
        [("Player 2".into(), 0), ("Player 1".into(), 1)]
    );
    assert!(host.task.is_none(), "neither the review nor the values go on");
    assert!(host.act(Actor::Here, Action::Undo).is_err(), "there is no way back to the last game");
    host.act(SECOND, play("c3")).unwrap();
}

#[test]
fn nobody_changes_a_shared_game_alone_or_has_help_in_it() {
    let game = || Box::new("3,3,3 c1".parse().unwrap());
    let unfair = [
        Action::Redo,
        Action::Promote,
        Action::Delete,
        Action::RetryFrom(0),
        Action::LetAiMove,
        Action::PlayAt(Level::Easy),
        Action::SetClock(None),
        Action::TogglePause,
        Action::StartFrom(game()),
        Action::Paste("c1".into()),
        Action::Hint,
        Action::Analyze,
        Action::Deepen,
        Action::ShowValues(true),
        Action::ToggleVerdicts,
        Action::Review,
        Action::Replay,
    ];
    let private = [Action::GoTo(0), Action::Comment("Hm.".into()), Action::Start(Setup::default())];
    let mut host = after(WITH_GUEST, "b2 a1");
    for action in unfair {
        assert!(host.act(Actor::Here, action.clone()).is_err(), "{action:?}");
        assert!(host.act(SECOND, action.clone()).is_err(), "{action:?}");
    }
    for action in private.into_iter().chain([Action::Name(Player::X, "Eve".into())]) {
        assert!(matches!(host.act(SECOND, action), Err(Refusal::NotAllowed)));
    }
    assert!(host.moves() == "b2 a1" && host.task.is_none());
}

#[test]
fn looking_around_is_no_part_of_the_match() {
    let mut host = after(WITH_GUEST, "b2 a1 c3");
    host.here(Action::Comment("A secret.".into()));
    host.here(Action::Step(Stride::Back));
    host.here(play("c1"));
    assert!(host.act(SECOND, play("b2")).is_err() && host.game().is_in_variation);
    let sent = serde_json::to_string(&host.views).unwrap();
    assert!(!sent.contains("secret") && !sent.contains(r#""c1",""#), "{sent}");
    host.act(SECOND, play("c1")).unwrap();
    assert_eq!(host.moves(), "b2 a1 c3 c1");
}

#[test]
fn a_move_is_saved_before_it_is_sent() {
    let mut host = after(SERVED, "");
    host.controller.act(FIRST, play("b2")).unwrap();
    let effects = host.controller.effects();
    assert!(matches!(
        effects[..],
        [Effect::Save(Save::Game(Some(_))), Effect::Send { .. }, Effect::Send { .. }]
    ));
}

#[test]
fn a_clock_waits_for_a_study_only_if_everyone_is_here() {
    for (seating, runs) in [(Seating::BOTH, false), (WITH_GUEST, true)] {
        let mut host =
            Host::with_setup(Setup { seating, clock: "1m".parse().ok(), ..Setup::default() });
        host.here(play("b2"));
        host.here(Action::Edit);
        assert_eq!(host.controller.elapse(Duration::from_secs(60)), runs);
        host.carry_out();
        assert_eq!(
            host.views[1].as_ref().map(|it| &*it.game().unwrap().status),
            runs.then_some("Player 1 wins as x on time.")
        );
    }
}

#[test]
fn under_swap2_a_seat_follows_its_choice() {
    let rules = "gomoku".parse().unwrap();
    let mut host =
        Host::with_setup(Setup { rules, seating: SERVED, swap2: true, ..Setup::default() });
    for cell in ["h8", "i9", "j10"] {
        assert!(host.act(SECOND, play(cell)).is_err());
        host.act(FIRST, play(cell)).unwrap();
    }
    assert!(host.act(FIRST, Action::Choose(Choice::Take(Player::X))).is_err());
    host.act(SECOND, Action::Choose(Choice::Take(Player::X))).unwrap();
    assert!(host.act(SECOND, play("a1")).is_err());
    host.act(FIRST, play("a1")).unwrap();
    assert_eq!(host.controller.session().player_in(Seat::Second), Player::X);
}

#[test]
fn a_guest_against_the_ai_neither_waits_for_the_host_nor_shares_its_results() {
    let mut host = Host::new("3,3,3", Seating { x: Holder::Elsewhere, o: Holder::Ai });
    let mut results = Results::default();
    results.add(Rules::default(), Level::Max, Value::Draw);
    host.controller.set_results(results);
    host.here(Action::Hold(true));
    host.act(FIRST, play("b2")).unwrap();
    assert!(matches!(host.act(Actor::Here, Action::MoveNow), Err(Refusal::NotAllowed)));
    host.finish();
    assert_eq!(seen(&host, Seat::First).status, "Your move");
    host.act(FIRST, Action::Resign).unwrap();
    assert!(seen(&host, Seat::First).standing.is_none());
    assert!(!host.saves.iter().any(|save| matches!(save, Save::Result(..))));
}

#[test]
fn a_guest_is_offered_only_what_a_seat_may_do() {
    for opponent in [Holder::Here, Holder::Ai] {
        let host = Host::new("3,3,3", Seating { x: Holder::Elsewhere, o: opponent });
        let texts = Vec::from_iter(seen(&host, Seat::First).buttons.iter().map(|it| &*it.text));
        assert_eq!(texts, ["Name the player of x", "Offer a draw", "Resign"]);
    }
}
