//! `agon matches`.

use agon_base::text;
use agon_league::{MatchResult, ResultsTable};
use agon_tournament::export::match_json;
use agon_tournament::store::{Examined, Store, entrants_called};
use agon_tournament::{MatchOrder, MatchQuery, ResultFilter};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    id: i64,
    /// Only this entrant's. Results, scores and margins are then from its side
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Only those in which this entrant played too
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// Only those with this result
    #[arg(long, value_enum)]
    result: Option<Wanted>,
    /// Lowest first
    #[arg(long, value_enum, default_value = "number")]
    sort: Sort,
    /// Highest first
    #[arg(long)]
    reverse: bool,
    /// At most this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Wanted {
    Won,
    Drawn,
    Lost,
    Fault,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Number,
    Score,
    /// The lead over the best rival, so that the worst loss comes first
    Margin,
    Turns,
}

pub fn run(global: &Global, args: &Args) -> Result<()> {
    let Examined { table, damage } = Store::of(&global.engine()?)?.examine(args.id)?;
    let query = query_of(args, &table)?;
    let found = query.run(&table);
    let shown = &found[..found.len().min(args.limit.unwrap_or(usize::MAX))];
    if global.json {
        let matches = shown.iter().map(|result| {
            let mut document = match_json(&table, table.spec.seed, result);
            document["margin"] = query.margin_in(result).into();
            document
        });
        let matches: Value = matches.collect();
        output::json(&json!({"id": args.id, "found": found.len(), "matches": matches}))?;
    } else {
        let rows = shown.iter().map(|result| row(&table, &query, result));
        let list = output::table(&[">Match", ">Turns", ">Margin", "Seats"], rows);
        let all = text::count(table.results.len() as u64, "match");
        let count = format!("{} of {all}", text::thousands(shown.len() as u64));
        output::result(&if shown.is_empty() { count } else { format!("{list}\n{count}") })?;
    }
    damage.map_or(Ok(()), |damage| bail!("{damage}"))
}

fn query_of(args: &Args, table: &ResultsTable) -> Result<MatchQuery> {
    let entrant_called = |name: &String| match entrants_called(table, name)?[..] {
        [entrant] => Ok(entrant),
        ref several => {
            let labels: Vec<_> = several.iter().map(|&entrant| table.label(entrant)).collect();
            bail!("`{name}` is several entrants; name one of {}", labels.join(", "))
        }
    };
    let query = MatchQuery {
        entrant: args.agent.as_ref().map(entrant_called).transpose()?,
        opponent: args.against.as_ref().map(entrant_called).transpose()?,
        result: match args.result {
            None => ResultFilter::Any,
            Some(Wanted::Won) => ResultFilter::Won,
            Some(Wanted::Drawn) => ResultFilter::Drawn,
            Some(Wanted::Lost) => ResultFilter::Lost,
            Some(Wanted::Fault) => ResultFilter::Fault,
        },
        order: match args.sort {
            Sort::Number => MatchOrder::Number,
            Sort::Score => MatchOrder::Score,
            Sort::Margin => MatchOrder::Margin,
            Sort::Turns => MatchOrder::Turns,
        },
        is_descending: args.reverse,
    };
    let has_a_side = query.entrant.is_some() || !query.result.needs_entrant();
    ensure!(has_a_side, "won or lost by whom? Name the entrant with --agent");
    Ok(query)
}

fn row(table: &ResultsTable, query: &MatchQuery, result: &MatchResult) -> Vec<String> {
    let seats = result.seats().map(|(entrant, seat)| match &seat.fault {
        Some(fault) => format!("{} ({})", table.label(entrant), fault.kind),
        None => format!("{} {}", table.label(entrant), text::score(seat.score)),
    });
    vec![
        result.fixture.number.to_string(),
        text::thousands(result.outcome.turns.into()),
        text::score(query.margin_in(result)),
        seats.collect::<Vec<_>>().join(", "),
    ]
}
