//! The tests that search. As unit tests they would have the whole search compiled a second time.

mod folk;
mod othello;
