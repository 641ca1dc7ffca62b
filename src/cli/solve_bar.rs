//! The progress bar of a long Othello solve.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};
use qiju_core::language::{Language, message};
use qiju_core::search::Gauge;

/// A solve that is over sooner shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

/// Runs `solve`, with a gauge if there is a terminal to show it on.
pub fn with_bar<T>(language: Language, solve: impl FnOnce(Option<&Gauge>) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return solve(None);
    }
    let (gauge, started) = (&Gauge::default(), Instant::now());
    std::thread::scope(|scope| {
        let (_running, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {percent}%, {msg}");
            let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let (done, elapsed) = (gauge.share_done(), started.elapsed());
                if let Ok(left) = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done)
                    && elapsed >= DELAY
                {
                    bar.set_message(
                        language.say(message!("time-left", time = FormattedDuration(left).to_string())),
                    );
                    bar.set_position((done * STEPS as f64) as u64);
                }
            }
            bar.finish_and_clear();
        });
        solve(Some(gauge))
    })
}
