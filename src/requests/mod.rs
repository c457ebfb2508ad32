//! The requests of the explorer and of the HTTP API, with no transport.
//!
//! Each is a type that deserialises from its parameters and gives a reply that serialises as JSON. The
//! server reads them from an address, and adds its queues and bounds. The JavaScript package passes
//! them to [`ask`], and the static explorer also to [`read`]. So all give the same replies.

mod cases;
mod game;
mod positions;

pub(crate) use cases::Cases;
pub(crate) use game::Played;
pub(crate) use positions::{Asked, Hands, Pasted, Puzzle, Scored};

use crate::flip::Play;
use crate::{Error, Game, Query, Result, Solver, Tablebase};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// The rule and the solver that a request names.
#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub play: Play,
    pub solver: Solver,
}

impl Method {
    fn new(game: Game, misere: bool, solver: Option<&str>) -> Result<Self> {
        if misere && game == Game::Zuma {
            return Err(Error::bad_input("misère play is for Flip"));
        }
        let play = if misere { Play::Misere } else { Play::Normal };
        Ok(Self { play, solver: Solver::parse(game, solver.unwrap_or("auto"))? })
    }

    pub fn query(self, tables: &Tablebase) -> Query<'_> {
        tables.query().play(self.play).solver(self.solver)
    }
}

pub(crate) trait Request: DeserializeOwned + Clone + Send + 'static {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, false, None)
    }

    /// The board whose moves the reply lists, if there is one. A long Flip board makes that large.
    fn board_in_play(&self) -> Option<&str> {
        None
    }

    fn reply(&self, game: Game, query: Query<'_>) -> Result<impl Serialize>;
}

/// The version, and the tables that answer.
pub(crate) fn info(tables: &Tablebase) -> serde_json::Value {
    let names =
        tables.names().into_iter().map(|it| json!({"game": it.kind(), "limits": it.limits()}));
    json!({"version": env!("CARGO_PKG_VERSION"), "tables": Vec::from_iter(names)})
}

pub(crate) fn to_json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("rows have only strings for keys")
}

/// The JSON reply of a route of the HTTP API, such as `zuma` or `flip/game`, to parameters that are
/// a JSON object.
///
/// ```
/// let tables = flipzuma::Tablebase::empty();
/// let reply = flipzuma::requests::ask(&tables, "flip", r#"{"board": "++++"}"#)?;
/// assert!(reply.contains(r#""win":true"#));
/// # Ok::<(), flipzuma::Error>(())
/// ```
///
/// # Errors
/// [`Error::BadInput`] for a route or a parameter that is unknown or wrong, or those of a [`Query`].
pub fn ask(tables: &Tablebase, route: &str, parameters: &str) -> Result<String> {
    if route == "info" {
        return Ok(to_json(&info(tables)));
    }
    let (game, rest) = route.split_once('/').unwrap_or((route, ""));
    let game: Game = game.parse()?;
    let reply = match rest {
        "" => reply::<Asked>,
        "game" => reply::<Played>,
        "replay" => reply::<Scored>,
        "puzzle" => reply::<Puzzle>,
        "hands" if game == Game::Zuma => reply::<Hands>,
        _ => return Err(no_such(route)),
    };
    reply(tables, game, parameters)
}

/// The same for the routes that read people's text: `position`, and `cases`, which has a body. They
/// are apart from [`ask`] because the readers would add much to the size of a program that never needs them.
///
/// # Errors
/// As for [`ask`].
pub fn read(tables: &Tablebase, route: &str, parameters: &str, body: &[u8]) -> Result<String> {
    match route.split_once('/') {
        Some((game, "position")) => reply::<Pasted>(tables, game.parse()?, parameters),
        Some((game, "cases")) => {
            parsed::<Cases>(parameters)?.reply_alone(tables, game.parse()?, body)
        }
        _ => Err(no_such(route)),
    }
}

fn no_such(route: &str) -> Error {
    Error::bad_input(format!("there is no route {route:?}"))
}

fn reply<R: Request>(tables: &Tablebase, game: Game, parameters: &str) -> Result<String> {
    let request: R = parsed(parameters)?;
    request.reply(game, request.method(game)?.query(tables)).map(|reply| to_json(&reply))
}

fn parsed<R: DeserializeOwned>(parameters: &str) -> Result<R> {
    let parameters = &mut serde_json::Deserializer::from_str(parameters);
    serde_path_to_error::deserialize(parameters).map_err(|error| bad_parameter(&error.to_string()))
}

/// Puts a parser's complaint, which may start with a name and a colon, into plain words.
pub(crate) fn bad_parameter(complaint: &str) -> Error {
    let complaint = complaint.split(" at line ").next().unwrap_or(complaint);
    let of_numbers =
        ["invalid digit", "integer from", "number too large", "expected usize", "expected u64"];
    Error::bad_input(match complaint.split_once(": ") {
        Some((_, cause)) if cause.starts_with("unknown field") => {
            cause.replacen("field", "parameter", 1)
        }
        Some((name, cause)) if of_numbers.iter().any(|it| cause.contains(it)) => {
            format!("`{name}` must be a whole number, and not negative")
        }
        Some((name, cause))
            if cause.contains("`true` or `false`") || cause.contains("a boolean") =>
        {
            format!("`{name}` must be true or false")
        }
        Some((name, cause)) if cause.ends_with("expected a string") => {
            format!("`{name}` must be a string")
        }
        Some((name, cause)) => format!("`{name}`: {cause}"),
        None => complaint.replacen("missing field", "there is no", 1),
    })
}
