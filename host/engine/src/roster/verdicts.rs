//! Remembers between commands what each unchanged file holds, in `verdicts` under the home. So a
//! command reads only the files that it plays, and one that hangs is waited for once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_abi::record::{self, AgentInfo};
use agon_base::{FileStamp, LoadError, text_file};
use agon_games::package::Description;
use agon_sandbox::Confinement;
use serde::{Deserialize, Serialize};

use super::search::Stamp;
use crate::agent::{AgentCode, Deferred};
use crate::games::rules_of_plugin;
use crate::load::load_known;
use crate::load_limits::LoadLimits;
use crate::teams::TeamFile;
use crate::{Agent, Declared, Engine, PluginVersion, hash_of};

const MOST_BYTES: u64 = 64 << 20;
/// Past this many files, those outside the folders in use are forgotten.
const MOST_FILES: usize = 5000;
const CHECKSUM_BYTES: usize = 64;

/// A path's bytes.
type Key = Vec<u8>;

/// It is only a cache: one that is damaged, or that another build of Agon wrote, is ignored.
#[derive(Serialize, Deserialize)]
pub(super) struct Verdicts {
    judge: Judge,
    files: BTreeMap<Key, Verdict>,
    #[serde(skip)]
    is_changed: bool,
}

/// Everything but the file itself that every verdict depends on.
#[derive(PartialEq, Serialize, Deserialize)]
struct Judge {
    program: Option<FileStamp>,
    is_confined: bool,
    has_consent: bool,
    most_library_bytes: u64,
    games: Vec<(String, u32)>,
}

#[derive(Serialize, Deserialize)]
struct Verdict {
    stamp: Stamp,
    runtime_fingerprint: String,
    limits: LoadLimits,
    /// The error is why the file was rejected.
    contents: Result<Contents, String>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    hash: String,
    agents: Vec<AgentInfo>,
    notes: Vec<String>,
    teams: Vec<TeamFile>,
    game: Option<Description>,
}

impl Verdicts {
    pub fn read(engine: &Engine) -> Self {
        let options = engine.options();
        let games = options.catalog.built_in().iter().map(|rules| &rules.info);
        let judge = Judge {
            program: FileStamp::of(&options.program).ok(),
            is_confined: options.confinement == Confinement::Confined,
            has_consent: engine.has_consent(),
            most_library_bytes: options.most_library_bytes,
            games: games.map(|game| (game.name.to_owned(), game.rules_version)).collect(),
        };
        let file = text_file::read_bytes(&file_path(engine), MOST_BYTES).unwrap_or_default();
        let known = file
            .split_at_checked(CHECKSUM_BYTES)
            .filter(|(checksum, body)| *checksum == hash_of(body).as_bytes())
            .and_then(|(_, body)| record::decode::<Self>(body))
            .filter(|known| known.judge == judge);
        known.unwrap_or(Self { judge, files: BTreeMap::new(), is_changed: false })
    }

    /// What loading the file would come to, if that is known.
    pub fn recall(
        &self,
        engine: &Engine,
        bundled: &Arc<Vec<Agent>>,
        path: &Path,
        stamp: Stamp,
    ) -> Option<Result<PluginVersion, LoadError>> {
        let (runtime, limits) = (engine.runtimes().for_file(path), engine.load_limits());
        let verdict = self.files.get(path.as_os_str().as_encoded_bytes())?;
        if verdict.stamp != stamp || verdict.runtime_fingerprint != runtime.fingerprint() {
            return None;
        }
        let contents = match &verdict.contents {
            Ok(contents) if verdict.limits.is_within(limits) => contents,
            Err(why) if limits.is_within(verdict.limits) => {
                return Some(Err(LoadError::rejected(why)));
            }
            _ => return None,
        };
        let declared =
            contents.agents.iter().map(|info| Declared::of(engine.catalog(), info.clone()));
        let declared: Vec<Declared> = declared.collect::<Result<_, _>>().ok()?;
        let game = contents.game.clone().map(|description| {
            let code = load_known(engine, bundled, path, &contents.hash, Vec::new())?;
            rules_of_plugin(engine, code.plugin, description)
        });
        let game = game.transpose().ok()?;
        let code = deferred(engine, bundled, path, &contents.hash, &declared);
        let agents = declared.into_iter().map(|declared| Agent {
            id: declared.name.clone(),
            source: String::new(),
            hash: contents.hash.clone(),
            declared,
            runtime: runtime.name().to_owned(),
            members: Vec::new(),
            code: code.clone(),
        });
        let (hash, notes) = (contents.hash.clone(), contents.notes.clone());
        Some(Ok(PluginVersion {
            hash,
            agents: agents.collect(),
            notes,
            teams: contents.teams.clone(),
            game,
        }))
    }

    /// A failure of the machine, or a lack of consent, is no verdict, and is not remembered.
    pub fn remember(
        &mut self,
        engine: &Engine,
        path: &Path,
        (stamp, limits): (Stamp, LoadLimits),
        loaded: &Result<PluginVersion, LoadError>,
    ) {
        let contents = match loaded {
            Ok(version) => Ok(Contents {
                hash: version.hash.clone(),
                agents: version.agents.iter().map(|agent| agent.declared.to_info()).collect(),
                notes: version.notes.clone(),
                teams: version.teams.clone(),
                game: version
                    .game
                    .as_ref()
                    .and_then(|rules| Some(rules.package.clone()?.description)),
            }),
            Err(LoadError::Rejected(why)) => Err(why.clone()),
            Err(_) => return,
        };
        let runtime_fingerprint = engine.runtimes().for_file(path).fingerprint();
        let key = path.as_os_str().as_encoded_bytes().to_vec();
        self.files.insert(key, Verdict { stamp, runtime_fingerprint, limits, contents });
        self.is_changed = true;
    }

    /// `in_use` has the files that the scan found.
    pub fn write<'a>(mut self, engine: &Engine, in_use: impl Iterator<Item = &'a PathBuf>) {
        if !self.is_changed {
            return;
        }
        if self.files.len() > MOST_FILES {
            let keys = in_use.map(|path| path.as_os_str().as_encoded_bytes());
            self.files = keys.filter_map(|key| self.files.remove_entry(key)).collect();
        }
        let body = record::encode(&self);
        let file = [hash_of(&body).as_bytes(), &body].concat();
        if let Err(why) = text_file::write(&file_path(engine), &file) {
            tracing::info!("the files' verdicts are not remembered: {why}");
        }
    }
}

fn file_path(engine: &Engine) -> PathBuf {
    engine.home().join("verdicts")
}

fn deferred(
    engine: &Engine,
    bundled: &Arc<Vec<Agent>>,
    path: &Path,
    hash: &str,
    agents: &[Declared],
) -> AgentCode {
    let (engine, bundled) = (engine.clone(), bundled.clone());
    let (path, hash, agents) = (path.to_owned(), hash.to_owned(), agents.to_vec());
    let load = move || load_known(&engine, &bundled, &path, &hash, agents);
    AgentCode::Deferred(Arc::new(Deferred::new(Box::new(load))))
}
