//! A link as a QR code, for a phone's camera.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::protocol::Link;

const MARGIN: i32 = 2;

/// Its rows, within a light margin, with `true` for a dark square. A link that fits no code has none.
pub fn squares(link: &Link) -> Vec<Vec<bool>> {
    // A screen has no smudges to correct, and the smallest code fits a terminal.
    let Ok(code) = QrCode::encode_text(&link.to_string(), QrCodeEcc::Low) else { return vec![] };
    let span = || -MARGIN..code.size() + MARGIN;
    span().map(|y| span().map(|x| code.get_module(x, y)).collect()).collect()
}

/// Two of those rows to a line, for light text on a dark ground.
pub fn in_blocks(link: &Link) -> Vec<String> {
    let line = |rows: &[Vec<bool>]| {
        let is_light = |row: usize, x: usize| usize::from(rows.get(row).is_some_and(|it| !it[x]));
        let block = |x| [' ', '▄', '▀', '█'][2 * is_light(0, x) + is_light(1, x)];
        (0..rows[0].len()).map(block).collect()
    };
    squares(link).chunks(2).map(line).collect()
}
