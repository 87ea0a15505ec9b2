//! The parameters to tune, and the values that each may take.

use agon_base::{Error, Result, text};
use agon_engine::Entrant;
use agon_games::{Field, Kind, Values};

/// A declared range wider than this only says that anything goes.
const WIDEST_USEFUL: f64 = 1e6;
/// Whole numbers up to here are exact as `f64`.
const LARGEST_END: f64 = 1e15;
const MOST_LISTED: usize = 100;

/// A search's depth buys strength with time, so a tuning that tried it would mostly wait.
const SLOW_KEY: &str = "depth";

/// One parameter under tuning.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Dimension {
    pub key: String,
    /// What the agent plays with now, and the winner must beat.
    pub default: String,
    #[serde(flatten)]
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Range {
    Numbers { low: f64, high: f64, whole: bool },
    Listed { values: Vec<String> },
}

/// The parameters that a seated agent declares, with its own values as their defaults.
pub fn parameters_of(agent: &Entrant) -> Vec<Field> {
    let Some((plugin, spec)) = agent.plugin.as_ref().zip(agent.seat.agent.as_ref()) else {
        return Vec::new();
    };
    let declared = plugin.agents.iter().find(|declared| declared.name == spec.name);
    let mut fields = declared.map(|declared| declared.params.clone()).unwrap_or_default();
    for field in &mut fields {
        if let Some(value) = spec.params.0.get(&field.key) {
            field.default.clone_from(value);
        }
    }
    // A rule file's text reaches the agent that plays it as a parameter, and is no knob.
    fields.retain(|field| !field.default.contains('\n'));
    fields
}

/// The agent with these values, which are allowed, and a label that names it so.
pub fn with_values(agent: &Entrant, values: &Values) -> Entrant {
    let mut changed = agent.clone();
    changed.seat.label = label_with(&agent.seat.label, values);
    if let Some(spec) = &mut changed.seat.agent {
        spec.params.0.extend(values.0.clone());
    }
    changed
}

pub(super) fn label_with(label: &str, values: &Values) -> String {
    let is_replaced =
        |part: &str| part.split_once('=').is_some_and(|(key, _)| values.0.contains_key(key));
    let kept = label.split('@').filter(|part| !is_replaced(part)).map(str::to_owned);
    let added = values.iter().map(|(key, value)| format!("{key}={value}"));
    kept.chain(added).collect::<Vec<_>>().join("@")
}

/// The keys that are tuned when the user names none: each with a range that `@key=value` has not set.
pub fn usual_keys(agent: &Entrant) -> Vec<String> {
    let is_free = |field: &Field| {
        Range::declared(field).is_some() && !agent.seat.label.contains(&format!("@{}=", field.key))
    };
    let fields = parameters_of(agent).into_iter().filter(is_free);
    let mut keys: Vec<String> = fields.map(|field| field.key).collect();
    if keys.len() > 1 {
        keys.retain(|key| key != SLOW_KEY);
    }
    keys
}

/// Reads `KEY`, `KEY=LOW..HIGH` or `KEY=A,B,C` for each parameter. None means the usual ones.
pub fn dimensions(agent: &Entrant, typed: &[String]) -> Result<Vec<Dimension>> {
    let (fields, label) = (parameters_of(agent), &agent.seat.label);
    let typed = if typed.is_empty() { usual_keys(agent) } else { typed.to_vec() };
    if typed.is_empty() {
        return Err(Error::Invalid(match fields.first() {
            None => format!("{label} declares no parameters, so there is nothing to tune"),
            Some(field) => format!(
                "{label} has no free parameter with a range; name one and give it a range, \
                 like `--param {}=0..10`",
                field.key
            ),
        }));
    }
    let mut dimensions: Vec<Dimension> = Vec::new();
    for entry in &typed {
        let (key, range) = entry.split_once('=').unwrap_or((entry, ""));
        let Some(field) = fields.iter().find(|field| field.key == key.trim()) else {
            let keys = fields.iter().map(|field| field.key.as_str());
            return Err(Error::Invalid(text::unknown("parameter", key, keys)));
        };
        if dimensions.iter().any(|earlier| earlier.key == field.key) {
            return Err(Error::Invalid(format!("the parameter `{}` is named twice", field.key)));
        }
        dimensions.push(Dimension::read(field, range)?);
    }
    Ok(dimensions)
}

impl Dimension {
    /// `range` is `LOW..HIGH`, a list with commas, or empty for the declared one.
    pub fn read(field: &Field, range: &str) -> Result<Self> {
        let key = &field.key;
        let range = match range.trim() {
            "" => Range::declared(field).ok_or_else(|| {
                format!("`{key}` declares no range to tune within; give one, like `{key}=0..10`")
            }),
            list if list.contains(',') || !list.contains("..") => Range::listed(field, list),
            ends => Range::between(field, ends),
        };
        let range = range.map_err(|why| Error::Invalid(text::one_line(&why, 300)))?;
        Ok(Self { key: key.clone(), default: field.default.clone(), range })
    }

    /// The value at a position from 0 to 1. A number is rounded to what a person would type.
    pub(super) fn value_at(&self, position: f64) -> String {
        let position = position.clamp(0.0, 1.0);
        match self.range {
            Range::Listed { ref values } => {
                values[(position * (values.len() - 1) as f64).round() as usize].clone()
            }
            Range::Numbers { low, high, whole } => {
                let decimals = if whole { 0.0 } else { 2.0 - (high - low).log10().floor() };
                let (exact, decimals) = (low + position * (high - low), decimals.max(0.0) as usize);
                let rounded = format!("{exact:.decimals$}").parse().unwrap_or(exact);
                // Adding zero turns a negative zero into the plain one.
                (rounded.clamp(low, high) + 0.0).to_string()
            }
        }
    }

