//! `qiju match` and `qiju merge`, run as a user runs them.

#[cfg(unix)]
mod dialogues;
#[cfg(unix)]
mod faults;
mod folders;
mod inputs;
mod play;
mod processes;
mod protocols;
mod support;
