//! The command line, and which command it runs.

use std::env;
use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use mnk_rules::Game;
use mnk_rules::escape::{escape, truncate};

use crate::commands;
use crate::exit::Exit;

const EXAMPLES: &str = "\
Examples:
  mnk                          play tic-tac-toe
  mnk connect4                 play Connect Four
  mnk play gomoku              play five in a row on 15x15
  mnk serve                    play in a browser
  mnk host connect4            play a friend on another machine
  mnk solve 4,4,3              prove who wins three in a row on 4x4
  mnk analyze 3,3,3 b2         the value of every reply to the centre
  mnk tree 3,3,3               see how minimax searches the game
  mnk show --file game.sgf     draw a saved game

A game is WIDTH,HEIGHT,K, then perhaps +gravity, and +exact, +misere, +renju, +caro or +freecaro.
A cell is a column letter and a row number, with a1 at the bottom left. Under gravity a
move may also be a column, as in `connect4 d d e` or `connect4 445`.";

/// Tic-tac-toe on any board, Connect Four and gomoku, against an AI that proves its play
#[derive(Parser)]
#[command(name = "mnk", bin_name = "mnk", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) enum Cli {
    Play(commands::play::Args),
    Serve(commands::serve::Args),
    Host(commands::host::Args),
    Join(commands::join::Args),
    Show(commands::show::Args),
    Solve(commands::solve::Args),
    Check(commands::check::Args),
    Best(commands::best::Args),
    Analyze(commands::analyze::Args),
    Review(commands::review::Args),
    Threats(commands::threats::Args),
    Openings(commands::openings::Args),
    Puzzle(commands::puzzle::Args),
    Table(commands::table::Args),
    Split(commands::split::Args),
    Count(commands::count::Args),
    Tree(commands::tree::Args),
    Verify(commands::verify::Args),
    Convert(commands::convert::Args),
    Grid(commands::grid::Args),
    Completions(commands::completions::Args),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Host(args) => args.run(),
            Self::Join(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Best(args) => args.run(),
            Self::Analyze(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Threats(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Puzzle(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Split(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Tree(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Grid(args) => args.run(),
            Self::Completions(args) => args.run(Self::command()),
        }
    }
}

/// Reads the arguments of this process. Help and usage errors are printed here, and end the run.
pub(crate) fn parse() -> Result<Cli> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    if arguments.split_first().is_some_and(|(_, rest)| implies_play(rest)) {
        arguments.insert(1, "play".into());
    }
    Cli::try_parse_from(&arguments).map_err(|error| {
        // Clap quotes the argument at fault as it is, so have it find the fault in a harmless copy.
        let harmless = arguments.iter().map(|word| escape(truncate(&word.to_string_lossy(), 100)));
        let error = Cli::try_parse_from(harmless).err().unwrap_or(error);
        match error.print() {
            _ if error.use_stderr() => Exit::BadInput.into(),
            Ok(()) => Exit::Answered.into(),
            Err(failure) => failure.into(),
        }
    })
}

/// Whether `arguments` name no command, and are empty or open with a game or a flag of `play`.
fn implies_play(arguments: &[OsString]) -> bool {
    let Some(first) = arguments.first().map(|first| first.to_string_lossy()) else { return true };
    let cli = Cli::command();
    let play = cli.find_subcommand("play").expect("`play` is a command");
    let flag = |word: &str| {
        play.get_arguments().find(|known| {
            known
                .get_long()
                .is_some_and(|long| word.split('=').next() == Some(&format!("--{long}")))
                || known.get_short().is_some_and(|short| word.starts_with(&format!("-{short}")))
        })
    };
    let wants_value = |word: &OsString| {
        let word = word.to_string_lossy();
        let is_bare = !word.contains('=') && (word.starts_with("--") || word.len() == 2);
        is_bare && flag(&word).is_some_and(|known| known.get_action().takes_values())
    };
    let is_command = |at: usize| {
        cli.find_subcommand(&arguments[at]).is_some()
            && !arguments[..at].last().is_some_and(wants_value)
    };
    if (0..arguments.len()).any(is_command) {
        return false;
    }
    let words = arguments.iter().map(|word| word.to_string_lossy());
    let position = words.take_while(|word| !word.starts_with('-')).collect::<Vec<_>>().join(" ");
    // A fault among the moves is for `play` to report.
    let names_game = || match position.parse::<Game>() {
        Ok(_) => true,
        Err(error) => error.offset() > 0,
    };
    flag(&first).is_some() || first.starts_with(|c: char| c.is_ascii_digit()) || names_game()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_taken_for_a_command() {
        let implies =
            |line: &str| implies_play(&Vec::from_iter(line.split(' ').map(OsString::from)));
        assert!(
            ["--open review", "--names best --plain", "-k3", "-f show"].into_iter().all(implies)
        );
        assert!(!["solve", "--plain solve", "--seed=1 best", "-k3 show"].into_iter().any(implies));
    }
}
