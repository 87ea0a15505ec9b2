//! A tuning's plots, in characters.

use agon_base::text;
use agon_workbench::tune::{Candidate, Method, ScoreScale, TuningState};

use crate::output;

const LINE_WIDTH: usize = 45;
const SHADES: [&str; 5] = ["··", "░░", "▒▒", "▓▓", "██"];
const LONGEST_VALUE: usize = 20;

/// Empty until something has been played.
pub fn plot(state: &TuningState) -> String {
    let Some(scale) = state.scale() else { return String::new() };
    match state.heat_map() {
        Some(rows) => heat_map(state, &rows, scale),
        None => line(state, scale),
    }
}

/// The line runs down the page, with a row for each value or generation.
fn line(state: &TuningState, scale: ScoreScale) -> String {
    let column_of = |score: f64| (scale.position(score) * (LINE_WIDTH - 1) as f64).round() as usize;
    let row = |name: String, candidate: &Candidate| {
        let mean = candidate.mean_score()?;
        let [low, high] = candidate.interval().unwrap_or([mean; 2]);
        let mut track = [' '; LINE_WIDTH];
        track[column_of(low)..=column_of(high)].fill('─');
        if let Some(default) = state.defaults.mean_score() {
            let mark = &mut track[column_of(default)];
            *mark = if *mark == ' ' { '│' } else { '┼' };
        }
        track[column_of(mean)] = '●';
        let reach = candidate.interval().map(|_| text::score(high - mean)).unwrap_or_default();
        Some(vec![name, text::score(mean), reach, track.iter().collect(), note(state, candidate)])
    };
    let rows = state.curve().into_iter().enumerate().filter_map(|(index, candidate)| {
        let name = match (state.method, candidate.values.iter().next()) {
            (Method::Sweep, Some((_, value))) => text::one_line(value, LONGEST_VALUE),
            _ => (index + 1).to_string(),
        };
        row(name, candidate)
    });
    let rows = rows.chain(row("defaults".to_owned(), &state.defaults));
    let (first, legend) = match state.method {
        Method::Sweep => (&*state.dimensions[0].key, "mean score"),
        Method::CrossEntropy => ("Generation", "mean score of the search's centre"),
    };
    let [low, high] = [scale.low, scale.high].map(text::score);
    let axis = format!("{low}{high:>width$}", width = LINE_WIDTH.saturating_sub(low.len()));
    let table = output::table(&[&format!(">{first}"), ">Score", ">±", &axis, ""], rows);
    format!("{table}● {legend}   ─ 95% interval   │ the defaults")
}

fn note(state: &TuningState, candidate: &Candidate) -> String {
    let is_winner =
        state.method == Method::Sweep && state.winner.as_ref() == Some(&candidate.values);
    let winner = is_winner.then(|| "best".to_owned());
    let faults = (candidate.faults > 0).then(|| text::count(candidate.faults.into(), "fault"));
    winner.into_iter().chain(faults).collect::<Vec<_>>().join(", ")
}

fn heat_map(state: &TuningState, rows: &[&[Candidate]], scale: ScoreScale) -> String {
    let cell = |candidate: &Candidate| match candidate.mean_score() {
        None => String::new(),
        Some(mean) => {
            let shade = SHADES[(scale.position(mean) * (SHADES.len() - 1) as f64).round() as usize];
            let mark = if candidate.faults > 0 { "!" } else { "" };
            format!("{mark}{} {shade}", text::score(mean))
        }
    };
    let shown = |value: &String| text::one_line(value, LONGEST_VALUE);
    let mut headings = vec![format!(">{} \\ {}", state.dimensions[0].key, state.dimensions[1].key)];
    headings.extend(state.grid[1].iter().map(|value| format!(">{}", shown(value))));
    let lines = state.grid[0].iter().zip(rows).map(|(value, candidates)| {
        [shown(value)].into_iter().chain(candidates.iter().map(cell)).collect()
    });
    let table = output::table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), lines);
    let defaults = state.defaults.mean_score().map(text::score).unwrap_or_default();
    let faults = if state.faults > 0 { " ! marks faults." } else { "" };
    format!(
        "{table}Mean scores, from low {} to high. The defaults score {defaults}.{faults}",
        SHADES.concat()
    )
}
