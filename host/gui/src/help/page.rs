//! Draws a page of the manual: text with its links, code, tables and pictures.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use agon_base::{Error, Result};
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, ColorImage, FontId, Galley, Label, Pos2, Rect, Role, ScrollArea, Sense,
    TextureHandle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::manual::{self, Target};
use super::markdown::{Block, Content, Span, Spans, text_of};
use crate::shell::{Shell, Task};
use crate::{theme, widgets};

const WIDEST_PAGE: f32 = 860.0;
const TEXT_SIZE: f32 = 15.0;
const LINE_SPACING: f32 = 1.45;
const INDENT: f32 = 26.0;
const CELL_PADDING: Vec2 = Vec2::new(10.0, 5.0);

enum Picture {
    Decoding(Task<Result<ColorImage>>),
    Ready(TextureHandle),
}

pub struct Page {
    blocks: Vec<Block>,
    /// By path.
    pictures: BTreeMap<String, Picture>,
    /// The block to bring into view, once.
    wanted: Option<usize>,
    /// The block that a search found.
    found: Option<usize>,
    /// How far it is scrolled.
    pub offset: f32,
    is_new: bool,
}

/// How a run of text is set.
#[derive(Clone, Copy)]
struct Type {
    size: f32,
    is_strong: bool,
}

const BODY: Type = Type { size: TEXT_SIZE, is_strong: false };

impl Page {
    pub fn new(blocks: Vec<Block>) -> Self {
        let pictures = BTreeMap::new();
        Self { blocks, pictures, wanted: None, found: None, offset: 0.0, is_new: true }
    }

    pub fn go_to_anchor(&mut self, anchor: &str) {
        self.wanted = self.blocks.iter().position(|block| block.has_anchor(anchor));
    }

    pub fn go_to_words(&mut self, lowercase: &str) {
        self.found = self.blocks.iter().position(|block| block.mentions(lowercase));
        self.wanted = self.found;
    }

    /// Returns a link that was clicked.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Target> {
        let mut area = ScrollArea::vertical().id_salt("page").auto_shrink(false).animated(false);
        let by_keys = scroll_by_keys(ui);
        if std::mem::take(&mut self.is_new) || by_keys != 0.0 {
            area = area.vertical_scroll_offset((self.offset + by_keys).max(0.0));
        }
        let shown = area.show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            let margin = ((room.width() - WIDEST_PAGE) / 2.0).max(8.0);
            let column = UiBuilder::new().max_rect(room.shrink2(vec2(margin, 0.0)));
            ui.scope_builder(column, |ui| self.blocks_ui(ui, shell)).inner
        });
        self.offset = shown.state.clamped_offset().y;
        shown.inner
    }

    fn blocks_ui(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Target> {
        let (mut clicked, wanted) = (None, self.wanted.take());
        ui.spacing_mut().item_spacing.y = 10.0;
        for (index, block) in self.blocks.iter().enumerate() {
            let mut room = ui.available_rect_before_wrap();
            room.min.x += block.depth as f32 * INDENT;
            room.max.y = f32::INFINITY;
            let ground = ui.painter().add(egui::Shape::Noop);
            let shown = ui.scope_builder(UiBuilder::new().id_salt(index).max_rect(room), |ui| {
                content_ui(ui, shell, &block.content, &mut self.pictures)
            });
            clicked = clicked.or(shown.inner);
            let palette = theme::of(ui);
            if let Some(marker) = &block.marker {
                let (at, font) = (room.min - vec2(8.0, 0.0), theme::font(TEXT_SIZE));
                ui.painter().text(at, Align2::RIGHT_TOP, marker, font, palette.weak);
            }
            if self.found == Some(index) {
                let (rect, fill) =
                    (shown.response.rect.expand(4.0), palette.accent.gamma_multiply(0.12));
                ui.painter().set(ground, egui::Shape::rect_filled(rect, theme::RADIUS, fill));
            }
            if wanted == Some(index) {
                shown.response.scroll_to_me(Some(Align::TOP));
            }
        }
        ui.add_space(24.0);
        clicked
    }
}

fn scroll_by_keys(ui: &Ui) -> f32 {
    use egui::Key::{ArrowDown, ArrowUp, PageDown, PageUp};

    if ui.ctx().egui_wants_keyboard_input() {
        return 0.0;
    }
    let page = 0.85 * ui.available_height();
    let strides = [(ArrowDown, 48.0), (ArrowUp, -48.0), (PageDown, page), (PageUp, -page)];
    ui.input(|input| strides.iter().map(|&(key, far)| far * input.num_presses(key) as f32).sum())
}

