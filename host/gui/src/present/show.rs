//! A presentation while it is on the screen: its keys, its frame, and the match that is playing.

use std::collections::VecDeque;
use std::sync::Arc;

use agon_base::Result;
use agon_referee::Replay;
use agon_tournament::export::PublicNames;
use agon_tournament::store::Store;
use egui::{Align, Align2, Event, Key, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::paint;
use super::programme::{Programme, Step};
use super::slide::{Body, Slide};
use crate::model::preferences::NORMAL_SPEED;
use crate::shell::{Shell, Task};
use crate::viewer::Viewer;
use crate::{theme, widgets};

const SIDE_MARGIN: f32 = 24.0;
const HEADER_HEIGHT: f32 = 60.0;
const FOOTER_HEIGHT: f32 = 42.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Next,
    Skip,
    Back,
    Restart,
    Watch,
    Leave,
}

enum Playing {
    Loading(Task<Result<Replay>>),
    Match(Box<Viewer>),
    Failed,
}

pub struct Show {
    id: i64,
    programme: Programme,
    names: Arc<PublicNames>,
    index: usize,
    /// Matches that were asked for on the spot. The first is on show, and the step at `index`
    /// returns after the last.
    interlude: VecDeque<Step>,
    slide: Slide,
    on_offer: Vec<Step>,
    playing: Option<Playing>,
    speed: usize,
}

impl Show {
    pub fn new(id: i64, programme: Programme, names: Arc<PublicNames>) -> Self {
        Self {
            id,
            slide: Slide::of(&programme, &programme.steps[0]),
            programme,
            names,
            index: 0,
            interlude: VecDeque::new(),
            on_offer: Vec::new(),
            playing: None,
            speed: NORMAL_SPEED,
        }
    }

    /// Whether it was left between its first and last step, and `programme` has the same steps.
    pub fn can_continue_as(&self, programme: &Programme) -> bool {
        (1..programme.steps.len() - 1).contains(&self.index)
            && self.programme.steps == programme.steps
    }

    pub fn continue_from(&mut self, shell: &Shell, earlier: &Self) {
        (self.index, self.speed) = (earlier.index, earlier.speed);
        self.open_step(shell);
    }

