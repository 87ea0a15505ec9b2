//! Which files an export has, and writing them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, text};
use agon_engine::replay_file;
use agon_league::{MatchResult, ResultsTable};
use agon_referee::{Patience, Replay, ResultCard};

use super::anonymous::{Aliases, MaskedTable};
use super::cards::{self, CardFiles};
use super::data::{self, Audience};
use super::films::{self, Film, FilmMaker, Studio};
use super::folder::ExportFolder;
use super::{feedback, marks, people, report, svg};
use crate::store::{Damage, Examined, FoundReplay, Store};

const GRADEBOOK: &str = "gradebook.csv";
const LEADERBOARD: &str = "leaderboard.html";
/// Working out the cards of a longer tournament takes long enough to be asked for.
const MOST_TURNS_WITH_CARDS: u64 = 5_000_000;

/// What is written besides the standings, matches, marks, report and any bracket.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExportOptions {
    pub replays: bool,
    /// The result cards, however long the tournament is.
    pub cards: bool,
    pub feedback: bool,
    /// Everything but the marks, the gradebook and the feedback is by alias, with a leaderboard.
    pub anonymous: bool,
    pub no_films: bool,
}

/// What an export came to.
#[derive(Debug, Default)]
pub struct Exported {
    /// A folder stands for all that is in it.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// What was left out because it is damaged.
    pub damage: Option<Damage>,
}

/// Writes the tournament `id` in the place of an earlier export. `gradebook` is filled in already.
pub fn export(
    store: &Store,
    (id, examined): (i64, &Examined),
    to: &Path,
    options: ExportOptions,
    gradebook: Option<Vec<u8>>,
    films: FilmMaker,
    cancel: &Cancel,
) -> Result<Exported> {
    let table = &examined.table;
    // Exporting the same tournament's tables again does not cost the folder its replays.
    let is_current = |number, replay: &Replay| {
        !(options.replays || options.anonymous)
            && store.replay(id, number).is_ok_and(|stored| stored == *replay)
    };
    let has_cards = options.cards || table.turns() <= MOST_TURNS_WITH_CARDS;
    let extras = [
        has_cards.then_some(cards::CSV),
        has_cards.then_some(cards::JSON),
        gradebook.is_some().then_some(GRADEBOOK),
        options.feedback.then_some(feedback::ZIP),
        options.anonymous.then_some(LEADERBOARD),
    ];
    let extras: Vec<&str> = extras.into_iter().flatten().collect();
    let mut folder = ExportFolder::take_over(store.catalog(), to, &extras, &is_current, cancel)?;

    let rows = people::mark_rows(table);
    let aliases = Aliases::of(table, &rows);
    let masked = options.anonymous.then(|| aliases.mask_table(table));
    let (shown, audience) = match &masked {
        Some(masked) => (&masked.table, Audience::Class),
        None => (table, Audience::Organiser),
    };
    let standings = format!("{:#}\n", data::standings_json_for(audience, id, shown));
    folder.write("standings.csv", data::standings_csv(shown))?;
    folder.write("standings.json", Ok(standings.into()))?;
    folder.write("matches.csv", data::matches_csv(shown, table.spec.seed))?;
    folder.write("matches.json", data::matches_json(shown, table.spec.seed))?;
    folder.write("marks.csv", marks::csv(table, &rows))?;
    folder.write("marks.xlsx", marks::workbook(table, &rows))?;
    if !table.stages.is_empty() {
        folder.write("bracket.svg", Ok(svg::titled_bracket(shown).into()))?;
    }
    let mut source = ReplaySource {
        store,
        id,
        wants_frames: true,
        too_long: BTreeSet::new(),
        damaged: BTreeSet::new(),
    };
    let maker = (!options.no_films).then_some(films);
    let mut studio = Studio { maker, rules: &table.rules, cancel, problem: None };
    let masked = masked.as_ref().map(|masked| (masked, &aliases));
    let film = deciding_film(table, masked, &mut source, &mut studio)?;
    folder.write("report.html", Ok(report::html(audience, id, shown, film.as_ref()).into()))?;
    if options.anonymous {
        folder.write(LEADERBOARD, Ok(report::leaderboard(shown).into()))?;
    }
    if let Some(gradebook) = gradebook {
        folder.write(GRADEBOOK, Ok(gradebook))?;
    }

    if options.feedback {
        feedback::write(
            table,
            &rows,
            &mut |number| source.get(number),
            &mut studio,
            &mut folder,
            cancel,
        )?;
    }
    let mut warnings = Vec::from_iter(studio.problem);
    let mut card_files = has_cards.then(CardFiles::new);
    if options.replays || has_cards {
        let mut without_card = Vec::new();
        source.wants_frames = options.replays;
        for_each_replay(table, masked, &mut source, cancel, |result, replay| {
            let number = result.fixture.number;
            if options.replays {
                folder.write_replay(number, &replay_file::encode(replay).map_err(Error::host)?)?;
            }
            let Some(files) = &mut card_files else { return Ok(()) };
            match ResultCard::of(
                &table.rules,
                replay,
                &Patience::new(Patience::USUAL_SECONDS, cancel),
            ) {
                Ok(card) => files.add(shown, result, card.by_side()).map_err(Error::host)?,
                Err(Error::Invalid(why)) => without_card.push((number, why)),
                Err(other) => return Err(other),
            }
            Ok(())
        })?;
        let numbers: Vec<u32> = without_card.iter().map(|(number, _)| *number).collect();
        warnings.extend(without_card.first().map(|(_, why)| {
            format!("there is no card for {}: {why}", text::numbered("match", &numbers))
        }));
    }
    if let Some(files) = card_files {
        let [csv, json] = files.finish().map_err(Error::host)?;
        folder.write(cards::CSV, Ok(csv))?;
        folder.write(cards::JSON, Ok(json))?;
    } else {
        warnings.push(format!(
            "the result cards of a tournament of over {} turns are written only with `--cards`",
            text::thousands(MOST_TURNS_WITH_CARDS)
        ));
    }

    warnings.extend(without_replay(&Vec::from_iter(source.too_long)));
    if !table.is_complete() {
        warnings.push(format!("tournament {id} is unfinished, so it has no marks yet"));
    }
    if options.anonymous {
        warnings
            .push("marks.csv and marks.xlsx still name the students, so do not post them".into());
    }
    source.damaged.extend(examined.damage.iter().flat_map(|damage| &damage.matches));
    let damage = Damage { tournament: id, matches: Vec::from_iter(source.damaged) };
    let damage = (!damage.matches.is_empty()).then_some(damage);
    Ok(Exported { files: folder.finish()?, warnings, damage })
}

