//! Controls and drawing helpers that every view shares.

mod bars;
mod folding;
mod icons;
mod long_list;
mod plot;
mod sorted_list;
mod words;

use egui::{
    Align, Align2, Button, Color32, Frame, Id, Layout, Margin, Modal, Pos2, Rect, Response,
    RichText, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2,
};

use crate::theme;
pub use agon_base::text::ago;
pub use bars::{bar, progress_bar, stat_bar};
pub use folding::FoldingPanel;
pub use icons::{Icon, icon_button};
pub use long_list::long_list;
pub use plot::Plot;
pub use sorted_list::{ListCell, ListColumn, ListRow, SortedList};
pub use words::{capitalised, cut_text, fitted_text, folded_seed};

pub const INPUT_WIDTH: f32 = 170.0;

const WIDEST_ADVICE: f32 = 560.0;

/// A small heading in capitals.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    let text = RichText::new(title.to_uppercase()).font(theme::strong(theme::SMALL - 0.5)).weak();
    ui.add(egui::Label::new(text).truncate());
}

pub fn weak(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(theme::SMALL + 0.5).weak())
}

pub fn small_link(ui: &mut Ui, label: &str) -> Response {
    ui.link(RichText::new(label).size(theme::SMALL + 0.5))
}

/// A label that takes exactly this width, and is cut to it.
pub fn column_label(ui: &mut Ui, width: f32, text: impl Into<egui::WidgetText>) {
    ui.scope(|ui| {
        ui.set_width(width);
        ui.add(egui::Label::new(text).truncate());
    });
}

/// The coloured dot before a status.
pub fn dot(ui: &mut Ui, color: Color32) {
    let (_, rect) = ui.allocate_space(vec2(8.0, 8.0));
    ui.painter().circle_filled(rect.center(), 4.0, color);
}

/// Says what is wrong, where it is wrong.
pub fn problem(ui: &mut Ui, text: &str) {
    note(ui, text, theme::of(ui).bad);
}

pub fn warning(ui: &mut Ui, text: &str) {
    note(ui, text, theme::of(ui).accent_text);
}

fn note(ui: &mut Ui, text: &str, color: Color32) {
    let text = RichText::new(text).size(theme::SMALL + 0.5).color(color);
    ui.add(egui::Label::new(text).wrap().selectable(true));
}

/// The one button of a view that a user most likely wants.
pub fn primary_button(ui: &mut Ui, label: &str, width: f32) -> Response {
    let palette = theme::of(ui);
    let text = RichText::new(label).font(theme::strong(theme::BODY)).color(palette.on_color);
    ui.add_sized(
        [width, theme::CONTROL_HEIGHT],
        Button::new(text).fill(palette.accent).stroke(Stroke::NONE),
    )
}

pub fn card(ui: &Ui) -> Frame {
    Frame::new()
        .fill(theme::of(ui).panel)
        .corner_radius(theme::CARD_RADIUS)
        .inner_margin(theme::MARGIN)
}

/// A card for rows, which would not stand out from the page itself.
pub fn list_card(ui: &Ui) -> Frame {
    card(ui).inner_margin(8)
}

pub fn sidebar(ui: &Ui) -> Frame {
    Frame::new().fill(theme::of(ui).panel).inner_margin(egui::Margin::symmetric(theme::MARGIN, 10))
}

pub fn page(ui: &Ui) -> egui::CentralPanel {
    egui::CentralPanel::default()
        .frame(Frame::new().fill(theme::of(ui).background).inner_margin(theme::MARGIN))
}

/// Lays out `right` from the right edge, and gives `left` the room that remains.
pub fn split_row(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

/// A dialog over the window. Returns false once it is dismissed, or `contents` calls `ui.close()`.
pub fn modal(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = card(ui).stroke(ui.visuals().window_stroke).shadow(ui.visuals().window_shadow);
    let shown = Modal::new(Id::unique(("modal", title))).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.label(RichText::new(title).font(theme::strong(theme::LARGE)));
        ui.add_space(4.0);
        contents(ui);
    });
    !shown.should_close()
}

/// The body of a dialog, which scrolls so as to leave room for a title and buttons.
pub fn scrolled<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let height = ui.ctx().content_rect().height() - 190.0;
    let inset = Frame::new().inner_margin(egui::Margin { right: 12, ..Default::default() });
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, |ui| inset.show(ui, contents).inner).inner
}

