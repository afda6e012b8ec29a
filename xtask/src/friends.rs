//! `cargo xtask friends`: many games at once on one `mnk serve`, on loopback.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use mnk_play::Seat;
use mnk_play::protocol::{Deed, Hello, Link, MatchState, News, Request, Site, Terms, Token};
use mnk_rules::{Cell, Game, Rules};
use serde::Serialize;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::programs::Programs;
use crate::workspace::{APPLICATION, cargo, read, run, target_dir};

const MOVE_INTERVAL: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Time a move from one player to the other, while a server carries many games of gomoku with clocks
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games, each with a move a second; every number gets a server of its own
    #[arg(default_values_t = [100, 1000], value_parser = clap::value_parser!(u32).range(1..=2000))]
    games: Vec<u32>,

    /// The moves in each game
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=150))]
    moves: u32,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        run(cargo().args(["build", "--release", "--locked", "--package", APPLICATION]))?;
        mnk::allow_many_files();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        println!("| Games | Moves | Median | 99th percentile | Slowest | Server's memory |");
        println!("| ---: | ---: | ---: | ---: | ---: | ---: |");
        self.games.iter().try_for_each(|&games| runtime.block_on(measure(games, self.moves)))
    }
}

async fn measure(games: u32, moves: u32) -> Result<()> {
    // The system's folder for temporary files may be in memory, and the disk is part of what is timed.
    let target = target_dir()?;
    let home = tempfile::tempdir_in(&target)?;
    let (server, site) = Programs { folder: &target.join("release"), home: home.path() }.serve()?;

    let mut tables = Vec::new();
    for number in 0..games {
        let (first, _) = sit(&site, number, Seat::First).await?;
        let (second, state) = sit(&site, number, Seat::Second).await?;
        tables.push(([first, second], state));
    }
    let (start, mut rng) = (Instant::now(), fastrand::Rng::with_seed(1));
    let plays = tables.iter_mut().map(|(sockets, state)| {
        play(sockets, state.clone(), start + MOVE_INTERVAL.mul_f64(rng.f64()), moves, rng.fork())
    });
    let mut delays = try_join_all(plays).await?.concat();
    delays.sort();
    let kibibytes =
        read(Command::new("ps").args(["-o", "rss=", "-p", &server.process.id().to_string()]))?;
    let at = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    println!(
        "| {games} | {} | {:.1} ms | {:.1} ms | {:.0} ms | {} MiB |",
        delays.len(),
        at(0.5),
        at(0.99),
        at(1.0),
        kibibytes.trim().parse::<u64>()? / 1024
    );
    Ok(())
}

async fn sit(site: &Site, number: u32, seat: Seat) -> Result<(Socket, MatchState)> {
    let link = Link::on(site.clone(), &format!("join-{number:012}-{number:012}"))?;
    let (game, clock) = (Game::new(Rules::GOMOKU), "10m+3s".parse().ok());
    let terms = Some(Terms { game, clock, opening: None, seat });
    let buffer = Some(WebSocketConfig::default().read_buffer_size(4 << 10));
    let (mut socket, _) = connect_async_with_config(site.socket(), buffer, true).await?;
    let secret = Some(Token::new([seat as u8; 26]));
    send(&mut socket, &Hello { terms, ..Hello::new(&link, secret) }).await?;
    let state = state_after(&mut socket, 0).await?;
    Ok((socket, state))
}

/// The time from when each move was due until the other side had it, so a late start counts too.
async fn play(
    [first, second]: &mut [Socket; 2],
    mut state: MatchState,
    start: Instant,
    moves: u32,
    mut rng: fastrand::Rng,
) -> Result<Vec<Duration>> {
    let (mut delays, mut mover, mut other) = (Vec::new(), first, second);
    for ply in 0..moves {
        let deed = Deed::Play(quiet_move(state.game(), &mut rng));
        let due = start + ply * MOVE_INTERVAL;
        sleep_until(due).await;
        send(mover, &Request { revision: state.revision(), deed }).await?;
        state = state_after(other, ply as usize + 1).await?;
        delays.push(due.elapsed());
        state_after(mover, ply as usize + 1).await?;
        (mover, other) = (other, mover);
    }
    Ok(delays)
}

/// One at random that does not end the game.
fn quiet_move(game: &Game, rng: &mut fastrand::Rng) -> Cell {
    let cells = Vec::from_iter(game.rules().cells());
    let goes_on = |&cell: &Cell| {
        let mut game = game.clone();
        game.play(cell).is_ok() && game.position().outcome().is_none()
    };
    std::iter::repeat_with(|| cells[rng.usize(..cells.len())]).find(goes_on).expect("it is endless")
}

async fn send(socket: &mut Socket, message: &impl Serialize) -> Result<()> {
    Ok(socket.send(serde_json::to_string(message)?.into()).await?)
}

async fn state_after(socket: &mut Socket, moves: usize) -> Result<MatchState> {
    loop {
        let Message::Text(text) = socket.next().await.context("the server has left")?? else {
            continue;
        };
        match News::read(&text) {
            News::Update(it) if it.state.game().moves().len() == moves => return Ok(it.state),
            News::Update(_) => {}
            other => bail!("the server says {other:?}"),
        }
    }
}