    pub fn game(&self) -> &'static str {
        self.programme.table.rules.info.name
    }

    /// Returns false once the presenter leaves.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let whole = ui.max_rect();
        ui.painter().rect_filled(whole, 0, theme::of(ui).background);
        let inside = whole.shrink2(vec2(SIDE_MARGIN, 0.0));
        let (header, rest) = inside.split_top_bottom_at_y(inside.top() + HEADER_HEIGHT);
        let (body, footer) = rest.split_top_bottom_at_y(rest.bottom() - FOOTER_HEIGHT);

        // The footer is left out, so that narrowly missing a button reveals nothing.
        let click = click_on(ui, whole.with_max_y(footer.top()));
        let commands: Vec<Command> = take_commands(ui).into_iter().chain(click).collect();
        for &command in &commands {
            self.obey(shell, command);
        }
        self.take_in_replay(shell);

        self.body_ui(&mut ui.new_child(UiBuilder::new().id_salt("body").max_rect(body)));
        self.paint_header(ui, header);
        let from_right = Layout::right_to_left(Align::Center);
        let footer = UiBuilder::new().id_salt("footer").max_rect(footer).layout(from_right);
        let pressed = self.footer_ui(&mut ui.new_child(footer));
        if let Some(command) = pressed {
            self.obey(shell, command);
            ui.ctx().request_repaint();
        }
        !commands.contains(&Command::Leave) && pressed != Some(Command::Leave)
    }

    fn obey(&mut self, shell: &Shell, command: Command) {
        let last = self.programme.steps.len() - 1;
        let is_in_interlude = !self.interlude.is_empty();
        match (command, &mut self.playing) {
            // A second press must not pass over a match that has yet to appear.
            (Command::Next, Some(Playing::Loading(_))) => return,
            (Command::Next, Some(Playing::Match(viewer))) if !viewer.is_at_end() => {
                return viewer.go_to_end();
            }
            (Command::Next, _) if is_in_interlude => drop(self.interlude.pop_front()),
            (Command::Skip | Command::Back, _) if is_in_interlude => self.interlude.clear(),
            (Command::Next, _) => self.index = last.min(self.index + 1),
            (Command::Skip, _) => self.index = self.programme.skip_from(self.index),
            (Command::Back, _) => self.index = self.index.saturating_sub(1),
            (Command::Restart, _) => (self.index, self.interlude) = (0, VecDeque::new()),
            (Command::Watch, None) => self.interlude = self.on_offer.clone().into(),
            (Command::Watch | Command::Leave, _) => return,
        }
        self.open_step(shell);
    }

    fn open_step(&mut self, shell: &Shell) {
        let step = self.interlude.front().unwrap_or(&self.programme.steps[self.index]);
        self.slide = Slide::of(&self.programme, step);
        self.on_offer = self.programme.matches_on_offer(step);
        self.playing = None;
        if let Body::Match { number, .. } = self.slide.body {
            let (id, table, names) = (self.id, self.programme.table.clone(), self.names.clone());
            self.playing = Some(Playing::Loading(shell.compute(move |shell| {
                let mut replay = Store::of(&shell.engine)?.replay(id, number)?;
                names.rename_seats(&table, number, &mut replay);
                Ok(replay)
            })));
        }
    }

    fn take_in_replay(&mut self, shell: &Shell) {
        let Some(Playing::Loading(task)) = &self.playing else { return };
        let Some(replay) = task.take() else { return };
        self.playing = match replay.and_then(|replay| Viewer::stored(shell, replay, String::new()))
        {
            Ok(viewer) => Some(Playing::Match(Box::new(viewer))),
            // The reason may name a student's file, so it is not for the hall.
            Err(error) => {
                tracing::warn!("a match cannot be presented: {error}");
                Some(Playing::Failed)
            }
        };
    }

    fn body_ui(&mut self, ui: &mut Ui) {
        match &mut self.playing {
            None => paint::paint(ui, ui.max_rect(), &self.slide.body),
            Some(Playing::Loading(_)) => {}
            Some(Playing::Match(viewer)) => viewer.show_alone(ui, None, self.speed),
            Some(Playing::Failed) => widgets::empty_state(
                ui,
                "This match cannot be shown",
                "Its replay was not kept, or is damaged. Press Space to go on.",
            ),
        }
    }

    fn paint_header(&self, ui: &Ui, rect: Rect) {
        let news = match (&self.slide.body, &self.playing) {
            (Body::Match { verdict, .. }, Some(Playing::Match(viewer))) if viewer.is_at_end() => {
                verdict
            }
            _ => &self.slide.news,
        };
        let (palette, mut free) = (theme::of(ui), rect);
        for (words, anchor, size, color) in [
            (&self.slide.heading, Align2::LEFT_CENTER, 34.0, palette.text),
            (news, Align2::RIGHT_CENTER, 26.0, palette.accent_text),
        ] {
            let place = (anchor.pos_in_rect(&free), anchor);
            let width = free.width().min(0.7 * rect.width());
            let taken =
                widgets::fitted_text(ui.painter(), place, width, words, theme::strong(size), color);
            if !words.is_empty() {
                widgets::describe(ui, taken, ("header", size as u32), words);
            }
            free.min.x = taken.right() + SIDE_MARGIN;
        }
    }

    /// It counts no steps, since their number would tell how long a tie goes on.
    fn footer_ui(&mut self, ui: &mut Ui) -> Option<Command> {
        let is_last = self.interlude.is_empty() && self.index + 1 == self.programme.steps.len();
        let mut given = None;
        for (label, keys, command, is_offered) in [
            ("Leave", "Escape", Command::Leave, true),
            ("Next", "Space, Right, Page Down or a click", Command::Next, !is_last),
            ("Back", "Left, Page Up or a right click", Command::Back, self.index > 0),
        ] {
            let button = egui::Button::new(RichText::new(label).weak()).frame_when_inactive(false);
            if ui.add_enabled(is_offered, button).on_hover_text(keys).clicked() {
                given = Some(command);
            }
        }
        if !self.on_offer.is_empty() {
            let watch = egui::Button::new(RichText::new("Watch").weak()).frame_when_inactive(false);
            let hint = "W: play the outlined tie, or the newest place's best match";
            given = given.or(ui.add(watch).on_hover_text(hint).clicked().then_some(Command::Watch));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if let Some(Playing::Match(viewer)) = &mut self.playing {
                return viewer.controls_alone_ui(ui, &mut self.speed);
            }
            let words = match self.index {
                0 => "Space or a clicker goes on · F1 lists the keys",
                _ => &self.programme.table.spec.name,
            };
            ui.add(egui::Label::new(RichText::new(words).size(theme::LARGE).weak()).truncate());
        });
        given
    }
}

/// It is read from the pointer, since a scene may lie on a layer of its own.
fn click_on(ui: &Ui, slide: Rect) -> Option<Command> {
    let pointer = ui.input(|input| input.pointer.clone());
    if egui::Popup::is_any_open(ui.ctx()) || !slide.contains(pointer.interact_pos()?) {
        return None;
    }
    let next = pointer.primary_clicked().then_some(Command::Next);
    next.or(pointer.secondary_clicked().then_some(Command::Back))
}

/// Takes the keys out of the input, so that a match's timeline does not answer to them too.
fn take_commands(ui: &Ui) -> Vec<Command> {
    let mut commands = Vec::new();
    let has_open_menu = egui::Popup::is_any_open(ui.ctx());
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else {
                return true;
            };
            let command = match key {
                Key::Space | Key::Enter | Key::ArrowRight | Key::ArrowDown | Key::PageDown => {
                    Some(if modifiers.shift { Command::Skip } else { Command::Next })
                }
                Key::Backspace | Key::ArrowLeft | Key::ArrowUp | Key::PageUp => Some(Command::Back),
                Key::Home => Some(Command::Restart),
                Key::W => Some(Command::Watch),
                Key::Escape if !has_open_menu => Some(Command::Leave),
                Key::End => None,
                _ => return true,
            };
            // A key that is held a moment too long must not run on through the results.
            commands.extend(command.filter(|_| !repeat));
            false
        });
    });
    commands
}
