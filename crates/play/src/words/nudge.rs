//! Hints that say what to look for, and name no cell.

use mnk_ai::{Hint, Reason};

pub(crate) fn to_defend(opponent: &str) -> String {
    format!("First find what {opponent} would play, if it were that side's turn.")
}

/// What kind of move the `hint` is for.
pub(crate) fn towards(hint: &Hint, opponent: &str) -> String {
    let kind = |reason: &Reason| {
        Some(match reason {
            Reason::WinsNow => "wins at once".into(),
            Reason::Blocks(_) | Reason::Encloses(_) | Reason::Stops(_) => {
                format!("stops a threat of {opponent}")
            }
            Reason::PreventsFork | Reason::Prevents(..) => {
                format!("stops a double threat of {opponent}")
            }
            Reason::Makes(threat) => format!("makes {threat}"),
            Reason::Prepares(threat, _) => format!("prepares {threat}"),
            Reason::Threatens(cells) if cells.len() > 1 => "makes two threats at once".into(),
            Reason::Threatens(_) => "makes a threat, and so forces the reply".into(),
            Reason::PreparesFork => "prepares two threats at once".into(),
            Reason::StacksThreats(..) => "stacks two threats in one column".into(),
            Reason::ThreatensLater(_) => "makes a threat that cannot be played yet".into(),
            Reason::LeavesNoSafeMove => format!("leaves {opponent} no safe move"),
            Reason::OnlySafeMove => "makes no line".into(),
            _ => return None,
        })
    };
    let kind: Option<String> = hint.reasons().iter().find_map(kind);
    format!(
        "Look for a move that {}.",
        kind.as_deref().unwrap_or("is quiet, and threatens nothing yet")
    )
}
