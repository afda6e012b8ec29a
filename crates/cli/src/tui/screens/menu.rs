//! The set-up screen: the choices, a picture of the board, and what perfect play gives on it.

use mnk_ai::{Level, Value};
use mnk_play::view::{self, BoardValue};
use mnk_play::words::phrases;
use mnk_play::{Results, Seating, Setup, menu};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::ladder;
use crate::tui::command::{Arrow, Command};
use crate::tui::painter::{Painter, centred, take_rows};
use crate::tui::state::{App, Field, Menu};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, Page};

const FORM_WIDTH: u16 = 31;
const NAME_WIDTH: u16 = 11;
const VALUE_WIDTH: usize = 14;
/// The rows of the form with everything in it, and the most columns of the picture beside it.
const FULL_HEIGHT: u16 = 20;
const PREVIEW_WIDTH: u16 = 49;
const FIELDS_BELOW_TITLE: usize = 9;

pub(super) fn draw(
    app: &App,
    value: Option<&BoardValue>,
    painter: &mut Painter,
    body: Rect,
) -> Page {
    let (menu, resumable, results) = (&app.menu, app.resumable(), app.host.controller().results());
    let has_preview = body.width >= 2 * FORM_WIDTH;
    let width = if has_preview { FORM_WIDTH + PREVIEW_WIDTH } else { FORM_WIDTH };
    let whole = centred(body, width, FULL_HEIGHT);
    let mut form = Rect { x: whole.x + 1, width: FORM_WIDTH - 1, ..whole };
    if has_preview {
        // The frame of an upright board needs two more rows.
        let rows =
            centred(body, width, FULL_HEIGHT - 2 * u16::from(!menu.setup.rules.has_gravity()));
        let preview = Rect { x: whole.x + FORM_WIDTH, width: whole.width - FORM_WIDTH, ..rows };
        if menu.focus == Field::Level && ladder::fits(preview) {
            ladder::draw(menu.setup, results, painter, preview);
        } else {
            Board { view: &view::Board::new(&menu::sample(menu.setup.rules), None), cursor: None }
                .draw(painter, preview);
        }
    }
    if form.height >= FULL_HEIGHT && menu.fields().len() <= FIELDS_BELOW_TITLE {
        painter.flow(&mut form, "Tic-tac-toe on any board".bold());
        take_rows(&mut form, 1);
    }
    draw_fields(menu, painter, take_rows(&mut form, menu.fields().len() as u16));
    take_rows(&mut form, 1);
    button(painter, &mut form, "enter", "Play");
    if menu.setup.level < Level::Max && menu.setup.seating != Seating::BOTH {
        button(painter, &mut form, "m", menu::strongest(menu.setup, value.and_then(|it| it.value)));
    }
    if let Some(session) = resumable {
        let (rules, played) = (session.setup().rules, session.main_line().moves().len());
        let (offer, stage) = match session.outcome() {
            Some(_) => ("See your last game", "over".into()),
            None => ("Continue your game", format!("move {}", played + 1)),
        };
        button(painter, &mut form, "c", offer);
        let game = phrases::preset_name(rules).map_or(rules.size().to_string(), String::from);
        painter.flow(&mut form, painter.span(format!("        {game}, {stage}"), Tone::Muted));
    }
    button(painter, &mut form, "r", "How to play");
    button(painter, &mut form, "t", "Take a lesson");
    button(painter, &mut form, "z", "Solve puzzles");
    button(painter, &mut form, "o", "Open a saved game");

    let mut keys = vec![("enter", "play")];
    keys.extend(resumable.filter(|it| it.outcome().is_none()).map(|_| ("c", "continue")));
    keys.push(("arrows", "choose"));
    let note = explanation(menu).unwrap_or_else(|| level_note(menu, results));
    let message = painter.span(note, Tone::Muted).into();
    Page { message, ..Page::of(&app.view, board_value(menu, value, painter), keys) }
}