    /// Where a value lies from 0 to 1, if it is in the range.
    pub fn position_of(&self, value: &str) -> Option<f64> {
        match &self.range {
            Range::Listed { values } => {
                let index = values.iter().position(|listed| listed == value)?;
                Some(index as f64 / (values.len() - 1) as f64)
            }
            Range::Numbers { low, high, .. } => {
                let position = (value.trim().parse::<f64>().ok()? - low) / (high - low);
                (0.0..=1.0).contains(&position).then_some(position)
            }
        }
    }

    /// At most `steps` evenly spaced numbers, or every listed value.
    pub(super) fn grid(&self, steps: usize) -> Vec<String> {
        if let Range::Listed { values } = &self.range {
            return values.clone();
        }
        let positions = (0..steps).map(|step| step as f64 / (steps - 1) as f64);
        let mut values: Vec<_> = positions.map(|position| self.value_at(position)).collect();
        values.dedup();
        values
    }
}

impl Range {
    /// `None` for text, for a single value, and for a range that is no real limit.
    pub fn declared(field: &Field) -> Option<Self> {
        let numbers = |low: f64, high: f64, whole| {
            let is_useful = low < high && high - low <= WIDEST_USEFUL;
            (is_useful && low.abs().max(high.abs()) <= LARGEST_END).then_some(Self::Numbers {
                low,
                high,
                whole,
            })
        };
        match &field.kind {
            Kind::Integer(range) => numbers(*range.start() as f64, *range.end() as f64, true),
            Kind::Number(range) => numbers(*range.start(), *range.end(), false),
            Kind::Flag => Some(Self::Listed { values: vec!["false".into(), "true".into()] }),
            Kind::Choice(words) if (2..=MOST_LISTED).contains(&words.len()) => {
                Some(Self::Listed { values: words.clone() })
            }
            _ => None,
        }
    }

    fn between(field: &Field, typed: &str) -> Result<Self, String> {
        let key = &field.key;
        let (low, high) = typed.split_once("..").unwrap_or_default();
        let ends = [low.trim(), high.trim_start_matches('=').trim()];
        let is_whole = |number: &str| number.trim().parse::<i64>().is_ok();
        let whole = match field.kind {
            Kind::Integer(_) => true,
            Kind::Number(_) => false,
            Kind::Text => ends.into_iter().all(is_whole) && is_whole(&field.default),
            _ => return Err(format!("`{key}` is {}, so list its values with commas", field.kind)),
        };
        let read = |end: &str| {
            field.normalize(end)?;
            let number = end.parse().ok().filter(|number: &f64| number.abs() <= LARGEST_END);
            number.ok_or_else(|| {
                format!("the ends of `{key}`'s range must be numbers within ±1e15, not `{end}`")
            })
        };
        let (low, high) = (read(ends[0])?, read(ends[1])?);
        if low >= high {
            return Err(format!("`{key}`'s range must go from low to high, not `{typed}`"));
        }
        Ok(Self::Numbers { low, high, whole })
    }

    fn listed(field: &Field, typed: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for value in typed.split(',').take(MOST_LISTED + 1) {
            let value = field.normalize(value.trim())?;
            if !values.contains(&value) {
                values.push(value);
            }
        }
        if values.len() < 2 || typed.split(',').count() > MOST_LISTED {
            return Err(format!(
                "`{}` needs a range like `0..10`, or 2 to {MOST_LISTED} values with commas, not \
                 `{typed}`",
                field.key
            ));
        }
        Ok(Self::Listed { values })
    }
}

/// As a user types it.
impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Numbers { low, high, .. } => write!(f, "{low}..{high}"),
            Self::Listed { values } => write!(f, "{}", values.join(",")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(field: &Field, range: &str, steps: usize) -> Vec<String> {
        Dimension::read(field, range).unwrap().grid(steps)
    }

    #[test]
    fn a_grid_has_round_values_and_both_ends() {
        let power = Field::number("power", 2.0, 0.1..=3.0, "");
        assert_eq!(grid(&power, "", 4), ["0.1", "1.07", "2.03", "3"]);
        assert_eq!(grid(&Field::integer("n", 0, -1..=1, ""), "", 11), ["-1", "0", "1"]);
        assert_eq!(grid(&power, "2, 1.0,1", 11), ["2", "1"]);
        assert_eq!(grid(&Field::flag("on", true, ""), "", 11), ["false", "true"]);
    }

    #[test]
    fn text_takes_whole_numbers_only_where_its_ends_and_its_default_are_whole() {
        assert_eq!(grid(&Field::text("n", "1", ""), "0..1", 3), ["0", "1"]);
        assert_eq!(grid(&Field::text("n", "1", ""), "0.0..1.0", 3), ["0", "0.5", "1"]);
        assert_eq!(grid(&Field::text("n", "0.5", ""), "0..=1", 3), ["0", "0.5", "1"]);
    }

    #[test]
    fn each_bad_range_has_its_own_reason() {
        let (rate, motto) = (Field::number("rate", 0.0, 0.0..=1.0, ""), Field::text("m", "", ""));
        for (field, range, reason) in [
            (&rate, "0..2", "from 0 to 1, not `2`"),
            (&rate, "1..0", "from low to high"),
            (&rate, "0.5", "2 to 100 values"),
            (&motto, "", "declares no range"),
            (&motto, "0..inf", "must be numbers"),
            (&Field::integer("n", 0, i64::MIN..=i64::MAX, ""), "", "declares no range"),
            (&Field::flag("on", true, ""), "0..1", "list its values"),
        ] {
            let refusal = Dimension::read(field, range).unwrap_err().to_string();
            assert!(refusal.contains(reason), "{refusal}");
        }
    }
}
