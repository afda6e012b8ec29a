//! `mnk show`.

use anyhow::Result;
use mnk_play::pictures::pairs::Pairings;
use mnk_play::pictures::{Diagram, drawing};
use mnk_play::words::phrases;
use mnk_rules::{Cell, Markup, NamedOpening, Outcome, Pieces, Player, Record};

use crate::exit::refuse;
use crate::input::PositionArgs;
use crate::output::{self, Answer, Output};

const EXAMPLES: &str = "\
Examples:
  mnk show 3,3,3 b2 a1 c3
  mnk show connect4 4453
  mnk show renju g8 a1 i8 a3 h7 a5 h9 a7
  mnk show 3,3,3 xo./.x./..o --json
  mnk show --file games.sgf --index 2 --ply 10
  mnk show gomoku h8 i9 j10 --svg --numbers > game.svg
  mnk show renju h8 h9 i9 --svg --label g7=A --label j10=circle > lesson.svg
  mnk show 5,5,5 --pairs";

/// Draw a position and say how the game stands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the position as an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Put each move's number on its piece
    #[arg(long, conflicts_with = "json")]
    numbers: bool,
    /// Draw a label on a cell of the picture, or a circle, square, triangle or cross
    #[arg(long = "label", value_name = "CELL=TEXT", value_parser = label, requires = "svg")]
    labels: Vec<(Cell, Option<Markup>)>,
    /// Draw pairs of cells that block every line of a side, if any are found
    #[arg(long)]
    pairs: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
}

fn label(text: &str) -> Result<(Cell, Option<Markup>), &'static str> {
    Markup::on_cell(text).ok_or("start with a cell, as in b2=A or b2=circle")
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if self.svg {
            let record = self.position.record()?;
            let mut tree = record.tree().clone();
            for (cell, markup) in &self.labels {
                if !record.game().rules().contains(*cell) {
                    refuse!("--label: {cell} is not on the board");
                }
                tree.set_markup(*cell, markup.as_ref());
            }
            let record = &record.with_tree(tree);
            let (pairings, shows_numbers) = (self.pairings(record), self.numbers);
            let diagram = Diagram { record, shows_numbers, pairings: pairings.as_ref() };
            return Ok(output::print(diagram.to_svg())?);
        }
        // A collection may be large, so only the form that is printed is made.
        self.position.answer_each(self.output, None, |record| {
            Ok(if self.output.json { self.fields(record) } else { Answer::new(self.text(record)) })
        })
    }

    fn pairings(&self, record: &Record) -> Option<Pairings> {
        self.pairs.then(|| Pairings::of(record.game().position()))
    }

    fn fields(&self, record: &Record) -> Answer {
        let position = record.game().position();
        let name =
            |outcome: Outcome| outcome.winner().map_or(outcome.to_string(), |it| it.to_string());
        let opening =
            |it: NamedOpening| Answer::default().with("code", it.code()).with("name", it.name());
        Answer::default()
            .with("to_move", position.to_move())
            .with("result", position.outcome().map(name))
            .with("declared", record.declared().map(name))
            .with("line", Vec::from_iter(position.winning_line()))
            .with("forbidden", Vec::from_iter(phrases::fouls(position).map(|(cell, _)| cell)))
            .with("opening", NamedOpening::of(record.game()).map(opening))
            .with_optional("x_name", record.name(Player::X))
            .with_optional("o_name", record.name(Player::O))
            .with_optional("pairings", self.pairings(record))
    }

    fn text(&self, record: &Record) -> String {
        let (game, position) = (record.game(), record.game().position());
        // As comments, the names cannot be taken for part of the position when this is read back.
        let name = |player| record.name(player).map(|name| format!("# {player}: {name}\n"));
        let mut text = String::from_iter(Player::ALL.into_iter().filter_map(name));
        let board = match self.numbers {
            true => drawing::with_line(game.start(), game.moves()),
            false => drawing::board(position),
        };
        text += &format!("{game}\n\n{board}\n\n{}", phrases::status(position, Pieces::Marks));
        let declared = record.declared().filter(|&declared| Some(declared) != position.outcome());
        text.extend(declared.map(|declared| format!("\n# declared: {declared}")));
        text.extend(NamedOpening::of(game).map(|opening| format!("\n# opening: {opening}")));
        text.extend(
            phrases::forbidden(position, Pieces::Marks).map(|cells| format!("\n# {cells}")),
        );
        text.extend(self.pairings(record).map(|pairings| format!("\n\n{}", pairings.to_text())));
        text
    }
}
