//! Results go to stdout and progress to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Prints a line. Unlike `println!`, it returns the error when stdout is closed.
pub fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Seconds to the microsecond, which keeps JSON short.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// A bar that shows only when stderr is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

pub fn rounded(number: f64, places: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10f64.powi(places)).round() / 10f64.powi(places) + 0.0
}
