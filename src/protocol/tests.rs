//! A panic in a search, brought about by the first line that the search writes.

use std::io::{self, Cursor, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use qiju_core::search::Limits;
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Options, find_game};

use super::{Protocol, Session};

struct Trap {
    /// The start of the line that springs it, once.
    bait: Option<&'static str>,
    written: Arc<Mutex<Vec<u8>>>,
}

impl Write for Trap {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(self.bait.take_if(|bait| bytes.starts_with(bait.as_bytes())).is_none(), "on purpose");
        self.written.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn replies(protocol: Protocol, bait: &'static str, script: &'static str) -> String {
    let limits = Limits { depth: Some(6), ..Limits::default() };
    let options = Options { threads: 2, hash_mib: 1, limits, book: false, ..Options::default() };
    let engine = Engine::new(GameLine::new(Arc::new(find_game("othello-6").unwrap())), options).unwrap();
    let written = Arc::default();
    let trap = Trap { bait: Some(bait), written: Arc::clone(&written) };
    Session { engine, protocol: Some(protocol) }.serve(Cursor::new(script), trap).unwrap();
    String::from_utf8(written.lock().clone()).unwrap()
}

#[test]
fn gtp_ends_the_reply_with_the_error_and_goes_on() {
    let said = replies(Protocol::Gtp, "info", "1 analyze depth 6\n2 genmove b\n");
    assert!(said.starts_with("=1 \nerror: internal error: on purpose\n\n=2 "), "{said}");
}

#[test]
fn ugi_still_ends_the_search_with_bestmove() {
    let said = replies(Protocol::Ugi, "info depth", "go depth 6\ngo depth 1\n");
    assert!(said.starts_with("info string error: internal error: on purpose\nbestmove 0000\ninfo depth 1"));
}

#[test]
fn nboard_shows_the_error_and_keeps_its_game() {
    let said =
        replies(Protocol::NBoard, "analysis 1", "move c2\nmove b2\nanalyze\nmove b3\nmove d2\nhint 1\n");
    assert!(said.contains("status error: internal error: on purpose\nstatus analysing\nsearch "), "{said}");
}
