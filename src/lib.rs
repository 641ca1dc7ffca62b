//! qiju (棋局): one engine for the Othello family and for Chinese folk board games.

mod folk;
mod game;
mod notation;
mod render;
mod store;
