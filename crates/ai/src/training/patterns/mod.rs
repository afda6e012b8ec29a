//! The weights of the engine for open boards, from its own games.
//!
//! [`self_play()`] makes the games, [`train`] fits the weights to them, and [`duel()`] tries the result.

mod backprop;
mod duel;
mod purpose;
mod samples;
mod self_play;
mod tables;
mod trainer;

pub use self::backprop::Loss;
pub use self::duel::duel;
pub use self::purpose::Purpose;
pub use self::self_play::{LabelledGame, self_play};
pub use self::trainer::train;
pub use crate::engine::patterns::network::Weights;
