//! Paints a slide's body: a title, a page of a bracket, groups, a ranking or the podium.

use egui::{Align2, Color32, Pos2, Rect, StrokeKind, Ui, pos2, vec2};

use super::programme::TOP_PLACES;
use super::slide::{Body, Branch, Line, ShownCard, Tone};
use crate::theme;
use crate::widgets::{self, fitted_text};

/// Above a card, for its title and its note.
const CAPTION_HEIGHT: f32 = 22.0;
const COLUMN_GAP: f32 = 32.0;
const TALLEST_LINE: f32 = 60.0;
const WIDEST_TIE: f32 = 520.0;
/// Of a line's height.
const TYPE_SHARE: f32 = 0.6;
const MOST_COLUMNS_IN_A_CARD: usize = 4;
const MOST_NAMES_ON_A_STEP: usize = 4;

pub fn paint(ui: &Ui, room: Rect, body: &Body) {
    match body {
        Body::Title { name, facts } => paint_title(ui, room, name, facts),
        Body::Bracket(branches) => paint_bracket(ui, room, branches),
        Body::Cards(cards) => paint_cards(ui, room, cards),
        Body::Places(lines) => paint_places(ui, room, lines),
        Body::Podium { places, remarks } => paint_podium(ui, room, places, remarks),
        Body::Match { .. } => {}
    }
}

/// Paints words in the middle of a line, and gives them to screen readers.
fn centred(ui: &Ui, at: Pos2, width: f32, words: &str, font: egui::FontId, color: Color32) {
    let rect = fitted_text(ui.painter(), (at, Align2::CENTER_CENTER), width, words, font, color);
    widgets::describe(ui, rect, (at.x as i32, at.y as i32), words);
}

fn paint_title(ui: &Ui, room: Rect, name: &str, facts: &[String]) {
    let (palette, mut at) = (theme::of(ui), room.center() - vec2(0.0, 90.0));
    centred(ui, at, room.width(), name, theme::strong(60.0), palette.text);
    let rule = Rect::from_center_size(at + vec2(0.0, 58.0), vec2(120.0, 5.0));
    ui.painter().rect_filled(rule, 2, palette.accent);
    at.y += 62.0;
    for fact in facts {
        at.y += 44.0;
        centred(ui, at, room.width(), fact, theme::font(28.0), palette.weak);
    }
}

fn paint_bracket(ui: &Ui, room: Rect, branches: &[Branch]) {
    let columns = 1 + branches.iter().map(|branch| branch.depth).max().unwrap_or_default();
    let width = ((room.width() + COLUMN_GAP) / columns as f32 - COLUMN_GAP).min(WIDEST_TIE);
    let right = room.center().x + (columns as f32 * (width + COLUMN_GAP) - COLUMN_GAP) / 2.0;
    let ties_in_a_column = (1 << (columns - 1)) as f32;
    let height = (room.height() / ties_in_a_column - CAPTION_HEIGHT - 8.0).min(2.0 * TALLEST_LINE);
    let rect_of = |branch: &Branch| {
        let x = right - branch.depth as f32 * (width + COLUMN_GAP) - width / 2.0;
        let y = room.top() + branch.level * room.height() + CAPTION_HEIGHT / 2.0;
        Rect::from_center_size(pos2(x, y), vec2(width, height))
    };
    let palette = theme::of(ui);
    let is_won = |branch: &Branch| branch.card.lines.iter().any(|line| line.tone == Tone::Winner);
    // Two lines share their last stretch, where the one that has been taken lies on top.
    for (is_taken, color) in
        [(false, palette.border.lerp_to_gamma(palette.weak, 0.4)), (true, palette.accent)]
    {
        for branch in branches.iter().filter(|branch| is_won(branch) == is_taken) {
            let Some(next) = branch.leads_to else { continue };
            let (from, to) =
                (rect_of(branch).right_center(), rect_of(&branches[next]).left_center());
            let bend = from.x.midpoint(to.x);
            ui.painter().line(vec![from, pos2(bend, from.y), pos2(bend, to.y), to], (2.0, color));
        }
    }
    for branch in branches {
        paint_card(ui, rect_of(branch), &branch.card);
    }
}

