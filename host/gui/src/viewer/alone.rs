//! A match with nothing around it but its score, for focus mode and for presenting. Nothing here
//! looks past the playhead: there is no track, no length, and no plot.

use agon_base::text;
use agon_referee::{Replay, Side};
use egui::{Align2, Key, Rect, RichText, Ui, UiBuilder, vec2};

use super::{Viewer, stage, timeline};
use crate::scenes::View;
use crate::shell::Shell;
use crate::{theme, widgets};

const DUEL_HEIGHT: f32 = 42.0;
const MELEE_WIDTH: std::ops::RangeInclusive<f32> = 220.0..=340.0;
const TALLEST_ROW: f32 = 40.0;
const GAP: f32 = 10.0;

impl Viewer {
    pub fn is_at_end(&self) -> bool {
        self.playhead.is_at_end(&self.reader)
    }

    pub fn go_to_end(&mut self) {
        (self.start_at, self.playhead.was_moved) = (Some(u32::MAX), false);
    }

    /// Fills the room that is left with the scene and the scores. With no `shell`, the scene has no
    /// controls of its own.
    pub fn show_alone(&mut self, ui: &mut Ui, shell: Option<&Shell>, speed: usize) {
        let awaited = self.advance(ui, speed);
        let (person, is_at_end) = (self.person(), self.is_at_end());
        let so_far =
            self.so_far.get_or_insert_with(|| Replay::new(self.reader.replay.spec.clone()));
        so_far.catch_up(&self.reader.replay);
        if !is_at_end {
            forget_after(so_far, self.reader.turn());
        }
        let [before, now] = self.reader.states();
        let view = View {
            before,
            now,
            turn: self.reader.turn(),
            blend: self.playhead.blend(),
            replay: so_far,
            person: awaited.or(person),
            has_secrets: self.scene.has_secrets(),
            awaited,
            inspected: self.inspector.focus.seat,
            shell,
        };
        let room = paint_scores(ui, ui.available_rect_before_wrap(), &view);
        let mut stage_ui = ui.new_child(UiBuilder::new().id_salt("alone").max_rect(room));
        let action = stage::show(&mut stage_ui, &mut *self.scene, &view);
        if let (Some(action), Some(live), Some(_)) = (action, &self.live, awaited) {
            live.answer(action, self.turns_wanted(ui, speed));
            self.playhead.playing = true;
        }
    }

    /// The timeline's buttons and the turn on show, with keys for pausing and for the speed.
    pub fn controls_alone_ui(&mut self, ui: &mut Ui, speed: &mut usize) {
        let is_pressed = |key| ui.input(|input| input.key_pressed(key) && !input.modifiers.command);
        if is_pressed(Key::P) {
            self.playhead.toggle(&self.reader);
        }
        let faster = is_pressed(Key::Plus) || is_pressed(Key::Equals);
        *speed = timeline::changed_speed(
            *speed,
            isize::from(faster) - isize::from(is_pressed(Key::Minus)),
        );
        self.playhead.buttons_ui(ui, &self.reader, speed);
        let turn = text::thousands(self.playhead.turn().into());
        let place = format!("{} {turn}", widgets::capitalised(self.rules.info.turn_name));
        ui.add(egui::Label::new(RichText::new(place).weak()).truncate());
    }
}

/// Leaves the outcome as it stood while the match was still being played.
fn forget_after(replay: &mut Replay, turn: u32) {
    let outcome = &mut replay.outcome;
    outcome.turns = turn;
    outcome.digest.clear();
    for seat in &mut outcome.seats {
        (seat.score, seat.rank) = (0.0, 0);
        seat.fault.take_if(|fault| fault.turn > turn);
        seat.warnings.retain(|warning| warning.turn <= turn);
    }
}

/// Two sides stand above the scene, and more beside it. Returns the room that is left for it.
fn paint_scores(ui: &Ui, room: Rect, view: &View) -> Rect {
    let sides = view.replay.spec.sides();
    if let [left, right] = &sides[..] {
        let (top, rest) = room.split_top_bottom_at_y(room.top() + DUEL_HEIGHT);
        let (first, second) = top.with_max_y(top.bottom() - 6.0).split_left_right_at_fraction(0.5);
        paint_side(ui, first.with_max_x(first.right() - GAP / 2.0), view, left);
        paint_side(ui, second.with_min_x(second.left() + GAP / 2.0), view, right);
        return rest;
    }
    let width = (room.width() * 0.25).clamp(*MELEE_WIDTH.start(), *MELEE_WIDTH.end());
    let (rest, column) = room.split_left_right_at_x(room.right() - width);
    let height = (column.height() / sides.len() as f32).min(TALLEST_ROW);
    for (index, side) in sides.iter().enumerate() {
        let corner = column.min + vec2(GAP, index as f32 * height);
        paint_side(ui, Rect::from_min_size(corner, vec2(width - GAP, height - 3.0)), view, side);
    }
    rest
}

fn paint_side(ui: &Ui, rect: Rect, view: &View, side: &Side) {
    let (palette, painter, seat) = (theme::of(ui), ui.painter(), side.seats.start);
    let outcome = &view.replay.outcome.seats[seat];
    let score: f64 = side.seats.clone().map(|seat| view.now.score(seat)).sum();
    let figure = match &outcome.fault {
        Some(fault) if !side.is_team => fault.kind.to_string(),
        _ if score.fract() == 0.0 => format!("{:.0}", score + 0.0),
        _ => text::score(score),
    };
    let (fill, ink) = match outcome.rank {
        1 => (palette.accent, palette.on_color),
        _ => (palette.panel, palette.text),
    };
    painter.rect_filled(rect, theme::RADIUS, fill);
    widgets::side_badge(ui, rect.left_center() + vec2(15.0, 0.0), seat, view.side(seat));
    let size = (rect.height() * 0.62).min(rect.width() / 12.0).round().max(8.0);
    let end = (rect.right_center() - vec2(GAP, 0.0), Align2::RIGHT_CENTER);
    let taken =
        widgets::cut_text(painter, end, rect.width() / 3.0, &figure, theme::font(size), ink);
    let start = rect.left_center() + vec2(31.0, 0.0);
    let (place, width) = ((start, Align2::LEFT_CENTER), taken.left() - start.x - GAP);
    widgets::fitted_text(painter, place, width, side.label, theme::strong(size), ink);
    widgets::describe(ui, rect, ("score", seat), &format!("Score of {}: {figure}", side.label));
}
