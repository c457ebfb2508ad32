//! `serve`.

use crate::advice;
use crate::args::ServeArgs;
use crate::context::Context;
use crate::status::{Status, Stop};
use flipzuma::server::Server;
use flipzuma::{Cancel, Limit};
use std::io::{Write, stdout};

pub fn run(context: &Context, options: &ServeArgs) -> Result<Status, Stop> {
    let (tables, console) = (context.tables()?, context.console);
    let names: Vec<String> = tables.names().iter().map(ToString::to_string).collect();
    let how_to_build = advice::how_to_build(&tables);
    let mut server = Server::bind(tables, options.listen)?;
    for origin in &options.allow_origin {
        server = server.allow_origin(origin)?;
    }
    if let Some(threads) = context.threads() {
        server = server.threads(threads);
    }
    let stop = Cancel::new();
    let signal = stop.clone();
    ctrlc::set_handler(move || signal.cancel())
        .map_err(|error| Limit::Memory.passed(format!("cannot watch for Ctrl-C: {error}")))?;

    let address = format!("http://{}/", server.address());
    writeln!(stdout(), "The explorer is at {address}")?;
    if names.is_empty() {
        console.note(format_args!("there are no tables, so searches answer; {how_to_build}"));
    } else {
        console.note(format_args!("serving {}; Ctrl-C stops", names.join(" and ")));
    }
    if options.open
        && let Err(error) = open::that_detached(&address)
    {
        console.warn(format_args!("cannot open a browser: {error}"));
    }
    server.run(&stop)?;
    Ok(Status::Done)
}