fn draw_fields(menu: &Menu, painter: &mut Painter, area: Rect) {
    let (theme, glyphs) = (painter.theme, painter.theme.glyphs());
    let focus = menu.fields().iter().position(|&field| field == menu.focus).unwrap_or(0);
    let first = (focus + 1).saturating_sub(area.height.into());
    for (row, (index, &field)) in area.rows().zip(menu.fields().iter().enumerate().skip(first)) {
        let (name, value) = describe(menu, field);
        let (name_style, value_style, arrow_style) = if index == focus {
            (Style::new().bold(), theme.bar().bold(), theme.text(Tone::Accent).bold())
        } else {
            (Style::new(), Style::new(), theme.text(Tone::Muted))
        };
        painter.on_click(row, Command::Choose(index));
        painter.put(row.x, row.y, name, name_style);
        let x = row.x + NAME_WIDTH;
        let value = painter.put(x, row.y, &format!("{value:^VALUE_WIDTH$}"), value_style);
        let left = painter.put(x - 2, row.y, &format!("{} ", glyphs.left), arrow_style);
        let right = painter.put(value.right(), row.y, &format!(" {}", glyphs.right), arrow_style);
        painter.on_click(left, Command::Adjust(index, Arrow::Left));
        painter.on_click(right, Command::Adjust(index, Arrow::Right));
    }
}

fn describe(menu: &Menu, field: Field) -> (&'static str, String) {
    let setup @ Setup { rules, level, clock, .. } = menu.setup;
    match field {
        Field::Preset => ("Game", phrases::preset_name(rules).unwrap_or("Your own").into()),
        Field::Width => ("Width", rules.width().to_string()),
        Field::Height => ("Height", rules.height().to_string()),
        Field::K => ("In a row", rules.k().to_string()),
        Field::Rule => ("Rule", rules.rule().name().into()),
        Field::Gravity => ("Gravity", if rules.has_gravity() { "on" } else { "off" }.into()),
        Field::Opening => ("Opening", menu::opening(menu::opening_of(setup)).0.into()),
        Field::Side => ("You play", menu::side(setup)),
        Field::Level => ("AI level", phrases::numbered_level(level)),
        Field::Clock => ("Clock", clock.map_or("off".into(), |clock| clock.to_string())),
    }
}

fn explanation(menu: &Menu) -> Option<String> {
    let setup = menu.setup;
    Some(String::from(match (menu.focus, setup.seating) {
        (Field::Width | Field::Height | Field::K, _) => "Any number from 1 to 26.",
        (Field::Rule, _) => return Some(phrases::rule(setup.rules).1),
        (Field::Gravity, _) => phrases::placement(setup.rules).1,
        (Field::Opening, _) => menu::opening(menu::opening_of(setup)).1,
        (Field::Side, Seating::BOTH) => "Two people share the keyboard.",
        (Field::Side, Seating::NONE) => "Watch the AI play itself.",
        (Field::Clock, _) => "Each person's time for the game, and what a move adds.",
        _ => return None,
    }))
}

/// The player's results at the chosen level or, if it has the focus, how it plays.
fn level_note(menu: &Menu, results: &Results) -> String {
    let Setup { rules, seating, level, .. } = menu.setup;
    let note = if menu.focus == Field::Level { menu::level_note(level) } else { "" };
    let own = results.describe(rules, level).filter(|_| matches!(seating, Seating::X | Seating::O));
    own.unwrap_or(note.to_owned())
}

fn button(painter: &mut Painter, area: &mut Rect, key: &str, action: &str) {
    let command = Command::of_shortcut(key, action);
    let key = painter.span(format!("{key:>6}  "), Tone::Accent).bold();
    let row = painter.flow(area, Line::from(vec![key, action.into()]));
    painter.on_click(row, command);
}

fn board_value(menu: &Menu, value: Option<&BoardValue>, painter: &Painter) -> Line<'static> {
    let lead = menu::perfect_play(menu.setup);
    let Some(BoardValue { value, claim, ground }) = value else {
        return Line::from(vec![lead.into(), painter.span("solving...", Tone::Muted)]);
    };
    let tone = if *value == Some(Value::Draw) { Tone::Level } else { Tone::Accent };
    let claim = value.map_or(claim.clone().into(), |_| painter.span(claim, tone));
    Line::from(vec![lead.into(), claim.bold(), painter.span(format!(" ({ground})"), Tone::Muted)])
}
