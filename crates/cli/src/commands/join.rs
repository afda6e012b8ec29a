//! `mnk join`, and what `mnk host` does once it has a link.

use anyhow::Result;
use clap::ArgAction;
use mnk_play::Session;
use mnk_play::protocol::Link;
use mnk_rules::escape::truncate;

use super::play::{fresh_seed, has_screen};
use crate::exit::{bad_input, refuse, warn};
use crate::friend::Greeting;
use crate::host::Host;
use crate::output::print_line;
use crate::plain::Plain;
use crate::search::{SearchArgs, Searcher};
use crate::serving::new_token;
use crate::store::{Store, Ticket};
use crate::tui::{self, App, Start, ThemeArgs};

const MAX_NAME: usize = 80;

const EXAMPLES: &str = "\
The first to use a link gets the seat, and comes back to it with the same link. Anyone else watches.

Examples:
  mnk join 'http://192.168.1.5:7604/#join-k3x9q2mfy7ab-8hd4wzn6tc2e' --name Bob
  mnk join                      go back to your last game, as its guest or its host";

/// Play or watch the game that a friend's link leads to
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The link [default: that of your last game]
    link: Option<String>,
    #[command(flatten)]
    seat: SeatArgs,
}

/// How a person sits at a match.
#[derive(clap::Args)]
pub(super) struct SeatArgs {
    /// Your name, as your friend will see it
    #[arg(long, alias = "names", value_name = "NAME", value_delimiter = ',', action = ArgAction::Set)]
    name: Vec<String>,
    /// Play line by line; the default when input or output is not a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    theme: ThemeArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        // It is read here, so that no message repeats its invitation.
        let link = self.link.map(|link| link.parse::<Link>()).transpose().map_err(bad_input)?;
        let store = Store::locate();
        let (is_invited, link) = (link.is_some(), link.or_else(|| store.last_link()));
        let link = link.ok_or(bad_input("there is no game to go back to, so give a link"))?;
        let tickets = match store.ticket_for(&link) {
            Some(kept) if kept.is_saved() || !is_invited => vec![kept],
            // Another window here has a seat. This one may be the other player's, or else is a second for that seat.
            held => [Ticket::new(link, new_token::<26>()?, None)].into_iter().chain(held).collect(),
        };
        self.seat.play(store, tickets, Greeting::default())
    }
}

impl SeatArgs {
    /// Plays with the first of the `tickets` that leads to a seat, or else watches.
    pub(super) fn play(self, store: Store, tickets: Vec<Ticket>, greeting: Greeting) -> Result<()> {
        let name = match (&self.name[..], &greeting.terms) {
            ([], _) => None,
            ([name], _) => Some(name),
            // They are x's and o's, as for `mnk play`.
            (names @ [_, _], Some(terms)) => {
                warn("only your own name is used, since your friend gives theirs");
                names.get(terms.seat as usize)
            }
            _ => refuse!("give your own name alone, without a comma"),
        };
        let name = name.map(|name| truncate(name, MAX_NAME));
        let mut host = Host::new(Session::default(), store, fresh_seed());
        let mut greeting = Some(Greeting { name, ..greeting });
        for ticket in tickets {
            host.take_seat(ticket, greeting.take().unwrap_or_default())?;
            if host.session().own_side().is_some() {
                break;
            }
        }
        // The full-screen game shows it too, but here it stays for when that has ended.
        if let Some(friend) = host.friend().filter(|_| host.awaits_friend()) {
            print_line(format_args!("Send this link:\n{}\n{}", friend.link(), friend.advice()))?;
        }
        let searcher = Searcher::new(self.search, None);
        if self.plain || !has_screen() {
            return Plain::new(host, searcher).run(false);
        }
        tui::run(App::new(Start::Game, host), &self.theme, searcher)
    }
}
