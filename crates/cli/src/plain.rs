//! The game line by line, for screen readers and pipes: no colour, no cursor movement, ASCII only.

use anyhow::Result;
use mnk_rules::escape::escape;
use mnk_rules::{Cell, Outcome, Player};

use crate::exit;
use crate::input::{Lines, Source};
use crate::output::review::ReviewAnswer;
use crate::output::{drawing, phrases, print_line as say};
use crate::play::job::{Job, Report};
use crate::play::searcher::Searcher;
use crate::play::session::{column_named, drop_cell, numbered_cells};
use crate::play::store::{Existing, StoreError};
use crate::play::{Action, Controller, Refusal};

const MAX_LINE_BYTES: usize = 4096;
/// `values` names up to so many equal moves, and half as many of a larger group.
const MAX_LISTED: usize = 16;

const HELP: &str = "\
Type a cell, such as b2, to play it. On 3x3, 1 to 9 count the cells from the top left.
Under gravity, type a column's letter or digit, such as d or 4.
board         draw the board
marks         list each side's cells
moves         list the moves
hint          a good move, and the reason for it
values        the value of every move
undo, redo    take a move back, or play it again
review        judge every move so far
rematch       play again, with the sides swapped
save NAME     save the game; replace NAME saves over an older one
open NAME     open a saved game; games lists them
continue      go on with the last unfinished game
quit          leave; an unfinished game is kept";

pub(crate) struct Plain {
    pub(crate) controller: Controller,
    pub(crate) searcher: Searcher,
}

impl Plain {
    pub(crate) fn run(mut self, offer_unfinished: bool) -> Result<()> {
        self.introduce()?;
        if offer_unfinished
            && let Some(Ok(session)) =
                self.controller.store.latest_unfinished().map(|entry| entry.session)
        {
            let game = session.game();
            say(format_args!("Type continue to go on with your unfinished game: {game}."))?;
        }
        self.advance()?;
        self.show_warnings();
        // A game without people reads no input, and must not wait for any.
        if self.controller.state().is_watching() {
            return Ok(());
        }
        let mut lines = Lines::new(Source::open("-".as_ref())?, MAX_LINE_BYTES)?;
        while !self.controller.state().is_watching()
            && let Some(line) = lines.next().transpose()?
        {
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match word.to_lowercase().as_str() {
                "q" if column_named(self.controller.state().game().rules(), 'q').is_some() => {
                    self.execute("q", rest.trim())?
                }
                "quit" | "q" | "exit" => break,
                word => self.execute(word, rest.trim())?,
            }
        }
        Ok(())
    }

    fn execute(&mut self, word: &str, name: &str) -> Result<()> {
        let state = self.controller.state();
        match word {
            "" => {}
            "help" | "?" => say(HELP)?,
            "board" => say(drawing::board(state.position()))?,
            "marks" => self.list_marks()?,
            "moves" => say(state.game())?,
            "hint" => self.perform(Action::Hint)?,
            "values" => self.perform(Action::Analyze)?,
            "review" => self.review()?,
            "undo" => self.perform(Action::Undo)?,
            "redo" => self.perform(Action::Redo)?,
            "rematch" | "new" => self.perform(Action::Rematch)?,
            "save" => self.save(name, Existing::Keep)?,
            "replace" => self.save(name, Existing::Replace)?,
            "games" => self.list_games()?,
            "open" => self.perform(Action::OpenNamed(name))?,
            "continue" => match self.controller.store.latest_unfinished() {
                Some(entry) => self.perform(Action::Open(&entry))?,
                None => say("There is no unfinished game.")?,
            },
            _ if !name.is_empty() => say("Type one move or command a line, or help.")?,
            _ => match self.cell_named(word) {
                Some(cell) => self.perform(Action::Play(cell))?,
                None => {
                    let kind = if state.game().rules().has_gravity() { "column" } else { "cell" };
                    say(escape(format!("\"{word}\" is not a {kind} or a command. Type help.")))?;
                }
            },
        }
        self.show_warnings();
        Ok(())
    }

    fn cell_named(&self, word: &str) -> Option<Cell> {
        let position = self.controller.state().position();
        if let Some(column) = word.parse().ok().and_then(|key| column_named(position.rules(), key))
        {
            return Some(drop_cell(position, column));
        }
        let mut numbered = numbered_cells(position.rules());
        let by_digit = numbered.find(|(digit, _)| digit.to_string() == word);
        by_digit.map(|(_, cell)| cell).or(word.parse().ok())
    }

    /// Has the controller perform `action`, and tells what came of it.
    fn perform(&mut self, action: Action<'_>) -> Result<()> {
        if let Err(refusal) = self.controller.perform(action) {
            return Ok(say(escape(refusal))?);
        }
        match action {
            Action::Hint => return self.hint(),
            Action::Analyze => return self.values(),
            Action::Play(cell) => self.announce(cell)?,
            Action::Rematch | Action::Open(_) | Action::OpenNamed(_) => self.introduce()?,
            _ => {}
        }
        self.advance()
    }

