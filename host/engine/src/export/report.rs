//! One HTML page with everything in it: no script, and nothing fetched.

use agon_referee::text;

use super::{escape, svg};
use crate::tournament::{Standing, Table};

/// In a larger field, an entrant's section has only its best and its worst opponents.
const MOST_OPPONENTS: usize = 40;
const STYLE: &str = "body{font:15px/1.5 Inter,system-ui,sans-serif;color:#1b2030;max-width:70rem;\
    margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}\
    table{border-collapse:collapse;margin:.75rem 0;font-variant-numeric:tabular-nums}\
    th,td{padding:.2rem .7rem;text-align:left;border-bottom:1px solid #d3d8e3}\
    th{font-size:12px;color:#5f687c;text-transform:uppercase;white-space:nowrap}\
    a{color:#96620a}.weak{color:#5f687c}.wide{overflow-x:auto}section{border-top:2px solid #f0b03a;margin-top:2rem}";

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
        let headings = "Rank|Agent|Score|Deviation|Rating (95%)|Won|Drawn|Lost|Marks|Notes";
        page += &format!("<h2>Standings{}</h2>\n", escape(&title));
        page += &grid(headings, standings.iter().map(|it| standing_row(table, it)));
    }
    if !table.stages.is_empty() {
        page += &format!("<h2>Bracket</h2>\n<div class=\"wide\">{}</div>\n", svg::bracket(table));
    }
    if !spec.rejected.is_empty() {
        let rows = spec.rejected.iter().map(|it| vec![escape(&it.file), escape(&it.reason)]);
        page += &format!("<h2>Rejected files</h2>\n{}", grid("File|Reason", rows));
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

fn standing_row(table: &Table, it: &Standing) -> Vec<String> {
    let or_dash = |value: Option<String>| value.unwrap_or("–".to_owned());
    let points = it.points.map(|points| format!("{points} points"));
    let notes = points.into_iter().chain([table.remarks(it)]).filter(|note| !note.is_empty());
    vec![
        it.rank.to_string(),
        link(table, it.entrant),
        or_dash((it.matches > 0).then(|| text::score(it.score))),
        or_dash(it.deviation.map(text::score)),
        or_dash(it.rating.map(|it| format!("{:.0} ({:.0} to {:.0})", it.value, it.low, it.high))),
        it.wins.to_string(),
        it.draws.to_string(),
        it.losses.to_string(),
        or_dash((table.has_marks() && table.is_complete()).then(|| it.marks.to_string())),
        escape(&notes.collect::<Vec<_>>().join(", ")),
    ]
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
    html += &grid("Problem|Matches|First in|What happened", incidents);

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
    html + &grid("Opponent|Own mean score|Opponent's", rows) + "</section>\n"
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
    format!("<p class=\"weak\">{}</p>\n", escape(words))
}

/// A table of cells that are already HTML, or nothing if there are no rows.
fn grid(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String =
        rows.map(|row| format!("<tr><td>{}</td></tr>\n", row.join("</td><td>"))).collect();
    match rows.is_empty() {
        true => rows,
        false => format!(
            "<table><tr><th>{}</th></tr>\n{rows}</table>\n",
            headings.replace('|', "</th><th>")
        ),
    }
}
