//! Which of a tournament's matches to list, and in what order.

use agon_league::{MatchResult, ResultsTable};
use agon_referee::SeatOutcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchQuery {
    /// Results, scores and margins are from its side. With none, they are from the winner's.
    pub entrant: Option<usize>,
    pub opponent: Option<usize>,
    pub result: ResultFilter,
    pub order: MatchOrder,
    pub is_descending: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ResultFilter {
    #[default]
    Any,
    Won,
    Drawn,
    Lost,
    Fault,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatchOrder {
    #[default]
    Number,
    Score,
    /// The lead over the best rival, which is negative in a loss.
    Margin,
    Turns,
}

impl ResultFilter {
    /// Whether it means anything only from one entrant's side.
    pub fn needs_entrant(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

impl MatchQuery {
    pub fn of_entrant(entrant: usize) -> Self {
        Self { entrant: Some(entrant), ..Self::default() }
    }

    pub fn of_pair([entrant, opponent]: [usize; 2]) -> Self {
        Self { opponent: Some(opponent), ..Self::of_entrant(entrant) }
    }

    pub fn of_faults(entrant: usize) -> Self {
        Self { result: ResultFilter::Fault, ..Self::of_entrant(entrant) }
    }

    /// The matches that pass, in order. Equals stay in the order of the schedule.
    pub fn run<'a>(&self, table: &'a ResultsTable) -> Vec<&'a MatchResult> {
        let results = table.results.iter().map(|result| &**result);
        let mut found: Vec<_> = results
            .filter(|result| self.passes(result))
            .map(|result| (self.sort_key(result), result))
            .collect();
        found.sort_by(
            |(one, _), (other, _)| {
                if self.is_descending { other.total_cmp(one) } else { one.total_cmp(other) }
            },
        );
        found.into_iter().map(|(_, result)| result).collect()
    }

    pub fn margin_in(&self, result: &MatchResult) -> f64 {
        let Some((seat, own)) = self.own_seat(result) else { return 0.0 };
        let best_rival = rivals(result, seat).map(|rival| rival.score).reduce(f64::max);
        own.score - best_rival.unwrap_or(own.score)
    }

    fn sort_key(&self, result: &MatchResult) -> f64 {
        match self.order {
            MatchOrder::Number => result.fixture.number.into(),
            MatchOrder::Score => self.own_seat(result).map_or(0.0, |(_, own)| own.score),
            MatchOrder::Margin => self.margin_in(result),
            MatchOrder::Turns => result.outcome.turns.into(),
        }
    }

    /// The best of the seats from whose side the match is seen.
    fn own_seat<'a>(&self, result: &'a MatchResult) -> Option<(usize, &'a SeatOutcome)> {
        let seats = result.seats().enumerate();
        let own = seats.filter(|(_, (who, _))| self.entrant.is_none_or(|entrant| entrant == *who));
        own.map(|(seat, (_, outcome))| (seat, outcome)).min_by_key(|(_, outcome)| outcome.rank)
    }

    fn passes(&self, result: &MatchResult) -> bool {
        let Some((seat, own)) = self.own_seat(result) else { return false };
        if let Some(opponent) = self.opponent {
            let seats = result.seats().filter(|(who, _)| *who == opponent).count();
            if seats <= usize::from(self.entrant == Some(opponent)) {
                return false;
            }
        }
        let best_rival = rivals(result, seat).map(|rival| rival.rank).min().unwrap_or(own.rank);
        match self.result {
            ResultFilter::Any => true,
            ResultFilter::Won => own.fault.is_none() && own.rank < best_rival,
            ResultFilter::Drawn => own.fault.is_none() && own.rank == best_rival,
            ResultFilter::Lost => own.fault.is_some() || own.rank > best_rival,
            ResultFilter::Fault => result.seats().any(|(who, outcome)| {
                outcome.fault.is_some() && self.entrant.is_none_or(|entrant| entrant == who)
            }),
        }
    }
}

fn rivals(result: &MatchResult, own_seat: usize) -> impl Iterator<Item = &SeatOutcome> {
    let seats = result.entrant_seats().iter().enumerate();
    seats.filter(move |(seat, _)| *seat != own_seat).map(|(_, outcome)| outcome)
}
