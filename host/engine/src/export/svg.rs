//! The bracket as a picture that stands alone or inside the report.

use super::escape;
use crate::tournament::Table;
use crate::tournament::bracket::{self, CARD_WIDTH, Placed, ROW_HEIGHT};

const MARGIN: f32 = 24.0;
const MOST_NAME_CHARS: usize = 20;
const STYLE: &str = "svg.bracket{font:14px Inter,system-ui,sans-serif}\
    .bracket text{fill:#5f687c}.bracket .small{font-size:11px}.bracket .bold{font-weight:600}\
    .bracket .on{fill:#1b2030;font-weight:600}.bracket .end{text-anchor:end}\
    .bracket .card{fill:#f0f2f7;stroke:#d3d8e3}.bracket polyline{fill:none;stroke:#d3d8e3;stroke-width:1.5}\
    .bracket .taken{stroke:#d9971c}";

pub(super) fn bracket(table: &Table) -> String {
    let layout = bracket::layout(&table.stages);
    let [width, height] = layout.size.map(|length| length + 2.0 * MARGIN);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="bracket" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">
"##,
        escape(&table.spec.name)
    );
    for ([x, y], title) in &layout.headings {
        svg += &text("small bold", [*x, y + 10.0], &title.to_uppercase());
    }
    for (points, taken) in &layout.links {
        let points = points.map(|[x, y]| format!("{x},{y}")).join(" ");
        let class = if *taken { "taken" } else { "" };
        svg += &format!("<polyline class=\"{class}\" points=\"{points}\"/>\n");
    }
    svg.extend(layout.cards.iter().map(|placed| card(table, placed)));
    svg + "</g></svg>\n"
}

fn card(table: &Table, placed: &Placed) -> String {
    let (card, [x, y]) = (&table.stages[placed.stage].cards[placed.card], placed.corner);
    let mut svg = format!(
        "<rect class=\"card\" x=\"{x}\" y=\"{y}\" width=\"{CARD_WIDTH}\" height=\"{}\" rx=\"7\"/>\n",
        card.height()
    );
    svg += &text("small", [x + 2.0, y - 6.0], &card.note);
    for (index, row) in card.rows.iter().enumerate() {
        let (name, figure) = (table.side_label(row.side), card.figure(row));
        let (class, y) =
            (if row.goes_on { "on" } else { "" }, y + (index as f32 + 0.66) * ROW_HEIGHT);
        let short =
            agon_referee::text::one_line(name, MOST_NAME_CHARS.saturating_sub(figure.len()));
        let shown = text(class, [x + 12.0, y], &short);
        svg += &format!("<g><title>{}</title>{shown}</g>", escape(name));
        svg += &text(&format!("{class} end"), [x + CARD_WIDTH - 12.0, y], &figure);
    }
    svg
}

fn text(class: &str, [x, y]: bracket::Point, words: &str) -> String {
    match words {
        "" => String::new(),
        _ => format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>\n", escape(words)),
    }
}
