//! What a manager can say.

use anyhow::{Result, bail};
use mnk_grid::Pos;
use mnk_rules::escape::escape;

/// Whose stone a `BOARD` line lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

pub(super) type Stone = (Pos, Owner);

/// More than any board holds.
const MOST_STONES: usize = 1024;

pub(super) struct Command {
    /// The first word, in capitals.
    pub(super) name: String,
    /// What follows it on its line.
    pub(super) rest: String,
    /// The lines up to `DONE`, if the command has any.
    pub(super) block: Vec<String>,
    /// How a reply names it.
    pub(super) quoted: String,
}

/// Reads the next command, with all the lines that belong to it, so that it gets one reply even if
/// one of them is bad. `None` when the lines end.
pub(super) fn read(lines: &mut impl Iterator<Item = String>) -> Option<Command> {
    let line = lines.find(|line| !line.trim().is_empty())?;
    let (name, rest) = first_word(&line);
    let (name, rest) = (name.to_ascii_uppercase(), rest.to_owned());
    let mut command = Command { name, rest, block: Vec::new(), quoted: quoted(&line) };
    if command.name == "YXSETDATABASE" {
        // The next line is its path.
        lines.next()?;
    } else if opens_block(&command.name) {
        command.quoted = quoted(&command.name);
        loop {
            match lines.next()?.trim() {
                line if line.eq_ignore_ascii_case("DONE") => break,
                line if line.eq_ignore_ascii_case("END") => {
                    return Some(Command { name: "END".into(), ..command });
                }
                line if line.is_empty() || command.block.len() == MOST_STONES => {}
                line => command.block.push(line.to_owned()),
            }
        }
    }
    Some(command)
}

/// Whether lines follow the command, up to `DONE`.
fn opens_block(name: &str) -> bool {
    matches!(name, "BOARD" | "YXBOARD" | "SWAP2BOARD")
        || matches!(name, "YXBLOCK" | "YXBLOCKUNDO" | "YXBLOCKPATH" | "YXBLOCKPATHUNDO")
        || (is_for_database(name) && name != "YXSAVEDATABASE")
}

/// Whether it is about Yixin-Board's database, which we do not keep.
pub(super) fn is_for_database(name: &str) -> bool {
    name.starts_with("YX") && name.contains("DATABASE")
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim().trim_start_matches('\u{feff}');
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Numbers separated by commas or spaces; none if anything else is there.
pub(super) fn numbers(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}

pub(super) fn place(text: &str) -> Result<Pos> {
    match numbers(text)[..] {
        [col, row] => Ok(Pos { row, col }),
        _ => bail!("{} is not a cell, as X,Y", quoted(text)),
    }
}

pub(super) fn stone(line: &str) -> Result<Stone> {
    match numbers(line)[..] {
        [col, row, 1] => Ok((Pos { row, col }, Owner::Engine)),
        [col, row, 2] => Ok((Pos { row, col }, Owner::Opponent)),
        [_, _, 3] => bail!("continuous games are not played"),
        _ => bail!("{} is not a stone, as X,Y,1 or X,Y,2", quoted(line)),
    }
}

pub(super) fn coordinates(pos: Pos) -> String {
    format!("{},{}", pos.col, pos.row)
}

/// The start of what the manager sent, fit to be sent back.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text.trim().chars().take(40).collect::<String>()))
}
