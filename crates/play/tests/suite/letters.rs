//! Matches by correspondence.

use mnk_play::Letter;
use mnk_play::protocol::{Deed, News, Offer};
use mnk_rules::{Choice, OpeningRule};

use super::seats::terms;
use super::*;

const START: &str = "mail-gamegamegame-1-2-free-3,3,3";

fn read(deeds: &str, kept: Option<&Letter>) -> Result<Letter, String> {
    Letter::read(&format!("{START}-{deeds}-end"), kept).map_err(|it| it.to_string())
}

fn act(letter: &mut Letter, deed: Deed) {
    letter.act(Request { revision: 0, deed }).unwrap();
}

fn shown(letter: &Letter) -> GameView {
    let mut host = Host::new("3,3,3", Seating::BOTH);
    host.controller.follow(false);
    host.hear(&News::Update(letter.update().into()));
    host.game()
}

#[test]
fn each_move_gives_a_link_for_the_other() {
    let mut first = Letter::new("gamegamegame".parse().unwrap(), terms("3,3,3")).unwrap();
    act(&mut first, Deed::Name("Zoë".into()));
    act(&mut first, Deed::Play("b2".parse().unwrap()));
    assert_eq!(first.text_to_send(), format!("{START}-1name5a6fc3ab-1b2-end"));

    let mut second = Letter::read(&first.text_to_send(), None).unwrap();
    assert_eq!((&*shown(&second).status, &*shown(&second).players[0].name), ("Your move", "Zoë"));
    assert!(first.has_news() && !second.has_news());
    act(&mut second, Deed::Offer(Offer::Draw));
    let first = Letter::read(&second.text_to_send(), Some(&first)).unwrap();
    assert_eq!(shown(&first).question.unwrap(), "Your friend offers a draw. Do you accept?");
}

#[test]
fn a_link_of_version_1_is_read() {
    let links = Vec::from_iter(include_str!("letters-1.txt").lines());
    let game = shown(&Letter::read(links[1], None).unwrap());
    assert_eq!(game.question.unwrap(), "Bob offers a draw. Do you accept?");
    assert_eq!((game.players.map(|it| it.name), game.moves.ply), (["Bob".into(), "Ann".into()], 6));

    let text = links[0];
    let game = shown(&Letter::read(text, None).unwrap());
    assert_eq!(
        game.players.map(|it| (it.name, it.wins)),
        [("Your friend".into(), 0), ("You".into(), 1)]
    );
    assert_eq!(game.moves.cells.len(), 1);
    let newer = Letter::read(&text.replace("-1-1-", "-2-1-"), None).unwrap_err();
    assert_eq!(newer.to_string(), "The link needs a newer mnk than this.");
}

#[test]
fn a_link_that_is_cut_short_or_breaks_a_rule_is_refused() {
    let whole = format!("{START}-1b2-2a1-end");
    assert!((0..whole.len()).all(|end| Letter::read(&whole[..end], None).is_err()));
    for deeds in ["2b2", "1b2-1a1", "1b2-2b2", "1b2-2no", "1b2_1", "1name5", "1nameff", "1é", "é"]
    {
        assert!(read(deeds, None).unwrap_err().contains("cut short or changed"), "{deeds}");
    }
    assert!(read(&"1name-".repeat(2000), None).unwrap_err().contains("longer than"));
}

#[test]
fn a_link_cannot_change_what_has_been_played() {
    let kept = read("1b2-2a1", None).unwrap();
    let merged = |deeds| read(deeds, Some(&kept)).map(|letter| letter.own_text());
    assert_eq!(merged("1b2"), Ok(kept.own_text()), "an old link leads to the game as it stands");
    assert_eq!(merged("1b2-2a1-1c3"), Ok(format!("{START}-1b2-2a1-1c3-end")));
    assert_eq!(merged("1b2-1name41"), Ok(format!("{START}-1b2-1name41-2a1_1-end")), "they crossed");
    for forged in ["1c3", "1b2-2a2-1c3", "1b2-2a1-2resign", "1b2-2a1-1c3-2b1"] {
        assert!(merged(forged).unwrap_err().contains("disagrees"), "{forged}");
    }
    let own = Letter::read(&kept.text_to_send(), Some(&kept)).unwrap();
    assert_eq!(own.own_text(), kept.own_text(), "the sender who tries the link keeps their seat");
}

#[test]
fn of_two_links_that_cross_the_one_that_ends_the_game_counts() {
    let cases = [
        ("1a1-2b1-1draw", "1a2", "2draw", "A draw by agreement."),
        ("1a1", "1resign", "2b1", "You win by resignation!"),
        ("1a1", "1draw", "2b1", "Your friend to move"),
    ];
    for (shared, theirs, ours, status) in cases {
        let kept = read(&format!("{shared}-{ours}"), None).unwrap();
        let merged = read(&format!("{shared}-{theirs}"), Some(&kept)).unwrap();
        assert_eq!(shown(&merged).status, status);
    }
}

#[test]
fn links_that_cross_come_late_or_are_lost_leave_both_with_one_match() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let terms = mnk_play::protocol::Terms {
            opening: rng.bool().then_some(OpeningRule::Swap2),
            ..terms("4,4,4")
        };
        let cells = Vec::from_iter(terms.game.rules().cells());
        let first = Letter::new("gamegamegame".parse().unwrap(), terms).unwrap();
        let mut copies = [first.clone(), Letter::read(&first.text_to_send(), None).unwrap()];
        let mut sent = copies.clone().map(|copy| vec![copy.text_to_send()]);
        for _ in 0..100 {
            let own = rng.usize(..2);
            let deed = match rng.u8(..24) {
                0 => Deed::Resign,
                1 => Deed::Decline,
                2 => Deed::Choose(Choice::AddTwo),
                3 => Deed::Choose(Choice::Take(rng.choice(mnk_rules::Player::ALL).unwrap())),
                4..9 => {
                    Deed::Offer(rng.choice([Offer::Draw, Offer::TakeBack, Offer::Rematch]).unwrap())
                }
                9..16 => Deed::Play(*rng.choice(&cells).unwrap()),
                _ => {
                    let recent = Vec::from_iter(sent[1 - own].iter().rev().take(3));
                    copies[own] =
                        Letter::read(rng.choice(recent).unwrap(), Some(&copies[own])).unwrap();
                    continue;
                }
            };
            if copies[own].act(Request { revision: 0, deed }).is_ok() {
                sent[own].push(copies[own].text_to_send());
            }
        }
        let [ours, theirs] = [0, 1]
            .map(|own| Letter::read(sent[1 - own].last().unwrap(), Some(&copies[own])).unwrap());
        assert_eq!(ours.text_to_send(), theirs.own_text(), "seed {seed}");
        let stranger = Letter::read(&ours.own_text(), None).unwrap();
        assert!([theirs, stranger].iter().all(|it| it.update().state == ours.update().state));
    }
}
