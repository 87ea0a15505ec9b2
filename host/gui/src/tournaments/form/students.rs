//! The table of a class's students, and the dialog in which one of them is corrected.

use std::collections::{BTreeMap, BTreeSet};

use agon_class::{Candidate, Class, Correction, Entry};
use egui::{Align2, Color32, Rect, RichText, ScrollArea, Ui, pos2, vec2};

use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 28.0;
const TICK_WIDTH: f32 = 26.0;
const GAP: f32 = 10.0;
/// The shares of a row's width at which the id and the entry start.
const COLUMNS: [f32; 2] = [0.3, 0.44];
/// A narrower table has no room for the id.
const LEAST_WIDTH_WITH_ID: f32 = 480.0;

type Corrections = BTreeMap<String, Correction>;

#[derive(Default)]
pub struct StudentTable {
    search: String,
    only_to_look_at: bool,
    editing: Option<Editing>,
}

struct Editing {
    /// Of the student's work.
    key: String,
    name: String,
}

fn key_of(entry: &Entry) -> Option<&str> {
    Some(entry.tried.as_ref()?.work.key())
}

fn needs_a_look(entry: &Entry) -> bool {
    let student = &entry.student;
    student.not_entered.is_some() || student.late || !student.notes.is_empty()
}

impl StudentTable {
    /// Returns true if a correction has changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        class: &Class,
        game: &str,
        corrections: &mut Corrections,
    ) -> bool {
        let before = corrections.clone();
        let to_look_at = class.entries.iter().filter(|entry| needs_a_look(entry)).count();
        let width = ui.available_width();
        ui.label(RichText::new(class.summary()).font(theme::strong(theme::BODY)));
        ui.horizontal(|ui| {
            widgets::text_field(ui, "Find a student", &mut self.search, "Find a student", 170.0);
            ui.checkbox(&mut self.only_to_look_at, format!("Only the {to_look_at} to look at"));
        });
        let search = self.search.trim().to_lowercase();
        let is_shown = |entry: &&Entry| {
            let is_found = |text: &String| text.to_lowercase().contains(&search);
            (!self.only_to_look_at || needs_a_look(entry))
                && [&entry.student.name, &entry.student.id].into_iter().any(is_found)
        };
        let mut shown: Vec<&Entry> = class.entries.iter().filter(is_shown).collect();
        shown.sort_by_cached_key(|entry| entry.student.name.to_lowercase());

        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            headings_ui(ui);
            let rows = ScrollArea::vertical().id_salt("students").auto_shrink(false);
            rows.show_rows(ui, ROW_HEIGHT, shown.len(), |ui, visible| {
                for entry in &shown[visible] {
                    self.row_ui(ui, width, entry, corrections);
                }
            });
        });
        self.editing.take_if(|editing| {
            let entry = class.entries.iter().find(|entry| key_of(entry) == Some(&editing.key));
            !entry.is_some_and(|entry| editing.show(ui, entry, game, corrections))
        });
        corrections.retain(|_, correction| *correction != Correction::default());
        *corrections != before
    }

    fn row_ui(&mut self, ui: &mut Ui, width: f32, entry: &Entry, corrections: &mut Corrections) {
        let (student, palette) = (&entry.student, theme::of(ui));
        let (outcome, color) = match (&student.not_entered, &entry.tried) {
            (Some(reason), None) => (reason.clone(), palette.weak),
            (Some(reason), Some(_)) => (reason.clone(), palette.bad),
            (None, _) => {
                (Vec::from_iter(entry.entering().map(Candidate::title)).join(", "), palette.text)
            }
        };
        let row = widgets::row(ui, ROW_HEIGHT, &format!("{}: {outcome}", student.name), false);
        let tags = [(student.late, "late"), (!student.notes.is_empty(), "note")];
        let tags: Vec<_> = tags.into_iter().filter_map(|(has, tag)| has.then_some(tag)).collect();
        let end = (row.rect.right_center() - vec2(GAP + 4.0, 0.0), Align2::RIGHT_CENTER);
        let small = theme::font(theme::SMALL);
        let tags = widgets::cut_text(
            ui.painter(),
            end,
            90.0,
            &tags.join(", "),
            small,
            palette.accent_text,
        );
        let name_color = if student.not_entered.is_some() { palette.weak } else { palette.text };
        let cells = [(&*student.name, name_color), (&student.id, palette.weak), (&outcome, color)];
        paint_cells(ui, row.rect.with_max_x(row.rect.left() + width), tags.left(), cells);

        let Some(key) = key_of(entry) else { return };
        let is_left_out = corrections.get(key).is_some_and(|correction| correction.is_left_out);
        if entry.picked().next().is_some() {
            let mut enters = !is_left_out;
            let place = Rect::from_min_size(row.rect.min, vec2(TICK_WIDTH, ROW_HEIGHT));
            let tick = ui.place(place, egui::Checkbox::without_text(&mut enters));
            if tick.accessible_name(format!("Enter {}", student.name)).changed() {
                corrections.entry(key.to_owned()).or_default().is_left_out = !enters;
            }
        }
        let details = [&[outcome][..], &student.notes].concat().join("\n");
        if row.on_hover_text(details).clicked() {
            self.editing = Some(Editing { key: key.to_owned(), name: student.name.clone() });
        }
    }
}

