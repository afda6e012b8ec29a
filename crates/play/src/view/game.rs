//! The game: its players, what is known of the position, the tree of moves, and what can be done.

use std::time::Duration;

use mnk_ai::{Analysis, Level, OpeningTurn, Source, Value};
use mnk_rules::{Cell, Choice, NamedOpening, Outcome, Player, Step};
use serde::{Deserialize, Serialize};

use super::buttons::{self, Button};
use super::{Board, Explorer, Label, Moves, Parts, Scene};
use crate::action::Action;
use crate::games::Games;
use crate::protocol::Presence;
use crate::results::Results;
use crate::session::{Holder, Offer, Seating, Session, Setup};
use crate::state::GameState;
use crate::words::{lines, phrases};

/// What goes with the board of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameView {
    /// The choices that it is played with.
    pub setup: Setup,
    /// x, and then o.
    pub players: [PlayerView; 2],
    /// The games that they have drawn. A record has no score.
    pub draws: Option<usize>,
    /// What the game waits for.
    pub phase: Phase,
    /// The same in words: "Your move", "Ann wins as x on time."
    pub status: String,
    /// Whether that is the result of the game.
    pub has_result: bool,
    /// An offer that a person here has to [answer](Action::Answer), as a question.
    pub question: Option<String>,
    /// What the opening asks for, or the offer that waits for an answer from elsewhere.
    pub note: Option<String>,
    /// Whether either of those is an offer.
    pub has_offer: bool,
    /// In a match with a person elsewhere: who or what is missing, if anything is.
    pub absence: Option<String>,
    /// Whether the AI would give a hint, a value or a review. In such a match it waits for the end.
    pub has_help: bool,
    /// After a game against the AI: the person's results at its level, and any other level to try next.
    pub standing: Option<(String, Option<Level>)>,
    /// "Hint: b2 (blocks b2).", with its cell if it is a move.
    pub hint: Option<(Option<Cell>, String)>,
    /// Whether one has been asked for and is still to come.
    pub awaits_hint: bool,
    /// What is proved, if the players have asked and a search has tried.
    pub verdict: Option<Verdict>,
    /// The last analysis that was asked for.
    pub analysis: Option<Analysis>,
    /// Its best lines, while values are shown.
    pub lines: Vec<BestLine>,
    /// Whether values are shown, and if so whether they are still being improved.
    pub values: Option<bool>,
    /// Whether verdicts are told without the values.
    pub shows_verdicts: bool,
    /// Whether the clocks or the AI are stopped, if they can be.
    pub paused: Option<bool>,
    /// Under renju, the opening of the line on show: "D4 Kagetsu".
    pub opening: Option<String>,
    /// Whether a move would only be an offer.
    pub is_offering: bool,
    /// The fifth moves that were offered in the position on show.
    pub offers: Vec<Cell>,
    /// What other games played here, if that is asked for.
    pub explorer: Option<Explorer>,
    /// The line on show.
    pub moves: Moves,
    /// Whether the end of the game is on show, as opposed to its past or a variation.
    pub is_at_game: bool,
    /// Whether the position is not one of the game's.
    pub is_in_variation: bool,
    /// The comment on the position.
    pub comment: Option<String>,
    /// The nearest choice of moves, while the players are looking at the tree and not simply playing.
    pub fork: Option<Fork>,
    /// What else can be done now.
    pub buttons: Vec<Button>,
}

/// One side of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerView {
    /// "Ann", "You" or "AI (easy)".
    pub name: String,
    /// "x", "black" or "red".
    pub side: String,
    /// The games won so far.
    pub wins: usize,
    /// Whether it is this side's turn.
    pub is_to_act: bool,
    /// The time left, and whether it is running.
    pub clock: Option<(Duration, bool)>,
    /// Whether a person elsewhere is connected, as far as that is known.
    pub presence: Option<Presence>,
}

/// What a game waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// A move from a person here.
    Moving,
    /// One of these choices in an opening, from a person here.
    Choosing(Vec<Button>),
    /// The AI's search.
    Thinking,
    /// The end of a pause, with the AI to move.
    AiWaiting,
    /// A person elsewhere.
    Elsewhere,
    /// A rematch.
    Over,
}

