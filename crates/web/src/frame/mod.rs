//! All that the page draws: the view, with whatever else it would take a rule to work out.

mod controls;
mod friend;
mod grid;
mod menu;
mod scenes;

use mnk_play::pictures::chart;
use mnk_play::view::{Phase, Scene, View};
use mnk_play::words::{lines, phrases};
use mnk_play::{Controller, Setup};
use mnk_rules::Cell;
use serde::Serialize;

pub(crate) use self::controls::Control;
pub(crate) use self::friend::Friend;
use self::grid::Grid;
use self::menu::{Field, Tile};
use self::scenes::Panel;
use crate::library::Entry;
use crate::request::Request;

/// What a visit adds to its controller's view.
#[derive(Debug, Serialize)]
pub(crate) struct Context {
    /// The choices for the next game.
    #[serde(skip)]
    pub(crate) menu: Setup,
    /// The first move of the best line that the board is to show, and how many of its moves.
    #[serde(skip)]
    pub(crate) preview: Option<(Cell, Option<usize>)>,
    pub(crate) is_at_start: bool,
    pub(crate) friend: Option<Friend>,
    /// A new game is a new entry in the page's history, which keeps the mark.
    pub(crate) game_id: u32,
    pub(crate) mark: String,
    /// From a library: where the game is kept and by what name, why it is not, and the game that the first screen offers.
    pub(crate) place: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) failure: Option<String>,
    pub(crate) offer: Option<Entry>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Frame {
    title: String,
    mode: String,
    scene: Scene,
    grid: Grid,
    #[serde(flatten)]
    panel: Panel,
    /// The games that one tap starts, while the board is empty.
    tiles: Vec<Tile>,
    /// With them, the rules and the lessons.
    primers: Vec<Control>,
    /// The choices for the next game, or on an empty board the choice of an opponent.
    fields: Vec<Field>,
    /// What shows those choices.
    new_game: Request,
    /// What opens a match with a friend on the board on show.
    invitation: Control,
    /// The index of the best line that the board shows, and how many of its moves.
    preview: Option<(usize, usize)>,
    /// What the percentages of the best lines mean, if there are any.
    scale: Option<String>,
    /// For a review's chart: the lead of x after each move, from -1 to 1.
    leads: Vec<f64>,
    is_clock_running: bool,
    /// The position on show, for a link.
    position: String,
    /// That, or else the match, for the page's address. The first screen has none.
    address: String,
    /// A further study is a new entry in the page's history.
    study_count: usize,
    #[serde(flatten)]
    context: Context,
}

impl Frame {
    pub(crate) fn new(controller: &Controller, mut view: View, context: Context) -> Self {
        let (session, results) = (controller.session(), controller.results());
        let preview = view.game().zip(context.preview).and_then(|(game, (first, length))| {
            let index = game.lines.iter().position(|line| line.pv[0] == first)?;
            Some((index, game.lines[index].preview(length)))
        });
        let is_blank = view.game().is_some_and(|game| {
            let is_empty = session.tree().move_count() == 0 && !session.game().is_set_up();
            let is_waiting = game.phase == Phase::Moving && !game.is_studying();
            is_empty
                && is_waiting
                && !game.is_remote()
                && game.values.is_none()
                && game.setup.opening.is_none()
                && game.explorer.is_none()
                && view.board.markup.is_empty()
        });
        let next = menu::next_setup(session.setup(), results);
        let depth = view.game().and_then(|game| game.analysis.as_ref()?.depth());
        let position = controller.game_on_show().to_string().replace(' ', "_");
        Self {
            grid: Grid::new(&view, preview.map(|(_, line)| line)),
            panel: Panel::new(&view, context.menu, context.name.clone().unwrap_or_default()),
            tiles: if is_blank { menu::tiles(next, results) } else { vec![] },
            primers: if is_blank { menu::primers(next.rules) } else { vec![] },
            fields: match view.scene {
                Scene::Setup(_) => menu::fields(context.menu, results),
                _ if is_blank => vec![menu::opponent(session.setup())],
                _ => vec![],
            },
            new_game: Request::Choose(next),
            invitation: menu::invitation(next),
            preview: preview.map(|(index, line)| (index, line.len())),
            scale: depth.map(|depth| {
                lines::scale(phrases::side(next.rules, view.board.position.side()), depth)
            }),
            leads: match &view.scene {
                Scene::Review(it) => chart::leads(&it.review),
                _ => vec![],
            },
            is_clock_running: controller.running_clock().is_some(),
            address: match &context.friend {
                Some(friend) => friend.address.clone(),
                None if context.is_at_start => String::new(),
                None => position.clone(),
            },
            position,
            study_count: controller.study_count(),
            context,
            scene: {
                // These are most of a view's bytes, and the grid and the panel have what they say.
                if let Scene::Game(game) = &mut view.scene {
                    (game.analysis, game.buttons) = Default::default();
                }
                view.scene
            },
            title: view.title,
            mode: view.mode,
        }
    }
}
