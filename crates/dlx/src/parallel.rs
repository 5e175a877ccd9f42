//! The only Rust code that starts threads.
//!
//! Threads are scoped to one call. There is no pool, so a forked child has nothing to inherit.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::stop::{Stop, Stopped};

/// More threads than this only cost memory, whatever was asked for.
const MAX_THREADS: usize = 512;

/// How long a waiting thread goes without checking whether to stop.
pub const PATIENCE: Duration = Duration::from_millis(5);

/// The cores that this process may use.
pub fn available_threads() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Runs `lead` on this thread and `help` on `threads - 1` others, and returns their results in the
/// order that they end.
///
/// Only this thread consults `stop`; the others follow it. `lead` must be able to do all the work
/// alone, since the system may refuse to start a thread.
pub fn with_helpers<T: Send>(
    threads: usize,
    stop: &mut Stop,
    mut lead: impl FnMut(&mut Stop) -> Result<T, Stopped>,
    help: impl Fn(&mut Stop) -> Result<T, Stopped> + Sync,
) -> Result<Vec<T>, Stopped> {
    let results = Mutex::new(Vec::new());
    let keep = |result| results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    run_threads(threads, stop, &mut |stop| lead(stop).map(keep), &|stop| help(stop).map(keep))?;
    Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Not generic, since threads and channels are slow to compile.
fn run_threads(
    threads: usize,
    stop: &mut Stop,
    lead: &mut dyn FnMut(&mut Stop) -> Result<(), Stopped>,
    help: &(dyn Fn(&mut Stop) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    let cancelled = AtomicBool::new(false);
    thread::scope(|scope| {
        // However this thread leaves, the helpers must end, or the scope would wait for ever.
        let _cancel = SetOnDrop(&cancelled);
        let (sender, receiver) = mpsc::channel();
        for _ in 1..threads.min(MAX_THREADS) {
            let (sender, cancelled) = (sender.clone(), &cancelled);
            let helper = move || {
                sender.send(help(&mut Stop::when(&mut || cancelled.load(Ordering::Relaxed))))
            };
            if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        drop(sender);
        lead(stop)?;
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => result?,
                Err(RecvTimeoutError::Timeout) => stop.poll()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}

/// Calls `task` on every number below `count`, and returns the results in that order.
pub fn map<T: Send>(
    count: usize,
    threads: usize,
    stop: &mut Stop,
    task: impl Fn(usize, &mut Stop) -> Result<T, Stopped> + Sync,
) -> Result<Vec<T>, Stopped> {
    let next = AtomicUsize::new(0);
    let work = |stop: &mut Stop| {
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let claims = claims.take_while(|&index| index < count);
        claims.map(|index| Ok((index, task(index, stop)?))).collect::<Result<Vec<_>, _>>()
    };
    Ok(in_order(with_helpers(threads.min(count), stop, work, work)?))
}

/// Merges the results of several threads, which between them are numbered from 0 with no gap.
pub fn in_order<T>(results: Vec<Vec<(usize, T)>>) -> Vec<T> {
    let mut slots: Vec<_> = results.iter().flatten().map(|_| None).collect();
    for (index, result) in results.into_iter().flatten() {
        slots[index] = Some(result);
    }
    slots.into_iter().flatten().collect()
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
