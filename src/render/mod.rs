//! Boards drawn for people.

pub mod diagram;
pub mod grid;
