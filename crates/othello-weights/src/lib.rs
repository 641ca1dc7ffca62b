//! The network that qiju plays ordinary Othello with.

pub static FILE: &[u8] = include_bytes!("../data/othello.weights");
