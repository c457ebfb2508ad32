//! `flipzuma._native`: plain values in, the library's serde rows out. The package's Python files
//! give them their types, and `_native.pyi` describes this module.

mod arrow_column;
mod building;
mod bulk;
mod errors;
mod handle;
mod judging;
mod positions;
mod queries;
mod sampling;
mod scan;
mod studies;
mod task;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        arrow_column::ArrowColumn,
        building::build,
        bulk::{cell_text, flip_wins, zuma_steps},
        handle::{Handle, note_fork},
        judging::{judge, suite},
        positions::{frames, grundy, moves, normalised, play, side, symmetry_class},
        queries::{Query, minimal_hands, replay, row, svg},
        sampling::{Draws, count, puzzles, select},
        scan::Scan,
        studies::{Report, audit, info, totals, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
