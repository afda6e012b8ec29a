//! The game line by line, for screen readers and pipes: no colour, no cursor movement, ASCII only.

mod analysis;
mod friend;
mod game;
mod input;
mod lists;
mod puzzles;
mod saves;

use std::fmt::Display;
use std::mem;
use std::time::Instant;

use anyhow::Result;
use mnk_play::keys::{cell_named, column_named};
use mnk_play::view::{GameView, Scene};
use mnk_play::{Action, Refusal, Session, Stride, TimeControl, Topic};
use mnk_rules::escape::escape;
use mnk_rules::{Choice, Game, Hints, Pieces, Player, Rules};

use self::input::{Event, Input};
use crate::exit;
use crate::host::Host;
use crate::output::print_line;
use crate::search::Searcher;
use crate::store::{Entry, Existing};

const HELP: &str = "\
Type a cell, such as b2, to play it. On 3x3, 1 to 9 count the cells from the top left.
Under gravity, type a column's letter or digit, such as d or 4.
rules         how this game is played; lessons teaches it, move by move
board         draw the board
marks         list each side's cells
moves         list the moves
hint          a good move, and the reason for it
values        the value of every move, or the best few; deeper looks further
line 2        draw the board after the line of the second best move
tree          draw the search of this position; tree 2 goes two moves deep
undo, redo    take a move back, or play it again
review        judge every move so far; annotate writes that into the game
mistakes      try your poor moves again
puzzles       choose a theme, or a sheet to print; puzzle or puzzle 2 sets a forced win
wins          look for each side's wins by fours and by threats
verdicts      say what is proved after each move, or stop saying it
back, next    step through the moves; goto 5 jumps, and a move there starts a variation
explore       start a variation from here; return goes back to the game
variations    list the moves at each fork; switch shows the next one
promote       make this variation the game
delete        delete this move and all that follows it
comment       read the comment here; comment TEXT writes it, and uncomment removes it
label b2 A    put a label on a cell, or a circle, square, triangle or cross; label b2 removes it
picture       save the board as SVG; blank saves its game tree, with the values left out
played        say in each position what other games played there, or stop saying it
find WORDS    list your games, or the collection's, by player, event, date, opening or result
openings      list the 26 openings of renju
ai            have the AI make this move; retry plays on from here
position P    start a game from a position, such as 3,3,3 x../.o./... x
name x Ann    name a player
clock         read the clocks; clock 5m+3s or clock off sets them, and pause stops them
take black    under an opening rule, take a side; or add two stones, offer ten, or declare 3
resign, draw  give up, or offer a draw
rematch       play again, with the sides swapped
link, qr      the links of a game with a friend elsewhere, or a QR code for a phone
level         your results at the ten levels; level 3 plays at that one
save NAME     save the game; replace NAME saves over an older one
export PATH   save it in a new file anywhere
games         list the games, finished or not; games 2 lists older ones
open NAME     open a saved game; open #1 opens one without a name, and remove deletes either
continue      go on with the last unfinished game
quit          leave; every game is kept";

const GOTO_USAGE: &str = "Type goto and the number of a move, or 0 for the start.";
const NAME_USAGE: &str = "Type name, then the side, then the name.";

/// What the last command asked to have confirmed.
enum Question {
    Perform(Action),
    Remove(Entry),
    /// To leave although a game is not saved.
    Quit,
}

pub(crate) struct Plain {
    host: Host,
    searcher: Searcher,
    question: Option<Question>,
    /// The games without a name, as `games` last numbered them.
    listed: Vec<Entry>,
}

impl Plain {
    pub(crate) fn new(host: Host, searcher: Searcher) -> Self {
        Self { host, searcher, question: None, listed: Vec::new() }
    }

    pub(crate) fn run(mut self, offer_unfinished: bool) -> Result<()> {
        let is_on_game = self.host.view().game().is_some();
        if is_on_game {
            self.introduce()?;
        }
        if offer_unfinished
            && is_on_game
            && let Some(entry) = self.host.store.latest_unfinished()
            && let Ok(session) = entry.session()
        {
            let game = session.game();
            say(format!("Type continue to go on with your unfinished game: {game}."))?;
        }
        self.show_scene()?;
        self.show_warnings();
        // A game without people reads no input, and must not wait for any.
        if self.is_watched() {
            return self.print_unsaved();
        }
        let (mut waiting_since, input) = (Instant::now(), Input::start(&self.host));
        let mut has_ended = false;
        while !self.is_watched() && (!has_ended || self.is_spectating()) {
            let event = input.next()?;
            let waited = mem::replace(&mut waiting_since, Instant::now()).elapsed();
            let is_up = self.host.change(|game| game.elapse(waited));
            if self.host.friend().is_some() {
                self.follow(Host::listen)?;
            }
            has_ended |= matches!(event, Event::End);
            let Event::Line(line) = event else { continue };
            if is_up {
                self.question = None;
                self.advance()?;
                continue;
            }
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            let (word, is_column) =
                (word.to_lowercase(), column_named(self.rules(), 'q').is_some());
            if !(["quit", "exit"].contains(&&*word) || word == "q" && !is_column) {
                self.execute(&word, rest.trim())?;
            } else if self.may_quit()? {
                return Ok(());
            }
            // A server's clock does not wait for a command.
            if self.host.friend().is_none() {
                waiting_since = Instant::now();
            }
        }
        self.print_unsaved()
    }

