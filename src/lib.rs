//! qiju (棋局): one engine for the Othello family and for Chinese folk board games.

mod arena;
mod cli;
mod engine;
mod folk;
mod game;
mod notation;
mod othello;
mod protocol;
mod render;
mod search;
mod store;
mod table;
mod train;

#[doc(hidden)]
pub use cli::run as run_command_line;
