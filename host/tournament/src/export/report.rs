//! One HTML page with everything in it: no script, and nothing fetched.

use agon_referee::text;

use super::{ColumnKind, escape, standing_columns, svg};
use crate::tournament::{Standing, Table};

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

pub(super) fn html(id: i64, table: &Table) -> String {
    let spec = &table.spec;
    let name = escape(&spec.name);
    let state = match table.is_complete() {
        true => text::count(table.results.len() as u64, "match"),
        false => format!("unfinished, after {} of {} matches", table.results.len(), table.planned),
    };
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{name}</title><style>{STYLE}</style></head><body>\n<h1>{name}</h1>\n{}",
        paragraph(&format!("{} · {} · {state}", table.info.title, spec.describe())),
    );
    for standings in table.by_role() {
        let role = spec.role_of(standings[0].entrant);
        let title = if table.info.roles.len() > 1 { format!(": {role}") } else { String::new() };
        page += &format!("<h2>Standings{}</h2>\n", escape(&title));
        page += &standings_grid(table, standings);
    }
    page += &paragraph(
        "SD is the standard deviation. A rating measures winning, with its 95% interval.",
    );
    if !table.stages.is_empty() {
        let (bracket, width) = svg::bracket(table);
        page += &format!(
            "<h2>Bracket</h2>\n<div class=\"wide\"><div style=\"min-width:{:.0}px\">{bracket}</div></div>\n",
            width * SMALLEST_SCALE
        );
    }
    if !spec.rejected.is_empty() {
        let rows = spec.rejected.iter().map(|it| vec![escape(&it.file), escape(&it.reason)]);
        page += &format!(
            "<h2>Rejected files</h2>\n{}",
            grid(&[("File", false), ("Reason", false)], rows)
        );
    }
    let settings =
        spec.settings.iter().map(|(key, it)| format!("{key} {}", text::one_line(it, 60)));
    page += "<h2>How it was played</h2>\n";
    page += &paragraph(&format!("Settings: {}.", settings.collect::<Vec<_>>().join(", ")));
    page += &paragraph(&spec.config.disqualification_rule());
    page += &paragraph(&format!("Tournament {id}, seed {}, digest {}.", spec.seed, table.digest()));
    page.extend(table.standings.iter().map(|standing| section(table, standing)));
    page + "</body></html>\n"
}

fn standings_grid(table: &Table, standings: &[Standing]) -> String {
    let columns = standing_columns(table, standings);
    let headings = columns.iter().map(|it| (it.heading.as_str(), it.kind == ColumnKind::Figure));
    let rows = standings.iter().enumerate().map(|(row, standing)| {
        let cells = columns.iter().map(|column| match column.kind {
            ColumnKind::Name => link(table, standing.entrant),
            ColumnKind::Figure | ColumnKind::Words => escape(&column.cells[row]),
        });
        cells.collect()
    });
    grid(&headings.collect::<Vec<_>>(), rows)
}

fn section(table: &Table, standing: &Standing) -> String {
    let entrant = standing.entrant;
    let Standing { rank, wins, draws, losses, .. } = standing;
    let mut facts = vec![
        format!("From {}", table.spec.entrants[entrant].file),
        format!("rank {rank}"),
        format!("{wins} won, {draws} drawn, {losses} lost"),
        table.remarks(standing),
    ];
    facts.retain(|fact| !fact.is_empty());
    let name = escape(table.label(entrant));
    let mut html = format!("<section id=\"entrant-{entrant}\"><h2>{name}</h2>\n");
    html += &paragraph(&facts.join(" · "));

    let incidents = table.incidents.iter().filter(|it| it.entrant == entrant).map(|it| {
        let kind = it.kind.map_or("warning".to_owned(), |kind| kind.to_string());
        vec![kind, it.matches.to_string(), it.first_match.to_string(), escape(&it.message)]
    });
    let headings =
        [("Problem", false), ("Matches", true), ("First in", true), ("What happened", false)];
    html += &grid(&headings, incidents);

    let others = 0..table.spec.entrants.len();
    let mut met: Vec<_> =
        others.filter_map(|it| Some((it, table.mean_against(entrant, it)?))).collect();
    met.sort_by(|a, b| b.1.total_cmp(&a.1));
    if met.len() > MOST_OPPONENTS {
        html += &paragraph(&format!("Its best and worst results, of {} opponents:", met.len()));
        met.drain(MOST_OPPONENTS / 2..met.len() - MOST_OPPONENTS / 2);
    }
    let rows = met.into_iter().map(|(other, own)| {
        let theirs = table.mean_against(other, entrant).map(text::score).unwrap_or_default();
        vec![link(table, other), text::score(own), theirs]
    });
    let headings = [("Opponent", false), ("Own mean score", true), ("Opponent's", true)];
    html + &grid(&headings, rows) + "</section>\n"
}

fn link(table: &Table, entrant: usize) -> String {
    let name = escape(table.label(entrant));
    if table.spec.is_ranked(entrant) {
        format!("<a href=\"#entrant-{entrant}\">{name}</a>")
    } else {
        name
    }
}

fn paragraph(words: &str) -> String {
    format!("<p>{}</p>\n", escape(words))
}

/// A table of cells that are already HTML, or nothing if there are no rows. Each heading says
/// whether its column holds figures.
fn grid(headings: &[(&str, bool)], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |tag: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(headings).map(|(cell, (_, is_figure))| {
            format!("<{tag}{}>{cell}</{tag}>", if *is_figure { " class=\"figure\"" } else { "" })
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String = rows.map(|row| line("td", row)).collect();
    if rows.is_empty() {
        return rows;
    }
    let head = line("th", headings.iter().map(|(heading, _)| escape(heading)).collect());
    format!("<div class=\"wide\"><table>{head}{rows}</table></div>\n")
}
