//! One HTML page with everything in it: no script, and nothing fetched.

use agon_base::text;
use agon_league::{ResultsTable, Standing};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::columns::{ColumnKind, standing_columns};
use super::markup::Text;
use super::svg;

/// In a larger field, an entrant's section has only its best and its worst opponents.
const MOST_OPPONENTS: usize = 40;
/// A bracket shrinks to fit the page, but to no less than this part of its size.
const SMALLEST_SCALE: f32 = 0.7;
const STYLE: &str = "body{font:15px/1.5 Inter,system-ui,sans-serif;color:#1b2030;max-width:72rem;\
    margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}\
    h1,h2{margin-bottom:.3rem}p{margin:.3rem 0;color:#5f687c}\
    table{border-collapse:collapse;margin:.75rem 0;font-variant-numeric:tabular-nums}\
    th,td{padding:.2rem .6rem;text-align:left;vertical-align:top;border-bottom:1px solid #d3d8e3}\
    th{font-size:12px;color:#5f687c;text-transform:uppercase;white-space:nowrap}\
    .figure{text-align:right;white-space:pre}a{color:#96620a;text-decoration:none}\
    a:hover{text-decoration:underline}.wide{overflow-x:auto}svg{max-width:100%;height:auto}\
    section{border-top:2px solid #f0b03a;margin-top:2rem}";

pub(super) fn html(id: i64, table: &ResultsTable) -> String {
    let spec = &table.spec;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (Text(&spec.name)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (Text(&spec.name)) }
                p { (Text(table.rules.info.title)) " · " (Text(&spec.describe())) " · " (progress(table)) }
                @for standings in table.by_role() {
                    h2 {
                        "Standings"
                        @if table.rules.info.roles.len() > 1 {
                            ": " (Text(spec.role_of(standings[0].entrant)))
                        }
                    }
                    (standings_grid(table, standings))
                }
                p { "SD is the standard deviation. A rating measures winning, with its 95% interval." }
                @if !table.stages.is_empty() { (bracket(table)) }
                @if !spec.rejected.is_empty() { (rejected_files(table)) }
                (how_it_was_played(id, table))
                @for standing in &table.standings { (entrant_section(table, standing)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn progress(table: &ResultsTable) -> String {
    if table.is_complete() {
        text::count(table.results.len() as u64, "match")
    } else {
        format!("unfinished, after {} of {} matches", table.results.len(), table.planned)
    }
}

fn standings_grid(table: &ResultsTable, standings: &[Standing]) -> Markup {
    let columns = standing_columns(table, standings);
    let headings: Vec<_> = columns
        .iter()
        .map(|column| (column.heading.as_str(), column.kind == ColumnKind::Figure))
        .collect();
    let rows = standings.iter().enumerate().map(|(row, standing)| {
        let cells = columns.iter().map(|column| match column.kind {
            ColumnKind::Name => link(table, standing.entrant),
            ColumnKind::Figure | ColumnKind::Words => Text(&column.cells[row]).render(),
        });
        cells.collect()
    });
    grid(&headings, rows.collect())
}

fn bracket(table: &ResultsTable) -> Markup {
    let (picture, width) = svg::bracket(table);
    html! {
        h2 { "Bracket" }
        div.wide {
            div style=(format!("min-width:{:.0}px", width * SMALLEST_SCALE)) { (picture) }
        }
    }
}

fn rejected_files(table: &ResultsTable) -> Markup {
    let rows = table
        .spec
        .rejected
        .iter()
        .map(|rejected| vec![Text(&rejected.file).render(), Text(&rejected.reason).render()]);
    html! {
        h2 { "Rejected files" }
        (grid(&[("File", false), ("Reason", false)], rows.collect()))
    }
}

fn how_it_was_played(id: i64, table: &ResultsTable) -> Markup {
    let spec = &table.spec;
    let settings: Vec<_> = spec
        .settings
        .iter()
        .map(|(key, value)| format!("{key} {}", text::one_line(value, 60)))
        .collect();
    html! {
        h2 { "How it was played" }
        p { "Settings: " (Text(&settings.join(", "))) "." }
        p { (Text(&spec.config.disqualification_rule())) }
        p { (format!("Tournament {id}, seed {}, digest {}.", spec.seed, table.digest())) }
    }
}

fn entrant_section(table: &ResultsTable, standing: &Standing) -> Markup {
    let Standing { entrant, rank, wins, draws, losses, .. } = *standing;
    let mut facts = vec![
        format!("From {}", table.spec.entrants[entrant].file),
        format!("rank {rank}"),
        format!("{wins} won, {draws} drawn, {losses} lost"),
        table.remarks(standing),
    ];
    facts.retain(|fact| !fact.is_empty());
    html! {
        section id={ "entrant-" (entrant) } {
            h2 { (Text(table.label(entrant))) }
            p { (Text(&facts.join(" · "))) }
            (incidents(table, entrant))
            (opponents(table, entrant))
        }
    }
}

fn incidents(table: &ResultsTable, entrant: usize) -> Markup {
    let own = table.incidents.iter().filter(|incident| incident.entrant == entrant);
    let rows = own.map(|incident| {
        let kind = incident.kind.map_or("warning".to_owned(), |kind| kind.to_string());
        vec![
            kind.render(),
            incident.matches.render(),
            incident.first_match.render(),
            Text(&incident.message).render(),
        ]
    });
    let headings =
        [("Problem", false), ("Matches", true), ("First in", true), ("What happened", false)];
    grid(&headings, rows.collect())
}

fn opponents(table: &ResultsTable, entrant: usize) -> Markup {
    let others = 0..table.spec.entrants.len();
    let mut met: Vec<_> =
        others.filter_map(|other| Some((other, table.mean_against(entrant, other)?))).collect();
    met.sort_by(|a, b| b.1.total_cmp(&a.1));
    let count = met.len();
    if count > MOST_OPPONENTS {
        met.drain(MOST_OPPONENTS / 2..count - MOST_OPPONENTS / 2);
    }
    let rows = met.into_iter().map(|(other, own)| {
        let theirs = table.mean_against(other, entrant).map(text::score).unwrap_or_default();
        vec![link(table, other), text::score(own).render(), theirs.render()]
    });
    let headings = [("Opponent", false), ("Own mean score", true), ("Opponent's", true)];
    html! {
        @if count > MOST_OPPONENTS {
            p { "Its best and worst results, of " (count) " opponents:" }
        }
        (grid(&headings, rows.collect()))
    }
}

fn link(table: &ResultsTable, entrant: usize) -> Markup {
    let name = Text(table.label(entrant));
    html! {
        @if table.spec.is_ranked(entrant) {
            a href={ "#entrant-" (entrant) } { (name) }
        } @else {
            (name)
        }
    }
}

/// A table, or nothing if there are no rows. Each heading says whether its column holds figures.
fn grid(headings: &[(&str, bool)], rows: Vec<Vec<Markup>>) -> Markup {
    html! {
        @if !rows.is_empty() {
            div.wide {
                table {
                    tr {
                        @for (heading, is_figure) in headings {
                            th class=[is_figure.then_some("figure")] { (Text(heading)) }
                        }
                    }
                    @for row in &rows {
                        tr {
                            @for (cell, (_, is_figure)) in row.iter().zip(headings) {
                                td class=[is_figure.then_some("figure")] { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}
