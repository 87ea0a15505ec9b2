//! Turns a file into agents, through the runtime that claims it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Cancel, Error, LoadError, Result, text};
use agon_games::package::ANY_GAME;
use agon_games::{DataAgent, Values};
use agon_referee::Rules;

use crate::agent::{AgentCode, Code, StandIn};
use crate::games::rules_of_plugin;
use crate::runtime::Player;
use crate::teams::{self, TeamFile};
use crate::{Agent, BUNDLED, Catalog, Declared, Engine, GameFile, Package, Plugin, Settings};

const MOST_NOTES: usize = 20;

/// A version of a plugin that loads.
#[derive(Clone, Debug, Default)]
pub struct PluginVersion {
    pub hash: String,
    pub agents: Vec<Agent>,
    pub notes: Vec<String>,
    /// The teams that it describes, which are not among its agents yet.
    pub teams: Vec<TeamFile>,
    /// A game's file has this, and no agents.
    pub game: Option<Arc<Rules>>,
}

/// Packs a file and loads it, and reads no other file for a team's sake. The bundled agents among
/// `others` play data files.
pub fn load_file_alone(
    engine: &Engine,
    others: &[Agent],
    path: &Path,
    cancel: &Cancel,
) -> Result<(Arc<Package>, PluginVersion), LoadError> {
    let (package, name) = pack(engine, path)?;
    let file_name = engine.runtimes().plugin_name(path).unwrap_or_default();
    let teams =
        engine.runtimes().named(&package.runtime)?.team_files(file_name.as_ref(), &package)?;
    let version = if package.runtime == teams::TEAM {
        PluginVersion { hash: package.hash.clone(), teams, ..PluginVersion::default() }
    } else {
        PluginVersion { teams, ..load_package(engine, others, &package, &name, cancel)? }
    };
    Ok((package, version))
}

/// A file's package, and the name that its agent has if the package declares none.
fn pack(engine: &Engine, path: &Path) -> Result<(Arc<Package>, String), LoadError> {
    let package =
        engine.runtimes().for_file(path).pack(path, engine.options().most_library_bytes)?;
    let file_name = PathBuf::from(engine.runtimes().plugin_name(path).unwrap_or_default());
    Ok((Arc::new(package), file_name.file_stem().unwrap_or_default().to_string_lossy().into()))
}

/// Reads a file that is known to have this hash and these agents, and starts no worker.
pub(crate) fn load_known(
    engine: &Engine,
    others: &[Agent],
    path: &Path,
    hash: &str,
    agents: Vec<Declared>,
) -> Result<Code, LoadError> {
    let (package, name) = pack(engine, path)?;
    if package.hash != hash {
        return Err(LoadError::Host("it changed while Agon was reading it; try again".to_owned()));
    }
    match engine.runtimes().named(&package.runtime)?.player() {
        Player::Worker(_) | Player::Team => {
            let mut plugin = Plugin::unasked(engine, package)?;
            plugin.agents = agents;
            Ok(Code { plugin: Arc::new(plugin), stand_in: None })
        }
        Player::Bundled { game, agent } => {
            played_by_bundled(others, (game, agent), &package, &name)?.code().cloned()
        }
    }
}

/// `name` is for the agent of a package that declares none.
pub fn load_package(
    engine: &Engine,
    others: &[Agent],
    package: &Arc<Package>,
    name: &str,
    cancel: &Cancel,
) -> Result<PluginVersion, LoadError> {
    let (game, data) = match engine.runtimes().named(&package.runtime)?.player() {
        Player::Worker(_) | Player::Team => {
            return offer_file(engine, Plugin::open(engine, package.clone(), cancel)?);
        }
        Player::Bundled { game, agent } => (game, agent),
    };
    let agent = played_by_bundled(others, (game, data), package, name)?;
    let rules = &engine.catalog().latest(game).map_err(LoadError::rejected)?;
    let report = agent.enter([])?.try_out(engine, &Settings::new(rules, [])?, cancel)?;
    let log = String::from_utf8_lossy(&report.log);
    let notes = log.lines().take(MOST_NOTES).map(|line| text::one_line(line, 400)).collect();
    Ok(PluginVersion {
        hash: package.hash.clone(),
        agents: vec![agent],
        notes,
        ..PluginVersion::default()
    })
}

fn offer(plugin: Plugin) -> PluginVersion {
    let plugin = Arc::new(plugin);
    let agents = plugin.agents.iter().map(|declared| Agent {
        id: declared.name.clone(),
        source: BUNDLED.to_owned(),
        hash: plugin.hash().to_owned(),
        declared: declared.clone(),
        runtime: plugin.package.runtime.clone(),
        members: Vec::new(),
        code: AgentCode::Loaded(Code { plugin: plugin.clone(), stand_in: None }),
    });
    PluginVersion {
        hash: plugin.hash().to_owned(),
        agents: agents.collect(),
        notes: plugin.warnings.clone(),
        ..PluginVersion::default()
    }
}

