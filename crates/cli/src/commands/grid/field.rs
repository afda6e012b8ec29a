//! One line of a number grid: where its fields are, and what each holds.

use std::iter;
use std::num::IntErrorKind;

/// What a field holds, if not an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("is not an integer")]
    NotAnInteger,
    #[error("may have a decimal mark or a thousands separator: save the numbers without either")]
    Ambiguous,
    #[error("may have been rounded: save the numbers with all their digits")]
    Rounded,
    #[error("is outside the 64-bit integers")]
    TooLarge,
}

/// The fields of `line`, without their padding and quotes.
pub(super) fn split(line: &str) -> impl Iterator<Item = &str> {
    let separator = separator(line);
    let mut rest = Some(line);
    let fields = iter::from_fn(move || {
        let text = rest.take()?;
        let mut quoted = false;
        let end = text.char_indices().find(|&(at, c)| {
            quoted ^= c == '"';
            !quoted
                && separator.map_or_else(|| parts_numbers(text, at, c), |separator| c == separator)
        });
        rest = end.map(|(at, c)| &text[at + c.len_utf8()..]);
        Some(&text[..end.map_or(text.len(), |(at, _)| at)])
    });
    let fields = fields.filter(move |field| separator.is_some() || !field.is_empty());
    fields
        .map(|field| field.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\u{feff}'))
}

/// Commas come last, since beside any other separator they are part of the numbers. `None` means
/// spaces.
fn separator(line: &str) -> Option<char> {
    let inner = line.trim();
    // Tabs at the ends of a line of several numbers only indent or pad it.
    let has_tabs = if inner.contains([' ', ',']) { inner } else { line }.contains('\t');
    let is_used =
        |c| if c == '\t' { has_tabs && !inner.contains(",\t") } else { inner.contains(c) };
    [';', '|', '\t', ','].into_iter().find(|&c| is_used(c))
}

/// Whether `c`, at `at` in `text`, is space between numbers. A no-break space before three digits
/// is more likely within one.
fn parts_numbers(text: &str, at: usize, c: char) -> bool {
    let groups_digits = || {
        let after = text[at + c.len_utf8()..].bytes().take_while(u8::is_ascii_digit);
        after.count() == 3 && text[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    c.is_whitespace() && !(matches!(c, '\u{a0}' | '\u{202f}' | '\u{2009}') && groups_digits())
}

/// Reads an integer, also as `12.0` or `1.2e1`, as programs write them that hold them as floats.
pub(super) fn integer(field: &str) -> Result<i64, Fault> {
    field.parse().or_else(|_| {
        let plain: String = field.chars().map(plain).collect();
        let (mantissa, exponent) = match plain.split_once('e') {
            Some((mantissa, exponent)) => {
                (mantissa, Some(exponent.parse::<u8>().map_err(|_| Fault::NotAnInteger)?))
            }
            None => (plain.as_str(), None),
        };
        if exponent.is_none() && has_thousands(mantissa) {
            return Err(Fault::Ambiguous);
        }
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let shift = usize::from(exponent.unwrap_or(0));
        let (moved, left) = fraction.split_at_checked(shift).unwrap_or((fraction, ""));
        let has_digits = whole.ends_with(|c: char| c.is_ascii_digit()) && fraction.is_ascii();
        if !has_digits || left.contains(|c| c != '0') {
            return Err(Fault::NotAnInteger);
        }
        let number: i64 = format!("{whole}{moved:0<shift$}").parse().map_err(
            |error: std::num::ParseIntError| match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Fault::TooLarge,
                _ => Fault::NotAnInteger,
            },
        )?;
        // A spreadsheet keeps six digits of a long number, as in `1.23457E+11`.
        let digits_are_missing = moved.len() < shift && number.unsigned_abs() >= 1_000_000;
        if digits_are_missing { Err(Fault::Rounded) } else { Ok(number) }
    })
}

fn plain(c: char) -> char {
    match c {
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        '−' | '–' | '－' => '-',
        _ => c.to_ascii_lowercase(),
    }
}

/// `1,234`, `1.000` or `1 234 567`.
fn has_thousands(number: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let groups = number
        .trim_start_matches(['-', '+'])
        .split(|c: char| ",.'".contains(c) || c.is_whitespace());
    let lengths: Option<Vec<usize>> =
        groups.map(|group| is_digits(group).then_some(group.len())).collect();
    matches!(lengths.as_deref(), Some([1..=3, rest @ ..]) if !rest.is_empty() && rest.iter().all(|&len| len == 3))
}

/// How a line of integers reads if its commas or spaces group digits, as in `1,000` or `1 000`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    Impossible,
    Possible,
    /// A group has a leading zero, a comma follows fewer than three digits, or other commas on the
    /// line have a space after them.
    Likely,
}

pub(super) fn grouping(line: &str) -> Grouping {
    let line = line.trim();
    let has_commas = line.contains(',');
    let numbers = line.split(|c: char| has_commas && c.is_whitespace());
    let numbers =
        numbers.map(|number| number.trim_matches(',')).filter(|number| !number.is_empty());
    let (mut count, mut is_grouped, mut is_uneven) = (0, false, false);
    for number in numbers {
        let digits = number.trim_start_matches(['-', '+']);
        let groups = !digits.starts_with('0') && !digits.contains('\t') && has_thousands(digits);
        if !groups && (digits.len() > 3 || digits.contains([',', ' '])) {
            return Grouping::Impossible;
        }
        count += 1;
        is_grouped |= groups;
        let has_zero = digits.contains(",0") || digits.contains(" 0");
        is_uneven |= groups && (has_zero || digits.find(',').is_some_and(|at| at < 3));
    }
    if is_uneven || (is_grouped && count > 1) { Grouping::Likely } else { Grouping::Possible }
}

/// Whether `field` stands where a number was meant, though it may be no integer.
pub(super) fn is_numeric(field: &str) -> bool {
    let plain: String = field.chars().map(plain).collect();
    let unsigned = plain.trim_start_matches(['-', '+', '(', '.', '$', '€', '£']);
    unsigned.starts_with(|c: char| c.is_ascii_digit())
        || ["nan", "na", "n/a", "inf", "infinity", "null", "none", "?"].contains(&unsigned)
        || is_spreadsheet_error(field)
}

/// Whether a line that starts with `#` is a row whose first cell a spreadsheet could not show.
/// `#NV` and `#####` are such cells only before integers.
pub(super) fn starts_with_error(line: &str) -> bool {
    let mut fields = split(line).peekable();
    let first = fields.next().unwrap_or_default();
    let is_code = first.len() > 2 && first.chars().all(|c| c == '#' || c.is_uppercase());
    is_spreadsheet_error(first)
        || (is_code && fields.peek().is_some() && fields.all(|field| integer(field).is_ok()))
}

/// `#N/A`, `#DIV/0!`, `#NAME?`.
fn is_spreadsheet_error(field: &str) -> bool {
    field.strip_prefix('#').is_some_and(|name| {
        let is_code = name.chars().all(|c| c.is_uppercase() || "/0!?_".contains(c));
        is_code && name.contains(['/', '!', '?'])
    })
}
