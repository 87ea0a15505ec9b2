//! Icons are painted, so that no font has to have them.

use egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use crate::theme;

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    StepBack,
    StepForward,
    Close,
    Chevron,
    ChevronLeft,
    ChevronRight,
    Focus,
    Help,
    Sliders,
    Theme,
    Branch,
    Save,
    Plot,
    Card,
    Teammate,
    Camera,
    SaveChart,
    Sound,
    Muted,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let at = |x: f32, y: f32| center + vec2(x, y);
        let stroke = Stroke::new(1.5, color);
        let triangle = |points: [Pos2; 3]| {
            painter.add(Shape::convex_polygon(points.to_vec(), color, Stroke::NONE));
        };
        let upright = |x: f32, width: f32, height: f32| {
            painter.rect_filled(Rect::from_center_size(at(x, 0.0), vec2(width, height)), 1, color);
        };
        match self {
            Self::Play => triangle([at(-6.0, -9.0), at(9.0, 0.0), at(-6.0, 9.0)]),
            Self::Pause => [-4.5, 4.5].into_iter().for_each(|x| upright(x, 5.0, 18.0)),
            Self::StepBack => {
                triangle([at(7.0, -7.0), at(7.0, 7.0), at(-4.0, 0.0)]);
                upright(-6.0, 2.0, 14.0);
            }
            Self::StepForward => {
                triangle([at(-7.0, -7.0), at(4.0, 0.0), at(-7.0, 7.0)]);
                upright(6.0, 2.0, 14.0);
            }
            Self::Close => {
                painter.line_segment([at(-3.5, -3.5), at(3.5, 3.5)], stroke);
                painter.line_segment([at(-3.5, 3.5), at(3.5, -3.5)], stroke);
            }
            Self::Chevron => {
                painter.line(vec![at(-4.5, -2.0), at(0.0, 2.5), at(4.5, -2.0)], stroke);
            }
            Self::ChevronLeft => {
                painter.line(vec![at(2.0, -4.5), at(-2.5, 0.0), at(2.0, 4.5)], stroke);
            }
            Self::ChevronRight => {
                painter.line(vec![at(-2.0, -4.5), at(2.5, 0.0), at(-2.0, 4.5)], stroke);
            }
            Self::Focus => {
                for (x, y) in [(-7.0, -6.0), (7.0, -6.0), (7.0, 6.0), (-7.0, 6.0)] {
                    painter.line(vec![at(x, y * 0.35), at(x, y), at(x * 0.35, y)], stroke);
                }
            }
            Self::Help => {
                painter.circle_stroke(center, 8.0, stroke);
                painter.text(center, egui::Align2::CENTER_CENTER, "?", theme::strong(12.0), color);
            }
            Self::Sliders => {
                for (y, knob) in [(-3.5, 2.5), (3.5, -2.5)] {
                    painter.line_segment([at(-6.5, y), at(6.5, y)], stroke);
                    painter.circle_filled(at(knob, y), 2.6, color);
                }
            }
            Self::Branch => {
                painter.line_segment([at(-4.0, -6.0), at(-4.0, 6.0)], stroke);
                painter.line(vec![at(-4.0, 3.0), at(5.0, -1.0), at(5.0, -6.0)], stroke);
                for (x, y) in [(-4.0, -6.5), (-4.0, 6.5), (5.0, -6.5)] {
                    painter.circle_filled(at(x, y), 2.5, color);
                }
            }
            Self::Save => {
                painter.line_segment([at(0.0, -8.0), at(0.0, 3.0)], stroke);
                painter.line(vec![at(-4.0, -1.0), at(0.0, 3.0), at(4.0, -1.0)], stroke);
                painter
                    .line(vec![at(-7.0, 3.0), at(-7.0, 7.5), at(7.0, 7.5), at(7.0, 3.0)], stroke);
            }
            Self::Card => {
                let outline = Rect::from_center_size(center, vec2(17.0, 15.0));
                painter.rect_stroke(outline, 2, stroke, egui::StrokeKind::Middle);
                for (y, right) in [(-3.5, 5.0), (0.0, -0.5), (3.5, 2.5)] {
                    painter.line_segment([at(-5.0, y), at(right, y)], stroke);
                }
            }
            Self::Teammate => {
                painter.circle_stroke(at(-2.5, -3.5), 2.6, stroke);
                painter
                    .line(vec![at(-7.5, 6.0), at(-6.0, 2.0), at(1.0, 2.0), at(2.5, 6.0)], stroke);
                painter.line_segment([at(2.5, -2.5), at(8.5, -2.5)], stroke);
                painter.line_segment([at(5.5, -5.5), at(5.5, 0.5)], stroke);
            }
            Self::Plot => {
                painter.line(vec![at(-8.0, -7.0), at(-8.0, 7.0), at(8.0, 7.0)], stroke);
                painter
                    .line(vec![at(-5.0, 3.0), at(-1.0, -3.0), at(2.5, 1.0), at(7.5, -6.0)], stroke);
            }
            Self::Camera => {
                let body = Rect::from_center_size(at(0.0, 1.0), vec2(17.0, 12.0));
                painter.rect_stroke(body, 2, stroke, egui::StrokeKind::Middle);
                painter.line(
                    vec![at(-4.0, -5.0), at(-2.5, -7.5), at(2.5, -7.5), at(4.0, -5.0)],
                    stroke,
                );
                painter.circle_stroke(at(0.0, 1.0), 2.6, stroke);
            }
            Self::SaveChart => {
                let thin = Stroke::new(1.2, color);
                painter.line_segment([at(0.0, -5.5), at(0.0, 2.0)], thin);
                painter.line(vec![at(-3.0, -1.0), at(0.0, 2.0), at(3.0, -1.0)], thin);
                painter.line(vec![at(-5.0, 2.0), at(-5.0, 5.0), at(5.0, 5.0), at(5.0, 2.0)], thin);
            }
            Self::Sound | Self::Muted => {
                upright(-6.5, 4.0, 6.0);
                triangle([at(-8.0, 0.0), at(0.0, -7.0), at(0.0, 7.0)]);
                if matches!(self, Self::Muted) {
                    painter.line_segment([at(3.5, -2.5), at(8.5, 2.5)], stroke);
                    painter.line_segment([at(3.5, 2.5), at(8.5, -2.5)], stroke);
                } else {
                    for radius in [4.5, 8.5] {
                        let arc =
                            (-3..=3).map(|step| center + Vec2::angled(step as f32 * 0.25) * radius);
                        painter.line(arc.collect(), stroke);
                    }
                }
            }
            Self::Theme => {
                painter.circle_stroke(center, 7.0, stroke);
                let half = Rect::from_min_max(at(0.0, -8.0), at(8.0, 8.0));
                painter.with_clip_rect(half).circle_filled(center, 7.0, color);
            }
        }
    }
}

/// `label` is its tooltip, and its name for screen readers.
pub fn icon_button(ui: &mut Ui, icon: Icon, size: f32, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let palette = theme::of(ui);
    let lit = response.hovered() || response.has_focus();
    if lit {
        ui.painter().rect_filled(rect, theme::RADIUS, palette.hovered);
    }
    let quiet =
        matches!(icon, Icon::Close | Icon::Sliders | Icon::Teammate | Icon::Theme | Icon::Muted)
            && !lit;
    icon.paint(ui.painter(), rect.center(), if quiet { palette.weak } else { palette.text });
    response.on_hover_text(label)
}
