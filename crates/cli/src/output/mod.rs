//! Answers on standard output, as text or as JSON, and the words and drawings that they are made of.

pub(crate) mod chart;
pub(crate) mod drawing;
pub(crate) mod phrases;
pub(crate) mod progress;
pub(crate) mod review;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

/// What a command has to say: `Display` is for people (with no final line feed), and `Serialize`
/// gives the fields of a JSON object.
pub(crate) trait Answer: Serialize + Display {}

impl<T: Serialize + Display> Answer for T {}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Output {
    /// Print each answer as one JSON object on one line
    #[arg(long)]
    pub(crate) json: bool,
}

impl Output {
    /// Prints an answer that is about no position.
    pub(crate) fn print(self, answer: &impl Answer) -> Result<()> {
        self.emit(None, answer)
    }

    /// Prints the answer for `position`, a `Game` or `Rules`, which JSON gives as its first field.
    pub(crate) fn print_for(self, position: &impl Display, answer: &impl Answer) -> Result<()> {
        self.emit(Some(position.to_string()), answer)
    }

    fn emit(self, position: Option<String>, answer: &impl Answer) -> Result<()> {
        #[derive(Serialize)]
        struct Object<'a, A> {
            #[serde(skip_serializing_if = "Option::is_none")]
            position: Option<String>,
            #[serde(flatten)]
            answer: &'a A,
        }

        if self.json {
            print_line(serde_json::to_string(&Object { position, answer })?)?;
        } else {
            print_line(answer)?;
        }
        Ok(())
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

/// Serializes as the string that it displays as: `AsString(cell)` is `"b2"` in JSON.
#[derive(Clone, Copy)]
pub(crate) struct AsString<T>(pub(crate) T);

impl<T: Display> Serialize for AsString<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