/// A user's own file, which may be a game.
fn offer_file(engine: &Engine, plugin: Plugin) -> Result<PluginVersion, LoadError> {
    if let Some(nameless) = plugin.agents.iter().find(|agent| agent.is_for_any_game()) {
        return Err(LoadError::Rejected(format!(
            "agent `{}` must say which game it plays: in Python with `game = \"NAME\"`, in Rust and \
             C++ with `About`'s `game(\"NAME\")`, and in C with `.game = \"NAME\"`",
            nameless.name
        )));
    }
    let Some(description) = plugin.game.clone() else { return Ok(offer(plugin)) };
    let (hash, notes) = (plugin.hash().to_owned(), plugin.warnings.clone());
    let rules = rules_of_plugin(engine, Arc::new(plugin), description)?;
    let name = rules.info.name;
    if name.contains(':') || engine.catalog().latest_built_in(name).is_some() {
        return Err(LoadError::Rejected(format!(
            "the name `{name}` is taken; give the game another"
        )));
    }
    Ok(PluginVersion { hash, notes, game: Some(rules), ..PluginVersion::default() })
}

/// Adds a game that comes with a runtime to the catalog. `None` is a name that is no such game's.
pub(crate) fn installed_game(engine: &Engine, name: &str) -> Option<Result<Arc<Rules>>> {
    let open = |package: Result<Package, LoadError>| {
        let plugin = Plugin::open(engine, Arc::new(package?), &Cancel::never())?;
        let description =
            plugin.game.clone().ok_or_else(|| LoadError::rejected("it is no game"))?;
        rules_of_plugin(engine, Arc::new(plugin), description)
    };
    let opened = open(engine.runtimes().pack_installed_game(name)?).map_err(|why| {
        let known = engine.runtimes().installed_games().unwrap_or_default();
        if known.is_empty() || known.iter().any(|known| known == name) || name.contains('(') {
            Error::Invalid(format!("{}: {why}", text::one_line(name, 80)))
        } else {
            Error::Invalid(text::unknown("game", name, known.iter().map(String::as_str)))
        }
    });
    let choose =
        |rules: &Arc<Rules>| engine.catalog().choose(GameFile { rules: rules.clone(), path: None });
    Some(opened.inspect(choose))
}

/// The bundled agents, with a copy for each packaged game of those that play any.
pub(crate) fn for_each_game(catalog: &Catalog, bundled: &[Agent]) -> Vec<Agent> {
    let (general, mut agents): (Vec<Agent>, Vec<Agent>) =
        bundled.iter().cloned().partition(|agent| agent.declared.is_for_any_game());
    for GameFile { rules, .. } in catalog.packaged_games() {
        let has_secrets = rules.package.as_ref().is_some_and(|game| game.description.has_secrets);
        for agent in general.iter().filter(|agent| !has_secrets || agent.declared.game == ANY_GAME)
        {
            let declared = Declared { game: rules.info.name, ..agent.declared.clone() };
            agents.push(Agent { declared, ..agent.clone() });
        }
    }
    agents
}

fn played_by_bundled(
    others: &[Agent],
    (game, data): (&str, DataAgent),
    package: &Package,
    name: &str,
) -> Result<Agent, LoadError> {
    let is_player = |agent: &&Agent| {
        agent.is_bundled() && agent.declared.game == game && agent.declared.name == data.agent
    };
    let player = others.iter().find(is_player);
    let player = player.ok_or_else(|| LoadError::rejected("no bundled agent can play it"))?;
    let mut params = Values::default();
    let contents = String::from_utf8_lossy(&package.contents()?).into_owned();
    params.set(data.parameter, &contents);
    let stand_in = Some(StandIn { name: player.declared.name.clone(), params });
    let mut agent = Agent {
        id: name.to_owned(),
        hash: package.hash.clone(),
        runtime: package.runtime.clone(),
        code: AgentCode::Loaded(Code { plugin: player.code()?.plugin.clone(), stand_in }),
        ..player.clone()
    };
    agent.declared.name = name.to_owned();
    agent.declared.params.retain(|field| field.key != data.parameter);
    agent.declared.author.clear();
    agent.declared.description =
        opening_comment(&contents).unwrap_or_else(|| format!("A .{} file", data.extension));
    Ok(agent)
}

/// The first words of the comment that a data file begins with, which describe it.
fn opening_comment(contents: &str) -> Option<String> {
    let lines = contents.lines().map(str::trim).filter(|line| !line.is_empty());
    let comments = lines.map_while(|line| line.strip_prefix('#').or(line.strip_prefix("//")));
    let mut comments = comments.filter(|comment| comment.contains(char::is_alphanumeric));
    Some(text::one_line(comments.next()?.trim_start_matches(['#', '/']), 120))
}

/// By game, then by name.
pub(crate) fn bundled_agents(engine: &Engine) -> Result<Vec<Agent>> {
    engine.jail()?;
    let mut agents = Vec::new();
    for library in engine.options().bundled {
        let plugin = Package::of_bundled(library)
            .and_then(|package| Plugin::open(engine, Arc::new(package), &Cancel::never()))
            .map_err(|why| Error::Host(format!("a bundled library cannot load: {why}")))?;
        agents.extend(offer(plugin).agents);
    }
    agents.extend(teams::bundled(engine, &agents)?);
    let games: Vec<_> = engine.catalog().built_in().iter().map(|rules| rules.info.name).collect();
    let place = |agent: &Agent| games.iter().position(|&game| game == agent.declared.game);
    agents.sort_by_key(|agent| (place(agent), agent.id.clone()));
    Ok(agents)
}

/// The plugins that lie directly in a folder, by name.
pub fn plugins_directly_in(engine: &Engine, folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(|entry| entry.path()).collect();
    files.retain(|file| file.is_file() && engine.runtimes().plugin_name(file).is_some());
    files.sort();
    files
}
