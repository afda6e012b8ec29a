//! One position as a picture: the board, who plays, how the game stands, and any pairings.

use mnk_ai::Pairing;
use mnk_rules::{Cell, Pieces, Player, Record};

use super::board::{Board, piece};
use super::{Font, GREY, INK, PAPER, Pen, Svg};
use crate::pictures::pairs::{self, Pairings};
use crate::words::{lines, phrases};

const MARGIN: f32 = 36.0;
/// The height of a line of text.
const LEADING: f32 = 24.0;
/// The longer side of a board, as far as the least and the greatest cell allow.
const BOARD_SIDE: f32 = 420.0;
const STEPS: (f32, f32) = (36.0, 96.0);
const TITLE: Font = Font::new(18.0, INK).bold();
const BODY: Font = Font::new(15.0, INK);
const NOTE: Font = Font::new(14.0, GREY);

/// A picture of the position at the end of a game.
pub struct Diagram<'a> {
    /// The game, its players, and the markup of its last position.
    pub record: &'a Record,
    /// Whether the pieces bear the numbers of their moves.
    pub shows_numbers: bool,
    /// Each gets a board of its own, and their notes go below the rest.
    pub pairings: Option<&'a Pairings>,
}

impl Diagram<'_> {
    /// The whole file.
    pub fn to_svg(&self) -> String {
        let (pairings, notes) =
            self.pairings.map(|it| (it.to_draw(), it.notes())).unwrap_or_default();
        let (game, mut svg) = (self.record.game(), Svg::default());
        let (rules, title) = (game.rules(), phrases::rules(game.rules()));
        let step = (BOARD_SIDE / rules.width().max(rules.height()) as f32).clamp(STEPS.0, STEPS.1);
        svg.text((MARGIN, LEADING), TITLE, &title);

        let mut board = Board {
            position: game.position(),
            corner: (MARGIN, 2.0 * LEADING),
            step: step.round(),
            last_move: game.moves().last().copied(),
            numbered: if self.shows_numbers { game.moves() } else { &[] },
        };
        let mut right = MARGIN + TITLE.width(&title).max(board.size().0);
        let mut y = board.corner.1 + board.size().1 + 2.0 * LEADING;
        if pairings.is_empty() {
            board.draw(&mut svg);
            board.draw_coordinates(&mut svg);
            for (cell, markup) in self.record.tree().markup(game.moves().len()) {
                board.draw_markup(&mut svg, cell, &markup);
            }
        }
        for pairing in &pairings {
            let caption = pairs::caption(pairing);
            draw_pairing(&mut svg, &board, pairing);
            svg.text((board.corner.0, y), BODY.bold(), &caption);
            right = right.max(board.corner.0 + board.size().0.max(BODY.width(&caption)));
            board.corner.0 = right + 1.5 * MARGIN;
        }
        y += if pairings.is_empty() { 0.0 } else { LEADING };

        let mut write = |svg: &mut Svg, x: f32, y: &mut f32, font: Font, text: &str| {
            svg.text((x, *y), font, text);
            (right, *y) = (right.max(x + font.width(text)), *y + LEADING);
        };
        write(&mut svg, MARGIN, &mut y, BODY, &phrases::status(game.position(), Pieces::of(rules)));
        for player in Player::ALL {
            let name = phrases::player(self.record, player);
            if let Some(name) = name {
                piece(&mut svg, Pieces::of(rules), player, (MARGIN + 9.0, y), 20.0);
                write(&mut svg, MARGIN + 26.0, &mut y, BODY, &name);
            }
        }
        let forbidden = phrases::forbidden(game.position(), Pieces::of(rules));
        forbidden.iter().chain(&notes).for_each(|note| write(&mut svg, MARGIN, &mut y, NOTE, note));
        svg.finish((right + LEADING, y), game)
    }
}

/// The board after the defender's first move. Partners have one number, and point at each other.
fn draw_pairing(svg: &mut Svg, board: &Board<'_>, pairing: &Pairing) {
    let position = &lines::end(board.position, pairing.first_move().as_slice());
    let board = Board { position, last_move: pairing.first_move().or(board.last_move), ..*board };
    board.draw(svg);
    board.draw_coordinates(svg);
    for (number, &[first, second]) in (1..).zip(pairing.pairs()) {
        let color = direction_color(first, second);
        for (cell, partner) in [(first, second), (second, first)] {
            let (centre @ (x, y), (to_x, to_y)) = (board.centre(cell), board.centre(partner));
            let toward = |gap: f32| if gap == 0.0 { 0.0 } else { gap.signum() * board.step / 2.0 };
            let is_near = (to_x - x).abs().max((to_y - y).abs()) < 1.5 * board.step;
            let reach = if is_near { 1.0 } else { 0.75 };
            let tip = (x + reach * toward(to_x - x), y + reach * toward(to_y - y));
            svg.line(&[centre, tip], Pen::solid(color, 0.1 * board.step));
            svg.circle(centre, 0.27 * board.step, color, Pen::NONE);
            svg.text(centre, Font::new(0.28 * board.step, PAPER).centred().bold(), number);
        }
    }
}

fn direction_color(first: Cell, second: Cell) -> &'static str {
    match (first.column().cmp(&second.column()), first.row().cmp(&second.row())) {
        (_, up) if up.is_eq() => "#0f766e",
        (across, _) if across.is_eq() => "#7e22ce",
        (across, up) if across == up => "#be185d",
        _ => "#854d0e",
    }
}
