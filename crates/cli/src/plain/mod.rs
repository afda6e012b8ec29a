//! The game line by line, for screen readers and pipes: no colour, no cursor movement, ASCII only.

mod analysis;
mod levels;
mod people;
mod puzzles;
mod saves;
mod variations;

use std::time::Instant;

use anyhow::{Context, Result};
use mnk_ai::Review;
use mnk_rules::escape::escape;
use mnk_rules::{Cell, Outcome, Player, Position};

use crate::exit;
use crate::input::Lines;
use crate::output::review::ReviewAnswer;
use crate::output::{drawing, phrases, print_line as say};
use crate::play::job::{Job, Report};
use crate::play::practice::Puzzles;
use crate::play::searcher::Searcher;
use crate::play::session::{Choice, column_named, drop_cell, numbered_cells};
use crate::play::store::{Entry, Existing};
use crate::play::{Action, Controller};

const MAX_LINE_BYTES: usize = 64 << 10;

const HELP: &str = "\
Type a cell, such as b2, to play it. On 3x3, 1 to 9 count the cells from the top left.
Under gravity, type a column's letter or digit, such as d or 4.
board         draw the board
marks         list each side's cells
moves         list the moves
hint          a good move, and the reason for it
values        the value of every move, or the best few; deeper looks further
line 2        draw the board after the line of the second best move
tree          draw the search of this position; tree 2 goes two moves deep
undo, redo    take a move back, or play it again
review        judge every move so far; annotate writes that into the game
mistakes      try your poor moves again; puzzle or puzzle 2 sets a forced win
verdicts      say what is proved after each move, or stop saying it
back, next    step through the moves; goto 5 jumps, and a move there starts a variation
explore       start a variation from here; return goes back to the game
variations    list the moves at each fork; switch shows the next one
promote       make this variation the game
delete        delete this move and all that follows it
comment       read the comment here; comment TEXT writes it, and uncomment removes it
ai            have the AI make this move; retry plays on from here
position P    start a game from a position, such as 3,3,3 x../.o./... x
name x Ann    name a player
clock         read the clocks; clock 5m+3s or clock off sets them, and pause stops them
take x, add   in a swap2 opening, take x or o, or add two stones
resign, draw  give up, or offer a draw
rematch       play again, with the sides swapped
level         your results at the ten levels; level 3 plays at that one
save NAME     save the game; replace NAME saves over an older one
export PATH   save it in a new file anywhere
games         list the games, finished or not; games 2 lists older ones
open NAME     open a saved game; open #1 opens one without a name, and remove deletes either
continue      go on with the last unfinished game
quit          leave; every game is kept";

/// What the last command asked to have confirmed.
enum Question {
    Perform(Action<'static>),
    Remove(Entry),
    /// To leave although a game is not saved.
    Quit,
}

pub(crate) struct Plain {
    controller: Controller,
    searcher: Searcher,
    question: Option<Question>,
    /// The games without a name, as `games` last numbered them.
    listed: Vec<Entry>,
    /// The puzzles that take the commands, if any do.
    puzzles: Option<Puzzles>,
    puzzle_seed: u64,
}

impl Plain {
    pub(crate) fn new(controller: Controller, searcher: Searcher, puzzle_seed: u64) -> Self {
        Self {
            controller,
            searcher,
            question: None,
            listed: Vec::new(),
            puzzles: None,
            puzzle_seed,
        }
    }

    pub(crate) fn run(mut self, offer_unfinished: bool) -> Result<()> {
        self.introduce()?;
        if offer_unfinished
            && let Some(entry) = self.controller.store.latest_unfinished()
            && let Ok(session) = entry.session()
        {
            let game = session.game();
            say(format_args!("Type continue to go on with your unfinished game: {game}."))?;
        }
        self.advance()?;
        self.show_warnings();
        // A game without people reads no input, and must not wait for any.
        if self.controller.state().is_watching() {
            return self.print_unsaved();
        }
        let mut waiting_since = Instant::now();
        let mut lines = Lines::typed(MAX_LINE_BYTES)?;
        while !self.controller.state().is_watching()
            && let Some(line) = lines.next().transpose().context("a line of standard input")?
        {
            if self.puzzles.is_none() && self.controller.elapse(waiting_since.elapsed()) {
                self.question = None;
                self.advance()?;
                continue;
            }
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match word.to_lowercase().as_str() {
                "q" if column_named(self.controller.state().game().rules(), 'q').is_some() => {
                    self.execute("q", rest.trim())?
                }
                "quit" | "q" | "exit" if self.may_quit()? => return Ok(()),
                "quit" | "q" | "exit" => self.puzzles = None,
                word => self.execute(word, rest.trim())?,
            }
            waiting_since = Instant::now();
        }
        self.controller.elapse(waiting_since.elapsed());
        self.print_unsaved()
    }

