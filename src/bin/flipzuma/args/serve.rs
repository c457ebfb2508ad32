//! The options of `serve`.

use clap::Args;
use flipzuma::server::Server;
use std::net::{SocketAddr, ToSocketAddrs};

#[derive(Args)]
pub struct ServeArgs {
    /// The address and port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value_t = Server::DEFAULT_ADDRESS, value_parser = address)]
    pub listen: SocketAddr,
    /// Open the explorer in a browser
    #[arg(long)]
    pub open: bool,
    /// Let pages from this origin call the API, or from any with `*`; it may be repeated
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|mut all| all.next());
    found.ok_or("an address has a host and a port, as in 127.0.0.1:8488")
}
