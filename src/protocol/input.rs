//! Reads input on a thread of its own, so that a search can hear `stop`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use qiju_core::notation::BadLine;

use super::split_command;

/// Reading pauses while this many lines wait, which bounds memory whatever is piped in.
const MOST_WAITING: usize = 512;
/// What arrives this soon after a search began was sent along with it, as by a script.
const SENT_ALONG: Duration = Duration::from_millis(100);

pub type Line = Result<String, BadLine>;

/// What the reader has seen so far. Lines are numbered from 1.
#[derive(Default)]
struct Seen {
    last_line: AtomicU64,
    last_stop: AtomicU64,
    /// When `quit` came, or else the end of the input.
    farewell: OnceLock<Instant>,
}

struct Waiting {
    lines: Receiver<Line>,
    /// The next line, if it has been looked at and left.
    declined: Option<Line>,
    taken: u64,
}

pub struct Input {
    waiting: Mutex<Waiting>,
    seen: Arc<Seen>,
}

/// What has arrived since one line.
pub struct Since<'a> {
    input: &'a Input,
    line: u64,
    taken_at: Instant,
}

impl Since<'_> {
    pub fn stop_arrived(&self) -> bool {
        self.input.seen.last_stop.load(Relaxed) > self.line
    }

    /// Whether there is another line, or never will be.
    pub fn anything_arrived(&self) -> bool {
        self.input.seen.last_line.load(Relaxed) > self.line || self.input.seen.farewell.get().is_some()
    }

    /// Whether the client has left in the middle of this line's work.
    pub fn client_left(&self) -> bool {
        self.input.seen.farewell.get().is_some_and(|&left| left > self.taken_at + SENT_ALONG)
    }

    /// Takes the waiting lines, in order, for as long as `handle` deals with them. Says whether
    /// another line waits behind them, or the input has ended.
    pub fn handle_early(&self, handle: impl Fn(&Line) -> bool) -> bool {
        let Some(mut waiting) = self.input.waiting.try_lock() else { return false };
        while waiting.declined.is_none() {
            match waiting.lines.try_recv() {
                Ok(line) if handle(&line) => waiting.taken += 1,
                Ok(line) => waiting.declined = Some(line),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
        true
    }
}

impl Input {
    /// `is_stop` says which lines end the searches that came before them.
    pub fn listen(source: impl Iterator<Item = Line> + Send + 'static, is_stop: fn(&str) -> bool) -> Self {
        let (sender, lines) = sync_channel(MOST_WAITING);
        let seen = Arc::<Seen>::default();
        let news = seen.clone();
        std::thread::spawn(move || {
            for line in source {
                let number = news.last_line.fetch_add(1, Relaxed) + 1;
                if line.as_deref().is_ok_and(is_stop) {
                    news.last_stop.store(number, Relaxed);
                } else if line.as_deref().is_ok_and(|text| split_command(text).0 == "quit") {
                    news.farewell.get_or_init(Instant::now);
                }
                if sender.send(line).is_err() {
                    break;
                }
            }
            news.farewell.get_or_init(Instant::now);
        });
        Self { waiting: Mutex::new(Waiting { lines, declined: None, taken: 0 }), seen }
    }

    /// Waits for the next line; `None` at the end of the input.
    pub fn next_line(&self) -> Option<(Line, Since<'_>)> {
        let mut waiting = self.waiting.lock();
        let line = waiting.declined.take().or_else(|| waiting.lines.recv().ok())?;
        waiting.taken += 1;
        Some((line, Since { input: self, line: waiting.taken, taken_at: Instant::now() }))
    }
}
