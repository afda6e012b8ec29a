//! Where in a file one game lies.

use std::ops::Range;

use encoding_rs::Encoding;

use super::error::Place;

pub(super) struct Part {
    pub(super) span: Range<usize>,
    /// Where the span starts.
    pub(super) place: Place,
    /// The encoding that the game names for itself.
    pub(super) label: Option<&'static Encoding>,
}

impl Part {
    pub(super) fn new(span: Range<usize>, place: Place) -> Self {
        Self { span, place, label: None }
    }
}

/// Each line of `text`, which starts on line `first`, with its number and its offset.
pub(super) fn lines(
    text: &str,
    first: usize,
) -> impl Iterator<Item = (usize, usize, &str)> + Clone {
    (first..).zip(text.split_terminator('\n')).scan(0, |next, (number, line)| {
        let offset = std::mem::replace(next, *next + line.len() + 1);
        Some((number, offset, line))
    })
}
