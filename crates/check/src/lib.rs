#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod checker;
mod claim;
mod error;
mod follow_up;
mod foul;
mod misere;
mod pairing;
mod peel;
mod position;
mod reader;
mod set;
mod state;
mod verdict;
mod zone;

use std::collections::HashSet;
use std::io::BufRead;

use checker::Checker;
pub use claim::{Claim, Value};
pub use error::Error;
use reader::Reader;

/// Checks a certificate, and returns the claim that it proves.
///
/// # Errors
///
/// If `input` cannot be read, is not a certificate, or does not prove its claim by itself.
pub fn check(input: impl BufRead) -> Result<Claim, Error> {
    check_with(input, &HashSet::new())
}

/// Like [`check`], for a certificate that may rest on `premises`. Its claim is true if they are.
///
/// A premise has to be about a position with more stones than the claim's. So if each of a set of certificates is
/// accepted with the claims of the whole set as premises, all of them are true.
///
/// # Errors
///
/// As for [`check`], and if the certificate needs a premise that is not given.
pub fn check_with(mut input: impl BufRead, premises: &HashSet<Claim>) -> Result<Claim, Error> {
    check_dyn(&mut input, premises)
}

/// Not generic, so that the checker is compiled once, here, and not again in each crate that calls it.
fn check_dyn(input: &mut dyn BufRead, premises: &HashSet<Claim>) -> Result<Claim, Error> {
    let claim = Claim::read(&mut *input)?;
    let (position, value) = (&claim.position, claim.value());
    let reader = Reader::new(input, claim.to_string().len() + claim::MAGIC.len() + 1);
    // The sets of cells and of lines take as few words as they can. The last size holds any game.
    match (position.game.area().div_ceil(64), position.game.line_count().div_ceil(64)) {
        (..=1, ..=2) => Checker::<1, 2>::run(position, value, premises, reader),
        (..=2, ..=5) => Checker::<2, 5>::run(position, value, premises, reader),
        (..=4, ..=9) => Checker::<4, 9>::run(position, value, premises, reader),
        _ => Checker::<11, 43>::run(position, value, premises, reader),
    }?;
    Ok(claim)
}
