//! One game between two engines, each in a fresh process.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, anyhow};
use mnk_grid::Pos;
use mnk_rules::{Cell, Game, GameTree, Outcome, Player, Position, Record, Rule, Rules};

use super::contestant::{Conduct, Contestant, Offence};
use super::process::Process;

/// How long an engine has to start and to take in its settings.
const STARTUP: Duration = Duration::from_secs(10);

pub(super) struct Played {
    pub(super) record: Record,
    pub(super) forfeit: Option<String>,
    pub(super) outcome: Outcome,
}

/// Plays `opening` to its end. An engine that cannot start is an error, not a forfeit.
pub(super) fn play(
    opening: &Game,
    contestants: &[Contestant; 2],
    first_plays: Player,
    conduct: &mut [Conduct; 2],
) -> Result<Played> {
    let index = |player: Player| usize::from(player != first_plays);
    let seat = |at: usize| Seat::take(&contestants[at], opening.rules());
    let mut seats = [seat(0)?, seat(1)?];
    let (mut game, mut forfeit) = (opening.clone(), None);
    let outcome = loop {
        let side = game.position().side();
        if let Some(outcome) = game.position().outcome() {
            break outcome;
        }
        if let Err(offence) = seats[index(side)].make_move(&mut game, &mut conduct[index(side)]) {
            forfeit = Some(format!("{} forfeits: it {offence}", contestants[index(side)].name));
            conduct[index(side)].offences.push(offence);
            break Outcome::Win(side.opponent());
        }
    };
    let mut tree = GameTree::from(game);
    tree.set_comment(forfeit.as_deref().unwrap_or_default());
    let mut record = Record::default().with_tree(tree);
    if forfeit.is_some() {
        record = record.with_result(outcome);
    }
    for player in [Player::X, Player::O] {
        record = record.with_name(player, &contestants[index(player)].name);
    }
    Ok(Played { record, forfeit, outcome })
}

/// An engine at the board.
struct Seat<'a> {
    contestant: &'a Contestant,
    process: Process,
    has_moved: bool,
}

impl<'a> Seat<'a> {
    fn take(contestant: &'a Contestant, rules: Rules) -> Result<Self> {
        // Engines look for their data in their own folder.
        let (path, mut command) = (&contestant.path, Command::new(&contestant.path));
        command.current_dir(path.parent().unwrap_or(path)).stderr(Stdio::null());
        let mut process = Process::spawn(&mut command, "END")?;
        let start = match (rules.width(), rules.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        // The reply to ABOUT shows that the settings have been taken in, so no clock runs while a table is made.
        let settings = format!("{}ABOUT", settings(contestant, rules));
        process
            .ask(&start, STARTUP, |line| line == "OK")
            .and_then(|_| process.ask(&settings, STARTUP, |_| true))
            .map_err(|offence| anyhow!("{} did not start: it {offence}", contestant.name))?;
        Ok(Self { contestant, process, has_moved: false })
    }

    fn make_move(&mut self, game: &mut Game, conduct: &mut Conduct) -> Result<(), Offence> {
        let request = match game.moves().last() {
            Some(&last) if self.has_moved => format!("TURN {}", coordinates(game.rules(), last)),
            _ => board(game),
        };
        self.has_moved = true;
        let patience = self.contestant.time + self.contestant.tolerance;
        let is_move = |line: &str| line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let request = format!("INFO time_left {}\n{request}", i32::MAX);
        let (reply, took) = self.process.ask(&request, patience, is_move)?;
        conduct.times.push(took);
        let memory = self.process.peak_memory();
        conduct.peak_memory = conduct.peak_memory.max(memory);
        if let Some(bytes) = memory.filter(|&bytes| !self.contestant.may_use(bytes)) {
            return Err(Offence::Memory(bytes));
        }
        parse_move(game.position(), &reply)
            .and_then(|cell| game.play(cell).ok())
            .ok_or(Offence::Illegal(reply))?;
        game.position().foul().map_or(Ok(()), |(cell, foul)| Err(Offence::Forbidden(cell, foul)))
    }
}

/// The value of `INFO rule` for a game, if the protocol has it.
pub(super) fn rule_number(rules: Rules) -> Option<u64> {
    match rules.rule() {
        _ if rules.has_gravity() => None,
        Rule::Freestyle => Some(0),
        Rule::Exact => Some(1),
        Rule::Renju => Some(4),
        Rule::FreeCaro => Some(8),
        Rule::Caro => Some(9),
        _ => None,
    }
}

fn settings(contestant: &Contestant, rules: Rules) -> String {
    let settings = [
        ("timeout_turn", Some(contestant.time.as_millis() as u64)),
        ("timeout_match", Some(0)),
        ("max_memory", Some(contestant.memory)),
        ("game_type", Some(1)),
        ("rule", rule_number(rules)),
        ("thread_num", (contestant.threads != 1).then_some(contestant.threads.into())),
        ("max_node", (contestant.nodes != 0).then_some(contestant.nodes.into())),
        ("win_length", (rules.k() != 5).then_some(rules.k() as u64)),
    ];
    settings
        .into_iter()
        .filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)))
        .collect()
}

