//! Works in parallel and hands over results in order, so that the job count changes no verdict.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::{Error, Result};

const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(30);

/// Does `work` for each index below `count`, until `take` breaks off or `cancel` is set. The flag
/// that `work` is given says when its result is no longer wanted.
pub(super) fn in_order<T: Send>(
    jobs: usize,
    count: usize,
    cancel: &AtomicBool,
    work: impl Fn(usize, &AtomicBool) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
    let (next, stop, work) = (&next, &stop, &work);
    std::thread::scope(|scope| {
        let (sender, results) = sync_channel(jobs);
        let started = (0..jobs.min(count)).try_for_each(|job| {
            let sender = sender.clone();
            let thread = std::thread::Builder::new().name(format!("sparring-{job}"));
            let run = move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut wanted = indices.take_while(|&index| index < count && !stop.load(Relaxed));
                wanted.try_for_each(|index| sender.send((index, work(index, stop)))).ok();
            };
            thread.spawn_scoped(scope, run).map(drop).map_err(Error::host)
        });
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), 0);
        let outcome = started.and_then(|()| {
            while !cancel.load(Relaxed) {
                match results.recv_timeout(NOTICE_CANCEL_WITHIN) {
                    Ok((index, result)) => drop(early.insert(index, result)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                while let Some(result) = early.remove(&due) {
                    due += 1;
                    if take(result?).is_break() {
                        return Ok(());
                    }
                }
            }
            Err(Error::Cancelled)
        });
        stop.store(true, Relaxed);
        outcome
    })
}
