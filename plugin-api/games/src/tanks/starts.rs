//! The setting that chooses where tanks start: `100,100,90/random/700,500`.

use super::geometry::boxes_overlap;
use super::protocol::{HALF_SIZE, Point, Settings};

pub const STARTS_SETTING: &str = "starts";
pub(super) const RANDOM: &str = "random";
/// Sixteen of the largest teams.
const MOST_PLACES: usize = 160;
const LONGEST_QUOTE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChosenStart {
    pub at: Point,
    /// In degrees. `None` is a new one in each round.
    pub heading: Option<f64>,
}

/// By seat. A seat that has none starts at random.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChosenStarts(pub Vec<Option<ChosenStart>>);

impl ChosenStarts {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.split('/').nth(MOST_PLACES).is_some() {
            return Err(format!("`{STARTS_SETTING}` has more than {MOST_PLACES} places"));
        }
        let places = text.split('/').zip(1..).map(|(place, number)| parse_place(place, number));
        places.collect::<Result<_, _>>().map(Self)
    }

    /// Whether every tank fits where it is put.
    pub fn check(&self, settings: &Settings) -> Result<(), String> {
        let chosen =
            self.0.iter().zip(1..).filter_map(|(start, number)| Some(((*start)?.at, number)));
        for (at, number) in chosen.clone() {
            let placed = format!("`{STARTS_SETTING}` puts seat {number} at {},{}", at.x, at.y);
            if settings.clamp(at, HALF_SIZE) != at {
                let (right, top) = (settings.width - HALF_SIZE, settings.height - HALF_SIZE);
                return Err(format!(
                    "{placed}, off the field: x must be from {HALF_SIZE} to {right}, \
                     and y from {HALF_SIZE} to {top}"
                ));
            }
            let mut earlier = chosen.clone().take_while(|(_, other)| *other < number);
            if let Some((_, other)) = earlier.find(|(theirs, _)| boxes_overlap(at, *theirs)) {
                let size = 2.0 * HALF_SIZE;
                return Err(format!("{placed}, on top of seat {other}: a tank is {size} wide"));
            }
        }
        Ok(())
    }

    pub fn of_seat(&self, seat: usize) -> Option<ChosenStart> {
        self.0.get(seat).copied().flatten()
    }
}

fn parse_place(place: &str, number: usize) -> Result<Option<ChosenStart>, String> {
    let place = place.trim();
    if place.is_empty() || place.eq_ignore_ascii_case(RANDOM) {
        return Ok(None);
    }
    let is_sane = |number: &f64| number.abs() < 1e9;
    let numbers = place.split(',').take(4).map(|part| part.trim().parse().ok().filter(is_sane));
    let (at, heading) = match numbers.collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[x, y]) => (Point::new(x, y), None),
        Some(&[x, y, heading]) => (Point::new(x, y), Some(heading)),
        _ => {
            let quote: String = place.chars().take(LONGEST_QUOTE).collect();
            return Err(format!(
                "`{STARTS_SETTING}` gives seat {number} `{}`; write X,Y or X,Y,HEADING or \
                 {RANDOM}, with a / between seats",
                quote.escape_debug()
            ));
        }
    };
    match heading {
        Some(heading) if !(0.0..360.0).contains(&heading) => Err(format!(
            "`{STARTS_SETTING}` gives seat {number} a heading of {heading}; \
             it must be at least 0 and below 360"
        )),
        _ => Ok(Some(ChosenStart { at, heading })),
    }
}

impl std::fmt::Display for ChosenStarts {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let last_chosen = self.0.iter().rposition(Option::is_some).unwrap_or(0);
        let places = (0..=last_chosen).map(|seat| match self.of_seat(seat) {
            Some(ChosenStart { at, heading: Some(heading) }) => {
                format!("{},{},{heading}", at.x, at.y)
            }
            Some(ChosenStart { at, heading: None }) => format!("{},{}", at.x, at.y),
            None => RANDOM.to_owned(),
        });
        f.write_str(&places.collect::<Vec<_>>().join("/"))
    }
}
