//! `mnk solve`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mnk_ai::{Ai, ClaimedValue, Journal, Limits, Source, Verdict};
use mnk_play::words::phrases;
use mnk_play::words::phrases::{describe, source_line, value_name};
use mnk_rules::{Cell, Game, Position, Record};
use serde::Serialize;

use super::query::Query;
use crate::atomic::{Draft, Folder};
use crate::exit::{bad_input, warn};
use crate::input::certificate;
use crate::output::progress::ProgressLine;
use crate::search::{CtrlC, journal};

const EXAMPLES: &str = "\
There is no time limit unless you give one. Ctrl-C ends the search with what is known so far.

Examples:
  mnk solve 4,4,3
  mnk solve 3,3,3 b2 b1 --distance
  mnk solve 8,8,5 --journal 885.journal
  mnk solve 7,7,5 --proof 775.proof
  mnk solve - --json < positions.txt";

/// Prove the value of a position for the side to move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Also find how long a won or lost game lasts; the best move then hurries or stalls
    #[arg(long)]
    distance: bool,

    /// Ask only whether the side to move can force a win, as a part from `mnk split` needs
    #[arg(long, conflicts_with = "distance")]
    win_only: bool,

    /// Append what is proved near the root to FILE, and resume from what it holds
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,

    /// Also write a certificate of the value to FILE, for `mnk check`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Let the certificate rest on these ones of later positions, such as those that `mnk split` prints
    #[arg(long, value_name = "PART", num_args = 1.., requires = "proof")]
    parts: Vec<PathBuf>,

    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        self.check_proof_path()?;
        let Query { output, position, search } = &self.query;
        let (ctrl_c, limits) = (CtrlC::watch()?, search.limits(None));
        let (mut ai, mut journal) = (search.ai(), None::<Journal>);
        let parts = self.parts.iter().map(|path| certificate::read_part(path));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let mut answer = |record: &Record| {
            let (position, line) = (record.game().position(), ProgressLine::default());
            // In a batch, a journal is opened again for each change of game.
            if let Some(path) = &self.journal
                && journal.as_ref().map(Journal::rules) != Some(position.rules())
            {
                let opened = journal.insert(journal::open(path, position.rules())?);
                ai = search.ai().with_journal(opened.clone());
            }
            let verdict = ctrl_c.during(&line.attached_to(&limits), |limits| {
                self.solve(&mut ai, record.game(), &parts, limits)
            })?;
            Ok(Solution {
                is_win_only: self.win_only,
                ..Solution::new(position, verdict, line.settled())
            })
        };
        let answered = match self.proof {
            // One file holds one proof.
            Some(_) => position.record().and_then(|record| {
                output.print_for(record.game(), &answer(&record)?)?;
                Ok(ctrl_c.exit().map_or(Ok(()), Err)?)
            }),
            None => position.answer_each(*output, Some(&ctrl_c), answer),
        };
        if let Some((journal, path)) = journal.zip(self.journal) {
            journal::close(&journal, &path)?;
        }
        answered
    }

    /// A certificate replaces what is at its path.
    fn check_proof_path(&self) -> Result<()> {
        let Some(proof) = &self.proof else { return Ok(()) };
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut inputs = self.parts.iter().chain(&self.journal).chain(self.query.position.file());
        if proof.as_os_str() == "-" {
            return Err(bad_input("--proof needs the name of a file"));
        } else if inputs.any(|input| real(input) == real(proof)) {
            let name = proof.display();
            return Err(bad_input(format_args!(
                "{name}: --proof would replace a file that this run reads"
            )));
        }
        Ok(())
    }

    fn solve(
        &self,
        ai: &mut Ai,
        game: &Game,
        parts: &[(Game, ClaimedValue)],
        limits: &Limits,
    ) -> Result<Verdict> {
        if let Some(path) = &self.proof {
            let verdict = self.certify(ai, game, parts, limits, path)?;
            if !self.distance || verdict.value().is_none() {
                return Ok(verdict);
            }
            let with_distance = ai.solve_distance(game.position(), limits);
            return Ok(if with_distance.value().is_some() { with_distance } else { verdict });
        }
        let solve = match (self.distance, self.win_only) {
            (true, _) => Ai::solve_distance,
            (_, true) => Ai::solve_win,
            _ => Ai::solve,
        };
        Ok(solve(ai, game.position(), limits))
    }

    fn certify(
        &self,
        ai: &mut Ai,
        game: &Game,
        parts: &[(Game, ClaimedValue)],
        limits: &Limits,
        path: &Path,
    ) -> Result<Verdict> {
        let name = path.display();
        if let Some((other, _)) = parts.iter().find(|(part, _)| part.rules() != game.rules()) {
            return Err(bad_input(format_args!(
                "the part `{other}` is not of the game {}",
                game.rules()
            )));
        }
        let draft = Draft::create(path, Folder::Shared)
            .map_err(|error| bad_input(format_args!("{name}: {error}")))?;
        let certify = if self.win_only { Ai::certify_win } else { Ai::certify };
        let verdict = certify(ai, game, parts, limits, draft.file()).context(name.to_string())?;
        match verdict.claim() {
            Some(_) => draft.commit().context(name.to_string())?,
            None => warn(format_args!("{name} is not written: the proof did not finish")),
        }
        Ok(verdict)
    }
}

#[derive(Serialize)]
struct Solution {
    value: String,
    best: Option<Cell>,
    plies: Option<u32>,
    pv: Vec<Cell>,
    nodes: u64,
    seconds: f64,
    win_ruled_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip)]
    verdict: Verdict,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    settled: Option<f64>,
    #[serde(skip)]
    is_win_only: bool,
}

impl Solution {
    fn new(position: &Position, verdict: Verdict, settled: Option<f64>) -> Self {
        Self {
            value: value_name(verdict.value()),
            best: verdict.best(),
            plies: verdict.plies(),
            pv: verdict.pv().to_vec(),
            nodes: verdict.nodes(),
            seconds: verdict.elapsed().as_secs_f64(),
            win_ruled_out: verdict.is_win_ruled_out(),
            source: verdict.source(),
            verdict,
            position: position.clone(),
            settled,
            is_win_only: false,
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, verdict) = (self.position.side(), &self.verdict);
        if self.position.outcome().is_some() {
            return write!(f, "the game is over: {}", phrases::status(&self.position));
        }
        let has_no_win = verdict.claim() == Some(ClaimedValue::NoWin);
        let is_open = verdict.value().is_none() && !(has_no_win && self.is_win_only);
        match has_no_win && !is_open {
            true => writeln!(f, "{side} to move: cannot force a win")?,
            false => writeln!(f, "{side} to move: {}", describe(verdict.value(), verdict.plies()))?,
        }
        if let Some(best) = verdict.best() {
            writeln!(f, "best move: {best}")?;
        }
        if verdict.pv().len() > 1 {
            writeln!(f, "line: {}", phrases::cells(verdict.pv().iter().copied()))?;
        }
        if is_open && has_no_win {
            writeln!(f, "proved so far: {side} cannot force a win")?;
        }
        if let Some(share) = self.settled.filter(|&share| is_open && share >= 0.0005) {
            writeln!(f, "about {:.1}% of the open question is settled", 100.0 * share)?;
        }
        write!(f, "{} nodes in {:.3} s", phrases::count(self.nodes), self.seconds)?;
        f.write_str(&source_line(verdict.source()))
    }
}
