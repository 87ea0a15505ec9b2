//! The set-up of an opened replay. The sidebar edits it as it would the remembered one, but it is
//! never saved.

use std::sync::Arc;

use agon_base::text;
use agon_referee::{MatchSpec, Rules};
use egui::Ui;

use crate::model::preferences::Preferences;
use crate::model::setup::MatchSetup;
use crate::shell::Shell;
use crate::{forms, widgets};

pub struct ReplaySetup {
    /// Only its game and that game's set-up mean anything.
    pub preferences: Preferences,
    pub note: ReplayNote,
    /// It was made before the first scan of the plugin folders.
    pub awaits_agents: bool,
}

/// What the sidebar says about a replay's set-up.
pub struct ReplayNote {
    /// The titles of the settings and parameters that the set-up could not take over.
    left_out: Vec<String>,
    pub is_dismissed: bool,
    /// The replay's game, if that is not among those that can be played.
    pub missing_game: Option<Arc<Rules>>,
}

impl ReplaySetup {
    pub fn of(shell: &Shell, spec: &MatchSpec) -> Option<Self> {
        let rules = &shell.engine.catalog().rules_of(spec).ok()?;
        let roster = shell.roster();
        let awaits_agents = roster.is_none();
        let (setup, left_out) = MatchSetup::from_spec(rules, spec, &roster.unwrap_or_default())?;
        let missing_game =
            shell.engine.catalog().latest(&spec.game).is_err().then(|| rules.clone());
        let preferences = Preferences {
            game: spec.game.clone(),
            setups: [(spec.game.clone(), setup)].into(),
            ..Preferences::default()
        };
        let left_out = left_out.iter().map(|key| forms::title_among(key, &rules.fields)).collect();
        Some(Self {
            preferences,
            note: ReplayNote { left_out, is_dismissed: false, missing_game },
            awaits_agents,
        })
    }
}

impl ReplayNote {
    /// `missing` is an agent of the set-up that cannot be found.
    pub fn show(&mut self, ui: &mut Ui, missing: Option<&str>) {
        if self.missing_game.is_some() {
            widgets::weak(
                ui,
                "This game is not in the plugin folders. The replay holds its pictures.",
            );
        } else if let Some(name) = missing {
            let advice =
                "A tournament's match is played again by With logs, in its list of matches.";
            let name = text::one_line(name, 40);
            widgets::warning(ui, &format!("{name} is not in the plugin folders. {advice}"));
        } else {
            widgets::weak(ui, "This set-up is from a replay. Play uses today's agents.");
        }
        if !self.left_out.is_empty() {
            let titles = text::one_line(&self.left_out.join("”, “"), 200);
            widgets::warning(ui, &format!("Play would not have the replay's “{titles}”."));
        }
        self.is_dismissed = widgets::small_link(ui, "Back to my set-up").clicked();
    }
}
