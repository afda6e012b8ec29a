//! What a host shows. It has every word and every mark, so that drawing it takes no rule.

mod board;
mod buttons;
mod explorer;
mod game;
mod list;
mod puzzle;
mod replay;
mod review;
mod rules;

use mnk_ai::Value;
use mnk_rules::{Pieces, Player, Position, Rules};
use serde::{Deserialize, Serialize};

pub use self::board::{Board, Label, Moves};
pub use self::buttons::Button;
pub use self::explorer::Explorer;
pub use self::game::{BestLine, Fork, GameView, Phase, PlayerView, Verdict};
pub use self::list::{ListView, Row};
pub use self::puzzle::{PuzzleStage, PuzzleView};
pub use self::replay::{FrameView, ReplayView};
pub use self::review::ReviewView;
pub use self::rules::{Figure, RulesView};
use crate::games::Games;
use crate::results::Results;
use crate::search::ProvedValue;
use crate::state::GameState;
use crate::study::Study;
use crate::words::phrases;

/// All that is on show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// The rules: "15x15, 5 in a row wins".
    pub title: String,
    /// A word or two for what is going on, unless it is simply a game: "paused", "review".
    pub mode: String,
    /// The board.
    pub board: Board,
    /// What goes with it.
    pub scene: Scene,
}

/// The game, or the study that lies over it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    /// The game.
    Game(Box<GameView>),
    /// The choice of the next game, and what perfect play gives on its board once a search has tried to find out.
    Setup(Option<BoardValue>),
    /// A review.
    Review(ReviewView),
    /// A puzzle.
    Puzzle(Box<PuzzleView>),
    /// A list to choose from.
    List(ListView),
    /// How a game is played.
    Rules(RulesView),
    /// Minimax's search, once it has run.
    Replay(Option<ReplayView>),
    /// A position being set up. Its side to move is the one whose stones are placed.
    Editor,
}

/// What perfect play gives on an empty board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoardValue {
    /// For x, if it is proved.
    pub value: Option<Value>,
    /// "x wins", "a draw" or "unknown".
    pub claim: String,
    /// How that is known, or why it is not.
    pub ground: String,
}

impl View {
    pub(crate) fn new(
        state: &GameState,
        study: Option<&Study>,
        games: &Games,
        results: &Results,
    ) -> Self {
        let (mode, board, scene) = match study {
            None => game::view(state, games, results),
            Some(&Study::Setup { rules, value }) => setup(rules, value),
            Some(Study::Review(review)) => review::view(review, state.shows_numbers),
            Some(Study::Puzzles(puzzles)) => puzzle::view(puzzles, results),
            Some(Study::List(list)) => list::view(list, games, results),
            Some(&Study::Rules(rules)) => rules::view(rules),
            Some(Study::Replay(replay)) => replay::view(replay),
            Some(Study::Editor(position)) => {
                let keys = |cell| Label::key(position.rules(), cell);
                ("setting up", Board::new(position, None).with_labels(keys), Scene::Editor)
            }
        };
        Self { title: phrases::rules(board.position.rules()), mode: mode.into(), board, scene }
    }

    /// The game, unless a study lies over it.
    pub fn game(&self) -> Option<&GameView> {
        if let Scene::Game(game) = &self.scene { Some(game) } else { None }
    }
}

/// The mode, the board and the scene.
type Parts = (&'static str, Board, Scene);

fn setup(rules: Rules, proof: Option<Option<ProvedValue>>) -> Parts {
    let value = proof.map(|proof| BoardValue {
        value: proof.map(|proof| proof.value),
        claim: proof.map_or("unknown".into(), |it| {
            phrases::proved(Player::X, it.value, None, Pieces::of(rules))
        }),
        ground: String::from(match proof {
            None => "no proof in time, so the AI may be beaten",
            Some(ProvedValue { source: Some(_), .. }) => "from the opening book",
            Some(_) => "proved just now",
        }),
    });
    ("new game", Board::new(&Position::new(rules), None), Scene::Setup(value))
}
