//! Plays a game against itself, and says when the result is proven.
//!
//! `cargo run --release --example self_play -- 老虎棋`

use qiju::{Engine, Error};

fn main() -> Result<(), Error> {
    let game = std::env::args().nth(1).unwrap_or_else(|| "othello".to_owned());
    let mut engine = Engine::new(&game)?;
    engine.set_option("time", "0.05")?;
    while !engine.legal_moves().is_empty() {
        let found = engine.search();
        println!("{:8} {:?}{}", found.line[0], found.score, if found.is_exact { ", proven" } else { "" });
        engine.play(&found.line[0])?;
    }
    println!("{}: {:?} for the side to move", engine.position(), engine.solve().score);
    Ok(())
}
