//! What `mnk serve` and `mnk host` share: where a server listens, how others find it, and its tokens.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs, UdpSocket};

use anyhow::{Context, Result};
use mnk_play::protocol::{Site, Token};
use mnk_web::server::{self, Config};
use serde::{Deserialize, Serialize};

use crate::store::Store;

const PORT: u16 = 7604;
/// Each connection is a file, and so is each match that is in use. macOS gives no more than this.
#[cfg(unix)]
const OPEN_FILES: u64 = 10_240;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Listening {
    pub(crate) address: SocketAddr,
    /// As `--url` gives them.
    pub(crate) urls: Vec<Site>,
}

impl Listening {
    /// Starts to listen, and notes the port if any would do.
    pub(crate) fn bind(&mut self) -> Result<TcpListener> {
        let listener = TcpListener::bind(self.address).with_context(|| {
            format!("cannot listen on {} (--listen names another address)", self.address)
        })?;
        self.address = listener.local_addr()?;
        Ok(listener)
    }

    /// Where this machine finds the server.
    pub(crate) fn own_site(&self) -> Site {
        self.site_at(match self.address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        })
    }

    /// Where others do, the best first. There is none on loopback, or if this machine does not know its address.
    pub(crate) fn sites(&self) -> Vec<Site> {
        let ip = self.address.ip();
        let ip = if ip.is_unspecified() { network_address().ok() } else { Some(ip) };
        let direct = ip.filter(|ip| !ip.is_loopback()).map(|ip| self.site_at(ip));
        self.urls.iter().cloned().chain(direct).collect()
    }

    /// What to say if there is none.
    pub(crate) fn advice(&self) -> &'static str {
        match self.address.ip().is_loopback() {
            true => {
                "Only this machine can open it. To let others in, start again with --listen 0.0.0.0."
            }
            false => "Others need this machine's address in the link, and --url puts it there.",
        }
    }

    fn site_at(&self, ip: IpAddr) -> Site {
        let address = SocketAddr::new(ip, self.address.port());
        address.to_string().parse().expect("an address is a site")
    }
}

/// The address that this machine would send from. Nothing is sent.
fn network_address() -> io::Result<IpAddr> {
    const RESERVED_FOR_EXAMPLES: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect(RESERVED_FOR_EXAMPLES)?;
    Ok(socket.local_addr()?.ip())
}

/// Reads the value of `--listen`.
pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix(':').unwrap_or(text);
    // The system would take a number that is too large for a port as a machine's address.
    let found = if port.bytes().all(|it| it.is_ascii_digit()) {
        port.parse().ok().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into())
    } else {
        let all = text.to_socket_addrs().or_else(|_| (text, PORT).to_socket_addrs());
        all.ok().and_then(|mut all| all.next())
    };
    found.ok_or("an address is such as 127.0.0.1:8080, 0.0.0.0 or 8080")
}

/// Serves the page, and the matches in the user's own folders, for as long as the process lives.
pub(crate) fn serve(listener: TcpListener, config: Config) -> Result<()> {
    allow_many_files();
    server::serve(listener, config, Store::locate().archive()).context("the server has stopped")
}

/// Lets this process have thousands of connections.
pub fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let current = current.map(|it| it.max(OPEN_FILES.min(maximum.unwrap_or(u64::MAX))));
        // With fewer, the server turns people away sooner.
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
}

/// Each of its `LENGTH` letters is five random bits.
pub(crate) fn new_token<const LENGTH: usize>() -> Result<Token> {
    let mut random = [0; LENGTH];
    getrandom::fill(&mut random).context("the system gives no random numbers")?;
    Ok(Token::new(random))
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
        assert!(address("76040").is_err());
    }

    #[test]
    fn others_are_given_a_url_before_an_address_and_never_loopback() {
        let sites = |address: &str, urls: &[&str]| {
            let urls = urls.iter().map(|url| url.parse().unwrap()).collect();
            let sites = Listening { address: address.parse().unwrap(), urls }.sites();
            Vec::from_iter(sites.iter().map(Site::to_string))
        };
        assert!(sites("127.0.0.1:1", &[]).is_empty());
        assert_eq!(sites("[::1]:1", &["https://a.example/mnk"]), ["https://a.example/mnk/"]);
        assert_eq!(
            sites("192.0.2.7:1", &["a.example"]),
            ["https://a.example/", "http://192.0.2.7:1/"]
        );
    }
}
