//! The pieces that several screens are drawn from.

mod blocks;
mod board;
mod disc;
mod moves;
mod page;
mod spot;
mod sprites;
mod stones;
mod tile;
mod upright;

pub(super) use self::board::{Board, BoardLayout};
pub(super) use self::moves::draw_moves;
pub(super) use self::page::{Page, Shortcut, mark, typed};
