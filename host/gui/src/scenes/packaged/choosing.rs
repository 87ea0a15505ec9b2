//! A person's move: by the places that the game offers to click, or by a button.

use agon_base::text;
use agon_games::package::frame::{Click, Frame};
use egui::emath::TSTransform;
use egui::{
    Button, CursorIcon, Key, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo,
    vec2,
};

use super::drawing::place_rect;
use crate::theme;

const GAP: f32 = 6.0;
pub const ROW_HEIGHT: f32 = theme::CONTROL_HEIGHT + GAP;
pub const MOST_IN_A_ROW: usize = 6;
const WIDEST_BUTTON: f32 = 170.0;

#[derive(Default)]
pub struct Choosing {
    /// The turn on show and the seat, while a person's move is wanted.
    awaited: Option<(u32, usize)>,
    /// The places that have been clicked so far for it.
    path: Vec<[f32; 4]>,
}

fn name_of(frame: &Frame, index: u32) -> String {
    text::one_line(frame.moves.get(index as usize).map_or("", String::as_str), 120)
}

impl Choosing {
    pub fn follow(&mut self, awaited: Option<(u32, usize)>) {
        if self.awaited != awaited {
            *self = Self { awaited, path: Vec::new() };
        }
    }

    fn still_open<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = &'a Click> {
        frame.clicks.iter().filter(|click| click.places.starts_with(&self.path))
    }

    /// The moves that have no place to click, or those that the clicks so far leave to choose among.
    pub fn buttons(&self, frame: &Frame) -> Vec<u32> {
        if self.awaited.is_none() {
            return Vec::new();
        } else if !self.path.is_empty() {
            let whole = self.still_open(frame).filter(|click| click.places == self.path);
            return whole.map(|click| click.index).collect();
        }
        let mut has_place = vec![false; frame.moves.len()];
        for click in frame.clicks.iter().filter(|_| !frame.shapes.is_empty()) {
            has_place[click.index as usize] = true;
        }
        (0..frame.moves.len() as u32).filter(|&index| !has_place[index as usize]).collect()
    }

    /// Marks where to click next. Escape, or a click anywhere else, begins the move again.
    pub fn places_ui(
        &mut self,
        ui: &Ui,
        room: Rect,
        frame: &Frame,
        to_screen: TSTransform,
    ) -> Option<u32> {
        self.awaited.filter(|_| !frame.shapes.is_empty())?;
        let (accent, corners) = (theme::of(ui).accent, 0.1 * to_screen.scaling);
        let elsewhere = ui.interact(room, ui.scope_id().with("elsewhere"), Sense::CLICK);
        for &place in &self.path {
            let rect = to_screen * place_rect(place);
            ui.painter().rect_stroke(rect, corners, (3.0, accent), StrokeKind::Inside);
        }
        let mut next: Vec<([f32; 4], u32)> = Vec::new();
        for click in self.still_open(frame) {
            let place = click.places.get(self.path.len());
            let place = place.filter(|&place| next.iter().all(|(known, _)| known != place));
            next.extend(place.map(|&place| (place, click.index)));
        }
        let mut clicked = None;
        for (number, (place, index)) in next.into_iter().enumerate() {
            let rect = to_screen * place_rect(place);
            let response = ui.interact(rect, ui.scope_id().with(("place", number)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name_of(frame, index)));
            let is_aimed_at = response.hovered() || response.has_focus();
            let (fill, width) = if is_aimed_at { (0.3, 3.0) } else { (0.1, 2.0) };
            let fill = accent.gamma_multiply(fill);
            ui.painter().rect(rect.shrink(1.0), corners, fill, (width, accent), StrokeKind::Middle);
            clicked = clicked
                .or(response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(place));
        }
        if elsewhere.clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.path.clear();
        }
        self.path.push(clicked?);
        let mut open = self.still_open(frame);
        let first = open.next()?;
        let is_decided = open.all(|other| other.index == first.index) && first.places == self.path;
        is_decided.then_some(first.index)
    }
}

fn button(ui: &Ui, frame: &Frame, index: u32) -> Button<'static> {
    Button::new(name_of(frame, index)).truncate().stroke((1.0, theme::of(ui).accent))
}

pub fn row_ui(ui: &mut Ui, row: Rect, frame: &Frame, moves: &[u32]) -> Option<u32> {
    let step = ((row.width() + GAP) / moves.len().max(1) as f32).min(WIDEST_BUTTON);
    let left = (row.width() + GAP - step * moves.len() as f32) / 2.0;
    let mut ui = ui.new_child(UiBuilder::new().id_salt("moves").max_rect(row));
    let mut chosen = None;
    for (place, &index) in moves.iter().enumerate() {
        let corner = row.left_top() + vec2(left + step * place as f32, GAP);
        let rect = Rect::from_min_size(corner, vec2(step - GAP, theme::CONTROL_HEIGHT));
        chosen = chosen.or(ui.put(rect, button(&ui, frame, index)).clicked().then_some(index));
    }
    chosen
}

pub fn list_ui(ui: &mut Ui, list: Rect, frame: &Frame, moves: &[u32]) -> Option<u32> {
    let mut ui = ui.new_child(UiBuilder::new().id_salt("moves").max_rect(list));
    ui.spacing_mut().item_spacing.y = 3.0;
    let (height, mut chosen) = (theme::CONTROL_HEIGHT, None);
    ScrollArea::vertical().auto_shrink(false).show_rows(
        &mut ui,
        height,
        moves.len(),
        |ui, rows| {
            for &index in &moves[rows] {
                let response =
                    ui.add_sized([ui.available_width(), height], button(ui, frame, index));
                chosen = chosen.or(response.clicked().then_some(index));
            }
        },
    );
    chosen
}
