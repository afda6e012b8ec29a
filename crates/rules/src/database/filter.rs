//! Choosing games by what their records say.

use std::str::FromStr;

use super::Entry;
use crate::escape::quote;
use crate::{NamedOpening, Outcome, Player};

/// Words that a game must all match, in either case.
///
/// | Word | A game matches if |
/// | --- | --- |
/// | `player:ann`, `black:ann`, `white:ann` | The name of either player, of x or of o holds that text |
/// | `event:cup` | The name of its tournament does |
/// | `date:2019`, `date:2019-06..2021` | Its date starts so, or lies in that span. Either end may be left out |
/// | `opening:d4`, `opening:kagetsu` | It has that [opening](NamedOpening) |
/// | `result:black`, `result:white`, `result:draw` | It ended so |
/// | Any other | Either name, the event or the date holds it, or it names the opening |
///
/// `x` and `red` mean what `black` does, and `o` and `yellow` what `white` does.
#[derive(Clone, Debug, Default)]
pub struct Filter(Vec<Term>);

/// A word of a [`Filter`] that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {expected}", quote(word))]
pub struct FilterError {
    word: String,
    expected: &'static str,
}

#[derive(Clone, Debug)]
enum Term {
    Name(Option<Player>, String),
    Event(String),
    /// How the first and the last date start.
    Dates(String, String),
    Opening(NamedOpening),
    Result(Outcome),
    Any(String, Option<NamedOpening>),
}

impl Filter {
    pub(super) fn admits(&self, entry: &Entry) -> bool {
        let holds = |text: &str, part: &str| text.to_lowercase().contains(part);
        self.0.iter().all(|term| match term {
            Term::Name(None, part) => entry.names.iter().any(|name| holds(name, part)),
            Term::Name(Some(side), part) => holds(&entry.names[*side as usize], part),
            Term::Event(part) => holds(&entry.event, part),
            Term::Dates(first, last) => {
                let date = with_hyphens(&entry.date);
                let has_year = date.bytes().take_while(u8::is_ascii_digit).count() >= 4;
                has_year && date >= *first && (date <= *last || date.starts_with(last))
            }
            Term::Opening(opening) => entry.opening == Some(*opening),
            Term::Result(result) => entry.result == Some(*result),
            Term::Any(part, opening) => {
                opening.is_some() && entry.opening == *opening
                    || entry
                        .names
                        .iter()
                        .chain([&entry.event, &entry.date])
                        .any(|it| holds(it, part))
            }
        })
    }
}

impl FromStr for Filter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        // A space after the colon parts nothing.
        let text =
            Vec::from_iter(text.to_lowercase().split_whitespace()).join(" ").replace(": ", ":");
        let term =
            |word: &str| term(word).map_err(|expected| FilterError { word: word.into(), expected });
        text.split_whitespace().map(term).collect::<Result<_, _>>().map(Self)
    }
}

fn term(word: &str) -> Result<Term, &'static str> {
    let word = word.replace(['"', ','], "");
    let Some((key, text)) = word.split_once(':') else {
        return Ok(Term::Any(word.clone(), opening(&word)));
    };
    Ok(match (key, Player::named(key)) {
        ("player", side) | (_, side @ Some(_)) => Term::Name(side, text.into()),
        ("event", _) => Term::Event(text.into()),
        ("date", _) => {
            let (first, last) = text.split_once("..").unwrap_or((text, text));
            Term::Dates(with_hyphens(first), with_hyphens(last))
        }
        ("opening", _) => {
            Term::Opening(opening(text).ok_or("an opening is such as D4, I7 or Kagetsu")?)
        }
        ("result", _) if text == "draw" => Term::Result(Outcome::Draw),
        ("result", _) => Term::Result(Outcome::Win(
            Player::named(text).ok_or("a result is black, white or draw")?,
        )),
        _ => {
            return Err(
                "before a colon comes player, black, white, event, date, opening or result",
            );
        }
    })
}

/// PlayOK writes `2019.06.01`, and some programs `2019/06/01`.
fn with_hyphens(date: &str) -> String {
    date.replace(['.', '/'], "-")
}

/// Books write D4 as 4D too.
fn opening(word: &str) -> Option<NamedOpening> {
    NamedOpening::all().find(|opening| {
        let code = opening.code();
        let names = [opening.name(), &code, &format!("{}{}", &code[1..], &code[..1])];
        names.iter().any(|name| name.eq_ignore_ascii_case(word))
    })
}
