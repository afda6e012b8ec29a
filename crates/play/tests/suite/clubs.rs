//! Opening rules, collections, and wins by fours.

use mnk_play::Topic;
use mnk_play::view::{Label, Phase};
use mnk_rules::database::Database;
use mnk_rules::{Choice, Collection, Hints, OpeningRule, Player, Record, Rules};

use super::*;

fn opening(rule: OpeningRule, seating: Seating) -> Host {
    let mut host = Host::with_setup(Setup {
        rules: Rules::RENJU,
        seating,
        opening: Some(rule),
        ..Setup::default()
    });
    host.per_move = Effort::of_nodes(1_500);
    host
}

impl Host {
    fn record(&self) -> Record {
        Record::read(self.controller.session().snapshot().record.to_sgf().as_bytes()).unwrap()
    }

    /// Does what the hint says.
    fn follow_hint(&mut self) {
        self.here(Action::Hint);
        self.finish();
        let (game, (cell, words)) = (self.game(), self.game().hint.unwrap());
        let advice = words.split([':', '(']).nth(1).unwrap().split_whitespace().last().unwrap();
        self.here(match game.phase {
            Phase::Choosing(_) => Action::Choose(
                Player::named(advice).map_or_else(|| advice.parse().unwrap(), Choice::Take),
            ),
            _ => Action::Play(cell.unwrap()),
        });
    }
}

#[test]
fn the_ai_and_its_hints_get_through_every_opening_from_either_seat() {
    for &rule in OpeningRule::ALL {
        for seating in [Seating::X, Seating::O] {
            let mut host = opening(rule, seating);
            host.finish();
            while host.controller.session().ply() < 6 {
                host.follow_hint();
                host.finish();
            }
            let (record, session) = (host.record(), host.controller.session());
            let opening = record.opening().unwrap();
            assert_eq!((opening.rule(), opening.turn(session.ply())), (rule, None));
            assert_eq!(session.setup().seating == seating, !opening.is_swapped(), "{opening}");
            assert_eq!(Session::from_record(record).setup(), session.setup());
        }
    }
}

#[test]
fn the_ai_takes_black_where_black_is_far_ahead_and_keeps_the_weaker_offer() {
    let mut host = opening(OpeningRule::Rif, Seating::X);
    host.per_move = Effort::of_nodes(20_000);
    // Kagetsu is won for black, even with two offers.
    ["h8", "h9", "i9"].into_iter().for_each(|cell| host.here(play(cell)));
    host.finish();
    assert_eq!(host.controller.session().setup().seating, Seating::O);

    let mut host = opening(OpeningRule::Rif, Seating::BOTH);
    ["h8", "h9", "i9"].into_iter().for_each(|cell| host.here(play(cell)));
    host.here(Action::Choose(Choice::Take(Player::O)));
    ["g7", "j10", "a1"].into_iter().for_each(|cell| host.here(play(cell)));
    assert_eq!(host.controller.view().board.label("a1".parse().unwrap()), Some(Label::Offer(1)));
    host.here(Action::LetAiMove);
    host.finish();
    assert_eq!(host.moves(), "h8 h9 i9 g7 a1");
}

#[test]
fn undo_takes_back_offers_and_swaps_one_by_one() {
    let mut host = opening(OpeningRule::Soosyrv, Seating::BOTH);
    host.here(Action::Name(Player::X, "Ann".into()));
    let take = |side| Action::Choose(Choice::Take(side));
    let steps = [
        play("h8"),
        play("h9"),
        play("i9"),
        take(Player::X),
        play("g7"),
        Action::Choose(Choice::Declare(2)),
        take(Player::O),
        play("j10"),
        play("i7"),
        play("i7"),
    ];
    let state = |host: &Host| {
        (host.moves(), host.record().opening(), host.game().players.map(|it| it.name))
    };
    let mut states = Vec::new();
    for step in steps {
        states.push(state(&host));
        host.here(step);
    }
    for earlier in states.into_iter().rev() {
        host.here(Action::Undo);
        assert_eq!(state(&host), earlier);
    }
}

