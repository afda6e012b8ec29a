//! What an action did and how the game then stands, in lines.

use anyhow::Result;
use mnk_ai::Level;
use mnk_play::keys::column_digit;
use mnk_play::pictures::drawing;
use mnk_play::view::{Board, Button, GameView, Phase, PlayerView};
use mnk_play::words::phrases;
use mnk_play::{Action, Results, clock_face};
use mnk_rules::{Cell, Choice, Outcome, Pieces, Player, Position, Rules};

use super::{Plain, Question, say};
use crate::host::Host;

impl Plain {
    /// The game, which is on show after every command that is not about puzzles.
    pub(super) fn game(&self) -> GameView {
        self.host.view().game().cloned().expect("no study lies over the game")
    }

    /// Asks the game for `action`, and tells what came of it.
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let ply = self.session().ply();
        self.host.act(action.clone())?;
        // These two may change who plays, in the same game.
        if self.host.has_new_game || matches!(action, Action::PlayAt(_) | Action::RetryFrom(_)) {
            self.introduce()?;
        }
        if self.host.controller().is_sending() {
            return self.follow(Host::await_answer);
        }
        let game = self.game();
        match (action, &game.question) {
            (Action::OfferDraw, Some(question)) => {
                return self.ask(question, Question::Perform(Action::Answer(true)));
            }
            (Action::Hint, _) => return self.hint(),
            (Action::Analyze | Action::Deepen, _) => return self.values(),
            // An offer is no move yet.
            (Action::Play(cell), _) if game.moves.ply != ply => self.announce(cell)?,
            (Action::ToggleExplorer, _) if game.explorer.is_none() => {
                return say("What was played is no longer told.");
            }
            (Action::Comment(_), _) => return read_comment(&game),
            (Action::Name(..), _) => return self.introduce(),
            (Action::SetClock(_), _) => return read_clocks(&game),
            (Action::TogglePause, _) if game.paused == Some(true) => return read_clocks(&game),
            (Action::ToggleVerdicts, _) => {
                say(if game.shows_verdicts { "Verdicts are on." } else { "Verdicts are off." })?;
                return self.tell_verdict();
            }
            _ => {}
        }
        self.advance()
    }

    /// Tells of a game that has just come on show.
    pub(super) fn begin(&mut self) -> Result<()> {
        self.introduce().and_then(|()| self.advance())
    }

    pub(super) fn introduce(&mut self) -> Result<()> {
        let [x, o] = Player::ALL.map(|player| {
            let side = phrases::capitalized(&side_with_sign(self.rules(), player));
            format!("{side}: {}", self.session().name(player))
        });
        let example = match column_digit(self.rules(), 0) {
            Some(_) => "a column such as a or 1",
            None if self.rules().has_gravity() => "a column such as a",
            None => "a cell such as a1",
        };
        let rules = phrases::rules(self.rules());
        self.host.has_new_game = false;
        let is_seated =
            self.host.controller().game_of_match().is_none() || self.session().own_side().is_some();
        if !is_seated {
            return say(format!("{rules}. {x}. {o}. You are watching."));
        }
        say(format!("{rules}. {x}. {o}. Type {example}, or help."))
    }

    pub(super) fn announce(&mut self, cell: Cell) -> Result<()> {
        self.tell_move(!self.session().position().side(), cell)?;
        self.tell_verdict()
    }

    pub(super) fn tell_move(&self, player: Player, cell: Cell) -> Result<()> {
        say(format!("{} plays {cell}.", self.side(player)))
    }

    /// Says what is proved, if that is wanted. The AI's next move will tell it anyway.
    fn tell_verdict(&mut self) -> Result<()> {
        let proved = |plain: &Self| plain.game().verdict.filter(|it| it.outcome.is_some());
        if proved(self).is_none() && self.host.task().is_some_and(|task| task.is_background()) {
            self.run_task()?;
        }
        proved(self).into_iter().try_for_each(|verdict| say(verdict.text + "."))
    }

    /// Lets the AI make its moves, then says how the game stands.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.search()?;
        let (game, position) = (self.game(), self.session().position());
        draw(&self.host.view().board)?;
        self.tell_place(&game)?;
        if !game.has_result || position.outcome().and_then(Outcome::winner).is_some() {
            say(format!("{}.", phrases::capitalized(&phrases::status(position, self.pieces()))))?;
        }
        if game.is_remote() && game.is_at_game && game.phase == Phase::Moving {
            say(format!("{}.", game.status))?;
        }
        tell_fouls(position)?;
        if let Some(name) = game.opening.as_ref().filter(|_| game.moves.ply == 3) {
            say(format!("This opening is {name}."))?;
        }
        if let Some(explorer) = &game.explorer {
            say(format!("{}.", explorer.heading))?;
            explorer.table().iter().try_for_each(say)?;
        }
        if !game.offers.is_empty() {
            say(format!("Offered: {}.", phrases::cells(game.offers.iter().copied())))?;
        }
        game.note.iter().try_for_each(say)?;
        game.question.iter().try_for_each(|question| self.ask(question, None))?;
        game.absence.iter().try_for_each(say)?;
        if let Phase::Choosing(choices) = &game.phase {
            let mut commands =
                Vec::from_iter(choices.iter().map(|choice| self.command_for(choice)));
            commands.dedup();
            say(format!("Type {}.", commands.join(", or ")))?;
        }
        if game.setup.clock.is_some() {
            read_clocks(&game)?;
        }
        let (result, [x, o]) = (&game.status, &game.players);
        match game.draws {
            _ if !game.has_result => return Ok(()),
            None => return say(result),
            Some(draws) => say(format!(
                "{result} Score: {} {}, {} {}, draws {draws}.",
                x.name, x.wins, o.name, o.wins
            ))?,
        }
        if let Some((results, next)) = &game.standing {
            say(results)?;
            next.map_or(Ok(()), suggest)?;
        }
        if !game.is_watched() && !game.is_spectated() {
            say("Type rematch, review or quit.")?;
        }
        Ok(())
    }

    fn command_for(&self, choice: &Button) -> String {
        match choice.action {
            Action::Choose(Choice::Take(side)) => format!("take {}", self.pieces().name(side)),
            Action::Choose(Choice::AddTwo) => "add".into(),
            Action::Choose(Choice::OfferTen) => "offer ten".into(),
            _ => "declare and the number".into(),
        }
    }

    /// Says where in the tree the position on show is, unless it is simply the game's.
    fn tell_place(&self, game: &GameView) -> Result<()> {
        let (session, ply) = (self.session(), game.moves.ply);
        if game.is_in_variation {
            let place = game.moves.heading.to_lowercase();
            say(format!("Move {ply}, in a {place}. Type return to leave."))?;
        } else if !game.is_at_game {
            let last = session.main_line().moves().len();
            say(format!("Move {ply} of {last}. A move here is a variation."))?;
        }
        if session.tree().branches(ply).len() > 1 {
            say(format!("Tried here: {}.", phrases::cells(session.tree().branches(ply))))?;
        }
        if game.comment.is_some() { read_comment(game) } else { Ok(()) }
    }

    pub(super) fn list_variations(&self) -> Result<()> {
        let (tree, end) = (self.session().tree(), self.session().main_line().moves().len());
        let goes_past_end = |ply| ply == end && tree.shared_moves() == end;
        let plies = (0..).take_while(|&ply| tree.branch_taken(ply).is_some());
        let forks = plies.filter(|&ply| tree.branches(ply).len() > 1 || goes_past_end(ply));
        let lines = forks.map(|ply| {
            let place = if goes_past_end(ply) { ", after the game" } else { "" };
            format!("Move {}{place}: {}.", ply + 1, phrases::cells(tree.branches(ply)))
        });
        let lines = Vec::from_iter(lines).join("\n");
        say(if lines.is_empty() { "This line has no variations." } else { &lines })
    }

    pub(super) fn list_marks(&self) -> Result<()> {
        let position = self.session().position();
        for player in Player::ALL {
            let is_own = |&cell: &Cell| position.get(cell) == Some(player);
            let cells = phrases::cells(self.rules().cells().filter(is_own));
            let cells = if cells.is_empty() { "none" } else { &cells };
            say(format!("{}: {cells}.", self.side(player)))?;
        }
        Ok(())
    }

    pub(super) fn list_levels(&self) -> Result<()> {
        let (results, rules) = (self.host.controller().results(), self.rules());
        let level = phrases::numbered_level(self.session().setup().level);
        say(format!("The AI's level, from 1 to 10, is {level}."))?;
        Level::ALL.iter().filter_map(|&level| results.describe(rules, level)).try_for_each(say)?;
        suggest(results.suggestion(rules).unwrap_or(Results::FIRST_LEVEL))
    }
}

