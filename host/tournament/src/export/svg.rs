//! The bracket as a picture that stands alone or inside the report. It has no style sheet, which
//! many viewers would ignore.

use agon_referee::text::one_line;

use super::escape;
use crate::tournament::Table;
use crate::tournament::bracket::{self, CARD_WIDTH, Placed, ROW_HEIGHT};

const MARGIN: f32 = 24.0;
const TITLE_HEIGHT: f32 = 64.0;
const PADDING: f32 = 12.0;
/// The viewer picks the font, so this is a generous guess at a bold letter.
const LETTER_WIDTH: f32 = 8.8;
/// For a name and its figure together.
const MOST_ROW_LETTERS: usize = 44;

const TITLE: &str = r##"font-size="22" font-weight="bold" fill="#1b2030""##;
const SMALL: &str = r##"font-size="11" fill="#5f687c""##;
const PLAIN: &str = r##"font-size="14" fill="#5f687c""##;
const STRONG: &str = r##"font-size="14" font-weight="bold" fill="#1b2030""##;
const CARD: &str = r##"rx="7" fill="#f0f2f7" stroke="#d3d8e3""##;
const LINE: &str = r##"fill="none" stroke-width="1.5" stroke="#d3d8e3""##;
const TAKEN_LINE: &str = r##"fill="none" stroke-width="1.5" stroke="#d9971c""##;

/// The picture for a page that has its own heading, and its width.
pub(super) fn bracket(table: &Table) -> (String, f32) {
    picture(table, None)
}

pub(super) fn titled_bracket(table: &Table) -> String {
    let mut subtitle = table.spec.describe();
    let leaders = table.summary().leaders;
    if table.is_complete() && leaders.len() == 1 {
        subtitle += &format!(" · won by {}", one_line(&leaders[0], MOST_ROW_LETTERS));
    }
    picture(table, Some([&table.spec.name, &subtitle])).0
}

fn picture(table: &Table, titles: Option<[&str; 2]>) -> (String, f32) {
    let (layout, stretch) = (bracket::layout(&table.stages), stretch_for_names(table));
    let (mut width, mut top, mut heading) = (layout.size[0] * stretch, MARGIN, String::new());
    if let Some([title, subtitle]) = titles {
        heading =
            text(TITLE, [MARGIN, top + 18.0], title) + &text(PLAIN, [MARGIN, top + 42.0], subtitle);
        let letters = (title.chars().count() * 8 / 5).max(subtitle.chars().count());
        (width, top) = (width.max(letters as f32 * LETTER_WIDTH), top + TITLE_HEIGHT);
    }
    let [width, height] = [width + 2.0 * MARGIN, top + layout.size[1] + MARGIN].map(f32::ceil);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">
<title>{}</title><rect width="{width}" height="{height}" fill="#fff" stroke="none"/>
{heading}<g transform="translate({MARGIN} {top})" stroke="none">
"##,
        escape(&table.spec.name)
    );
    for ([x, y], title) in &layout.headings {
        svg += &text(SMALL, [x * stretch, y + 10.0], &title.to_uppercase());
    }
    for (points, taken) in &layout.links {
        let points = points.map(|[x, y]| format!("{},{y}", x * stretch)).join(" ");
        let style = if *taken { TAKEN_LINE } else { LINE };
        svg += &format!("<polyline {style} points=\"{points}\"/>\n");
    }
    svg.extend(layout.cards.iter().map(|placed| card(table, placed, stretch)));
    (svg + "</g></svg>\n", width)
}

/// How much wider than the window's the picture must be for its names to fit. Paper has no tooltip.
fn stretch_for_names(table: &Table) -> f32 {
    let cards = table.stages.iter().flat_map(|stage| &stage.cards);
    let rows = cards.flat_map(|card| card.rows.iter().map(move |row| (card, row)));
    let letters =
        rows.map(|(card, row)| table.side_label(row.side).chars().count() + card.figure(row).len());
    let with_a_gap = letters.max().unwrap_or(0).min(MOST_ROW_LETTERS) + 2;
    ((with_a_gap as f32 * LETTER_WIDTH + 2.0 * PADDING) / CARD_WIDTH).max(1.0)
}

fn card(table: &Table, placed: &Placed, stretch: f32) -> String {
    let card = &table.stages[placed.stage].cards[placed.card];
    let ([x, y], width) = ([placed.corner[0] * stretch, placed.corner[1]], CARD_WIDTH * stretch);
    let size = format!("width=\"{width}\" height=\"{}\"", card.height());
    let mut svg = format!("<rect {CARD} x=\"{x}\" y=\"{y}\" {size}/>\n");
    svg += &text(SMALL, [x + 2.0, y - 6.0], &card.note);
    for (index, row) in card.rows.iter().enumerate() {
        let (name, figure) = (table.side_label(row.side), card.figure(row));
        let style = if row.goes_on { STRONG } else { PLAIN };
        let y = y + (index as f32 + 0.66) * ROW_HEIGHT;
        let room = MOST_ROW_LETTERS.saturating_sub(figure.len());
        let shown = text(style, [x + PADDING, y], &one_line(name, room));
        svg += &format!("<g><title>{}</title>{shown}</g>", escape(name));
        svg += &text(&format!("{style} text-anchor=\"end\""), [x + width - PADDING, y], &figure);
    }
    svg
}

fn text(style: &str, [x, y]: bracket::Point, words: &str) -> String {
    match words {
        "" => String::new(),
        _ => format!("<text {style} x=\"{x}\" y=\"{y}\">{}</text>\n", escape(words)),
    }
}
