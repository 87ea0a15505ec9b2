//! Sound, which is off until it is asked for. A thread plays it only while there is some to play.

mod mixer;
#[cfg_attr(any(windows, target_os = "macos"), path = "device.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "player.rs")]
mod output;
mod speaker;
mod voices;

pub use speaker::{Passed, follow, switch_ui, use_setting};
pub use voices::{Cue, Sound};
