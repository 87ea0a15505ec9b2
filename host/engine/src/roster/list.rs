//! The roster at one moment, and finding an agent in it by what a user typed.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use agon_base::{Error, LoadError, Result, text};
use agon_games::Seed;

use crate::by_path::agent_at;
use crate::load::{bundled_agents, for_each_game};
use crate::teams::JOINER;
use crate::{Agent, BUNDLED, Engine, Entrant, Match, Member, Settings};

/// How many `@`s may be part of a file's name. Each one costs a search of the roster.
const MOST_ATS: usize = 16;

/// The roster at one moment. A match made from it keeps these versions.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// The user's agents by file, then the bundled ones by game and name.
    pub agents: Vec<Agent>,
    pub files: Vec<PluginFile>,
    /// The first file that needs something which is not installed, or consent, and why.
    pub unjudged: Option<(PathBuf, LoadError)>,
    /// Whether the user had agreed to run their own agents unconfined, where that is asked.
    pub has_consent: bool,
    /// With one, an agent can also be named by its path.
    pub engine: Option<Engine>,
}

#[derive(Clone, Debug)]
pub struct PluginFile {
    pub path: PathBuf,
    /// Its path within its folder, or its whole path if two folders have the same one.
    pub name: String,
    /// Counts the good versions since Agon started. At 0 the file has no agents.
    pub version: u32,
    pub loaded_at: Option<Instant>,
    /// Why the file as it is now cannot be used. An earlier version may still be playing.
    pub problem: Option<String>,
    /// Whether that is only for want of the user's consent.
    pub needs_consent: bool,
    /// Warnings about the version in use.
    pub notes: Vec<String>,
    /// The name of the game, if that is what the file holds.
    pub game: Option<&'static str>,
}

impl Roster {
    /// The bundled agents alone.
    pub fn bundled(engine: &Engine) -> Result<Self> {
        Ok(Self {
            agents: for_each_game(engine.catalog(), &bundled_agents(engine)?),
            engine: Some(engine.clone()),
            ..Self::default()
        })
    }

    /// Fails if a file could not be judged for want of an interpreter, a package or a sandbox. A class must
    /// stop then, since that is no fault of the student's.
    pub fn check_all_judged(&self) -> Result<()> {
        let Some((path, why)) = &self.unjudged else { return Ok(()) };
        if let (LoadError::Unconfined(_), Some(engine)) = (why, &self.engine) {
            // Consent would not help a class.
            engine.for_class().check_any_may_run().map_err(|why| why.at(path))?;
        }
        Err(why.clone().at(path))
    }

    pub fn of_game<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a Agent> {
        self.agents.iter().filter(move |agent| agent.declared.game == game)
    }

    /// Those of a game that take part when none is named.
    pub fn usual_field<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a Agent> {
        self.of_game(game).filter(|agent| !self.enters_only_by_name(agent))
    }

    /// A user's team stands in for those of its members that are the user's. A bundled team would
    /// outnumber the lone agents, and its members are of little use without it.
    pub fn enters_only_by_name(&self, agent: &Agent) -> bool {
        let teams = self.agents.iter().filter(|team| team.is_bundled() == agent.is_bundled());
        let is_it = |Member { agent: member, .. }: &Member| {
            (&member.source, &member.declared.name) == (&agent.source, &agent.declared.name)
        };
        agent.is_team() && agent.is_bundled() || teams.flat_map(|team| &team.members).any(is_it)
    }

