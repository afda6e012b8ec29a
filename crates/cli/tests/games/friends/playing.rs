//! Whole games in plain mode.

use std::fs;

use super::{Program, Socket, files, serve, text};
use crate::homes;

/// Makes `moves` in turn, starting with the first of the two.
fn play(players: [&mut Program; 2], moves: &str) {
    for (ply, cell) in moves.split(' ').enumerate() {
        let announcement = format!("plays {cell}.");
        players[ply % 2].answers(cell, &announcement);
        players[1 - ply % 2].says(&announcement);
    }
}

#[test]
fn two_friends_play_on_a_server_with_offers_and_without_help() {
    let [club, ann, bob, eve] = homes();
    let (mut server, site) = serve(&club);
    let mut host =
        Program::start(&ann, &format!("host connect4 --via {site} --side o --names Bob,Ann"));
    let link = host.link();
    let mut guest = Program::start(&bob, &format!("join {link} --name Bob"));
    host.says("Bob is connected, and plays red.");
    let watch = host.answers("link", "For spectators: ").replace("For spectators: ", "join ");
    let mut spectator = Program::start(&eve, &watch);
    spectator.says("Red (x): Bob. Yellow (o): Ann. You are watching.");
    drop(spectator.child.stdin.take());

    host.answers("d", "It is not your turn.");
    play([&mut guest, &mut host], "d1 d2 a1");
    for command in ["hint", "values", "deeper", "line", "tree 1", "review", "mistakes", "verdicts"]
    {
        host.answers(command, "The AI helps nobody until this game is over.");
    }
    guest.answers("undo", "Type yes or no.");
    guest.answers("yes", "You ask to take a move back.");
    host.says("Bob asks to take a move back. Do you accept?");
    host.answers("board", "a b c d");
    host.answers("yes", "The move is taken back.");
    guest.says("Your move.");
    host.answers("resign", "Do you resign?");
    guest.answers("draw", "You offer a draw.");
    host.says("Bob offers a draw.");
    host.answers("no", "The offer is declined.");
    guest.says("The offer is declined.");
    guest.answers("resign", "Type yes or no.");
    guest.answers("yes", "Ann wins by resignation.");
    host.says("You win by resignation!");
    spectator.says("Ann wins as yellow by resignation.");
    assert_eq!(spectator.status(), 0);

    guest.answers("review", "d2");
    host.answers("rematch", "You offer a rematch.");
    guest.says("Ann offers a rematch.");
    guest.answers("yes", "Red (x): Ann. Yellow (o): Bob.");
    host.says("Your move.");
    play([&mut host, &mut guest], "c1");

    let invite = link.rsplit('-').next().unwrap();
    let ticket: toml::Table = text(&files(&bob, "seats", "toml")[0]).parse().unwrap();
    let secret = ticket["secret"].as_str().unwrap();
    server.says("Ctrl-C");
    assert!(server.lines.try_recv().is_err(), "the server keeps no log");
    assert!(!guest.said.contains(secret) && !(watch + &spectator.said).contains(invite));
    for home in [&ann, &bob] {
        let [game] = &files(home, "finished", "sgf")[..] else { panic!("not one finished game") };
        let sgf = text(game);
        assert!(["PB[Bob]", "PW[Ann]", "RE[W+R"].iter().all(|it| sgf.contains(it)), "{sgf}");
        assert!(!sgf.contains(invite) && !sgf.contains(secret) && !sgf.contains("http"), "{sgf}");
    }
    #[cfg(unix)]
    for path in [files(&bob, "seats", "toml"), files(&club, "hosted", "jsonl")].concat() {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn one_home_can_hold_both_seats_of_a_swap2_game() {
    let [home] = homes();
    let mut host = Program::start(&home, "host renju --swap2 --clock 1h");
    let join = format!("join {}", host.link());
    let mut guest = Program::start(&home, &join);
    host.says("is connected");
    for cell in ["h8", "h9", "j10"] {
        host.answers(cell, &format!("plays {cell}."));
    }
    guest.says("Type take black");
    guest.answers("take x", "you play black");
    host.says("your friend chose black. You play white.");
    play([&mut host, &mut guest], "a1 b1");
    assert_eq!(host.said.matches("is connected").count(), 1);

    let mut third = Program::start(&home, &join);
    third.says("Black (x): You. White (o): Your friend.");
    third.answers("position 3,3,3", "cannot be done");
    third.answers("save mine", "Saved as");
    third.answers("open mine", "You have left the game with your friend");
}

#[test]
fn the_server_ends_a_game_on_time() {
    let [ann, bob] = homes();
    let mut host = Program::start(&ann, "host 3,3,3 --clock 1s");
    let mut guest = Program::start(&bob, &format!("join {}", host.link()));
    host.answers("b2", "You win on time!");
    guest.says("Your friend wins on time.");
}

#[test]
fn what_cannot_be_hosted_or_joined_is_refused_with_the_cause() {
    let [home] = homes();
    let (_server, site) = serve(&home);
    let cases = [
        ("host 3,3,3 a1 b1 a2 b2 a3".into(), 2, "over already"),
        ("host connect4 --swap2".into(), 2, "swap2 needs a game without gravity"),
        ("host --via ftp://127.0.0.1".into(), 2, "a server's address is such as"),
        (format!("host --via {site}elsewhere"), 1, "no mnk is there"),
        ("join".into(), 2, "no game to go back to"),
        (format!("join {site}"), 2, "ends in #join-"),
        (format!("join {site}#join-abcdefghijkm-abc"), 2, "cut short"),
        (format!("join {site}#watch-abcdefghijkm"), 1, "no such game"),
    ];
    for (arguments, status, cause) in cases {
        let mut program = Program::start(&home, &arguments);
        program.says(cause);
        assert_eq!(program.status(), status, "{arguments}");
    }
}

#[test]
fn a_ticket_of_version_1_leads_back_to_its_seat() {
    let [club, home] = homes();
    let (_server, site) = serve(&club);
    let _players = [0, 1].map(|player| Socket::seated(&site, 7, player));
    let folder = home.path().join("mnk/seats");
    fs::create_dir_all(&folder).unwrap();
    let ticket = include_str!("ticket-1.toml").replace("http://127.0.0.1:1/", &site.to_string());
    fs::write(folder.join("1.toml"), ticket).unwrap();
    Program::start(&home, "join").says("(x): Your friend. White (o): You.");
}

#[test]
fn a_host_serves_its_match_of_version_1_again() {
    let [home] = homes();
    for (path, text) in [
        ("mnk/seats/1.toml", include_str!("ticket-1-hosting.toml")),
        ("mnk/hosted/000000000007.jsonl", include_str!("match-1.jsonl")),
    ] {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut host = Program::start(&home, "join");
    host.says("Black (x): Bob. White (o): Ann.");
    host.answers("moves", "15,15,5 h8 i9 j10");
}

#[test]
fn a_spectator_without_input_leaves_with_the_result_or_with_the_server() {
    let [ann, bob, eve] = homes();
    for is_played_out in [true, false] {
        let mut host = Program::start(&ann, "host 3,3,3 a1 b1 a2 b2");
        let join = format!("join {}", host.link());
        let _guest = Program::start(&bob, &join);
        host.says("is connected");
        let mut spectator = Program::start(&eve, &join);
        spectator.answers("back", "Move 3 of 4.");
        drop(spectator.child.stdin.take());
        spectator.says("x to move.");
        if is_played_out {
            host.answers("a3", "You win!");
            spectator.says("Player 1 wins");
        } else {
            drop(host);
            spectator.says("can no longer be watched");
        }
        assert_eq!(spectator.status(), i32::from(!is_played_out));
    }
}
