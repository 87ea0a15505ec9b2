//! One HTML page with everything in it: no script, and nothing fetched.

use agon_base::text;
use agon_league::{Card, ResultsTable, Side, Standing};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::columns::{ColumnKind, standing_columns};
use super::data::Audience;
use super::films::Film;
use super::markup::Text;
use super::{figures, svg};

/// In a larger field, an entrant's section has only its best and its worst opponents.
const MOST_OPPONENTS: usize = 40;
/// A wider bracket, shrunk to fit the page, would be hard to read.
const WIDEST_BRACKET: f32 = 1500.0;
const STYLE: &str = "body{font:15px/1.5 Inter,system-ui,sans-serif;color:#1b2030;max-width:72rem;\
    margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}\
    h1,h2{margin-bottom:.3rem}p{margin:.3rem 0;color:#5f687c}\
    table{border-collapse:collapse;margin:.75rem 0;font-variant-numeric:tabular-nums}\
    th,td{padding:.2rem .6rem;text-align:left;vertical-align:top;border-bottom:1px solid #d3d8e3}\
    th{font-size:12px;color:#5f687c;text-transform:uppercase;white-space:nowrap}\
    .figure{text-align:right;white-space:pre}a{color:#96620a;text-decoration:none}\
    a:hover{text-decoration:underline}.wide{overflow-x:auto}svg{max-width:100%;height:auto}\
    img{max-width:100%;border:1px solid #d3d8e3;border-radius:7px}pre{white-space:pre-wrap}\
    section{border-top:2px solid #f0b03a;margin-top:2rem}\
    .stages{display:grid;grid-template-columns:repeat(auto-fill,minmax(15rem,1fr));gap:.6rem}\
    h3{font-size:12px;color:#5f687c;text-transform:uppercase;margin:1rem 0 .3rem}\
    .card{background:#f0f2f7;border:1px solid #d3d8e3;border-radius:7px;padding:.3rem .7rem}\
    .card div{display:flex;justify-content:space-between;gap:1rem;color:#5f687c}\
    .card span:first-child{overflow-wrap:anywhere}.card .on{font-weight:bold;color:inherit}\
    .card p{font-size:12px;margin:0}";

pub(super) fn html(
    audience: Audience,
    id: i64,
    table: &ResultsTable,
    film: Option<&Film>,
) -> String {
    let is_private = audience == Audience::Organiser;
    let shows_marks = is_private && table.has_marks() && table.is_complete();
    let body = html! {
        @for standings in table.by_role() {
            (standings_heading(table, standings))
            (standings_grid(table, standings, &|heading| is_private || heading != "Marks", true))
        }
        p { "SD is the standard deviation. A rating measures winning, with its 95% interval." }
        @if let Some(film) = film { (film.section()) }
        (marking_scheme(table, audience))
        @if !table.stages.is_empty() { (bracket(table)) }
        @for standings in table.by_role() {
            (figures::chart(table, standings, shows_marks))
            (figures::cross_table(table, standings))
        }
        (not_entered(table))
        (how_it_was_played(audience, id, table))
        @for standing in &table.standings { (entrant_section(table, standing)) }
    };
    page(table, body)
}

/// For a table that has been masked.
pub(super) fn leaderboard(table: &ResultsTable) -> String {
    let is_shown = |heading: &str| !["Marks", "SD", "Rating", "Faults"].contains(&heading);
    let body = html! {
        @for standings in table.by_role() {
            (standings_heading(table, standings))
            (standings_grid(table, standings, &is_shown, false))
        }
    };
    page(table, body)
}

/// A student's letter, under a film of one of their matches.
pub(super) fn feedback_page(table: &ResultsTable, letter: &str, film: &Film) -> String {
    page(table, html! { (film.section()) h2 { "Your feedback" } pre { (Text(letter)) } })
}

fn page(table: &ResultsTable, body: Markup) -> String {
    let spec = &table.spec;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { (Text(&spec.name)) }
                style { (PreEscaped(STYLE)) (PreEscaped(figures::STYLE)) }
            }
            body {
                h1 { (Text(&spec.name)) }
                p { (Text(table.rules.info.title)) " · " (Text(&spec.describe())) " · " (progress(table)) }
                (body)
            }
        }
    };
    page.into_string() + "\n"
}

fn standings_heading(table: &ResultsTable, standings: &[Standing]) -> Markup {
    html! {
        h2 {
            "Standings"
            @if table.rules.info.roles.len() > 1 {
                ": " (Text(table.spec.role_of(standings[0].entrant)))
            }
        }
    }
}

