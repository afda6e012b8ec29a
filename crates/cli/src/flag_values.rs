//! Readers for the values of flags, which several commands share.

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

/// Reads the value of a flag that counts from 1 to `most`.
pub(crate) fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

/// Reads one of `all` by its name, in either case.
pub(crate) fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&it| name(it))).try_map(move |word| {
        all.iter().copied().find(|&it| word.eq_ignore_ascii_case(name(it))).ok_or("unknown name")
    })
}
