//! `flipzuma._native`: plain values in, the library's serde rows out. The package's Python files
//! give them their types, and `_native.pyi` describes this module.

mod building;
mod bulk;
mod errors;
mod handle;
mod judging;
mod positions;
mod queries;
mod sampling;
mod studies;
mod task;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        building::build,
        bulk::{cell_text, flip_wins, zuma_steps},
        handle::Handle,
        judging::{judge, suite},
        positions::{frames, grundy, moves, normalised, play, symmetry_class},
        queries::{answer, minimal_hands, replay, row},
        sampling::{Draws, select},
        studies::{Report, audit, flip_census, info, verify, zuma_census},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
