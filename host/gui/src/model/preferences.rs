//! What the window remembers between runs, in `window.json` under the home.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agon_base::text_file;
use agon_games::Values;
use agon_workbench::LoadedAgent;
use serde::{Deserialize, Serialize};

use crate::model::setup::MatchSetup;

const FILE_NAME: &str = "window.json";
pub const SMALLEST_WINDOW: [f32; 2] = [1024.0, 640.0];
/// The index of 1× among the timeline's speeds.
pub const NORMAL_SPEED: usize = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light_theme: bool,
    pub sound: bool,
    pub window_size: [f32; 2],
    /// An index into the timeline's speeds.
    pub speed: usize,
    /// The game that the Arena shows.
    pub game: String,
    /// The Arena's last match, for each game.
    pub setups: BTreeMap<String, MatchSetup>,
    pub workbench: WorkbenchChoices,
    /// Whether a stored tournament opens on its results, instead of hiding them.
    pub shows_results_at_once: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            light_theme: false,
            sound: false,
            window_size: [1360.0, 820.0],
            speed: NORMAL_SPEED,
            game: String::new(),
            setups: BTreeMap::new(),
            workbench: Default::default(),
            shows_results_at_once: false,
        }
    }
}

impl Preferences {
    /// Nothing here is worth refusing to open for, so an unreadable file gives the defaults.
    pub fn load(home: &Path) -> Self {
        let text = text_file::read(&home.join(FILE_NAME)).unwrap_or_default();
        let mut preferences: Self = serde_json::from_str(&text).unwrap_or_default();
        for (size, smallest) in preferences.window_size.iter_mut().zip(SMALLEST_WINDOW) {
            *size = size.clamp(smallest, 8192.0);
        }
        preferences
    }

    pub fn save(&self, home: &Path) -> agon_base::Result<()> {
        let json = serde_json::to_vec_pretty(self).expect("preferences are plain data");
        text_file::write(&home.join(FILE_NAME), &json)
    }
}

/// What the Workbench remembers between runs.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkbenchChoices {
    pub project: Option<PathBuf>,
    /// Which agent of a library that has several.
    pub agent: String,
    /// Qualified names, for each game and role. None means the usual ones.
    pub opponents: BTreeMap<String, Vec<String>>,
    /// For each game. None means a duel.
    pub seats: BTreeMap<String, usize>,
    /// For each game, those that differ from the defaults.
    pub settings: BTreeMap<String, Values>,
}

impl WorkbenchChoices {
    pub fn chosen<'a>(&self, agents: &'a [LoadedAgent]) -> Option<&'a LoadedAgent> {
        agents.iter().find(|loaded| loaded.agent.declared.name == self.agent).or(agents.first())
    }
}
