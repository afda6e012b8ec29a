//! The books and the weights, which are built in or else loaded when their game is chosen.

use std::sync::OnceLock;

use mnk_rules::{Player, Rule, Rules};

/// On a board of at most so many cells the prover needs no guide.
const TINY_AREA: usize = 16;

static LOADED: [OnceLock<Vec<u8>>; DataFile::ALL.len()] = [const { OnceLock::new() }; _];

/// An opening book, or the weights of a network.
///
/// They are built in. A program that has to be small, such as a web page, is compiled with `--cfg mnk_unbundled`, and
/// then has to [load](Self::load) those [of a game](Self::of) before it searches that game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataFile {
    /// The exact results of the first positions of Connect Four.
    ConnectFourBook,
    /// A win for x in gomoku.
    GomokuBook,
    /// The same where exactly five wins.
    ExactBook,
    /// The same in renju.
    RenjuBook,
    /// The weights that play every game without gravity.
    Weights,
    /// Those that guide proofs by threats.
    ProofWeights,
}

impl DataFile {
    /// Every file.
    pub const ALL: &[Self] = &[
        Self::ConnectFourBook,
        Self::GomokuBook,
        Self::ExactBook,
        Self::RenjuBook,
        Self::Weights,
        Self::ProofWeights,
    ];

    /// The files that a game is played with.
    pub fn of(rules: Rules) -> impl Iterator<Item = Self> {
        let is_wanted = move |file: &Self| match file {
            Self::ConnectFourBook => rules == Rules::CONNECT_FOUR,
            &book if Self::strategy(rules) == Some(book) => true,
            _ if rules.has_gravity() => false,
            Self::Weights => true,
            &weights => {
                let guides = |attacker| Self::proof_weights(rules, attacker) == Some(weights);
                Player::ALL.into_iter().any(guides) && rules.size().area() > TINY_AREA
            }
        };
        Self::ALL.iter().copied().filter(is_wanted)
    }

    /// The book with a winning strategy for x, if the game has one.
    pub(crate) fn strategy(rules: Rules) -> Option<Self> {
        match rules.rule() {
            _ if rules.with_rule(Rule::Freestyle) != Ok(Rules::GOMOKU) => None,
            Rule::Freestyle => Some(Self::GomokuBook),
            Rule::Exact => Some(Self::ExactBook),
            Rule::Renju => Some(Self::RenjuBook),
            _ => None,
        }
    }

    /// The weights that were trained for proofs like those that `attacker` wins this game, if any were.
    pub(crate) fn proof_weights(rules: Rules, attacker: Player) -> Option<Self> {
        // Against fouls the attacker wins in ways that only the network that plays has seen.
        (rules.k() <= 5 && !rules.variant().has_fouls(!attacker)).then_some(Self::ProofWeights)
    }

    /// A name for it. It ends in `.weights` if a search needs the file, and else in `.book` or `.guide`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ConnectFourBook => "connect4.book",
            Self::GomokuBook => "gomoku.book",
            Self::ExactBook => "exact.book",
            Self::RenjuBook => "renju.book",
            Self::Weights => "play.weights",
            Self::ProofWeights => "proofs.guide",
        }
    }

    /// Its bytes, if they are built in or have been loaded.
    pub fn contents(self) -> Option<&'static [u8]> {
        Some(match self {
            _ if cfg!(mnk_unbundled) => LOADED[self as usize].get()?,
            Self::ConnectFourBook | Self::GomokuBook | Self::ExactBook | Self::RenjuBook
                if !cfg!(feature = "books") =>
            {
                return None;
            }
            Self::ConnectFourBook => include_bytes!("../book/connect4/book.bin"),
            Self::GomokuBook => include_bytes!("../book/strategy/gomoku.bin"),
            Self::ExactBook => include_bytes!("../book/strategy/exact.bin"),
            Self::RenjuBook => include_bytes!("../book/strategy/renju.bin"),
            Self::Weights => include_bytes!("../engine/patterns/weights/play.bin"),
            Self::ProofWeights => include_bytes!("../engine/patterns/weights/proofs.bin"),
        })
    }

    /// Gives it to every [`Ai`](crate::Ai) of this program. The `bytes` are trusted as a built-in file is, so they
    /// must be its [`contents`](Self::contents) in a build of the same version.
    pub fn load(self, bytes: Vec<u8>) {
        LOADED[self as usize].get_or_init(|| bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_wants_only_its_own_files() {
        let cases = [
            ("3,3,3", "play.weights"),
            ("connect4", "connect4.book"),
            ("8,7,4+gravity", ""),
            ("gomoku", "gomoku.book play.weights proofs.guide"),
            ("renju", "renju.book play.weights proofs.guide"),
            ("14,14,5+caro", "play.weights proofs.guide"),
            ("19,19,6", "play.weights"),
        ];
        for (game, names) in cases {
            let files = Vec::from_iter(DataFile::of(game.parse().unwrap()).map(DataFile::name));
            assert_eq!(files.join(" "), names);
        }
    }
}
