//! The sheet of an agent's versions: their scores and notes, how two differ, and going back to one.

use std::sync::Arc;

use agon_base::{Result, text};
use agon_toolchain::Project;
use agon_workbench::LoadedAgent;
use agon_workbench::versions::{FileChange, FileDifference, History, LONGEST_NOTE, Revision};
use egui::{Align2, Color32, Label, Rect, RichText, ScrollArea, Ui, vec2};

use crate::dialog::Dialog;
use crate::shell::{Shell, Task};
use crate::{theme, widgets};

const WIDEST: f32 = 920.0;
const ROWS_IN_VIEW: usize = 5;
/// Of the window's height, what is not for the difference.
const HEIGHT_OF_THE_REST: f32 = 470.0;
const LONGEST_LINE: usize = 400;

/// What the sheet is about. When it changes, the sheet reads the store again.
#[derive(Clone, PartialEq)]
pub struct Subject {
    project: Project,
    /// Its game and name, once a build has loaded.
    agent: Option<(&'static str, String)>,
    build_events: u64,
    is_scored: bool,
}

impl Subject {
    pub fn new(
        project: &Project,
        loaded: Option<&LoadedAgent>,
        build_events: u64,
        is_scored: bool,
    ) -> Self {
        let declared = loaded.map(|loaded| &loaded.agent.declared);
        let agent = declared.map(|declared| (declared.game, declared.name.clone()));
        Self { project: project.clone(), agent, build_events, is_scored }
    }

    fn read(&self, shell: &Shell) -> Result<History> {
        match &self.agent {
            Some((game, name)) => History::of(&shell.engine, game, name, self.project.main_file()),
            None => History::find(&shell.engine, &self.project.path, None),
        }
    }
}

#[derive(Default)]
pub struct VersionsSheet {
    /// What `reading` is for. `None` asks for it afresh.
    subject: Option<Subject>,
    reading: Task<Result<History>>,
    history: Option<Result<Arc<History>>>,
    /// The chosen row, and what it is set against.
    pair: Option<(Revision, Revision)>,
    diffing: Task<Result<Vec<DiffLine>>>,
    diff: Option<Result<Vec<DiffLine>>>,
    note: String,
    acting: Task<Result<String>>,
    outcome: Option<Result<String>>,
}

enum DiffLine {
    File(String),
    Text(String),
}

impl VersionsSheet {
    /// Returns false once it is dismissed.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, subject: Subject) -> bool {
        self.take_in(shell, subject);
        let width = (ui.ctx().content_rect().width() - 100.0).min(WIDEST);
        widgets::modal(ui, "Versions", width, |ui| match &self.history {
            Some(Ok(history)) => self.history_ui(ui, shell, &history.clone()),
            unread => {
                match unread {
                    Some(Err(error)) => widgets::problem(ui, &error.to_string()),
                    _ => drop(ui.spinner()),
                }
                close_button_ui(ui);
            }
        })
    }

    fn take_in(&mut self, shell: &Shell, subject: Subject) {
        if let Some(outcome) = self.acting.take() {
            (self.outcome, self.subject) = (Some(outcome), None);
        }
        if self.subject.as_ref() != Some(&subject) {
            self.subject = Some(subject.clone());
            self.reading = shell.compute(move |shell| subject.read(shell));
        }
        if let Some(history) = self.reading.take() {
            let history = history.map(Arc::new);
            if let Ok(history) = &history {
                let current = history.current().map(|version| Revision::Version(version.number));
                match (self.pair, current) {
                    (Some(pair), _) => self.compare(shell, history, pair),
                    (None, Some(current)) => self.choose(shell, history, current),
                    (None, None) => {}
                }
            }
            self.history = Some(history);
        }
        self.diff = self.diffing.take().or(self.diff.take());
    }

    /// A version is first set against the one before it, which shows the edit that made it.
    fn choose(&mut self, shell: &Shell, history: &Arc<History>, chosen: Revision) {
        let mut other = Revision::OnDisk;
        self.note.clear();
        if let Revision::Version(number) = chosen {
            for version in &history.versions {
                if version.number == number {
                    self.note.clone_from(&version.note);
                } else if version.number < number && version.source.is_some() {
                    other = Revision::Version(version.number);
                }
            }
        }
        self.compare(shell, history, (chosen, other));
    }

    fn compare(&mut self, shell: &Shell, history: &Arc<History>, pair: (Revision, Revision)) {
        if self.pair.replace(pair) != Some(pair) {
            self.diff = None;
        }
        let (history, (chosen, other)) = (history.clone(), pair);
        self.diffing = shell.compute(move |shell| {
            Ok(lines_of(history.differences(&shell.engine, other, chosen)?))
        });
    }

