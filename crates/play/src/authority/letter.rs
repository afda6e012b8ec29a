//! A match by correspondence, all of which is in a link.

use mnk_rules::Player;

use super::referee;
use crate::action::{Refusal, refuse};
use crate::protocol::{Deed, MatchState, Offer, Presence, Request, Terms, Token, Update};
use crate::session::{Choice, Seat};

const VERSION: &str = "1";
/// Links of this length still pass through most programs, and take no time to read.
const MAX_BYTES: usize = 8000;

const WORDS: [(&str, Deed); 8] = [
    ("x", Deed::Choose(Choice::Take(Player::X))),
    ("o", Deed::Choose(Choice::Take(Player::O))),
    ("add", Deed::Choose(Choice::AddTwo)),
    ("resign", Deed::Resign),
    ("draw", Deed::Offer(Offer::Draw)),
    ("back", Deed::Offer(Offer::TakeBack)),
    ("again", Deed::Offer(Offer::Rematch)),
    ("no", Deed::Decline),
];

/// One player's copy of a match that has no server: its terms, and every deed since.
///
/// Its text is such as `mail-ID-1-2-free-3,3,3-1b2-2a1-1draw-end`: the match, the format's version, the seat that it is
/// for, the opening, the game, and each deed after the number of its seat. Reading it does every deed again.
#[derive(Clone, Debug)]
pub struct Letter {
    id: Token,
    /// Their seat is that of this copy.
    terms: Terms,
    deeds: Vec<(Seat, Deed)>,
    state: MatchState,
}

impl Letter {
    /// Opens a match. It has no clock, since nobody could keep that.
    ///
    /// # Errors
    ///
    /// If the terms cannot be played.
    pub fn new(id: Token, terms: Terms) -> Result<Self, Refusal> {
        let terms = Terms { clock: None, ..terms };
        Ok(Self { id, state: referee::open(&terms)?, terms, deeds: Vec::new() })
    }

    /// Reads a letter as its addressee, or as the player whose last copy was `kept`.
    ///
    /// # Errors
    ///
    /// If it is damaged or breaks a rule, or if it disagrees with that copy about what has been done.
    pub fn read(text: &str, kept: Option<&Self>) -> Result<Self, Refusal> {
        let damaged =
            || Refusal::Other("The link is cut short or changed, so ask for it again.".into());
        if text.len() > MAX_BYTES {
            return refuse("The link is longer than any that mnk makes.");
        }
        let parts = Vec::from_iter(text.trim_end_matches(['.', ',', ')']).split('-'));
        let ["mail", id, VERSION, seat, opening @ ("free" | "swap2"), game, deeds @ .., "end"] =
            &parts[..]
        else {
            let is_newer = parts.get(2).is_some_and(|it| it.parse().is_ok_and(|it: u32| it > 1));
            return if is_newer {
                refuse("The link needs a newer mnk than this.")
            } else {
                Err(damaged())
            };
        };
        let game = game.replace('_', " ").parse().map_err(|_| damaged())?;
        let (seat, swap2) = (read_seat(seat).ok_or_else(damaged)?, *opening == "swap2");
        let mut letter = Self::new(
            id.parse().map_err(|_| damaged())?,
            Terms { game, clock: None, swap2, seat },
        )?;
        for word in deeds {
            let (seat, deed) = read_deed(word).ok_or_else(damaged)?;
            letter.add(seat, deed).map_err(|_| damaged())?;
        }
        match kept.filter(|kept| kept.id == letter.id) {
            Some(kept) => kept.merged_with(letter),
            None => Ok(letter),
        }
    }

