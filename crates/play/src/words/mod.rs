//! How rules, values and judgements are put into words, the same wherever they are shown.

pub mod forcing;
pub mod grade;
pub mod lines;
pub(crate) mod nudge;
pub mod phrases;
