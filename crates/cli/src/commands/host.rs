//! `mnk host`.

use std::net::SocketAddr;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mnk_play::protocol::{Link, Site, Terms};
use mnk_play::{Seat, Table, TimeControl};
use mnk_rules::Player;

use super::join::SeatArgs;
use super::play::OpeningArgs;
use crate::exit::bad_input;
use crate::friend::Greeting;
use crate::input::PositionArgs;
use crate::serving::{self, Listening, new_token};
use crate::store::{Store, Ticket};

const EXAMPLES: &str = "\
Your friend opens the link in a browser, or gives it to `mnk join`. If you leave, `mnk join` alone brings you back.

Examples:
  mnk host connect4 --listen 0.0.0.0                for a friend on your network
  mnk host gomoku --swap2 --clock 5m+3s --name Ann
  mnk host renju --via https://club.example/mnk/    on a server that both of you can reach";

/// Start a game with a friend on another machine, and print the link to send them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// An address, a port or both; port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:0")]
    #[arg(value_parser = serving::address)]
    listen: SocketAddr,
    /// The address for the link, if a proxy or a name leads to this machine
    #[arg(long, value_name = "URL")]
    url: Option<Site>,
    /// Open the game on this `mnk serve`, and listen nowhere
    #[arg(long, value_name = "URL", conflicts_with_all = ["listen", "url"])]
    via: Option<Site>,
    /// Which side you play [default: the side to move]
    #[arg(long, ignore_case = true, value_parser = sides())]
    side: Option<Player>,
    /// Give each of you a clock: a time for the game and perhaps an increment, as in 5m+3s
    #[arg(long, value_name = "TIME[+INCREMENT]")]
    clock: Option<TimeControl>,
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    position: PositionArgs,
}

fn sides() -> impl TypedValueParser<Value = Player> {
    PossibleValuesParser::new(["x", "o"])
        .map(|side| if side.eq_ignore_ascii_case("x") { Player::X } else { Player::O })
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Self { listen, url, via, side, clock, opening, seat, position } = self;
        let game = position.record()?.into_game();
        let side = side.unwrap_or(game.position().side());
        let terms = Terms { game, clock, opening: opening.rule(), seat: Seat::starting_as(side) };
        Table::check(&terms).map_err(bad_input)?;

        let (site, hosting, listener) = match via {
            Some(site) => (site, None, None),
            None => {
                let mut listening = Listening { address: listen, urls: Vec::from_iter(url) };
                let listener = listening.bind()?;
                let site = listening.sites().into_iter().next().unwrap_or(listening.own_site());
                (site, Some(listening), Some(listener))
            }
        };
        let link = Link { site, game: new_token::<12>()?, invite: Some(new_token::<12>()?) };
        let ticket = Ticket::new(link, new_token::<26>()?, hosting);
        let greeting = Greeting { name: None, terms: Some(terms), listener };
        seat.play(Store::locate(), vec![ticket], greeting)
    }
}