/// What is proved about a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdict {
    /// "Proved: x wins in 3", or "Nothing is proved yet".
    pub text: String,
    /// What may follow that: " (book)" or " with best play".
    pub gloss: String,
    /// The proved result.
    pub outcome: Option<Outcome>,
}

/// One of the best moves, with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestLine {
    /// "win in 3", "draw" or "54%".
    pub worth: String,
    /// Its value, if that is proved.
    pub value: Option<Value>,
    /// The moves.
    pub pv: Vec<Cell>,
}

impl BestLine {
    /// The moves that a preview shows: `length` of them, or else all of a proved line, and of any other as many as have
    /// numbers of one digit.
    pub fn preview(&self, length: Option<usize>) -> &[Cell] {
        let usual = self.value.map_or(9, |_| usize::MAX);
        &self.pv[..length.unwrap_or(usual).clamp(1, self.pv.len())]
    }
}

/// A choice of moves in the tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fork {
    /// The number of moves before it.
    pub ply: usize,
    /// The moves, with the game's first.
    pub cells: Vec<Cell>,
    /// Which of them the line on show takes.
    pub taken: usize,
}

impl GameView {
    /// The button for an action of this kind, if there is one now.
    pub fn button(&self, kind: &Action) -> Option<&Button> {
        let kind = std::mem::discriminant(kind);
        self.buttons.iter().find(|button| std::mem::discriminant(&button.action) == kind)
    }

    /// Whether the AI plays itself.
    pub fn is_watched(&self) -> bool {
        self.setup.seating == Seating::NONE
    }

    /// Whether it is a match with a person elsewhere.
    pub fn is_remote(&self) -> bool {
        self.setup.seating != self.setup.seating.local()
    }

    /// Whether both of its players are elsewhere.
    pub fn is_spectated(&self) -> bool {
        self.setup.seating == Seating::ELSEWHERE
    }

    /// Whether a player here waits for someone to take the other seat.
    pub fn awaits_friend(&self) -> bool {
        !self.is_spectated() && self.players.iter().any(|it| it.presence == Some(Presence::Awaited))
    }

    /// Whether the players are looking at the tree, and not simply playing.
    pub fn is_studying(&self) -> bool {
        self.draws.is_none() || !self.is_at_game
    }
}

pub(super) fn view(state: &GameState, games: &Games, results: &Results) -> Parts {
    let (session, findings, tree) = (&state.session, &state.findings, state.session.tree());
    let is_studying = session.is_record() || !session.is_at_game();
    let (phase, status) = phase(state);
    let ((question, note), hint) = (offer(session), hint(state));
    let is_explored = games.is_explored && state.allows(&Action::ToggleExplorer);
    let played =
        is_explored.then(|| games.database.continuations(session.position(), &games.selection));
    let lines = findings.analysis.iter().filter(|_| state.shows_values).flat_map(Analysis::lines);
    let game = GameView {
        setup: session.setup(),
        players: Player::ALL.map(|player| player_view(state, player)),
        draws: (!session.is_record()).then(|| session.tally(Outcome::Draw)),
        phase,
        status: session.result_on_show().unwrap_or(status),
        has_result: session.result_on_show().is_some(),
        question,
        note: note.or(session.opening_note()),
        has_offer: session.offer.is_some(),
        absence: state.contact.as_ref().and_then(|contact| contact.note(session)),
        has_help: state.allows(&Action::Review),
        standing: standing(session, results),
        awaits_hint: findings.hint_wanted && hint.is_none(),
        hint,
        opening: NamedOpening::of(session.game()).map(|opening| opening.to_string()),
        is_offering: matches!(session.opening_step(), Some(Step::Offer(_))),
        offers: session.offers(),
        explorer: played.map(|moves| Explorer::new(session.position(), moves)),
        verdict: verdict(state),
        analysis: findings.analysis.clone(),
        lines: Vec::from_iter(lines.map(|line| BestLine {
            worth: phrases::worth(line.move_value()),
            value: line.move_value().value(),
            pv: line.pv().to_vec(),
        })),
        values: state.shows_values.then(|| state.is_deepening()),
        shows_verdicts: state.shows_verdicts,
        paused: state.can_pause().then_some(state.paused),
        moves: moves(session),
        is_at_game: session.is_at_game(),
        is_in_variation: session.is_in_variation(),
        comment: tree.comment(session.ply()).map(String::from),
        fork: session.fork().filter(|_| is_studying).map(|ply| Fork {
            ply,
            cells: tree.branches(ply).collect(),
            taken: tree.branch_taken(ply).unwrap_or(0),
        }),
        buttons: buttons::of_game(state, games),
    };
    let mut board = Board::of_game(session.game(), state.shows_numbers)
        .with_labels(|cell| label(state, &game, cell));
    board.markup = tree.markup(session.ply());
    (mode(state), board, Scene::Game(game.into()))
}

