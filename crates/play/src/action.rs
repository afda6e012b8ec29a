//! What a player can ask for, and why it may be refused.

use mnk_ai::{Level, Theme};
use mnk_rules::{Cell, Choice, Game, OpeningError, PlayError, Player, ReadError, Record, Rules};
use serde::{Deserialize, Serialize};

use crate::session::{Setup, TimeControl};

/// What a player can ask for. While a study lies over the game, the actions that move and step go to the study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    // The match. Where two people share a host, these are asked for by the one whose turn it is to act or to answer.
    /// Moves. Away from the end of the game that starts a variation, and in the editor it places or removes a stone.
    /// Where an opening rule asks for an offer, it is one.
    Play(Cell),
    /// Makes the choice that an opening rule asks for.
    Choose(Choice),
    /// Takes back one's last move, or a wrong answer to a puzzle. A person elsewhere has to agree.
    Undo,
    /// Gives the game up.
    Resign,
    /// Offers a draw. The AI answers at once.
    OfferDraw,
    /// Starts the next game, with the colours exchanged. A person elsewhere has to agree.
    Rematch,
    /// Accepts or declines the other side's offer.
    Answer(bool),
    /// Names the person who plays a side. A blank name is no name.
    Name(Player, String),

    // Changes that need nobody's consent, and so are refused while a seat is held elsewhere.
    /// Replays what [`Undo`](Self::Undo) took back.
    Redo,
    /// Makes the variation on show the game.
    Promote,
    /// Deletes the move on show and all that follows it, or clears the editor's board. A host asks first.
    Delete,
    /// Goes on with the game after so many moves of the line on show, with a person to move.
    RetryFrom(usize),
    /// Has the AI make one move, for whichever side.
    LetAiMove,
    /// Has the AI stop thinking, and play the best move that it has.
    MoveNow,
    /// Has the AI play at this level, in a rematch if the game is over.
    PlayAt(Level),
    /// Sets both clocks afresh, or removes them.
    SetClock(Option<TimeControl>),
    /// Stops or starts the clocks, or a game of AI against AI.
    TogglePause,

    // Looking around, which is no part of the match.
    /// Shows the position after so many moves of the line on show, or the step with this index.
    GoTo(usize),
    /// Goes from what is on show to something near it.
    Step(Stride),
    /// Shows one of the moves that the tree has at a fork.
    TakeBranch {
        /// The number of moves before the fork.
        ply: usize,
        /// Which of its moves.
        index: usize,
    },
    /// Shows the next of the moves at the nearest fork, the next puzzle, or the next algorithm's search.
    Next,
    /// Has the next move start a variation, even at the end of the game. A puzzle is opened as a record, with its solution.
    Explore,
    /// Shows the end of the game again.
    ReturnToGame,
    /// Replaces the comment on the position on show.
    Comment(String),
    /// Draws on a cell of that position: `h8 A` a label, and `h8 circle`, `square`, `triangle` or `cross` a shape. `h8`
    /// alone clears the cell.
    Draw(String),
    /// Has the host keep the board on show as a picture.
    Picture,
    /// Shows or hides the numbers of the moves on the board.
    ToggleNumbers,
    /// Has the AI and the clocks wait while the host covers the board, or go on. A person elsewhere does not wait.
    Hold(bool),

    // The AI's help, which waits for the end of a game with a person elsewhere.
    /// Asks for a good move and its reason, or what to choose in an opening. In a puzzle it nudges, and then tells.
    Hint,
    /// Analyses this position, unless that has been done.
    Analyze,
    /// Analyses it again for longer, asks for longer puzzles, or replays a deeper search.
    Deepen,
    /// Asks for shorter puzzles, or replays a shallower search.
    Shorten,
    /// Starts or stops analysing every position on show.
    ShowValues(bool),
    /// Starts or stops telling what is proved.
    ToggleVerdicts,
    /// Starts or stops showing what the [listed games](Topic::Games) played in the position on show.
    ToggleExplorer,
    /// Shows a puzzle's solution on the board, or shows or hides how a review's move is punished.
    ShowLine,

    // Studies, each of which lies over the game or over another study.
    /// Reviews the line on show.
    Review,
    /// Writes the finished review into the game.
    Annotate,
    /// Poses the finished review's poor moves as puzzles.
    PractiseMistakes,
    /// Poses forced wins.
    Puzzles {
        /// On this board.
        rules: Rules,
        /// Of so many moves, or else as the player's progress suggests.
        moves: Option<u32>,
        /// Of this kind.
        theme: Theme,
    },
    /// Starts the lesson with this index in their list.
    Lesson(usize),
    /// Shows how a game is played.
    ShowRules(Rules),
    /// Shows a list.
    List(Topic),
    /// Opens the row with this index of the list on show.
    Pick(usize),
    /// Narrows the listed games to those that pass this [filter](mnk_rules::database::Filter).
    Filter(String),
    /// Replays minimax's search of the position on show, step by step.
    Replay,
    /// Shows the next pairing of the replayed position, or after the last the search again.
    NextPairing,
    /// Has the host keep the replayed tree as a picture, with its values left for a pupil to fill in.
    BlankTree,
    /// Sets up a position, starting from the one on show.
    Edit,
    /// Takes a stone off the editor's board: under gravity, the top one of this cell's column.
    Remove(Cell),
    /// Gives the turn in the editor to the other side.
    Pass,
    /// Puts the game aside while the next is chosen, and finds out what perfect play gives on this board.
    Consider(Rules),
    /// Ends the study on show.
    Leave,

    // Other games.
    /// Starts a game, and keeps its choices for the next start.
    Start(Setup),
    /// Starts a game from a position, between the same players.
    StartFrom(Box<Game>),
    /// Opens a position or a record in any format. Moves that name no game are on the board on show.
    Paste(String),
    /// Opens a game that the host has kept.
    Open {
        /// The game, which is serialised as SGF.
        #[serde(with = "crate::sgf")]
        record: Box<Record>,
        /// Whether it is from an autosave, which is then its only copy.
        is_autosave: bool,
    },
    /// Tells that the host has saved [the game](crate::Controller::game_to_save) by name.
    MarkSaved,
}

