//! What one screen asks of the whole.

use mnk_rules::Game;

use super::dialog::Dialog;
use crate::play::store::Entry;

pub(super) enum Effect {
    Notice(String),
    Show(Dialog),
    Retry(usize),
    StartFrom(Box<Game>),
    Open(Entry),
    Delete(Entry),
    MoveNow,
    Leave,
}
