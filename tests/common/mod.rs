//! Runs the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_qiju");

/// The command, with tables kept out of the user's data folder.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .env("QIJU_TABLES", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"))
        .env("LC_ALL", "C")
        .env_remove("LANGUAGE")
        .env_remove("RUST_LOG");
    command
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn run_with(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command(arguments));
    let output = command.write_stdin(input).timeout(std::time::Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().expect("no signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(arguments: &[&str]) -> Ran {
    run_with(arguments, "")
}

/// The objects that a command prints with `--json`, given that it succeeds.
pub fn json(arguments: &[&str]) -> Vec<Value> {
    let ran = run(&[arguments, &["--json"]].concat());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.objects()
}

/// The replies to a script that is sent all at once.
pub fn replies(arguments: &[&str], script: impl Into<Vec<u8>>) -> Vec<String> {
    let ran = run_with(arguments, script);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

/// An engine that is asked one thing at a time.
pub struct Gtp {
    pub child: Child,
    replies: BufReader<ChildStdout>,
}

impl Gtp {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.replies.read_line(&mut line).unwrap(), 0, "the engine has gone");
        line.trim_end().to_owned()
    }

    /// The lines up to the first that starts with `start`, and that one.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(start) {
            lines.push(self.line());
        }
        lines
    }

    pub fn reply(&mut self) -> String {
        std::iter::repeat_with(|| self.line())
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The text of the reply to a command that must succeed.
    pub fn ask(&mut self, line: &str) -> String {
        self.send(line);
        let reply = self.reply();
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{line}: {reply}")).trim().to_owned()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
