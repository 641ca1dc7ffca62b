use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const QIJU: &str = env!("CARGO_BIN_EXE_qiju");

/// An empty working folder, in which `./qiju` and, on Unix, `sh faulty.sh` are engines.
pub struct Desk(TempDir);

pub struct Results {
    pub games: Vec<Value>,
    pub summary: Value,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        #[cfg(unix)]
        std::os::unix::fs::symlink(QIJU, desk.path("qiju")).unwrap();
        #[cfg(windows)]
        fs::copy(QIJU, desk.path("qiju.exe")).unwrap();
        desk.write("faulty.sh", include_str!("faulty.sh"));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(QIJU);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("QIJU_TABLES", self.path("tables")).env_remove("RUST_LOG");
        command
    }

    /// The stdout of a run that succeeds.
    pub fn output(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn results(&self, arguments: &str) -> Results {
        let mut games = json_lines(&self.output(&format!("{arguments} --json")));
        Results { summary: games.pop().unwrap(), games }
    }

    /// Checks that a run ends with `status` and says `cause`, having printed no result.
    pub fn refuses(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{arguments}: {said}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments}: {said}");
    }
}

impl Results {
    /// One field of each game.
    pub fn column(&self, field: &str) -> Value {
        self.games.iter().map(|game| game[field].clone()).collect()
    }

    /// Everything that a seed decides.
    pub fn untimed(mut self) -> (Vec<Value>, Value) {
        let engines = self.summary["engines"].as_array_mut().unwrap();
        self.games.iter_mut().chain(engines).for_each(|timed| timed["seconds"] = Value::Null);
        let thoughts = self.games.iter_mut().flat_map(|game| game["thoughts"].as_array_mut().unwrap());
        thoughts.filter(|thought| thought.is_object()).for_each(|timed| timed["seconds"] = Value::Null);
        (self.games, self.summary)
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits for the end of the processes with these ids, one a line.
#[cfg(unix)]
pub fn assert_ended(ids: &str) {
    assert!(!ids.is_empty());
    for id in ids.lines() {
        wait_until(|| {
            let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
            matches!(state.trim_ascii(), [] | [b'Z', ..])
        });
    }
}
