//! What any long-running program needs. Nothing here knows a game.

#[cfg(feature = "build")]
pub mod files;
#[cfg(feature = "build")]
pub mod lock;
#[cfg(feature = "build")]
pub mod output_folder;
