//! What a player can ask of a game, and why it may be refused.

use mnk_ai::{Level, Review};
use mnk_rules::{Cell, Game, PlayError, Player, Record};

use super::session::{Choice, Setup, TimeControl};
use super::store::{Entry, StoreError};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'a> {
    Play(Cell),
    /// Takes a side in a swap2 opening, or leaves that to the opener.
    Choose(Choice),
    Undo,
    Redo,
    /// Shows the position after so many moves of the line on show.
    GoTo(usize),
    /// Shows one of the moves that the tree has after `ply` moves.
    TakeBranch {
        ply: usize,
        index: usize,
    },
    /// Shows the next of the moves at the nearest fork.
    NextBranch,
    /// Has the next move start a variation, even at the end of the game.
    Explore,
    ReturnToGame,
    /// Makes the variation on show the game.
    Promote,
    /// Deletes the move on show and all that follows it. An interface asks first.
    Delete,
    Comment(&'a str),
    /// Writes a review of the line on show into it.
    Annotate(&'a Review),
    /// Goes on with the game after so many moves of the line on show, with a person to move.
    RetryFrom(usize),
    /// Has the AI make one move, for whichever side.
    LetAiMove,
    Hint,
    /// Analyses this position, unless that has been done.
    Analyze,
    /// Analyses it again, for longer.
    Deepen,
    ShowValues(bool),
    ToggleVerdicts,
    /// Stops or starts the clocks, or a game of AI against AI.
    TogglePause,
    Name(Player, &'a str),
    SetClock(Option<TimeControl>),
    Resign,
    /// Ends the game in a draw. An interface asks a second person first; the AI decides here.
    AgreeDraw,
    Rematch,
    /// Has the AI play at this level, in a rematch if the game is over.
    PlayAt(Level),
    /// Starts a game, and keeps its choices for the next start.
    Start(Setup),
    /// Starts a game from a position, between the same players.
    StartFrom(&'a Game),
    Open(&'a Entry),
    OpenNamed(&'a str),
    /// Opens a record that is in no file.
    OpenRecord(&'a Record),
}

/// Why nothing was done, as a sentence for the player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("It is the AI's turn.")]
    AiTurn,
    #[error("{0}.")]
    Illegal(#[from] PlayError),
    #[error("{0}.")]
    Forbidden(String),
    #[error("A side has to be chosen first.")]
    SideNotChosen,
    #[error("There is no such choice now.")]
    NoChoice,
    #[error("There is no move to {0}.")]
    NoMoveTo(&'static str),
    #[error("This line has no variations. Step back and move to start one.")]
    NoFork,
    #[error("This line is the game already.")]
    NotInVariation,
    #[error("No move can be made in that position.")]
    Finished,
    #[error("No person has a game in progress.")]
    NobodyPlaying,
    #[error("The AI declines the draw.")]
    DrawDeclined,
    #[error("There is no clock to pause.")]
    NothingToPause,
    #[error("Not opened: {0}.")]
    NotOpened(StoreError),
    #[error("Not saved: {0}.")]
    NotSaved(StoreError),
}
