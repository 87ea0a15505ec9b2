//! The Tournaments tab: the stored tournaments, the form for a new one, and the chosen one's page.

mod action;
mod amend;
mod bracket;
mod cover;
mod cross_table;
mod evolution;
mod export;
mod faults;
mod form;
mod heading;
mod marks;
mod matches;
mod page;
mod running;
mod standings;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_base::{Result, text};
use agon_league::ResultsTable;
use agon_tournament::store::{Listed, State, Store};
use egui::{Align2, Panel, ScrollArea, Ui, vec2};

use crate::model::preferences::Preferences;
use crate::shell::{Request, Shell, Task};
use crate::{theme, widgets};
use action::TournamentAction;
use form::Form;
use page::Page;
use running::{Running, Start};

/// How often a tournament that another copy of Agon is running is read again.
const FOLLOW_EVERY: Duration = Duration::from_secs(2);

pub struct Tournaments {
    stored: BTreeMap<i64, Listed>,
    listing: Task<Result<Vec<Listed>>>,
    listed_at: Instant,
    /// The last pass in which this tab was drawn. The list is read again on coming back to it,
    /// since the command line may have added to the store.
    drawn_in: u64,
    running: Vec<Running>,
    form: Form,
    /// `None` shows the form.
    chosen: Option<Chosen>,
    /// Whether each one's results are on show, where the user has said so since the window opened.
    uncovered: BTreeMap<i64, bool>,
    error: Option<String>,
}

struct Chosen {
    id: i64,
    table: Option<Result<Arc<ResultsTable>>>,
    loading: Option<Task<Result<Arc<ResultsTable>>>>,
    page: Page,
}

impl Chosen {
    fn new(id: i64) -> Self {
        Self { id, table: None, loading: None, page: Page::default() }
    }

    fn load(&mut self, shell: &Shell) {
        let id = self.id;
        let load = move |shell: &Shell| {
            let examined = Store::of(&shell.engine)?.examine(id)?;
            if let Some(damage) = examined.damage {
                shell.request(Request::Problem(damage.to_string()));
            }
            Ok(Arc::new(examined.table))
        };
        self.loading.get_or_insert_with(|| shell.compute(load));
    }
}

