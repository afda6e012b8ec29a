//! `mnk table`.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anyhow::Result;
use mnk_ai::Verdict;
use mnk_play::words::phrases::{placement, value_name};
use mnk_rules::variant::Placement;
use mnk_rules::{ParseError, Position, Rules};

use crate::output::{self, Answer, Output};
use crate::search::{CtrlC, ONE_SECOND, SearchArgs};

const EXAMPLES: &str = "\
Each board has one second unless you give another limit. With --json each board is one line.

Examples:
  mnk table
  mnk table --width 4-9 --height 4-6 -k 4 --time 10s
  mnk table --width 1-5 --height 1-4 -k 3 --rule misere
  mnk table --width 4-7 --height 4-5 -k 4 --rule gravity";

const CELL_WIDTH: usize = 5;

/// Solve a range of empty boards and print the grid of their values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The widths: one number, or a range such as 3-8
    #[arg(long, value_name = "RANGE", default_value = "3-7", value_parser = parse_range)]
    width: RangeInclusive<usize>,

    /// The heights [default: the widths]
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    height: Option<RangeInclusive<usize>>,

    /// How many in a row; each gets a grid
    #[arg(short, value_name = "RANGE", default_value = "3-5", value_parser = parse_range)]
    k: RangeInclusive<usize>,

    /// The rule: freestyle, exact, misere, renju, caro or freecaro; gravity; or both, as in gravity+misere
    #[arg(long, default_value = "freestyle", value_parser = parse_rule)]
    rule: Rules,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (ctrl_c, limits, mut ai) =
            (CtrlC::watch()?, self.search.limits(ONE_SECOND), self.search.ai());
        let text = |text: &str| if self.output.json { Ok(()) } else { output::print(text) };
        let widths: String =
            self.width.clone().map(|width| format!("{width:>CELL_WIDTH$}")).collect();
        let (rule, gravity) = (self.rule.rule(), self.rule.has_gravity());
        for k in self.k.clone() {
            text(&format!("k = {k}, {rule}{}\nh\\w{widths}\n", placement(self.rule).0))?;
            let mut verdicts: HashMap<(usize, usize), Verdict> = HashMap::new();
            for height in self.height.clone().unwrap_or(self.width.clone()) {
                text(&format!("{height:>3}"))?;
                for width in self.width.clone() {
                    let rules =
                        Rules::new(width, height, k)?.with_rule(rule)?.with_gravity(gravity)?;
                    let solve =
                        || ctrl_c.during(&limits, |limits| ai.solve(&Position::new(rules), limits));
                    let verdict = verdicts.entry(shape(rules)).or_insert_with(solve);
                    if self.output.json {
                        self.output.print_for(&rules, &fields(verdict))?;
                    }
                    let name = verdict.value().map_or("?".into(), |value| value.to_string());
                    text(&format!("{name:>CELL_WIDTH$}"))?;
                    if let Some(exit) = ctrl_c.exit() {
                        return text("\n").map_err(Into::into).and(Err(exit.into()));
                    }
                }
                text("\n")?;
            }
            text("\n")?;
        }
        Ok(text("Values are for the first player; ? is not proved within the limits.\n")?)
    }
}

/// The same for any two boards that are one game.
fn shape(rules: Rules) -> (usize, usize) {
    let (width, height) = (rules.width(), rules.height());
    match rules.variant().placement {
        Placement::Anywhere => (width.max(height), width.min(height)),
        Placement::Gravity => (width, height),
    }
}

/// Reads the suffixes of a game. The board in the result means nothing.
fn parse_rule(text: &str) -> Result<Rules, ParseError> {
    format!("tictactoe+{}", text.trim().trim_start_matches('+')).parse()
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) =
        ["..=", "..", "-"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    let number =
        |word: &str| word.trim().parse().ok().filter(|number| (1..=Rules::MAX).contains(number));
    let range = number(first).zip(number(last)).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or_else(|| {
        format!("expected a number from 1 to {}, or a rising range of them such as 3-8", Rules::MAX)
    })
}

fn fields(verdict: &Verdict) -> Answer {
    Answer::default()
        .with("value", value_name(verdict.value()))
        .with("nodes", verdict.nodes())
        .with("seconds", verdict.elapsed().as_secs_f64())
}
