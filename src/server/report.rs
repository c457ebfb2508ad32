//! The report, which is computed for its first reader. A program waits for it, and a browser is shown
//! how far it has come.

use super::lanes::Lane;
use super::reply::Refusal;
use super::site::Site;
use crate::{Cancel, Monitor, Report, Result, Scope};
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The report has its styles and charts inline, and no script. A browser asks for an icon by itself.
const POLICY: &str =
    "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'";
/// A browser waits so long for the report itself, or for the news that it cannot be had.
const FIRST_WAIT: Duration = Duration::from_millis(300);

pub struct Reporter {
    page: OnceLock<Bytes>,
    /// For the readers who come before the page is there.
    lane: Lane,
    percent: AtomicU8,
    /// Whether it is being computed for a browser, which does not stay to wait.
    is_under_way: AtomicBool,
    /// Why that failed, until a browser has been told.
    failure: Mutex<Option<Refusal>>,
}

impl Reporter {
    pub fn new(lane: Lane) -> Arc<Self> {
        let (page, percent, is_under_way, failure) = Default::default();
        Arc::new(Self { page, lane, percent, is_under_way, failure })
    }

    fn swap_failure(&self, failure: Option<Refusal>) -> Option<Refusal> {
        std::mem::replace(&mut self.failure.lock().unwrap_or_else(PoisonError::into_inner), failure)
    }
}

pub async fn page(State(site): State<Arc<Site>>, request: HeaderMap) -> Result<Response, Refusal> {
    let accepted = request.get(header::ACCEPT).and_then(|it| it.to_str().ok()).unwrap_or_default();
    let page = match site.report.page.get() {
        Some(page) => Some(page.clone()),
        None if accepted.contains("text/html") => soon(&site).await?,
        None => Some(in_time(Arc::clone(&site)).await?),
    };
    let (status, page) = match page {
        Some(page) => (StatusCode::OK, page),
        None => {
            let percent = site.report.percent.load(Relaxed).to_string();
            (
                StatusCode::ACCEPTED,
                include_str!("../../web/waiting.html").replace("PERCENT", &percent).into(),
            )
        }
    };
    Ok((status, [(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response())
}

/// Starts the work unless it is under way, and gives the page if that is there in a moment.
async fn soon(site: &Arc<Site>) -> Result<Option<Bytes>, Refusal> {
    let reporter = Arc::clone(&site.report);
    reporter.swap_failure(None).map_or(Ok(()), Err)?;
    if !reporter.is_under_way.swap(true, Relaxed) {
        let computed = in_time(Arc::clone(site));
        let work = tokio::spawn(async move {
            reporter.swap_failure(computed.await.err());
            reporter.is_under_way.store(false, Relaxed);
        });
        drop(tokio::time::timeout(FIRST_WAIT, work).await);
    }
    site.report.swap_failure(None).map_or(Ok(site.report.page.get().cloned()), Err)
}

async fn in_time(site: Arc<Site>) -> Result<Bytes, Refusal> {
    let reporter = Arc::clone(&site.report);
    Ok(reporter.lane.enter()?.run(move |cancel| compute(&site, cancel)).await??)
}

fn compute(site: &Site, cancel: &Cancel) -> Result<Bytes> {
    let Reporter { page, percent, .. } = &*site.report;
    // A reader who was ahead in the queue may have had it computed.
    if let Some(page) = page.get() {
        return Ok(page.clone());
    }
    let note = |done: f64| percent.store((100.0 * done) as u8, Relaxed);
    let report = Report::new(
        &site.tables,
        Scope::default(),
        Monitor::default().cancel_on(cancel).on_progress(&note),
    )?;
    Ok(page.get_or_init(|| report.html_beside_explorer().into()).clone())
}
