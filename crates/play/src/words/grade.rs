//! How good a reviewed move was, and the words for it.

use mnk_ai::{Judgement, Reason, Review, ReviewedMove, Value};
use mnk_rules::{Cell, Pieces};
use serde::{Deserialize, Serialize};

use super::phrases::{self, percent};

/// The moves of a punishment that are told.
const LINE_LENGTH: usize = 9;

/// The sign that chess books would put after the move.
pub fn annotation(reviewed: &ReviewedMove) -> &'static str {
    match Grade::of(reviewed) {
        Grade::Mistake => "??",
        Grade::Blunder => "?",
        Grade::LooksBad | Grade::LooksWeak | Grade::LooksTooLate => "?!",
        _ => "",
    }
}

/// How good a move was, in the plainest words. Only what is proved is stated without "looks".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// It keeps a win or a draw.
    Good,
    /// It gives one up.
    Mistake,
    /// It overlooks a win or a threat that is plain to see, though it is not proved to change the result.
    Blunder,
    /// The game was lost before it.
    TooLate,
    /// It loses, and the AI saw nothing better.
    LooksTooLate,
    /// It is the AI's choice.
    LooksBest,
    /// It seems to give away little.
    LooksGood,
    /// It seems to give away a tenth of a win or more.
    LooksWeak,
    /// It seems to give away much, or to lose.
    LooksBad,
    /// No search has judged it.
    Unknown,
}

impl Grade {
    pub(crate) fn of(reviewed: &ReviewedMove) -> Self {
        match (reviewed.judgement(), reviewed.expectation_before().and(reviewed.expectation())) {
            (Judgement::Mistake, _) => Self::Mistake,
            _ if reviewed.overlooked().is_some() => Self::Blunder,
            (Judgement::Sound, _) if reviewed.after() == Some(Value::Loss) => Self::TooLate,
            (Judgement::Sound, _) => Self::Good,
            _ if reviewed.choice() == Some(reviewed.cell()) => match reviewed.after() {
                Some(Value::Loss) => Self::LooksTooLate,
                _ => Self::LooksBest,
            },
            (Judgement::Doubtful, _) => Self::LooksBad,
            _ if reviewed.instead().is_some() => Self::LooksWeak,
            (_, Some(_)) => Self::LooksGood,
            (_, None) => Self::Unknown,
        }
    }

    /// Whether no move is known or thought to be clearly better.
    pub(crate) fn is_good(self) -> bool {
        !matches!(
            self,
            Self::Mistake | Self::Blunder | Self::LooksWeak | Self::LooksBad | Self::Unknown
        )
    }

    fn words(self) -> &'static str {
        match self {
            Self::Good => "is good",
            Self::Mistake => "is a mistake",
            Self::Blunder => "is a blunder",
            Self::TooLate => "comes too late",
            Self::LooksTooLate => "seems to come too late",
            Self::LooksBest => "looks best",
            Self::LooksGood => "looks good",
            Self::LooksWeak => "looks weak",
            Self::LooksBad => "looks bad",
            Self::Unknown => "is not judged",
        }
    }
}

/// Whether a move was good and why, as the rest of a sentence that starts with its cell.
pub(crate) fn comment(reviewed: &ReviewedMove, pieces: Pieces) -> String {
    let words = Grade::of(reviewed).words();
    effect(reviewed, pieces).map_or(words.to_owned(), |effect| format!("{words}: it {effect}"))
}

/// Whether a move was good, why, and what was better, as the rest of a sentence that starts with its cell.
pub fn judgement(reviewed: &ReviewedMove, pieces: Pieces) -> String {
    comment(reviewed, pieces) + &advice(reviewed)
}

