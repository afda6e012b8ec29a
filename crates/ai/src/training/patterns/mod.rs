//! The weights of the engine for open boards, from self-play.

mod backprop;
mod labelled_game;
mod samples;
mod self_play;
mod settings;
mod trainer;

pub use self::backprop::Loss;
pub use self::labelled_game::LabelledGame;
pub use self::samples::Samples;
pub use self::self_play::self_play;
pub use self::settings::Settings;
pub use self::trainer::Trainer;
pub use crate::engine::patterns::Weights;
