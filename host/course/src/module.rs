//! A WebAssembly module as one file to give away: a student's hand-in, or a kit's opponent.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, Target, text, text_file};
use agon_engine::roster::Roster;
use agon_engine::{Engine, load_file};
use agon_toolchain::Toolchain;
use agon_workbench::open_project;

use crate::archive::has_extension;
use crate::pack::name_of;

#[derive(Clone, Debug)]
pub struct PackedModule {
    /// The names of its agents, or of its game.
    pub agents: Vec<String>,
    pub bytes: u64,
}

impl PackedModule {
    pub fn summary(&self) -> String {
        let (agents, size) = (self.agents.join(", "), text::thousands(self.bytes.div_ceil(1000)));
        format!(
            "It has {}, is {size} kB, and plays on every machine.",
            text::one_line(&agents, 300)
        )
    }
}

pub fn usual_module_name(project: &Path) -> PathBuf {
    format!("{}.{}", name_of(project), Target::Wasm.extension()).into()
}

/// Builds the user's own project as the workbench does, with no sandbox. Only a module that loads
/// is written.
pub fn pack_module(
    engine: &Engine,
    project: &Path,
    to: &Path,
    cancel: &Cancel,
) -> Result<PackedModule> {
    if !has_extension(to, &[Target::Wasm.extension()]) {
        return Err(Error::file(to, "the name of a WebAssembly module must end in .wasm"));
    }
    let opened = open_project(engine, project)?.with_target(Target::Wasm)?;
    let build = Toolchain::new(cancel).build_project(&opened)?;
    let Some(product) = build.product else {
        let errors = build.diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
        let errors: Vec<_> = errors.map(|error| error.rendered.as_str()).collect();
        let why = format!("it does not build as WebAssembly:\n{}", errors.join("\n"));
        return Err(Error::file(&opened.path, why));
    };
    let loaded = load_file(engine, &Roster::bundled(engine)?.agents, &product, cancel);
    let (_, version) = loaded.map_err(|why| why.at(&product))?;
    let module = text_file::read_bytes(&product, engine.options().most_library_bytes);
    let module = module.map_err(|why| why.at(&product))?;
    text_file::write(to, &module)?;
    let game = version.game.map(|rules| format!("the game {}", rules.info.name));
    let agents = version.agents.into_iter().map(|agent| agent.declared.name).chain(game).collect();
    Ok(PackedModule { agents, bytes: module.len() as u64 })
}