/// Reads replays, and notes the matches that have none to give.
struct ReplaySource<'a> {
    store: &'a Store,
    id: i64,
    /// Whether a packaged game is to draw each, which a card has no need of.
    wants_frames: bool,
    too_long: BTreeSet<u32>,
    damaged: BTreeSet<u32>,
}

impl ReplaySource<'_> {
    fn get(&mut self, number: u32) -> Result<Option<Replay>> {
        match self.store.look_for_replay(self.id, number)? {
            FoundReplay::Sound(replay) if self.wants_frames => {
                return self.store.with_frames(self.id, *replay).map(Some);
            }
            FoundReplay::Sound(replay) => return Ok(Some(*replay)),
            FoundReplay::TooLongToKeep => self.too_long.insert(number),
            FoundReplay::Damaged => self.damaged.insert(number),
        };
        Ok(None)
    }
}

/// Visits each match that has a sound replay, as the export shows the two.
fn for_each_replay(
    table: &ResultsTable,
    masked: Option<(&MaskedTable, &Aliases)>,
    source: &mut ReplaySource,
    cancel: &Cancel,
    mut visit: impl FnMut(&MatchResult, &Replay) -> Result<()>,
) -> Result<()> {
    let shown = masked.map_or(table, |(masked, _)| &masked.table);
    for (index, result) in shown.results.iter().enumerate() {
        cancel.check()?;
        if let Some((_, replay)) = shown_replay(table, masked, source, index)? {
            visit(result, &replay)?;
        }
    }
    Ok(())
}

/// The replay of the export's result at `index`, as the export shows it, and its number in the store.
fn shown_replay(
    table: &ResultsTable,
    masked: Option<(&MaskedTable, &Aliases)>,
    source: &mut ReplaySource,
    index: usize,
) -> Result<Option<(u32, Replay)>> {
    let fixture = &masked.map_or(table, |(masked, _)| &masked.table).results[index].fixture;
    let stored = masked.map_or(fixture.number, |(masked, _)| masked.stored_numbers[index]);
    let Some(mut replay) = source.get(stored)? else { return Ok(None) };
    if let Some((_, aliases)) = masked {
        aliases.mask_replay(&table.rules, &mut replay, &fixture.entrants, &[]);
    }
    Ok(Some((stored, replay)))
}

/// The report's film.
fn deciding_film(
    table: &ResultsTable,
    masked: Option<(&MaskedTable, &Aliases)>,
    source: &mut ReplaySource,
    studio: &mut Studio,
) -> Result<Option<Film>> {
    let shown = masked.map_or(table, |(masked, _)| &masked.table);
    let Some(index) = studio.maker.and_then(|_| films::deciding_match(shown)) else {
        return Ok(None);
    };
    let found = shown_replay(table, masked, source, index)?;
    let wanted = found.as_ref().map(|(number, replay)| (films::title_of(table, *number), replay));
    Ok(studio.make(&[wanted])?.pop().flatten())
}

/// What to say of the matches that were too long for a replay, if any were.
pub fn without_replay(numbers: &[u32]) -> Option<String> {
    let matches = text::numbered("match", numbers);
    (!numbers.is_empty()).then(|| format!("{matches} ran too long to keep a replay of"))
}
