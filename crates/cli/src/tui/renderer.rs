//! What the drawing remembers between frames: the scroll, and what a click on each spot means.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::animation::FallingDisc;
use super::command::{Arrow, Command, Keymap};
use super::painter::{Painter, Scroll};
use super::screens;
use super::state::App;
use super::theme::Theme;
use super::worker::Activity;

pub(super) struct Renderer {
    theme: Theme,
    pub(super) activity: Activity,
    pub(super) falling: Vec<FallingDisc>,
    scroll: Scroll,
    /// Recorded while drawing, so a click cannot disagree with the picture. Later ones lie on top.
    targets: Vec<(Rect, Command)>,
}

impl Renderer {
    pub(super) fn new(theme: Theme) -> Self {
        Self {
            theme,
            activity: Activity::default(),
            falling: Vec::new(),
            scroll: Scroll::default(),
            targets: Vec::new(),
        }
    }

    pub(super) fn draw(&mut self, app: &App, buffer: &mut Buffer) {
        self.targets.clear();
        let Self { theme, activity, ref falling, ref mut scroll, ref mut targets } = *self;
        let theme = app.position().map_or(theme, |position| theme.for_game(position.rules()));
        screens::draw(app, &mut Painter { buffer, theme, activity, falling, scroll, targets });
    }

    pub(super) fn interpret(&self, input: &Event, keymap: Keymap) -> Option<Command> {
        let mouse = match input {
            Event::Key(key) => return Command::from_key(*key, keymap),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let spot = Position::new(mouse.column, mouse.row);
        let target = self.targets.iter().rfind(|(area, _)| area.contains(spot));
        match (mouse.kind, target.map(|&(_, command)| command)) {
            (MouseEventKind::Down(MouseButton::Left), command) => command,
            (MouseEventKind::Moved, Some(Command::Pick(cell))) => Some(Command::Point(cell)),
            (MouseEventKind::ScrollUp, _) => Some(Command::Go(Arrow::Up)),
            (MouseEventKind::ScrollDown, _) => Some(Command::Go(Arrow::Down)),
            (MouseEventKind::ScrollLeft, _) => Some(Command::Go(Arrow::Left)),
            (MouseEventKind::ScrollRight, _) => Some(Command::Go(Arrow::Right)),
            _ => None,
        }
    }
}