impl Tournaments {
    pub fn new(shell: &Shell) -> Self {
        Self {
            stored: BTreeMap::new(),
            listing: list_after(shell, |_| Ok(())),
            listed_at: Instant::now(),
            drawn_in: 0,
            running: Vec::new(),
            form: Form::new(shell),
            chosen: None,
            uncovered: BTreeMap::new(),
            error: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, preferences: &mut Preferences) {
        self.take_in(shell);
        let pass = ui.ctx().cumulative_pass_nr();
        let is_back = pass > std::mem::replace(&mut self.drawn_in, pass) + 1;
        let is_elsewhere = |it: &Listed| it.state == State::Running && !self.is_running(it.id);
        let is_following = self.stored.values().any(is_elsewhere);
        // Reading a table or a replay may find damage, which the list then shows.
        if is_back || self.listed_at.elapsed() > FOLLOW_EVERY {
            (self.listing, self.listed_at) = (list_after(shell, |_| Ok(())), Instant::now());
        }
        if is_following {
            ui.ctx().request_repaint_after(FOLLOW_EVERY);
        }

        let panel =
            Panel::left("tournament list").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        panel
            .show_separator_line(false)
            .frame(widgets::sidebar(ui))
            .show(ui, |ui| self.list_ui(ui, shell));
        widgets::page(ui).show(ui, |ui| match &mut self.chosen {
            None => {
                let started = self.form.show(ui, shell);
                self.running.extend(started.map(|it| Running::start(shell, Start::New(it))));
            }
            Some(Chosen { id, table: Some(Ok(table)), page, .. }) => {
                let (id, running) = (*id, self.running.iter().find(|it| it.id == Some(*id)));
                let state = self.stored.get(&id).map_or(State::Paused, |it| it.state);
                let is_damaged = state == State::Finished && !table.is_complete();
                let state = if is_damaged && running.is_none() { State::Damaged } else { state };
                if !self.uncovered.get(&id).unwrap_or(&preferences.shows_results_at_once) {
                    if cover::show(
                        ui,
                        shell,
                        (id, table, state),
                        &mut preferences.shows_results_at_once,
                    ) {
                        self.uncovered.insert(id, true);
                    }
                    return;
                }
                let time_left = running.and_then(|running| running.time_left);
                if let Some(action) = page.show(ui, shell, (id, table), (state, time_left)) {
                    preferences.shows_results_at_once &=
                        !matches!(action, TournamentAction::HideResults);
                    self.act(shell, id, action);
                }
            }
            Some(Chosen { id, table: Some(Err(error)), .. }) => {
                widgets::empty_state(ui, "This tournament cannot be opened", &error.to_string());
                let id = *id;
                if ui.vertical_centered(|ui| ui.button("Delete")).inner.clicked() {
                    self.act(shell, id, TournamentAction::Delete);
                }
            }
            Some(_) => widgets::empty_state(ui, "Opening", "Reading its results."),
        });
    }

    /// The game of the tournament or the form on show.
    pub fn game(&self) -> &str {
        let listed = self.chosen.as_ref().and_then(|chosen| self.stored.get(&chosen.id));
        listed.map_or(self.form.game(), |listed| &listed.summary.game)
    }

    pub fn hide_results(&mut self, id: i64) {
        self.uncovered.insert(id, false);
    }

    pub fn open_class(&mut self, shell: &Shell, path: std::path::PathBuf) {
        self.chosen = None;
        self.form.open_class(shell, path);
    }

    fn is_running(&self, id: i64) -> bool {
        self.running.iter().any(|running| running.id == Some(id))
    }

    fn act(&mut self, shell: &Shell, id: i64, action: TournamentAction) {
        match action {
            TournamentAction::Pause => {
                self.listing = list_after(shell, move |store| store.pause(id))
            }
            TournamentAction::Cancel => {
                self.listing = list_after(shell, move |store| store.cancel(id))
            }
            TournamentAction::Resume => {
                self.stored.entry(id).and_modify(|listed| listed.state = State::Running);
                self.running.push(Running::start(shell, Start::Resume(id)));
            }
            TournamentAction::HideResults => self.hide_results(id),
            TournamentAction::Delete => {
                self.uncovered.remove(&id);
                (self.chosen, self.listing) = (None, list_after(shell, move |it| it.delete(id)));
            }
            TournamentAction::Amended { needs_matches: true } => {
                self.act(shell, id, TournamentAction::Resume);
            }
            TournamentAction::Amended { needs_matches: false } => {
                if let Some(chosen) = &mut self.chosen {
                    chosen.loading = None;
                    chosen.load(shell);
                }
            }
            TournamentAction::Strike(entrant, is_struck) => {
                let table = Task::default();
                self.chosen.iter_mut().for_each(|chosen| chosen.loading = Some(table.clone()));
                let window = shell.clone();
                self.listing = list_after(shell, move |store| {
                    let name = store.spec(id)?.entrants[entrant].seat.label.clone();
                    let changed = store.disqualify(id, &name, !is_struck, "");
                    if let Some(last) = changed.iter().flat_map(ResultsTable::history).last() {
                        let moved = text::count(last.moved.len() as u64, "mark");
                        let notice = format!("{} {moved} moved; see Marks.", last.what);
                        window.request(Request::Notice(notice));
                    }
                    // A refusal is reported, and leaves the table on the page.
                    table.put(&window, store.examine(id).map(|found| Arc::new(found.table)));
                    changed.map(drop)
                });
            }
        }
    }

    fn take_in(&mut self, shell: &Shell) {
        match self.listing.take() {
            Some(Ok(list)) => self.take_list(shell, list),
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
        if let Some(chosen) = &mut self.chosen
            && let Some(table) = chosen.loading.as_ref().and_then(Task::take)
        {
            (chosen.table, chosen.loading) = (Some(table), None);
        }
        self.running.retain_mut(|running| {
            // The end is read first, so that the last progress is not missed.
            let end = running.end.take();
            if let Some((id, progress)) = running.progress.take() {
                running.time_left = progress.time_left;
                let summary = progress.table.summary();
                let state = if summary.complete { State::Finished } else { State::Running };
                self.stored.insert(id, Listed { id, state, summary });
                if running.id.replace(id).is_none() {
                    self.chosen = Some(Chosen::new(id));
                    self.uncovered.insert(id, !self.form.hides_results);
                }
                if let Some(chosen) = self.chosen.as_mut().filter(|chosen| chosen.id == id) {
                    (chosen.table, chosen.loading) = (Some(Ok(progress.table)), None);
                }
            }
            if let Some(Err(error)) = &end {
                shell.request(Request::Problem(format!("The tournament stopped: {error}")));
            }
            if end.is_some() {
                self.listing = list_after(shell, |_| Ok(()));
            }
            end.is_none()
        });
    }

    fn take_list(&mut self, shell: &Shell, list: Vec<Listed>) {
        for listed in list.iter().filter(|it| self.stored.get(&it.id) != Some(it)) {
            let is_ours = self.running.iter().any(|running| running.id == Some(listed.id));
            if let Some(chosen) = self.chosen.as_mut().filter(|it| it.id == listed.id && !is_ours) {
                chosen.load(shell);
            }
        }
        let mut stored: BTreeMap<_, _> = list.into_iter().map(|it| (it.id, it)).collect();
        // What this window is playing is newer here than in any list.
        stored.extend(self.running.iter().filter_map(|it| self.stored.remove_entry(&it.id?)));
        (self.stored, self.error) = (stored, None);
    }

    fn list_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.add_space(6.0);
        if widgets::primary_button(ui, "New tournament", ui.available_width()).clicked() {
            self.chosen = None;
        }
        ui.add_space(6.0);
        self.error.iter().for_each(|error| widgets::problem(ui, error));
        if self.stored.is_empty() {
            widgets::weak(ui, "Your tournaments will be kept here.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for listed in self.stored.values().rev() {
                let is_chosen = self.chosen.as_ref().is_some_and(|chosen| chosen.id == listed.id);
                if entry_ui(ui, shell, listed, is_chosen) {
                    self.chosen.insert(Chosen::new(listed.id)).load(shell);
                }
            }
        });
    }
}

