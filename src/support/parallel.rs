//! Parallel work whose results are consumed in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many results a thread may run ahead of the consumer, which bounds their memory.
const LEAD_PER_THREAD: usize = 4;

struct Queue<T, E> {
    next_to_start: usize,
    next_to_consume: usize,
    finished: BTreeMap<usize, T>,
    error: Option<E>,
    stopped: bool,
}

struct Shared<T, E> {
    queue: Mutex<Queue<T, E>>,
    advanced: Condvar,
}

impl<T, E> Shared<T, E> {
    fn lock(&self) -> MutexGuard<'_, Queue<T, E>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Wakes the other threads if this one unwinds, so that they do not wait for its result.
struct StopOnPanic<'a, T, E>(&'a Shared<T, E>);

impl<T, E> Drop for StopOnPanic<'_, T, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().stopped = true;
            self.0.advanced.notify_all();
        }
    }
}

/// Runs `work` on every job in the rayon pool, and hands the results to `consume` in job order.
///
/// Each thread gets its own `scratch`. Whichever thread finishes the job that is due consumes it
/// while the others work on. The first error of `consume` stops the run.
pub fn in_order<S, T: Send, E: Send>(
    jobs: Range<usize>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, usize) -> T + Sync,
    consume: impl FnMut(usize, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = rayon::current_num_threads().min(jobs.len());
    let shared = Shared {
        queue: Mutex::new(Queue {
            next_to_start: jobs.start,
            next_to_consume: jobs.start,
            finished: BTreeMap::new(),
            error: None,
            stopped: false,
        }),
        advanced: Condvar::new(),
    };
    let consume = Mutex::new(consume);
    let worker = || {
        let _guard = StopOnPanic(&shared);
        let mut scratch = scratch();
        let mut queue = shared.lock();
        while !queue.stopped && queue.next_to_start < jobs.end {
            let job = queue.next_to_start;
            if job >= queue.next_to_consume + LEAD_PER_THREAD * threads {
                queue = shared.advanced.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            queue.next_to_start += 1;
            drop(queue);
            let result = work(&mut scratch, job);
            queue = shared.lock();
            queue.finished.insert(job, result);
            while let (false, due) = (queue.stopped, queue.next_to_consume)
                && let Some(result) = queue.finished.remove(&due)
            {
                drop(queue);
                let consumed = consume.lock().unwrap_or_else(PoisonError::into_inner)(due, result);
                queue = shared.lock();
                queue.next_to_consume += 1;
                queue.error = consumed.err();
                queue.stopped |= queue.error.is_some();
                shared.advanced.notify_all();
            }
        }
    };
    rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| worker())));
    shared.lock().error.take().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_the_first_error() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        let mut seen = Vec::new();
        let consume = |job, square| {
            seen.push(square);
            if job == 700 { Err("stop") } else { Ok(()) }
        };
        let result = pool.install(|| in_order(3..1000, || (), |(), job| job * job, consume));
        assert_eq!(result, Err("stop"));
        assert_eq!(seen, (3..=700).map(|job| job * job).collect::<Vec<_>>());
    }
}
