//! Long work runs on a thread of its own, without the GIL. The caller's thread keeps watch, since only
//! Python's main thread hears Ctrl-C, and no thread of a search should ever wait for the GIL.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::found::Found;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// As much as the search's other threads have.
const STACK_BYTES: usize = 16 << 20;

/// Python's callables. What either raises stops the work, and is raised in its place.
#[derive(Default, FromPyObject)]
pub struct Watch {
    stop: Option<Py<PyAny>>,
    progress: Option<Py<PyAny>>,
}

/// What the work sees of the watch.
pub struct Task<'a> {
    is_stopped: &'a AtomicBool,
    is_heard: bool,
    reports: Sender<Found>,
}

impl Task<'_> {
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub fn report(&self, analysis: &qiju::Analysis) {
        if self.is_heard {
            let _ = self.reports.send(analysis.clone().into());
        }
    }
}

impl Watch {
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&Task) -> T + Send) -> PyResult<T> {
        let (is_stopped, (reports, heard)) = (&AtomicBool::new(self.look(py, None)?), channel());
        let task = Task { is_stopped, is_heard: self.progress.is_some(), reports };
        py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = worker.spawn_scoped(scope, move || work(&task))?;
                let watched = loop {
                    let report = match heard.recv_timeout(POLL_INTERVAL) {
                        Err(RecvTimeoutError::Disconnected) => break Ok(()),
                        report => report.ok(),
                    };
                    // The interpreter may be shutting down around a daemon thread.
                    let looked = Python::try_attach(|py| self.look(py, report)).unwrap_or(Ok(true));
                    is_stopped.fetch_or(!matches!(looked, Ok(false)), Relaxed);
                    if let Err(raised) = looked {
                        break Err(raised);
                    }
                };
                let done = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                watched.map(|()| done)
            })
        })
    }

    /// Passes `report` on, and says whether the work should stop.
    fn look(&self, py: Python<'_>, report: Option<Found>) -> PyResult<bool> {
        py.check_signals()?;
        if let Some((progress, report)) = self.progress.as_ref().zip(report) {
            progress.call1(py, (report,))?;
        }
        self.stop.as_ref().map_or(Ok(false), |stop| stop.call0(py)?.is_truthy(py))
    }
}
