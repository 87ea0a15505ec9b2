//! Agon's window. It draws only replays and tables, and its frame loop waits for nothing.

mod agents;
mod app;
mod arena;
mod consent;
mod dialog;
mod forms;
mod game_picker;
mod help;
mod inspector;
mod machine;
mod model;
mod open_file;
mod present;
pub mod render;
mod result_card;
mod scenes;
mod shell;
mod sound;
mod theme;
mod tournaments;
mod viewer;
mod widgets;
mod workbench;

use std::path::Path;

use agon_engine::Engine;
use agon_referee::Replay;

pub use app::App;
use model::preferences;
pub use shell::Dialogs;

const ICON: &[u8] = include_bytes!("../../../packaging/agon.png");

/// Opens the window, on a replay and its file or else on a new match, and returns when it is closed.
pub fn run(engine: Engine, replay: Option<(Replay, &Path)>) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(ICON).map_err(|error| error.to_string())?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Agon")
        .with_app_id("agon")
        .with_icon(icon)
        .with_inner_size(preferences::Preferences::load(engine.home()).window_size)
        .with_min_inner_size(preferences::SMALLEST_WINDOW)
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        Ok(Box::new(App::new(&context.egui_ctx, engine, replay, Dialogs::System)))
    });
    eframe::run_native("Agon", options, create).map_err(|error| error.to_string())
}

/// For when Agon was started with nowhere to print, and its window cannot open.
pub fn show_failure(text: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("Agon").set_description(text).show();
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
