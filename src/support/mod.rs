//! What any long-running program needs. Nothing here knows a game.

pub mod as_text;
pub mod budget;
#[cfg(feature = "build")]
pub mod files;
#[cfg(feature = "build")]
pub mod lock;
#[cfg(feature = "build")]
pub mod machine;
pub mod monitor;
pub mod numbers;
#[cfg(feature = "build")]
pub mod output_folder;
#[cfg(feature = "build")]
pub mod parallel;
pub mod random;
pub mod simd;
#[cfg(feature = "build")]
pub mod threads;
