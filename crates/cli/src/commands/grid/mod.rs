//! `mnk grid`: grids of integers, with no game in mind.

mod field;
mod listing;
mod product;
mod read;

use std::path::PathBuf;

use anyhow::{Context, Result};
use mnk_grid::{Direction, Grid, Symmetry};
use mnk_rules::Encoding;

use self::listing::Listing;
use crate::exit::{refuse, warn};
use crate::flag_values::up_to;
use crate::input::{self, Source};
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  mnk grid product numbers.txt -k 4
  mnk grid diagonals numbers.csv --rising
  mnk grid turn numbers.txt anticlockwise

Integers may be parted by spaces, tabs, commas or semicolons, below a title or a header row.";

/// Read a grid of integers: its lines, their greatest product, its turns and flips
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// The greatest product of N neighbours in a row, a column or a diagonal
    Product {
        #[command(flatten)]
        file: File,
        /// How many numbers to multiply
        #[arg(short, value_name = "N", value_parser = up_to(product::MAX_FACTORS))]
        k: usize,
    },
    /// The rows, from the top
    Rows(File),
    /// The columns, from the left
    Columns(File),
    /// The diagonals, each from left to right
    Diagonals {
        #[command(flatten)]
        file: File,
        /// Only those that run like /
        #[arg(long)]
        rising: bool,
        /// Only those that run like \
        #[arg(long)]
        falling: bool,
    },
    /// The grid, turned
    Turn {
        #[command(flatten)]
        file: File,
        /// Which way
        #[arg(default_value = "clockwise", ignore_case = true)]
        way: Turn,
    },
    /// The grid, mirrored
    Flip {
        #[command(flatten)]
        file: File,
        /// Which way
        #[arg(default_value = "left-right", ignore_case = true)]
        way: Flip,
    },
    /// The grid with its rows as columns
    Transpose(File),
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Turn {
    Clockwise,
    #[value(alias = "counterclockwise")]
    Anticlockwise,
    Half,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Flip {
    LeftRight,
    TopBottom,
    /// Over the rising diagonal
    Rising,
    /// Over the falling diagonal, as `transpose` does
    Falling,
}

#[derive(clap::Args)]
struct File {
    /// A text file of integers; `-` is standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// Ignore the first N lines, such as a header row of numbers
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip: usize,

    /// How the text is encoded, as in `utf-16le` or `windows-1252` [default: what the byte-order mark says, or UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = input::encoding)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        match self.action {
            Action::Product { file, k } => {
                let grid = file.read()?;
                let Some(product) = product::greatest(&grid, k) else {
                    let (path, size) = (file.path.display(), grid.size());
                    refuse!("{path}: no line of {k} numbers fits in a {size} grid");
                };
                file.output.print(&product::answer(&grid, product))
            }
            Action::Rows(file) => file.print_lines(&[Direction::Horizontal]),
            Action::Columns(file) => file.print_lines(&[Direction::Vertical]),
            Action::Diagonals { file, rising, falling } => match (rising, falling) {
                (true, false) => file.print_lines(&[Direction::Rising]),
                (false, true) => file.print_lines(&[Direction::Falling]),
                _ => file.print_lines(&[Direction::Rising, Direction::Falling]),
            },
            Action::Turn { file, way } => file.print_after(match way {
                Turn::Clockwise => Symmetry::Clockwise,
                Turn::Anticlockwise => Symmetry::Anticlockwise,
                Turn::Half => Symmetry::HalfTurn,
            }),
            Action::Flip { file, way } => file.print_after(match way {
                Flip::LeftRight => Symmetry::FlipLeftRight,
                Flip::TopBottom => Symmetry::FlipTopBottom,
                Flip::Rising => Symmetry::AntiTranspose,
                Flip::Falling => Symmetry::Transpose,
            }),
            Action::Transpose(file) => file.print_after(Symmetry::Transpose),
        }
    }
}

impl File {
    fn read(&self) -> Result<Grid<i64>> {
        let source = Source::open(&self.path)?;
        let name = source.name().to_owned();
        let (grid, remarks) = read::read(source, self.encoding, self.skip).context(name.clone())?;
        remarks.iter().for_each(|remark| warn(format_args!("{name}: {remark}")));
        Ok(grid)
    }

    fn print_lines(&self, directions: &[Direction]) -> Result<()> {
        self.output.print(&Listing { grid: &self.read()?, directions, width: 0 })
    }

    /// Prints the changed grid with its columns aligned.
    fn print_after(&self, symmetry: Symmetry) -> Result<()> {
        let grid = &self.read()?.transformed(symmetry);
        let extremes = [grid.as_slice().iter().min(), grid.as_slice().iter().max()];
        let width = extremes.iter().flatten().map(|it| it.to_string().len()).max().unwrap_or(0);
        if !self.output.json && grid.width() * (width + 1) - 1 > read::MAX_LINE_BYTES {
            let limit = read::MAX_LINE_BYTES >> 20;
            warn(format_args!("these rows are longer than the {limit} MiB that mnk grid reads"));
        }
        self.output.print(&Listing { grid, directions: &[Direction::Horizontal], width })
    }
}

/// Reads `bytes` as a grid, in pieces as small as a slow pipe gives, for `cargo xtask fuzz`.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) -> Result<Grid<i64>> {
    let reader = std::io::BufReader::with_capacity(7, std::io::Cursor::new(bytes.to_vec()));
    let (grid, _) = read::read(Source::new("fuzz", reader), None, 0)?;
    product::greatest(&grid, 3).map(|product| product::answer(&grid, product));
    Ok(grid)
}
