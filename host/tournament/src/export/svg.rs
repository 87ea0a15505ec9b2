//! The bracket as a picture that stands alone or inside the report. It has no style sheet, which
//! many viewers would ignore.

use agon_base::text::one_line;
use agon_league::ResultsTable;
use agon_league::bracket::{self, CARD_WIDTH, Placed, ROW_HEIGHT};
use maud::{Markup, html};

use super::markup::Text;

const MARGIN: f32 = 24.0;
const TITLE_HEIGHT: f32 = 64.0;
const PADDING: f32 = 12.0;
/// Between a name and its figure.
const GAP: f32 = 14.0;
const WIDEST_CARD: f32 = 380.0;
const LONGEST_NAME: usize = 60;

const INK: &str = "#1b2030";
const FAINT_INK: &str = "#5f687c";
const CARD_FILL: &str = "#f0f2f7";
const LINE: &str = "#d3d8e3";
const TAKEN_LINE: &str = "#d9971c";

const TITLE: Lettering = Lettering { size: 22, weight: Some("bold"), color: INK, anchor: None };
const SMALL: Lettering = Lettering { size: 11, weight: None, color: FAINT_INK, anchor: None };
const PLAIN: Lettering = Lettering { size: 14, ..SMALL };
const STRONG: Lettering = Lettering { size: 14, ..TITLE };

#[derive(Clone, Copy)]
struct Lettering {
    size: u8,
    weight: Option<&'static str>,
    color: &'static str,
    anchor: Option<&'static str>,
}

/// The picture for a page that has its own heading, and its width.
pub(super) fn bracket(table: &ResultsTable) -> (Markup, f32) {
    picture(table, None)
}

pub(super) fn titled_bracket(table: &ResultsTable) -> String {
    let mut subtitle = table.spec.describe();
    let leaders = table.summary().leaders;
    if table.is_complete() && leaders.len() == 1 {
        subtitle += &format!(" · won by {}", one_line(&leaders[0], LONGEST_NAME));
    }
    let (picture, _) = picture(table, Some([&table.spec.name, &subtitle]));
    picture.into_string() + "\n"
}

fn picture(table: &ResultsTable, titles: Option<[&str; 2]>) -> (Markup, f32) {
    let layout = bracket::layout(&table.stages);
    let stretch = stretch_for_names(table);
    let mut width = layout.size[0] * stretch;
    let mut top = MARGIN;
    if let Some([title, subtitle]) = titles {
        width = width.max(width_of(title, TITLE)).max(width_of(subtitle, PLAIN));
        top += TITLE_HEIGHT;
    }
    let [width, height] = [width + 2.0 * MARGIN, top + layout.size[1] + MARGIN].map(f32::ceil);
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif"
        {
            title { (Text(&table.spec.name)) }
            rect width=(width) height=(height) fill="#fff" stroke="none" {}
            @if let Some([title, subtitle]) = titles {
                (text(TITLE, [MARGIN, MARGIN + 18.0], title))
                (text(PLAIN, [MARGIN, MARGIN + 42.0], subtitle))
            }
            g transform={ "translate(" (MARGIN) " " (top) ")" } stroke="none" {
                @for ([x, y], title) in &layout.headings {
                    (text(SMALL, [x * stretch, y + 10.0], &title.to_uppercase()))
                }
                @for (points, taken) in &layout.links {
                    @let color = if *taken { TAKEN_LINE } else { LINE };
                    @let points = points.map(|[x, y]| format!("{},{y}", x * stretch)).join(" ");
                    polyline fill="none" stroke-width="1.5" stroke=(color) points=(points) {}
                }
                @for placed in &layout.cards { (card(table, placed, stretch)) }
            }
        }
    };
    (picture, width)
}

/// How much wider than the window's the picture must be for its names to fit. Paper has no tooltip.
fn stretch_for_names(table: &ResultsTable) -> f32 {
    let cards = table.stages.iter().flat_map(|stage| &stage.cards);
    let rows = cards.flat_map(|card| card.rows.iter().map(move |row| (card, row)));
    let widths = rows.map(|(card, row)| {
        width_of(table.side_label(row.side), STRONG) + GAP + width_of(&card.figure(row), STRONG)
    });
    (widths.fold(0.0, f32::max) + 2.0 * PADDING).clamp(CARD_WIDTH, WIDEST_CARD).ceil() / CARD_WIDTH
}

/// The viewer picks the font, so this is what the widest of the common ones takes in bold.
fn width_of(words: &str, lettering: Lettering) -> f32 {
    let ems = words.chars().map(|letter| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 0.38,
        'f' | 'r' | 't' | '-' | ':' | '(' | ')' => 0.5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '\u{2e80}'.. => 1.1,
        _ if letter.is_ascii_lowercase() || letter.is_ascii_digit() => 0.72,
        _ => 0.86,
    });
    ems.sum::<f32>() * f32::from(lettering.size)
}

fn cut_to_fit(name: &str, room: f32) -> String {
    let cuts = (1..=LONGEST_NAME).rev().map(|letters| one_line(name, letters));
    cuts.into_iter().find(|cut| width_of(cut, STRONG) <= room + 1.0).unwrap_or_default()
}

fn card(table: &ResultsTable, placed: &Placed, stretch: f32) -> Markup {
    let card = &table.stages[placed.stage].cards[placed.card];
    let [x, y] = [placed.corner[0] * stretch, placed.corner[1]];
    let width = CARD_WIDTH * stretch;
    html! {
        rect rx="7" fill=(CARD_FILL) stroke=(LINE) x=(x) y=(y) width=(width) height=(card.height()) {}
        (text(SMALL, [x + 2.0, y - 6.0], &card.note))
        @for (index, row) in card.rows.iter().enumerate() {
            @let name = table.side_label(row.side);
            @let figure = card.figure(row);
            @let lettering = if row.goes_on { STRONG } else { PLAIN };
            @let baseline = y + (index as f32 + 0.66) * ROW_HEIGHT;
            @let room = width - 2.0 * PADDING - GAP - width_of(&figure, STRONG);
            // An inner picture clips the name, should a font be wider still.
            svg x=(x + PADDING) y=(y) width=(room + GAP / 2.0) height=(card.height()) {
                title { (Text(name)) }
                (text(lettering, [0.0, baseline - y], &cut_to_fit(name, room)))
            }
            @let flush_right = Lettering { anchor: Some("end"), ..lettering };
            (text(flush_right, [x + width - PADDING, baseline], &figure))
        }
    }
}

fn text(lettering: Lettering, [x, y]: bracket::Point, words: &str) -> Markup {
    let Lettering { size, weight, color, anchor } = lettering;
    html! {
        @if !words.is_empty() {
            text font-size=(size) font-weight=[weight] fill=(color) text-anchor=[anchor] x=(x) y=(y) {
                (Text(words))
            }
        }
    }
}
