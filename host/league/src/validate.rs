//! Says why a tournament makes no sense, before any of it is scheduled.

use agon_base::text;
use agon_games::GameInfo;
use agon_referee::Isolation;

pub use crate::keys::check_scheme;
use crate::{Config, Format, Part, TournamentSpec, keys, schedule};

const MOST_ENTRANTS: usize = 1000;
const MOST_MATCHES: u64 = 1_000_000;
const MOST_LEGS: u32 = 999;

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

pub fn check(info: &GameInfo, spec: &TournamentSpec) -> Result<(), String> {
    check_count(spec.entrants.len())?;
    // Version 1 let keys pass that meant nothing, and its bundles still play.
    if spec.is_version_1() {
        check_sizes(info, &spec.config)?;
    } else {
        check_config(info, &spec.config)?;
    }
    require(
        !spec.config.class || spec.isolation() == Isolation::SEAT,
        "a class needs the isolation `seat`: in one process, an entrant could tamper with the match",
    )?;
    check_field(info, spec)?;
    if !spec.is_version_1() {
        check_parts(info, spec)?;
    }
    let matches = schedule::most_matches(info, spec);
    require(
        matches <= MOST_MATCHES,
        &format!(
            "that is about {}, and the limit is {}",
            text::count(matches, "match"),
            text::thousands(MOST_MATCHES)
        ),
    )
}

/// What can be told before the entrants are known.
pub fn check_config(info: &GameInfo, config: &Config) -> Result<(), String> {
    check_sizes(info, config)?;
    keys::check_format(info, config)?;
    check_scheme(config)
}

fn check_sizes(info: &GameInfo, config: &Config) -> Result<(), String> {
    let (format, title) = (config.format, config.format.title());
    require(config.repeat > 0, "`repeat` must be at least 1")?;
    let (fewest, most) = (2.max(*info.seats.start()), *info.seats.end());
    let allowed = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    require(
        // Two who are paired off get company at a larger table.
        (fewest..=most).contains(&config.seats) || config.seats == 2,
        &format!("a match of {} seats {allowed}, so `seats` cannot be {}", info.name, config.seats),
    )?;
    require(
        config.seats == 2 || *info.seats.start() <= 2 || format.is_league(),
        &format!("groups of {} are played in pairs, so leave `seats` out", info.name),
    )?;
    require(
        config.seats == 2 || info.roles.len() == 1,
        "with unlike roles, a tournament's matches have two `seats`, one for each",
    )?;
    require(
        config.seats == 2 || format.is_league() || format == Format::Groups,
        &format!("{title} pairs entrants off; for more `seats`, use round-robin or groups"),
    )?;
    require(
        format.is_league() || (1..=MOST_LEGS).contains(&config.legs()),
        &format!("`best-of` must be from 1 to {MOST_LEGS}"),
    )?;
    if format == Format::Groups {
        let size = config.largest_group();
        require((2..=MOST_ENTRANTS).contains(&size), "`group-size` must be from 2 to 1000")?;
        require(
            config.seats == 2 || size <= config.seats,
            "a group plays at one table, so `group-size` cannot be more than `seats`",
        )?;
        require(
            (1..size).contains(&config.advancing()),
            &format!("`advance` must be from 1 to {}, for groups of {size}", size - 1),
        )?;
    }
    Ok(())
}

/// Everyone who was asked for must have someone to play.
fn check_parts(info: &GameInfo, spec: &TournamentSpec) -> Result<(), String> {
    let config = &spec.config;
    let has_contender = spec.entrants.iter().any(|entry| entry.part == Part::Contender);
    require(
        has_contender || (!config.has_marks() && config.prizes == 0) || config.class,
        "every entrant is in `house`, so nobody could have `marks` or `prizes`",
    )?;
    require(
        config.format != Format::Gauntlet || spec.ranked().count() < spec.entrants.len(),
        "this gauntlet has nobody for its entrants to meet, so it needs a `panel`",
    )?;
    if info.roles.len() == 1 || config.format == Format::RoundRobin {
        return Ok(());
    }
    for (entrant, entry) in spec.entrants.iter().enumerate() {
        let can_meet = |other: usize| {
            spec.is_ranked(other) != spec.is_ranked(entrant)
                && spec.role_of(other) != spec.role_of(entrant)
        };
        let was_asked_for = spec.is_ranked(entrant) || !config.panel.is_empty();
        if was_asked_for && !(0..spec.entrants.len()).any(can_meet) {
            return Err(format!(
                "{} would never play: the `panel` and those who meet it need unlike roles",
                entry.seat.label
            ));
        }
    }
    Ok(())
}

pub fn check_count(entrants: usize) -> Result<(), String> {
    require(
        entrants <= MOST_ENTRANTS,
        &format!("a tournament takes at most {MOST_ENTRANTS} entrants"),
    )
}

fn check_field(info: &GameInfo, spec: &TournamentSpec) -> Result<(), String> {
    let (config, all) = (&spec.config, 0..spec.entrants.len());
    let ranked = spec.ranked().count();
    if info.roles.len() > 1 {
        let is_filled = |role: &&str| all.clone().any(|entrant| spec.role_of(entrant) == *role);
        if !info.roles.iter().all(is_filled) {
            return Err(format!("it needs an entrant for each role: {}", info.roles.join(" and ")));
        }
    }
    let needs_one = config.self_play || (config.format == Format::Gauntlet && all.len() > 1);
    if ranked < 2 - usize::from(needs_one) {
        let of_a_role = if info.roles.len() > 1 { " of one role" } else { "" };
        return Err(format!("a {} needs at least two entrants{of_a_role}", config.format.title()));
    }
    if config.format == Format::Gauntlet && schedule::most_matches(info, spec) == 0 {
        return Err("the panel needs an agent of the other role".to_owned());
    }
    // With an odd field, each entrant also has a round to sit out.
    let most_rounds = ranked.next_multiple_of(2) - 1;
    match config.rounds {
        Some(0) => Err("`rounds` must be at least 1".to_owned()),
        Some(rounds) if rounds as usize > most_rounds => Err(format!(
            "{ranked} entrants have all met after {}, so {rounds} would force rematches; \
             ask for fewer, or use a round robin with `repeat`",
            text::count(most_rounds as u64, "round")
        )),
        _ => Ok(()),
    }
}
