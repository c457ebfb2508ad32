//! What one request may cost. `GET /api/info` states these.

use serde::Serialize;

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
    /// For sending the body, for waiting in a queue, and for the work: each.
    pub seconds: u64,
    /// The requests that may wait for a busy lane.
    pub queue: usize,
}

pub const LIMITS: Limits = Limits {
    body_bytes: 8 << 20,
    reply_bytes: 16 << 20,
    batch: 100_000,
    cases: 10_000,
    flip_cells_for_moves: 500,
    search_budget: 5_000_000,
    seconds: 10,
    queue: 16,
};
