//! `cargo xtask picture`: the pictures in the docs, drawn by the real interface.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use mnk::Headless;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::workspace;

/// The file, the game, and the keys that are pressed in it.
const PICTURES: [(&str, &str, &str); 3] = [
    ("connect4.svg", "connect4 43444357365533", "v"),
    ("game.svg", "3,3,3 a3 b3 b2 c1", "vt"),
    (
        "review.svg",
        "gomoku h8 i9 h6 h9 g9 i7 g8 i8 i6 g10 j7 i10 i11 f11 e12 h10 f10 k10 j10 j9 h7 l11 m12 k9 \
         l9 h5 f9 e10 j5",
        "w",
    ),
];
const NODES: u64 = 200_000;
const COLUMNS: u16 = 80;
const ROWS: u16 = 24;

/// The size and baseline of a character, and the window's margin, in pixels.
const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;
const BASELINE: u16 = 15;
const MARGIN: u16 = 14;
const PAPER: &str = "#16161a";
const INK: &str = "#d8d8d8";
const FONTS: &str = "ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace";

/// Redraw the pictures in docs/ from the real interface
#[derive(clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        for (file, game, keys) in PICTURES {
            let mut headless = Headless::playing(game.parse()?, NODES);
            headless.press(keys);
            let path = workspace::root().join("docs").join(file);
            fs::write(&path, svg(&headless.draw(COLUMNS, ROWS))?)
                .with_context(|| path.display().to_string())?;
            println!("wrote docs/{file}");
        }
        Ok(())
    }
}

/// Blocks and braille are drawn as shapes, as terminals draw them, so no font can leave gaps.
fn svg(screen: &Buffer) -> Result<String> {
    let (mut shapes, mut text) = (String::new(), String::new());
    for (row, cells) in (0..).zip(screen.content().chunks(COLUMNS.into())) {
        let y = row * CELL_HEIGHT;
        let mut x = 0;
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            let (ink, paper) = colors(&run[0]);
            if paper != PAPER {
                shapes += &rectangle(x, y, run.len() as u16 * CELL_WIDTH, CELL_HEIGHT, &paper);
            }
            let mut letters = String::new();
            for (column, glyph) in (0..).zip(run.iter().flat_map(|cell| cell.symbol().chars())) {
                let shape = shape(glyph, x + column * CELL_WIDTH, y, &ink);
                letters.push(if shape.is_some() { ' ' } else { glyph });
                shapes.extend(shape);
            }
            // Each word is placed by itself, so a font of another width cannot drift.
            for word in letters.split(' ') {
                if !word.is_empty() {
                    let word = word.replace('&', "&amp;").replace('<', "&lt;");
                    let (baseline, font) = (y + BASELINE, font(&run[0]));
                    writeln!(
                        text,
                        r#"<text x="{x}" y="{baseline}" fill="{ink}"{font}>{word}</text>"#
                    )?;
                }
                x += (word.chars().count() as u16 + 1) * CELL_WIDTH;
            }
            x -= CELL_WIDTH;
        }
    }
    let (width, height) = (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="16.6">
<g shape-rendering="crispEdges">
{shapes}</g>
{text}</g>
</svg>
"#
    ))
}

fn font(cell: &Cell) -> &'static str {
    if cell.modifier.contains(Modifier::BOLD) {
        r#" font-weight="bold""#
    } else if cell.modifier.contains(Modifier::ITALIC) {
        r#" font-style="italic""#
    } else {
        ""
    }
}

fn rectangle(x: u16, y: u16, width: u16, height: u16, fill: &str) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{fill}\"/>\n")
}

fn shape(glyph: char, x: u16, y: u16, ink: &str) -> Option<String> {
    /// Each glyph's index is its quarters as bits: top left, top right, bottom left, bottom right.
    const QUADRANTS: &str = "\0▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    const LOWER_EIGHTHS: &str = "▁▂▃▄▅▆▇";
    const LEFT_EIGHTHS: &str = "▏▎▍▌▋▊▉";
    /// The column and row of each braille dot, by its bit.
    const DOTS: [(u16, u16); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

    let (half_width, half_height) = (CELL_WIDTH / 2, CELL_HEIGHT / 2);
    if let Some(bits) = QUADRANTS.chars().position(|quadrant| quadrant == glyph) {
        let quarter = |bit: u16| {
            rectangle(
                x + bit % 2 * half_width,
                y + bit / 2 * half_height,
                half_width,
                half_height,
                ink,
            )
        };
        return Some((0..4).filter(|bit| bits >> bit & 1 == 1).map(quarter).collect());
    }
    if let Some((eighths, _)) = (1..).zip(LOWER_EIGHTHS.chars()).find(|&(_, block)| block == glyph)
    {
        let height = CELL_HEIGHT * eighths / 8;
        return Some(rectangle(x, y + CELL_HEIGHT - height, CELL_WIDTH, height, ink));
    }
    if let Some((eighths, _)) = (1..).zip(LEFT_EIGHTHS.chars()).find(|&(_, block)| block == glyph) {
        return Some(rectangle(x, y, CELL_WIDTH * eighths / 8, CELL_HEIGHT, ink));
    }
    let bits = u8::try_from(u32::from(glyph).checked_sub(0x2800)?).ok()?;
    let dots = (0..).zip(DOTS).filter(|(bit, _)| bits >> bit & 1 == 1);
    let path: String = dots
        .map(|(_, (column, row))| {
            format!("M{} {}h4v4h-4z", x + column * half_width, y + row * CELL_HEIGHT / 4)
        })
        .collect();
    Some(format!("<path d=\"{path}\" fill=\"{ink}\"/>\n"))
}

/// The colours of a cell's glyph and of its background.
fn colors(cell: &Cell) -> (String, String) {
    let (ink, paper) = (rgb(cell.fg).unwrap_or(INK.into()), rgb(cell.bg).unwrap_or(PAPER.into()));
    if cell.modifier.contains(Modifier::REVERSED) { (paper, ink) } else { (ink, paper) }
}

/// A colour of the fixed part of xterm's palette: a cube of six levels, then greys.
fn rgb(color: Color) -> Option<String> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match color {
        Color::Indexed(index @ 16..232) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        Color::Indexed(index @ 232..) => [8 + 10 * (index - 232); 3],
        _ => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
