//! Asking for a path: the system's file picker, or a typed path where the system has none.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use agon_base::text_file;
use egui::Ui;

use crate::shell::{Dialogs, Request, Sheet, Shell, Task};
use crate::widgets;

/// Nobody cancels a picker this fast, so an answer of "nothing" by then means that none opened.
const NO_PICKER: Duration = Duration::from_millis(700);

#[derive(Clone)]
pub struct Dialog {
    title: String,
    wanted: Wanted,
}

#[derive(Clone)]
enum Wanted {
    File,
    Folder,
    NewFile(String),
}

type Then = Box<dyn FnOnce(&Shell, PathBuf) -> agon_base::Result<()> + Send>;

impl Dialog {
    pub fn open(title: &str) -> Self {
        Self { title: title.to_owned(), wanted: Wanted::File }
    }

    pub fn folder(title: &str) -> Self {
        Self { title: title.to_owned(), wanted: Wanted::Folder }
    }

    pub fn save(title: &str, file_name: &str) -> Self {
        Self {
            title: title.to_owned(),
            wanted: Wanted::NewFile(agon_base::os::harmless_name(&file_name.replace('/', "-"))),
        }
    }

    /// Calls `then` off the frame loop, unless the user cancels.
    pub fn ask(
        self,
        shell: &Shell,
        then: impl FnOnce(&Shell, PathBuf) -> agon_base::Result<()> + Send + 'static,
    ) {
        shell.spawn(move |shell| {
            let asked = Instant::now();
            match (shell.dialogs == Dialogs::System).then(|| self.ask_system()).flatten() {
                Some(path) => return then(shell, path),
                None if asked.elapsed() < NO_PICKER => {
                    shell.request(Request::Prompt(Box::new(self.prompt(Box::new(then)))))
                }
                None => {}
            }
            Ok(())
        });
    }

    /// The task stays empty if the user cancels.
    pub fn choose_path(self, shell: &Shell) -> Task<PathBuf> {
        let task = Task::default();
        let result = task.clone();
        self.ask(shell, move |shell, path| {
            result.put(shell, path);
            Ok(())
        });
        task
    }

    fn ask_system(&self) -> Option<PathBuf> {
        let picker = rfd::FileDialog::new().set_title(&self.title);
        match &self.wanted {
            Wanted::File => picker.pick_file(),
            Wanted::Folder => picker.pick_folder(),
            Wanted::NewFile(name) => picker.set_file_name(name).save_file(),
        }
    }

    fn prompt(self, then: Then) -> Prompt {
        let path = match &self.wanted {
            Wanted::NewFile(name) => {
                std::path::absolute(name).unwrap_or_default().display().to_string()
            }
            _ => String::new(),
        };
        Prompt { dialog: self, path, then: Some(then), focused: false, replacing: false }
    }
}

/// Asks where to save, and writes what `contents` makes.
pub fn save_as(
    shell: &Shell,
    title: &str,
    file_name: &str,
    contents: impl FnOnce() -> std::io::Result<Vec<u8>> + Send + 'static,
) {
    Dialog::save(title, file_name).ask(shell, |shell, path| {
        text_file::write(&path, &contents().map_err(|why| agon_base::Error::file(&path, why))?)?;
        shell.request(Request::Notice(format!("Saved {}", path.display())));
        Ok(())
    });
}

/// A path as people paste one: perhaps padded, quoted, or starting with `~/`.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(typed),
    }
}

struct Prompt {
    dialog: Dialog,
    path: String,
    then: Option<Then>,
    focused: bool,
    /// The user has been told that the file exists.
    replacing: bool,
}

impl Sheet for Prompt {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        let mut confirmed = false;
        let open = widgets::modal(ui, &self.dialog.title.clone(), 560.0, |ui| {
            let field = widgets::text_field(
                ui,
                "Path",
                &mut self.path,
                "Type or paste a path",
                f32::INFINITY,
            );
            if !std::mem::replace(&mut self.focused, true) {
                field.request_focus();
            }
            self.replacing &= !field.changed();
            confirmed = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if self.replacing {
                widgets::warning(ui, "That file exists. Replace it, or type another name.");
            }
            ui.horizontal(|ui| {
                confirmed |= widgets::primary_button(
                    ui,
                    if self.replacing { "Replace" } else { "OK" },
                    90.0,
                )
                .clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        match self.then.take_if(|_| confirmed && !self.path.trim().is_empty()) {
            Some(then) => {
                self.confirm(shell, then);
                false
            }
            None => open,
        }
    }
}

impl Prompt {
    fn confirm(&self, shell: &Shell, then: Then) {
        let path = typed_path(&self.path);
        let (dialog, typed, replacing) = (self.dialog.clone(), self.path.clone(), self.replacing);
        shell.spawn(move |shell| {
            if matches!(dialog.wanted, Wanted::NewFile(_)) && !replacing && path.exists() {
                shell.request(Request::Prompt(Box::new(Self {
                    path: typed,
                    replacing: true,
                    ..dialog.prompt(then)
                })));
                return Ok(());
            }
            then(shell, path)
        });
    }
}
