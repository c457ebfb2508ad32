//! Accepts connections, and ends those whose client has stopped sending or reading.

use super::limits::{LIMITS, PATIENCE};
use crate::Cancel;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Sleep, sleep, timeout};

/// How long the replies that are under way get, once the server is told to stop.
const GRACE: Duration = Duration::from_secs(2);
/// How often the server looks at whether it is to stop.
const GLANCE: Duration = Duration::from_millis(50);
/// The most that a connection buffers, which is also the limit for a request's head.
const BUFFER_BYTES: usize = 128 << 10;
/// A client that reads a reply more slowly than this runs out of time.
const LEAST_BYTES_A_SECOND: f64 = (64 << 10) as f64;

/// Serves until `stop` is signalled. Connections past the limit wait in the system's queue.
pub async fn serve(listener: TcpListener, router: Router, stop: Cancel) {
    let (places, open) = (Arc::new(Semaphore::new(LIMITS.connections)), GracefulShutdown::new());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(BUFFER_BYTES);
    while !stop.is_cancelled() {
        let next = async { (Arc::clone(&places).acquire_owned().await, listener.accept().await) };
        match timeout(GLANCE, next).await {
            Ok((place, Ok((stream, _)))) => {
                drop(stream.set_nodelay(true));
                let stream = TokioIo::new(Impatient { stream, deadline: None });
                let service = TowerToHyperService::new(router.clone());
                let connection = open.watch(http.serve_connection(stream, service));
                tokio::spawn(async move { drop((connection.await, place)) });
            }
            // The system is out of file handles, or the client has left already.
            Ok((_, Err(_))) => sleep(GLANCE).await,
            Err(_) => {}
        }
    }
    drop(listener);
    drop(timeout(GRACE, open.shutdown()).await);
}

/// A stream whose writes fail if its client does not take a reply in time.
struct Impatient {
    stream: TcpStream,
    /// It is set once a reply has to wait, and each byte that the client takes puts it off.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl AsyncWrite for Impatient {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, deadline } = self.get_mut();
        let Poll::Ready(written) = Pin::new(stream).poll_write_vectored(context, parts)? else {
            ready!(
                deadline.get_or_insert_with(|| Box::pin(sleep(PATIENCE))).as_mut().poll(context)
            );
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        };
        if let Some(deadline) = deadline {
            let earned = Duration::from_secs_f64(written as f64 / LEAST_BYTES_A_SECOND);
            let later = deadline.deadline() + earned;
            deadline.as_mut().reset(later);
        }
        Poll::Ready(Ok(written))
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    /// Otherwise a reply would be copied, and the copy would count against no limit.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A flush follows a reply's last byte.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.deadline = None;
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

impl AsyncRead for Impatient {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}
