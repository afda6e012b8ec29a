//! What passes between a server and the people at its matches. Unlike actions and views, it is the same in every
//! release of one [`VERSION`].
//!
//! A client says [`Hello`], and then sends [`Request`]s. Each [`Update`] has the whole match, so the latest is all that
//! anyone needs. Every message is one JSON object, and fields that the reader does not know are passed over.

mod link;
mod messages;
mod state;
mod token;

pub use self::link::{Link, LinkError, Site};
pub use self::messages::{Deed, Hello, News, Presence, Request, Terms, Update, VERSION};
pub use self::state::MatchState;
pub use self::token::Token;
pub use crate::session::Offer;
