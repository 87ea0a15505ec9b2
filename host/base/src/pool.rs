//! The threads that play matches side by side.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::{Cancel, Error, Result, catch_panic, lock};

/// The threads wait once this many results have not been taken.
pub const MOST_UNTAKEN: usize = 2000;
const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(30);
/// How many jobs [`in_order`] keeps under way for each thread, so that none runs dry.
const JOBS_AHEAD: usize = 4;

/// What the threads of a pool are called, and how many there are.
#[derive(Clone, Copy)]
pub struct Threads<'a> {
    pub name: &'a str,
    pub count: usize,
    /// Runs on each thread before its first job, with the thread's index.
    pub prepare: &'a (dyn Fn(usize) + Sync),
}

/// The handle through which jobs are handed out and their results are taken.
pub struct Pool<'a, Job, Output> {
    queue: &'a Queue<Job>,
    results: Receiver<Result<Output>>,
    unfinished: Cell<usize>,
}

struct Queue<Job> {
    waiting: Mutex<VecDeque<Job>>,
    changed: Condvar,
    stop: Cancel,
}

/// Runs `drive` while the threads do `work` on the jobs that it submits, and stops them afterwards.
/// `work` gets its thread's index, and is cancelled once its result is no longer wanted. A panic
/// in it becomes that job's error.
pub fn run<Job: Send, Output: Send, T>(
    threads: Threads,
    work: impl Fn(Job, usize, &Cancel) -> Result<Output> + Sync,
    drive: impl FnOnce(&Pool<Job, Output>) -> Result<T>,
) -> Result<T> {
    let queue =
        Queue { waiting: Mutex::default(), changed: Condvar::new(), stop: Cancel::default() };
    let (queue, work) = (&queue, &work);
    std::thread::scope(|scope| {
        let (sender, results) = sync_channel(MOST_UNTAKEN);
        let pool = Pool { queue, results, unfinished: Cell::new(0) };
        let mut handles = Vec::new();
        for index in 0..threads.count {
            let sender = sender.clone();
            let serve = move || {
                (threads.prepare)(index);
                while let Some(job) = queue.next() {
                    if sender.send(catch_panic(|| work(job, index, &queue.stop))).is_err() {
                        return;
                    }
                }
            };
            let thread = std::thread::Builder::new().name(format!("{}-{index}", threads.name));
            let handle = thread.spawn_scoped(scope, serve);
            handles
                .push(handle.map_err(|why| Error::Host(format!("cannot start a thread: {why}")))?);
        }
        drop(sender);
        let driven = drive(&pool);
        drop(pool);
        // The scope would not wait for a thread's own variables to be dropped, such as its workers.
        for handle in handles {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        driven
    })
}

impl<Job> Queue<Job> {
    fn next(&self) -> Option<Job> {
        let is_idle = |waiting: &mut VecDeque<Job>| waiting.is_empty() && !self.stop.is_cancelled();
        let waiting = self.changed.wait_while(lock(&self.waiting), is_idle);
        let job = waiting.unwrap_or_else(PoisonError::into_inner).pop_front();
        job.filter(|_| !self.stop.is_cancelled())
    }

    fn close(&self) {
        // Under the lock, so that no thread misses it between its check and its wait.
        let _waiting = lock(&self.waiting);
        self.stop.cancel();
        self.changed.notify_all();
    }
}

impl<Job, Output> Pool<'_, Job, Output> {
    /// Jobs are begun in the order in which they are submitted.
    pub fn submit(&self, jobs: impl IntoIterator<Item = Job>) {
        let mut waiting = lock(&self.queue.waiting);
        let before = waiting.len();
        waiting.extend(jobs);
        self.unfinished.update(|count| count + waiting.len() - before);
        self.queue.changed.notify_all();
    }

    /// Takes back the jobs that no thread has begun.
    pub fn withdraw(&self) -> VecDeque<Job> {
        let jobs = std::mem::take(&mut *lock(&self.queue.waiting));
        self.unfinished.update(|count| count - jobs.len());
        jobs
    }

    /// How many jobs no thread has begun.
    pub fn waiting(&self) -> usize {
        lock(&self.queue.waiting).len()
    }

    /// How many jobs' results have not been taken.
    pub fn unfinished(&self) -> usize {
        self.unfinished.get()
    }

    /// The results that are ready, after waiting at most `patience` for the first.
    pub fn take(&self, patience: Duration) -> Vec<Result<Output>> {
        let first = self.results.recv_timeout(patience).into_iter();
        let ready: Vec<_> = first.chain(self.results.try_iter()).take(MOST_UNTAKEN).collect();
        self.unfinished.update(|count| count - ready.len());
        ready
    }

    /// Cancels the jobs under way, and gives every result that has not been taken.
    pub fn stop(&self) -> Vec<Result<Output>> {
        self.queue.close();
        let untaken: Vec<_> = self.results.iter().collect();
        self.withdraw();
        self.unfinished.set(0);
        untaken
    }
}

impl<Job, Output> Drop for Pool<'_, Job, Output> {
    fn drop(&mut self) {
        self.queue.close();
    }
}

/// Does `work` for each index below `count`, until `take` breaks off or `cancel` is set. Results
/// are taken in order, so that the number of threads changes nothing.
pub fn in_order<Output: Send>(
    threads: usize,
    count: usize,
    cancel: &Cancel,
    work: impl Fn(usize, &Cancel) -> Result<Output> + Sync,
    mut take: impl FnMut(Output) -> ControlFlow<()>,
) -> Result<()> {
    let threads = Threads { name: "sparring", count: threads.min(count), prepare: &|_| {} };
    let numbered = |index, _, stop: &Cancel| Ok((index, work(index, stop)));
    run(threads, numbered, |pool| {
        let (mut unsubmitted, mut early, mut due) = (0..count, BTreeMap::new(), 0);
        while due < count {
            cancel.check()?;
            pool.submit(unsubmitted.by_ref().take(threads.count * JOBS_AHEAD - pool.unfinished()));
            for finished in pool.take(NOTICE_CANCEL_WITHIN) {
                let (index, result) = finished?;
                early.insert(index, result);
            }
            while let Some(result) = early.remove(&due) {
                due += 1;
                if take(result?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_however_they_finish() {
        let work = |index: usize, _: &Cancel| {
            std::thread::sleep(Duration::from_millis(index as u64 % 3));
            Ok(index)
        };
        let mut taken = Vec::new();
        let take = |index| {
            taken.push(index);
            ControlFlow::Continue(())
        };
        in_order(4, 50, &Cancel::never(), work, take).unwrap();
        assert_eq!(taken, Vec::from_iter(0..50));
    }

    #[test]
    fn a_pool_that_is_stopped_has_no_jobs_left() {
        let threads = Threads { name: "test", count: 0, prepare: &|_| {} };
        let drive = |pool: &Pool<u8, u8>| {
            pool.submit([1, 2]);
            Ok((pool.stop().len(), pool.withdraw().len(), pool.unfinished()))
        };
        assert_eq!(run(threads, |job, _, _| Ok(job), drive).unwrap(), (0, 0, 0));
    }

    #[test]
    fn a_panic_in_a_job_is_an_error_and_no_hang() {
        let work = |index, _: &Cancel| if index == 3 { panic!("job three") } else { Ok(()) };
        let error = in_order(1, 9, &Cancel::never(), work, ControlFlow::Continue).unwrap_err();
        assert!(matches!(&error, Error::Host(why) if why.contains("job three")), "{error}");
    }
}