fn content_ui(
    ui: &mut Ui,
    shell: &Shell,
    content: &Content,
    pictures: &mut BTreeMap<String, Picture>,
) -> Option<Target> {
    match content {
        Content::Paragraph(spans) => return paragraph_ui(ui, spans, BODY),
        Content::Heading { level, spans, .. } => {
            ui.add_space(10.0);
            let size = [28.0, 20.0].get(level - 1).copied().unwrap_or(16.0);
            return paragraph_ui(ui, spans, Type { size, is_strong: true });
        }
        Content::Table(rows) => return table_ui(ui, rows),
        Content::Code(code) => code_ui(ui, code),
        Content::Picture { path, description } => {
            picture_ui(ui, shell, path, description, pictures)
        }
        Content::Rule => drop(ui.separator()),
    }
    None
}

fn lay_out(ui: &Ui, spans: &[Span], style: Type, width: f32) -> Arc<Galley> {
    let palette = theme::of(ui);
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for span in spans {
        let font_id = match span {
            Span { is_code: true, .. } => FontId::monospace((style.size * 0.9).round()),
            _ if span.is_strong || style.is_strong => theme::strong(style.size),
            _ => theme::font(style.size),
        };
        let is_link = matches!(span.link, Some(Target::Page(..) | Target::Web(_)));
        let color = if is_link { palette.accent_text } else { palette.text };
        let mut format = TextFormat::simple(font_id, color);
        format.italics = span.is_emphasised;
        format.line_height = Some((style.size * LINE_SPACING).round());
        if is_link {
            format.underline = (1.0, color.gamma_multiply(0.4)).into();
        }
        if span.is_code {
            format.background = palette.hovered.gamma_multiply(0.7);
        }
        job.append(&span.text, 0.0, format);
    }
    ui.painter().layout_job(job)
}

fn paragraph_ui(ui: &mut Ui, spans: &[Span], style: Type) -> Option<Target> {
    let galley = lay_out(ui, spans, style, ui.available_width());
    let corner = ui.add(Label::new(galley.clone()).selectable(true)).rect.min;
    links_ui(ui, corner, &galley, spans)
}

/// Lays a control over each link of a text that is painted at `corner`.
fn links_ui(ui: &Ui, corner: Pos2, galley: &Galley, spans: &[Span]) -> Option<Target> {
    let (mut clicked, mut end) = (None, 0);
    for run in spans.chunk_by(|one, next| one.link == next.link) {
        let start = end;
        end += run.iter().map(|span| span.text.chars().count()).sum::<usize>();
        let Some(target) = &run[0].link else { continue };
        for (row, rect) in rects_of(galley, start..end).into_iter().enumerate() {
            let id = ui.scope_id().with(("link", start, row));
            let rect = rect.translate(corner.to_vec2());
            if let Target::Source(path) = target {
                ui.interact(rect, id, Sense::hover())
                    .on_hover_text(format!("In Agon's source: {path}"));
                continue;
            }
            let link = ui.interact(rect, id, Sense::click());
            link.widget_info(|| WidgetInfo::labeled(Role::Link, true, text_of(run)));
            if link.hovered() || link.has_focus() {
                ui.painter().hline(
                    rect.x_range(),
                    rect.bottom() - 2.0,
                    (1.5, theme::of(ui).accent_text),
                );
            }
            let mut link = link.on_hover_cursor(egui::CursorIcon::PointingHand);
            if let Target::Web(address) = target {
                link = link.on_hover_text(format!("Opens {address} in your browser"));
            }
            clicked = clicked.or(link.clicked().then(|| target.clone()));
        }
    }
    clicked
}

/// Where these characters lie, in each row that has some.
fn rects_of(galley: &Galley, chars: Range<usize>) -> Vec<Rect> {
    let (mut rects, mut first) = (Vec::new(), 0);
    for row in &galley.rows {
        let within = |index: usize| index.saturating_sub(first).min(row.glyphs.len());
        let glyphs = &row.glyphs[within(chars.start)..within(chars.end)];
        if let Some((left, right)) = glyphs.first().zip(glyphs.last()) {
            let across = row.pos.x + left.pos.x..=row.pos.x + right.max_x();
            rects.push(Rect::from_x_y_ranges(across, row.rect().y_range()));
        }
        first += row.glyphs.len() + usize::from(row.ends_with_newline);
    }
    rects
}

fn code_ui(ui: &mut Ui, code: &str) {
    let card = widgets::card(ui).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = egui::RichText::new(code).font(FontId::monospace(theme::SMALL + 1.0));
        ScrollArea::horizontal().show(ui, |ui| ui.add(Label::new(text).extend().selectable(true)));
    });
    let rect = card.response.rect;
    if ui.rect_contains_pointer(rect) {
        let corner = Align2::RIGHT_TOP.align_size_within_rect(vec2(64.0, 28.0), rect.shrink(5.0));
        if ui.place(corner, egui::Button::new("Copy")).clicked() {
            ui.ctx().copy_text(code.to_owned());
        }
    }
}

