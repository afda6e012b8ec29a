//! Draws any shape with block characters, by choosing the closest one for each spot.

/// The points of a character, eight rows of eight from the top left, as bits.
type Mask = u64;

const LEFT_COLUMN: Mask = 0x0101_0101_0101_0101;
const TOP_LEFT: Mask = 0x0f0f_0f0f;
const TOP_RIGHT: Mask = TOP_LEFT << 4;

const fn lower(eighths: u32) -> Mask {
    Mask::MAX << (64 - 8 * eighths)
}

const fn left(eighths: u32) -> Mask {
    LEFT_COLUMN * ((1 << eighths) - 1)
}

/// Reverse video supplies the complement of each.
#[rustfmt::skip]
const BLOCKS: [(&str, Mask); 19] = [
    (" ", 0),
    ("▁", lower(1)), ("▂", lower(2)), ("▃", lower(3)), ("▄", lower(4)),
    ("▅", lower(5)), ("▆", lower(6)), ("▇", lower(7)),
    ("▏", left(1)), ("▎", left(2)), ("▍", left(3)), ("▌", left(4)),
    ("▋", left(5)), ("▊", left(6)), ("▉", left(7)),
    ("▘", TOP_LEFT), ("▝", TOP_RIGHT), ("▖", TOP_LEFT << 32), ("▗", TOP_RIGHT << 32),
];

pub(super) struct Block {
    pub(super) glyph: &'static str,
    /// Whether the glyph's background is the shape, and its ink the rest.
    pub(super) is_negative: bool,
}

/// The block that best shows a shape, which `covers` points across and down from 0 to 1.
pub(super) fn closest(covers: impl Fn(f32, f32) -> bool) -> Block {
    let middle = |index: u8| (f32::from(index) + 0.5) / 8.0;
    let points = (0..64).filter(|bit| covers(middle(bit % 8), middle(bit / 8)));
    let shape: Mask = points.map(|bit| 1 << bit).sum();
    let blocks =
        BLOCKS.into_iter().flat_map(|(glyph, mask)| [(glyph, false, mask), (glyph, true, !mask)]);
    let (glyph, is_negative, _) =
        blocks.min_by_key(|&(.., mask)| (mask ^ shape).count_ones()).expect("there are blocks");
    Block { glyph, is_negative }
}
