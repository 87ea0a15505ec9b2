//! What an edit did, in words: the scores, the first turn that differs, and the first fault.

use std::path::Path;

use agon_base::text::{self, shell_word};
use agon_base::{Cancel, Result};
use agon_engine::Engine;
use agon_games::{Events, Values};
use agon_referee::{Cursor, Recording, Replay, Rules};

use crate::changes::{Changes, Rematch, what_changed};
use crate::reopen::save_for_reopening;
use crate::versions::record_scores;
use crate::{Contest, DUEL, LoadedAgent};

pub struct EditReport {
    pub changes: Changes,
    pub text: String,
}

impl EditReport {
    /// Plays both versions. `typed_settings` and `course_file` go into the command that compares them.
    pub fn play(
        engine: &Engine,
        loaded: &LoadedAgent,
        contest: &Contest,
        typed_settings: &Values,
        course_file: Option<&Path>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (rules, before) = (&contest.panel.settings.rules, contest.before.as_ref());
        let versions = (before, &contest.after);
        let changes = what_changed(engine, &contest.panel, versions, cancel, &mut |_| {})?;
        record_scores(engine, &contest.panel, versions, &changes)?;

        let since = before.map(|before| format!(", since {}", before.seat.label));
        let (id, since) = (&loaded.agent.id, since.unwrap_or_default());
        let mut text = format!("{id}{since}: {}\n", changes.summary(rules));
        text.extend(loaded.warnings.iter().map(|warning| format!("Warning: {warning}\n")));
        let first_changed = changes.first_changed().map(|index| &changes.rematches[index]);
        if let Some(rematch) = first_changed {
            text += &differing_turn(engine, rules, rematch, cancel)?;
        }
        let mut warnings = changes.rematches.iter().flat_map(|each| &each.after.outcome.warnings);
        if let Some(warning) = warnings.next() {
            text += &format!("Warning: {}\n", warning.describe(rules.info.turn_name));
        }
        if let Some(rematch) = changes.first_fault()
            && let Some(fault) = &rematch.after.outcome.fault
        {
            let replay = rematch.after.prepared.play(engine, Recording::Debug, cancel)?;
            let command = save_for_reopening(engine, &replay, rematch.seat, &loaded.file)?;
            text += &format!("Fault {}: {}\n  {command}\n", rematch.describe(), fault.message);
        }
        if first_changed.is_some() {
            text += &format!("Is it better? {}", compare_command(contest, typed_settings));
            if let Some(file) = course_file {
                text += &format!(" --course {}", shell_word(&text::of_path(file)));
            }
        }
        Ok(Self { changes, text })
    }
}

/// The first turn that differs, as each version played it.
fn differing_turn(
    engine: &Engine,
    rules: &Rules,
    rematch: &Rematch,
    cancel: &Cancel,
) -> Result<String> {
    let mut text = String::new();
    if let Some(difference) = rematch.difference
        && let (Some(before), after) = rematch.replays(engine, cancel)?
    {
        for (when, replay) in [("before", before), ("after ", after)] {
            let fault = replay.outcome.seats[difference.seat].fault.as_ref();
            let fault = fault.filter(|fault| fault.turn <= difference.turn);
            let failure = fault.map(|fault| format!("It failed ({}).", fault.kind));
            let choice = failure.or_else(|| difference.choice_in(rules, &replay));
            let words = choice.map_or_else(|| narrate(rules, &replay, difference.turn), Ok)?;
            text += &format!("  {when}  {words}\n");
        }
    }
    Ok(text)
}

fn narrate(rules: &Rules, replay: &Replay, turn: u32) -> Result<String> {
    let mut cursor = Cursor::start(rules, replay)?;
    while cursor.turn() < turn {
        if !cursor.advance(replay, &mut Events::default())? {
            return Ok("The match ended before it.".to_owned());
        }
    }
    Ok(text::one_line(&cursor.game().narrate(), 400))
}

fn compare_command(contest: &Contest, typed_settings: &Values) -> String {
    let Contest { panel, before, after, .. } = contest;
    let mut command = format!("agon compare {}", panel.settings.rules.info.name);
    for version in [after].into_iter().chain(before) {
        command += &format!(" {}", shell_word(&version.seat.label));
    }
    for opponent in &panel.opponents {
        command += &format!(" --against {}", shell_word(&opponent.seat.label));
    }
    if panel.seats != DUEL {
        command += &format!(" --seats {}", panel.seats);
    }
    for (key, value) in typed_settings.iter() {
        command += &format!(" --set {}", shell_word(&format!("{key}={value}")));
    }
    command
}
