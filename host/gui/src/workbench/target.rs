//! The choice of what the project is built as. It is kept in the project, whose watcher then builds.

use agon_base::Target;
use agon_toolchain::Project;
use egui::Ui;

use crate::shell::Shell;
use crate::widgets;

/// `current` is that of the latest build. A project that needs no build has none.
pub fn choice_ui(ui: &mut Ui, shell: &Shell, project: &Project, current: Option<Target>) {
    let Some(current) = current else { return };
    let titles = Target::ALL.map(Target::title);
    let picked = widgets::choice(ui, "Build as", ui.available_width(), current.title(), &titles);
    if let Some(target) = picked.map(|index| Target::ALL[index]).filter(|&target| target != current)
    {
        let project = project.clone();
        shell.spawn(move |_| project.save_target(target));
    }
}
