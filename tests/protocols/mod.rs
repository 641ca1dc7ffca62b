//! The protocols beside plain GTP, and all of them under a flood of bad lines.

mod gogui;
mod nboard;
mod streams;
mod ugi;
