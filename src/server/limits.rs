//! What requests may cost. `GET /api/info` states these.

use crate::requests::Cases;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct Limits {
    pub body_bytes: usize,
    pub reply_bytes: usize,
    /// The positions of a batch.
    pub batch: usize,
    /// The records of a file of cases.
    pub cases: usize,
    /// The longest Flip board for a line, moves or a game, whose size is its square.
    pub flip_cells_for_moves: usize,
    /// The positions that the searches for one answer may visit. It bounds their memory.
    pub search_budget: u64,
    /// For sending the head, for sending the body, for waiting in a queue, for the work, and for
    /// starting to read the reply: each.
    pub seconds: u64,
    /// For waiting for the report, and for computing it.
    pub report_seconds: u64,
    /// The requests that may wait for a busy lane.
    pub queue: usize,
    /// The connections that are open at once.
    pub connections: usize,
    /// The large bodies and unsent replies of all requests together.
    pub held_bytes: usize,
}

pub const LIMITS: Limits = Limits {
    body_bytes: 8 << 20,
    reply_bytes: 16 << 20,
    batch: 100_000,
    cases: Cases::MOST,
    flip_cells_for_moves: 500,
    search_budget: 5_000_000,
    seconds: 10,
    report_seconds: 600,
    queue: 16,
    connections: 512,
    held_bytes: 128 << 20,
};

pub const PATIENCE: Duration = Duration::from_secs(LIMITS.seconds);
