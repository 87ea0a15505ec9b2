//! Which keys mean something in which format. One that cannot is refused by name.

use agon_games::GameInfo;

use crate::{Config, Criterion, Format, Late, MarkRule, RankBy};

/// A key that only some tournaments have.
struct Key {
    name: &'static str,
    is_given: bool,
    applies: bool,
    /// Goes on from "`key` is only for".
    use_for: &'static str,
    clear: fn(&mut Config),
}

fn keys(info: &GameInfo, config: &Config) -> Vec<Key> {
    let (format, is_league) = (config.format, config.format.is_league());
    let (has_roles, is_duel) = (info.roles.len() > 1, config.seats == 2);
    let key =
        |name, is_given, applies, use_for, clear| Key { name, is_given, applies, use_for, clear };
    let is_groups = format == Format::Groups;
    let groups = "the format `groups`";
    vec![
        key(
            "self-play",
            config.self_play,
            format == Format::RoundRobin && is_duel && !has_roles,
            "a round robin of two-seat matches with like roles",
            (|config| config.self_play = false) as fn(&mut Config),
        ),
        key(
            "best-of",
            config.best_of.is_some(),
            !is_league,
            "the ties of a Swiss, a knockout or groups; a league has `repeat`",
            |config| config.best_of = None,
        ),
        key(
            "repeat",
            config.repeat != 1,
            is_league || config.best_of.is_none(),
            "a tournament with no `best-of`, which already says how long a tie is",
            |config| config.repeat = 1,
        ),
        key(
            "both-seats",
            config.both_seats,
            is_duel && !has_roles && (is_league || config.best_of.is_none()),
            "two-seat matches with like roles, and no `best-of`",
            |config| config.both_seats = false,
        ),
        key(
            "shuffle",
            config.shuffle,
            is_league && is_duel,
            "a round robin or a gauntlet of two-seat matches",
            |config| config.shuffle = false,
        ),
        key(
            "seeding",
            config.seeding.is_some(),
            !is_league,
            "a Swiss, a knockout or groups",
            |config| config.seeding = None,
        ),
        key("rounds", config.rounds.is_some(), format == Format::Swiss, "a Swiss", |config| {
            config.rounds = None;
        }),
        key("group-size", config.group_size.is_some(), is_groups, groups, |config| {
            config.group_size = None;
        }),
        key("advance", config.advance.is_some(), is_groups, groups, |config| config.advance = None),
        key("finish", config.finish.is_some(), is_groups, groups, |config| config.finish = None),
        key(
            "role",
            config.role.is_some(),
            has_roles && !is_league,
            "a Swiss, a knockout or groups, in a game with unlike roles",
            |config| config.role = None,
        ),
        key(
            "panel",
            !config.panel.is_empty(),
            format == Format::Gauntlet || (has_roles && !is_league),
            "a gauntlet, or a bracket in a game with unlike roles",
            |config| config.panel.clear(),
        ),
    ]
}

/// Why a tie-break could never separate two entrants, if so.
fn flaw_of(info: &GameInfo, format: Format, criterion: Criterion) -> Option<&'static str> {
    let never_meet =
        info.roles.len() > 1 || matches!(format, Format::Gauntlet | Format::SingleElimination);
    match criterion {
        _ if criterion == format.ranked_by() => Some("ranks them in the first place"),
        Criterion::Stage => Some("is only for a knockout or groups"),
        Criterion::Points | Criterion::Opponents if format != Format::Swiss => {
            Some("is only for a Swiss")
        }
        Criterion::HeadToHead if never_meet => Some("means nothing where equals never meet"),
        _ => None,
    }
}

impl Config {
    /// Drops what its format has no use for, as when another is picked in a form.
    pub fn fit_to_format(&mut self, info: &GameInfo) {
        while let Some(key) = keys(info, self).iter().find(|key| key.is_given && !key.applies) {
            (key.clear)(self);
        }
        let format = self.format;
        if let Some(tie_breaks) = &mut self.tie_breaks {
            tie_breaks.retain(|&criterion| flaw_of(info, format, criterion).is_none());
        }
    }
}

pub(crate) fn check_format(info: &GameInfo, config: &Config) -> Result<(), String> {
    if let Some(key) = keys(info, config).iter().find(|key| key.is_given && !key.applies) {
        return Err(format!("`{}` is only for {}", key.name, key.use_for));
    }
    let tie_breaks = config.tie_breaks.as_deref().unwrap_or_default();
    for (at, &criterion) in tie_breaks.iter().enumerate() {
        let repeated = tie_breaks[..at].contains(&criterion).then_some("is there twice");
        if let Some(flaw) = flaw_of(info, config.format, criterion).or(repeated) {
            return Err(format!("in `tie-breaks`, `{}` {flaw}", criterion.name()));
        }
    }
    Ok(())
}

pub fn check_scheme(config: &Config) -> Result<(), String> {
    const MOST_RULES: usize = 1000;

    if config.marks.len() > MOST_RULES {
        return Err(format!("`marks` takes at most {MOST_RULES} rules"));
    }
    for (at, rule) in config.marks.iter().enumerate() {
        let flaw = match *rule {
            MarkRule { points: 0, .. } => Some("`points` must be at least 1"),
            MarkRule { top: Some(0), .. } => Some("`top` must be at least 1"),
            MarkRule { top_share: Some(share), .. } if !(share > 0.0 && share <= 1.0) => {
                Some("`top-share` must be above 0 and at most 1")
            }
            MarkRule { min_score: Some(least), .. } if !least.is_finite() => {
                Some("`min-score` must be a number")
            }
            MarkRule { min_score: Some(least), .. }
                if config.rank_by == RankBy::Share && least > 1.0 =>
            {
                Some("`min-score` cannot be above 1, since the score is a share")
            }
            _ => None,
        };
        if let Some(flaw) = flaw {
            return Err(format!("in rule {} of `marks`, {flaw}", at + 1));
        }
    }
    for (at, rule) in config.marks.iter().enumerate() {
        let better = (0..config.marks.len())
            .find(|&other| other != at && always_matches(&config.marks[other], rule));
        if let Some(better) = better {
            return Err(format!(
                "rule {} of `marks` can never apply, since rule {} gives as much to all who meet it",
                at + 1,
                better + 1
            ));
        }
    }
    let flaw = match (config.late, config.late_penalty) {
        (Late::Penalise, 0) => "`late = \"penalise\"` needs a `late-penalty` of at least 1",
        (Late::Penalise, _) if !config.has_marks() => {
            "`late-penalty` needs `marks` to take it from"
        }
        (Late::Enter | Late::Exclude, 1..) => "`late-penalty` needs `late = \"penalise\"`",
        _ => return Ok(()),
    };
    Err(flaw.to_owned())
}

/// Whether everyone who meets `rule` gets at least as much by `other`.
fn always_matches(other: &MarkRule, rule: &MarkRule) -> bool {
    let share = |rule: &MarkRule| rule.top_share.unwrap_or(1.0);
    other.points >= rule.points
        && other.top.unwrap_or(usize::MAX) >= rule.top.unwrap_or(usize::MAX)
        && share(other) >= share(rule)
        && other.min_score <= rule.min_score
}
