//! Running long work so that other threads, Ctrl-C and time-outs all get their turn.

use std::io;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use dlx::stop::{Stop, Stopped};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

use super::exit_guard;

/// Attaching can mean a 5 ms wait for another thread, so signals are checked no oftener than this.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Runs `work` detached from the interpreter, until it ends, times out or is interrupted.
pub fn detached<T: Send>(
    py: Python,
    timeout: Option<Duration>,
    work: impl FnOnce(&mut Stop) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    detached_reporting(py, timeout, None, || 0, work)
}

/// As [`detached`], and passes the count `done` to `progress` whenever it checks for signals.
pub fn detached_reporting<T: Send, Done: for<'py> IntoPyObject<'py>>(
    py: Python,
    timeout: Option<Duration>,
    progress: Option<Py<PyAny>>,
    done: impl Fn() -> Done + Sync,
    work: impl FnOnce(&mut Stop) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    let report = |py: Python| {
        progress
            .as_ref()
            .map_or(Ok(()), |progress| exit_guard::call(progress.bind(py), (done(),)).map(drop))
    };
    py.detach(|| {
        let start = Instant::now();
        let (mut next_check, mut reason) = (SIGNAL_INTERVAL, None);
        let outcome = work(&mut Stop::when(&mut || {
            let elapsed = start.elapsed();
            if let Some(timeout) = timeout.filter(|&timeout| elapsed >= timeout) {
                reason = Some(PyTimeoutError::new_err(format!(
                    "gave up after {} s",
                    timeout.as_secs_f64()
                )));
            } else if elapsed >= next_check {
                next_check = elapsed + SIGNAL_INTERVAL;
                reason = attached(|py| py.check_signals().and_then(|()| report(py))).err();
            }
            reason.is_some()
        }));
        outcome.map_err(|Stopped| {
            reason.unwrap_or_else(|| PyRuntimeError::new_err("the work was stopped"))
        })
    })
}

/// Runs `work` attached again, or fails if the interpreter is exiting, as a daemon thread may find.
pub fn attached<T>(work: impl FnOnce(Python) -> PyResult<T>) -> PyResult<T> {
    Python::try_attach(work).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// Lets Ctrl-C end the reading of a text.
pub fn checkpoint() -> io::Result<()> {
    attached(|py| py.check_signals()).map_err(io::Error::other)
}

/// Runs work that is usually brief. If not, `work` is called again, detached, and must resume.
#[inline]
pub fn resumable<T: Send>(
    py: Python,
    timeout: Option<Duration>,
    mut work: impl FnMut(&mut Stop) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    work(&mut Stop::after(Stop::INTERVAL)).or_else(|Stopped| detached(py, timeout, work))
}

/// Locks an iterator's state. Like a generator, it refuses to be advanced twice at once.
pub fn exclusive<T>(state: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    state.try_lock().or_else(|error| match error {
        TryLockError::Poisoned(poisoned) => Ok(poisoned.into_inner()),
        TryLockError::WouldBlock => {
            Err(PyRuntimeError::new_err("this iterator is already running"))
        }
    })
}
