//! What every command can reach: the global options, the engine, the window and Ctrl-C.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_course::Course;
use agon_engine::runtime::PythonFiles;
use agon_engine::{Confinement, Engine, Options, default_home};
use agon_referee::Replay;
use anyhow::{Result, bail};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// A folder of plugins; repeatable [default: `plugins` under the home]
    #[arg(long, global = true, value_name = "DIR")]
    plugins: Vec<PathBuf>,
    /// Where plugins, results and preferences are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "AGON_HOME", hide_env_values = true)]
    home: Option<PathBuf>,
    /// How many matches to play at once [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// Print the result as one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Say what Agon is doing, on standard error and in its log file; -vv says more
    #[arg(long, short, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
    /// Run agents with no sandbox. Use it only for agents that you trust
    #[arg(long, global = true)]
    pub unconfined: bool,
    /// The interpreter for Python agents, 3.9 or later [default: the one on the path]
    #[arg(long, global = true, value_name = "PATH", env = "AGON_PYTHON", hide_env_values = true)]
    python: Option<PathBuf>,
    /// Robocode's folder or its robocode.jar, for robots in Java [default: the usual places]
    #[arg(long, global = true, value_name = "PATH", env = "ROBOCODE_HOME", hide_env_values = true)]
    robocode: Option<PathBuf>,
    /// Refuse a library file larger than this
    #[arg(long, global = true, value_name = "N", default_value_t = Options::DEFAULT_LIBRARY_MIB,
          value_parser = clap::value_parser!(u64).range(1..=65_536))]
    library_mib: u64,
}

impl Global {
    pub fn home(&self) -> Result<PathBuf> {
        Ok(self.home.clone().map_or_else(default_home, Ok)?)
    }

    pub fn engine(&self) -> Result<Engine> {
        let mut options = Options::new(self.home()?, catalog(), agon_bundled::LIBRARIES);
        options.plugin_folders.clone_from(&self.plugins);
        options.jobs = self.jobs.map(usize::from);
        options.most_library_bytes = self.library_mib << 20;
        let files = PythonFiles {
            shim: agon_bundled::PYTHON_SHIM,
            rules: agon_bundled::PYTHON_RULES,
            package: agon_bundled::PYTHON_PACKAGE,
        };
        options.add_python(self.python.clone(), files);
        options.add_java(self.robocode.clone(), agon_bundled::JAVA_SOURCES);
        if self.unconfined {
            crate::output::message("warning: agents run unconfined, and can do whatever you can");
            options.confinement = Confinement::Unconfined;
        }
        Ok(Engine::new(options))
    }
}

/// Reads the argument of `--set`.
pub fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub fn open_window(global: &Global, replay: Option<(Replay, &Path)>) -> Result<ExitCode> {
    const WITHOUT_A_WINDOW: &str = "These commands work without one:\n  \
        agon list                                  the agents\n  \
        agon match dilemma tit-for-tat joss        one match\n  \
        agon tournament dilemma                    a round robin\n  \
        agon replay FILE --verify                  check a replay\n  \
        agon check LIBRARY                         check a plugin\n\
        `agon --help` lists them all.";

    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let has_display = cfg!(any(windows, target_vendor = "apple"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if !has_display {
        bail!("there is no display to open the window on. {WITHOUT_A_WINDOW}");
    }
    let engine = global.engine()?;
    offer_the_game_of_this_folder(&engine);
    if let Err(why) = agon_gui::run(engine, replay) {
        bail!("the window cannot be opened on this display ({why}). {WITHOUT_A_WINDOW}");
    }
    Ok(ExitCode::SUCCESS)
}

/// A kit brings its course's game. A broken course file is left for the commands that follow it.
pub fn offer_the_game_of_this_folder(engine: &Engine) {
    if let Err(why) = Course::find(engine, None, Path::new(".")) {
        tracing::info!("the course of this folder is passed over: {why}");
    }
}

/// A flag that Ctrl-C sets, so that a command can stop in good order. A second Ctrl-C ends it at once.
pub fn interrupt_flag() -> Result<Cancel> {
    static FLAG: OnceLock<Cancel> = OnceLock::new();
    if let Some(interrupted) = FLAG.get() {
        return Ok(interrupted.clone());
    }
    let interrupted = FLAG.get_or_init(Cancel::default).clone();
    let theirs = interrupted.clone();
    ctrlc::set_handler(move || {
        if theirs.is_cancelled() {
            std::process::exit(1);
        }
        theirs.cancel();
    })?;
    Ok(interrupted)
}
