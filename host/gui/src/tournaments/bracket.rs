//! The live bracket, which pans and zooms, with the ratings and the chosen tie beside it.

use agon_league::bracket::{self, CARD_WIDTH, Layout, ROW_HEIGHT};
use agon_league::{Card, ResultsTable, Side};
use egui::emath::TSTransform;
use egui::{
    Align2, Panel, Rect, Role, ScrollArea, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::matches;
use super::standings::{Scale, rating_text};
use crate::shell::Shell;
use crate::{render, theme, widgets};

const ZOOMS: (f32, f32) = (0.03, 3.0);
/// A bracket opens whole if it fits at this zoom, and otherwise on its top left at the next.
const SMALLEST_OPENING_ZOOM: f32 = 0.65;
const READING_ZOOM: f32 = 0.85;
/// A narrower page opens with the side panel put away.
const ROOMY_PAGE: f32 = 900.0;
const SMALLEST_ZOOM_WITH_TEXT: f32 = 0.3;
const MOST_RATINGS: usize = 8;

#[derive(Default)]
pub struct Bracket {
    /// From the layout to the view's own corner. `None` follows the size of the window.
    view: Option<TSTransform>,
    /// A stage and a card.
    selected: Option<(usize, usize)>,
    /// The side panel is put away, as for a projector. `None` follows the size of the window.
    is_wide: Option<bool>,
}

impl Bracket {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, id: i64, table: &ResultsTable) {
        let is_wide = self.is_wide.unwrap_or(ui.available_width() < ROOMY_PAGE);
        if !is_wide {
            let panel = Panel::right("tie").exact_size(theme::inspector_width(ui)).resizable(false);
            let frame = widgets::card(ui).inner_margin(egui::Margin::symmetric(12, 4));
            let frame = frame.outer_margin(egui::Margin { left: 12, ..Default::default() });
            panel.show_separator_line(false).frame(frame).show(ui, |ui| {
                let side = ScrollArea::vertical().auto_shrink(false);
                side.show(ui, |ui| self.side_ui(ui, shell, id, table));
            });
        }
        let layout = bracket::layout(&table.stages);
        let (rect, to_screen) = self.navigate(ui, &layout, is_wide);
        let mut canvas = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        canvas.shrink_clip_rect(rect);
        let (palette, painter) = (theme::of(ui), canvas.painter());
        for (points, taken) in &layout.links {
            let color = if *taken { palette.accent } else { palette.border };
            painter.add(Shape::line(
                points.map(|it| to_screen * egui::Pos2::from(it)).into(),
                (1.5, color),
            ));
        }
        for (corner, title) in
            layout.headings.iter().filter(|_| to_screen.scaling > SMALLEST_ZOOM_WITH_TEXT)
        {
            let (at, font) =
                (to_screen * egui::Pos2::from(*corner), scaled(theme::SMALL, to_screen));
            painter.text(
                at,
                Align2::LEFT_TOP,
                title.to_uppercase(),
                theme::strong(font),
                palette.weak,
            );
        }
        for placed in &layout.cards {
            let (key, card) =
                ((placed.stage, placed.card), &table.stages[placed.stage].cards[placed.card]);
            let area = to_screen
                * Rect::from_min_size(placed.corner.into(), vec2(CARD_WIDTH, card.height()));
            if !rect.intersects(area) {
                continue;
            }
            let response = canvas.interact(area, canvas.scope_id().with(key), Sense::click());
            let label = || format!("{}: {}", table.stages[placed.stage].title, names(table, card));
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
            let is_lit = response.hovered() || response.has_focus() || self.selected == Some(key);
            paint_card(&canvas, area, to_screen, (table, card), is_lit);
            if response.on_hover_ui(|ui| drop(ui.label(label()))).clicked() {
                self.selected = Some(key);
                match card.matches[..] {
                    [only] if !card.live => matches::watch(shell, id, table, only),
                    _ => self.is_wide = Some(false),
                }
            }
        }
        render::chart::save_button_ui(&canvas, rect, "bracket");
    }

    /// Takes the room that is left, and handles dragging, the wheel and the buttons.
    fn navigate(&mut self, ui: &mut Ui, layout: &Layout, is_wide: bool) -> (Rect, TSTransform) {
        let (mut zoom, mut wants_fit) = (1.0, false);
        let hint = egui::RichText::new("Drag to pan, scroll to zoom").size(theme::SMALL).weak();
        widgets::split_row(
            ui,
            |ui| drop(ui.add(egui::Label::new(hint).truncate())),
            |ui| {
                if ui.button(if is_wide { "Show ratings" } else { "Widen" }).clicked() {
                    self.is_wide = Some(!is_wide);
                }
                wants_fit = ui.button("Fit").clicked();
                for (sign, name, factor) in [("+", "Zoom in", 1.25), ("−", "Zoom out", 0.8)] {
                    if ui.button(sign).accessible_name(name).on_hover_text(name).clicked() {
                        zoom = factor;
                    }
                }
            },
        );
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The bracket"));
        let fitting =
            ((rect.size() - Vec2::splat(6.0)) / Vec2::from(layout.size)).min_elem().min(1.7);
        let at = |scaling: f32| TSTransform::new(Vec2::splat(2.0), scaling.max(ZOOMS.0));
        let opening = if fitting < SMALLEST_OPENING_ZOOM { READING_ZOOM } else { fitting };
        let mut view = self.view.unwrap_or(at(opening));
        let mut pivot = rect.size() / 2.0;
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer())
        {
            zoom *=
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            pivot = pointer - rect.min;
        }
        if wants_fit {
            view = *self.view.insert(at(fitting));
        } else if zoom != 1.0 || response.dragged() {
            let zoom = (view.scaling * zoom).clamp(ZOOMS.0, ZOOMS.1) / view.scaling;
            let translation = pivot + (view.translation - pivot) * zoom + response.drag_delta();
            view = *self.view.insert(TSTransform::new(translation, view.scaling * zoom));
        }
        (rect, TSTransform::from_translation(rect.min.to_vec2()) * view)
    }

    fn side_ui(&self, ui: &mut Ui, shell: &Shell, id: i64, table: &ResultsTable) {
        let palette = theme::of(ui);
        widgets::section(ui, "Ratings, with 95% intervals");
        let mut rated: Vec<_> =
            table.standings.iter().filter_map(|it| Some((it.entrant, it.rating?))).collect();
        rated.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let scale = Scale::of(rated.iter().map(|&(_, rating)| rating.into()));
        ui.spacing_mut().item_spacing.y = 4.0;
        for &(entrant, rating) in rated.iter().take(MOST_RATINGS) {
            let row = ui.allocate_response(vec2(ui.available_width(), 22.0), Sense::hover());
            let (name, interval) = row.rect.split_left_right_at_fraction(0.52);
            let (start, font) =
                ((name.left_center(), Align2::LEFT_CENTER), theme::font(theme::BODY - 1.0));
            widgets::cut_text(
                ui.painter(),
                start,
                name.width() - 6.0,
                table.label(entrant),
                font,
                palette.text,
            );
            scale.paint(ui, interval, rating.into());
            row.on_hover_text(format!("{}: {}", table.label(entrant), rating_text(rating)));
        }
        render::chart::save_button_ui(
            ui,
            ui.min_rect().with_min_y(ui.min_rect().top() + 6.0),
            "ratings",
        );

        let selected =
            self.selected.and_then(|(stage, card)| table.stages.get(stage)?.cards.get(card));
        let Some(card) = selected else {
            ui.add_space(10.0);
            widgets::weak(ui, "Click a tie to watch its matches.");
            return;
        };
        widgets::section(ui, &format!("Selected: {}", names(table, card)));
        if card.matches.is_empty() {
            widgets::weak(ui, "No match has been played here.");
        }
        for (result, leg) in card.matches.iter().filter_map(|&number| table.result(number)).zip(1..)
        {
            let winner = result.winner().map_or("no winner", |entrant| table.label(entrant));
            let words = format!("Match {leg} · {winner}");
            let row = widgets::row(ui, theme::CONTROL_HEIGHT, &format!("Watch {words}"), true);
            if ui.is_rect_visible(row.rect) {
                let inside = row.rect.shrink2(vec2(10.0, 0.0));
                widgets::row_text(
                    ui,
                    inside,
                    (&words, palette.text),
                    ("Watch", palette.accent_text),
                );
            }
            let seats: Vec<_> = result.seats().map(|(entrant, _)| table.label(entrant)).collect();
            if row.on_hover_text(seats.join(" – ")).clicked() {
                matches::watch(shell, id, table, result.fixture.number);
            }
        }
    }
}

