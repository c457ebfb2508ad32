//! What all requests share, and the way from a request to the lane that does its work.

use super::effort::{Effort, Extent, needs_search};
use super::lanes::{Lane, Place};
use super::limits::{LIMITS, PATIENCE};
use super::parameters;
use super::reply::{Json, Refusal, Reply};
use super::report::Reporter;
use super::room::Room;
use crate::requests::Method;
use crate::{Cancel, Game, Query, Result, Tablebase};
use axum::body::Body;
use axum::http::Uri;
use serde::de::DeserializeOwned;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

pub struct Site {
    pub tables: Tablebase,
    pub stop: Cancel,
    pub room: Room,
    pub report: Arc<Reporter>,
    /// For bodies, and other lookups that take milliseconds.
    long_lookups: Lane,
    searches: Lane,
    /// For bodies that need searches, which can take all of their time.
    many_searches: Lane,
}

impl Site {
    pub fn new(tables: Tablebase, threads: NonZero<usize>, stop: Cancel) -> Arc<Self> {
        let lane = |workers, patience| Lane::new(workers, patience, stop.clone());
        Arc::new(Self {
            tables,
            room: Room::new(),
            report: Reporter::new(lane(1, Duration::from_secs(LIMITS.report_seconds))),
            long_lookups: lane(threads.get(), PATIENCE),
            // A core is left for lookups.
            searches: lane((threads.get() - 1).max(1), PATIENCE),
            many_searches: lane(1, PATIENCE),
            stop,
        })
    }

    /// Otherwise some lookup would read the Zuma table whole, and hold up an async thread.
    pub fn preload(&self) {
        // An unreadable table is reported to the requests that need it.
        if let Ok((table, _)) = self.tables.zuma_part(crate::Scope::default()) {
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
        parameters::read(self.game, uri)
    }

    /// If a real search is needed, `work` starts afresh in that lane.
    pub async fn look_up(
        &self,
        method: Method,
        extent: Extent,
        work: impl Fn(Query<'_>) -> Result<Json> + Clone + Send + 'static,
    ) -> Reply {
        let Site { tables, stop, long_lookups, .. } = &*self.site;
        let glanced = match extent {
            Extent::Few => work(Effort::Glance.query(method, tables, stop)),
            Extent::Many => {
                self.run(long_lookups.enter()?, method, Effort::Glance, work.clone()).await?
            }
        };
        match glanced {
            Err(error) if needs_search(&error) => self.search(method, work).await,
            reply => Ok(reply?),
        }
    }

    async fn search(
        &self,
        method: Method,
        work: impl Fn(Query<'_>) -> Result<Json> + Send + 'static,
    ) -> Reply {
        Ok(self.run(self.site.searches.enter()?, method, Effort::Search, work).await??)
    }

    /// The same as `look_up`, for a request with a body.
    pub async fn look_up_many(
        &self,
        method: Method,
        body: Body,
        work: impl Fn(Query<'_>, Effort, &[u8]) -> Result<Json> + Copy + Send + 'static,
    ) -> Reply {
        let body = self.site.room.read(body).await?;
        let place = self.site.long_lookups.enter()?;
        let with = |effort| {
            let body = body.clone();
            move |query: Query<'_>| work(query, effort, &body)
        };
        match self.run(place, method, Effort::Lookup, with(Effort::Lookup)).await? {
            Err(error) if needs_search(&error) => {
                let place = self.site.many_searches.enter()?;
                Ok(self.run(place, method, Effort::Search, with(Effort::Search)).await??)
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
        work: impl Fn(Query<'_>) -> Result<Json> + Send + 'static,
    ) -> Result<Result<Json>, Refusal> {
        let site = Arc::clone(&self.site);
        place.run(move |cancel| work(effort.query(method, &site.tables, cancel))).await
    }
}