    /// Runs each search that the game is waiting for, to its end.
    fn search(&mut self) -> Result<()> {
        while let Some(job) = self.controller.state().job() {
            if let Some(cell) = self.controller.receive(job.run(&mut self.searcher, |_| {})) {
                self.announce(cell)?;
            }
        }
        Ok(())
    }

    fn introduce(&self) -> Result<()> {
        let session = &self.controller.state().session;
        let [x, o] = Player::ALL.map(|player| session.name(player));
        let rules = session.game().rules();
        let example = match drawing::column_digit(rules, 0) {
            Some(_) => "a column such as a or 1",
            None if rules.has_gravity() => "a column such as a",
            None => "a cell such as a1",
        };
        let rules = phrases::rules(rules);
        Ok(say(format_args!("{rules}. x: {x}. o: {o}. Type {example}, or help."))?)
    }

    /// Tells the move just made, and what the AI proved in choosing it.
    fn announce(&self, cell: Cell) -> Result<()> {
        let state = self.controller.state();
        say(format_args!("{} plays {cell}.", !state.position().side()))?;
        if let Some((side, proof)) = state.position().to_move().zip(state.findings.proof) {
            say(format_args!("Proved: {}.", phrases::proved(side, proof.value, proof.plies)))?;
        }
        Ok(())
    }

    /// Lets the AI make its moves, then says how the game stands.
    fn advance(&mut self) -> Result<()> {
        self.search()?;
        let state = self.controller.state();
        let (session, position) = (&state.session, state.position());
        say(drawing::board(position))?;
        if position.outcome() != Some(Outcome::Draw) {
            say(format_args!("{}.", drawing::status(position)))?;
        }
        let Some(outcome) = position.outcome() else { return Ok(()) };
        let [x, o] = Player::ALL.map(|player| {
            format!("{} {}", session.name(player), session.tally(Outcome::Win(player)))
        });
        let (result, draws) = (session.describe(outcome), session.tally(Outcome::Draw));
        say(format_args!("{result} Score: {x}, {o}, draws {draws}."))?;
        if !state.is_watching() {
            say("Type rematch, review or quit.")?;
        }
        Ok(())
    }

    fn list_marks(&self) -> Result<()> {
        let position = self.controller.state().position();
        for player in Player::ALL {
            let cells = drawing::cells(
                position.rules().cells().filter(|&cell| position.get(cell) == Some(player)),
            );
            say(format_args!("{player}: {}.", if cells.is_empty() { "none" } else { &cells }))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        self.search()?;
        Ok(match &self.controller.state().findings.hint {
            Some(hint) => say(format_args!("Hint: {hint}.")),
            None => say("The game is over."),
        }?)
    }

    /// One line for each group of equal moves, the best first.
    fn values(&mut self) -> Result<()> {
        self.search()?;
        let state = self.controller.state();
        let Some(analysis) = &state.findings.analysis else { return Ok(say("The game is over.")?) };
        let (side, moves) = (state.position().side(), analysis.moves());
        for group in moves.chunk_by(|a, b| (a.value(), a.plies()) == (b.value(), b.plies())) {
            let verdict = match group[0].value() {
                Some(value) => phrases::proved(side, value, group[0].plies()),
                None => "not proved, the most promising first".to_owned(),
            };
            let listed = if group.len() > MAX_LISTED { MAX_LISTED / 2 } else { group.len() };
            let cells = drawing::cells(group[..listed].iter().map(|entry| entry.cell()));
            match group.len() - listed {
                0 => say(format_args!("{verdict}: {cells}."))?,
                more => say(format_args!("{verdict}: {cells} and {more} more."))?,
            }
        }
        Ok(())
    }

    fn review(&mut self) -> Result<()> {
        let job = Job::Review(self.controller.state().session.whole_game());
        if let Report::Review { review, .. } = job.run(&mut self.searcher, |_| {}) {
            say(ReviewAnswer::new(review).without_chart())?;
        }
        Ok(())
    }

    fn save(&mut self, name: &str, existing: Existing) -> Result<()> {
        let last = self.controller.store.name().filter(|_| name.is_empty());
        let name = last.unwrap_or(name).to_owned();
        Ok(say(escape(match self.controller.save(&name, existing) {
            Ok(saved) => saved,
            Err(refusal @ Refusal::NotSaved(StoreError::Taken(_))) => {
                let lost = self.controller.losses().map(|lost| format!(", which drops {lost}"));
                format!("{refusal} Type replace {name}{}.", lost.unwrap_or_default())
            }
            Err(refusal) => refusal.to_string(),
        }))?)
    }

    fn list_games(&self) -> Result<()> {
        let entries = self.controller.store.list().into_iter();
        let names: Vec<String> = entries.filter_map(|entry| entry.name).collect();
        let names = if names.is_empty() { "none".to_owned() } else { escape(names.join(", ")) };
        Ok(say(format_args!("Saved games: {names}."))?)
    }

    fn show_warnings(&mut self) {
        self.controller.store.take_warnings().into_iter().for_each(exit::warn);
    }
}