fn hint(state: &GameState) -> Option<(Option<Cell>, String)> {
    let (session, findings) = (&state.session, &state.findings);
    let Some(step) = session.opening_step() else {
        let hint = findings.hint(session.position())?;
        return Some((Some(hint.cell()), format!("Hint: {}.", hint.in_words(session.pieces()))));
    };
    let (cell, advice, reason) = match findings.opening_turn.as_ref()? {
        &OpeningTurn::Play(cell) if step == Step::Keep => {
            (Some(cell), format!("keep {cell}"), "it seems the weakest")
        }
        &OpeningTurn::Play(cell) => {
            (Some(cell), cell.to_string(), "a swap may follow, so keep the game level")
        }
        OpeningTurn::Choose(choices) => match *choices.first()? {
            Choice::Take(side) => {
                (None, format!("take {}", session.side(side)), "it seems no worse")
            }
            Choice::Offer(cell) => {
                let cells = Vec::from_iter(choices.iter().map(Choice::to_string)).join(" ");
                (Some(cell), format!("offer {cells}"), "the best that are left")
            }
            Choice::Declare(count) => {
                (None, format!("declare {count}"), "that seems the most level")
            }
            Choice::OfferTen | Choice::AddTwo => {
                (None, "offer ten".into(), "even the tenth seems good")
            }
        },
    };
    Some((cell, format!("Hint: {advice} ({reason}).")))
}

/// The offer that waits: as a question if a person here has to answer it, and otherwise as a note.
fn offer(session: &Session) -> (Option<String>, Option<String>) {
    let Some((by, offer)) = session.offer else { return (None, None) };
    let (verb, rest) = match offer {
        Offer::Draw => ("offer", "a draw"),
        Offer::TakeBack => ("ask", "to take a move back"),
        Offer::Rematch => ("offer", "a rematch"),
    };
    let note = format!("{} {verb}s {rest}.", session.name(by));
    match (session.holder(by), session.holder(!by)) {
        (Holder::Here, Holder::Here) => {
            (Some(format!("{note} {}, do you accept?", session.name(!by))), None)
        }
        (_, Holder::Here) => (Some(format!("{note} Do you accept?")), None),
        (Holder::Here, _) => (None, Some(format!("You {verb} {rest}."))),
        _ => (None, Some(note)),
    }
}

fn mode(state: &GameState) -> &'static str {
    let session = &state.session;
    match session.is_in_variation() || session.is_exploring {
        _ if state.paused => "paused",
        true => "variation: the game is kept",
        _ if session.is_record() => "record",
        _ if !session.is_at_game() => "looking back",
        _ if session.is_spectating() && state.contact.iter().all(|it| it.heard.is_some()) => {
            "watching"
        }
        _ => "",
    }
}

/// A move's rank on a large board and its value on any other, or else whatever else there is to say of it.
fn label(state: &GameState, game: &GameView, cell: Cell) -> Option<Label> {
    let (session, rules) = (&state.session, state.session.game().rules());
    let mut branches = session.tree().branches(session.ply());
    let mut played = game.explorer.iter().flat_map(|it| &it.moves);
    let offer =
        (0..).zip(&game.offers).find(|it| *it.1 == cell).map(|(index, _)| Label::Offer(index));
    if state.shows_values && offer.is_none() {
        let analysis = state.findings.analysis.as_ref()?;
        match lines::is_large(rules) {
            true => lines::rank(analysis, cell).map(Label::Rank),
            false => Label::of(analysis.get(cell)?),
        }
    } else if game.hint.as_ref().is_some_and(|&(hinted, _)| hinted == Some(cell)) {
        Some(Label::Advice)
    } else if offer.is_some() {
        offer
    } else if let Some(played) = played.find(|it| it.cell == cell) {
        Some(Label::Played(played.tally.games))
    } else if game.is_studying() && branches.len() > 1 && branches.any(|branch| branch == cell) {
        Some(Label::Branch)
    } else {
        Label::key(rules, cell).filter(|_| {
            session.position().outcome().is_none() && !state.is_watching() && !game.is_spectated()
        })
    }
}

