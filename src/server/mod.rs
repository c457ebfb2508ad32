//! An HTTP API over a [`Tablebase`], and the explorer's page. It only ever reads.
//!
//! ```no_run
//! use flipzuma::{Cancel, Tablebase, server::Server};
//!
//! let server = Server::bind(Tablebase::open("tables")?, Server::DEFAULT_ADDRESS)?;
//! println!("http://{}/", server.address());
//! server.run(&Cancel::new())?;
//! # Ok::<(), flipzuma::Error>(())
//! ```

mod answers;
mod caching;
mod connections;
mod effort;
mod lanes;
mod limits;
mod pages;
mod parameters;
mod reply;
mod report;
mod room;
mod routes;
mod site;

use crate::{Cancel, Error, Limit, Result, Tablebase};
use axum::http::{HeaderValue, Method, Uri, header};
use site::Site;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::sync::Arc;
use tower_http::cors::{AllowOrigin, CorsLayer};

/// A server that holds its port, and is ready to run.
#[derive(Debug)]
pub struct Server {
    tables: Tablebase,
    listener: TcpListener,
    address: SocketAddr,
    origins: Vec<HeaderValue>,
    threads: NonZero<usize>,
}

impl Server {
    /// Port 8488 on loopback.
    pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8488);

    /// Takes a port. Port 0 picks a free one.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the port is in use, or the address cannot be listened on.
    pub fn bind(tables: Tablebase, address: SocketAddr) -> Result<Self> {
        let refused = |error: io::Error| {
            Error::bad_input(match error.kind() {
                io::ErrorKind::AddrInUse => {
                    format!("{address} is in use; choose another port, or 0 for any free one")
                }
                _ => format!("cannot listen on {address}: {error}"),
            })
        };
        let listener = TcpListener::bind(address).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let threads = std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Ok(Self { tables, listener, address, origins: Vec::new(), threads })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Lets pages from an origin, such as `https://example.org`, call the API. `*` lets any.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the text is no origin.
    pub fn allow_origin(mut self, origin: &str) -> Result<Self> {
        let header = if origin == "*" { origin.parse().ok() } else { as_browsers_send(origin) };
        self.origins.push(header.ok_or_else(|| {
            Error::bad_input(format!("{origin:?} is no origin, such as https://example.org or *"))
        })?);
        Ok(self)
    }

    /// The cores to use. Searches get all but one. The default is all of them.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Serves until `stop` is signalled. It must not be called from within an async runtime.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the system has no threads to spare.
    pub fn run(self, stop: &Cancel) -> Result<()> {
        let failed = |error| Limit::Memory.passed(format_args!("cannot run the server: {error}"));
        let runtime = (tokio::runtime::Builder::new_multi_thread())
            .worker_threads(self.threads.get())
            .enable_all()
            .build()
            .map_err(failed)?;
        let served = runtime.block_on(self.serve(stop.clone()));
        runtime.shutdown_background();
        served.map_err(failed)
    }

    async fn serve(self, stop: Cancel) -> io::Result<()> {
        let site = Site::new(self.tables, self.threads, stop.clone());
        let mut router = routes::all(Arc::clone(&site));
        tokio::task::spawn_blocking(move || site.preload());
        if !self.origins.is_empty() {
            router = router.layer(cross_origin(self.origins));
        }
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        connections::serve(listener, router, stop).await;
        Ok(())
    }
}

/// An origin in small letters, and without its scheme's usual port. Others would never match.
fn as_browsers_send(origin: &str) -> Option<HeaderValue> {
    let uri: Uri = origin.to_ascii_lowercase().parse().ok()?;
    let (scheme, host, authority) = (uri.scheme_str()?, uri.host()?, uri.authority()?.as_str());
    let port = match (scheme, uri.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) => String::new(),
        (_, Some(port)) => format!(":{port}"),
        (_, None) => authority.strip_prefix(host).filter(|rest| rest.is_empty())?.into(),
    };
    let is_one_host = !host.is_empty() && !authority.contains(['@', '*', ',']);
    let is_bare = uri.path() == "/" && !origin.contains(['?', '#']);
    format!("{scheme}://{host}{port}")
        .parse()
        .ok()
        .filter(|_| is_one_host && is_bare && scheme != "file")
}

fn cross_origin(origins: Vec<HeaderValue>) -> CorsLayer {
    let is_any = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if is_any { AllowOrigin::any() } else { AllowOrigin::list(origins) })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, header::IF_NONE_MATCH])
}
