//! `mnk solve`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use mnk_ai::{Ai, ClaimedValue, Journal, Limits, Verdict};
use mnk_play::words::phrases::{self, describe, source_line, value_name};
use mnk_rules::{Game, Pieces, Position, Record};

use super::query::Query;
use crate::atomic::{Draft, Folder, would_replace};
use crate::exit::{bad_input, refuse, warn};
use crate::input::certificate;
use crate::output::Answer;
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
            // In a batch of easy positions, words that nobody reads would take a tenth of the time.
            let text = (!output.json).then(|| self.text(position, &verdict, line.settled()));
            Ok(Answer::new(text.unwrap_or_default())
                .with("value", value_name(verdict.value()))
                .with("best", verdict.best())
                .with("plies", verdict.plies())
                .with("pv", verdict.pv())
                .with("nodes", verdict.nodes())
                .with("seconds", verdict.elapsed().as_secs_f64())
                .with("win_ruled_out", verdict.is_win_ruled_out())
                .with_optional("source", verdict.source()))
        };
        let answered = match self.proof {
            // One file holds one proof.
            Some(_) => position.record().and_then(|record| {
                output.print_for(record.game(), &answer(&record)?)?;
                ctrl_c.check()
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
        let mut inputs = self.parts.iter().chain(&self.journal).chain(self.query.position.file());
        if proof.as_os_str() == "-" {
            refuse!("--proof needs the name of a file");
        } else if inputs.any(|input| would_replace(proof, input)) {
            refuse!("{}: --proof would replace a file that this run reads", proof.display());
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
        let Some(path) = &self.proof else {
            return Ok(match (self.distance, self.win_only) {
                (true, _) => ai.solve_distance(game.position(), limits),
                (_, true) => ai.solve_win(game.position(), limits),
                _ => ai.solve(game.position(), limits),
            });
        };
        let name = path.display();
        if let Some((other, _)) = parts.iter().find(|(part, _)| part.rules() != game.rules()) {
            refuse!("the part `{other}` is not of the game {}", game.rules());
        }
        let draft = Draft::create(path, Folder::Shared)
            .map_err(|error| bad_input(format_args!("{name}: {error}")))?;
        let certify = if self.win_only { Ai::certify_win } else { Ai::certify };
        let verdict = certify(ai, game, parts, limits, draft.file()).context(name.to_string())?;
        match verdict.claim() {
            Some(_) => draft.commit().context(name.to_string())?,
            None => warn(format_args!("{name} is not written: the proof did not finish")),
        }
        let wants_distance = self.distance && verdict.value().is_some();
        let with_distance = wants_distance.then(|| ai.solve_distance(game.position(), limits));
        Ok(with_distance.filter(|it| it.value().is_some()).unwrap_or(verdict))
    }

    fn text(&self, position: &Position, verdict: &Verdict, settled: Option<f64>) -> String {
        if position.outcome().is_some() {
            return format!("the game is over: {}", phrases::status(position, Pieces::Marks));
        }
        let (side, has_no_win) = (position.side(), verdict.claim() == Some(ClaimedValue::NoWin));
        let is_open = verdict.value().is_none() && !(has_no_win && self.win_only);
        let mut text = match has_no_win && !is_open {
            true => format!("{side} to move: cannot force a win\n"),
            false => format!("{side} to move: {}\n", describe(verdict.value(), verdict.plies())),
        };
        text.extend(verdict.best().map(|best| format!("best move: {best}\n")));
        if verdict.pv().len() > 1 {
            text += &format!("line: {}\n", phrases::cells(verdict.pv().iter().copied()));
        }
        if is_open && has_no_win {
            text += &format!("proved so far: {side} cannot force a win\n");
        }
        if let Some(share) = settled.filter(|&share| is_open && share >= 0.0005) {
            text += &format!("about {:.1}% of the open question is settled\n", 100.0 * share);
        }
        let (nodes, seconds) = (phrases::count(verdict.nodes()), verdict.elapsed().as_secs_f64());
        format!("{text}{nodes} nodes in {seconds:.3} s{}", source_line(verdict.source()))
    }
}
