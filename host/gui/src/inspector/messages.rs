//! What a seat saw and answered, as trees that fold.

use agon_base::{Result, text};
use agon_builtin::messages::{Exchange, Tree};
use agon_referee::Rules;
use egui::{Align2, Id, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use crate::scenes::View;
use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 17.0;
const INDENT: f32 = 11.0;
/// A longer list, or a deeper part, begins folded.
const MOST_PARTS_UNFOLDED: usize = 12;
const DEEPEST_UNFOLDED: usize = 2;
const MOST_PARTS: usize = 500;

/// `exchanges` is `None` while they are being worked out.
pub fn show(ui: &mut Ui, rules: &Rules, view: &View, exchanges: Option<&Result<Vec<Exchange>>>) {
    match exchanges {
        None => ui.ctx().request_repaint(),
        Some(Err(why)) => widgets::problem(ui, &why.to_string()),
        Some(Ok(exchanges)) if exchanges.is_empty() => {
            widgets::section(ui, view.label(view.inspected));
            widgets::weak(ui, "It has been shown nothing yet.");
        }
        Some(Ok(exchanges)) => {
            for (index, exchange) in exchanges.iter().enumerate() {
                exchange_ui(ui, rules, exchange, Id::unique(("messages", rules.info.name, index)));
            }
        }
    }
}

fn exchange_ui(ui: &mut Ui, rules: &Rules, exchange: &Exchange, id: Id) {
    let turn = text::thousands(exchange.turn.into());
    widgets::section(ui, &format!("In {} {turn}", rules.info.turn_name));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        tree_ui(ui, &exchange.observation.tree("saw"), id, 0);
        ui.add_space(6.0);
        match exchange.answer.action() {
            Ok(action) => tree_ui(ui, &action.tree("answered"), id, 0),
            Err(why_not) => drop(widgets::weak(ui, why_not)),
        }
    });
}

/// A part stays folded or unfolded from turn to turn, since its id is its path.
fn tree_ui(ui: &mut Ui, tree: &Tree, parent: Id, depth: usize) {
    let id = parent.with(&tree.name);
    let is_small = depth <= DEEPEST_UNFOLDED && tree.parts.len() <= MOST_PARTS_UNFOLDED;
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(depth == 0 || is_small);
    if row_clicked(ui, tree, depth, is_open) {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    if is_open {
        for part in tree.parts.iter().take(MOST_PARTS) {
            tree_ui(ui, part, id, depth + 1);
        }
        if tree.parts.len() > MOST_PARTS {
            widgets::weak(ui, format!("and {} more", tree.parts.len() - MOST_PARTS));
        }
    }
}

fn row_clicked(ui: &mut Ui, tree: &Tree, depth: usize, is_open: bool) -> bool {
    let folds = !tree.parts.is_empty();
    let (sense, role) =
        if folds { (Sense::click(), Role::Button) } else { (Sense::hover(), Role::Label) };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    let whole = format!("{}: {}", tree.name, tree.value);
    response.widget_info(|| WidgetInfo::labeled(role, true, whole.trim_end()));
    if !ui.is_rect_visible(rect) {
        return response.clicked();
    }

    let (palette, painter) = (theme::of(ui), ui.painter());
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 3, palette.raised);
    }
    let mark = rect.left_center() + vec2(depth as f32 * INDENT + 4.0, 0.0);
    if folds {
        let corners = if is_open {
            [vec2(-3.5, -2.0), vec2(3.5, -2.0), vec2(0.0, 3.0)]
        } else {
            [vec2(-2.0, -3.5), vec2(3.0, 0.0), vec2(-2.0, 3.5)]
        };
        let corners = corners.map(|corner| mark + corner).into();
        painter.add(Shape::convex_polygon(corners, palette.weak, Stroke::NONE));
    }
    let start = (mark + vec2(8.0, 0.0), Align2::LEFT_CENTER);
    let (font, color) = match depth {
        0 => (theme::strong(theme::SMALL + 0.5), palette.text),
        _ => (theme::mono(), palette.weak),
    };
    let name = widgets::cut_text(painter, start, rect.width() * 0.7, &tree.name, font, color);
    let (end, room) = ((rect.right_center(), Align2::RIGHT_CENTER), rect.right() - name.right());
    let color = if tree.value == "None" { palette.weak } else { palette.text };
    widgets::cut_text(painter, end, room - 8.0, &tree.value, theme::mono(), color);
    response.on_hover_text(egui::RichText::new(whole).monospace()).clicked()
}
