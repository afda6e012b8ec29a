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
    /// The weights that play lines of up to five.
    ShortLines,
    /// Those that play longer lines.
    LongLines,
    /// Those that play renju.
    Renju,
    /// Those that guide proofs by threats.
    Proofs,
    /// Those that guide the proofs that x wins under renju.
    RenjuProofs,
    /// Those that guide proofs under caro.
    CaroProofs,
}

impl DataFile {
    /// Every file.
    pub const ALL: &[Self] = &[
        Self::ConnectFourBook,
        Self::GomokuBook,
        Self::ExactBook,
        Self::RenjuBook,
        Self::ShortLines,
        Self::LongLines,
        Self::Renju,
        Self::Proofs,
        Self::RenjuProofs,
        Self::CaroProofs,
    ];

    /// The files that a game is played with.
    pub fn of(rules: Rules) -> impl Iterator<Item = Self> {
        let is_wanted = move |file: &Self| match file {
            Self::ConnectFourBook => rules == Rules::CONNECT_FOUR,
            &book if Self::strategy(rules) == Some(book) => true,
            _ if rules.has_gravity() => false,
            &weights if weights == Self::weights(rules) => true,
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

    pub(crate) fn weights(rules: Rules) -> Self {
        match rules.k() {
            5 if rules.variant().has_fouls(Player::X) => Self::Renju,
            ..=5 => Self::ShortLines,
            _ => Self::LongLines,
        }
    }

    /// The weights that were trained for proofs like those that `attacker` wins this game, if any were.
    pub(crate) fn proof_weights(rules: Rules, attacker: Player) -> Option<Self> {
        match rules.rule() {
            _ if rules.k() > 5 => None,
            // o wins by fouls, of which only the network that plays renju knows.
            Rule::Renju if attacker == Player::O => None,
            Rule::Renju => Some(Self::RenjuProofs),
            Rule::Caro | Rule::FreeCaro => Some(Self::CaroProofs),
            _ => Some(Self::Proofs),
        }
    }

    /// A name for it. It ends in `.weights` if a search needs the file, and else in `.book` or `.guide`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ConnectFourBook => "connect4.book",
            Self::GomokuBook => "gomoku.book",
            Self::ExactBook => "exact.book",
            Self::RenjuBook => "renju.book",
            Self::ShortLines => "short-lines.weights",
            Self::LongLines => "long-lines.weights",
            Self::Renju => "renju.weights",
            Self::Proofs => "proofs.guide",
            Self::RenjuProofs => "renju-proofs.guide",
            Self::CaroProofs => "caro-proofs.guide",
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
            Self::ShortLines => include_bytes!("../engine/patterns/weights/short-lines.bin"),
            Self::LongLines => include_bytes!("../engine/patterns/weights/long-lines.bin"),
            Self::Renju => include_bytes!("../engine/patterns/weights/renju.bin"),
            Self::Proofs => include_bytes!("../engine/patterns/weights/proofs.bin"),
            Self::RenjuProofs => include_bytes!("../engine/patterns/weights/renju-proofs.bin"),
            Self::CaroProofs => include_bytes!("../engine/patterns/weights/caro-proofs.bin"),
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
            ("3,3,3", "short-lines.weights"),
            ("connect4", "connect4.book"),
            ("8,7,4+gravity", ""),
            ("gomoku", "gomoku.book short-lines.weights proofs.guide"),
            ("renju", "renju.book renju.weights renju-proofs.guide"),
            ("14,14,5+caro", "short-lines.weights caro-proofs.guide"),
            ("19,19,6", "long-lines.weights"),
        ];
        for (game, names) in cases {
            let files = Vec::from_iter(DataFile::of(game.parse().unwrap()).map(DataFile::name));
            assert_eq!(files.join(" "), names);
        }
    }
}