/// What a view shows in place of being blank.
pub fn empty_state(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.35).min(240.0));
        ui.label(RichText::new(title).font(theme::strong(theme::LARGE)));
        let advice = RichText::new(advice).weak();
        let room = vec2(ui.available_width().min(WIDEST_ADVICE), 0.0);
        ui.allocate_ui(room, |ui| ui.label(advice));
    });
}

/// A tab with an underline when it is the chosen one.
pub fn tab(ui: &mut Ui, label: &str, chosen: bool, height: f32) -> Response {
    let palette = theme::of(ui);
    let font = theme::strong(theme::BODY);
    let width = ui.painter().layout_no_wrap(label.to_owned(), font.clone(), palette.text).size().x;
    let (rect, response) = ui.allocate_exact_size(vec2(width + 28.0, height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, chosen, label));
    let lit = chosen || response.hovered() || response.has_focus();
    let color = if lit { palette.text } else { palette.weak };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, color);
    if chosen {
        ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 3.0), 1, palette.accent);
    }
    response
}

/// A clickable row across the full width, whose contents the caller paints in `response.rect`.
pub fn row(ui: &mut Ui, height: f32, label: &str, filled: bool) -> Response {
    let response = ui.allocate_response(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let palette = theme::of(ui);
    if response.hovered() || filled {
        let fill = if response.hovered() { palette.hovered } else { palette.raised };
        ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            theme::RADIUS,
            (1.0, palette.accent),
            StrokeKind::Inside,
        );
    }
    response
}

/// Paints `left` and, smaller, `right` at the two ends of a row. The left one is cut to fit.
pub fn row_text(ui: &Ui, rect: Rect, left: (&str, Color32), right: (&str, Color32)) {
    let (painter, small) = (ui.painter(), theme::font(theme::SMALL));
    let end = (rect.right_center(), Align2::RIGHT_CENTER);
    let taken = cut_text(painter, end, rect.width() * 0.6, right.0, small, right.1);
    let start = (rect.left_center(), Align2::LEFT_CENTER);
    cut_text(
        painter,
        start,
        taken.left() - rect.left() - 8.0,
        left.0,
        theme::font(theme::BODY),
        left.1,
    );
}

/// Gives screen readers the words for something that was painted.
pub fn describe(
    ui: &Ui,
    rect: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    words: &str,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    response
}

/// A seat's colour with its number, so that colour is never the only signal.
pub fn seat_badge(ui: &Ui, center: Pos2, seat: usize) {
    side_badge(ui, center, seat, seat);
}

/// The same where there may be teams, whose members all have the colour of their side.
pub fn side_badge(ui: &Ui, center: Pos2, seat: usize, side: usize) {
    let palette = theme::of(ui);
    ui.painter().circle_filled(center, 8.5, palette.seat(side));
    ui.painter().text(
        center,
        Align2::CENTER_CENTER,
        seat + 1,
        theme::strong(10.5),
        palette.on_color,
    );
}

/// A drop-down list. Returns the index of a newly picked option.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &str,
    options: &[&str],
) -> Option<usize> {
    let mut picked = None;
    let list = egui::ComboBox::from_id_salt(name).width(width).truncate().selected_text(current);
    let list = list.icon(|ui, rect, visuals, _| {
        Icon::Chevron.paint(ui.painter(), rect.center(), visuals.text_color())
    });
    let shown = list.show_ui(ui, |ui| {
        for (index, &option) in options.iter().enumerate() {
            if ui.selectable_label(option == current, option).clicked() && option != current {
                picked = Some(index);
            }
        }
    });
    shown.response.accessible_name(name);
    picked
}

/// A drop-down list of values, each with its label.
pub fn choose_among<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: &[(T, &str)],
) {
    let labels: Vec<&str> = options.iter().map(|(_, label)| *label).collect();
    let current = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    if let Some(picked) = choice(ui, name, width, current, &labels) {
        *value = options[picked].0;
    }
}

pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id_salt(name).hint_text(hint.to_owned());
    ui.add(edit.desired_width(width).margin(Margin::symmetric(8, 5))).accessible_name(name)
}