    fn session(&self) -> &Session {
        self.host.controller().session()
    }

    fn rules(&self) -> Rules {
        self.session().setup().rules
    }

    fn pieces(&self) -> Pieces {
        Pieces::of(self.rules())
    }

    fn is_watched(&self) -> bool {
        self.host.view().game().is_some_and(GameView::is_watched)
    }

    /// A spectator needs no input to follow a game to its end.
    fn is_spectating(&self) -> bool {
        self.host.view().game().is_some_and(|game| game.is_spectated() && !game.has_result)
    }

    fn execute(&mut self, word: &str, rest: &str) -> Result<()> {
        let (view, question) = (self.host.view(), self.question.take());
        let game = match &view.scene {
            Scene::Puzzle(puzzle) => return self.solve(&view, puzzle, word),
            Scene::List(_) => return self.browse(word, rest),
            _ => view.game().expect("no other study waits for a command"),
        };
        if game.question.is_some() && !game.is_remote() && !["", "yes"].contains(&word) {
            self.host.act(Action::Answer(false))?;
        }
        match (word, question) {
            ("", question) => self.question = question,
            ("yes", Some(Question::Perform(action))) => self.perform(action)?,
            ("yes", Some(Question::Remove(entry))) => self.remove(&entry)?,
            ("yes" | "no", None) if game.question.is_some() => {
                self.perform(Action::Answer(word == "yes"))?;
            }
            ("yes" | "no", None) => say("Nothing was asked.")?,
            ("yes" | "no", _) => say("Nothing is changed.")?,
            ("help" | "?", _) => say(HELP)?,
            ("board", _) => game::draw(&view.board)?,
            ("marks", _) => self.list_marks()?,
            ("moves", _) => say(self.session().game())?,
            ("link" | "links", _) => self.tell_links()?,
            ("qr", _) => self.draw_qr_code()?,
            ("line", _) => self.preview(rest)?,
            ("tree", _) => self.tree(rest)?,
            ("review" | "annotate", _) => self.review(word == "annotate")?,
            ("mistakes", _) => self.start_mistakes()?,
            ("lesson" | "lessons", _) => self.open_list(Topic::Lessons)?,
            ("puzzles", _) if rest.is_empty() => self.open_list(Topic::Themes(self.rules()))?,
            ("wins", _) => self.open_list(Topic::Wins)?,
            ("openings", _) => self.open_list(Topic::Openings)?,
            ("find", _) => self.find_games(rest)?,
            ("rules", _) => {
                self.host.act(Action::ShowRules(self.rules()))?;
                self.show_scene()?;
            }
            ("picture", _) => self.hand_out(&[Action::Picture])?,
            ("blank", _) => self.hand_out(&[Action::Replay, Action::BlankTree])?,
            ("puzzle" | "puzzles", _) => self.start_puzzles(rest)?,
            ("variations", _) => self.list_variations()?,
            ("comment", _) if rest.is_empty() => game::read_comment(game)?,
            ("clock", _) if rest.is_empty() => game::read_clocks(game)?,
            ("level" | "levels", _) if rest.is_empty() => self.list_levels()?,
            ("save", _) => self.save(rest, Existing::Keep)?,
            ("replace", _) => self.save(rest, Existing::Replace)?,
            ("export", _) => say(escape(self.host.export(rest).unwrap_or_else(|why| why)))?,
            ("games", _) => self.list_games(rest)?,
            ("open", _) => self.open(rest)?,
            ("remove", _) => self.ask_to_remove(rest)?,
            ("continue", _) => match self.host.store.latest_unfinished() {
                Some(entry) => self.begin(|host| host.open(&entry))?,
                None => say("There is no unfinished game.")?,
            },
            _ => match self.action(word, rest) {
                Ok(action) => match game.button(&action).and_then(|it| it.question.as_ref()) {
                    Some(question) => self.ask(question, Question::Perform(action))?,
                    None => self.perform(action)?,
                },
                Err(advice) => say(escape(advice))?,
            },
        }
        self.show_warnings();
        Ok(())
    }