    fn execute(&mut self, word: &str, name: &str) -> Result<()> {
        if let Some(puzzles) = self.puzzles.take() {
            return self.solve(puzzles, word);
        }
        let (state, question) = (self.controller.state(), self.question.take());
        let ply = state.session.ply();
        match word {
            "" => self.question = question,
            "yes" | "no" => match question {
                Some(Question::Perform(action)) if word == "yes" => self.perform(action)?,
                Some(Question::Remove(entry)) if word == "yes" => self.remove(&entry)?,
                Some(_) => say("Nothing is changed.")?,
                None => say("Nothing was asked.")?,
            },
            "help" | "?" => say(HELP)?,
            "board" => say(drawing::board(state.position()))?,
            "marks" => self.list_marks()?,
            "moves" => say(state.game())?,
            "hint" => self.perform(Action::Hint)?,
            "values" => self.perform(Action::Analyze)?,
            "deeper" => self.perform(Action::Deepen)?,
            "line" => self.preview(name)?,
            "tree" => self.tree(name)?,
            "review" => self.review(false)?,
            "annotate" => self.review(true)?,
            "mistakes" => self.start_mistakes()?,
            "puzzle" | "puzzles" => self.start_puzzles(name)?,
            "verdicts" => self.perform(Action::ToggleVerdicts)?,
            "back" => self.perform(Action::GoTo(ply.saturating_sub(1)))?,
            "next" => self.perform(Action::GoTo(ply + 1))?,
            "goto" => match name.parse() {
                Ok(ply) => self.perform(Action::GoTo(ply))?,
                Err(_) => say("Type goto and the number of a move, or 0 for the start.")?,
            },
            "explore" => self.perform(Action::Explore)?,
            "return" => self.perform(Action::ReturnToGame)?,
            "variations" => self.list_variations()?,
            "switch" => self.perform(Action::NextBranch)?,
            "promote" => self.perform(Action::Promote)?,
            "delete" => self.ask(state.session.deletion_question(), Action::Delete)?,
            "comment" if name.is_empty() => self.read_comment()?,
            "comment" => self.perform(Action::Comment(name))?,
            "uncomment" => self.perform(Action::Comment(""))?,
            "ai" => self.perform(Action::LetAiMove)?,
            "retry" => self.perform(Action::RetryFrom(ply))?,
            "position" => self.start_from(name)?,
            "name" => self.name_player(name)?,
            "clock" => self.clock(name)?,
            "take" => self.take_side(name)?,
            "add" => self.perform(Action::Choose(Choice::AddTwo))?,
            "pause" => self.perform(Action::TogglePause)?,
            "resign" => self.ask(state.session.resignation_question(), Action::Resign)?,
            "draw" => self.ask(state.session.draw_question(), Action::AgreeDraw)?,
            "undo" => self.perform(Action::Undo)?,
            "redo" => self.perform(Action::Redo)?,
            "rematch" | "new" => self.perform(Action::Rematch)?,
            "level" | "levels" => self.level(name)?,
            "save" => self.save(name, Existing::Keep)?,
            "replace" => self.save(name, Existing::Replace)?,
            "export" => self.export(name)?,
            "games" => self.list_games(name)?,
            "open" => self.open(name)?,
            "remove" => self.ask_to_remove(name)?,
            "continue" => match self.controller.store.latest_unfinished() {
                Some(entry) => self.perform(Action::Open(&entry))?,
                None => say("There is no unfinished game.")?,
            },
            _ if !name.is_empty() => say("Type one move or command a line, or help.")?,
            _ => match cell_named(state.position(), word) {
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

    /// Has the controller perform `action`, and tells what came of it.
    fn perform(&mut self, action: Action<'_>) -> Result<()> {
        if let Err(refusal) = self.controller.perform(action) {
            return Ok(say(escape(refusal))?);
        }
        match action {
            Action::Hint => return self.hint(),
            Action::Analyze | Action::Deepen => return self.values(),
            Action::Play(cell) => self.announce(cell)?,
            Action::Comment(_) => return self.read_comment(),
            Action::Name(..) => return self.introduce(),
            Action::SetClock(_) => return self.clock(""),
            Action::TogglePause if self.controller.state().paused => return self.clock(""),
            Action::Annotate(_) => return Ok(say("The review is written into the game.")?),
            Action::ToggleVerdicts if self.controller.state().shows_verdicts => {
                say("Verdicts are on.")?;
                return self.tell_verdict();
            }
            Action::ToggleVerdicts => return Ok(say("Verdicts are off.")?),
            Action::Open(_) | Action::OpenNamed(_) => {
                self.controller.state().session.warnings().for_each(exit::warn);
                self.introduce()?;
            }
            Action::Rematch | Action::PlayAt(_) | Action::StartFrom(_) | Action::RetryFrom(_) => {
                self.introduce()?
            }
            _ => {}
        }
        self.advance()
    }

    /// Has `action` wait for the next command to confirm it, if there is a `question` to ask.
    fn ask(&mut self, question: Option<String>, action: Action<'static>) -> Result<()> {
        let Some(question) = question else { return self.perform(action) };
        self.question = Some(Question::Perform(action));
        Ok(say(format_args!("{question} Type yes or no."))?)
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

    fn announce(&mut self, cell: Cell) -> Result<()> {
        say(format_args!("{} plays {cell}.", !self.controller.state().position().side()))?;
        self.tell_verdict()
    }

    /// Says what is proved, if that is wanted. The AI's next move will tell it anyway.
    fn tell_verdict(&mut self) -> Result<()> {
        let state = self.controller.state();
        if !state.is_verdict_wanted() {
            return Ok(());
        }
        let is_unknown = state.findings.proof.is_none() && !state.is_thinking();
        if let Some(job) = state.background_job().filter(|_| is_unknown) {
            self.controller.receive(job.run(&mut self.searcher, |_| {}));
        }
        let state = self.controller.state();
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
        self.tell_place()?;
        let result = session.result_on_show();
        if result.is_none() || position.outcome().and_then(Outcome::winner).is_some() {
            say(format_args!("{}.", drawing::status(position)))?;
        }
        if let Some(cells) = drawing::forbidden(position) {
            say(format_args!("Cells {cells}."))?;
        }
        if let Some(note) = session.opening_note() {
            say(note)?;
        }
        if session.is_choosing() {
            say("Type take x, take o or, if it is offered, add.")?;
        }
        if session.setup().clock.is_some() {
            self.read_clocks()?;
        }
        let Some(result) = result else { return Ok(()) };
        if session.is_record() {
            return Ok(say(result)?);
        }
        let [x, o] = Player::ALL.map(|player| {
            format!("{} {}", session.name(player), session.tally(Outcome::Win(player)))
        });
        let draws = session.tally(Outcome::Draw);
        say(format_args!("{result} Score: {x}, {o}, draws {draws}."))?;
        self.tell_standing()?;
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

    fn reviewed(&mut self) -> Review {
        let job = Job::Review(self.controller.state().session.whole_line());
        match job.run(&mut self.searcher, |_| {}) {
            Report::Review { review, .. } => review,
            _ => unreachable!("a review is what was asked for"),
        }
    }

    fn review(&mut self, annotates: bool) -> Result<()> {
        let review = self.reviewed();
        say(ReviewAnswer::new(review.clone()).without_chart())?;
        let session = &self.controller.state().session;
        if annotates {
            self.perform(Action::Annotate(&review))?;
        } else if Puzzles::of_mistakes(&session.whole_line(), &review, session.lone_human())
            .is_some()
        {
            say("Type mistakes to try the poor moves again.")?;
        }
        Ok(())
    }

    fn show_warnings(&mut self) {
        let store = &mut self.controller.store;
        store.take_warnings().into_iter().chain(store.failure()).for_each(exit::warn);
    }
}

fn cell_named(position: &Position, word: &str) -> Option<Cell> {
    if let Some(column) = word.parse().ok().and_then(|key| column_named(position.rules(), key)) {
        return Some(drop_cell(position, column));
    }
    let mut numbered = numbered_cells(position.rules());
    let by_digit = numbered.find(|(digit, _)| digit.to_string() == word);
    by_digit.map(|(_, cell)| cell).or(word.parse().ok())
}
