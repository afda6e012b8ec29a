//! Self-play and training, for `cargo xtask tune`. Not part of the stable interface.

mod backprop;
mod labelled_game;
mod samples;
mod self_play;
mod settings;
mod trainer;

pub use super::network::Weights;
pub use backprop::Loss;
pub use labelled_game::LabelledGame;
pub use samples::Samples;
pub use self_play::self_play;
pub use settings::Settings;
pub use trainer::Trainer;
