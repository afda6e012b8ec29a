//! `mnk puzzle`.

use anyhow::{Result, anyhow};
use mnk_ai::{Puzzle, PuzzleError, PuzzleSearch, Theme};
use mnk_play::pictures::{Sheet, drawing};
use mnk_play::words::phrases;
use mnk_play::{Action, Session, Setup};
use mnk_rules::Rules;

use super::play::{fresh_seed, has_screen};
use crate::exit::{refuse, warn};
use crate::flag_values::{one_of, up_to};
use crate::host::Host;
use crate::output::{self, Answer, Output};
use crate::search::{CtrlC, SearchArgs, Searcher};
use crate::store::Store;
use crate::tui::{self, App, Start, ThemeArgs};

const MOST_ON_SHEET: usize = 60;

const EXAMPLES: &str = "\
Examples:
  mnk puzzle connect4 --play            solve puzzles on the board
  mnk puzzle gomoku --seed 7            print one; the same seed gives the same puzzle
  mnk puzzle 4,4,3 --moves 2 --solution
  mnk puzzle connect4 --theme stack --sheet 12 > sheet.html

There is no time limit by default. A limit can stop the search, but never changes the puzzle.
So that a seed repeats, the search takes one thread and 32 MiB whatever the flags allow.";

/// Make a puzzle such as "x wins in 3", with one right first move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The board, as in `5,5,4`, `connect4` or `gomoku`
    #[arg(default_value = "tictactoe")]
    game: Rules,
    /// The winner's moves, 1 to 6 [default: 3, or fewer if the board has no such puzzle]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Puzzle::MAX_MOVES)))]
    moves: Option<u32>,
    /// What kind of win
    #[arg(long = "theme", value_name = "THEME", default_value = Theme::Mixed.name())]
    #[arg(value_parser = one_of(Theme::ALL, Theme::name), ignore_case = true)]
    kind: Theme,
    /// Write a page to print, with N puzzles that rise in length, and their answers
    #[arg(long, value_name = "N", value_parser = up_to(MOST_ON_SHEET), conflicts_with_all = ["json", "solution", "play"])]
    sheet: Option<usize>,
    /// Which puzzle [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the solution too
    #[arg(long)]
    solution: bool,
    /// Solve it in the terminal game
    #[arg(long, conflicts_with_all = ["json", "solution"])]
    play: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    theme: ThemeArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Self { game: rules, moves, kind: theme, .. } = self;
        if !theme.suits(rules) {
            refuse!("{rules} has no puzzles of the theme {}", theme.name());
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.play {
            if !has_screen() {
                refuse!("--play needs a terminal");
            }
            let mut store = Store::locate();
            let setup = Setup { rules, ..store.load_settings() };
            let host = Host::new(Session::from_setup(setup), store, seed);
            // A seed names one puzzle, whatever the player's progress.
            let moves = moves.or(self.seed.map(|_| Puzzle::DEFAULT_MOVES));
            let app = App::new(Start::Menu(Some(Action::Puzzles { rules, moves, theme })), host);
            let searcher =
                Searcher { limits: self.search.limits(None), ..Searcher::new(self.search, None) };
            return tui::run(app, &self.theme, searcher);
        }
        let ctrl_c = CtrlC::watch()?;
        let make = |moves, seed, may_shorten| {
            let found = ctrl_c.during(&self.search.limits(None), |limits| {
                let search = PuzzleSearch::new(rules, moves, seed, limits).with_theme(theme);
                if may_shorten { search.or_shorter() } else { search }.finish()
            });
            found.map_err(|error| match (ctrl_c.exit(), error) {
                (Some(exit), _) => exit.into(),
                (None, PuzzleError::Stopped) => anyhow!(
                    "the limit ran out before a puzzle was found on {rules} with seed {seed}: raise --time or --nodes"
                ),
                (None, error) => error.into(),
            })
        };
        if let Some(count) = self.sheet {
            let mut sheet = Sheet::new(rules, theme, moves, count, seed);
            while let Some((length, seed)) = sheet.wanted() {
                sheet.add(Some(make(Some(length), seed, moves.is_none())?));
            }
            if sheet.puzzles().len() < count {
                warn(format_args!("only {} different puzzles were found", sheet.puzzles().len()));
            }
            return Ok(output::print(sheet.to_html())?);
        }
        let puzzle = make(moves, seed, false)?;
        let (position, moves, solution) = (puzzle.position(), puzzle.moves(), puzzle.solution());
        let (board, side) = (drawing::board(position), position.side());
        let flag = (theme != Theme::Mixed).then(|| format!(" --theme {}", theme.name()));
        let flag = flag.unwrap_or_default();
        let key = match self.solution {
            true => phrases::cells(solution.iter().copied()),
            false => format!("mnk puzzle {rules}{flag} --moves {moves} --seed {seed} --solution"),
        };
        let text = format!(
            "{position}\n\n{board}\n\n{side} to move: {side} wins in {moves}.\nSolution: {key}"
        );
        let answer =
            Answer::new(text).with("to_move", side).with("moves", moves).with("seed", seed);
        self.output
            .print_for(position, &answer.with("best", solution[0]).with("solution", solution))
    }
}
