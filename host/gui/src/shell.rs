//! What every view can reach: the engine, the roster, background work and notices.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use agon_base::{Cancel, Error, Result, catch_panic, lock, text};
use agon_engine::roster::{Roster, Watcher};
use agon_engine::{Engine, Wake};
use agon_referee::Replay;

use crate::model::setup::MatchSetup;

/// Something for the window as a whole to do in its next frame.
pub enum Request {
    Notice(String),
    Problem(String),
    /// Shows a finished match in the Arena. The text says where it is from.
    Watch(Box<Replay>, String),
    /// Seats the agent of this game and qualified name in the Arena.
    Seat(&'static str, String),
    /// Plays a match of this game in the Arena, which keeps its seats but not its settings.
    PlayOnce(&'static str, MatchSetup),
    /// Makes this the Arena's set-up for the game, and plays it.
    SetUp(&'static str, MatchSetup),
    ShowAgents,
    /// Opens the Workbench's form for a new agent, on this game if one is given.
    NewAgent(Option<&'static str>),
    Help(HelpTopic),
    /// Opens the dialog that presents this stored tournament.
    Present(i64),
    /// Gives the form for a new tournament a course site's download, or a roster.
    Class(PathBuf),
    Sheet(Box<dyn Sheet>),
    /// Asks for a typed path, over any sheet that is open.
    Prompt(Box<dyn Sheet>),
}

#[derive(Clone, Copy)]
pub enum HelpTopic {
    /// Of the game on show.
    Rules,
    /// The keys of a presentation.
    Presenting,
    FirstAgent,
}

/// A dialog over whichever tab is open, such as the one that shows a saved game.
pub trait Sheet: Send {
    /// Returns false once it is closed.
    fn show(&mut self, ui: &egui::Ui, shell: &Shell) -> bool;
}

/// How the user is asked for a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialogs {
    System,
    /// Always ask inside the window.
    Typed,
}

/// Tells work on another thread to stop, when it is dropped.
#[derive(Default)]
pub struct Stop(Cancel);

impl Stop {
    pub fn flag(&self) -> Cancel {
        self.0.clone()
    }
}

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A value that another thread will provide. The window is woken when it does.
pub struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Task<T> {
    /// The value, once. A later one replaces one that was not taken.
    pub fn take(&self) -> Option<T> {
        lock(&self.0).take()
    }

    pub fn put(&self, shell: &Shell, value: T) {
        *lock(&self.0) = Some(value);
        (shell.wake)();
    }
}

/// A file's name, fit to show.
pub fn name_of(path: &Path) -> String {
    text::one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 80)
}

/// Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Shell {
    pub engine: Engine,
    pub wake: Wake,
    pub watcher: Arc<Watcher>,
    pub dialogs: Dialogs,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Shell {
    pub fn new(context: &egui::Context, engine: Engine, dialogs: Dialogs) -> Self {
        let context = context.clone();
        let wake: Wake = Arc::new(move || context.request_repaint());
        let watcher = Arc::new(Watcher::start(&engine, wake.clone()));
        Self { engine, wake, watcher, dialogs, requests: Arc::default() }
    }

    /// `None` until the first scan is done, or for good if no agent can run.
    pub fn roster(&self) -> Option<Arc<Roster>> {
        self.watcher.roster()
    }

    pub fn request(&self, request: Request) {
        lock(&self.requests).push(request);
        (self.wake)();
    }

    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut lock(&self.requests))
    }

    /// Does slow work off the frame loop, and shows its error if it fails.
    pub fn spawn(&self, work: impl FnOnce(&Self) -> Result<()> + Send + 'static) {
        self.in_background(work, |shell, outcome| {
            if let Err(error) = outcome {
                shell.request(Request::Problem(error.to_string()));
            }
        });
    }

    /// Works out a value off the frame loop. The task always ends, whatever befalls the work.
    pub fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Task<Result<T>> {
        let task = Task::default();
        let result = task.clone();
        self.in_background(work, move |shell, outcome| result.put(shell, outcome));
        task
    }

    /// `report` gets an error if the work panics, or has no thread to run on.
    fn in_background<T>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
        report: impl Fn(&Self, Result<T>) + Clone + Send + 'static,
    ) {
        let (shell, report_there) = (self.clone(), report.clone());
        let thread = std::thread::Builder::new().name("window-task".to_owned());
        if let Err(error) = thread.spawn(move || report_there(&shell, catch_panic(|| work(&shell))))
        {
            report(self, Err(Error::Host(format!("cannot start a thread: {error}"))));
        }
    }

    /// Shows a folder in the system's file manager.
    pub fn reveal(&self, folder: PathBuf) {
        self.spawn(move |_| {
            let opened = open::that(&folder);
            opened.map_err(|_| Error::file(&folder, "no file manager could show it"))
        });
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use agon_engine::Options;

    use super::*;

    #[test]
    fn a_panic_in_background_work_is_its_result() {
        let nowhere = PathBuf::from("/nonexistent");
        let options = Options::new(nowhere.clone(), agon_builtin::catalog(), &[]);
        let engine = Engine::new(Options { program: nowhere, ..options });
        let shell = Shell::new(&egui::Context::default(), engine, Dialogs::Typed);
        let task = shell.compute(|_| -> Result<()> { panic!("a slip") });
        let outcome = (0..6000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            task.take()
        });
        assert!(outcome.expect("the task ends").unwrap_err().to_string().contains("a slip"));
    }
}
