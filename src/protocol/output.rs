//! The replies, which any thread of a search may add to.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use parking_lot::Mutex;

pub struct Output {
    writer: Mutex<Box<dyn Write + Send>>,
    failure: OnceLock<io::Error>,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self { writer: Mutex::new(Box::new(writer)), failure: OnceLock::new() }
    }

    /// Writes and flushes a line. A failure is kept for [`Output::finish`].
    pub fn say(&self, line: impl Display) {
        let mut writer = self.writer.lock();
        if let Err(error) = writer.write_all(format!("{line}\n").as_bytes()).and_then(|()| writer.flush()) {
            let _ = self.failure.set(error);
        }
    }

    /// Whether nobody reads any more.
    pub fn is_closed(&self) -> bool {
        self.failure.get().is_some()
    }

    pub fn finish(self) -> io::Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}