fn table_ui(ui: &mut Ui, rows: &[Vec<Spans>]) -> Option<Target> {
    let style_of = |row: usize| Type { size: theme::BODY, is_strong: row == 0 };
    let mut needed = vec![0.0_f32; rows.iter().map(Vec::len).max().unwrap_or_default()];
    for (index, row) in rows.iter().enumerate() {
        for (width, cell) in needed.iter_mut().zip(row) {
            let natural = lay_out(ui, cell, style_of(index), f32::INFINITY).size().x;
            *width = width.max(natural.ceil() + 2.0 * CELL_PADDING.x + 1.0);
        }
    }
    let widths = share_out(&needed, ui.available_width());
    let (palette, mut clicked) = (theme::of(ui), None);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, row) in rows.iter().enumerate() {
        let cell_in = |(cell, width): (&Spans, &f32)| {
            lay_out(ui, cell, style_of(index), width - 2.0 * CELL_PADDING.x)
        };
        let galleys: Vec<_> = row.iter().zip(&widths).map(cell_in).collect();
        let height = galleys.iter().map(|galley| galley.size().y).fold(0.0, f32::max);
        let (_, line) = ui.allocate_space(vec2(widths.iter().sum(), height + 2.0 * CELL_PADDING.y));
        if index == 0 {
            ui.painter().rect_filled(line, 3, palette.panel);
        }
        ui.painter().hline(line.x_range(), line.bottom(), (1.0, palette.border));
        let mut corner = line.min + CELL_PADDING;
        for (column, (galley, cell)) in galleys.into_iter().zip(row).enumerate() {
            let room = Rect::from_min_size(corner, galley.size());
            let mut cell_ui =
                ui.new_child(UiBuilder::new().id_salt((index, column)).max_rect(room));
            cell_ui.add(Label::new(galley.clone()).selectable(true));
            clicked = clicked.or(links_ui(&cell_ui, corner, &galley, cell));
            corner.x += widths[column];
        }
    }
    clicked
}

/// Narrow columns get what they need, and the others share the rest by the root of their need.
fn share_out(needed: &[f32], mut room: f32) -> Vec<f32> {
    let mut order: Vec<usize> = (0..needed.len()).collect();
    order.sort_by(|&one, &other| needed[one].total_cmp(&needed[other]));
    let mut widths = needed.to_vec();
    for (done, &column) in order.iter().enumerate() {
        let weights: f32 = order[done..].iter().map(|&other| needed[other].sqrt()).sum();
        let even = room / (order.len() - done) as f32;
        if needed[column] > even {
            widths[column] = needed[column].min(room * needed[column].sqrt() / weights).floor();
        }
        room -= widths[column];
    }
    widths
}

fn picture_ui(
    ui: &mut Ui,
    shell: &Shell,
    path: &str,
    description: &str,
    pictures: &mut BTreeMap<String, Picture>,
) {
    let Some((bytes, size)) = manual::bytes(path).and_then(|own| Some((own, size_of_png(own)?)))
    else {
        return drop(widgets::weak(ui, description));
    };
    let size = size * (ui.available_width() / size.x).min(1.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, description));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let decode = move |_: &Shell| {
        let image = eframe::icon_data::from_png_bytes(bytes);
        let image = image.map_err(|why| Error::Host(why.to_string()))?;
        let size = [image.width as usize, image.height as usize];
        Ok(ColorImage::from_rgba_unmultiplied(size, &image.rgba))
    };
    let picture =
        pictures.entry(path.to_owned()).or_insert_with(|| Picture::Decoding(shell.compute(decode)));
    if let Picture::Decoding(task) = picture {
        match task.take() {
            Some(Ok(image)) => {
                let smooth = egui::TextureOptions::LINEAR;
                *picture = Picture::Ready(ui.ctx().load_texture(path, image, smooth));
            }
            Some(Err(error)) => tracing::warn!(path, "a picture cannot be shown: {error}"),
            None => {}
        }
    }
    if let Picture::Ready(texture) = picture {
        egui::Image::new(&*texture).corner_radius(theme::RADIUS).paint_at(ui, rect);
    }
    let edge = (1.0, theme::of(ui).border);
    ui.painter().rect_stroke(rect, theme::RADIUS, edge, egui::StrokeKind::Outside);
}

/// From its header, so that the page does not move when the picture has been decoded.
fn size_of_png(bytes: &[u8]) -> Option<Vec2> {
    let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as f32);
    bytes.starts_with(b"\x89PNG").then_some(vec2(number(16)?, number(20)?))
}
