//! Boards drawn for people.
