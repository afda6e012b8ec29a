//! The game line by line, for screen readers and pipes: no colour, no cursor movement, ASCII only.

use anyhow::Result;
use mnk_rules::escape::escape;
use mnk_rules::{Cell, Outcome, Player};

use crate::exit;
use crate::input::{Lines, Source};
use crate::output::drawing;
use crate::output::phrases;
use crate::output::print_line as say;
use crate::output::review::Judged;
use crate::play::session::{Session, Side, numbered_cells};
use crate::play::store::{self, Existing, Store, StoreError};
use crate::play::thinker::{Purpose, Thinker};

const MAX_LINE_BYTES: usize = 4096;
/// `values` names up to so many equal moves, and half as many of a larger group.
const MAX_LISTED: usize = 16;

const HELP: &str = "\
Type a cell, such as b2, to play it. On 3x3, 1 to 9 count the cells from the top left.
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
    pub(crate) session: Session,
    pub(crate) store: Store,
    pub(crate) thinker: Thinker,
}

impl Plain {
    pub(crate) fn run(mut self, offer_unfinished: bool) -> Result<()> {
        self.introduce()?;
        if offer_unfinished
            && let Some(Ok(game)) = self.store.latest_unfinished().map(|entry| entry.session)
        {
            say(format_args!(
                "Type continue to go on with your unfinished game: {}.",
                game.game()
            ))?;
        }
        self.advance()?;
        let mut lines = Lines::new(Source::open("-".as_ref())?, MAX_LINE_BYTES)?;
        while self.session.setup().side != Side::None {
            self.store.take_warnings().into_iter().for_each(exit::warn);
            let Some(line) = lines.next().transpose()? else { break };
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match word.to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                word => self.obey(word, rest.trim())?,
            }
        }
        self.store.take_warnings().into_iter().for_each(exit::warn);
        Ok(())
    }

    fn obey(&mut self, word: &str, name: &str) -> Result<()> {
        match word {
            "" => {}
            "help" | "?" => say(HELP)?,
            "board" => say(drawing::board(self.session.position()))?,
            "marks" => self.list_marks()?,
            "moves" => say(self.session.game())?,
            "hint" => self.hint()?,
            "values" => self.values()?,
            "review" => self.review()?,
            "undo" => self.rewind(Session::undo, word)?,
            "redo" => self.rewind(Session::redo, word)?,
            "rematch" | "new" => {
                self.session.rematch();
                self.store.begin_game();
                self.introduce()?;
                self.advance()?;
            }
            "save" => self.save(name, Existing::Keep)?,
            "replace" => self.save(name, Existing::Replace)?,
            "games" => self.list_games()?,
            "open" => {
                let opened = self.store.open_named(name);
                self.resume(opened)?;
            }
            "continue" => match self.store.latest_unfinished() {
                Some(entry) => {
                    let opened = self.store.open(&entry);
                    self.resume(opened)?;
                }
                None => say("There is no unfinished game.")?,
            },
            _ if !name.is_empty() => say("Type one move or command a line, or help.")?,
            _ => self.play_typed(word)?,
        }
        Ok(())
    }

    fn introduce(&self) -> Result<()> {
        let (x, o) = (self.session.name(Player::X), self.session.name(Player::O));
        let rules = phrases::rules(self.session.game().rules());
        Ok(say(format_args!("{rules}. x: {x}. o: {o}. Type a cell such as a1, or help."))?)
    }

    fn play_typed(&mut self, word: &str) -> Result<()> {
        let mut numbered = numbered_cells(self.session.game().rules());
        let by_digit = numbered.find(|(digit, _)| digit.to_string() == word).map(|(_, cell)| cell);
        let Some(cell) = by_digit.or(word.parse().ok()) else {
            return Ok(say(format_args!(
                "\"{}\" is not a cell or a command. Type help.",
                escape(word)
            ))?);
        };
        if self.play(cell)? {
            self.advance()?;
        }
        Ok(())
    }

    /// Plays and announces a move, and says whether it was legal.
    fn play(&mut self, cell: Cell) -> Result<bool> {
        let player = self.session.position().side();
        let played = self.session.play(cell);
        match played {
            Ok(()) => {
                self.store.autosave(&self.session);
                say(format_args!("{player} plays {cell}."))?;
            }
            Err(error) => say(format_args!("{error}."))?,
        }
        Ok(played.is_ok())
    }

    /// Lets the AI make its moves, then says how the game stands.
    fn advance(&mut self) -> Result<()> {
        while self.session.is_ai_turn() {
            let (position, level) = (self.session.position().clone(), self.session.setup().level);
            let (ai, limits) = self.thinker.prepare(Purpose::Move(level));
            let verdict = ai.best(&position, &limits);
            self.play(verdict.best().expect("there is a move while the game goes on"))?;
            if let Some(value) =
                verdict.value().filter(|_| self.session.position().outcome().is_none())
            {
                let plies = verdict.plies().map(|plies| plies - 1);
                say(format_args!("Proved: {}.", phrases::proved(position.side(), value, plies)))?;
            }
        }
        let position = self.session.position();
        say(drawing::board(position))?;
        let Some(outcome) = position.outcome() else {
            return Ok(say(format_args!("{}.", drawing::status(position)))?);
        };
        if outcome != Outcome::Draw {
            say(format_args!("{}.", drawing::status(position)))?;
        }
        let [x, o] = Player::ALL.map(|player| {
            format!("{} {}", self.session.name(player), self.session.tally(Outcome::Win(player)))
        });
        let (result, draws) =
            (phrases::result(&self.session, outcome), self.session.tally(Outcome::Draw));
        say(format_args!("{result} Score: {x}, {o}, draws {draws}."))?;
        if self.session.setup().side != Side::None {
            say("Type rematch, review or quit.")?;
        }
        Ok(())
    }

    fn list_marks(&self) -> Result<()> {
        let position = self.session.position();
        for player in Player::ALL {
            let cells = drawing::cells(
                position.rules().cells().filter(|&cell| position.get(cell) == Some(player)),
            );
            say(format_args!("{player}: {}.", if cells.is_empty() { "none" } else { &cells }))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let position = self.session.position().clone();
        let (ai, limits) = self.thinker.prepare(Purpose::Hint);
        Ok(match ai.hint(&position, &limits) {
            Some(hint) => say(format_args!("Hint: {hint}.")),
            None => say("The game is over."),
        }?)
    }

    /// One line for each group of equal moves, the best first.
    fn values(&mut self) -> Result<()> {
        let position = self.session.position().clone();
        let (ai, limits) = self.thinker.prepare(Purpose::Values);
        let analysis = ai.analyze(&position, &limits);
        if analysis.moves().is_empty() {
            say("The game is over.")?;
        }
        for group in
            analysis.moves().chunk_by(|a, b| (a.value(), a.plies()) == (b.value(), b.plies()))
        {
            let verdict = match group[0].value() {
                Some(value) => phrases::proved(position.side(), value, group[0].plies()),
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
        let game = self.session.whole_game();
        let (ai, limits) = self.thinker.prepare(Purpose::Review);
        Ok(say(Judged::new(ai.review(&game, &limits)).without_chart())?)
    }

    fn rewind(&mut self, step: fn(&mut Session) -> bool, verb: &str) -> Result<()> {
        if !step(&mut self.session) {
            return Ok(say(format_args!("There is no move to {verb}."))?);
        }
        self.store.autosave(&self.session);
        self.advance()
    }

    fn save(&mut self, name: &str, existing: Existing) -> Result<()> {
        let name = self.store.name().filter(|_| name.is_empty()).unwrap_or(name).to_owned();
        let saved = self.store.save_as(&name, &self.session, existing);
        Ok(say(escape(match (saved, store::losses(&self.session)) {
            (Ok(path), None) => format!("Saved as {}", path.display()),
            (Ok(path), Some(lost)) => format!("Dropped {lost}. Saved as {}", path.display()),
            (Err(error @ StoreError::Taken(_)), lost) => {
                let warning = lost.map(|lost| format!(", which drops {lost}")).unwrap_or_default();
                format!("Not saved: {error}. Type replace {name}{warning}.")
            }
            (Err(error), _) => format!("Not saved: {error}."),
        }))?)
    }

    fn list_games(&self) -> Result<()> {
        let names: Vec<String> =
            self.store.list().into_iter().filter_map(|entry| entry.name).collect();
        let names = if names.is_empty() { "none".to_owned() } else { escape(names.join(", ")) };
        Ok(say(format_args!("Saved games: {names}."))?)
    }

    fn resume(&mut self, opened: Result<Session, StoreError>) -> Result<()> {
        match opened {
            Ok(session) => {
                self.session = session;
                self.introduce()?;
                self.advance()
            }
            Err(error) => Ok(say(format_args!("Not opened: {}.", escape(error)))?),
        }
    }
}
