//! A match by correspondence, all of which is in a link.

use std::iter;

use mnk_rules::Choice;

use super::referee;
use crate::action::{Refusal, refuse};
use crate::protocol::{Deed, MatchState, Offer, Presence, Request, Terms, Token, Update};
use crate::session::Seat;

const VERSION: &str = "1";
/// Links of this length still pass through most programs, and take no time to read.
const MAX_BYTES: usize = 8000;

const FREE: &str = "free";

const WORDS: [(&str, Deed); 5] = [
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
///
/// Two letters may cross. A deed that was done in ignorance of the other side's last few has their number after it, as
/// in `1a2_1`. Both sides put such deeds in the same order, and so come to the same match.
#[derive(Clone, Debug)]
pub struct Letter {
    id: Token,
    /// Their seat is that of this copy.
    terms: Terms,
    /// Those of the first seat and of the second.
    deeds: [Vec<Entry>; 2],
    state: MatchState,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    deed: Deed,
    /// How many of the other side's deeds its doer knew of.
    seen: usize,
}

impl Letter {
    /// Opens a match. It has no clock, since nobody could keep that.
    ///
    /// # Errors
    ///
    /// If the terms cannot be played.
    pub fn new(id: Token, terms: Terms) -> Result<Self, Refusal> {
        let terms = Terms { clock: None, ..terms };
        Ok(Self { id, state: referee::open(&terms)?, terms, deeds: Default::default() })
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
        let ["mail", id, VERSION, seat, opening, game, deeds @ .., "end"] = &parts[..] else {
            let is_newer = parts.get(2).is_some_and(|it| it.parse().is_ok_and(|it: u32| it > 1));
            return if is_newer {
                refuse("The link needs a newer mnk than this.")
            } else {
                Err(damaged())
            };
        };
        let game = game.replace('_', " ").parse().map_err(|_| damaged())?;
        let seat = read_seat(seat).ok_or_else(damaged)?;
        let opening =
            (*opening != FREE).then(|| opening.parse()).transpose().map_err(|_| damaged())?;
        let mut letter = Self::new(
            id.parse().map_err(|_| damaged())?,
            Terms { game, clock: None, opening, seat },
        )?;
        for word in deeds {
            let (word, unseen) = word.split_once('_').unwrap_or((word, "0"));
            let (seat, deed) = read_deed(word).ok_or_else(damaged)?;
            let earlier = letter.deeds[seat.other() as usize].len();
            let seen = unseen.parse().ok().and_then(|unseen| earlier.checked_sub(unseen));
            letter.deeds[seat as usize].push(Entry { deed, seen: seen.ok_or_else(damaged)? });
        }
        if let Some(kept) = kept.filter(|kept| kept.id == letter.id) {
            letter.merge(kept)?;
        }
        letter.replay().map_err(|_| damaged())?;
        Ok(letter)
    }

    /// A letter may be an old one, or may have crossed with one of ours. It may not change what either side has done.
    fn merge(&mut self, kept: &Self) -> Result<(), Refusal> {
        self.terms.seat = kept.terms.seat;
        let [own, other] = [kept.terms.seat, kept.terms.seat.other()].map(|seat| seat as usize);
        if kept.deeds[other].starts_with(&self.deeds[other]) {
            self.deeds[other].clone_from(&kept.deeds[other]);
        }
        let agrees = self.terms == kept.terms
            && kept.deeds[own].starts_with(&self.deeds[own])
            && self.deeds[other].starts_with(&kept.deeds[other]);
        if !agrees {
            return refuse(
                "That link is not opened: it disagrees with the moves that this browser has seen.",
            );
        }
        self.deeds[own].clone_from(&kept.deeds[own]);
        Ok(())
    }

    /// Every deed, after all that its doer knew of, and with the number of earlier ones that they did not.
    ///
    /// Of two that have crossed, a move comes last. So an offer that has been sent can be accepted, and a resignation stands.
    fn in_order(&self) -> impl Iterator<Item = (Seat, &Deed, usize)> {
        let mut done = [0, 0];
        iter::from_fn(move || {
            let next = |seat: Seat| {
                let Entry { deed, seen } = self.deeds[seat as usize].get(done[seat as usize])?;
                Some((seat, deed, done[seat.other() as usize].checked_sub(*seen)?))
            };
            let ready = Seat::ALL.into_iter().filter_map(next);
            let first = ready.min_by_key(|it| matches!(it.1, Deed::Play(_) | Deed::Choose(_)));
            first.inspect(|it| done[it.0 as usize] += 1)
        })
    }

    /// Does every deed, in a match that has just been opened.
    fn replay(&mut self) -> Result<(), Refusal> {
        // For each seat, how many deeds it has done since one of them last changed the game.
        let (mut state, mut idle) = (self.state.clone(), [0, 0]);
        for (seat, deed, unseen) in self.in_order() {
            let (moved_at, is_late) = (state.moved_at, unseen > idle[seat.other() as usize]);
            // As at a table, a deed comes to nothing if the game has changed first.
            if !is_late || matches!(deed, Deed::Resign | Deed::Name(_)) {
                let done = referee::apply(&mut state, seat, deed);
                done.or_else(|refusal| if unseen > 0 { Ok(()) } else { Err(refusal) })?;
            }
            idle[seat as usize] =
                if state.moved_at == moved_at { idle[seat as usize] + 1 } else { 0 };
        }
        self.state = state;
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
        let (seat, deed) = (self.terms.seat, request.deed);
        referee::apply(&mut self.state, seat, &deed)?;
        let seen = self.deeds[seat.other() as usize].len();
        self.deeds[seat as usize].push(Entry { deed, seen });
        Ok(())
    }

    /// What tells its match from any other.
    pub fn id(&self) -> &Token {
        &self.id
    }

    /// The match, for a [controller](crate::Controller::hear).
    pub fn update(&self) -> Update {
        let (state, seat) = (self.state.clone(), Some(self.terms.seat));
        Update { state, seat, presence: [Presence::Connected; 2], is_clock_running: false }
    }

    /// Whether this player has done something that the other is not known to have heard of.
    pub fn has_news(&self) -> bool {
        let heard = self.deeds[self.terms.seat.other() as usize].last().map_or(0, |it| it.seen);
        heard < self.deeds[self.terms.seat as usize].len()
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
        let (id, opening) = (
            self.id.as_str(),
            self.terms.opening.map_or(FREE.into(), |it| it.name().replace('-', "")),
        );
        let game = self.terms.game.to_string().replace(' ', "_");
        let deeds = self.in_order().map(|(seat, deed, unseen)| match unseen {
            0 => format!("{}-", deed_text(seat, deed)),
            _ => format!("{}_{unseen}-", deed_text(seat, deed)),
        });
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
        Deed::Choose(Choice::Offer(cell)) => cell.to_string(),
        Deed::Choose(choice) => choice.to_string(),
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
    read_seat(seat).zip(deed.or_else(|| word.parse().ok().map(Deed::Choose)))
}
