//! The books and the weights, which are built in or else loaded when their game is chosen.

use std::sync::OnceLock;

use mnk_rules::{Player, Rules};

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
    /// The weights that play lines of up to five.
    ShortLines,
    /// Those that play longer lines.
    LongLines,
    /// Those that play renju.
    Renju,
    /// Those that guide proofs by threats.
    Proofs,
}

impl DataFile {
    /// Every file.
    pub const ALL: &[Self] = &[
        Self::ConnectFourBook,
        Self::GomokuBook,
        Self::ShortLines,
        Self::LongLines,
        Self::Renju,
        Self::Proofs,
    ];

    /// The files that a game is played with.
    pub fn of(rules: Rules) -> impl Iterator<Item = Self> {
        let is_wanted = move |file: &Self| match file {
            Self::ConnectFourBook => rules == Rules::CONNECT_FOUR,
            Self::GomokuBook => rules == Rules::GOMOKU,
            _ if rules.has_gravity() => false,
            Self::Proofs => Self::guides_proofs(rules) && rules.size().area() > TINY_AREA,
            &weights => weights == Self::weights(rules),
        };
        Self::ALL.iter().copied().filter(is_wanted)
    }

    pub(crate) fn weights(rules: Rules) -> Self {
        match rules.k() {
            5 if rules.variant().has_fouls(Player::X) => Self::Renju,
            ..=5 => Self::ShortLines,
            _ => Self::LongLines,
        }
    }

    /// Whether [`Proofs`](Self::Proofs) was trained for games like this.
    pub(crate) fn guides_proofs(rules: Rules) -> bool {
        rules.k() <= 5 && !rules.variant().has_fouls(Player::X)
    }

    /// A name for it. That of a book, which a search can do without, ends in `.book`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ConnectFourBook => "connect4.book",
            Self::GomokuBook => "gomoku.book",
            Self::ShortLines => "short-lines.weights",
            Self::LongLines => "long-lines.weights",
            Self::Renju => "renju.weights",
            Self::Proofs => "proofs.weights",
        }
    }

    /// Its bytes, if they are built in or have been loaded.
    pub fn contents(self) -> Option<&'static [u8]> {
        Some(match self {
            _ if cfg!(mnk_unbundled) => LOADED[self as usize].get()?,
            Self::ConnectFourBook | Self::GomokuBook if !cfg!(feature = "books") => return None,
            Self::ConnectFourBook => include_bytes!("../book/connect4/book.bin"),
            Self::GomokuBook => include_bytes!("../book/gomoku/book.bin"),
            Self::ShortLines => include_bytes!("../engine/patterns/weights/short-lines.bin"),
            Self::LongLines => include_bytes!("../engine/patterns/weights/long-lines.bin"),
            Self::Renju => include_bytes!("../engine/patterns/weights/renju.bin"),
            Self::Proofs => include_bytes!("../engine/patterns/weights/proofs.bin"),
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
            ("gomoku", "gomoku.book short-lines.weights proofs.weights"),
            ("renju", "renju.weights"),
            ("19,19,6", "long-lines.weights"),
        ];
        for (game, names) in cases {
            let files = Vec::from_iter(DataFile::of(game.parse().unwrap()).map(DataFile::name));
            assert_eq!(files.join(" "), names);
        }
    }
}