/// The whole position, with the moves in order because some engines rely on that.
fn board(game: &Game) -> String {
    let (position, rules) = (game.position(), game.rules());
    let set_up = rules.cells().filter(|&cell| game.start().get(cell).is_some());
    let owner = |cell| if position.get(cell) == Some(position.side()) { 1 } else { 2 };
    let stones = set_up.chain(game.moves().iter().copied());
    let lines: String =
        stones.map(|cell| format!("{},{}\n", coordinates(rules, cell), owner(cell))).collect();
    if lines.is_empty() { "BEGIN".into() } else { format!("BOARD\n{lines}DONE") }
}

fn coordinates(rules: Rules, cell: Cell) -> String {
    let pos = rules.pos(cell).expect("a game's cells are on its board");
    format!("{},{}", pos.col, pos.row)
}

fn parse_move(position: &Position, reply: &str) -> Option<Cell> {
    let (col, row) = reply.split_once(',')?;
    position.rules().cell(Pos { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    use super::*;

    /// An engine that runs the shell command `on_request` when it is asked for a move.
    fn scripted(folder: &Path, name: &str, on_request: &str) -> Contestant {
        let cases = format!(
            "START*) echo MESSAGE hello; echo OK;; ABOUT) echo name=x;; DONE|TURN*) {on_request};;"
        );
        let path = folder.join(name);
        std::fs::write(
            &path,
            format!("#!/bin/sh\nx=0\nwhile read -r line; do case $line in {cases} esac; done\n"),
        )
        .unwrap();
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        let (time, tolerance) = (Duration::ZERO, Duration::from_secs(10));
        Contestant {
            name: name.into(),
            path,
            time,
            tolerance,
            nodes: 0,
            threads: 1,
            memory: 0,
            memory_tolerance: 0,
        }
    }

    /// One test, because a script cannot be run while another thread that is starting a process holds it open.
    #[test]
    fn games_end_on_the_board_or_by_forfeit() {
        let folder = tempfile::tempdir().unwrap();
        let along_row = |row: u32| format!("echo stray words; echo $x,{row}; x=$((x+1))");
        let referee = |second: Contestant| {
            let contestants = [scripted(folder.path(), "honest", &along_row(0)), second];
            let mut conduct = [Conduct::default(), Conduct::default()];
            let played =
                play(&"9,9,5 e5".parse().unwrap(), &contestants, Player::X, &mut conduct).unwrap();
            assert_eq!(conduct[0].offences, []);
            assert_eq!(played.forfeit.is_some(), played.record.to_sgf().contains("RE[B+F]"));
            (
                crate::arena::statistics::half_points(played.outcome, Player::X),
                conduct[1].offences.pop(),
            )
        };
        let rival = |on_request: &str| scripted(folder.path(), "rival", on_request);
        assert_eq!(referee(rival(&along_row(1))), (0, None));
        assert_eq!(referee(rival("echo 4,4")), (2, Some(Offence::Illegal("4,4".into()))));
        assert_eq!(referee(rival("echo 9,0")), (2, Some(Offence::Illegal("9,0".into()))));
        assert_eq!(referee(rival("echo ERROR no")), (2, Some(Offence::Refused("ERROR no".into()))));
        assert_eq!(referee(rival("exit")), (2, Some(Offence::Crashed)));
        let tolerance = Duration::from_millis(20);
        assert_eq!(
            referee(Contestant { tolerance, ..rival(":") }),
            (2, Some(Offence::Late(tolerance)))
        );
        if cfg!(target_os = "linux") {
            let greedy = Contestant { memory: 1024, ..rival(&along_row(1)) };
            assert!(matches!(referee(greedy), (2, Some(Offence::Memory(_)))));
        }
    }
}