fn paint_cards(ui: &Ui, room: Rect, cards: &[ShownCard]) {
    let columns = cards.len().clamp(1, 2);
    let rows = cards.len().div_ceil(columns).max(1);
    let most_lines = cards.iter().map(|card| card.lines.len()).max().unwrap_or_default();
    let cell = vec2((room.width() + COLUMN_GAP) / columns as f32, room.height() / rows as f32);
    let widest = if most_lines > TOP_PLACES { room.width() } else { WIDEST_TIE };
    let width = (cell.x - COLUMN_GAP).min(widest);
    let lines_down = most_lines.clamp(1, TOP_PLACES) as f32;
    let line_height = ((cell.y - CAPTION_HEIGHT - 8.0) / lines_down).min(TALLEST_LINE);
    for (index, card) in cards.iter().enumerate() {
        let place = vec2((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let middle = room.min + cell * place + vec2(-COLUMN_GAP, CAPTION_HEIGHT) / 2.0;
        let corner = middle - vec2(width, line_height * lines_down) / 2.0;
        let height = line_height * card.lines.len().min(TOP_PLACES) as f32;
        paint_card(ui, Rect::from_min_size(corner, vec2(width, height)), card);
    }
}

fn paint_card(ui: &Ui, rect: Rect, card: &ShownCard) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let caption = |at: Pos2, anchor, width: f32, words: &str| {
        let (at, font) = (at - vec2(0.0, 3.0), theme::strong(15.0));
        fitted_text(painter, (at, anchor), width, words, font, palette.weak)
    };
    let note = caption(rect.right_top(), Align2::RIGHT_BOTTOM, rect.width() / 2.0, &card.note);
    caption(rect.left_top(), Align2::LEFT_BOTTOM, note.left() - rect.left() - 8.0, &card.title);
    painter.rect_filled(rect, theme::CARD_RADIUS, palette.panel);

    let most = TOP_PLACES * MOST_COLUMNS_IN_A_CARD;
    let mut lines: Vec<Line> = card.lines.iter().take(most).cloned().collect();
    if card.lines.len() > most {
        let rest = format!("and {} more", card.lines.len() - most + 1);
        lines[most - 1] = Line { name: Some(rest), tone: Tone::Faded, ..Line::default() };
    }
    for (cell, line) in cells(rect, lines.len()).zip(&lines) {
        if cell.top() > rect.top() + 1.0 {
            painter.hline(cell.x_range(), cell.top(), (1.0, palette.border));
        }
        paint_line(ui, cell, line);
    }
    let edge = if card.is_next { (2.5, palette.text) } else { (1.0, palette.border) };
    painter.rect_stroke(rect, theme::CARD_RADIUS, edge, StrokeKind::Inside);
}

/// Room for each of `count` lines, down one column and then the next.
fn cells(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let (columns, rows) = (count.div_ceil(TOP_PLACES).max(1), count.clamp(1, TOP_PLACES));
    let size = room.size() / vec2(columns as f32, rows as f32);
    (0..count).map(move |index| {
        let place = vec2((index / rows) as f32, (index % rows) as f32);
        Rect::from_min_size(room.min + size * place, size)
    })
}

fn paint_places(ui: &Ui, room: Rect, lines: &[Line]) {
    let height = (lines.len().min(TOP_PLACES) as f32 * (TALLEST_LINE + 4.0)).min(room.height());
    let height = height.min(lines.len() as f32 * room.height() / 7.0);
    let room = Rect::from_center_size(room.center(), vec2(room.width(), height));
    for (cell, line) in cells(room, lines.len()).zip(lines) {
        let cell = cell.shrink2(vec2(4.0, 2.0));
        ui.painter().rect_filled(cell, theme::CARD_RADIUS, theme::of(ui).panel);
        paint_line(ui, cell, line);
    }
}

fn paint_line(ui: &Ui, rect: Rect, line: &Line) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    if line.is_newest {
        painter.rect_filled(rect, theme::CARD_RADIUS, palette.accent);
    }
    let size = (rect.height() * TYPE_SHARE).min(rect.width() / 11.0).round().max(8.0);
    let (font, color, accent) = match line.tone {
        _ if line.is_newest => (theme::strong(size), palette.on_color, palette.on_color),
        Tone::Winner => (theme::strong(size), palette.text, palette.accent_text),
        Tone::Plain if line.name.is_some() => (theme::font(size), palette.text, palette.weak),
        Tone::Plain | Tone::Faded => (theme::font(size), palette.weak, palette.weak),
    };
    let mut free = rect.shrink2(vec2(size * 0.55, 0.0));
    if !line.place.is_empty() {
        let end = (free.left_center() + vec2(size * 2.6, 0.0), Align2::RIGHT_CENTER);
        fitted_text(painter, end, size * 2.8, &line.place, theme::strong(size), accent);
        free.min.x += size * 3.4;
    }
    let end = (free.right_center(), Align2::RIGHT_CENTER);
    let figure =
        fitted_text(painter, end, free.width() * 0.35, &line.figure, theme::strong(size), accent);
    let (start, name) = ((free.left_center(), Align2::LEFT_CENTER), line.name.as_deref());
    let width = figure.left() - free.left() - size * 0.4;
    fitted_text(painter, start, width, name.unwrap_or("?"), font, color);

    let words = [&line.place, name.unwrap_or("not yet known"), &line.figure].join(" ");
    widgets::describe(ui, rect, (rect.left() as i32, rect.top() as i32), words.trim());
}

