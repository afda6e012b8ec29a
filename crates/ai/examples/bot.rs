//! Plays both sides of a game: `cargo run --release -p mnk-ai --example bot -- 7,6,4`.

use std::time::Duration;

use mnk_ai::{Ai, Limits};
use mnk_rules::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game: Game = std::env::args().nth(1).as_deref().unwrap_or("tictactoe").parse()?;
    let (mut ai, limits) = (Ai::new(), Limits::none().with_time(Duration::from_millis(200)));
    while let Some(cell) = ai.best(game.position(), &limits).best() {
        game.play(cell)?;
    }
    println!("{game}: {}", game.position().outcome().ok_or("the game is not over")?);
    Ok(())
}
