//! Work off the async threads. Each lane has its own workers and queue, so none starves another.

use super::limits::LIMITS;
use super::reply::Refusal;
use crate::Cancel;
use axum::http::StatusCode;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout};

/// How often running work looks at its deadline, and at whether the server stops.
const GLANCE: Duration = Duration::from_millis(100);

pub struct Lane {
    /// One for each request that works or waits.
    places: Arc<Semaphore>,
    workers: Arc<Semaphore>,
    /// How long a request may wait, and then how long it may work.
    patience: Duration,
    stop: Cancel,
}

/// A request's place in a lane.
pub struct Place<'a> {
    lane: &'a Lane,
    _held: OwnedSemaphorePermit,
}

/// A request is dropped when its client leaves, and its work must end with it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lane {
    pub fn new(workers: usize, patience: Duration, stop: Cancel) -> Self {
        let places = Arc::new(Semaphore::new(workers + LIMITS.queue));
        Self { places, workers: Arc::new(Semaphore::new(workers)), patience, stop }
    }

    /// Refuses at once if the queue is full.
    pub fn enter(&self) -> Result<Place<'_>, Refusal> {
        let held = Arc::clone(&self.places).try_acquire_owned().map_err(|_| Refusal::busy())?;
        Ok(Place { lane: self, _held: held })
    }
}

impl Place<'_> {
    /// Waits for a worker. `work` is signalled once its time is up, or nobody waits for it.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let worker =
            timeout(self.lane.patience, Arc::clone(&self.lane.workers).acquire_owned()).await;
        let Ok(Ok(worker)) = worker else { return Err(Refusal::busy()) };
        let (cancel, deadline) = (Cancel::new(), Instant::now() + self.lane.patience);
        let guard = CancelOnDrop(cancel.clone());
        let mut task = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            work(&cancel)
        });
        while !self.lane.stop.is_cancelled() {
            match timeout(GLANCE, &mut task).await {
                Ok(Ok(done)) => return Ok(done),
                Ok(Err(_)) => {
                    return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the work failed"));
                }
                Err(_) if Instant::now() >= deadline => guard.0.cancel(),
                Err(_) => {}
            }
        }
        Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"))
    }
}
