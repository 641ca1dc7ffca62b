//! Reads input on a thread of its own, so that a search can hear `stop`.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{Receiver, sync_channel};

use crate::notation::{BadLine, read_line};

/// Reading pauses while this many lines wait, which bounds memory whatever is piped in.
const MOST_WAITING: usize = 512;

/// What the reader has seen so far. Lines are numbered from 1.
#[derive(Default)]
struct Seen {
    last_line: AtomicU64,
    last_stop: AtomicU64,
    has_ended: AtomicBool,
}

pub struct Input {
    lines: Receiver<Result<String, BadLine>>,
    seen: Arc<Seen>,
    taken: u64,
}

/// What has arrived since one line.
pub struct Since {
    seen: Arc<Seen>,
    line: u64,
}

impl Since {
    pub fn stop_arrived(&self) -> bool {
        self.seen.last_stop.load(Relaxed) > self.line
    }

    /// Whether there is another line, or never will be.
    pub fn anything_arrived(&self) -> bool {
        self.seen.last_line.load(Relaxed) > self.line || self.seen.has_ended.load(Relaxed)
    }
}

impl Input {
    /// `is_stop` says which lines end the searches that came before them.
    pub fn listen(source: impl Read + Send + 'static, is_stop: fn(&str) -> bool) -> Self {
        let (sender, lines) = sync_channel(MOST_WAITING);
        let seen = Arc::<Seen>::default();
        let news = seen.clone();
        std::thread::spawn(move || {
            let mut source = BufReader::new(source);
            while let Ok(Some(line)) =
                read_line(&mut source).inspect_err(|error| log::error!("stdin: {error}"))
            {
                let number = news.last_line.fetch_add(1, Relaxed) + 1;
                if line.as_deref().is_ok_and(is_stop) {
                    news.last_stop.store(number, Relaxed);
                }
                if sender.send(line).is_err() {
                    break;
                }
            }
            news.has_ended.store(true, Relaxed);
        });
        Self { lines, seen, taken: 0 }
    }
}

impl Iterator for Input {
    type Item = (Result<String, BadLine>, Since);

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.recv().ok()?;
        self.taken += 1;
        Some((line, Since { seen: self.seen.clone(), line: self.taken }))
    }
}