    fn history_ui(&mut self, ui: &mut Ui, shell: &Shell, history: &Arc<History>) {
        if let Some(clicked) = self.list_ui(ui, history) {
            self.outcome = None;
            self.choose(shell, history, clicked);
        }
        for remark in [history.about_scores(), history.about_disk()].into_iter().flatten() {
            let remark = RichText::new(remark).size(theme::SMALL + 0.5).weak();
            ui.add(Label::new(remark).truncate());
        }
        let Some((chosen, other)) = self.pair else { return close_button_ui(ui) };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            self.other_side_ui(ui, shell, history, (chosen, other));
            if matches!(chosen, Revision::Version(_)) {
                ui.add_space(12.0);
                self.note_ui(ui, shell, history, chosen);
            }
        });
        self.diff_ui(ui);
        match &self.outcome {
            Some(Ok(words)) => drop(ui.label(words.as_str())),
            Some(Err(error)) => widgets::problem(ui, &error.to_string()),
            None => drop(ui.weak("Restoring first keeps whatever is on disk, so nothing is lost.")),
        }
        ui.horizontal(|ui| {
            let has_source = with_source(history).contains(&chosen);
            ui.add_enabled_ui(has_source, |ui| self.restore_ui(ui, shell, history, chosen));
            close_button_ui(ui);
        });
    }

    /// Returns a row that was clicked.
    fn list_ui(&self, ui: &mut Ui, history: &History) -> Option<Revision> {
        let palette = theme::of(ui);
        let rows = rows_of(history);
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, heading) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
            let titles = [history.name.as_str(), "Made", "Score", "Note"].map(str::to_owned);
            cells(ui, heading, &titles, palette.weak);
            let height = rows.len().min(ROWS_IN_VIEW) as f32 * theme::ROW_HEIGHT;
            let area = ScrollArea::vertical().id_salt("versions").min_scrolled_height(height);
            area.max_height(height).auto_shrink(false).show(ui, |ui| {
                for (revision, words) in &rows {
                    let is_chosen = self.pair.is_some_and(|(chosen, _)| chosen == *revision);
                    let label = format!("Show {}", words.join(", "));
                    let row = widgets::row(ui, theme::ROW_HEIGHT, &label, is_chosen);
                    let color = if is_chosen { palette.accent_text } else { palette.text };
                    cells(ui, row.rect, words, color);
                    clicked = clicked.or(row.clicked().then_some(*revision));
                }
            });
        });
        clicked
    }

    fn other_side_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        history: &Arc<History>,
        (chosen, other): (Revision, Revision),
    ) {
        let title = |revision| match revision {
            Revision::OnDisk => "the files on disk".to_owned(),
            kept => kept.to_string(),
        };
        let mut others = [vec![Revision::OnDisk], with_source(history)].concat();
        others.retain(|revision| *revision != chosen);
        let titles: Vec<String> = others.iter().copied().map(title).collect();
        let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
        ui.label(format!("How {chosen} differs from"));
        if let Some(picked) = widgets::choice(ui, "Differs from", 150.0, &title(other), &titles) {
            self.compare(shell, history, (chosen, others[picked]));
        }
    }

    fn note_ui(&mut self, ui: &mut Ui, shell: &Shell, history: &Arc<History>, chosen: Revision) {
        let hint = "A note, which also keeps this version for good";
        let field =
            widgets::text_field(ui, "Note", &mut self.note, hint, ui.available_width() - 120.0);
        self.note.truncate(self.note.chars().take(LONGEST_NOTE).map(char::len_utf8).sum());
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.button("Save note").clicked() || is_entered {
            let (history, note) = (history.clone(), self.note.clone());
            self.acting = shell.compute(move |shell| {
                history.set_note(&shell.engine, chosen, &note)?;
                Ok(format!("Saved the note of {chosen}."))
            });
        }
    }

    fn diff_ui(&self, ui: &mut Ui) {
        let palette = theme::of(ui);
        let height = (ui.ctx().content_rect().height() - HEIGHT_OF_THE_REST).max(120.0);
        widgets::list_card(ui).fill(palette.background).show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), height));
            let lines = match &self.diff {
                None => return,
                Some(Err(error)) => return widgets::warning(ui, &error.to_string()),
                Some(Ok(lines)) if lines.is_empty() => {
                    return drop(ui.weak("The source is the same."));
                }
                Some(Ok(lines)) => lines,
            };
            ui.spacing_mut().item_spacing.y = 1.0;
            let row_height = ui.fonts_mut(|fonts| fonts.row_height(&theme::mono()));
            let area = ScrollArea::both().id_salt(format!("{:?}", self.pair)).auto_shrink(false);
            let area = area.max_height(height).min_scrolled_height(height);
            area.show_rows(ui, row_height, lines.len(), |ui, shown| {
                for line in &lines[shown] {
                    let (words, color) = match line {
                        DiffLine::File(words) => (words, palette.accent_text),
                        DiffLine::Text(words) if words.starts_with('+') => (words, palette.good),
                        DiffLine::Text(words) if words.starts_with('-') => (words, palette.bad),
                        DiffLine::Text(words) if words.starts_with(' ') => (words, palette.text),
                        DiffLine::Text(words) => (words, palette.weak),
                    };
                    let words = RichText::new(words).font(theme::mono()).color(color);
                    ui.add(Label::new(words).extend().selectable(true));
                }
            });
        });
    }

    fn restore_ui(&mut self, ui: &mut Ui, shell: &Shell, history: &Arc<History>, chosen: Revision) {
        if widgets::primary_button(ui, &format!("Restore {chosen}"), 130.0).clicked() {
            let history = history.clone();
            self.acting = shell.compute(move |shell| {
                Ok(history.restore(&shell.engine, chosen)?.sentences(chosen))
            });
        }
        if ui.button("Copy to a folder…").clicked() {
            let (history, acting) = (history.clone(), self.acting.clone());
            Dialog::folder("Choose an empty folder").ask(shell, move |shell, folder| {
                let copied = history.copy_to(&shell.engine, chosen, &folder);
                let words = format!("Copied {chosen} to {}.", text::of_path(&folder));
                acting.put(shell, copied.map(|_| words));
                Ok(())
            });
        }
    }
}

