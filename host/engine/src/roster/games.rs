//! The games that the plugin folders hold.

use std::sync::Arc;

use agon_base::RealPath;
use agon_referee::Rules;

use super::Roster;
use crate::{Catalog, GameFile};

/// Gives the catalog these games, each with its file's place in the roster, and tells an agent's file
/// if its game is missing.
pub(super) fn offer(catalog: &Catalog, roster: &mut Roster, found: Vec<(usize, Arc<Rules>)>) {
    let mut games = Vec::new();
    for (place, rules) in &found {
        let is_rival = |(_, other): &&(usize, Arc<Rules>)| {
            other.info.name == rules.info.name && other.package != rules.package
        };
        // Either might be a student's, and marks must not depend on which is read first.
        if let Some((rival, _)) = found.iter().find(is_rival) {
            let (name, rival) = (rules.info.name, &roster.files[*rival].name);
            roster.files[*place].problem =
                Some(format!("{rival} also defines the game `{name}`; remove or rename one"));
        } else {
            let path = &roster.files[*place].path;
            let path = path.real_path().unwrap_or_else(|_| path.clone());
            games.push(GameFile { rules: rules.clone(), path: Some(path) });
        }
    }
    catalog.follow_folders(games);

    for agent in &roster.agents {
        let game = agent.declared.game;
        if !game.contains(':')
            && catalog.latest(game).is_err()
            && let Some(file) = roster.files.iter_mut().find(|file| file.name == agent.source)
        {
            let name = &agent.declared.name;
            file.notes.push(format!("`{name}` plays `{game}`, and no plugin folder has that game"));
        }
    }
}
