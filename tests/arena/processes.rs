//! Faults and the end of processes, on any system. With no shell to rely on, the test is its own engine.

use std::process::{self, Command, Stdio};
use std::{env, fs, io, thread};

use serde_json::json;

use super::support::{Desk, json_lines, wait_until};

const THIS_TEST: [&str; 3] =
    ["--exact", "arena::processes::no_fault_stalls_a_match_or_outlasts_it", "--nocapture"];
/// Tells a copy of this program what to do in place of testing.
const ROLE: &str = "QIJU_TEST_ROLE";

fn wait_for_ever() -> ! {
    loop {
        thread::park();
    }
}

/// Starts a program that shares the engine's pipes, and locks the file `alive` for as long as it lives.
fn start_helper() {
    let helper = Command::new(env::current_exe().unwrap()).args(THIS_TEST).env(ROLE, "helper").spawn();
    drop(helper.unwrap());
    wait_until(|| fs::exists("helping").unwrap());
}

/// Accepts every command until it is asked for a move.
fn act(role: &str) -> ! {
    if role == "helper" {
        let lock = fs::File::create("alive").unwrap();
        fs4::FileExt::lock(&lock).unwrap();
        fs::write("helping", "").unwrap();
        wait_for_ever();
    }
    println!();
    for line in io::stdin().lines().map_while(Result::ok) {
        match (line.starts_with("genmove"), role) {
            (false, _) => println!("=\n"),
            (_, "flood") => loop {
                println!("{:4000}", "thinking");
            },
            (_, "crash") => {
                start_helper();
                eprintln!("out of cheese");
                process::exit(3);
            }
            _ => {
                start_helper();
                wait_for_ever();
            }
        }
    }
    process::exit(0)
}

fn match_against(desk: &Desk, role: &str, flags: &str) -> Command {
    let engine = format!("'{}' {}", env::current_exe().unwrap().display(), THIS_TEST.join(" "));
    let mut command = desk.command(&format!("match --games 1 --opening-plies 0 --json {flags}"));
    command.args(["--engine", &engine, "--engine", "./qiju --hash 1"]).env(ROLE, role);
    command
}

fn assert_helper_ended(desk: &Desk) {
    let lock = fs::File::open(desk.path("alive")).unwrap();
    wait_until(|| fs4::FileExt::try_lock(&lock).is_ok());
}

#[test]
fn no_fault_stalls_a_match_or_outlasts_it() {
    if let Ok(role) = env::var(ROLE) {
        act(&role);
    }
    for (fault, flags, detail) in [
        ("crash", "", "3; its stderr ends: out of cheese"),
        ("time", "--time 1 --margin 0", "did not answer"),
        ("flood", "", "stdout"),
    ] {
        let desk = Desk::new();
        let output = match_against(&desk, fault, flags).stderr(Stdio::inherit()).output().unwrap();
        let game = &json_lines(&String::from_utf8(output.stdout).unwrap())[0];
        assert_eq!(game["reason"], json!(fault));
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
        // On a slow machine the time may be up before there is a helper.
        if fault == "crash" || desk.path("helping").exists() {
            assert_helper_ended(&desk);
        }
    }
}

#[test]
#[cfg(windows)]
fn a_match_that_is_killed_takes_its_engines_along_and_frees_its_folder() {
    let (desk, flags) = (Desk::new(), "--timeout 600 --out run");
    let mut running = match_against(&desk, "hang", flags).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| desk.path("helping").exists());
    let second = match_against(&desk, "flood", flags).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another match is running"), "{second:?}");
    running.kill().unwrap();
    running.wait().unwrap();
    assert_helper_ended(&desk);
    assert!(match_against(&desk, "flood", flags).output().unwrap().status.success());
}
