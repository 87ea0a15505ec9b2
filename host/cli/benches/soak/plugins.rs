//! The plugin files of the soak, and how each version that was ever written must behave.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard};

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Engine, Package, Plugin};
use anyhow::{Result, ensure};

use crate::conduct::{Conduct, MISDEEDS, PYTHON_MISDEEDS, SOUND};
use crate::modules::{self, MODULE_MISDEEDS};
use crate::python;

const ROGUES_A_GAME: usize = 2;

pub fn sound_file(game: &str) -> String {
    format!("{game}.so")
}

pub struct Build {
    bytes: Vec<u8>,
    pub conduct: &'static Conduct,
}

pub struct PluginFile {
    pub path: PathBuf,
    pub builds: Vec<Build>,
    /// The game in whose every tournament its agent, which is called `rogue`, takes part.
    rogue_in: Option<&'static str>,
}

pub struct Plugins {
    pub files: Vec<PluginFile>,
    /// What a forked rogue would write.
    pub trace: PathBuf,
    pub has_python: bool,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    /// By the start of each hash, so that this adds little to the memory that is measured.
    conducts: HashMap<u64, &'static Conduct>,
    latest: HashMap<PathBuf, String>,
}

fn key_of(hash: &str) -> Option<u64> {
    u64::from_str_radix(hash.get(..16)?, 16).ok()
}

impl Plugins {
    pub fn build(engine: &Engine) -> Result<Self> {
        let (folder, trace) = (&engine.options().plugin_folders[0], engine.home().join("trace"));
        std::fs::create_dir_all(folder)?;
        let mut files = Vec::new();
        let mut add = |name: &str, rogue_in, builds| {
            files.push(PluginFile { path: folder.join(name), builds, rogue_in })
        };
        for (_, bytes) in agon_bundled::LIBRARIES {
            let package = Package::of_library(bytes)?.into();
            let game = Plugin::open(engine, package, &Cancel::never())?.agents[0].game;
            add(&sound_file(game), None, vec![Build { bytes: bytes.to_vec(), conduct: &SOUND }]);

            let roles = catalog().latest(game)?.info.roles;
            add(&modules::rogue_file(game, 0), Some(game), module_rogues(game, roles[0]));
            for number in 0..ROGUES_A_GAME {
                let role = roles[number % roles.len()];
                let seat = format!(
                    "GAME_AND_ROLE=\"\\{:03o}{game}\\{:03o}{role}\"",
                    game.len(),
                    role.len()
                );
                let build = |conduct: &'static Conduct| {
                    let bytes = compile_rogue(&trace, &[&seat, "FROM=2", conduct.definition])?;
                    Ok(Build { bytes, conduct })
                };
                add(
                    &format!("{game}-rogue-{number}.so"),
                    Some(game),
                    MISDEEDS.iter().map(build).collect::<Result<_>>()?,
                );
            }
        }
        // A sound agent that gives in some versions, and takes in the others.
        let strategy = |play| Ok(Build { bytes: compile_rogue(&trace, &[play])?, conduct: &SOUND });
        add(
            "turncoat.so",
            Some("dilemma"),
            ["PLAY=0", "PLAY=1"].into_iter().map(strategy).collect::<Result<_>>()?,
        );
        for number in 1..=modules::FURTHER_ROGUES {
            add(&modules::rogue_file("dilemma", number), None, module_rogues("dilemma", "player"));
        }
        for (number, strategy) in modules::STRATEGIES.into_iter().enumerate() {
            let build = Build { bytes: modules::sound(strategy), conduct: &SOUND };
            add(&modules::sound_file(number), None, vec![build]);
        }
        let has_python = python::is_installed(engine);
        if has_python {
            let build = |conduct: &'static Conduct| Build {
                bytes: python::rogue(&trace, conduct.definition),
                conduct,
            };
            add(python::FILE, Some("dilemma"), PYTHON_MISDEEDS.iter().map(build).collect());
        } else {
            println!("Python is not installed, so there is no Python rogue.\n");
        }
        let bundled = agon_bundled::LIBRARIES.iter().filter_map(|(hash, _)| key_of(hash));
        let conducts = bundled.map(|key| (key, &SOUND)).collect();
        let ledger = Mutex::new(Ledger { conducts, latest: HashMap::new() });
        Ok(Self { files, trace, has_python, ledger })
    }

    /// The entrants that misbehave in a game.
    pub fn rogues_in(&self, game: &str) -> impl Iterator<Item = String> {
        let files = self.files.iter().filter(move |file| file.rogue_in == Some(game));
        files.filter_map(|file| Some(format!("{}:rogue", file.path.file_name()?.display())))
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("no thread has panicked")
    }

    /// The bytes of a build, with an ending that makes them a version never seen before.
    pub fn next_version(&self, file: &PluginFile, build: &Build) -> Vec<u8> {
        let mut ledger = self.ledger();
        let number = ledger.conducts.len();
        let (bytes, packages) = if file.path.ends_with(python::FILE) {
            python::version(&build.bytes, number)
        } else if file.path.extension().is_some_and(|extension| extension == "wasm") {
            let bytes = modules::version(&build.bytes, number);
            (bytes.clone(), [bytes.clone(), bytes])
        } else {
            let bytes = [&build.bytes[..], &(number as u64).to_le_bytes()].concat();
            // Just before its ending is written, the file is a whole library too.
            (bytes.clone(), [build.bytes.clone(), bytes])
        };
        for whole in &packages {
            let hash = blake3::hash(whole).to_hex().to_string();
            ledger.conducts.extend(key_of(&hash).map(|key| (key, build.conduct)));
            ledger.latest.insert(file.path.clone(), hash);
        }
        bytes
    }

    pub fn conduct_of(&self, hash: &str) -> Option<&'static Conduct> {
        self.ledger().conducts.get(&key_of(hash)?).copied()
    }

    /// Whether the roster has the latest version of every file.
    pub fn check_current(&self, roster: &Roster) -> Result<()> {
        for (path, hash) in &self.ledger().latest {
            let is_there = roster.agents.iter().any(|agent| agent.hash == *hash);
            ensure!(is_there, "the roster lacks the latest version of {}", path.display());
        }
        Ok(())
    }
}

fn module_rogues(game: &str, role: &str) -> Vec<Build> {
    let build = |conduct| Build { bytes: modules::rogue(game, role, conduct), conduct };
    MODULE_MISDEEDS.iter().map(build).collect()
}

fn compile_rogue(trace: &Path, definitions: &[&str]) -> Result<Vec<u8>> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let library = trace.with_file_name("rogue.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-I"]).arg(repository.join("plugin-api/include"));
    compiler.arg(repository.join("tests/plugins/c/rogue.c")).arg("-o").arg(&library);
    compiler.arg(format!("-DSCRATCH=\"{}\"", trace.display()));
    compiler.args(definitions.iter().map(|definition| format!("-D{definition}")));
    ensure!(compiler.status()?.success(), "{compiler:?} failed");
    Ok(std::fs::read(library)?)
}