#[test]
fn a_collection_is_listed_filtered_opened_and_explored() {
    let file = "(;RU[renju]PB[Ann]PW[Bob]RE[B+R];B[hh];W[hg];B[ig];W[gi]) (;RU[renju]PB[Cy]RE[0];B[hh];W[ig])".repeat(8);
    let (mut host, mut games) = (Host::new("3,3,3", Seating::X), Database::default());
    games.add("club.sgf", Collection::new(file.into(), None, Hints::new()).unwrap());
    host.controller.open_collection(games);
    host.here(Action::List(Topic::Games));
    assert_eq!((host.list().total, host.list().rows.len()), (16, 10));
    assert!(host.act(Action::Filter("result:good".into())).is_err());
    host.here(Action::Filter("opening:d4".into()));
    let row = host.list().rows.remove(0);
    assert_eq!(
        [host.list().note, row.text, row.detail],
        ["8 of 16 games.", "Ann - Bob", "black wins, D4 Kagetsu"]
    );
    host.here(Action::Pick(7));
    host.here(Action::GoTo(1));
    assert_eq!(
        host.game().explorer.unwrap().table(),
        ["    games black draw white", "h9      8     8    0     0"]
    );
}

#[test]
fn a_saved_game_that_cannot_be_read_is_named_by_its_file() {
    let mut host = Host::new("3,3,3", Seating::X);
    host.here(Action::List(Topic::Games));
    let files = [("good.sgf", "(;RU[renju];B[hh])"), ("bad\x1b.sgf", "(;RU[renju];B[hh];W[hh])")];
    host.controller.set_own_games(files.map(|(place, file)| (place.into(), file.into())));
    let note = host.list().note;
    assert!(
        note.starts_with(r"1 game. 1 more cannot be read, such as game 1 of bad\u{1b}.sgf: "),
        "{note}"
    );
}

#[test]
fn wins_by_fours_are_found_for_either_side_with_what_stops_them() {
    let mut host = Host::at("gomoku g8 a1 h8 a3 i8");
    host.here(Action::List(Topic::Wins));
    let rows = host.list().rows;
    assert_eq!(
        [&rows[0].text, &rows[1].text],
        ["White has no win by fours", "Black threatens to win by fours"]
    );
    assert!(rows[1].detail.ends_with("It is stopped by f8 j8."), "{}", rows[1].detail);
}

#[test]
fn a_label_is_drawn_saved_and_put_in_the_picture() {
    let mut host = Host::at("renju h8 h9");
    assert!(host.act(Action::Draw("z1 A".into())).is_err());
    host.here(Action::Draw("i9 <A>".into()));
    host.here(Action::Picture);
    assert_eq!(host.record().tree().markup(2), host.controller.view().board.markup);
    assert!(host.files[0].1.contains("&lt;A&gt;"));
    host.here(Action::GoTo(1));
    assert_eq!(host.controller.view().board.markup, []);
}

#[test]
fn a_defender_who_wins_by_fours_first_is_not_called_lost() {
    for game in [
        "gomoku h12 c3 i12 c4 c2 c5 o1 d6 o15 e6 j12",
        "gomoku h12 c3 i12 c4 c2 c5 j12 d6 h10 e6 i10 o1 j10",
    ] {
        let mut host = Host::at(game);
        host.here(Action::List(Topic::Wins));
        let rows = host.list().rows;
        assert!(
            rows[0].text == "White wins by fours" && rows[0].detail.contains("is c6 "),
            "{rows:?}"
        );
        for black in [&rows[1], &rows[3]] {
            assert!(black.detail.split_once(". ").unwrap().1.contains("c6"), "{black:?}");
        }
    }
}

#[test]
fn a_game_that_leaves_its_opening_rule_no_longer_names_it() {
    for (cell, rule) in [("h8", Some(OpeningRule::Taraguchi)), ("a1", None)] {
        let mut host = opening(OpeningRule::Taraguchi, Seating::BOTH);
        [Action::Explore, play(cell), Action::Promote].into_iter().for_each(|it| host.here(it));
        assert_eq!(
            (host.record().opening().map(|it| it.rule()), host.game().setup.opening),
            (rule, rule)
        );
    }
}
