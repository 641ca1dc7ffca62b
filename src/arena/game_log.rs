//! The log of a game: all that its engines hear and say, with the times.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::Error;

const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Default)]
pub enum Logs {
    #[default]
    Nowhere,
    /// A file for each game.
    Folder(PathBuf),
    Stderr,
}

struct Open {
    output: Box<dyn Write + Send>,
    path: PathBuf,
    started: Instant,
    bytes: usize,
    written: io::Result<()>,
}

/// One referee's, which the threads that read its engines' stderr share. Between games it drops what it is told.
#[derive(Clone, Default)]
pub struct GameLog(Arc<Mutex<Option<Open>>>);

impl GameLog {
    pub fn begin(&self, logs: &Logs, game: u64) -> Result<(), Error> {
        let (output, path): (Box<dyn Write + Send>, _) = match logs {
            Logs::Nowhere => return Ok(()),
            Logs::Stderr => (Box::new(io::stderr()), "stderr".into()),
            Logs::Folder(folder) => {
                let path = folder.join(format!("game-{game}.log"));
                let file = std::fs::create_dir_all(folder).and_then(|()| File::create(&path));
                (Box::new(file.map_err(|cause| Error::in_file(&path, cause))?), path)
            }
        };
        *self.0.lock() = Some(Open { output, path, started: Instant::now(), bytes: 0, written: Ok(()) });
        Ok(())
    }

    /// What an engine says, which cannot steer a terminal from here.
    pub fn write(&self, text: impl Display) {
        if let Some(open) = self.0.lock().as_mut().filter(|open| open.bytes <= MAX_BYTES) {
            open.write(text);
            if open.bytes > MAX_BYTES {
                open.write(format_args!("# the rest is left out, past {} MiB", MAX_BYTES >> 20));
            }
        }
    }

    pub fn end(&self, last_words: impl Display) -> Result<(), Error> {
        let Some(mut open) = self.0.lock().take() else { return Ok(()) };
        open.write(last_words);
        open.written.map_err(|cause| Error::in_file(&open.path, cause))
    }
}

impl Open {
    /// Unbuffered, so that a match that hangs or is killed has its last lines there.
    fn write(&mut self, text: impl Display) {
        let text = text.to_string().replace(|letter: char| letter.is_control() && letter != '\t', "\u{fffd}");
        let line = format!("{:8.3} {}\n", self.started.elapsed().as_secs_f64(), text.trim_end());
        self.bytes += line.len();
        if self.written.is_ok() {
            self.written = self.output.write_all(line.as_bytes());
        }
    }
}