    /// What a command asks of the game, or else how to put it.
    fn action(&self, word: &str, rest: &str) -> Result<Action, String> {
        let (mark, name) = rest.split_once(' ').unwrap_or((rest, ""));
        let kind = if self.rules().has_gravity() { "column" } else { "cell" };
        Ok(match word {
            "hint" => Action::Hint,
            "values" => Action::Analyze,
            "deeper" => Action::Deepen,
            "verdicts" => Action::ToggleVerdicts,
            "back" => Action::Step(Stride::Back),
            "next" => Action::Step(Stride::Forward),
            "goto" => Action::GoTo(rest.parse().or(Err(GOTO_USAGE))?),
            "explore" => Action::Explore,
            "return" => Action::ReturnToGame,
            "switch" => Action::Next,
            "promote" => Action::Promote,
            "delete" => Action::Delete,
            "comment" => Action::Comment(rest.into()),
            "uncomment" => Action::Comment(String::new()),
            "ai" => Action::LetAiMove,
            "retry" => Action::RetryFrom(self.session().ply()),
            "position" => Action::StartFrom(self.position(rest)?.into()),
            "name" => Action::Name(Player::named(mark).ok_or(NAME_USAGE)?, name.into()),
            "clock" => Action::SetClock(TimeControl::parse_setting(rest)?),
            "take" => Action::Choose(Choice::Take(
                Player::named(rest).ok_or("Type take, then the side.")?,
            )),
            "add" => Action::Choose(Choice::AddTwo),
            "offer" if ["ten", "10"].contains(&rest) => Action::Choose(Choice::OfferTen),
            "offer" | "keep" => return self.action(&rest.to_lowercase(), ""),
            "declare" => Action::Choose(Choice::Declare(
                rest.parse().or(Err("Type declare, then the number of offers."))?,
            )),
            "label" => Action::Draw(rest.into()),
            "played" => Action::ToggleExplorer,
            "pause" => Action::TogglePause,
            "resign" => Action::Resign,
            "draw" => Action::OfferDraw,
            "undo" => Action::Undo,
            "redo" => Action::Redo,
            "rematch" | "new" => Action::Rematch,
            "level" | "levels" => {
                Action::PlayAt(rest.parse().map_err(|error| format!("Not changed: {error}."))?)
            }
            _ if !rest.is_empty() => Err("Type one move or command a line, or help.")?,
            _ => Action::Play(
                cell_named(self.session().position(), word)
                    .ok_or(format!("\"{word}\" is not a {kind} or a command. Type help."))?,
            ),
        })
    }

    /// A position that names no game is on the board in hand.
    fn position(&self, text: &str) -> Result<Game, String> {
        let first = text.split_whitespace().next();
        let first =
            first.ok_or("Type position, then rows from the top and who moves: x../.o./... x.")?;
        let hints =
            first.parse::<Rules>().map_or(Hints::new().with_rules(self.rules()), |_| Hints::new());
        Game::parse_with(text, hints).map_err(|error| format!("{error}."))
    }

    /// Has the next command confirm `pending`, or with none answer a friend's offer. A yes is for the last question asked.
    fn ask(&mut self, question: &str, pending: impl Into<Option<Question>>) -> Result<()> {
        self.question = pending.into();
        say(format!("{question} Type yes or no."))
    }

    /// Does `change`, and says whether that worked. If not, it tells why, and if another game is then on show, who plays it.
    fn attempt(&mut self, change: impl FnOnce(&mut Host) -> Result<(), Refusal>) -> Result<bool> {
        if let Err(refusal) = change(&mut self.host) {
            say(escape(refusal))?;
            return Ok(false);
        }
        if self.host.has_new_game {
            self.introduce()?;
        }
        Ok(true)
    }

    /// Runs each search that the game is waiting for, to its end.
    fn search(&mut self) -> Result<()> {
        while self.host.task().is_some_and(|task| !task.is_background()) {
            self.run_task()?;
        }
        Ok(())
    }

    fn run_task(&mut self) -> Result<()> {
        let Some(task) = self.host.task().cloned() else { return Ok(()) };
        let receive = |report| self.host.change(|game| game.receive(report));
        let played = self.searcher.reports(task).filter_map(receive).last();
        played.map_or(Ok(()), |cell| self.announce(cell))
    }

    fn show_warnings(&mut self) {
        self.host.take_notices().into_iter().chain(self.host.store.failure()).for_each(exit::warn);
    }
}

fn say(line: impl Display) -> Result<()> {
    Ok(print_line(line)?)
}
