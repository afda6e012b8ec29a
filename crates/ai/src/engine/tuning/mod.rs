//! Self-play and training, for `cargo xtask tune`. Not part of the stable interface.

mod backprop;
mod course;
mod lesson;
mod samples;
mod self_play;
mod trainer;

pub use super::network::Weights;

pub use course::Course;
pub use lesson::Lesson;
pub use samples::Samples;
pub use self_play::self_play;
pub use trainer::{Loss, Trainer};
