//! Everything that the window and the command line can do: find agents, play matches in the
//! sandbox, run tournaments, and keep the results.

pub mod check;
pub mod class;
pub mod doctor;
mod engine;
pub mod evolve;
pub mod export;
mod library;
mod live;
mod matches;
pub mod replay_file;
pub mod roster;
pub mod scaffold;
mod seat;
pub mod store;
mod tools;
pub mod tournament;
mod whole_match;
pub mod workbench;

pub use agon_base::{Error, Result, text_file};
pub use agon_sandbox::{Confinement, is_debugged};
pub use engine::{Engine, Options, default_home};
pub use library::{Declared, Library};
pub use live::LiveMatch;
pub use matches::{Entrant, Match, Settings, random_seed};

/// Never returns if this process was started as the zygote. Call it before anything else in `main`.
pub fn become_zygote_if_asked() {
    agon_sandbox::become_zygote_if_asked(whole_match::run_in_worker);
}

/// Tells a window that there is something new to draw.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;

/// A panic on another thread leaves these values whole, so the lock is taken regardless.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
