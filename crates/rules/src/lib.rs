//! Win detection and game state.