fn names(table: &ResultsTable, card: &Card) -> String {
    card.rows.iter().map(|row| table.side_label(row.side)).collect::<Vec<_>>().join(" – ")
}

/// Whole sizes only, so that zooming does not fill the font atlas.
fn scaled(size: f32, to_screen: TSTransform) -> f32 {
    (size * to_screen.scaling).round()
}

fn paint_card(
    ui: &Ui,
    area: Rect,
    to_screen: TSTransform,
    (table, card): (&ResultsTable, &Card),
    is_lit: bool,
) {
    let (palette, painter, zoom) = (theme::of(ui), ui.painter(), to_screen.scaling);
    let edge = if card.live {
        palette.accent
    } else if is_lit {
        palette.weak
    } else {
        palette.border
    };
    let fill = if is_lit { palette.hovered } else { palette.panel };
    painter.rect(area, 7.0 * zoom, fill, (1.0, edge), StrokeKind::Inside);
    if zoom <= SMALLEST_ZOOM_WITH_TEXT {
        return;
    }
    let (small, size) =
        (theme::font(scaled(theme::SMALL, to_screen)), scaled(theme::BODY, to_screen));
    let above = vec2(0.0, -4.0 * zoom);
    painter.text(
        area.left_top() + above,
        Align2::LEFT_BOTTOM,
        &card.note,
        small.clone(),
        palette.weak,
    );
    if card.live {
        painter.text(
            area.right_top() + above,
            Align2::RIGHT_BOTTOM,
            "live",
            small,
            palette.accent_text,
        );
    }
    let is_decided = card.rows.iter().any(|row| row.goes_on);
    for (index, row) in card.rows.iter().enumerate() {
        let top = area.top() + index as f32 * ROW_HEIGHT * zoom;
        let line = Rect::from_x_y_ranges(area.x_range(), top..=top + ROW_HEIGHT * zoom);
        if index > 0 {
            painter.hline(area.x_range().shrink(1.0), top, (1.0, palette.border));
        }
        let line = line.shrink2(vec2(12.0 * zoom, 0.0));
        let is_dim = (is_decided && !row.goes_on) || !matches!(row.side, Side::Entrant(_));
        let color = if is_dim { palette.weak } else { palette.text };
        let (font, figure_color) = match row.fault {
            _ if row.goes_on => (theme::strong(size), palette.accent_text),
            Some(_) => (theme::font(size), palette.bad),
            None => (theme::font(size), color),
        };
        let end = line.right_center();
        let figure = painter.text(
            end,
            Align2::RIGHT_CENTER,
            card.figure(row),
            theme::strong(size),
            figure_color,
        );
        let (start, width) =
            ((line.left_center(), Align2::LEFT_CENTER), figure.left() - line.left() - 6.0 * zoom);
        widgets::cut_text(painter, start, width, table.side_label(row.side), font, color);
    }
}
