//! The Tournaments tab: the stored tournaments, the form for a new one, and the chosen one's page.

mod cross_table;
mod form;
mod matches;
mod page;
mod running;
mod standings;

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_engine::Result;
use agon_engine::store::Summary;
use agon_engine::tournament::Table;
use agon_referee::registry;
use egui::{Align2, Panel, ScrollArea, Ui, vec2};

use crate::shell::{Request, Shell, Task};
use crate::{theme, widgets};
use form::Form;
use page::Page;
use running::Running;

pub struct Tournaments {
    stored: BTreeMap<i64, Summary>,
    listing: Task<Result<Vec<(i64, Summary)>>>,
    /// The last pass in which this tab was drawn. The list is read again on coming back to it,
    /// since the command line may have added to the store.
    drawn_in: u64,
    running: Vec<Running>,
    form: Form,
    /// `None` shows the form.
    chosen: Option<Chosen>,
    error: Option<String>,
}

struct Chosen {
    id: i64,
    table: Option<Result<Arc<Table>>>,
    loading: Task<Result<Arc<Table>>>,
    page: Page,
}

impl Tournaments {
    pub fn new(shell: &Shell) -> Self {
        Self {
            stored: BTreeMap::new(),
            listing: list(shell),
            drawn_in: 0,
            running: Vec::new(),
            form: Form::default(),
            chosen: None,
            error: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        let pass = ui.ctx().cumulative_pass_nr();
        if pass > std::mem::replace(&mut self.drawn_in, pass) + 1 {
            self.listing = list(shell);
        }
        self.take_in(shell);

        let panel =
            Panel::left("tournament list").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        panel
            .show_separator_line(false)
            .frame(widgets::sidebar(ui))
            .show(ui, |ui| self.list_ui(ui, shell));
        widgets::page(ui).show(ui, |ui| match &mut self.chosen {
            None => {
                self.running.extend(self.form.show(ui, shell).map(|it| Running::start(shell, it)))
            }
            Some(Chosen { id, table: Some(Ok(table)), page, .. }) => {
                page.show(ui, shell, *id, table, self.running.iter().find(|it| it.id == Some(*id)));
            }
            Some(Chosen { table: Some(Err(error)), .. }) => {
                widgets::empty_state(ui, "This tournament cannot be opened", &error.to_string());
            }
            Some(_) => widgets::empty_state(ui, "Opening", "Reading its results."),
        });
    }

    fn take_in(&mut self, shell: &Shell) {
        match self.listing.take() {
            Some(Ok(list)) => (self.stored, self.error) = (list.into_iter().collect(), None),
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
        if let Some(chosen) = &mut self.chosen {
            chosen.table = chosen.loading.take().or(chosen.table.take());
        }
        self.running.retain_mut(|running| {
            // The end is read first, so that the last progress is not missed.
            let end = running.end.take();
            if let Some((id, progress)) = running.progress.take() {
                running.time_left = progress.time_left;
                self.stored.insert(id, progress.table.summary());
                if running.id.replace(id).is_none() {
                    self.chosen = Some(Chosen {
                        id,
                        table: None,
                        loading: Task::default(),
                        page: Page::default(),
                    });
                }
                if let Some(chosen) = self.chosen.as_mut().filter(|chosen| chosen.id == id) {
                    chosen.table = Some(Ok(progress.table));
                }
            }
            if let Some(Err(error)) = &end {
                shell.request(Request::Problem(format!("The tournament stopped: {error}")));
            }
            end.is_none()
        });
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
            for (&id, summary) in self.stored.iter().rev() {
                let is_running = self.running.iter().any(|running| running.id == Some(id));
                let is_chosen = self.chosen.as_ref().is_some_and(|chosen| chosen.id == id);
                if entry_ui(ui, id, summary, is_running, is_chosen) {
                    let loading =
                        shell.compute(move |shell| shell.engine.store()?.table(id).map(Arc::new));
                    self.chosen = Some(Chosen { id, table: None, loading, page: Page::default() });
                }
            }
        });
    }
}

fn list(shell: &Shell) -> Task<Result<Vec<(i64, Summary)>>> {
    shell.compute(|shell| shell.engine.store()?.list())
}

fn entry_ui(ui: &mut Ui, id: i64, summary: &Summary, is_running: bool, is_chosen: bool) -> bool {
    let percent = 100 * summary.played / summary.planned.max(1);
    let state = match &summary.leaders[..] {
        _ if is_running => format!("running, {percent}%"),
        _ if summary.played < summary.planned => format!("stopped at {percent}%"),
        leaders => format!("won by {}", leaders.join(", ")),
    };
    let game = registry::find(&summary.game).map_or(&*summary.game, |rules| rules.info.title);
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
        &format!("#{id} · {state}"),
        theme::font(theme::SMALL),
        palette.weak,
    );
    row.on_hover_text(format!("{}\n{game} · {state}", summary.name)).clicked()
}