fn close_button_ui(ui: &mut Ui) {
    if ui.button("Close").clicked() {
        ui.close();
    }
}

fn with_source(history: &History) -> Vec<Revision> {
    let versions = history.versions.iter().rev().filter(|version| version.source.is_some());
    let drafts = history.drafts.iter().rev().map(|draft| Revision::Draft(draft.number));
    versions.map(|version| Revision::Version(version.number)).chain(drafts).collect()
}

/// Versions and drafts together, the newest first.
fn rows_of(history: &History) -> Vec<(Revision, [String; 4])> {
    let ago = |time: std::time::SystemTime| text::ago(time.elapsed().unwrap_or_default());
    let mut rows = Vec::new();
    for version in &history.versions {
        let (number, made) = (version.number, version.kept_at);
        let playing = if history.current() == Some(version) { " · built last" } else { "" };
        let lack = if version.source.is_some() { "" } else { " · no source" };
        let mut score = history.score_in_words(number);
        if let Some(faulty) = history.score_of(number).filter(|score| score.faults > 0) {
            score += &format!(" · {}", text::count(faulty.faults.into(), "fault"));
        }
        let words = [format!("v{number}{playing}{lack}"), ago(made), score, version.note.clone()];
        rows.push((made, Revision::Version(number), words));
    }
    for draft in &history.drafts {
        let (name, note) = (format!("d{} · draft", draft.number), "On disk before a restore");
        let words = [name, ago(draft.kept_at), String::new(), note.to_owned()];
        rows.push((draft.kept_at, Revision::Draft(draft.number), words));
    }
    rows.sort_by_key(|(made, ..)| *made);
    rows.into_iter().rev().map(|(_, revision, words)| (revision, words)).collect()
}

fn lines_of(files: Vec<FileDifference>) -> Vec<DiffLine> {
    let mut lines = Vec::new();
    for FileDifference { path, change, lines_added, lines_removed, diff } in files {
        let change = match change {
            FileChange::Added => "a new file, ",
            FileChange::Removed => "removed, ",
            FileChange::Changed => "",
        };
        lines.push(DiffLine::File(format!("{path} ({change}+{lines_added} -{lines_removed})")));
        for line in diff.lines().chain([""]) {
            let mut shown: String = line.chars().take(LONGEST_LINE).collect();
            shown.extend((shown.len() < line.len()).then_some('…'));
            lines.push(DiffLine::Text(shown));
        }
    }
    lines
}

fn cells(ui: &Ui, row: Rect, cells: &[String; 4], color: Color32) {
    const SHARES: [f32; 4] = [0.23, 0.14, 0.18, 0.45];
    let mut at = row.left_center() + vec2(8.0, 0.0);
    for (words, share) in cells.iter().zip(SHARES) {
        let (width, font) = ((row.width() - 16.0) * share, theme::font(theme::BODY));
        widgets::cut_text(ui.painter(), (at, Align2::LEFT_CENTER), width - 8.0, words, font, color);
        at.x += width;
    }
}
