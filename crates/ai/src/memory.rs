//! How much memory the system will really give, which a limit such as `ulimit -v` can make less than was asked for.
//!
//! A collection that cannot grow ends the program, so each table is given a size that is known to be there.

use std::hint::black_box;

/// What is left for everything that is not a table.
const HEADROOM: usize = 48 << 20;

/// Whether the system would give `bytes` more now. Asking touches no page, so it takes microseconds.
pub(crate) fn has_room_for(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let has_room = probe.try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok();
    black_box(probe);
    has_room
}

/// `wanted`, or as much of it as there is room for.
pub(crate) fn available(wanted: usize) -> usize {
    let mut bytes = wanted;
    while bytes > 1 << 20 && !has_room_for(bytes) {
        bytes -= bytes / 4;
    }
    bytes
}
