//! What all requests share, and the way from a request to the lane that does its work.

use super::asker::{Asker, Effort, Extent, Game, Method, needs_search};
use super::lanes::{Lane, PATIENCE, Place};
use super::limits::LIMITS;
use super::reply::{Json, Refusal, Reply};
use crate::{Cancel, Result, Tablebase};
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use serde::de::DeserializeOwned;
use std::num::NonZero;
use std::sync::Arc;
use tokio::sync::OnceCell;

pub struct Site {
    pub tables: Tablebase,
    pub stop: Cancel,
    /// It is computed for the first reader.
    pub report: OnceCell<Bytes>,
    /// For bodies, and other lookups that take milliseconds.
    long_lookups: Lane,
    searches: Lane,
    /// For bodies that need searches, which can take all of their time.
    many_searches: Lane,
}

impl Site {
    pub fn new(tables: Tablebase, threads: NonZero<usize>, stop: Cancel) -> Arc<Self> {
        let long_lookups = Lane::new(threads.get(), stop.clone());
        // A core is left for lookups.
        let searches = Lane::new((threads.get() - 1).max(1), stop.clone());
        let (many_searches, report) = (Lane::new(1, stop.clone()), OnceCell::new());
        Arc::new(Self { tables, stop, report, long_lookups, searches, many_searches })
    }

    /// Otherwise some lookup would read the Zuma table whole, and hold up an async thread.
    pub fn preload(&self) {
        // An unreadable table is reported to the requests that need it.
        if let Some(Ok(table)) = self.tables.zuma_table(|_| true) {
            table.preload();
        }
    }
}

/// The site, as one game's routes see it.
#[derive(Clone)]
pub struct GameSite {
    pub site: Arc<Site>,
    pub game: Game,
}

impl GameSite {
    pub fn parameters<T: DeserializeOwned>(&self, uri: &Uri) -> Result<T, Refusal> {
        let query = match self.game {
            // People type a Flip board into an address as it is.
            Game::Flip => {
                let escaped = uri.to_string().replace('+', "%2B").parse();
                let too_long =
                    |_| Refusal::new(StatusCode::URI_TOO_LONG, "the address is too long");
                Query::try_from_uri(&escaped.map_err(too_long)?)
            }
            Game::Zuma => Query::try_from_uri(uri),
        };
        query.map(|Query(parameters)| parameters).map_err(|it| Refusal::bad_input(it.body_text()))
    }

    /// If a real search is needed, `work` starts afresh in that lane.
    pub async fn look_up(
        &self,
        method: Method,
        extent: Extent,
        work: impl Fn(&Asker<'_>) -> Result<Json> + Clone + Send + 'static,
    ) -> Reply {
        let Site { tables, stop, long_lookups, .. } = &*self.site;
        let glanced = match extent {
            Extent::Few => work(&Asker::new(tables, method, Effort::Glance, stop)),
            Extent::Many => {
                self.run(long_lookups.enter()?, method, Effort::Glance, work.clone()).await?
            }
        };
        match glanced {
            Err(error) if needs_search(&error) => self.search(method, work).await,
            reply => Ok(reply?),
        }
    }

    pub async fn search(
        &self,
        method: Method,
        work: impl Fn(&Asker<'_>) -> Result<Json> + Send + 'static,
    ) -> Reply {
        Ok(self.run(self.site.searches.enter()?, method, Effort::Search, work).await??)
    }

    /// The same as `look_up`, for a request with a body.
    pub async fn look_up_many(
        &self,
        method: Method,
        body: Body,
        work: impl Fn(&Asker<'_>, &[u8]) -> Result<Json> + Copy + Send + 'static,
    ) -> Reply {
        // Taking the place first bounds the bodies in memory.
        let place = self.site.long_lookups.enter()?;
        let body = read(body).await?;
        let work = move |asker: &Asker<'_>| work(asker, &body);
        match self.run(place, method, Effort::Lookup, work.clone()).await? {
            Err(error) if needs_search(&error) => {
                let place = self.site.many_searches.enter()?;
                Ok(self.run(place, method, Effort::Search, work).await??)
            }
            reply => Ok(reply?),
        }
    }

    /// The outer error is the lane's, and the inner the work's.
    async fn run(
        &self,
        place: Place<'_>,
        method: Method,
        effort: Effort,
        work: impl Fn(&Asker<'_>) -> Result<Json> + Send + 'static,
    ) -> Result<Result<Json>, Refusal> {
        let site = Arc::clone(&self.site);
        place.run(move |cancel| work(&Asker::new(&site.tables, method, effort, cancel))).await
    }
}

async fn read(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let cause = format!("the body is past the limit of {} MiB", LIMITS.body_bytes >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if body.size_hint().lower() > LIMITS.body_bytes as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, LIMITS.body_bytes)).await {
        // The other cause is a client that has left, and reads no reply.
        Ok(bytes) => bytes.map_err(|_| too_large()),
        Err(_) => {
            let cause = format!("the body did not arrive within {} seconds", LIMITS.seconds);
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, cause))
        }
    }
}
