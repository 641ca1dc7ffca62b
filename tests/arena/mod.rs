//! `qiju match` and `qiju merge`, run as a user runs them.

mod adjudication;
#[cfg(unix)]
mod dialogues;
#[cfg(unix)]
mod faults;
mod folders;
mod inputs;
mod play;
mod processes;
mod protocols;
mod ratings;
mod reports;
pub mod support;