fn headings_ui(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let palette = theme::of(ui);
    paint_cells(
        ui,
        rect,
        rect.right(),
        ["Student", "Id", "What enters, or why not"].map(|it| (it, palette.weak)),
    );
    ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (1.0, palette.raised));
}

fn paint_cells(ui: &Ui, row: Rect, right: f32, cells: [(&str, Color32); 3]) {
    let [id, outcome] = COLUMNS.map(|share| row.left() + share * row.width());
    let id = if row.width() < LEAST_WIDTH_WITH_ID { outcome } else { id };
    let edges = [row.left() + TICK_WIDTH + 4.0, id, outcome, right];
    for ((text, color), edges) in cells.into_iter().zip(edges.windows(2)) {
        let start = (pos2(edges[0], row.center().y), Align2::LEFT_CENTER);
        let width = edges[1] - edges[0] - GAP;
        if width > 0.0 {
            widgets::cut_text(
                ui.painter(),
                start,
                width,
                text,
                theme::font(theme::SMALL + 1.0),
                color,
            );
        }
    }
}

impl Editing {
    /// Returns false once it is closed.
    fn show(&mut self, ui: &Ui, entry: &Entry, game: &str, corrections: &mut Corrections) -> bool {
        let student = &entry.student;
        let correction = corrections.entry(self.key.clone()).or_default();
        let is_open = widgets::modal(ui, &student.name, 620.0, |ui| {
            widgets::weak(ui, format!("Handed in as {}", student.submission));
            let name = |ui: &mut Ui| {
                drop(widgets::text_field(ui, "Student's name", &mut self.name, "", 380.0))
            };
            widgets::split_row(ui, |ui| drop(ui.label("Name")), name);
            pick_ui(ui, entry, game, correction);
            ui.horizontal(|ui| {
                let mut is_late = student.late;
                if ui.checkbox(&mut is_late, "Late").changed() {
                    correction.late = Some(is_late);
                }
                ui.checkbox(&mut correction.is_left_out, "Leave out");
            });
            if let Some(reason) = &student.not_entered {
                widgets::problem(ui, &format!("Not entered: {reason}"));
            }
            for note in &student.notes {
                widgets::warning(ui, note);
            }
            if !student.build_log.is_empty() {
                ScrollArea::vertical().id_salt("build log").max_height(220.0).show(ui, |ui| {
                    let log = RichText::new(&student.build_log).font(theme::mono());
                    ui.add(egui::Label::new(log).wrap().selectable(true));
                });
            }
            ui.add_space(6.0);
            if widgets::primary_button(ui, "Done", 100.0).clicked() {
                ui.close();
            }
        });
        let name = self.name.trim();
        if !is_open && name != student.name {
            correction.name = Some(name.to_owned()).filter(|name| !name.is_empty());
        }
        is_open
    }
}

/// A list for each role that the student has an agent for.
fn pick_ui(ui: &mut Ui, entry: &Entry, game: &str, correction: &mut Correction) {
    let of_game =
        || entry.candidates().iter().filter(|candidate| candidate.agent.declared.game == game);
    let roles: BTreeSet<_> = of_game().map(|candidate| candidate.agent.declared.role).collect();
    for role in &roles {
        let has_role = |candidate: &&Candidate| candidate.agent.declared.role == *role;
        let titles: Vec<String> = of_game().filter(has_role).map(Candidate::title).collect();
        let current = entry.picked().find(has_role).map_or("Nothing".to_owned(), Candidate::title);
        let label = if roles.len() > 1 { format!("Agent as {role}") } else { "Agent".to_owned() };
        widgets::split_row(
            ui,
            |ui| drop(ui.label(&label)),
            |ui| {
                let options: Vec<&str> = titles.iter().map(String::as_str).collect();
                if let Some(picked) = widgets::choice(ui, &label, 380.0, &current, &options) {
                    correction.picks.retain(|earlier| !titles.contains(earlier));
                    correction.picks.push(titles[picked].clone());
                }
            },
        );
    }
}
