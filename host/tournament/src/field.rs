//! Who takes part in a tournament, and as what.

use std::collections::{BTreeMap, BTreeSet};

use agon_base::{Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, BUNDLED, Entrant};
use agon_games::GameInfo;
use agon_league::{Config, FieldEntry, Format, Part, Rejected, Student};

type Member = (FieldEntry, Entrant);

pub(crate) fn choose(
    roster: &Roster,
    info: &GameInfo,
    config: &Config,
    house_seats: &[Entrant],
    students: Option<Vec<(String, Entrant)>>,
) -> Result<Vec<Member>> {
    let mut extras = Vec::new();
    for (names, part) in [(&config.house, Part::House), (&config.panel, Part::Panel)] {
        for name in names {
            // A student's agent must not take the place of the house's by having its name.
            let bundled = named(roster, info, &format!("{BUNDLED}:{name}"), part);
            extras.push(bundled.or_else(|_| named(roster, info, name, part))?);
        }
    }
    let is_of_students = students.is_some();
    let mut field = if let Some(students) = students {
        of_students(roster, config, students)?
    } else if config.agents.is_empty() {
        everyone(roster, config, house_seats, &extras)?
    } else {
        let named = config.agents.iter().map(|name| named(roster, info, name, Part::Contender));
        named.collect::<Result<_>>()?
    };
    let is_house = |(entry, _): &Member| {
        extras.iter().any(|(it, _)| it.part == Part::House && it.seat.agent == entry.seat.agent)
    };
    field.retain(|member| is_of_students || !is_house(member));
    field.extend(extras);
    if info.roles.len() > 1 && !config.format.is_league() {
        make_other_roles_the_panel(roster, info, config, &mut field)?;
    }
    let has_panel = field.iter().any(|(entry, _)| entry.part == Part::Panel);
    if config.format == Format::Gauntlet && !has_panel {
        make_the_rest_the_panel(info, config, &mut field);
    }
    number_repeats(&mut field);
    Ok(field)
}

/// The files that would have entered if they were sound.
pub fn rejected_files(config: &Config, roster: &Roster) -> Vec<Rejected> {
    let files = roster.files.iter().filter(|_| config.agents.is_empty() || config.class);
    let used: BTreeSet<&str> = roster.of_game(&config.game).map(|agent| &*agent.source).collect();
    let unused = files.filter(|file| !used.contains(&*file.name));
    let rejected = unused.filter_map(|file| {
        let wrong_game = config.class.then(|| format!("it has no agent for {}", config.game));
        Some(Rejected { file: file.name.clone(), reason: file.problem.clone().or(wrong_game)? })
    });
    rejected.collect()
}

pub(crate) fn rejected_submissions(students: &[Student]) -> Vec<Rejected> {
    let handed_in = students.iter().filter(|student| !student.submission.is_empty());
    let rejected = handed_in.filter_map(|student| {
        Some(Rejected { file: student.submission.clone(), reason: student.not_entered.clone()? })
    });
    rejected.collect()
}

fn of_students(
    roster: &Roster,
    config: &Config,
    students: Vec<(String, Entrant)>,
) -> Result<Vec<Member>> {
    let mut field = Vec::new();
    for (file, entrant) in students {
        field.push((
            FieldEntry {
                seat: entrant.seat.clone(),
                file,
                part: Part::Contender,
                fingerprint: entrant.fingerprint(),
            },
            entrant,
        ));
    }
    if config.format == Format::Gauntlet && config.panel.is_empty() {
        for agent in roster.usual_field(&config.game).filter(|agent| agent.is_bundled()) {
            field.push(member(agent, agent.enter([])?, Part::Panel));
        }
    }
    Ok(field)
}

fn everyone(
    roster: &Roster,
    config: &Config,
    house_seats: &[Entrant],
    extras: &[Member],
) -> Result<Vec<Member>> {
    if config.class {
        roster.check_all_judged()?;
    }
    let is_gauntlet = config.format == Format::Gauntlet;
    let has_own = roster.of_game(&config.game).any(|agent| !agent.is_bundled());
    let taken = || house_seats.iter().chain(extras.iter().map(|(_, entrant)| entrant));
    let mut field = Vec::new();
    for agent in roster.usual_field(&config.game) {
        let part = match agent.is_bundled() && has_own {
            true if is_gauntlet && config.panel.is_empty() => Part::Panel,
            true if is_gauntlet || config.class => continue,
            _ => Part::Contender,
        };
        let entrant = agent.enter([])?;
        if !agent.is_bundled() || taken().all(|it| it.seat.agent != entrant.seat.agent) {
            field.push(member(agent, entrant, part));
        }
    }
    Ok(field)
}

fn named(roster: &Roster, info: &GameInfo, typed: &str, part: Part) -> Result<Member> {
    let (agent, entrant) = roster.agent_and_entrant(info.name, typed)?;
    Ok(member(&agent, entrant, part))
}

fn member(agent: &Agent, entrant: Entrant, part: Part) -> Member {
    (
        FieldEntry {
            seat: entrant.seat.clone(),
            file: agent.source.clone(),
            part,
            fingerprint: entrant.fingerprint(),
        },
        entrant,
    )
}

/// Two entrants of one role cannot meet, so a bracket compares them against the same opponents.
fn make_other_roles_the_panel(
    roster: &Roster,
    info: &GameInfo,
    config: &Config,
    field: &mut Vec<Member>,
) -> Result<()> {
    let role_of = |entry: &FieldEntry| entry.seat.agent.as_ref().map(|agent| agent.role.clone());
    let first = field.first().filter(|(it, _)| !config.agents.is_empty() || it.file != BUNDLED);
    let role = config.role.clone().or_else(|| role_of(&first?.0));
    let role = role.unwrap_or_else(|| info.roles[0].to_owned());
    if !info.roles.contains(&role.as_str()) {
        return Err(Error::Invalid(text::unknown("role", &role, info.roles.iter().copied())));
    }
    for (entry, _) in field.iter_mut().filter(|(it, _)| role_of(it).as_ref() != Some(&role)) {
        entry.part = Part::Panel;
    }
    if field.iter().all(|(entry, _)| entry.part != Part::Panel) {
        let others = roster.of_game(info.name).filter(|it| it.declared.role != role);
        for agent in others.filter(|agent| agent.is_bundled()) {
            field.push(member(agent, agent.enter([])?, Part::Panel));
        }
    }
    Ok(())
}

/// The first entrant takes on the rest, who play it alone and so cannot be ranked beside it. With
/// unlike roles, those of its own role take them on too. A class needs a panel that is not its own.
fn make_the_rest_the_panel(info: &GameInfo, config: &Config, field: &mut [Member]) {
    let role_of = |entry: &FieldEntry| entry.seat.agent.as_ref().map(|agent| agent.role.clone());
    let is_a_class = config.class && field.iter().any(|(entry, _)| entry.file != BUNDLED);
    let Some(((first, _), rest)) = field.split_first_mut().filter(|_| !is_a_class) else { return };
    for (entry, _) in rest.iter_mut().filter(|(entry, _)| entry.part == Part::Contender) {
        if info.roles.len() == 1 || role_of(entry) != role_of(first) {
            entry.part = Part::Panel;
        }
    }
}

/// An agent may enter several times: `joss`, `joss#2`.
fn number_repeats(field: &mut [Member]) {
    let mut uses = BTreeMap::<String, u32>::new();
    for (FieldEntry { seat, .. }, _) in field {
        let count = uses.entry(seat.label.clone()).or_default();
        *count += 1;
        if *count > 1 {
            seat.label += &format!("#{count}");
        }
    }
}
