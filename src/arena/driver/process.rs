//! An engine's process: no wait on it is endless, and none of it outlives this value.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use qiju_core::search::Stop;

use super::Fault;
use crate::arena::game_log::GameLog;
use crate::arena::record::Ending;
use crate::arena::system::{Group, Input, Output};

/// The most that an engine may write between one request and the next.
const MAX_STDOUT_BYTES: usize = 1 << 20;
const MAX_STDERR_BYTES: usize = 16 << 20;
/// How much of the end of stderr is kept to explain a crash.
const LAST_WORDS_BYTES: usize = 200;
/// A longer line of stderr is logged in parts.
const LOGGED_LINE_BYTES: u64 = 16 << 10;
/// How often a wait looks up from stdout.
const GLANCE: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Stderr {
    bytes: usize,
    tail: Vec<u8>,
}

pub struct Process<'a> {
    group: Group,
    stdin: Option<Input>,
    stdout: Output,
    stdout_bytes: usize,
    stderr: Arc<Mutex<Stderr>>,
    stderr_reader: Option<JoinHandle<()>>,
    stop: Stop<'a>,
}

/// Keeps stderr from filling up, which would stall an engine that logs while it ponders.
fn drain(pipe: ChildStderr, seen: &Mutex<Stderr>, name: &str, log: &GameLog) {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while let Ok(count @ 1..) = pipe.by_ref().take(LOGGED_LINE_BYTES).read_until(b'\n', &mut line) {
        log.write(format_args!("{name} ! {}", String::from_utf8_lossy(line.trim_ascii_end())));
        let mut seen = seen.lock();
        seen.bytes += count;
        seen.tail.append(&mut line);
        let excess = seen.tail.len().saturating_sub(LAST_WORDS_BYTES);
        seen.tail.drain(..excess);
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

impl<'a> Process<'a> {
    /// Its stderr goes to `log` under that `name`. `stop` ends any wait.
    pub fn start(mut command: Command, name: &str, log: &GameLog, stop: Stop<'a>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, stdin, stdout, pipe) = Group::spawn(command)?;
        let stderr = Arc::<Mutex<Stderr>>::default();
        let (seen, name, log) = (stderr.clone(), name.to_owned(), log.clone());
        let mut process =
            Self { group, stdin: Some(stdin), stdout, stdout_bytes: 0, stderr, stderr_reader: None, stop };
        process.stderr_reader = Some(thread::Builder::new().spawn(move || drain(pipe, &seen, &name, &log))?);
        Ok(process)
    }

    pub fn write(&mut self, request: &str) -> Result<(), Fault> {
        self.check_floods()?;
        (self.stdout_bytes, self.stderr.lock().bytes) = (0, 0);
        match self.stdin.as_mut().map(|stdin| stdin.write_all(request.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                Err(Fault::new(Ending::Hang, "it does not read its input"))
            }
            _ => Err(self.crash()),
        }
    }

    /// Appends some more of stdout to `received`, or returns false if none came by `deadline`.
    pub fn read(&mut self, received: &mut Vec<u8>, deadline: Instant) -> Result<bool, Fault> {
        // Its last words may still be on their way when it exits, so there is one more wait for them.
        let mut has_exited = false;
        loop {
            self.check_floods()?;
            let left = deadline.saturating_duration_since(Instant::now());
            if (self.stop)() {
                return Ok(false);
            }
            match self.stdout.read_within(left.min(GLANCE), received) {
                Some(0) => return Err(self.crash()),
                Some(count) => {
                    self.stdout_bytes += count;
                    return Ok(true);
                }
                None if left.is_zero() => return Ok(false),
                // A program that it started holds the pipe open.
                None if has_exited => return Err(self.crash()),
                None => has_exited = self.group.has_exited(),
            }
        }
    }

    /// Sends a last request and the end of input, and gives the engine a moment to act on them.
    pub fn dismiss(mut self, farewell: &str) {
        if self.write(farewell).is_ok() {
            self.stdin = None;
            wait_briefly(|| self.group.has_exited());
        }
    }

    fn check_floods(&self) -> Result<(), Fault> {
        let flood = |stream, limit: usize| {
            Err(Fault::new(Ending::Flood, format!("it wrote more than {} MiB to {stream}", limit >> 20)))
        };
        if self.stdout_bytes > MAX_STDOUT_BYTES {
            flood("stdout", MAX_STDOUT_BYTES)
        } else if self.stderr.lock().bytes > MAX_STDERR_BYTES {
            flood("stderr", MAX_STDERR_BYTES)
        } else {
            Ok(())
        }
    }

    fn crash(&mut self) -> Fault {
        wait_briefly(|| self.group.has_exited() && self.stderr_reader.iter().all(JoinHandle::is_finished));
        let mut detail = match self.group.has_exited().then(|| self.group.end()).flatten() {
            Some(status) => format!("it ended with {status}"),
            None => "it closed its input or output".to_owned(),
        };
        let tail = String::from_utf8_lossy(&self.stderr.lock().tail).replace(char::is_control, " ");
        if !tail.trim().is_empty() {
            detail += &format!("; its stderr ends: {}", tail.trim());
        }
        Fault::new(Ending::Crash, detail)
    }
}
