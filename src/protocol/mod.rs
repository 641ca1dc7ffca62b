//! Line protocols: text in, engine calls, text out.

pub mod gtp;
mod input;

pub use input::{Input, Since};
