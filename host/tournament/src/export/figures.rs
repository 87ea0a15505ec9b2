//! The report's chart of what decided the ranks, and its cross-table. Their words are plain HTML,
//! which fits in whatever font the reader has.

use agon_base::text;
use agon_league::{Criterion, Part, ResultsTable, Standing, Status};
use maud::{Markup, html};

use super::markup::Text;

/// A larger field's cross-table has only its best.
const MOST_CROSSED: usize = 120;
/// With more columns than these, a cell has only its shade, and a column no name.
const MOST_WITH_FIGURES: usize = 18;
const MOST_WITH_NAMES: usize = 60;
const LONGEST_NAME: usize = 28;

pub(super) const STYLE: &str = ".chart{width:100%}.chart td{border:0;padding:.1rem .6rem;\
    white-space:nowrap;vertical-align:middle}.chart .bar{width:100%;min-width:8rem}\
    .chart svg{display:block;width:100%;height:16px;overflow:visible}\
    .chart .boundary td{border-top:1px dashed #5f687c}\
    .cross{font-size:12px;print-color-adjust:exact}.cross td{padding:.15rem .3rem;\
    border:1px solid #fff;text-align:right;white-space:nowrap}\
    .cross th{padding:0 .4rem 0 0;border:0;font-weight:400;text-transform:none;\
    vertical-align:middle;color:inherit}.cross .top th{padding:0 0 .3rem;vertical-align:bottom;\
    text-align:center}.cross .top span{writing-mode:vertical-rl;rotate:180deg;line-height:1.1}\
    .dense{width:100%;table-layout:fixed;line-height:1.2}.dense td{padding:0}\
    .dense .top th:first-child{width:14rem}";

struct Bar<'a> {
    standing: &'a Standing,
    value: f64,
    margin: Option<f64>,
    caption: String,
}

/// `shows_marks` draws a line wherever the marks change.
pub(super) fn chart(table: &ResultsTable, standings: &[Standing], shows_marks: bool) -> Markup {
    let bars = bars(table, standings);
    let reach = |bar: &Bar, side: f64| bar.value + side * bar.margin.unwrap_or(0.0);
    let low = bars.iter().map(|bar| reach(bar, -1.0)).fold(0.0, f64::min);
    let high = bars.iter().map(|bar| reach(bar, 1.0)).fold(0.0, f64::max);
    let percent = |length: f64| format!("{:.2}%", 100.0 * length / (high - low).max(1e-9));
    // The house has no marks, and so makes no boundary.
    let contenders = bars.iter().map(|bar| bar.standing);
    let contenders: Vec<_> = contenders
        .filter(|standing| table.spec.entrants[standing.entrant].part == Part::Contender)
        .collect();
    let steps = contenders.windows(2).filter(|pair| shows_marks && pair[0].marks != pair[1].marks);
    let below_a_boundary: Vec<usize> = steps.map(|pair| pair[1].entrant).collect();
    html! {
        @if !bars.is_empty() {
            h2 { "What decided the ranks" }
            p {
                "Entrants are ranked by " (table.ranked_by().title()) "."
                @if bars.iter().any(|bar| bar.margin.is_some()) {
                    " A whisker is the 95% interval of the mean."
                }
                @if shows_marks { " A dashed line is a boundary between marks." }
            }
            div.wide { table.chart {
                @for bar in &bars {
                    @let Standing { entrant, rank, tie_break, .. } = *bar.standing;
                    tr.boundary[below_a_boundary.contains(&entrant)] {
                        td.figure { (rank) }
                        td { (short_name(table, entrant)) }
                        td.bar { svg {
                            rect fill="#f0b03a" rx="2" y="1" height="14"
                                x=(percent(bar.value.min(0.0) - low)) width=(percent(bar.value.abs())) {}
                            @if bar.margin.is_some() {
                                line stroke="#1b2030" stroke-width="2" y1="8" y2="8"
                                    x1=(percent(reach(bar, -1.0) - low))
                                    x2=(percent(reach(bar, 1.0) - low)) {}
                            }
                        } }
                        td.figure { (Text(&bar.caption)) }
                        td { @if let Some(criterion) = tie_break { "then " (criterion.title()) } }
                    }
                }
            } }
        }
    }
}

fn bars<'a>(table: &ResultsTable, standings: &'a [Standing]) -> Vec<Bar<'a>> {
    let ranked = standings.iter().filter(|standing| standing.status != Status::Disqualified);
    let mut ranks: Vec<usize> = ranked.clone().map(|standing| standing.rank).collect();
    ranks.dedup();
    let bar = |standing: &'a Standing| {
        if table.ranked_by() == Criterion::Stage {
            let value = ranks.iter().filter(|&&rank| rank >= standing.rank).count() as f64;
            return Some(Bar { standing, value, margin: None, caption: standing.note.clone() });
        }
        let (value, margin) = table.deciding_figure(standing)?;
        Some(Bar { standing, value, margin, caption: text::score(value) })
    };
    ranked.filter_map(bar).collect()
}

pub(super) fn cross_table(table: &ResultsTable, standings: &[Standing]) -> Markup {
    let rows: Vec<usize> = standings.iter().take(MOST_CROSSED).map(|row| row.entrant).collect();
    let mut panel: Vec<usize> =
        (0..table.spec.entrants.len()).filter(|&entrant| !table.spec.is_ranked(entrant)).collect();
    panel.sort_by_key(|&entrant| table.label(entrant));
    let was_met = |&other: &usize| rows.iter().any(|&row| table.mean_against(row, other).is_some());
    let others = table.standings.iter().map(|standing| standing.entrant).chain(panel);
    let columns: Vec<usize> = others.filter(was_met).take(MOST_CROSSED).collect();

    let pairs = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
    let means = pairs.filter_map(|(row, column)| table.mean_against(row, column));
    let (low, high) = (means.clone().fold(f64::MAX, f64::min), means.fold(f64::MIN, f64::max));
    let shade = |mean: f64| {
        let lightness = 96.0 - 42.0 * (mean - low) / (high - low).max(1e-9);
        format!("background:hsl(39 86% {lightness:.0}%)")
    };
    let has_figures = columns.len() <= MOST_WITH_FIGURES;
    html! {
        @if !columns.is_empty() {
            h2 { "Cross-table" }
            p {
                "Each row's mean score against each column, from " (text::score(low)) " (pale) to "
                (text::score(high)) " (dark), in order of rank."
                @if !has_figures { " Point at a cell for its figure." }
                @if standings.len() > MOST_CROSSED { " Only the best " (MOST_CROSSED) " are here." }
            }
            div.wide { table.cross.dense[!has_figures] {
                tr.top {
                    th {}
                    @for &column in &columns {
                        th { @if columns.len() <= MOST_WITH_NAMES { span { (short_name(table, column)) } } }
                    }
                }
                @for &row in &rows {
                    tr {
                        th { (short_name(table, row)) }
                        @for &column in &columns {
                            @match table.mean_against(row, column) {
                                Some(mean) if has_figures => td style=(shade(mean)) { (text::score(mean)) },
                                Some(mean) => td style=(shade(mean))
                                    title={ (text::score(mean)) " against " (short_name(table, column)) } {},
                                None => td {},
                            }
                        }
                    }
                }
            } }
        }
    }
}

fn short_name(table: &ResultsTable, entrant: usize) -> Markup {
    html! { (Text(&text::one_line(table.label(entrant), LONGEST_NAME))) }
}
