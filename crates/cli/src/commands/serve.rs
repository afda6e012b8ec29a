//! `mnk serve`.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use mnk_ai::Ai;
use mnk_play::protocol::{Site, Token};
use mnk_web::server::Config;

use crate::exit::warn;
use crate::flag_values::up_to;
use crate::output::print_line;
use crate::search::{MAX_THREADS, parse_memory, parse_time};
use crate::serving::{self, Listening, address, new_token};
use crate::store::{Store, WebLibrary};

const EXAMPLES: &str = "\
The first link is yours: it holds a key to your saved games. Anyone else keeps their games in their own browser.

Examples:
  mnk serve                                      for this machine alone
  mnk serve --listen 0.0.0.0                     for your network too
  mnk serve --url https://club.example/mnk/      behind a proxy";

/// Serve the game as a page for a browser, and carry games between friends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// An address, a port or both; port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7604", value_parser = address)]
    listen: SocketAddr,

    /// An address at which others find the server, through a name or a proxy; the first goes into links
    #[arg(long = "url", value_name = "URL")]
    urls: Vec<Site>,

    /// The AI's time for a move, as in 200ms or 5s
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_time)]
    time: Duration,

    /// Search on N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_THREADS))]
    threads: Option<usize>,

    /// The memory for all visitors' searches together, as in 256MiB or 4GiB [default: 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Self { listen, urls, time, threads, memory } = self;
        let mut listening = Listening { address: listen, urls };
        let (listener, key) = (listening.bind()?, key()?);
        let sites = listening.sites();
        print_line(format_args!("Play at {}?key={}", listening.own_site(), key.as_str()))?;
        print_line(match sites.first() {
            Some(site) => format!("That link opens your saved games. Give others {site}"),
            None => listening.advice().into(),
        })?;
        print_line("Ctrl-C stops the server.")?;
        let (library, memory) =
            (Box::new(WebLibrary::locate), memory.unwrap_or(Ai::DEFAULT_MEMORY));
        let config = Config { sites, key: Some(key), library, per_move: time, threads, memory };
        serving::serve(listener, config)
    }
}

/// The same from one run to the next if it can be kept, so that open pages and bookmarks stay the owner's.
fn key() -> Result<Token> {
    let fresh = new_token::<32>()?;
    Ok(Store::locate().keep_key(&fresh).unwrap_or_else(|error| {
        warn(format_args!("this link works only until the server stops: {error}"));
        fresh
    }))
}
