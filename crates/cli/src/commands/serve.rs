//! `mnk serve`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result};
use mnk_ai::Ai;
use mnk_web::server::{self, Config};

use crate::exit::warn;
use crate::flag_values::up_to;
use crate::output::print_line;
use crate::search::{MAX_THREADS, parse_memory, parse_time};
use crate::store::{Store, WebLibrary, new_key};

const PORT: u16 = 7604;

const EXAMPLES: &str = "\
The first link is yours: it holds a key to your saved games. Anyone else keeps their games in their own browser.

Examples:
  mnk serve                                      for this machine alone
  mnk serve --listen 0.0.0.0                     for your network too
  mnk serve --listen 0.0.0.0:8080 --name club.local";

/// Serve the game as a page for a browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// An address, a port or both; port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7604", value_parser = address)]
    listen: SocketAddr,

    /// Also answer to this host name; `localhost` and addresses in numbers always work
    #[arg(long = "name", value_name = "HOST", value_parser = host_name)]
    names: Vec<String>,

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

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix(':').unwrap_or(text).parse();
    let resolved =
        || text.to_socket_addrs().or_else(|_| (text, PORT).to_socket_addrs()).ok()?.next();
    (port.ok().map(|port| SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port)))
        .or_else(|| Some(SocketAddr::new(text.parse::<IpAddr>().ok()?, PORT)))
        .or_else(resolved)
        .ok_or("an address is such as 127.0.0.1:8080, 0.0.0.0 or 8080")
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_name = text.chars().all(|it| it.is_ascii_alphanumeric() || "-._".contains(it));
    let name = Some(text.to_owned()).filter(|_| is_name && !text.is_empty());
    name.ok_or("a host name has no scheme, port or path, as in club.example")
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Self { listen, names, time, threads, memory } = self;
        let listener = TcpListener::bind(listen).with_context(|| {
            format!("cannot listen on {listen} (--listen names another address)")
        })?;
        let (key, mut own) = (key()?, listener.local_addr()?);
        let others = match (names.first(), own.ip()) {
            (_, ip) if ip.is_loopback() => None,
            (Some(name), _) => Some(format!("{name}:{}", own.port())),
            (None, ip) if ip.is_unspecified() => {
                Some(format!("ADDRESS-OF-THIS-MACHINE:{}", own.port()))
            }
            (None, _) => Some(own.to_string()),
        };
        match own.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => own.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => {
                own.set_ip(std::net::Ipv6Addr::LOCALHOST.into())
            }
            _ => {}
        }
        print_line(format_args!("Play at http://{own}/?key={key}"))?;
        print_line(match others {
            Some(host) => format!("That link opens your saved games. Give others http://{host}/"),
            None => "Only this machine can open it. --listen 0.0.0.0 lets others in.".into(),
        })?;
        print_line("Ctrl-C stops the server.")?;
        let (library, memory) =
            (Box::new(WebLibrary::locate), memory.unwrap_or(Ai::DEFAULT_MEMORY));
        let config = Config { names, key, library, per_move: time, threads, memory };
        server::serve(listener, config).context("the server has stopped")
    }
}

/// The same from one run to the next if it can be kept, so that open pages and bookmarks stay the owner's.
fn key() -> Result<String> {
    let fresh = new_key().context("the system gives no random numbers")?;
    Ok(Store::locate().keep_key(&fresh).unwrap_or_else(|error| {
        warn(format_args!("this link works only until the server stops: {error}"));
        fresh
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_host_is_on_loopback() {
        let cases = [
            ("8080", "127.0.0.1:8080"),
            (":8080", "127.0.0.1:8080"),
            ("0.0.0.0", "0.0.0.0:7604"),
            ("::", "[::]:7604"),
            ("[::1]:0", "[::1]:0"),
        ];
        for (text, expected) in cases {
            assert_eq!(address(text).unwrap().to_string(), expected);
        }
    }
}
