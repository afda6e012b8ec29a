//! `mnk openings`.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use mnk_play::view::Explorer;
use mnk_rules::database::{Database, Filter};
use mnk_rules::{Collection, Game, Hints, NamedOpening, Record, Rules};

use crate::exit::refuse;
use crate::input::{PositionArgs, games};
use crate::output::{Answer, Output};
use crate::store::Store;

const EXAMPLES: &str = "\
A game counts whatever its orientation and its order of moves. With no position, the empty
board of the first game is taken.

Examples:
  mnk openings connect4 4                                in your own games
  mnk openings renju h8 h9 i9 --games renjunet.rif.gz
  mnk openings renju h8 --games club/ --filter 'black:ann date:2024..'";

/// Show what was played in a position, in a collection or in your own games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file of games, perhaps gzipped, or a folder of such files [default: your own games]
    #[arg(long, value_name = "PATH")]
    games: Option<PathBuf>,
    /// Count only some games: player:ann black:ann white:ann event:cup date:2019..2021 opening:D4 result:draw
    #[arg(long, value_name = "WORDS")]
    filter: Option<Filter>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
}

/// Some games, and the indices of those that count.
type Selection = (Database, Vec<usize>);

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if !self.position.is_given() {
            let games = self.read(Hints::new())?;
            let game = Game::new(games.0.entries().first().map(|it| it.rules).unwrap_or_default());
            return self.output.print_for(&game, &answer(&game, &games));
        }
        // A file that does not say which game it holds is taken to hold the position's, so the
        // files are read once for each game of a batch.
        let mut readings: HashMap<Rules, Selection> = HashMap::new();
        self.position.answer_each(self.output, None, |record| {
            let rules = record.game().rules();
            if !readings.contains_key(&rules) {
                let pipe = self.games.as_ref().filter(|path| !path.is_file() && !path.is_dir());
                if pipe.is_some() && !readings.is_empty() {
                    refuse!("--games cannot be read again for {rules}, since it is not a file");
                }
                let held: usize = readings.values().map(|it| it.0.entries().len()).sum();
                if held > Record::MAX_GAMES / 2 {
                    readings.clear();
                }
                readings.insert(rules, self.read(self.position.hints_beside(rules))?);
            }
            Ok(answer(record.game(), &readings[&rules]))
        })
    }

    fn read(&self, hints: Hints) -> Result<Selection> {
        let database = match &self.games {
            Some(path) => games::read(path, self.position.encoding, hints)?,
            None => {
                let mut own = Database::default();
                for (place, file) in Store::locate().files() {
                    if let Ok(games) = Collection::new(file, None, Hints::new()) {
                        own.add(&place, games);
                    }
                }
                games::warn_of_unread(&own);
                own
            }
        };
        let selection = database.select(&self.filter.clone().unwrap_or_default());
        Ok((database, selection))
    }
}

fn answer(game: &Game, (database, selection): &Selection) -> Answer {
    let explorer =
        Explorer::new(game.position(), database.continuations(game.position(), selection));
    let opening = NamedOpening::of(game).map(|opening| opening.to_string());
    let lines = Vec::from_iter(
        opening.into_iter().chain([explorer.heading.clone()]).chain(explorer.table()),
    );
    Answer::new(lines.join("\n")).with("moves", explorer.moves)
}