/// What a poor move allowed, the line that punishes it, and what the better move does, in the words of a hint.
pub fn explanation(reviewed: &ReviewedMove, pieces: Pieces) -> Option<String> {
    let allowed = reviewed.allows().map(|it| phrases::capitalized(&it.in_words(pieces)) + ".");
    let line = punishment(reviewed);
    let line =
        (line.len() > 1).then(|| format!("The line: {}.", phrases::cells(line.iter().copied())));
    let merits = Vec::from_iter(reviewed.merits().iter().map(|it| it.in_words(pieces))).join("; ");
    let better = reviewed
        .instead()
        .filter(|_| !merits.is_empty())
        .map(|it| format!("Better: {it} ({merits})."));
    let sentences = Vec::from_iter([allowed, line, better].into_iter().flatten());
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// The moves that follow a poor move, from the answer to it.
pub fn punishment(reviewed: &ReviewedMove) -> &[Cell] {
    let replies = reviewed.allows().map_or(&[][..], |_| reviewed.replies());
    &replies[..replies.len().min(LINE_LENGTH)]
}

/// What a move did: "turns a draw into a loss".
fn effect(reviewed: &ReviewedMove, pieces: Pieces) -> Option<String> {
    let (grade, player) = (Grade::of(reviewed), pieces.name(reviewed.player()));
    let percents =
        [reviewed.expectation_before(), reviewed.expectation()].map(|it| it.map(percent));
    Some(match (grade, reviewed.before(), reviewed.after(), percents) {
        (Grade::Blunder, ..) if reviewed.merits() == [Reason::WinsNow] => {
            "passes over a win at once".to_owned()
        }
        (Grade::Blunder, Some(Value::Loss), ..) => "loses sooner than it has to".to_owned(),
        (Grade::Blunder, ..) => "overlooks a threat".to_owned(),
        (Grade::TooLate, ..) => "loses, as every move does".to_owned(),
        (Grade::Good, _, Some(after), _) => format!("keeps the {after}"),
        (_, Some(before), Some(after), _) => format!("turns a {before} into a {after}"),
        (_, _, Some(Value::Loss), _) => "loses by force".to_owned(),
        (_, _, Some(after), _) => format!("leads to a {after}"),
        (Grade::LooksWeak | Grade::LooksBad, Some(Value::Win), ..) => {
            "may let a forced win slip".to_owned()
        }
        (Grade::LooksWeak | Grade::LooksBad, _, _, [Some(before), Some(after)]) => {
            format!("takes {player} from {before}% to {after}%")
        }
        (.., [_, after]) => format!("leaves {player} at {}%", after?),
    })
}

/// "; b2 holds the draw", or nothing if no move was better.
fn advice(reviewed: &ReviewedMove) -> String {
    match (reviewed.instead(), Grade::of(reviewed), reviewed.before()) {
        (None, ..) | (_, Grade::Blunder, _) => String::new(),
        (Some(better), _, Some(Value::Win)) => format!("; {better} wins"),
        (Some(better), Grade::Mistake, _) => format!("; {better} holds the draw"),
        (Some(better), ..) => format!("; the AI prefers {better}"),
    }
}

/// The one sentence that sums a game up.
pub fn summary(review: &Review) -> String {
    let all_proved = review.moves().iter().all(|m| m.before().is_some() && m.after().is_some());
    let pieces = Pieces::of(review.game().rules());
    let summary = match review.turning_point() {
        Some(index) => {
            let turn = &review.moves()[index];
            let (player, cell) = (pieces.name(turn.player()), turn.cell());
            let turned =
                if turn.judgement() == Judgement::Mistake { "turned" } else { "seems to turn" };
            let effect = effect(turn, pieces).unwrap_or_default() + &advice(turn);
            format!("The game {turned} on move {}: {player}'s {cell} {effect}.", index + 1)
        }
        None if review.moves().is_empty() => "There are no moves to review.".to_owned(),
        None if review.moves().iter().any(|it| it.overlooked().is_some()) => {
            "No move is known to have changed the result, but there are blunders.".to_owned()
        }
        None if all_proved => "No move changed the result: both sides played perfectly.".to_owned(),
        None => "No mistake was found, though not every position was proved.".to_owned(),
    };
    let source = review.source().map(|source| format!(" Some values come from the {source}."));
    summary + &source.unwrap_or_default()
}
