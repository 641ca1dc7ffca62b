//! The tests that run the program.

mod arena;
mod benchmarks;
mod board;
mod books;
mod command_line;
mod common;
mod games;
mod gtp;
mod knowledge;
mod limits;
mod manual;
mod messages;
mod overwriting;
mod play;
mod proofs;
mod protocols;
mod records;
mod self_play;
mod signatures;
mod solve;
mod table;
mod training;
mod tuning;
