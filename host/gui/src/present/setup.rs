//! The choices before a presentation. The hall may already see them, so they show no result.

use std::collections::BTreeSet;
use std::sync::Arc;

use agon_base::{Result, text};
use agon_games::Seed;
use agon_league::ResultsTable;
use agon_tournament::export::PublicNames;
use agon_tournament::store::Store;
use egui::Ui;

use super::programme::{Plan, Programme, Start, TOP_PLACES, announced_stages, is_ranked_by_table};
use crate::shell::{Request, Shell};
use crate::widgets;

const INPUT_WIDTH: f32 = 260.0;

/// A tournament as the store had it when Present was opened.
pub struct Presented {
    pub table: Arc<ResultsTable>,
    names: Arc<PublicNames>,
    aliases: Arc<PublicNames>,
}

#[derive(Clone, PartialEq)]
pub struct Choices {
    plan: Plan,
    uses_aliases: bool,
    /// The numbers of further matches, as typed.
    numbers: String,
    /// A deleted tournament's id may be used again, so its seed tells which they were made for.
    seed: Seed,
}

impl Presented {
    /// It reads the disk, so it does not belong in the frame loop.
    pub fn load(shell: &Shell, id: i64) -> Result<Self> {
        let examined = Store::of(&shell.engine)?.examine(id)?;
        if let Some(damage) = examined.damage {
            shell.request(Request::Problem(damage.to_string()));
        }
        let [names, aliases] = [PublicNames::without_ids, PublicNames::aliases]
            .map(|of| Arc::new(of(&examined.table)));
        Ok(Self { table: Arc::new(examined.table), names, aliases })
    }
}

impl Choices {
    pub fn usual(table: &ResultsTable) -> Self {
        let (plan, seed) = (Plan::usual(table), table.spec.seed);
        Self { plan, uses_aliases: false, numbers: String::new(), seed }
    }

    /// Whether they were made for this tournament.
    pub fn fit(&self, table: &ResultsTable) -> bool {
        let has_start =
            !matches!(self.plan.start, Start::Stage(stage) if stage >= table.stages.len());
        self.seed == table.spec.seed && has_start
    }

    pub fn names<'a>(&self, presented: &'a Presented) -> &'a Arc<PublicNames> {
        if self.uses_aliases { &presented.aliases } else { &presented.names }
    }

    pub fn programme(&self, presented: &Presented) -> Programme {
        let (table, names) = (&presented.table, self.names(presented));
        let names = (0..table.spec.entrants.len()).map(|entrant| names.name(table, entrant));
        Programme::new(table.clone(), names.map(str::to_owned).collect(), &self.plan)
    }

    /// Returns whether they can be presented.
    pub fn show(&mut self, ui: &mut Ui, presented: &Presented) -> bool {
        let table = &presented.table;
        ui.label(&table.spec.name);
        if !table.is_complete() {
            widgets::warning(ui, "It is not finished. You will present the results so far.");
        }
        widgets::section(ui, "Names");
        ui.checkbox(&mut self.uses_aliases, "Use aliases");
        widgets::weak(
            ui,
            "Each student's alias is in their feedback. Bundled agents keep their names. Marks and \
             student ids are never shown, so an entrant known only by an id goes by its alias.",
        );
        self.start_ui(ui, table);
        self.matches_ui(ui, table)
    }

    fn start_ui(&mut self, ui: &mut Ui, table: &ResultsTable) {
        let mut starts = Vec::new();
        if is_ranked_by_table(table) {
            starts.push((Start::LastPlace, "Last place"));
            if table.standings.len() > TOP_PLACES {
                starts.push((Start::TopPlaces, "The top ten"));
            }
        }
        let stages = announced_stages(table);
        starts.extend(stages.map(|stage| (Start::Stage(stage), &*table.stages[stage].title)));
        if starts.len() > 1 {
            widgets::section(ui, "Begin with");
            widgets::choose_among(ui, "Begin with", INPUT_WIDTH, &mut self.plan.start, &starts);
        }
    }

    fn matches_ui(&mut self, ui: &mut Ui, table: &ResultsTable) -> bool {
        widgets::section(ui, "Matches to play");
        if is_ranked_by_table(table) {
            ui.checkbox(&mut self.plan.watches_top_two, "The best two, before they are revealed");
        }
        if let Start::Stage(first) = self.plan.start {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                for stage in announced_stages(table).filter(|&stage| stage >= first) {
                    let mut is_watched = self.plan.watched_stages.remove(&stage);
                    ui.checkbox(&mut is_watched, &table.stages[stage].title);
                    self.plan.watched_stages.extend(is_watched.then_some(stage));
                }
            });
        }
        let hint = "Also these, by number: 12, 40";
        widgets::text_field(ui, "Further matches", &mut self.numbers, hint, INPUT_WIDTH);
        widgets::weak(
            ui,
            "The tournament's list of matches has the numbers. While you present, W plays the next \
             tie, or the best match of the place just revealed.",
        );
        match read_numbers(&self.numbers, table) {
            Ok(numbers) => self.plan.watched_matches = numbers,
            Err(word) => {
                let word = text::one_line(word, 20);
                widgets::problem(ui, &format!("No finished match has the number {word}."));
                return false;
            }
        }
        true
    }
}

/// The error is the word that names no match.
fn read_numbers<'a>(typed: &'a str, table: &ResultsTable) -> Result<BTreeSet<u32>, &'a str> {
    let words = typed.split([',', ';', ' ', '#']).filter(|word| !word.is_empty());
    let number_of = |word: &'a str| {
        word.parse().ok().filter(|&number| table.result(number).is_some()).ok_or(word)
    };
    words.map(number_of).collect()
}
