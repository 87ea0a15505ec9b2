//! Which agent is meant by a name in one of Robocode's files, such as `pkg.Name 1.2*`.

use std::path::Path;

use agon_games::Occupant;

use crate::Agent;

/// The packages of Robocode's samples begin so. Only these stand for a bundled agent.
const SAMPLES: &str = "sample";

/// A name without its mark of a version in development, and its version. One in brackets is
/// that of the team that it was packaged with, and not its own.
pub(super) fn name_and_version(name: &str) -> (&str, Option<&str>) {
    let name = name.trim().trim_end_matches('*');
    match name.split_once(' ') {
        Some((name, version)) => {
            (name, Some(version.trim()).filter(|version| !version.starts_with('[')))
        }
        None => (name, None),
    }
}

/// The part after the package, without what differs between `SpinBot` and `spin-bot`.
pub(super) fn plain(name: &str) -> String {
    let last = name.rsplit('.').next().unwrap_or(name);
    last.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How well an agent fits a name. The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// Only one of the two says which version.
    AnyVersion,
    /// An agent in another language, or a team, is spelt like the class.
    Alike,
}

fn fit(wanted: &str, agent: &Agent) -> Option<Fit> {
    let (name, version) = name_and_version(wanted);
    let is_its_file = wanted.contains('.') && Path::new(&agent.source).ends_with(wanted);
    if agent.answers_to(wanted) || is_its_file {
        return Some(Fit::Exact);
    }
    let mut params = agent.declared.params.iter();
    if let Some(full) = params.find(|field| field.key == Occupant::FULL_NAME_PARAMETER) {
        let (own_name, own_version) = name_and_version(&full.default);
        return match (version, own_version) {
            _ if own_name != name => None,
            _ if version == own_version => Some(Fit::Exact),
            (Some(_), Some(_)) => None,
            _ => Some(Fit::AnyVersion),
        };
    }
    let may_stand_in = !agent.is_bundled() || !name.contains('.') || name.starts_with(SAMPLES);
    (may_stand_in && plain(name) == plain(&agent.declared.name)).then_some(Fit::Alike)
}

/// Of several that fit equally well, the first.
pub(super) fn best_match<'a>(
    wanted: &str,
    agents: impl IntoIterator<Item = &'a Agent>,
) -> Option<&'a Agent> {
    let fitting = agents.into_iter().filter_map(|agent| Some((fit(wanted, agent)?, agent)));
    fitting.min_by_key(|(fit, _)| *fit).map(|(_, agent)| agent)
}
