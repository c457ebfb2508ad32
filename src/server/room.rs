//! The memory that all requests' bodies and all unsent replies share.

use super::limits::{LIMITS, PATIENCE};
use super::reply::Refusal;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use std::pin::Pin;
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// So much is always granted, so that large requests cannot shut out ordinary ones. The limit on
/// connections bounds it.
const FREE_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Room(Arc<Semaphore>);

/// Bytes that give their room back when they are dropped.
struct Held<T> {
    bytes: T,
    _permit: OwnedSemaphorePermit,
}

impl<T: AsRef<[u8]>> AsRef<[u8]> for Held<T> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl Room {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(LIMITS.held_bytes)))
    }

    fn take(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Refusal> {
        let bytes = u32::try_from(bytes).map_err(|_| Refusal::busy())?;
        Arc::clone(&self.0).try_acquire_many_owned(bytes).map_err(|_| Refusal::busy())
    }

    /// Reads a request's body. It takes room as it arrives, so one that stalls holds only what it has sent.
    pub async fn read(&self, body: Body) -> Result<Bytes, Refusal> {
        tokio::time::timeout(PATIENCE, self.read_without_deadline(body)).await.unwrap_or_else(
            |_| {
                let cause = format!("the body did not arrive within {} seconds", LIMITS.seconds);
                Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, cause))
            },
        )
    }

    async fn read_without_deadline(&self, mut body: Body) -> Result<Bytes, Refusal> {
        let (mut bytes, mut permit) = (Vec::new(), self.take(0)?);
        while bytes.len() as u64 + body.size_hint().lower() <= LIMITS.body_bytes as u64 {
            let next = std::future::poll_fn(|context| Pin::new(&mut body).poll_frame(context));
            let Some(frame) = next.await else {
                return Ok(Bytes::from_owner(Held { bytes, _permit: permit }));
            };
            let data = frame.map_err(Refusal::bad_input)?.into_data().unwrap_or_default();
            let charged = (bytes.len() + data.len()).saturating_sub(FREE_BYTES);
            permit.merge(self.take(charged - permit.num_permits())?);
            bytes.extend_from_slice(&data);
        }
        let cause = format!("the body is past the limit of {} MiB", LIMITS.body_bytes >> 20);
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
    }

    /// Gives a large reply room until it is sent, or a refusal in its place.
    pub async fn hold(self, reply: Response) -> Response {
        let size = reply.body().size_hint().lower() as usize;
        if size <= FREE_BYTES {
            return reply;
        }
        let (head, body) = reply.into_parts();
        match (self.take(size), axum::body::to_bytes(body, size).await) {
            (Ok(permit), Ok(bytes)) => Response::from_parts(
                head,
                Bytes::from_owner(Held { bytes, _permit: permit }).into(),
            ),
            _ => Refusal::busy().into_response(),
        }
    }
}
