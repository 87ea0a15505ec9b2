//! Drives the real window's code with no display, through its accessibility labels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_engine::{Engine, replay_file};
use agon_gui::{App, Dialogs};
use egui::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::{Home, PATIENCE};

pub struct Window(pub Harness<'static, Option<App>>);

impl Window {
    pub fn open(home: &Home) -> Self {
        Self::on(home.engine())
    }

    pub fn on(engine: Engine) -> Self {
        Self::start(engine, None)
    }

    /// As `agon replay FILE` opens it.
    pub fn on_replay(home: &Home, name: &str) -> Self {
        Self::start(home.engine(), Some(home.path(name)))
    }

    fn start(engine: Engine, file: Option<PathBuf>) -> Self {
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let start = || {
                let open =
                    |path| replay_file::open(engine.catalog(), path).expect("it is a replay");
                let replay = file.as_deref().map(|path| (open(path), path));
                App::new(ui.ctx(), engine.clone(), replay, Dialogs::Typed)
            };
            app.get_or_insert_with(start).show(ui);
        };
        Self(Harness::builder().with_size([1360.0, 1000.0]).build_ui_state(show, None))
    }

    /// The label of everything on screen.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.0.query_all_by(|node| node.role() != Role::TextRun);
        nodes
            .filter_map(|it| it.accesskit_node().label().or_else(|| it.accesskit_node().value()))
            .collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    /// Runs frames until `test` gives a value.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut test: impl FnMut(&Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            self.0.step();
            if let Some(value) = test(self) {
                return value;
            }
            assert!(started.elapsed() < PATIENCE, "no {what} among {:#?}", self.labels());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a label that contains `words`, and returns all of it.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        self.until(words, |window| window.labels().into_iter().find(|label| label.contains(words)))
    }

    /// Waits for an enabled control with this label, or else one that starts with it, and clicks it.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.until(label, |window| {
            let find = |exact: bool| {
                let named =
                    |name: String| if exact { name == label } else { name.starts_with(label) };
                let mut nodes = window
                    .0
                    .query_all_by(move |node| node.role() != Role::TextRun)
                    .map(|it| (it.accesskit_node(), it));
                nodes.find(|(node, _)| node.label().is_some_and(named))
            };
            let (node, control) = find(true).or_else(|| find(false))?;
            (!node.is_disabled()).then(|| control.click_accesskit())
        });
        self.0.run_steps(2);
    }

    /// Replaces the text of the field with this name.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        self.until(name, |window| {
            window.0.query_by_role_and_label(Role::TextInput, name).map(|it| it.focus())
        });
        self.0.step();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.key_press(egui::Key::Backspace);
        self.0.event(egui::Event::Text(text.to_owned()));
        self.0.run_steps(2);
    }

    /// Gives the keyboard to the control with this label.
    #[track_caller]
    pub fn focus(&mut self, label: &str) {
        self.until(label, |window| window.0.query_by_label(label).map(|control| control.focus()));
        self.0.run_steps(2);
    }

    /// Answers the prompt for a file.
    #[track_caller]
    pub fn give_path(&mut self, path: &Path) {
        self.type_into("Path", &path.to_string_lossy());
        self.click("OK");
    }

    pub fn press(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.0.run_steps(2);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.0.step();
    }

    /// Opens the results of the stored tournament whose row in the list starts with `label`.
    #[track_caller]
    pub fn open_results(&mut self, label: &str) {
        self.click(label);
        self.click("Show the results");
    }

    /// Makes the timeline keep up with the match, so that its result is shown when it ends.
    pub fn play_flat_out(&mut self) {
        self.click("Speed");
        self.click("Flat out");
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
