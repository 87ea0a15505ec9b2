//! A Java worker that is not confined. Its working folder is a real one, which goes when it does.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use agon_abi::record;
use tempfile::TempDir;

use super::{JavaFiles, JavaTask, Jdk, Kit, Machine};
use crate::plugin::Answer;
use crate::{Image, Policy};

const KIT: &str = "kit";
const AGENT: &str = "agent";
const WORKING_FOLDER: &str = "work";

/// All that such a worker is given, in a temporary folder.
pub(crate) struct PipedFiles(TempDir);

impl PipedFiles {
    /// Writes the files, and tells the worker's command where they are.
    pub fn write(jdk: &Jdk, agent: &Image, command: &mut Command) -> io::Result<Self> {
        let files = Self(tempfile::Builder::new().prefix("agon-java-").tempdir()?);
        let (folder, agent) = (files.0.path(), agent.to_vec()?);
        let working = folder.join(WORKING_FOLDER);
        fs::write(folder.join(KIT), jdk.kit.to_vec()?)?;
        fs::write(folder.join(AGENT), &agent)?;
        fs::create_dir(&working)?;
        for (path, bytes) in JavaFiles::decode(&agent).unwrap_or_default().working_folder() {
            let file = working.join(path);
            let written = fs::create_dir_all(file.parent().unwrap_or(&working))
                .and_then(|()| fs::write(&file, bytes));
            // A jar may hold a name that this system does not allow, which is not the machine's fault.
            if let Err(error) = written {
                tracing::info!(?file, %error, "an agent's data file is left out");
            }
        }
        // Windows finds the libraries that the JDK's own depend on through the path.
        command.arg(folder).current_dir(working).env("PATH", jdk.home.join("bin"));
        Ok(files)
    }
}

/// The worker's life. `folder` holds its [`PipedFiles`], and `exchange` is as for [`Machine::serve`].
pub(crate) fn serve_piped(
    folder: &Path,
    task: JavaTask,
    policy: &Policy,
    greeting: Answer,
    exchange: impl FnMut(&Answer, &mut Vec<u8>) + 'static,
) -> io::Result<()> {
    let kit = fs::read(folder.join(KIT))?;
    let kit: Kit = record::decode(&kit).ok_or(io::ErrorKind::InvalidData)?;
    let machine = Machine::boot(&kit, task, policy, None, true)?;
    machine.serve(fs::read(folder.join(AGENT))?, greeting, exchange)
}