/// Makes a change to the store, and then lists it.
fn list_after(
    shell: &Shell,
    change: impl FnOnce(&mut Store) -> Result<()> + Send + 'static,
) -> Task<Result<Vec<Listed>>> {
    shell.compute(|shell| {
        let mut store = Store::of(&shell.engine)?;
        if let Err(error) = change(&mut store) {
            shell.request(Request::Problem(error.to_string()));
        }
        store.list()
    })
}

/// It names no winner, since the hall may be watching.
fn entry_ui(
    ui: &mut Ui,
    shell: &Shell,
    Listed { id, state, summary }: &Listed,
    is_chosen: bool,
) -> bool {
    let percent = 100 * summary.played / summary.planned.max(1);
    let state = match state {
        State::Running => format!("running, {percent}%"),
        State::Finished | State::Damaged => state.to_string(),
        State::Paused | State::Cancelled => format!("{state} at {percent}%"),
    };
    let game = shell
        .engine
        .catalog()
        .latest(&summary.game)
        .map_or(&*summary.game, |rules| rules.info.title);
    let row = widgets::row(ui, 52.0, &format!("{}, {state}", summary.name), is_chosen);
    let (inside, palette) = (row.rect.shrink2(vec2(10.0, 8.0)), theme::of(ui));
    let (top, bottom) =
        ((inside.left_top(), Align2::LEFT_TOP), (inside.left_bottom(), Align2::LEFT_BOTTOM));
    widgets::cut_text(
        ui.painter(),
        top,
        inside.width(),
        &summary.name,
        theme::strong(theme::BODY),
        palette.text,
    );
    widgets::cut_text(
        ui.painter(),
        bottom,
        inside.width(),
        &format!("#{id} · {state} · {game}"),
        theme::font(theme::SMALL),
        palette.weak,
    );
    row.on_hover_text(format!("{}\n{game} · {state}", summary.name)).clicked()
}
