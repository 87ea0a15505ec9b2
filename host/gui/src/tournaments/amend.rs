//! The dialogs that change a finished tournament, each with a reason that is kept.

use std::path::PathBuf;
use std::sync::Arc;

use agon_base::{Cancel, Error, Result};
use agon_class::{BUILD_WARNING, Building, LateEntry};
use agon_engine::Engine;
use agon_league::{Late, Recipient, ResultsTable, Revision};
use agon_toolchain::BuildOptions;
use agon_tournament::store::Store;
use egui::Ui;

use super::action::TournamentAction;
use crate::dialog::{Dialog, typed_path};
use crate::shell::{Shell, Stop, Task};
use crate::widgets;

const WIDTH: f32 = 560.0;

pub struct Amending {
    draft: Draft,
    reason: String,
    under_way: Option<(Task<Result<ResultsTable>>, Stop)>,
    problem: Option<Error>,
}

/// What has been typed so far.
enum Draft {
    Entry(EntryDraft),
    Scheme(String),
    MoreRuns(String),
    Mark(Recipient, String),
}

#[derive(Default)]
struct EntryDraft {
    path: String,
    picking: Task<PathBuf>,
    student: String,
    replaces: bool,
    is_late: bool,
    keeps_marks: bool,
    /// Why compiling here needs the user's consent, if it does. Finding out takes a moment.
    asking: Option<Task<agon_base::Result<Option<String>>>>,
    unconfined_because: Option<String>,
    may_run_unconfined: bool,
}

/// What the user has confirmed.
enum Order {
    Enter(LateEntry, Building),
    Revise(Revision),
    Disqualify { entrant: usize, undo: bool },
}

impl Amending {
    pub fn entry() -> Self {
        Self::of(Draft::Entry(EntryDraft::default()))
    }

    pub fn scheme(table: &ResultsTable) -> Self {
        Self::of(Draft::Scheme(table.spec.config.scheme_as_toml()))
    }

    pub fn more_runs(table: &ResultsTable) -> Self {
        Self::of(Draft::MoreRuns(table.runs_to_add().to_string()))
    }

    pub fn mark(recipient: Recipient) -> Self {
        Self::of(Draft::Mark(recipient, String::new()))
    }

    fn of(draft: Draft) -> Self {
        Self { draft, reason: String::new(), under_way: None, problem: None }
    }

    /// Shows the dialog in `slot`, and empties that once it is done or dismissed.
    pub fn show(
        slot: &mut Option<Self>,
        ui: &Ui,
        shell: &Shell,
        (id, table): (i64, &Arc<ResultsTable>),
    ) -> Option<TournamentAction> {
        let dialog = slot.as_mut()?;
        match dialog.under_way.as_ref().and_then(|(task, _)| task.take()) {
            Some(Ok(amended)) => {
                *slot = None;
                return Some(TournamentAction::Amended { needs_matches: !amended.is_complete() });
            }
            Some(Err(problem)) => (dialog.under_way, dialog.problem) = (None, Some(problem)),
            None => {}
        }
        let title = match &dialog.draft {
            Draft::Entry(_) => "A late entry".to_owned(),
            Draft::Scheme(_) => "The marking scheme".to_owned(),
            Draft::MoreRuns(_) => "More runs".to_owned(),
            Draft::Mark(recipient, _) => table.name_of(recipient).to_owned(),
        };
        let is_open = widgets::modal(ui, &title, WIDTH, |ui| {
            let is_idle = dialog.under_way.is_none();
            match ui.add_enabled_ui(is_idle, |ui| dialog.form_ui(ui, shell, table)).inner {
                Some(Ok(order)) => dialog.start(shell, id, table.clone(), order),
                Some(Err(problem)) => dialog.problem = Some(problem),
                None => {}
            }
            if !is_idle {
                ui.horizontal(|ui| {
                    widgets::weak(ui, "Working…");
                    if let Some((_, stop)) = &dialog.under_way
                        && ui.link("Stop").clicked()
                    {
                        stop.flag().cancel();
                    }
                });
            } else if let Some(problem) = &dialog.problem {
                widgets::problem(ui, &problem.to_string());
            }
        });
        // A change that is under way may yet be made, and then the page must hear of it.
        slot.take_if(|dialog| !is_open && dialog.under_way.is_none());
        None
    }

