//! An agent on offer, and one that is ready for a seat.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use agon_base::{Error, LoadError, Result, text};
use agon_games::Values;
use agon_referee::{SeatSpec, resolve_fields};

use crate::{Declared, Plugin};

/// The source of the agents that come with Agon.
pub const BUNDLED: &str = "bundled";

#[derive(Clone, Debug)]
pub struct Agent {
    /// The shortest name that picks it: `NAME`, or `FILE:NAME` where names clash.
    pub id: String,
    /// [`BUNDLED`], or its file's name within its plugin folder.
    pub source: String,
    /// The hash of its file, which identifies its version.
    pub hash: String,
    pub declared: Declared,
    /// The name of its package's runtime.
    pub runtime: String,
    /// Only a team has these. Its leader is the first.
    pub members: Vec<Member>,
    pub(crate) code: AgentCode,
}

/// An agent in a team.
#[derive(Clone, Debug)]
pub struct Member {
    pub agent: Agent,
    /// The parameters that differ from its defaults.
    pub changes: Vec<(String, String)>,
}

impl Member {
    pub(crate) fn enter(&self) -> Result<Entrant> {
        self.agent.enter(self.changes.iter().map(|(key, value)| (&**key, &**value)))
    }
}

/// Reads a file whose verdict was remembered, the first time that one of its agents is to play.
pub(crate) type Deferred =
    LazyLock<Result<Code, LoadError>, Box<dyn FnOnce() -> Result<Code, LoadError> + Send>>;

#[derive(Clone, Debug)]
pub(crate) enum AgentCode {
    Loaded(Code),
    Deferred(Arc<Deferred>),
}

/// What plays the agents of one file.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub plugin: Arc<Plugin>,
    pub stand_in: Option<StandIn>,
}

/// The bundled agent that plays a data file.
#[derive(Clone, Debug)]
pub(crate) struct StandIn {
    pub name: String,
    /// The parameter that holds the file's text.
    pub params: Values,
}

impl Agent {
    /// A name that picks it whatever else joins the roster.
    pub fn qualified_name(&self) -> String {
        format!("{}:{}", self.source, self.declared.name)
    }

    pub fn is_team(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn is_bundled(&self) -> bool {
        self.source == BUNDLED
    }

    /// This version of the agent with these parameters, ready for a seat.
    pub fn enter<'a>(
        &self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Entrant> {
        let changes: Vec<_> = changes.into_iter().collect();
        let mut params = self.params_with(changes.iter().copied())?;
        let mut label = self.id.clone();
        for (key, value) in params.iter().filter(|(key, _)| changes.iter().any(|it| it.0 == *key)) {
            label += &format!("@{key}={}", text::one_line(value, 40));
        }
        let Code { plugin, stand_in } = self.code().map_err(|why| why.at(self.source.as_ref()))?;
        let mut declared = self.declared.clone();
        if let Some(stand_in) = stand_in {
            declared.name.clone_from(&stand_in.name);
            params.0.extend(stand_in.params.0.clone());
        }
        Ok(Entrant::of(plugin, &declared, label, params))
    }

    pub(crate) fn params_with<'a>(
        &self,
        changes: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Values> {
        let params = resolve_fields("parameter", &self.declared.params, changes);
        params.map_err(|why| Error::Invalid(format!("{}: {why}", self.id)))
    }

    pub(crate) fn code(&self) -> Result<&Code, LoadError> {
        match &self.code {
            AgentCode::Loaded(code) => Ok(code),
            AgentCode::Deferred(deferred) => {
                LazyLock::force(deferred).as_ref().map_err(Clone::clone)
            }
        }
    }

    pub(crate) fn answers_to(&self, typed: &str) -> bool {
        let Some((file, name)) = typed.rsplit_once(':') else { return typed == self.declared.name };
        let source = Path::new(&self.source);
        name == self.declared.name
            && (source.ends_with(file) || source.with_extension("").ends_with(file))
    }
}

/// A seat's spec, with the very version of the plugin that it names.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub seat: SeatSpec,
    /// `None` is a person.
    pub plugin: Option<Arc<Plugin>>,
}

impl Entrant {
    /// One of a plugin's agents.
    pub(crate) fn of(
        plugin: &Arc<Plugin>,
        declared: &Declared,
        label: String,
        params: Values,
    ) -> Self {
        Self { seat: plugin.seat_for(declared, label, params), plugin: Some(plugin.clone()) }
    }

    /// What the same agent has in common with its copies in files of other names, where its spec
    /// does not show that.
    pub fn fingerprint(&self) -> Option<String> {
        let (plugin, agent) = (self.plugin.as_ref()?, self.seat.agent.as_ref()?);
        let is_it = |declared: &Declared| declared.name == agent.name;
        let place = plugin.agents.iter().position(is_it)?;
        Some(format!("{} {place}", plugin.package.nameless_hash.as_ref()?))
    }

    pub fn is_team(&self) -> bool {
        self.plugin.as_ref().is_some_and(|plugin| !plugin.members.is_empty())
    }

    /// Who takes each of its seats: a team's members with the leader first, or else itself.
    pub fn seated(&self) -> Vec<Self> {
        let Some(team) = self.plugin.as_ref().filter(|_| self.is_team()) else {
            return vec![self.clone()];
        };
        team.members.iter().cloned().map(|(seat, plugin)| Self { seat, plugin }).collect()
    }

    pub fn person() -> Self {
        Self { seat: SeatSpec { label: "You".to_owned(), agent: None }, plugin: None }
    }
}
