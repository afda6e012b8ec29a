//! What one screen asks of the whole.

use crate::play::store::Entry;

pub(super) enum Effect {
    Notice(String),
    Retry(usize),
    Open(Box<Entry>),
    Delete(Box<Entry>),
    MoveNow,
    Leave,
}
