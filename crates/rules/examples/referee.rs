//! Referees a game between two people who type their moves, and prints it as SGF at the end.
//!
//! `cargo run -p mnk-rules --example referee -- 4,4,3`

use std::error::Error;
use std::{env, io};

use mnk_rules::{Game, Player, Record};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = env::args().nth(1).map_or(Ok(Game::default()), |start| start.parse())?;
    let mut lines = io::stdin().lines();
    draw(&game);
    while let Some(side) = game.position().to_move() {
        println!("{side} to move (a cell such as b2, or undo):");
        let Some(line) = lines.next().transpose()? else { break };
        match obey(&mut game, line.trim()) {
            Ok(()) => draw(&game),
            Err(error) => println!("{error}"),
        }
    }
    if let Some(outcome) = game.position().outcome() {
        println!("{outcome}");
    }
    print!("{}", Record::new(game).to_sgf());
    Ok(())
}

fn obey(game: &mut Game, command: &str) -> Result<(), Box<dyn Error>> {
    match command {
        "undo" => _ = game.undo().ok_or("there is no move to take back")?,
        cell => game.play(cell.parse()?)?,
    }
    Ok(())
}

fn draw(game: &Game) {
    for row in game.position().marks().rows() {
        println!("{}", String::from_iter(row.iter().map(|mark| mark.map_or('.', Player::symbol))));
    }
}
