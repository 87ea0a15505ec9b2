//! The timeline that every game shares: play, pause, step, scrub and speed.

use agon_base::text;
use agon_referee::Rules;
use egui::{Align2, Event, Key, Rangef, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::history::History;
use super::replay_reader::ReplayReader;
use crate::model::preferences::NORMAL_SPEED;
use crate::theme;
use crate::widgets::{self, Icon};

const SPEEDS: [(f64, &str); 9] = [
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
    (16.0, "16×"),
    (64.0, "64×"),
    (f64::INFINITY, "Flat out"),
];

/// A frame that took longer than this was a pause, not time to catch up on.
const LONGEST_FRAME: f32 = 0.1;

/// Where the turns lie across the track, and across whatever is lined up with it.
#[derive(Clone, Copy)]
pub struct Axis {
    pub span: Rangef,
    turns: f64,
}

impl Axis {
    pub fn across(row: Rect, reader: &ReplayReader) -> Self {
        let turns = reader.replay.outcome.turns.max(reader.len()).max(1).into();
        let width = (row.width() - 16.0).max(1.0);
        Self { span: Rangef::new(row.left() + 8.0, row.left() + 8.0 + width), turns }
    }

    pub fn x_of(self, turn: f64) -> f32 {
        self.span.min + self.span.span() * (turn / self.turns) as f32
    }

    pub fn position_at(self, x: f32) -> f64 {
        f64::from(((x - self.span.min) / self.span.span()).clamp(0.0, 1.0)) * self.turns
    }

    pub fn turns_per_pixel(self) -> f64 {
        self.turns / f64::from(self.span.span())
    }
}

#[derive(Default)]
pub struct Playhead {
    /// In turns. At 2.25, turn 3 is a quarter played.
    pub position: f64,
    pub playing: bool,
    /// Set when the user steps or seeks.
    pub was_moved: bool,
}

impl Playhead {
    pub fn turn(&self) -> u32 {
        self.position.ceil() as u32
    }

    /// How much of [`turn`](Self::turn) has been played, above 0 and up to 1.
    pub fn blend(&self) -> f32 {
        (1.0 + self.position - self.position.ceil()) as f32
    }

    pub fn advance(&mut self, ui: &Ui, reader: &ReplayReader, turns_per_second: f64, speed: usize) {
        let end = f64::from(reader.len());
        if self.playing && self.position < end {
            self.position = end.min(self.position + turns_in_frame(ui, turns_per_second, speed));
            ui.ctx().request_repaint();
        }
        self.playing &= !self.is_at_end(reader);
    }

    pub fn is_at_end(&self, reader: &ReplayReader) -> bool {
        reader.replay.outcome.is_final()
            && reader.is_caught_up()
            && self.position >= f64::from(reader.len())
    }

    pub fn toggle(&mut self, reader: &ReplayReader) {
        if self.is_at_end(reader) {
            self.position = 0.0;
        }
        self.playing ^= true;
        if !self.playing {
            self.position = self.position.ceil();
        }
    }

    fn go_to(&mut self, reader: &ReplayReader, turn: i64) {
        self.position = turn.clamp(0, reader.len().into()) as f64;
        self.was_moved = true;
    }

    /// Goes to where a row of the timeline is pressed.
    pub fn follow_pointer(&mut self, row: &Response, axis: Axis, reader: &ReplayReader) {
        if let Some(pointer) = row.interact_pointer_pos() {
            self.go_to(reader, axis.position_at(pointer.x).round() as i64);
            row.ctx.request_repaint();
        }
    }

    fn step(&mut self, reader: &ReplayReader, turns: i64) {
        self.playing = false;
        self.go_to(reader, i64::from(self.turn()) + turns);
    }

    /// Space plays and pauses, the arrows step (by ten with Shift), and Home and End jump.
    pub fn handle_keys(&mut self, ui: &Ui, reader: &ReplayReader) {
        // A focused control has its own use for these keys.
        if ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some()) {
            return;
        }
        let presses = |key| ui.input(|input| input.num_presses(key)) as i64;
        // Shift is read from each press, since it may be up again by the end of a slow frame.
        let stride = |event: &Event, wanted: Key| match event {
            Event::Key { key, pressed: true, modifiers, .. } if *key == wanted => {
                if modifiers.shift { 10 } else { 1 }
            }
            _ => 0,
        };
        let steps =
            |key| ui.input(|input| input.events.iter().map(|it| stride(it, key)).sum::<i64>());
        let whole = i64::from(reader.len());
        let turns = steps(Key::ArrowRight) - steps(Key::ArrowLeft)
            + whole * (presses(Key::End) - presses(Key::Home));
        if turns != 0 {
            self.step(reader, turns);
        }
        if presses(Key::Space) % 2 == 1 {
            self.toggle(reader);
        }
    }

    pub fn controls_ui(
        &mut self,
        ui: &mut Ui,
        rules: &Rules,
        reader: &ReplayReader,
        speed: &mut usize,
    ) {
        self.buttons_ui(ui, reader, speed);
        let (first, rest) = rules.info.turn_name.split_at(1);
        let [turn, turns] =
            [self.turn(), reader.replay.outcome.turns].map(|it| text::thousands(it.into()));
        let place = format!("{}{rest} {turn} / {turns}", first.to_uppercase());
        ui.add(
            egui::Label::new(egui::RichText::new(place).size(theme::SMALL + 0.5).weak()).truncate(),
        );
    }

    pub fn buttons_ui(&mut self, ui: &mut Ui, reader: &ReplayReader, speed: &mut usize) {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::icon_button(ui, Icon::StepBack, 32.0, "Step back").clicked() {
            self.step(reader, -1);
        }
        let (icon, label) =
            if self.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Resume") };
        if widgets::icon_button(ui, icon, 32.0, label).clicked() {
            self.toggle(reader);
        }
        if widgets::icon_button(ui, Icon::StepForward, 32.0, "Step forward").clicked() {
            self.step(reader, 1);
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.add_space(6.0);
        if let Some(picked) =
            widgets::choice(ui, "Speed", 72.0, speed_of(*speed).1, &SPEEDS.map(|it| it.1))
        {
            *speed = picked;
        }
    }

    pub fn track_ui(&mut self, ui: &mut Ui, reader: &ReplayReader, history: &History) {
        // It takes no focus, so that the keys go on working after a click.
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo {
            value: Some(self.turn().into()),
            ..WidgetInfo::labeled(Role::Slider, true, "Timeline")
        });
        let axis = Axis::across(rect, reader);
        let rail =
            Rect::from_x_y_ranges(axis.span, Rangef::point(rect.center().y + 6.0).expand(2.5));
        self.follow_pointer(&response, axis, reader);

        let (palette, painter) = (theme::of(ui), ui.painter());
        let x_of = |turn: f64| axis.x_of(turn);
        let mut hovered = None;
        let mut mark = |x: f32, label: &str| {
            if response.hover_pos().is_some_and(|pointer| (pointer.x - x).abs() < 4.0) {
                hovered = Some(label.to_owned());
            }
        };
        let mut last_x = f32::MIN;
        for it in &reader.marks {
            let x = x_of(it.turn.into());
            if x - last_x >= 3.0 {
                let color = it
                    .seat
                    .map_or(palette.weak, |seat| palette.seat(reader.replay.spec.side_of(seat)));
                painter.rect_filled(
                    Rect::from_center_size(pos2(x, rail.top() - 10.0), vec2(2.0, 8.0)),
                    1,
                    color,
                );
                mark(x, it.label);
                last_x = x;
            }
        }
        for fault in reader.replay.outcome.seats.iter().filter_map(|seat| seat.fault.as_ref()) {
            let center = pos2(x_of(fault.turn.into()), rail.top() - 11.0);
            painter.circle_filled(center, 7.0, palette.bad);
            painter.text(center, Align2::CENTER_CENTER, "!", theme::strong(11.0), palette.on_color);
            mark(center.x, &fault.message);
        }
        widgets::bar(painter, rail, 1.0, palette.border);
        widgets::bar(painter, rail, (self.position / axis.turns) as f32, palette.accent);
        for round in history.rounds_apart(axis.turns_per_pixel()) {
            let x = x_of(round.turns_before.into());
            painter.vline(x, rail.y_range().expand(4.0), (1.5, palette.weak));
            mark(x, &format!("{} {} begins", history.plotted().round, round.number));
        }
        painter.circle_filled(pos2(x_of(self.position), rail.center().y), 7.5, palette.accent);
        if let Some(label) = hovered {
            response.on_hover_text_at_pointer(label);
        }
    }
}

/// How far the playhead moves in this frame.
pub fn turns_in_frame(ui: &Ui, turns_per_second: f64, speed: usize) -> f64 {
    let seconds = f64::from(ui.input(|input| input.stable_dt).clamp(1e-4, LONGEST_FRAME));
    seconds * turns_per_second * speed_of(speed).0
}

/// The speed that is this many steps faster, as far as there is one.
pub fn changed_speed(speed: usize, steps: isize) -> usize {
    speed.saturating_add_signed(steps).min(SPEEDS.len() - 1)
}

fn speed_of(index: usize) -> (f64, &'static str) {
    *SPEEDS.get(index).unwrap_or(&SPEEDS[NORMAL_SPEED])
}
