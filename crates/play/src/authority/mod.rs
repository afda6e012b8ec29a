//! What decides a match between two machines: a server's table, or a letter that goes back and forth.

mod letter;
mod referee;
mod table;

pub use self::letter::Letter;
pub use self::table::Table;
