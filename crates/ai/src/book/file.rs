//! The books' files, which are built in or else loaded when they are wanted.

use std::sync::OnceLock;

use mnk_rules::Rules;

static LOADED: [OnceLock<Vec<u8>>; Book::ALL.len()] = [const { OnceLock::new() }; _];

/// An opening book.
///
/// With the `books` feature every book is built in. A program that has to be small, such as a web page, can leave them
/// out and [load](Self::load) one when its game is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Book {
    /// The exact results of the first positions of Connect Four.
    ConnectFour,
    /// A win for x in gomoku.
    Gomoku,
}

/// A file that is not this version's copy of a [`Book`].
#[derive(Debug, thiserror::Error)]
#[error("the file is not this version's opening book")]
#[non_exhaustive]
pub struct WrongBook;

impl Book {
    /// Every book.
    pub const ALL: &[Self] = &[Self::ConnectFour, Self::Gomoku];

    /// The book of a game, if it has one.
    pub fn of(rules: Rules) -> Option<Self> {
        match rules {
            Rules::CONNECT_FOUR => Some(Self::ConnectFour),
            Rules::GOMOKU => Some(Self::Gomoku),
            _ => None,
        }
    }

    /// The name of its game: `connect4` or `gomoku`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ConnectFour => "connect4",
            Self::Gomoku => "gomoku",
        }
    }

    /// Its file, if that is built in or has been loaded.
    pub fn file(self) -> Option<&'static [u8]> {
        match self {
            _ if !cfg!(feature = "books") => LOADED[self as usize].get().map(Vec::as_slice),
            Self::ConnectFour => Some(include_bytes!("connect4/book.bin")),
            Self::Gomoku => Some(include_bytes!("gomoku/book.bin")),
        }
    }

    /// Gives the book to every [`Ai`](crate::Ai) of this program.
    ///
    /// # Errors
    ///
    /// If `file` is not what [`file`](Self::file) gives in a build of this version with the `books` feature.
    pub fn load(self, file: Vec<u8>) -> Result<(), WrongBook> {
        if crc32fast::hash(&file) != self.checksum() {
            return Err(WrongBook);
        }
        LOADED[self as usize].get_or_init(|| file);
        Ok(())
    }

    /// What a book says counts as proved, so only the file that the tests have checked is taken.
    fn checksum(self) -> u32 {
        match self {
            Self::ConnectFour => 0xf4ce_f243,
            Self::Gomoku => 0xc212_a77c,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_book_itself_is_loaded() {
        for &book in Book::ALL {
            let mut file = book.file().unwrap().to_vec();
            assert_eq!(crc32fast::hash(&file), book.checksum(), "{book:?} has a new checksum");
            book.load(file.clone()).unwrap();
            file[1000] ^= 1;
            assert!(book.load(file).is_err());
        }
    }
}
