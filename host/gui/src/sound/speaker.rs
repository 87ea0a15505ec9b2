//! The switch for sound, and playing what a scene's playhead passes.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use agon_base::lock;
use egui::{Context, Id, Key, Ui};

use super::mixer::Mixer;
use super::output;
use super::voices::Cue;
use crate::theme;
use crate::widgets::{self, Icon};

/// A playhead that moves further in one frame is seeking or racing, which is silent.
const MOST_TURNS_HEARD: f64 = 8.0;
/// With no device, one is looked for no more often than this.
const RETRY_AFTER: Duration = Duration::from_secs(20);

/// The stretch of a match that has played since the last frame, in turns.
#[derive(Clone, Copy)]
pub struct Passed {
    from: f64,
    to: f64,
}

impl Passed {
    /// How many turns have begun in it.
    pub fn turns_begun(self) -> u32 {
        (self.to.ceil() - self.from.ceil()) as u32
    }

    /// Whether the turn on show has just got this far, from 0 to under 1.
    pub fn reaches(self, blend: f32) -> bool {
        (self.from..self.to).contains(&(self.to.ceil() - 1.0 + f64::from(blend)))
    }
}

/// It is in egui's memory while sound is on, so that any stage can reach it.
#[derive(Default)]
struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// It ends when the mixer is idle, or with the time at which it found no device.
    thread: Option<JoinHandle<Option<Instant>>>,
    failed_at: Option<Instant>,
}

type Shared = Arc<Mutex<Speaker>>;

fn slot() -> Id {
    Id::unique("speaker")
}

impl Speaker {
    fn play(&mut self, cues: Vec<Cue>) {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.failed_at = thread.join().unwrap_or_else(|_| Some(Instant::now()));
            lock(&self.mixer).hush();
        }
        if cues.is_empty() || self.failed_at.is_some_and(|at| at.elapsed() < RETRY_AFTER) {
            return;
        }
        for cue in cues {
            lock(&self.mixer).play(cue);
        }
        if self.thread.is_none() {
            let mixer = self.mixer.clone();
            let play = move || output::play(&mixer).err().map(|why| give_up(&why));
            match std::thread::Builder::new().name("sound".to_owned()).spawn(play) {
                Ok(thread) => self.thread = Some(thread),
                Err(why) => self.failed_at = Some(give_up(&why.to_string())),
            }
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        lock(&self.mixer).hush();
    }
}

fn give_up(why: &str) -> Instant {
    tracing::info!("there is no sound: {why}");
    Instant::now()
}

/// Call it in every frame. The key M flips the setting.
pub fn use_setting(context: &Context, is_on: &mut bool) {
    let is_pressed = context.input(|input| input.modifiers.is_none() && input.key_pressed(Key::M));
    *is_on ^= is_pressed && !context.text_edit_focused();
    context.data_mut(|data| {
        if *is_on {
            data.get_temp_mut_or_default::<Shared>(slot());
        } else {
            data.remove::<Shared>(slot());
        }
    });
}

pub fn switch_ui(ui: &mut Ui, is_on: &mut bool) {
    let (icon, label) = if *is_on {
        (Icon::Sound, "Turn sound off (M)")
    } else {
        (Icon::Muted, "Turn sound on (M)")
    };
    *is_on ^= widgets::icon_button(ui, icon, theme::CONTROL_HEIGHT, label).clicked();
}

/// Plays the `cues` for what the playhead of the stage in `ui` has passed on its way to `position`.
pub fn follow(ui: &Ui, position: f64, cues: impl FnOnce(Passed) -> Vec<Cue>) {
    let Some(speaker) = ui.data(|data| data.get_temp::<Shared>(slot())) else { return };
    let id = ui.scope_id().with("heard until");
    let from = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, position), position));
    if from < position && position - from <= MOST_TURNS_HEARD {
        lock(&speaker).play(cues(Passed { from, to: position }));
    }
}