fn paint_podium(ui: &Ui, mut room: Rect, places: &[Vec<String>; 3], remarks: &[String]) {
    let palette = theme::of(ui);
    for remark in remarks.iter().take(2).rev() {
        let at = room.center_bottom() - vec2(0.0, 14.0);
        centred(ui, at, room.width(), remark, theme::font(20.0), palette.weak);
        room.max.y -= 32.0;
    }
    let width = room.width() / 3.0;
    // Second place stands at the left, and third at the right.
    let steps = [(1.0, 0.58, 52.0_f32), (0.0, 0.42, 32.0), (2.0, 0.28, 28.0)];
    for ((rank, names), (column, share, size)) in (1..).zip(places).zip(steps) {
        let left = room.left() + column * width;
        let top = room.bottom() - share * room.height();
        let step =
            Rect::from_x_y_ranges(left + 6.0..=left + width - 6.0, top..=room.bottom() - 6.0);
        let (fill, ink) = match rank {
            _ if names.is_empty() => (palette.panel, palette.border),
            1 => (palette.accent, palette.on_color),
            _ => (palette.hovered, palette.text),
        };
        ui.painter().rect_filled(step, theme::CARD_RADIUS, fill);
        ui.painter().text(step.center(), Align2::CENTER_CENTER, rank, theme::strong(72.0), ink);

        let mut shown: Vec<String> = names.iter().take(MOST_NAMES_ON_A_STEP).cloned().collect();
        if names.len() > MOST_NAMES_ON_A_STEP {
            shown[MOST_NAMES_ON_A_STEP - 1] =
                format!("and {} more", names.len() - MOST_NAMES_ON_A_STEP + 1);
        }
        let size: f32 =
            [size, size.min(36.0)].get(shown.len().saturating_sub(1)).copied().unwrap_or(26.0);
        // A winner who stands clear above the others' names has the whole width.
        let is_clear = rank == 1 && places[1].len() <= 1 && places[2].len() <= 2;
        let name_width = if is_clear { room.width() } else { step.width() };
        for (row, name) in shown.iter().rev().enumerate() {
            let at = step.center_top() - vec2(0.0, 8.0 + (row as f32 + 0.5) * size * 1.3);
            let color = if rank == 1 { palette.accent_text } else { palette.text };
            centred(ui, at, name_width, name, theme::strong(size), color);
        }
        widgets::describe(ui, step, rank, &format!("Place {rank}: {}", shown.join(", ")));
    }
}
