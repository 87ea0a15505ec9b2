//! Keeps how each version did in the matches that follow a build.

use agon_base::{Error, Result, text};
use agon_engine::{Engine, Entrant, hash_of};
use agon_games::Values;
use agon_tournament::store::{Store, VersionScore};

use crate::changes::{Changes, Played};
use crate::{DUEL, Panel};

/// `changes` is what these two versions gave against the panel.
pub fn record_scores(
    engine: &Engine,
    panel: &Panel,
    (before, after): (Option<&Entrant>, &Entrant),
    changes: &Changes,
) -> Result<()> {
    if !changes.is_complete() {
        return Ok(());
    }
    let opponents: Vec<_> = panel.opponents.iter().map(|opponent| &opponent.seat.agent).collect();
    let conditions = serde_json::to_vec(&(opponents, panel.seats, &panel.settings.values));
    let mut conditions = conditions.map_err(Error::host)?;
    if let Some(game) = &panel.settings.rules.package {
        conditions.extend(game.hash.bytes());
    }
    let conditions = hash_of(&conditions);
    let mut store = Store::of(engine)?;
    let mut record = |version: &Entrant, mean: Option<f64>, played: Vec<&Played>| {
        // An agent whose parameters were changed has more after its number, and is not that version.
        let label = version.seat.label.rsplit_once(".v");
        let numbered = label.and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let Some(((name, number), mean)) = numbered.zip(mean) else { return Ok(()) };
        let score = VersionScore {
            number,
            conditions: conditions.clone(),
            description: describe(panel),
            mean,
            matches: played.len() as u32,
            faults: played.iter().filter(|played| played.outcome.fault.is_some()).count() as u32,
        };
        store.add_version_score(panel.settings.rules.info.name, name, &score)
    };
    let rematches = || changes.rematches.iter();
    if let Some(before) = before {
        let played = rematches().filter_map(|rematch| rematch.before.as_ref()).collect();
        record(before, changes.mean_before(), played)?;
    }
    record(after, changes.mean_after(), rematches().map(|rematch| &rematch.after).collect())
}

/// "against walls, crazy, with 3 seats, rounds=1".
fn describe(panel: &Panel) -> String {
    let names: Vec<_> = panel.opponents.iter().map(|opponent| &*opponent.seat.label).collect();
    let defaults = Values::defaults(&panel.settings.rules.fields);
    let mut unusual =
        Vec::from_iter((panel.seats != DUEL).then(|| format!("{} seats", panel.seats)));
    for (key, value) in &panel.settings.values.0 {
        if defaults.0.get(key) != Some(value) {
            unusual.push(format!("{key}={}", text::one_line(value, 24)));
        }
    }
    let with = if unusual.is_empty() { "" } else { ", with " };
    text::one_line(&format!("against {}{with}{}", names.join(", "), unusual.join(", ")), 400)
}