    /// A letter may be an old one, or may have crossed with one of ours. It may not change what either side has done.
    fn merged_with(&self, mut letter: Self) -> Result<Self, Refusal> {
        let own = self.terms.seat;
        letter.terms.seat = own;
        let [ours, theirs] = [own, own.other()].map(|seat| self.deeds_of(seat));
        let [ours_there, theirs_there] = [own, own.other()].map(|seat| letter.deeds_of(seat));
        if theirs.starts_with(&theirs_there) && ours.starts_with(&ours_there) {
            return Ok(self.clone());
        }
        let follows = theirs_there.starts_with(&theirs) && ours.starts_with(&ours_there);
        if !follows || letter.terms != self.terms {
            return refuse(
                "That link is not opened: it disagrees with the moves that this browser has seen.",
            );
        }
        for deed in &ours[ours_there.len()..] {
            // What their deeds have made impossible is dropped.
            let _ = letter.add(own, deed.clone());
        }
        Ok(letter)
    }

    fn deeds_of(&self, seat: Seat) -> Vec<Deed> {
        self.deeds.iter().filter(|it| it.0 == seat).map(|it| it.1.clone()).collect()
    }

    fn add(&mut self, seat: Seat, deed: Deed) -> Result<(), Refusal> {
        referee::apply(&mut self.state, seat, &deed)?;
        self.deeds.push((seat, deed));
        Ok(())
    }

    /// Does what the player of this copy asks for.
    ///
    /// # Errors
    ///
    /// If that is not possible. Nothing has changed then.
    pub fn act(&mut self, request: Request) -> Result<(), Refusal> {
        if self.own_text().len() + 1 + deed_text(self.terms.seat, &request.deed).len() > MAX_BYTES {
            return refuse("This match no longer fits in a link.");
        }
        self.add(self.terms.seat, request.deed)
    }

    /// The match, for a [controller](crate::Controller::hear).
    pub fn update(&self) -> Update {
        let (state, seat) = (self.state.clone(), Some(self.terms.seat));
        Update { state, seat, presence: [Presence::Connected; 2], is_clock_running: false }
    }

    /// Whether the last deed is this player's, so that the other has still to hear of it.
    pub fn has_news(&self) -> bool {
        self.deeds.last().is_some_and(|it| it.0 == self.terms.seat)
    }

    /// The text that brings this player back to the match.
    pub fn own_text(&self) -> String {
        self.text(self.terms.seat)
    }

    /// The text to send to the other.
    pub fn text_to_send(&self) -> String {
        self.text(self.terms.seat.other())
    }

    fn text(&self, to: Seat) -> String {
        let (id, opening) = (self.id.as_str(), if self.terms.swap2 { "swap2" } else { "free" });
        let game = self.terms.game.to_string().replace(' ', "_");
        let deeds = self.deeds.iter().map(|(seat, deed)| deed_text(*seat, deed) + "-");
        format!(
            "mail-{id}-{VERSION}-{}-{opening}-{game}-{}end",
            to.number(),
            String::from_iter(deeds)
        )
    }
}

fn deed_text(seat: Seat, deed: &Deed) -> String {
    let word = match deed {
        Deed::Play(cell) => cell.to_string(),
        Deed::Name(name) => {
            name.bytes().fold("name".into(), |hex, byte| format!("{hex}{byte:02x}"))
        }
        _ => WORDS.iter().find(|it| it.1 == *deed).expect("every other deed has a word").0.into(),
    };
    format!("{}{word}", seat.number())
}

fn read_seat(number: &str) -> Option<Seat> {
    Seat::ALL.into_iter().find(|seat| number == seat.number().to_string())
}

fn read_deed(text: &str) -> Option<(Seat, Deed)> {
    let (seat, word) = text.split_at_checked(1)?;
    let name = || {
        let hex = word.strip_prefix("name")?;
        let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
        String::from_utf8((0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()
    };
    let fixed = WORDS.iter().find(|it| it.0 == word).map(|it| it.1.clone());
    let deed =
        fixed.or_else(|| name().map(Deed::Name)).or_else(|| word.parse().ok().map(Deed::Play));
    read_seat(seat).zip(deed)
}
