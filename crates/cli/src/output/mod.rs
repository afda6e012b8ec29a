//! Answers on standard output, as text or as JSON.

mod answer;
pub(crate) mod comparison;
pub(crate) mod progress;
pub(crate) mod review;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

pub(crate) use self::answer::Answer;

/// Prints answers: for people through `Display` (with no final line feed), and as the fields of a
/// JSON object through `Serialize`.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Output {
    /// Print each answer as one JSON object on one line
    #[arg(long)]
    pub(crate) json: bool,
}

impl Output {
    /// Prints an answer that is about no position.
    pub(crate) fn print(self, answer: &(impl Serialize + Display)) -> Result<()> {
        Ok(if self.json { print_line(serde_json::to_string(answer)?) } else { print_line(answer) }?)
    }

    /// Prints the answer for `position`, a `Game` or `Rules`, which JSON gives as its first field.
    pub(crate) fn print_for(
        self,
        position: &dyn Display,
        answer: &(impl Serialize + Display),
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Object<A> {
            position: String,
            #[serde(flatten)]
            answer: A,
        }
        if !self.json {
            return self.print(answer);
        }
        let object = Object { position: position.to_string(), answer };
        Ok(print_line(serde_json::to_string(&object)?)?)
    }
}

/// Prints and flushes a line. Unlike `println!`, it returns an error if the pipe is closed.
pub(crate) fn print_line(line: impl Display) -> io::Result<()> {
    print(format_args!("{line}\n"))
}

/// Prints and flushes text that has its own line ends.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    write!(stdout, "{text}")?;
    stdout.flush()
}
