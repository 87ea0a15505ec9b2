//! Puts agents together as a team.

use std::sync::Arc;

use agon_abi::record;
use agon_base::{Error, LoadError, Result, text};
use agon_games::Values;
use agon_referee::Rules;

use super::names::best_match;
use super::{TEAM, TeamFile};
use crate::agent::{AgentCode, Code, Deferred};
use crate::{Agent, Catalog, Declared, Engine, Entrant, Member, Plugin, hash_of};

/// What joins the members of a team that is typed out.
pub const JOINER: &str = "+";

/// Takes each member from these agents. Of several that fit equally well, it takes the first.
pub fn assemble_among(
    file: &TeamFile,
    catalog: &Catalog,
    agents: &[&Agent],
) -> Result<Agent, LoadError> {
    assemble(file, catalog, |name| Ok(best_match(name, agents.iter().copied()).cloned()))
}

pub(super) fn assemble(
    file: &TeamFile,
    catalog: &Catalog,
    mut find: impl FnMut(&str) -> Result<Option<Agent>, LoadError>,
) -> Result<Agent, LoadError> {
    let mut members = Vec::new();
    for listed in &file.members {
        let mut parts = listed.split('@');
        let name = parts.next().unwrap_or_default();
        let change =
            |part: &str| part.split_once('=').map(|(key, value)| (key.into(), value.into()));
        let changes = parts.map(change).collect::<Option<_>>().ok_or_else(|| {
            LoadError::rejected(format!("`{listed}`: a parameter is set as NAME@key=value"))
        })?;
        let agent = find(name)?.ok_or_else(|| {
                LoadError::rejected(format!("its member `{name}` is no agent that Agon can find; put that agent's file beside it"))
            })?;
        members.push(Member { agent, changes });
    }
    let mut team = team_of(catalog, &file.name, members).map_err(LoadError::Rejected)?;
    team.declared.author.clone_from(&file.author);
    if !file.description.is_empty() {
        team.declared.description.clone_from(&file.description);
    }
    Ok(team)
}

/// A team with no source yet. Its leader comes first. No member's file is read until it plays.
fn team_of(catalog: &Catalog, name: &str, members: Vec<Member>) -> Result<Agent, String> {
    let leader = &members.first().ok_or("it has no members")?.agent;
    let rules = &catalog.latest(leader.declared.game).map_err(|why| why.0)?;
    rules.check_team_size(&Values::default(), members.len())?;
    for Member { agent, changes } in &members {
        if agent.is_team() {
            return Err(format!("its member {} is itself a team", agent.id));
        } else if agent.declared.game != leader.declared.game {
            let (own, wanted) = (agent.declared.game, leader.declared.game);
            return Err(format!("its member {} plays {own}, not {wanted}", agent.id));
        }
        let changes = changes.iter().map(|(key, value)| (&**key, &**value));
        agent.params_with(changes).map_err(|why| why.to_string())?;
    }
    let names: Vec<&str> = members.iter().map(|member| &*member.agent.id).collect();
    let description = text::one_line(&format!("A team of {}", names.join(", ")), 300);
    let declared = Declared { description, ..Declared::of_team(rules, name) };
    let versions = members
        .iter()
        .map(|Member { agent, changes }| (&agent.hash, &agent.declared.name, changes));
    let hash = hash_of(&record::encode(&versions.collect::<Vec<_>>()));

    let (to_pack, declaration) = (members.clone(), declared.clone());
    let pack = move || {
        let entrants = to_pack.iter().map(Member::enter).collect::<Result<_>>()?;
        Ok(Code { plugin: Arc::new(plugin_of(declaration, entrants)?), stand_in: None })
    };
    Ok(Agent {
        id: name.to_owned(),
        source: String::new(),
        hash,
        declared,
        runtime: TEAM.to_owned(),
        members,
        code: AgentCode::Deferred(Arc::new(Deferred::new(Box::new(pack)))),
    })
}

fn plugin_of(declared: Declared, members: Vec<Entrant>) -> Result<Plugin, LoadError> {
    // What the team has in common with its copies under other names.
    let identity = |member: &Entrant| {
        let agent = member.seat.agent.as_ref()?;
        let code =
            member.fingerprint().unwrap_or_else(|| format!("{} {}", agent.plugin, agent.name));
        Some((code, agent.params.clone()))
    };
    let nameless_hash = hash_of(&record::encode(&members.iter().map(identity).collect::<Vec<_>>()));
    let members = members.into_iter().map(|member| (member.seat, member.plugin)).collect();
    Plugin::pack_team(declared, members, nameless_hash)
}

impl Entrant {
    /// A team of these agents and people, named after them. A team among them adds all its members.
    pub fn team(rules: &Rules, parts: Vec<Self>) -> Result<Self> {
        let labels: Vec<&str> = parts.iter().map(|part| &*part.seat.label).collect();
        let label = labels.join(JOINER);
        let members: Vec<Self> = parts.iter().flat_map(Self::seated).collect();
        let size = rules.check_team_size(&Values::default(), members.len());
        size.map_err(|why| Error::Invalid(format!("the team {label}: {why}")))?;
        let plugin = plugin_of(Declared::of_team(rules, &label), members);
        let plugin = Arc::new(plugin.map_err(|why| why.at(label.as_ref()))?);
        Ok(Self::of(&plugin, &plugin.agents[0], label, Values::default()))
    }
}

/// The teams that come with Agon, made of these bundled agents.
pub(crate) fn bundled(engine: &Engine, agents: &[Agent]) -> Result<Vec<Agent>> {
    let mut teams = Vec::new();
    for rules in engine.catalog().built_in() {
        let of_game = || agents.iter().filter(|agent| agent.declared.game == rules.info.name);
        // An engine may be made without the bundled libraries.
        for team in rules.bundled_teams.iter().filter(|_| of_game().next().is_some()) {
            let file = TeamFile {
                name: team.name.to_owned(),
                author: String::new(),
                description: team.description.to_owned(),
                members: team.members.iter().map(|&member| member.to_owned()).collect(),
            };
            let team = assemble_among(&file, engine.catalog(), &of_game().collect::<Vec<_>>());
            let team =
                team.map_err(|why| Error::Host(format!("a bundled team cannot load: {why}")))?;
            teams.push(Agent { source: crate::BUNDLED.to_owned(), ..team });
        }
    }
    Ok(teams)
}
