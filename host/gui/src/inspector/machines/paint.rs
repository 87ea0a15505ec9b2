//! Paints a laid-out diagram in the window's colours.

use agon_abi::record::CurrentState;
use agon_workbench::diagram::{Graph, LABEL_SIZE, Layout, NAME_SIZE, STATE_CORNER};
use egui::emath::TSTransform;
use egui::{
    Align2, Color32, Pos2, Rect, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::theme;

/// A diagram that would be smaller than this scrolls instead, and follows its current state.
const LEAST_SCALE: f32 = 0.8;

pub struct Picture<'a> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
    pub state: Option<&'a CurrentState>,
}

fn point(at: kurbo::Point) -> Pos2 {
    pos2(at.x as f32, at.y as f32)
}

fn rect(place: kurbo::Rect) -> Rect {
    Rect::from_min_size(point(place.origin()), vec2(place.width() as f32, place.height() as f32))
}

impl Picture<'_> {
    pub fn show(&self, ui: &mut Ui, room: Vec2, most_scale: f32) {
        let size = rect(self.layout.size.to_rect()).size();
        // Each size of a font takes room of its own in the atlas, so there are few scales.
        let fitting = ((room / size).min_elem() * 20.0).floor() / 20.0;
        let scale = fitting.clamp(LEAST_SCALE, most_scale);
        let area = ScrollArea::both().id_salt("diagram").max_width(room.x).max_height(room.y);
        area.min_scrolled_height(room.y).show(ui, |ui| {
            let wanted = vec2((size.x * scale).max(ui.available_width()), size.y * scale);
            let (whole, response) = ui.allocate_exact_size(wanted, Sense::hover());
            response.widget_info(|| {
                let name = self.current().map_or("no state", |at| &self.graph.nodes[at].name);
                let words = format!("Diagram of {}, in {name}", self.graph.name);
                WidgetInfo::labeled(Role::Image, true, words)
            });
            let corner = Rect::from_center_size(whole.center(), size * scale).min.round();
            let to_screen = TSTransform::new(corner.to_vec2(), scale);
            let followed = ui.data_mut(|data| {
                std::mem::replace(data.get_temp_mut_or_default(response.id), self.current())
            });
            if let Some(current) = self.current().filter(|&current| followed != Some(current)) {
                let state = to_screen * rect(self.layout.states[current]);
                ui.scroll_to_rect(state, Some(egui::Align::Center));
            }
            let pointer = response.hover_pos().map(|pointer| to_screen.inverse() * pointer);
            self.paint(
                ui,
                to_screen,
                &pointer.map(|at| self.transitions_at(at)).unwrap_or_default(),
            );
        });
    }

    fn current(&self) -> Option<usize> {
        self.state.map(|state| state.state as usize).filter(|&at| at < self.graph.nodes.len())
    }

    /// The transitions under the pointer, or those that leave the state under it.
    fn transitions_at(&self, pointer: Pos2) -> Vec<usize> {
        let is_under = |place: &kurbo::Rect| rect(*place).contains(pointer);
        if let Some(node) = self.layout.states.iter().position(is_under) {
            let edges = &self.graph.edges;
            return (0..edges.len()).filter(|&edge| edges[edge].from == node).collect();
        }
        let lines = self.layout.labels.iter().filter(|line| is_under(&line.place));
        lines.map(|line| line.transition).collect()
    }

    fn paint(&self, ui: &Ui, to_screen: TSTransform, hovered: &[usize]) {
        let (palette, painter) = (theme::of(ui), ui.painter());
        let via = self.state.and_then(|state| state.via).map(|via| via as usize);
        for (node, frame) in self.layout.frames.iter().enumerate() {
            let Some(frame) = frame else { continue };
            let edge = if self.is_active(node) {
                palette.accent.gamma_multiply(0.5)
            } else {
                palette.border
            };
            let (place, fill) = (to_screen * rect(*frame), palette.background.gamma_multiply(0.5));
            painter.rect(place, STATE_CORNER as f32, fill, (1.0, edge), StrokeKind::Inside);
        }
        for arrow in &self.layout.arrows {
            let stroke = if via.is_some_and(|via| arrow.transitions.contains(&via)) {
                Stroke::new(1.8, palette.accent)
            } else if arrow.transitions.iter().any(|transition| hovered.contains(transition)) {
                Stroke::new(1.5, palette.text)
            } else {
                Stroke::new(1.0, palette.border.lerp_to_gamma(palette.weak, 0.7))
            };
            let on_screen = |at: &kurbo::Point| to_screen * point(*at);
            let head = arrow.head().iter().map(on_screen).collect();
            painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
            painter.line(arrow.points.iter().map(on_screen).collect(), stroke);
            if arrow.transitions.is_empty() {
                painter.circle_filled(on_screen(&arrow.points[0]), 3.0, stroke.color);
            }
        }
        for node in 0..self.graph.nodes.len() {
            self.paint_state(ui, to_screen, node);
        }
        for line in &self.layout.labels {
            let place = to_screen * rect(line.place);
            let color = match line.transition {
                transition if Some(transition) == via => palette.accent_text,
                transition if hovered.contains(&transition) => palette.text,
                _ => palette.weak,
            };
            if ui.is_rect_visible(place) {
                let font = theme::font(LABEL_SIZE as f32 * to_screen.scaling);
                painter.text(place.left_center(), Align2::LEFT_CENTER, &line.text, font, color);
            }
        }
    }

    fn is_active(&self, node: usize) -> bool {
        self.current().is_some_and(|current| self.graph.contains(node, current))
    }

    /// Its outline has the colour that the timeline's band gives it.
    fn paint_state(&self, ui: &Ui, to_screen: TSTransform, index: usize) {
        let (palette, node) = (theme::of(ui), &self.graph.nodes[index]);
        let (fill, edge, ink) = match node.color {
            None => (Color32::TRANSPARENT, palette.border, palette.weak),
            Some(_) if self.current() == Some(index) => {
                (palette.accent, palette.accent, palette.on_color)
            }
            Some(_) if self.is_active(index) => {
                (palette.raised, palette.accent, palette.accent_text)
            }
            Some(color) => (palette.raised, theme::state_color(color), palette.text),
        };
        let place = to_screen * rect(self.layout.states[index]);
        let corner = STATE_CORNER as f32 * to_screen.scaling;
        ui.painter().rect(place, corner, fill, (1.0, edge), StrokeKind::Inside);
        let font = theme::font(NAME_SIZE as f32 * to_screen.scaling);
        ui.painter().text(place.center(), Align2::CENTER_CENTER, &node.name, font, ink);
    }
}