fn marking_scheme(table: &ResultsTable, audience: Audience) -> Markup {
    let scheme = table.scheme_in_words();
    let warnings = if audience == Audience::Organiser { table.warnings() } else { Vec::new() };
    let history = table.history().into_iter().map(|change| {
        let moved: Vec<_> = change.moved.iter().map(ToString::to_string).collect();
        [change.what, change.reason, moved.join("; ")].map(|words| Text(&words).render()).into()
    });
    html! {
        h2 { "Marking scheme" }
        @if scheme.is_empty() { p { "This tournament has none." } }
        @for sentence in &scheme { p { (Text(sentence)) } }
        @for warning in &warnings { p { strong { "Warning: " } (Text(warning)) } }
        (grid(&[("Changed afterwards", false), ("Reason", false), ("Marks moved", false)], history.collect()))
    }
}

fn progress(table: &ResultsTable) -> String {
    if table.is_complete() {
        text::count(table.results.len() as u64, "match")
    } else {
        format!("unfinished, after {} of {} matches", table.results.len(), table.planned)
    }
}

fn standings_grid(
    table: &ResultsTable,
    standings: &[Standing],
    is_shown: &dyn Fn(&str) -> bool,
    has_links: bool,
) -> Markup {
    let mut columns = standing_columns(table, standings);
    columns.retain(|column| is_shown(&column.heading));
    let headings: Vec<_> = columns
        .iter()
        .map(|column| (column.heading.as_str(), column.kind == ColumnKind::Figure))
        .collect();
    let rows = standings.iter().enumerate().map(|(row, standing)| {
        let cells = columns.iter().map(|column| match column.kind {
            ColumnKind::Name if has_links => link(table, standing.entrant),
            _ => Text(&column.cells[row]).render(),
        });
        cells.collect()
    });
    grid(&headings, rows.collect())
}

fn bracket(table: &ResultsTable) -> Markup {
    let (picture, width) = svg::bracket(table);
    html! {
        h2 { "Bracket" }
        @if width <= WIDEST_BRACKET {
            (picture)
        } @else {
            @for stage in &table.stages {
                h3 { (Text(&stage.title)) }
                div.stages { @for card in &stage.cards { (bracket_card(table, card)) } }
            }
        }
    }
}

fn bracket_card(table: &ResultsTable, card: &Card) -> Markup {
    html! {
        @if card.rows.iter().any(|row| row.side != Side::Bye) {
            div.card {
                @for row in &card.rows {
                    div.on[row.goes_on] {
                        span { (Text(table.side_label(row.side))) }
                        span { (Text(&card.figure(row))) }
                    }
                }
                @if !card.note.is_empty() { p { (Text(&card.note)) } }
            }
        }
    }
}

fn not_entered(table: &ResultsTable) -> Markup {
    let spec = &table.spec;
    let (title, what, left_out): (_, _, Vec<_>) = if spec.students.is_empty() {
        let files = spec.rejected.iter().map(|rejected| [&rejected.file, &rejected.reason]);
        ("Rejected files", "File", files.collect())
    } else {
        let students = spec.students.iter();
        let students =
            students.filter_map(|student| Some([&student.name, student.not_entered.as_ref()?]));
        ("Not entered", "Student", students.collect())
    };
    let rows = left_out.iter().map(|cells| cells.map(|words| Text(words).render()).into());
    html! {
        @if !left_out.is_empty() { h2 { (title) } }
        (grid(&[(what, false), ("Reason", false)], rows.collect()))
    }
}

fn how_it_was_played(audience: Audience, id: i64, table: &ResultsTable) -> Markup {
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
        @if audience == Audience::Organiser {
            p { (format!("Tournament {id}, seed {}, digest {}.", spec.seed, table.digest())) }
        }
    }
}

fn entrant_section(table: &ResultsTable, standing: &Standing) -> Markup {
    let Standing { entrant, rank, wins, draws, losses, .. } = *standing;
    let file = &table.spec.entrants[entrant].file;
    let mut facts = vec![
        if file.is_empty() { String::new() } else { format!("From {file}") },
        format!("rank {rank}"),
        format!("{wins} won, {draws} drawn, {losses} lost"),
        table.remarks(standing),
    ];
    facts.retain(|fact| !fact.is_empty());
    html! {
        section id={ "entrant-" (place_of(table, entrant).unwrap_or_default()) } {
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
    met.sort_by(|a, b| b.1.total_cmp(&a.1).then(table.label(a.0).cmp(table.label(b.0))));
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

/// Its row in the standings. Its index would tell where its name is in the alphabet.
fn place_of(table: &ResultsTable, entrant: usize) -> Option<usize> {
    table.standings.iter().position(|standing| standing.entrant == entrant)
}

fn link(table: &ResultsTable, entrant: usize) -> Markup {
    let name = Text(table.label(entrant));
    html! {
        @if let Some(place) = place_of(table, entrant) {
            a href={ "#entrant-" (place) } { (name) }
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
