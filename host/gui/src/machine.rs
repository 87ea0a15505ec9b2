//! What protects this machine from agents: the status, the banner, and the doctor's sheet.

use agon_base::text;
use agon_engine::Confinement;
use agon_workbench::doctor::Diagnosis;
use egui::{Color32, Frame, Label, Margin, Panel, RichText, Ui};

use crate::shell::{Request, Sheet, Shell};
use crate::{consent, theme, widgets};

const WIDTH: f32 = 720.0;
const NAME_WIDTH: f32 = 150.0;
const VERDICT_WIDTH: f32 = 70.0;

const UNCONFINED: &str =
    "Agents run unconfined. Each can do whatever you can, so run only those that you trust.";
const PARTLY_UNCONFINED: &str = "Libraries, Python and Java run unconfined";
const NO_SANDBOX: &str = "No agent can run, since there is no sandbox here. To run agents that you \
                          trust, start Agon from a terminal with: agon --unconfined";

/// A few words for the status line, their colour, and a warning if no agent is confined.
fn verdict(ui: &Ui, shell: &Shell) -> (&'static str, Color32, Option<&'static str>) {
    let (palette, has_consent) = (theme::of(ui), shell.roster().is_some_and(|own| own.has_consent));
    match shell.engine.jail().map(|_| shell.engine.options().confinement) {
        Ok(Confinement::Confined) => ("Sandbox on", palette.good, None),
        Ok(Confinement::ModulesOnly) if has_consent => {
            (PARTLY_UNCONFINED, palette.accent_text, None)
        }
        Ok(Confinement::ModulesOnly) => {
            ("Sandbox on for WebAssembly and rule files", palette.good, None)
        }
        Ok(Confinement::Unconfined) => ("Sandbox off", palette.bad, Some(UNCONFINED)),
        Err(_) => ("No sandbox", palette.bad, Some(NO_SANDBOX)),
    }
}

/// A strip across every tab, which cannot be dismissed.
pub fn banner_ui(ui: &mut Ui, shell: &Shell) {
    let palette = theme::of(ui);
    let waiting = shell
        .roster()
        .filter(|roster| !roster.has_consent)
        .map_or(0, |roster| roster.files.iter().filter(|file| file.needs_consent).count() as u64);
    let (warning, color) = match verdict(ui, shell) {
        (_, _, Some(warning)) => (warning.to_owned(), palette.bad),
        _ if waiting > 0 => {
            let files = text::count(waiting, "file");
            (
                format!(
                    "{files} cannot be confined on this system, and will not play without your consent."
                ),
                palette.accent_text,
            )
        }
        _ => return,
    };
    let frame = Frame::new().fill(palette.panel.lerp_to_gamma(color, 0.25));
    let frame = frame.inner_margin(Margin::symmetric(theme::MARGIN, 6));
    Panel::top("sandbox banner").frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(warning).font(theme::strong(theme::SMALL + 1.0)));
            if waiting > 0 && ui.button("Decide…").clicked() {
                consent::ask(shell);
            }
        });
    });
}

pub fn status_ui(ui: &mut Ui, shell: &Shell) {
    let (status, color, _) = verdict(ui, shell);
    widgets::dot(ui, color);
    ui.label(RichText::new(status).size(theme::SMALL).weak());
}

/// Opens the sheet, once the compilers have answered.
pub fn link_ui(ui: &mut Ui, shell: &Shell) {
    let link = widgets::small_link(ui, "This machine…");
    if link.on_hover_text("The protections in force, the folders and the compilers").clicked() {
        shell.spawn(|shell| {
            shell.request(Request::Sheet(Box::new(Diagnosis::of(&shell.engine))));
            Ok(())
        });
    }
    consent::link_ui(ui, shell);
}

impl Sheet for Diagnosis {
    fn show(&mut self, ui: &Ui, _: &Shell) -> bool {
        let title = format!("Agon {} on {}", self.version, self.platform);
        widgets::modal(ui, &title, WIDTH, |ui| {
            widgets::scrolled(ui, |ui| diagnosis_ui(ui, self));
            ui.add_space(8.0);
            if ui.button("Close").clicked() {
                ui.close();
            }
        })
    }
}

fn diagnosis_ui(ui: &mut Ui, diagnosis: &Diagnosis) {
    let palette = theme::of(ui);
    let (good, bad) = (|word| (word, palette.good), |word| (word, palette.bad));
    ui.spacing_mut().interact_size.y = 18.0;
    widgets::section(ui, "Protections");
    diagnosis.problem.iter().for_each(|problem| widgets::problem(ui, problem));
    if diagnosis.asks_for_consent {
        ui.label(diagnosis.what_is_confined());
    }
    for it in &diagnosis.protections {
        row_ui(ui, it.name, if it.in_force { good("in force") } else { bad("off") }, it.meaning);
    }
    widgets::section(ui, "Folders");
    for it in &diagnosis.folders {
        let verdict = if it.problem.is_none() { good("usable") } else { bad("unusable") };
        row_ui(ui, it.name, verdict, &it.path.to_string_lossy());
        it.problem.iter().for_each(|problem| widgets::problem(ui, problem));
    }
    widgets::section(ui, "Tools");
    for it in &diagnosis.tools {
        match &it.version {
            Some(version) => row_ui(ui, it.name, good("found"), version),
            None => row_ui(ui, it.name, bad("missing"), &format!("Needed for {}", it.needed_for)),
        }
    }
    for advice in diagnosis.advice() {
        ui.add(Label::new(advice).wrap().selectable(true));
    }
    for interpreter in &diagnosis.interpreters {
        let verdict = if interpreter.path.is_some() { good("found") } else { bad("missing") };
        row_ui(ui, interpreter.runtime, verdict, &interpreter.to_string());
    }
}

fn row_ui(ui: &mut Ui, name: &str, (verdict, color): (&str, Color32), detail: &str) {
    ui.horizontal(|ui| {
        widgets::column_label(ui, NAME_WIDTH, name);
        widgets::column_label(ui, VERDICT_WIDTH, RichText::new(verdict).color(color));
        let detail = RichText::new(detail).size(theme::SMALL + 0.5).weak();
        ui.add(Label::new(detail).wrap().selectable(true));
    });
}
