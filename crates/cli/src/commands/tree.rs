//! `mnk tree`.

use anyhow::Result;
use mnk_ai::textbook::{self, Algorithm, Request, TooLarge};
use mnk_ai::{Ai, Limits};
use mnk_play::pictures::pairs::Pairings;
use mnk_play::pictures::tree::{DEFAULT_REQUEST, TreeView};
use mnk_play::words::phrases;
use mnk_rules::{Game, Player};

use super::query::Query;
use crate::exit::bad_input;
use crate::flag_values::{one_of, up_to};
use crate::output::{self, comparison};
use crate::search::{CtrlC, ONE_SECOND};

const MOST_BOARDS: usize = 100_000;

const EXAMPLES: &str = "\
Values are for x: +1 is a win, 0 a draw and -1 a loss. At the depth drawn they come from the
solver, which has 1 s for all of them. With --compare, the searches share that second.

Examples:
  mnk tree 3,3,3 b2 a1 c3 c1 b1 b3
  mnk tree 3,3,3 --depth 2 --search alpha-beta --svg > tree.svg
  mnk tree connect4 --depth 2 --dot | dot -Tpdf > tree.pdf
  mnk tree 3,3,3 --compare";

/// Draw the game tree as minimax searches it, or compare searches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Draw this many moves ahead [default: as many as make a small tree]
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,

    /// The search to draw; `combined` is alpha-beta with the table and symmetry
    #[arg(long = "search", value_name = "SEARCH", default_value = DEFAULT_REQUEST.algorithm.name())]
    #[arg(value_parser = one_of(&Algorithm::ALL, Algorithm::name), ignore_case = true)]
    algorithm: Algorithm,

    /// Refuse a tree of more boards than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_REQUEST.most_nodes)]
    #[arg(value_parser = up_to(MOST_BOARDS))]
    boards: usize,

    /// Write the tree as an SVG picture
    #[arg(long, conflicts_with_all = ["dot", "json"])]
    svg: bool,

    /// Leave the values out of the picture, for a pupil to fill in
    #[arg(long, requires = "svg")]
    blank: bool,

    /// Write the tree for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,

    /// Run each search to the end of the game, and set their nodes and times side by side
    #[arg(long, conflicts_with_all = ["depth", "algorithm", "boards", "svg", "dot"])]
    compare: bool,

    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let search = &self.query.search;
        if self.compare {
            let memory = search.memory.unwrap_or(Ai::DEFAULT_MEMORY);
            // A new solver each time, since one that remembers would visit nothing.
            return self.query.answer_each(ONE_SECOND, |record, limits| {
                let position = record.game().position();
                let searches = textbook::compare(&mut search.ai(), position, memory, limits);
                Ok(comparison::answer(&searches, position.side()))
            });
        }
        let mut ai = search.ai();
        if !self.svg && !self.dot {
            return self.query.answer_each(ONE_SECOND, |record, limits| {
                let view = self.search(&mut ai, record.game(), limits)?;
                Ok(view.with_pairings(|| Pairings::of(record.game().position())))
            });
        }
        let (record, ctrl_c) = (self.query.position.record()?, CtrlC::watch()?);
        let view = ctrl_c.during(&search.limits(ONE_SECOND), |limits| {
            self.search(&mut ai, record.game(), limits)
        })?;
        let view = if self.blank { view.blank() } else { view };
        let players =
            Vec::from_iter(Player::ALL.iter().filter_map(|&it| phrases::player(&record, it)));
        output::print(if self.svg { view.to_svg(&players) } else { view.to_dot(&players) })?;
        ctrl_c.check()
    }

    fn search(&self, ai: &mut Ai, game: &Game, limits: &Limits) -> Result<TreeView> {
        let Self { algorithm, depth, boards, .. } = *self;
        let request = Request { algorithm, depth, most_nodes: boards, ..DEFAULT_REQUEST };
        let tree = textbook::tree(ai, game.position(), request, limits);
        tree.map(TreeView::new).map_err(|TooLarge { fitting_depth }| {
            bad_input(format_args!(
                "{game}: at depth {} the tree has more than {boards} boards, too many to read; \
                 --depth {fitting_depth} would fit, or raise --boards",
                depth.unwrap_or(1)
            ))
        })
    }
}