fn phase(state: &GameState) -> (Phase, String) {
    let (session, actor) = (&state.session, state.session.actor());
    let to_move = format!("{} to move", session.name(actor));
    match (session.position().outcome(), session.opening_step()) {
        _ if session.offers_rematch() => (Phase::Over, String::new()),
        (Some(end), _) => {
            (Phase::Moving, format!("This line ends: {}.", phrases::outcome(end, session.pieces())))
        }
        _ if state.is_thinking() => (Phase::Thinking, "AI is thinking".into()),
        _ if !session.is_live() => (Phase::Moving, "Try a move".into()),
        _ if session.is_ai_turn() => (Phase::AiWaiting, "AI is waiting".into()),
        _ if session.holder(actor) == Holder::Elsewhere => (Phase::Elsewhere, to_move),
        (_, Some(Step::Choose(third))) => {
            (Phase::Choosing(buttons::sides(session, third)), "Choose a side".into())
        }
        (_, Some(Step::Declare(most))) => {
            (Phase::Choosing(buttons::numbers(most)), "Choose a number".into())
        }
        (_, Some(Step::Offer(_))) => (Phase::Moving, "Offer a move".into()),
        (_, Some(Step::Keep)) => (Phase::Moving, "Keep an offer".into()),
        _ if session.holder(!actor) == Holder::Here => (Phase::Moving, to_move),
        _ => (Phase::Moving, "Your move".into()),
    }
}

fn player_view(state: &GameState, player: Player) -> PlayerView {
    let session = &state.session;
    let mover =
        if session.is_live() { Some(session.actor()) } else { session.position().to_move() };
    let is_running = session.timed_player() == Some(player) && !state.is_clock_stopped();
    PlayerView {
        name: session.name(player),
        side: session.side(player).into(),
        wins: session.tally(Outcome::Win(player)),
        is_to_act: mover == Some(player) && session.result_on_show().is_none(),
        clock: session.time_left(player).map(|left| (left, is_running)),
        presence: state.contact.as_ref().and_then(|it| it.presence_of(player, session)),
    }
}

fn standing(session: &Session, results: &Results) -> Option<(String, Option<Level>)> {
    session.lone_human().filter(|_| session.offers_rematch())?;
    let Setup { rules, level, .. } = session.setup();
    let is_adjacent = |next: &Level| next.number().abs_diff(level.number()) == 1;
    Some((results.describe(rules, level)?, results.suggestion(rules).filter(is_adjacent)))
}

fn verdict(state: &GameState) -> Option<Verdict> {
    let (findings, mover) = (&state.findings, state.session.position().to_move()?);
    let has_looked = findings.solve_complete || findings.analysis.is_some();
    let pieces = state.session.pieces();
    let (text, gloss, outcome) = match findings.proof {
        _ if !state.is_verdict_wanted() => return None,
        None => (has_looked.then(|| "Nothing is proved yet".into())?, "", None),
        Some(proof) => (
            format!("Proved: {}", phrases::proved(mover, proof.value, proof.plies, pieces)),
            if proof.source == Some(Source::Book) { " (book)" } else { " with best play" },
            Some(phrases::winner(mover, proof.value).map_or(Outcome::Draw, Outcome::Win)),
        ),
    };
    Some(Verdict { text, gloss: gloss.into(), outcome })
}

fn moves(session: &Session) -> Moves {
    let (tree, shared) = (session.tree(), session.tree().shared_moves());
    let sign = |ply| {
        let fork = if tree.branches(ply).len() > 1 { "+" } else { "" };
        format!("{fork}{}", tree.comment(ply + 1).map_or("", |_| ";"))
    };
    let cells = session.game().moves().iter().copied().chain(tree.ahead());
    let is_variation = session.is_in_variation() || shared < session.main_line().moves().len();
    let heading = is_variation.then(|| format!("Variation from move {}", shared + 1));
    Moves {
        heading: heading.unwrap_or("Moves".into()),
        is_variation,
        first: session.game().start().side(),
        cells: cells.zip((0..).map(sign)).collect(),
        ply: session.ply(),
    }
}