    /// Finds `NAME` or `FILE:NAME`.
    pub fn find(&self, game: &str, name: &str) -> Result<&Agent> {
        let of_game = || self.agents.iter().filter(|agent| agent.declared.game == game);
        if let Some(exact) = of_game().find(|agent| agent.qualified_name() == name) {
            return Ok(exact);
        }
        match of_game().filter(|agent| agent.answers_to(name)).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(self.not_found(game, name)),
            ref several => {
                let ids: Vec<_> = several.iter().map(|agent| format!("`{}`", agent.id)).collect();
                Err(Error::Invalid(format!(
                    "`{name}` is in several files; say {}",
                    ids.join(" or ")
                )))
            }
        }
    }

    /// Like [`find`](Self::find), and failing that, loads `PATH` or `PATH:NAME` in the sandbox.
    fn find_or_load(&self, game: &str, name: &str) -> Result<Cow<'_, Agent>> {
        self.find(game, name).map(Cow::Borrowed).or_else(|not_listed| {
            let at_path =
                self.engine.as_ref().and_then(|engine| agent_at(engine, &self.agents, game, name));
            at_path.unwrap_or(Err(not_listed)).map(Cow::Owned)
        })
    }

    /// Reads `[FILE:]NAME` or `PATH[:NAME]`, and then any `@key=value`. Several of those with `+`
    /// between them are a team.
    pub fn entrant(&self, game: &str, typed: &str) -> Result<Entrant> {
        Ok(self.agent_and_entrant(game, typed)?.1)
    }

    pub fn agent_and_entrant(&self, game: &str, typed: &str) -> Result<(Cow<'_, Agent>, Entrant)> {
        let alone = self.one_agent(game, typed);
        let rules = self.engine.as_ref().and_then(|engine| engine.catalog().latest(game).ok());
        let Some(rules) = rules.filter(|rules| rules.largest_team > 0 && typed.contains(JOINER))
        else {
            return alone;
        };
        // A path or a parameter may hold a `+` too.
        let parts =
            typed.split(JOINER).take(rules.largest_team + 1).map(|part| self.one_agent(game, part));
        let (agents, parts): (Vec<_>, _) = match parts.collect::<Result<_>>() {
            Ok(parts) => parts,
            Err(why) => return alone.map_err(|_| why),
        };
        Ok((agents[0].clone(), Entrant::team(&rules, parts)?))
    }

    fn one_agent(&self, game: &str, typed: &str) -> Result<(Cow<'_, Agent>, Entrant)> {
        // A file's name may itself hold an `@`, so each one is tried as the end of the agent's name.
        let ends =
            || typed.match_indices('@').take(MOST_ATS).map(|(at, _)| at).chain([typed.len()]);
        let is_file = |text: &str| Path::new(text).is_file();
        let is_path = |text: &str| {
            is_file(text) || text.rsplit_once(':').is_some_and(|(path, _)| is_file(path))
        };
        let end = ends().find(|&end| self.find(game, &typed[..end]).is_ok());
        let end = end.or_else(|| ends().find(|&end| is_path(&typed[..end]))).or(ends().next());
        let (name, params) = typed.split_at(end.unwrap_or_default());
        let agent = self.find_or_load(game, name)?;

        let mut changes: Vec<(&str, String)> = Vec::new();
        for part in params.split_inclusive(['@', ',']).skip(1) {
            let is_key = |key: &str| agent.declared.params.iter().any(|field| field.key == key);
            let continues = changes.last().is_some_and(|(_, value)| value.ends_with(','));
            match (part.split_once('='), changes.last_mut()) {
                (Some((key, value)), last) if !continues || is_key(key) => {
                    if let Some((_, value_and_separator)) = last {
                        value_and_separator.pop();
                    }
                    changes.push((key, value.to_owned()));
                }
                (_, Some((_, value))) => value.push_str(part),
                (_, None) => {
                    let typed = text::one_line(typed, 200);
                    return Err(Error::Invalid(format!(
                        "`{typed}`: a parameter is set as NAME@key=value"
                    )));
                }
            }
        }
        let entrant = agent.enter(changes.iter().map(|(key, value)| (*key, value.as_str())))?;
        Ok((agent, entrant))
    }

    /// The bundled agents that join every match under these settings.
    pub fn house(&self, settings: &Settings) -> Result<Vec<Entrant>> {
        let info = &settings.rules.info;
        let names = (info.house_agents)(&settings.values).into_iter();
        names.map(|name| self.entrant(info.name, &format!("{BUNDLED}:{name}"))).collect()
    }

    /// A match of these entrants in order, with the house seated after them.
    pub fn prepare(
        &self,
        settings: &Settings,
        seed: Seed,
        entrants: Vec<Entrant>,
    ) -> Result<Match> {
        Match::checked(settings, seed, [entrants, self.house(settings)?].concat())
    }

    fn not_found(&self, game: &str, name: &str) -> Error {
        let rules = self.engine.as_ref().and_then(|engine| engine.catalog().packaged_game(game));
        // No built-in game's agent can be meant for a packaged one.
        let mut others = self.agents.iter().filter(|agent| rules.is_none() || !agent.is_bundled());
        if let Some(other) = others.find(|agent| agent.answers_to(name)) {
            return Error::Invalid(format!("`{name}` plays {}, not {game}", other.declared.game));
        }
        let message = text::unknown("agent", name, self.of_game(game).map(|agent| &*agent.id));
        Error::Invalid(message + &self.first_rejections(name))
    }

    /// Lines to add to a message about what was not found. A file that is named like it comes first.
    pub(crate) fn first_rejections(&self, wanted: &str) -> String {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let rejected =
            self.files.iter().filter_map(|file| Some((&file.name, file.problem.as_ref()?)));
        let mut rejected = Vec::from_iter(rejected);
        rejected.sort_by_key(|(file, _)| !letters(file).contains(&letters(wanted)));
        rejected
            .into_iter()
            .take(3)
            .map(|(file, problem)| format!("\n{file} was rejected: {problem}"))
            .collect()
    }
}
