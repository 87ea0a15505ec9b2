//! The unconfined jail: a new process, pipes to it and its own reports of time make a worker.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempPath;

use super::frame::WORKER_NAME;
use super::transport::Pipes;
use super::worker::PipedWorker;
use crate::jvm::{JavaWorker, PipedFiles};
use crate::policy::Launch;
use crate::python::{PythonWorker, Role};
use crate::relaunch::{self, KillOnDrop};
use crate::trials::try_protections;
use crate::worker::await_greeting;
use crate::{Allowance, Confinement, Jail, Policy, Program, Protection, Unavailable, Worker};

pub(crate) struct UnconfinedJail {
    own_program: PathBuf,
}

impl UnconfinedJail {
    pub fn new(own_program: &Path) -> Self {
        Self { own_program: own_program.to_owned() }
    }

    fn start_worker(
        &self,
        program: Program,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let launch = Launch::of_plugin(policy);
        match program {
            Program::Library(image) => {
                let library = temporary_copy(&image.to_vec()?)?;
                let mut command = relaunch::command(&self.own_program, WORKER_NAME);
                command.arg(&library);
                Ok(Box::new(Self::spawn(command, Some(library), &launch, &Allowance::START)?))
            }
            Program::Python(interpreter, image) => {
                let [shim, rules, own] =
                    interpreter.files.contents().map(|bytes| temporary_copy(&bytes));
                let (own_files, package) =
                    ([shim?, rules?, own?], temporary_copy(&image.to_vec()?)?);
                let paths: Vec<_> =
                    own_files.iter().chain([&package]).map(|path| path.to_path_buf()).collect();
                let command = interpreter.command(Role::PipedWorker(&paths));
                let worker =
                    Self::spawn(command, Some(package), &launch, &Allowance::PYTHON_START)?;
                Ok(Box::new(PythonWorker::new(worker)))
            }
            Program::Java(jdk, task, image) => {
                let mut command = relaunch::command(&self.own_program, WORKER_NAME);
                let files = PipedFiles::write(jdk, image, &mut command)?;
                let launch = Launch { java: Some(task), ..launch };
                let worker = Self::spawn(command, None, &launch, &Allowance::JAVA_START)?;
                Ok(Box::new(JavaWorker::new(worker, policy, Some(files))))
            }
            Program::Service { libraries: [], reserved_bytes } => {
                let launch = Launch { service_reserves: Some(reserved_bytes), ..launch };
                let command = relaunch::command(&self.own_program, WORKER_NAME);
                Ok(Box::new(Self::spawn(command, None, &launch, &Allowance::START)?))
            }
            Program::WholeMatch(_) | Program::Service { .. } => {
                Err(io::Error::other("an unconfined worker holds one library").into())
            }
        }
    }

    fn spawn(
        mut command: Command,
        library: Option<TempPath>,
        launch: &Launch,
        allowance: &Allowance,
    ) -> Result<PipedWorker, Unavailable> {
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        tracing::trace!(pid = child.id(), "started an unconfined worker");
        let mut process = KillOnDrop(child);
        let pipes = Pipes::take_from(&mut process.0, launch.policy)?;
        let mut worker = PipedWorker::new(process, pipes, library, launch);
        await_greeting(&mut worker, allowance)?;
        Ok(worker)
    }
}

fn temporary_copy(bytes: &[u8]) -> io::Result<TempPath> {
    let mut copy = tempfile::Builder::new().prefix("agon-plugin-").tempfile()?;
    copy.write_all(bytes)?;
    Ok(copy.into_temp_path())
}

impl Jail for UnconfinedJail {
    fn start(&self, program: Program, policy: &Policy) -> Result<Box<dyn Worker>, Unavailable> {
        self.start_worker(program, policy)
            .inspect_err(|error| tracing::warn!(%error, "an unconfined worker failed to start"))
    }

    fn confinement(&self) -> Confinement {
        Confinement::Unconfined
    }

    fn protections(&self) -> Vec<Protection> {
        try_protections(self, false)
    }
}
