//! A Zuma build, or a table's proof, as tasks for separate processes over a shared folder.
//!
//! The work is cut into *tasks* that share nothing but files. A task reads what earlier tasks have
//! published, publishes its own files by renaming them, and leaves a mark. So any scheduler can run
//! them, and one that is killed or runs twice does no harm. A local build that does not fit in
//! memory runs the same tasks itself.
//!
//! ```
//! # let (work, tables) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
//! use flipzuma::{Monitor, tasks::Planner, zuma::Limits};
//!
//! let tasks = Planner::new(&work, &tables).jobs(4).build(Limits::new(10, 5)?)?;
//! for task in tasks.list() {
//!     tasks.run(&task.id, Monitor::default())?;
//! }
//! assert!(tables.path().join("zuma-10x5.fzt").exists());
//! # Ok::<(), flipzuma::Error>(())
//! ```

pub(crate) mod build;
#[cfg(feature = "analysis")]
mod planner;
#[cfg(feature = "analysis")]
mod proof;
pub(crate) mod workflow;

#[cfg(feature = "analysis")]
pub use planner::{Planner, Task, TaskOutcome, Tasks};