    fn form_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        table: &ResultsTable,
    ) -> Option<Result<Order>> {
        let refusal = match &self.draft {
            Draft::Entry(_) => table.check_more_matches("a late entrant").err(),
            Draft::MoreRuns(_) => table.check_more_matches("more runs").err(),
            Draft::Scheme(_) | Draft::Mark(..) => None,
        };
        if let Some(why) = refusal {
            widgets::problem(ui, &why);
            if ui.button("Close").clicked() {
                ui.close();
            }
            return None;
        }
        let verb = self.draft.fields_ui(ui, shell, table);
        widgets::text_field(ui, "Reason", &mut self.reason, "The reason, which is kept", WIDTH);
        ui.add_space(8.0);
        let mut order = None;
        ui.horizontal(|ui| {
            if widgets::primary_button(ui, verb, 130.0).clicked() {
                order = Some(self.draft.order(&self.reason));
            }
            if let Draft::Mark(recipient, _) = &self.draft {
                order = order.take().or(other_buttons_ui(ui, table, recipient).map(Ok));
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        order
    }

    fn start(&mut self, shell: &Shell, id: i64, table: Arc<ResultsTable>, order: Order) {
        let (stop, reason) = (Stop::default(), self.reason.clone());
        let cancel = stop.flag();
        let work =
            move |shell: &Shell| order.carry_out(&shell.engine, (id, &table), &reason, &cancel);
        (self.under_way, self.problem) = (Some((shell.compute(work), stop)), None);
    }
}

impl Draft {
    /// Returns the word for its button.
    fn fields_ui(&mut self, ui: &mut Ui, shell: &Shell, table: &ResultsTable) -> &'static str {
        match self {
            Self::Entry(draft) => {
                draft.fields_ui(ui, shell, table);
                "Enter"
            }
            Self::Scheme(contents) => {
                let example = "Each rule has points, and any of top, top-share and min-score, as in \
                               { points = 2, top = 10 }. An entrant gets the best that applies.";
                widgets::weak(ui, example);
                let editor = egui::TextEdit::multiline(contents).code_editor().desired_rows(9);
                widgets::scrolled(ui, |ui| {
                    ui.add(editor.desired_width(WIDTH)).accessible_name("Scheme")
                });
                "Mark again"
            }
            Self::MoreRuns(runs) => {
                let so_far = table.spec.config.repeat;
                widgets::weak(ui, format!("Runs on new seeds, beside the {so_far} that it has."));
                widgets::text_field(ui, "Runs", runs, "How many", 120.0);
                "Play them"
            }
            Self::Mark(recipient, marks) => {
                let now = table.mark_of(recipient);
                widgets::weak(
                    ui,
                    format!(
                        "{} The student's feedback shows the reason for a mark by hand.",
                        now.why
                    )
                    .trim(),
                );
                widgets::text_field(ui, "New mark", marks, &format!("Now {}", now.marks), 120.0);
                "Set by hand"
            }
        }
    }

    fn order(&self, reason: &str) -> Result<Order> {
        let number = |name: &str, typed: &str| {
            let number = typed.trim().parse::<u32>();
            number.map_err(|_| Error::Invalid(format!("{name} must be a whole number")))
        };
        Ok(match self {
            Self::Entry(draft) if draft.path.trim().is_empty() => {
                return Err(Error::Invalid("choose a submission".to_owned()));
            }
            Self::Entry(draft) => {
                let entry = LateEntry {
                    submission: typed_path(&draft.path),
                    student: Some(draft.student.trim().to_owned()).filter(|name| !name.is_empty()),
                    replaces: draft.replaces,
                    is_late: Some(draft.is_late),
                    keeps_marks: draft.keeps_marks,
                    reason: reason.to_owned(),
                };
                let may_run_unconfined = draft.may_run_unconfined;
                Order::Enter(entry, Building { may_run_unconfined, ..Building::default() })
            }
            Self::Scheme(contents) => Order::Revise(Revision::Scheme(contents.clone())),
            Self::MoreRuns(runs) => Order::Revise(Revision::MoreRuns(number("the runs", runs)?)),
            Self::Mark(recipient, marks) => {
                Order::Revise(Revision::Mark(recipient.clone(), Some(number("the mark", marks)?)))
            }
        })
    }
}

impl EntryDraft {
    fn fields_ui(&mut self, ui: &mut Ui, shell: &Shell, table: &ResultsTable) {
        if let Some(path) = self.picking.take() {
            self.path = path.display().to_string();
        }
        widgets::weak(ui, "One student's file, archive or folder. Only their matches are played.");
        ui.horizontal(|ui| {
            widgets::text_field(ui, "Submission", &mut self.path, "Its path", WIDTH - 180.0);
            if ui.button("File…").clicked() {
                self.picking = Dialog::open("A student's file or archive").choose_path(shell);
            }
            if ui.button("Folder…").clicked() {
                self.picking = Dialog::folder("A student's folder").choose_path(shell);
            }
        });
        let hint = "The student's name or id, if the submission's own name does not say";
        widgets::text_field(ui, "Student", &mut self.student, hint, WIDTH);
        ui.checkbox(&mut self.replaces, "Replace their earlier entry");
        ui.checkbox(&mut self.keeps_marks, "Leave everyone else's marks as they were");
        let late = match table.spec.config.late {
            Late::Penalise => "It is late, and takes the penalty",
            Late::Enter | Late::Exclude => "It is late",
        };
        ui.checkbox(&mut self.is_late, late);
        let ask = |shell: &Shell| Ok(BuildOptions::of(&shell.engine).needs_consent());
        if let Some(answer) = self.asking.get_or_insert_with(|| shell.compute(ask)).take() {
            self.unconfined_because = answer.unwrap_or_else(|why| Some(why.to_string()));
        }
        if let Some(why) = &self.unconfined_because {
            widgets::warning(ui, &format!("{why}\n{BUILD_WARNING}"));
            ui.checkbox(&mut self.may_run_unconfined, "Compile it unconfined");
        }
    }
}

fn other_buttons_ui(ui: &mut Ui, table: &ResultsTable, recipient: &Recipient) -> Option<Order> {
    let mut order = None;
    if table.is_marked_by_hand(recipient) && ui.button("Take it back").clicked() {
        order = Some(Order::Revise(Revision::Mark(recipient.clone(), None)));
    }
    if let Recipient::Entrant(entrant) = *recipient {
        let undo = table.is_disqualified(entrant);
        if ui.button(if undo { "Reinstate" } else { "Disqualify" }).clicked() {
            order = Some(Order::Disqualify { entrant, undo });
        }
    }
    order
}

impl Order {
    fn carry_out(
        self,
        engine: &Engine,
        (id, table): (i64, &ResultsTable),
        reason: &str,
        cancel: &Cancel,
    ) -> Result<ResultsTable> {
        match self {
            Self::Enter(entry, building) => entry.enter(engine, id, &building, cancel),
            Self::Revise(revision) => {
                // The command line may have changed it since the page was read.
                let mut store = Store::of(engine)?;
                let current = store.table(id)?;
                store.revise(id, &current, &revision, reason)
            }
            Self::Disqualify { entrant, undo } => {
                Store::of(engine)?.disqualify(id, table.label(entrant), undo, reason)
            }
        }
    }
}