impl Action {
    /// Whether it is one of those that are a player's part in the match.
    pub(crate) fn is_of_match(&self) -> bool {
        use Action::*;
        let is_offer = matches!(self, Undo | OfferDraw | Rematch | Answer(_));
        is_offer || matches!(self, Play(_) | Choose(_) | Resign | Name(..))
    }
}

/// What a [list](Action::List) is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The lessons.
    Lessons,
    /// The themes of a game's puzzles.
    Themes(Rules),
    /// The puzzles of a sheet to print, as they are made. The sheet then goes to the host as a [file](crate::Effect::File).
    Sheet(Rules, Theme),
    /// The games of the collection that is open, or else the player's own.
    Games,
    /// The 26 openings of renju.
    Openings,
    /// Each side's wins by fours and by threats in the position on show.
    Wins,
}

/// How far a [step](Action::Step) goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stride {
    /// One move or step back.
    Back,
    /// One move or step on.
    Forward,
    /// To a review's last mistake before this move, or back in a search without going deeper.
    SkipBack,
    /// The same, forwards.
    SkipForward,
    /// To where a search has finished the position on show.
    Out,
    /// To a search's next cut-off.
    CutOff,
}

/// Why nothing was done. It displays as a sentence for the player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The rules do not allow the move.
    #[error("{0}.")]
    Illegal(#[from] PlayError),
    /// The opening rule does not allow it.
    #[error("Not now: {0}.")]
    Opening(#[from] OpeningError),
    /// It is the turn of the AI.
    #[error("It is the AI's turn.")]
    AiTurn,
    /// It is the turn of another person.
    #[error("It is not your turn.")]
    NotYourTurn,
    /// That would need the other side, or would be unfair to it.
    #[error("That cannot be done in a game with a person elsewhere.")]
    NotAllowed,
    /// The action has no meaning for what is on show.
    #[error("That cannot be done here.")]
    NotHere,
    /// The AI's help was asked for in a match with a person elsewhere.
    #[error("The AI helps nobody until this game is over.")]
    NoHelp,
    /// A pasted text is neither a position nor a record.
    #[error("The pasted text is not opened: {0}.")]
    NotRead(#[from] ReadError),
    /// Any other reason.
    #[error("{0}")]
    Other(String),
}

/// Refuses an action, in these words.
pub(crate) fn refuse<T>(sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Other(sentence.into()))
}
