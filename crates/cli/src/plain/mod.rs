//! The game line by line, for screen readers and pipes: no colour, no cursor movement, ASCII only.
//!
//! A command that cannot be done fails with a [`Refusal`], which is told. Any other error ends the game.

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

use anyhow::{Result, ensure};
use mnk_ai::Theme;
use mnk_play::keys::{cell_named, column_named};
use mnk_play::view::{GameView, Scene};
use mnk_play::words::phrases;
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
        if self.host.view().game().is_some() {
            self.introduce()?;
            let unfinished = offer_unfinished.then(|| self.host.store.latest_unfinished());
            if let Some(Ok(session)) = unfinished.flatten().as_ref().map(Entry::session) {
                let game = session.game();
                say(format!("Type continue to go on with your unfinished game: {game}."))?;
            }
        }
        self.show_scene()?;
        self.show_warnings();
        // A game without people reads no input, and must not wait for any.
        if self.is_watched() {
            return self.print_unsaved();
        }
        let (mut waiting_since, input) = (Instant::now(), Input::start(&self.host));
        while !self.is_watched() {
            let event = input.next()?;
            if matches!(event, Event::News) && self.host.friend().is_none() {
                continue;
            }
            let waited = mem::replace(&mut waiting_since, Instant::now()).elapsed();
            let is_late = self.host.change(|game| game.elapse(waited));
            if is_late {
                self.question = None;
                self.advance()?;
            }
            if self.host.friend().is_some() {
                self.follow(Host::listen)?;
            }
            let line = match &event {
                Event::Line(line) => line,
                Event::News => continue,
                Event::End => return self.print_unsaved().and_then(|()| self.spectate(&input)),
            };
            let (word, rest) = first_word(line);
            let (word, is_column) =
                (word.to_lowercase(), column_named(self.rules(), 'q').is_some());
            if ["quit", "exit"].contains(&&*word) || word == "q" && !is_column {
                if self.may_quit()? {
                    return Ok(());
                }
            } else if is_late && self.is_for_game_under_way(&word, rest) {
                say("That came too late, so it is not done.")?;
            } else {
                self.obey(&word, rest)?;
            }
            // A server's clock does not wait for a command.
            if self.host.friend().is_none() {
                waiting_since = Instant::now();
            }
        }
        self.print_unsaved()
    }

    /// A spectator needs no input, and follows the game until it or its server ends.
    fn spectate(&mut self, input: &Input) -> Result<()> {
        let watched =
            |plain: &Self| plain.host.view().game().cloned().filter(GameView::is_spectated);
        if watched(self).is_some_and(|game| !game.is_at_game) {
            self.perform(Action::ReturnToGame)?;
        }
        while watched(self).is_some_and(|game| !game.has_result) {
            ensure!(!self.host.has_lost_server(), "the game can no longer be watched");
            input.next()?;
            self.follow(Host::listen)?;
        }
        Ok(())
    }

    fn session(&self) -> &Session {
        self.host.session()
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

    /// A side's name, as it starts a sentence.
    fn side(&self, player: Player) -> String {
        phrases::capitalized(self.pieces().name(player))
    }

    /// Whether a command would mean something else once a clock has ended the game.
    fn is_for_game_under_way(&self, word: &str, rest: &str) -> bool {
        let is_note =
            |it: &Action| matches!(it, Action::Comment(_) | Action::Draw(_) | Action::Name(..));
        self.action(word, rest).is_ok_and(|action| !is_note(&action))
    }

    /// Carries out a command, or tells why not.
    fn obey(&mut self, word: &str, rest: &str) -> Result<()> {
        if let Err(error) = self.execute(word, rest) {
            say(escape(error.downcast::<Refusal>()?))?;
        }
        // No other study takes commands.
        if !matches!(self.host.view().scene, Scene::Puzzle(_) | Scene::List(_)) {
            self.host.leave_studies();
        }
        self.show_warnings();
        Ok(())
    }

    fn execute(&mut self, word: &str, rest: &str) -> Result<()> {
        let (view, rules, question) = (self.host.view(), self.rules(), self.question.take());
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
            ("yes", Some(Question::Remove(entry))) => {
                self.host.delete(&entry)?;
                say("The game is removed.")?;
            }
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
            ("mistakes", _) => self.study(&[Action::Review, Action::PractiseMistakes])?,
            ("lesson" | "lessons", _) => self.study(&[Action::List(Topic::Lessons)])?,
            ("puzzles", _) if rest.is_empty() => {
                self.study(&[Action::List(Topic::Themes(rules))])?
            }
            ("puzzle" | "puzzles", _) => {
                let moves = (!rest.is_empty()).then(|| rest.parse().unwrap_or(0));
                self.study(&[Action::Puzzles { rules, moves, theme: Theme::Mixed }])?;
            }
            ("wins", _) => self.study(&[Action::List(Topic::Wins)])?,
            ("openings", _) => self.study(&[Action::List(Topic::Openings)])?,
            ("find", _) => {
                self.study(&[Action::Filter(rest.into()), Action::List(Topic::Games)])?
            }
            ("rules", _) => self.study(&[Action::ShowRules(rules)])?,
            ("picture", _) => self.hand_out(&[Action::Picture])?,
            ("blank", _) => self.hand_out(&[Action::Replay, Action::BlankTree])?,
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
            ("continue", _) => {
                let entry = self.host.store.latest_unfinished();
                self.host.open(&entry.ok_or(refusal("There is no unfinished game."))?)?;
                self.begin()?;
            }
            _ => {
                let action = self.action(word, rest).map_err(refusal)?;
                match game.button(&action).and_then(|it| it.question.as_ref()) {
                    Some(question) => self.ask(question, Question::Perform(action))?,
                    None => self.perform(action)?,
                }
            }
        }
        Ok(())
    }

    /// What a command asks of the game, or else how to put it.
    fn action(&self, word: &str, rest: &str) -> Result<Action, String> {
        let (mark, name) = first_word(rest);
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

    /// Asks the game for `action`. If another game is then on show, it says who plays that.
    fn act(&mut self, action: Action) -> Result<()> {
        self.host.act(action)?;
        if self.host.has_new_game { self.introduce() } else { Ok(()) }
    }

    /// Does each of the `actions`, and the searches that it needs.
    fn carry_out(&mut self, actions: &[Action]) -> Result<()> {
        actions.iter().try_for_each(|action| self.act(action.clone()).and_then(|()| self.search()))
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

/// The first word of `text`, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn refusal(sentence: impl Into<String>) -> Refusal {
    Refusal::Other(sentence.into())
}

fn say(line: impl Display) -> Result<()> {
    Ok(print_line(line)?)
}
