//! Finds agents and plays one match in the sandbox. It knows no game by name, and no tournament.

mod agent;
mod by_path;
mod catalog;
mod engine;
mod install;
mod live;
mod load;
mod load_limits;
mod manifest;
mod matches;
mod package;
mod plugin;
pub mod replay_file;
mod retry;
pub mod roster;
pub mod runtime;
mod seat;
mod settings;
mod whole_match;
mod worker_reply;

pub use agent::{Agent, BUNDLED, Entrant};
pub use agon_sandbox::{Confinement, is_debugged, survive_file_size_limit};
pub use by_path::{agent_file, plugins_directly_in};
pub use catalog::{Catalog, MissingRules};
pub use engine::{Engine, Options, default_home};
pub use install::install;
pub use live::{LiveMatch, Wake};
pub use load::{PluginVersion, load_file, load_package};
pub use manifest::Declared;
pub use matches::{Match, random_seed};
pub use package::{Package, hash_of};
pub use plugin::Plugin;
pub use settings::Settings;
pub use whole_match::become_worker_if_asked;
