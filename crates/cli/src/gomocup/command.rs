//! What a manager can say.

use mnk_grid::Pos;
use mnk_rules::escape::escape;

/// Whose stone a `BOARD` line lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

pub(super) type Stone = (Pos, Owner);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    About,
    Start {
        width: usize,
        height: usize,
    },
    Restart,
    Info {
        key: String,
        value: String,
    },
    Begin,
    Turn(Pos),
    /// Replace the position, and move unless it came as `YXBOARD`.
    Board {
        stones: Vec<Stone>,
        then_move: bool,
    },
    Play(Pos),
    Takeback(Pos),
    /// `YXSTOP`: give the move now.
    Stop,
    End,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("UNKNOWN {0}")]
    Unknown(String),
    #[error("ERROR {0}")]
    Error(String),
}

/// More than any board holds.
const MOST_STONES: usize = 1024;

/// Reads the next command, with the lines that belong to it. `None` when the lines end.
pub(super) fn read(lines: &mut impl Iterator<Item = String>) -> Option<Result<Command, Refusal>> {
    let line = lines.find(|line| !line.trim().is_empty())?;
    let (name, rest) = first_word(&line);
    let name = name.to_ascii_uppercase();
    Some(match name.as_str() {
        "ABOUT" => Ok(Command::About),
        "START" | "RECTSTART" => start(rest),
        "RESTART" => Ok(Command::Restart),
        "INFO" => {
            let (key, value) = first_word(rest);
            Ok(Command::Info { key: key.to_ascii_lowercase(), value: value.to_owned() })
        }
        "BEGIN" => Ok(Command::Begin),
        "TURN" => place(rest).map(Command::Turn),
        "PLAY" => place(rest).map(Command::Play),
        "TAKEBACK" => place(rest).map(Command::Takeback),
        "BOARD" | "YXBOARD" | "SWAP2BOARD" => return read_board(&name, lines),
        "YXSTOP" => Ok(Command::Stop),
        "END" => Ok(Command::End),
        _ => Err(Refusal::Unknown(format!("command {}", quoted(&line)))),
    })
}

/// Reads up to `DONE` even after a bad line, so that the whole block gets one reply.
fn read_board(
    name: &str,
    lines: &mut impl Iterator<Item = String>,
) -> Option<Result<Command, Refusal>> {
    let mut stones = Vec::new();
    loop {
        match lines.next()?.trim() {
            line if line.eq_ignore_ascii_case("DONE") => break,
            line if line.eq_ignore_ascii_case("END") => return Some(Ok(Command::End)),
            line if line.is_empty() || stones.len() == MOST_STONES => {}
            line => stones.push(stone(line)),
        }
    }
    if name == "SWAP2BOARD" {
        return Some(Err(Refusal::Unknown("the swap2 opening is not played".into())));
    }
    let stones = stones.into_iter().collect::<Result<_, _>>();
    Some(stones.map(|stones| Command::Board { stones, then_move: name == "BOARD" }))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim().trim_start_matches('\u{feff}');
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Numbers separated by commas or spaces; none if anything else is there.
fn numbers(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}

fn start(text: &str) -> Result<Command, Refusal> {
    match numbers(text)[..] {
        [size] => Ok(Command::Start { width: size, height: size }),
        [width, height] => Ok(Command::Start { width, height }),
        _ => Err(Refusal::Error(format!("{} is not a board size", quoted(text)))),
    }
}

fn place(text: &str) -> Result<Pos, Refusal> {
    match numbers(text)[..] {
        [col, row] => Ok(Pos { row, col }),
        _ => Err(Refusal::Error(format!("{} is not a cell, as X,Y", quoted(text)))),
    }
}

fn stone(line: &str) -> Result<Stone, Refusal> {
    match numbers(line)[..] {
        [col, row, 1] => Ok((Pos { row, col }, Owner::Engine)),
        [col, row, 2] => Ok((Pos { row, col }, Owner::Opponent)),
        [_, _, 3] => Err(Refusal::Error("continuous games are not played".into())),
        _ => Err(Refusal::Error(format!("{} is not a stone, as X,Y,1 or X,Y,2", quoted(line)))),
    }
}

/// The start of what the manager sent, fit to be sent back.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text.trim().chars().take(40).collect::<String>()))
}
