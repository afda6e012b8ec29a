//! `cargo xtask book connect4`: the opening book of Connect Four, from our own solver.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use fs_err as fs;
use mnk_ai::training::connect4_book::{MOST_STONES, Solver, write};
use mnk_grid::Symmetry;
use mnk_rules::{Cell, Player, Position, Rules};
use rayon::prelude::*;

use crate::workspace;

const RULES: Rules = Rules::CONNECT_FOUR;

/// Positions are solved in the order of their middle columns, so that neighbours share much of their proofs.
const COLUMN_ORDER: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];
const NEIGHBOURS: usize = 256;

/// Compute the opening book of Connect Four
///
/// Solves every position of `--stones` stones, and works out the earlier ones from those. Where a
/// position took many nodes, those after it are solved too. It takes about an hour of processor
/// time. Run it again after a stop, and it goes on.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the book [default: over the built-in one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to keep the results so far [default: book-progress.txt in the target folder]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Hold every position of up to this many stones
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(..=MOST_STONES as i64))]
    stones: u8,
    /// Also hold the positions after any that took this many nodes
    #[arg(long, default_value_t = 500_000)]
    hard: u64,
}

/// The plies to the end, or 0 for a draw, and the nodes that proving it took.
type Solution = (u32, u64);

/// Positions that are not over, one of each pair of mirror images, in the order in which they are solved.
type Layer = BTreeMap<Vec<Option<Player>>, Position>;

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let usual = || workspace::target_dir().map(|folder| folder.join("book-progress.txt"));
        let progress = self.progress.map_or_else(usual, Ok)?;
        let mut solved = read_progress(&progress);
        let mut layers = vec![layer([Position::new(RULES)])];
        for stones in 0..=MOST_STONES {
            let is_complete = stones < self.stones.into();
            if !is_complete {
                solve(&layers[stones], &mut solved, &progress)?;
            }
            let parents = layers[stones]
                .values()
                .filter(|&parent| is_complete || solved[parent].1 >= self.hard);
            layers.push(layer(parents.flat_map(children)));
        }
        for position in layers[..self.stones.into()].iter().rev().flat_map(Layer::values) {
            solved.insert(position.clone(), (minimax(position, &solved), 0));
        }
        let positions = layers[..=MOST_STONES].iter().flat_map(Layer::values);
        let book = write(positions.map(|position| (position.clone(), solved[position].0)));
        super::save(&book, &self.out.unwrap_or_else(|| super::folder().join("connect4/book.bin")))
    }
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|cell| position.after(cell).expect("the move is legal"))
}

fn layer(positions: impl IntoIterator<Item = Position>) -> Layer {
    positions.into_iter().filter(|it| it.outcome().is_none()).map(|it| canonical(&it)).collect()
}

/// The one of a position and its mirror image that comes first, with its place in the order.
fn canonical(position: &Position) -> (Vec<Option<Player>>, Position) {
    let image = position.transformed(Symmetry::FlipLeftRight).expect("gravity keeps the mirror");
    let [plain, mirrored] = [position.clone(), image].map(|position| {
        let column =
            |column| (0..RULES.height()).rev().filter_map(move |row| Cell::new(column, row));
        let cells = COLUMN_ORDER.into_iter().flat_map(column);
        (Vec::from_iter(cells.map(|cell| position.get(cell))), position)
    });
    if plain.0 <= mirrored.0 { plain } else { mirrored }
}

/// The plies to the end, from those of the positions after each move. The side to move wins if they are odd.
fn minimax(position: &Position, solved: &HashMap<Position, Solution>) -> u32 {
    let plies = children(position).map(|next| match next.outcome() {
        Some(_) => 1,
        None => Some(solved[&canonical(&next).1].0)
            .filter(|&plies| plies > 0)
            .map_or(0, |plies| plies + 1),
    });
    let preference = |&plies: &u32| match plies {
        0 => (1, 0),
        _ if plies % 2 == 1 => (2, -i64::from(plies)),
        _ => (0, i64::from(plies)),
    };
    plies.max_by_key(preference).expect("the game is not over")
}

/// Solves what `solved` lacks of `layer`, on all cores, and appends each result to the progress file.
fn solve(layer: &Layer, solved: &mut HashMap<Position, Solution>, progress: &Path) -> Result<()> {
    let open: Vec<&Position> =
        layer.values().filter(|&position| !solved.contains_key(position)).collect();
    println!("{} positions, {} still to solve", layer.len(), open.len());
    let file = Mutex::new(fs::OpenOptions::new().append(true).create(true).open(progress)?);
    let results =
        open.chunks(NEIGHBOURS).par_bridge().map_init(Solver::default, |solver, positions| {
            let results: Vec<_> =
                positions.iter().map(|&it| (it.clone(), solver.solve(it))).collect();
            let line = |(position, (plies, nodes)): &_| format!("\n{position}\t{plies}\t{nodes};");
            let lines: String =
                results.iter().map(|result: &(Position, Solution)| line(result)).collect();
            file.lock().expect("no thread panics").write_all(lines.as_bytes()).map(|()| results)
        });
    solved.extend(results.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    Ok(())
}

/// A line that a stop has cut short lacks its semicolon, and is solved again.
fn read_progress(path: &Path) -> HashMap<Position, Solution> {
    let result = |line: &str| {
        let [position, plies, nodes] = *line.strip_suffix(';')?.split('\t').collect::<Vec<_>>()
        else {
            return None;
        };
        Some((position.parse().ok()?, (plies.parse().ok()?, nodes.parse().ok()?)))
    };
    fs::read_to_string(path).unwrap_or_default().lines().filter_map(result).collect()
}
