//! `cargo xtask picture`: the pictures in the docs, drawn by the real interface and commands.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use mnk::Headless;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::workspace;

const SMALL: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (120, 38);

const MIDDLE_GAME: &str = "gomoku h8 i9 i7 g9 h9 h10 g10 i11 j12 j8 k7 j7 j9 k8 j11 j10";
const FIRST_MOVES: &str = "gomoku h8 i9 i7 g9 h9 h10";
const WHOLE_GAME: &str = "gomoku h8 i9 h6 h9 g9 i7 g8 i8 i6 g10 j7 i10 i11 f11 e12 h10 f10 k10 j10 \
                          j9 h7 l11 m12 k9 l9 h5 f9 e10 j5";

/// The file, the window's columns and rows, the game, and the keys that are pressed in it.
const PICTURES: [(&str, (u16, u16), &str, &str); 6] = [
    ("connect4.svg", SMALL, "connect4 43444357365533", "v"),
    ("game.svg", SMALL, "3,3,3 a3 b3 b2 c1", "vt"),
    ("gomoku.svg", LARGE, MIDDLE_GAME, "vt"),
    ("preview.svg", SMALL, FIRST_MOVES, "v1"),
    ("review.svg", SMALL, WHOLE_GAME, "w"),
    ("search.svg", SMALL, "3,3,3 x../xoo/ox.", "*n"),
];
/// The file, and the arguments with which `mnk` writes it.
const COMMANDS: [(&str, &str); 4] = [
    ("pairs.svg", "show 5,5,5 --pairs --svg"),
    ("tree-alpha-beta.svg", "tree 3,3,3 x../xoo/ox. --search alpha-beta --svg"),
    ("tree-combined.svg", "tree 3,3,3 --depth 2 --svg"),
    ("tree-minimax.svg", "tree 3,3,3 x../xoo/ox. --search minimax --svg"),
];
const NODES: u64 = 200_000;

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
        for (file, (columns, rows), game, keys) in PICTURES {
            let mut headless = Headless::playing(game.parse()?, NODES);
            headless.press(keys);
            save(file, &svg(&headless.draw(columns, rows))?)?;
        }
        for (file, arguments) in COMMANDS {
            let run = ["run", "--quiet", "--package", workspace::APPLICATION, "--"];
            let picture = workspace::read(workspace::cargo().args(run).args(arguments.split(' ')))?;
            save(file, &format!("{picture}\n"))?;
        }
        Ok(())
    }
}

fn save(file: &str, picture: &str) -> Result<()> {
    let path = workspace::root().join("docs").join(file);
    fs::write(&path, picture).with_context(|| path.display().to_string())?;
    println!("wrote docs/{file}");
    Ok(())
}

/// Blocks, lines, stones and braille are drawn as shapes, as terminals draw them, so no font can leave gaps.
fn svg(screen: &Buffer) -> Result<String> {
    let (mut shapes, mut text) = (String::new(), String::new());
    for (row, cells) in (0..).zip(screen.content().chunks(screen.area.width.into())) {
        let y = row * CELL_HEIGHT;
        let mut x = 0;
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            let (ink, paper) = colors(&run[0]);
            if paper != PAPER {
                let outline = rectangle(x, y, run.len() as u16 * CELL_WIDTH, CELL_HEIGHT);
                writeln!(shapes, r#"<path d="{outline}" fill="{paper}"/>"#)?;
            }
            let (mut letters, mut outline) = (String::new(), String::new());
            for (column, glyph) in (0..).zip(run.iter().flat_map(|cell| cell.symbol().chars())) {
                let shape = shape(glyph, x + column * CELL_WIDTH, y);
                letters.push(if shape.is_some() { ' ' } else { glyph });
                outline.extend(shape);
            }
            if !outline.is_empty() {
                let smooth = if outline.contains('a') { r#" shape-rendering="auto""# } else { "" };
                writeln!(shapes, r#"<path d="{outline}" fill="{ink}"{smooth}/>"#)?;
            }
            // Each word is placed by itself, so a font of another width cannot drift.
            for word in letters.split(' ') {
                if !word.is_empty() && ink != paper {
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
    let (width, height) = (
        screen.area.width * CELL_WIDTH + 2 * MARGIN,
        screen.area.height * CELL_HEIGHT + 2 * MARGIN,
    );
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

fn rectangle(x: u16, y: u16, width: u16, height: u16) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// The outline of a glyph that is not a letter.
fn shape(glyph: char, x: u16, y: u16) -> Option<String> {
    /// Each glyph's index is its quarters as bits: top left, top right, bottom left, bottom right.
    const QUADRANTS: &str = "\0▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    /// Each glyph's index is its arms as bits: left, right, up, down.
    const LINES: &str = "\0╴╶─╵┘└┴╷┐┌┬│┤├┼";
    const LOWER_EIGHTHS: &str = "\0▁▂▃▄▅▆▇";
    const LEFT_EIGHTHS: &str = "\0▏▎▍▌▋▊▉";

    let (width, height) = (CELL_WIDTH, CELL_HEIGHT);
    let (across, down) = (width / 2, height / 2);
    let index_in = |glyphs: &str| glyphs.chars().position(|it| it == glyph).map(|it| it as u16);
    let parts = |bits: u16, parts: &[(u16, u16, u16, u16)]| {
        let present = (0..).zip(parts).filter(|(bit, _)| bits >> bit & 1 == 1);
        present
            .map(|(_, &(left, top, width, height))| rectangle(x + left, y + top, width, height))
            .collect()
    };
    let arms = |thick| {
        [
            (0, down, across, thick),
            (across, down, across, thick),
            (across, 0, thick, down),
            (across, down, thick, down),
        ]
    };
    if let Some(bits) = index_in(QUADRANTS) {
        Some(parts(bits, &[0, 1, 2, 3].map(|it| (it % 2 * across, it / 2 * down, across, down))))
    } else if let Some(bits) = index_in(LINES) {
        Some(parts(bits, &arms(1)))
    } else if let Some(eighths) = index_in(LOWER_EIGHTHS) {
        Some(rectangle(x, y + height - height * eighths / 8, width, height * eighths / 8))
    } else if let Some(eighths) = index_in(LEFT_EIGHTHS) {
        Some(rectangle(x, y, width * eighths / 8, height))
    } else if glyph == '▔' {
        Some(rectangle(x, y, width, height / 8))
    } else if glyph == '╋' {
        Some(parts(0b1111, &arms(2)))
    } else if "●◉".contains(glyph) {
        Some(format!(
            "M{x} {}a{across} {across} 0 1 0 {width} 0a{across} {across} 0 1 0 -{width} 0z",
            y + down
        ))
    } else {
        let bits = u8::try_from(u32::from(glyph).checked_sub(0x2800)?).ok()?;
        // The column and row of each braille dot, by its bit.
        let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        Some(parts(
            bits.into(),
            &dots.map(|(column, row)| (column * across, row * height / 4, 4, 4)),
        ))
    }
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
