//! Boards drawn for people.

pub mod diagram;
