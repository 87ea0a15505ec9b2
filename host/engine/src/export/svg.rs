//! The bracket as a picture that stands alone or inside the report. It has no style sheet, which
//! many viewers would ignore.

use super::escape;
use crate::tournament::Table;
use crate::tournament::bracket::{self, CARD_WIDTH, Placed, ROW_HEIGHT};

const MARGIN: f32 = 24.0;
const MOST_NAME_CHARS: usize = 20;

const SMALL: &str = r##"font-size="11" fill="#5f687c""##;
const PLAIN: &str = r##"font-size="14" fill="#5f687c""##;
const STRONG: &str = r##"font-size="14" font-weight="bold" fill="#1b2030""##;
const CARD: &str = r##"rx="7" fill="#f0f2f7" stroke="#d3d8e3""##;
const LINE: &str = r##"fill="none" stroke-width="1.5" stroke="#d3d8e3""##;
const TAKEN_LINE: &str = r##"fill="none" stroke-width="1.5" stroke="#d9971c""##;

pub(super) fn bracket(table: &Table) -> String {
    let layout = bracket::layout(&table.stages);
    let [width, height] = layout.size.map(|length| length + 2.0 * MARGIN);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title><rect width="{width}" height="{height}" fill="#fff" stroke="none"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="sans-serif" stroke="none">
"##,
        escape(&table.spec.name)
    );
    for ([x, y], title) in &layout.headings {
        svg += &text(SMALL, [*x, y + 10.0], &title.to_uppercase());
    }
    for (points, taken) in &layout.links {
        let points = points.map(|[x, y]| format!("{x},{y}")).join(" ");
        let style = if *taken { TAKEN_LINE } else { LINE };
        svg += &format!("<polyline {style} points=\"{points}\"/>\n");
    }
    svg.extend(layout.cards.iter().map(|placed| card(table, placed)));
    svg + "</g></svg>\n"
}

fn card(table: &Table, placed: &Placed) -> String {
    let (card, [x, y]) = (&table.stages[placed.stage].cards[placed.card], placed.corner);
    let size = format!("width=\"{CARD_WIDTH}\" height=\"{}\"", card.height());
    let mut svg = format!("<rect {CARD} x=\"{x}\" y=\"{y}\" {size}/>\n");
    svg += &text(SMALL, [x + 2.0, y - 6.0], &card.note);
    for (index, row) in card.rows.iter().enumerate() {
        let (name, figure) = (table.side_label(row.side), card.figure(row));
        let style = if row.goes_on { STRONG } else { PLAIN };
        let y = y + (index as f32 + 0.66) * ROW_HEIGHT;
        let room = MOST_NAME_CHARS.saturating_sub(figure.len());
        let shown = text(style, [x + 12.0, y], &agon_referee::text::one_line(name, room));
        svg += &format!("<g><title>{}</title>{shown}</g>", escape(name));
        svg += &text(&format!("{style} text-anchor=\"end\""), [x + CARD_WIDTH - 12.0, y], &figure);
    }
    svg
}

fn text(style: &str, [x, y]: bracket::Point, words: &str) -> String {
    match words {
        "" => String::new(),
        _ => format!("<text {style} x=\"{x}\" y=\"{y}\">{}</text>\n", escape(words)),
    }
}
