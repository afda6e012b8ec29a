//! How a run ends: the message and the exit status.
//!
//! A command returns `anyhow::Result<()>`. An error made by [`bad_input`] exits with 2, an [`Exit`]
//! with its own status and no message, and any other error with 1.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Error, Result};
use mnk_rules::escape::escape;

/// An exit status. As an error, it ends a run that has already said all there is to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("exit status {}", *self as u8)]
pub(crate) enum Exit {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// An error that the user can mend by changing the arguments or the input.
pub(crate) fn bad_input(message: impl Display) -> Error {
    BadInput(message.to_string()).into()
}

/// Returns a [`bad_input`] error with a formatted message, as `bail!` returns any other.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::exit::bad_input(format_args!($($message)*))) };
}
pub(crate) use refuse;

pub(crate) fn is_bad_input(error: &Error) -> bool {
    error.is::<BadInput>()
}

/// Reports a failure, if there was one, and gives the exit status.
pub(crate) fn exit_code(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let exit = match (error.downcast_ref(), error.downcast_ref().map(io::Error::kind)) {
        (Some(&exit), _) => exit,
        (_, Some(io::ErrorKind::BrokenPipe)) => Exit::Answered,
        _ => {
            print_error(&error);
            if is_bad_input(&error) { Exit::BadInput } else { Exit::Failed }
        }
    };
    ExitCode::from(exit as u8)
}

/// Prints an error and its causes on standard error.
pub(crate) fn print_error(error: &Error) {
    print_labelled("error", format_args!("{error:#}"));
}

/// Prints a warning on standard error.
pub(crate) fn warn(message: impl Display) {
    print_labelled("warning", message);
}

fn print_labelled(label: &str, message: impl Display) {
    // If standard error is closed there is nobody left to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{label}: {}", escape(message));
}
