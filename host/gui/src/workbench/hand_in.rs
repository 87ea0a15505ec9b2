//! The Check and Pack buttons, and the sheet that says what the teacher will find.

use std::path::{Path, PathBuf};

use agon_base::{Result, text};
use agon_class::{Building, Progress};
use agon_course::{
    Checked, Course, Packed, check, hand_in_of, pack, pack_module, usual_module_name,
    usual_zip_name,
};
use agon_workbench::check::AgentVerdict;
use egui::{Button, Label, RichText, ScrollArea, Ui};

use crate::dialog::Dialog;
use crate::shell::{Request, Sheet, Shell, Stop, Task};
use crate::{theme, widgets};

const WIDTH: f32 = 640.0;
const MOST_FILES_SHOWN: usize = 12;

pub fn buttons_ui(ui: &mut Ui, shell: &Shell, project: &Path, is_compiled: bool) {
    let (count, gap) = (if is_compiled { 3.0 } else { 2.0 }, ui.spacing().item_spacing.x);
    let size = [(ui.available_width() + gap) / count - gap, theme::CONTROL_HEIGHT];
    ui.horizontal(|ui| {
        // Three buttons with the usual padding are wider than the sidebar.
        ui.spacing_mut().button_padding.x = 4.0;
        let check = ui.add_sized(size, Button::new("Check"));
        if check.on_hover_text("Build and try it as your teacher will").clicked() {
            HandIn::open(shell, hand_in_of(project).to_owned(), Subject::Project);
        }
        let pack = ui.add_sized(size, Button::new("Pack…"));
        if pack.on_hover_text("Make the zip to hand in, and check that").clicked() {
            ask_where_to_pack(shell, hand_in_of(project).to_owned());
        }
        if is_compiled {
            let hint = "Make one WebAssembly file that plays on every machine, and check that";
            if ui.add_sized(size, Button::new(".wasm…")).on_hover_text(hint).clicked() {
                ask_where_to_pack_module(shell, project.to_owned());
            }
        }
    });
}

fn ask_where_to_pack(shell: &Shell, project: PathBuf) {
    let dialog = Dialog::save("Pack the project", &usual_zip_name(&project).to_string_lossy());
    dialog.ask(shell, move |shell, zip| {
        let packed = pack(&shell.engine, &project, &zip)?;
        HandIn::open(shell, project, Subject::Zip(zip, packed));
        Ok(())
    });
}

fn ask_where_to_pack_module(shell: &Shell, project: PathBuf) {
    let name = usual_module_name(&project);
    Dialog::save("Pack as WebAssembly", &name.to_string_lossy()).ask(
        shell,
        move |shell, module| {
            HandIn::open(shell, project, Subject::Module(module));
            Ok(())
        },
    );
}

/// What is checked.
#[derive(Clone)]
enum Subject {
    Project,
    /// It was just made.
    Zip(PathBuf, Packed),
    /// It is built first.
    Module(PathBuf),
}

struct HandIn {
    subject: Subject,
    notes: Task<String>,
    note: String,
    checking: Task<Result<Checked>>,
    checked: Option<Result<Checked>>,
    _stop: Stop,
}

impl HandIn {
    fn open(shell: &Shell, project: PathBuf, subject: Subject) {
        let (stop, notes) = (Stop::default(), Task::default());
        let (cancel, their_notes) = (stop.flag(), notes.clone());
        let checked = subject.clone();
        let checking = shell.compute(move |shell| {
            let path = match checked {
                Subject::Project => project.clone(),
                Subject::Zip(zip, _) => zip,
                Subject::Module(module) => {
                    pack_module(&shell.engine, &project, &module, &cancel)?;
                    module
                }
            };
            let course = Course::find(&shell.engine, None, &project)?;
            // The Workbench builds this same project with no sandbox, on every save.
            let building = Building { may_run_unconfined: true, ..Building::default() };
            check(&shell.engine, course.as_ref(), &path, &building, &cancel, &mut |progress| {
                if let Progress::Note(note) = progress {
                    their_notes.put(shell, note);
                }
            })
        });
        let note = "Building and trying it as your teacher will…".to_owned();
        let sheet = Self { subject, notes, note, checking, checked: None, _stop: stop };
        shell.request(Request::Sheet(Box::new(sheet)));
    }

    fn contents_ui(&self, ui: &mut Ui, shell: &Shell) {
        if let (Subject::Module(module), Some(Ok(_))) = (&self.subject, &self.checked) {
            ui.label(format!("Hand in {}", text::of_path(module)));
        }
        if let Subject::Zip(zip, packed) = &self.subject {
            ui.label(format!("Hand in {}", text::of_path(zip)));
            let mut names = packed.files.iter().take(MOST_FILES_SHOWN).cloned().collect::<Vec<_>>();
            names.extend((packed.files.len() > MOST_FILES_SHOWN).then(|| "…".to_owned()));
            let count = text::count(packed.files.len() as u64, "file");
            widgets::weak(
                ui,
                text::one_line(&format!("It has {count}: {}", names.join(", ")), 600),
            );
            ui.add_space(6.0);
        }
        match &self.checked {
            None => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    widgets::weak(ui, &self.note);
                });
            }
            Some(Err(error)) => widgets::problem(ui, &format!("It could not be checked: {error}")),
            Some(Ok(checked)) => verdict_ui(ui, shell, checked),
        }
    }
}

impl Sheet for HandIn {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        if let Some(note) = self.notes.take() {
            self.note = note;
        }
        self.checked = self.checking.take().or(self.checked.take());
        let title = match self.subject {
            Subject::Project => "Check",
            Subject::Zip(..) => "Packed",
            Subject::Module(_) => "Pack as WebAssembly",
        };
        widgets::modal(ui, title, WIDTH, |ui| {
            widgets::scrolled(ui, |ui| self.contents_ui(ui, shell));
            ui.add_space(4.0);
            if ui.button("Close").clicked() {
                ui.close();
            }
        })
    }
}

fn verdict_ui(ui: &mut Ui, shell: &Shell, Checked { verdict, build_log }: &Checked) {
    let palette = theme::of(ui);
    let (headline, color) = if verdict.is_fit() {
        ("Fit to enter", palette.good)
    } else {
        ("Not fit to enter", palette.bad)
    };
    ui.label(RichText::new(headline).font(theme::strong(theme::LARGE)).color(color));
    if let Some(problem) = &verdict.problem {
        widgets::problem(ui, problem);
    }
    for agent in &verdict.agents {
        agent_ui(ui, shell, agent);
    }
    for warning in &verdict.warnings {
        widgets::warning(ui, warning);
    }
    if let Some(log) = build_log.as_ref().filter(|log| !log.is_empty()) {
        ScrollArea::horizontal().id_salt("build log").show(ui, |ui| {
            ui.add(Label::new(RichText::new(log).font(theme::mono())).extend().selectable(true));
        });
    }
}

fn agent_ui(ui: &mut Ui, shell: &Shell, tried: &AgentVerdict) {
    let declared = &tried.agent.declared;
    if let (Some(trial), Ok(rules)) = (&tried.trial, shell.engine.catalog().latest(declared.game)) {
        ui.label(format!("{} {}.", declared.name, trial.summary(rules.info.turn_name)));
    }
    if let Some(problem) = &tried.problem {
        widgets::problem(ui, problem);
    }
    for warning in &tried.warnings {
        widgets::warning(ui, warning);
    }
}
