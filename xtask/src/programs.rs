//! Built programs, run as a user would run them, in a home of their own.

use std::io::{BufRead, BufReader, Lines, Read, Seek, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mnk_play::protocol::Site;
use mnk_web::page;

use crate::workspace::{APPLICATION, VERSION, read};

const HOMES: [&str; 5] = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA"];
const PATIENCE: Duration = Duration::from_secs(30);

/// The programs in `folder`, which keep their files in `home`.
pub(crate) struct Programs<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) home: &'a Path,
}

/// `mnk serve` on loopback, until it is dropped.
pub(crate) struct Server {
    pub(crate) process: Child,
    /// It has to stay open, since the server ends when it cannot print.
    output: Lines<BufReader<ChildStdout>>,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Programs<'_> {
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.folder.join(program));
        command.current_dir(self.home).envs(HOMES.map(|name| (name, self.home)));
        command
    }

    pub(crate) fn serve(&self) -> Result<(Server, Site)> {
        let mut command = self.command(APPLICATION);
        let mut process =
            command.args(["serve", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().context("no output")?).lines();
        let mut server = Server { process, output };
        let line = server.output.next().context("the server has not started")??;
        Ok((server, line.rsplit(' ').next().unwrap_or_default().parse()?))
    }

    /// Solves, plays, speaks the Gomocup protocol and serves the page.
    pub(crate) fn try_out(&self) -> Result<()> {
        let every_cell = "b2\na1\na2\na3\nb1\nb3\nc1\nc2\nc3\n";
        let every_column = "1\n2\n3\n4\n5\n6\n7\n".repeat(21);
        let trials: [(&str, &[&str], &str, &[&str]); 5] = [
            ("mnk", &["--version"], "", &[VERSION]),
            ("mnk", &["solve", "4,4,3", "--json"], "", &[r#""value":"win""#]),
            ("mnk", &["play", "--plain", "3,3,3"], every_cell, &["draw", "o wins"]),
            ("mnk", &["connect4", "--plain", "--side", "o"], &every_column, &["red wins"]),
            ("pbrain-mnk", &[], "START 15\nEND\n", &["ok"]),
        ];
        for (program, arguments, typed, endings) in trials {
            let mut input = tempfile::tempfile()?;
            input.write_all(typed.as_bytes())?;
            input.rewind()?;
            let output = read(self.command(program).args(arguments).stdin(input))?;
            ensure!(
                endings.iter().any(|ending| output.to_lowercase().contains(ending)),
                "{program} {arguments:?} said none of {endings:?}:\n{output}"
            );
        }
        self.try_page()
    }

    fn try_page(&self) -> Result<()> {
        let (_server, site) = self.serve()?;
        let site = site.to_string();
        let address = site.trim_start_matches("http://").trim_end_matches('/');
        ensure!(get(address, "")?.starts_with(b"<!doctype html>"), "{site} is not the page");
        for (path, contents) in page::FILES {
            let served = get(address, &format!("app/{path}"))?;
            ensure!(served == *contents, "{site} does not serve the page's {path}");
        }
        Ok(())
    }
}

/// The body of the answer to a request for `path`.
fn get(address: &str, path: &str) -> Result<Vec<u8>> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, Vec::new());
    stream.set_read_timeout(Some(PATIENCE))?;
    write!(stream, "GET /{path} HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
    stream.read_to_end(&mut answer)?;
    let end =
        answer.windows(4).position(|it| it == b"\r\n\r\n").context("the answer has no head")?;
    Ok(answer.split_off(end + 4))
}