/// "black (x)", since a board in text has no colours.
pub(super) fn side_with_sign(rules: Rules, player: Player) -> String {
    match Pieces::of(rules) {
        Pieces::Marks => player.to_string(),
        pieces => format!("{} ({player})", pieces.name(player)),
    }
}

/// The labels and marks come in a line of their own, so that a screen reader tells them from the stones.
pub(super) fn draw(board: &Board) -> Result<()> {
    say(drawing::board(&board.position))?;
    let markup =
        Vec::from_iter(board.markup.iter().map(|(cell, markup)| format!("{cell} {markup}")));
    if markup.is_empty() { Ok(()) } else { say(format!("Labels: {}.", markup.join(", "))) }
}

pub(super) fn tell_fouls(position: &Position) -> Result<()> {
    let cells = phrases::forbidden(position, Pieces::of(position.rules()));
    cells.map_or(Ok(()), |cells| say(format!("Cells {cells}.")))
}

fn suggest(level: Level) -> Result<()> {
    say(format!("Try level {0} next: type level {0}.", level.number()))
}

pub(super) fn read_comment(game: &GameView) -> Result<()> {
    let comment = game.comment.as_ref().map(|comment| format!("Comment: {comment}"));
    say(comment.as_deref().unwrap_or("There is no comment here."))
}

pub(super) fn read_clocks(game: &GameView) -> Result<()> {
    let face = |it: &PlayerView| Some(format!("{} {}", it.name, clock_face(it.clock?.0)));
    let faces = game.players.iter().filter_map(face);
    let paused = if game.paused == Some(true) { " Paused." } else { "" };
    match Vec::from_iter(faces).join(", ").as_str() {
        "" => say("There is no clock."),
        faces => say(format!("Time left: {faces}.{paused}")),
    }
}
