//! What a manager can say.

use mnk_grid::Pos;
use mnk_play::swap2::{FIRST_CHOICE, SECOND_CHOICE};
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
    /// `START W H`, which only Yixin-Board sends. Its cells are row first.
    YixinStart {
        columns: usize,
        rows: usize,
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
    /// The stones of a swap2 opening, in the order played.
    Swap2Board(Vec<Pos>),
    /// `YXSWAP2STEP1` to `3`: the same, about the stones on the board, of which there are this many.
    Swap2Step(usize),
    /// `YXNBEST`: report so many lines, then move.
    BestLines(usize),
    ShowForbidden,
    ShowInfo,
    ClearTables,
    /// A command for Yixin-Board's database, which we do not keep.
    Database,
    /// `YXSTOP`: give the move now.
    Stop,
    End,
}

impl Command {
    /// Whether only Yixin-Board, or a manager that speaks as it does, would send it.
    pub(super) fn is_yixins(&self) -> bool {
        use Command::*;
        matches!(
            self,
            YixinStart { .. }
                | Board { then_move: false, .. }
                | Swap2Step(_)
                | BestLines(_)
                | ShowForbidden
                | ShowInfo
                | ClearTables
                | Database
        )
    }
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("UNKNOWN {0}")]
    Unknown(String),
    #[error("ERROR {0}")]
    Error(String),
}

pub(super) fn error(cause: impl ToString) -> Refusal {
    Refusal::Error(cause.to_string())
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
        "START" | "RECTSTART" => start(rest, name == "START" && !rest.contains(',')),
        "RESTART" => Ok(Command::Restart),
        "INFO" => {
            let (key, value) = first_word(rest);
            Ok(Command::Info { key: key.to_ascii_lowercase(), value: value.to_owned() })
        }
        "BEGIN" => Ok(Command::Begin),
        "TURN" => place(rest).map(Command::Turn),
        "PLAY" => place(rest).map(Command::Play),
        "TAKEBACK" => place(rest).map(Command::Takeback),
        "YXSWAP2STEP1" => Ok(Command::Swap2Step(0)),
        "YXSWAP2STEP2" => Ok(Command::Swap2Step(FIRST_CHOICE)),
        "YXSWAP2STEP3" => Ok(Command::Swap2Step(SECOND_CHOICE)),
        "YXNBEST" => match numbers(rest)[..] {
            [count] if count > 0 => Ok(Command::BestLines(count)),
            _ => Err(Refusal::Error(format!("{} is not a number of lines", quoted(rest)))),
        },
        "YXSHOWFORBID" => Ok(Command::ShowForbidden),
        "YXSHOWINFO" => Ok(Command::ShowInfo),
        "YXHASHCLEAR" => Ok(Command::ClearTables),
        "YXSAVEDATABASE" => Ok(Command::Database),
        // The next line is its path.
        "YXSETDATABASE" => lines.next().map(|_| Ok(Command::Database))?,
        _ if opens_block(&name) => return read_block(&name, lines),
        "YXSTOP" => Ok(Command::Stop),
        "END" => Ok(Command::End),
        _ => Err(Refusal::Unknown(format!("command {}", quoted(&line)))),
    })
}

/// Whether lines follow the command, up to `DONE`.
fn opens_block(name: &str) -> bool {
    const BLOCKS: [&str; 7] = [
        "BOARD",
        "YXBOARD",
        "SWAP2BOARD",
        "YXBLOCK",
        "YXBLOCKUNDO",
        "YXBLOCKPATH",
        "YXBLOCKPATHUNDO",
    ];
    BLOCKS.contains(&name) || is_for_database(name)
}

fn is_for_database(name: &str) -> bool {
    name.starts_with("YX") && name.contains("DATABASE")
}

/// Reads up to `DONE` even after a bad line, so that the whole block gets one reply.
fn read_block(
    name: &str,
    lines: &mut impl Iterator<Item = String>,
) -> Option<Result<Command, Refusal>> {
    let mut block = Vec::new();
    loop {
        match lines.next()?.trim() {
            line if line.eq_ignore_ascii_case("DONE") => break,
            line if line.eq_ignore_ascii_case("END") => return Some(Ok(Command::End)),
            line if line.is_empty() || block.len() == MOST_STONES => {}
            line => block.push(line.to_owned()),
        }
    }
    let block = block.iter().map(String::as_str);
    Some(match name {
        "BOARD" | "YXBOARD" => {
            let stones = block.map(stone).collect::<Result<_, _>>();
            stones.map(|stones| Command::Board { stones, then_move: name == "BOARD" })
        }
        "SWAP2BOARD" => block.map(place).collect::<Result<_, _>>().map(Command::Swap2Board),
        _ if is_for_database(name) => Ok(Command::Database),
        _ => Err(Refusal::Unknown(format!("command {}", quoted(name)))),
    })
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

fn start(text: &str, may_be_yixins: bool) -> Result<Command, Refusal> {
    match numbers(text)[..] {
        [columns, rows] if may_be_yixins => Ok(Command::YixinStart { columns, rows }),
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

pub(super) fn coordinates(pos: Pos) -> String {
    format!("{},{}", pos.col, pos.row)
}

/// The start of what the manager sent, fit to be sent back.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text.trim().chars().take(40).collect::<String>()))
}
