//! The unconfined jail: a new process, pipes to it and its own reports of time make a worker.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::copies::{Copies, PrivateCopy};
use super::frame::WORKER_NAME;
use super::transport::Pipes;
use super::worker::PipedWorker;
use crate::jvm::{JavaWorker, PipedFiles};
use crate::os::Tether;
use crate::policy::Launch;
use crate::python::{PythonWorker, Role};
use crate::relaunch::{self, KillOnDrop};
use crate::trials::try_protections;
use crate::worker::await_greeting;
use crate::{
    Allowance, Confinement, Image, Jail, Policy, Program, Protection, Unavailable, Worker,
};

pub(crate) struct UnconfinedJail {
    own_program: PathBuf,
    copies: Copies,
}

impl UnconfinedJail {
    pub fn new(own_program: &Path) -> io::Result<Self> {
        Ok(Self { own_program: own_program.to_owned(), copies: Copies::new()? })
    }

    fn start_worker(
        &self,
        program: Program,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let launch = Launch::of_plugin(policy);
        match program {
            Program::Library(image) => self.start_libraries(&[image], &launch),
            Program::Python(interpreter, image) => {
                let contents = interpreter.files.contents().into_iter().chain([image.to_vec()?]);
                let files = contents.map(|bytes| self.copies.of(&bytes));
                let files = files.collect::<io::Result<Vec<_>>>()?;
                let paths: Vec<_> = files.iter().map(|file| file.to_path_buf()).collect();
                let command = interpreter.command(Role::PipedWorker(&paths));
                let worker = Self::spawn(command, files, &launch, &Allowance::PYTHON_START)?;
                Ok(Box::new(PythonWorker::new(worker)))
            }
            Program::Java(jdk, task, image) => {
                let mut command = relaunch::command(&self.own_program, WORKER_NAME);
                let files = PipedFiles::write(jdk, image, &mut command)?;
                let launch = Launch { java: Some(task), ..launch };
                let worker = Self::spawn(command, Vec::new(), &launch, &Allowance::JAVA_START)?;
                Ok(Box::new(JavaWorker::new(worker, policy, Some(files))))
            }
            Program::Service { libraries, reserved_bytes } => self.start_libraries(
                libraries,
                &Launch { service_reserves: Some(reserved_bytes), ..launch },
            ),
            Program::WholeMatch(_) => {
                Err(io::Error::other("only a confined worker plays a whole match").into())
            }
        }
    }

    fn start_libraries(
        &self,
        images: &[&Image],
        launch: &Launch,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let files = images.iter().map(|image| self.copies.of(&image.to_vec()?));
        let files = files.collect::<io::Result<Vec<_>>>()?;
        let mut command = relaunch::command(&self.own_program, WORKER_NAME);
        command.args(files.iter().map(|file| file.as_os_str()));
        Ok(Box::new(Self::spawn(command, files, launch, &Allowance::START)?))
    }

    fn spawn(
        mut command: Command,
        files: Vec<PrivateCopy>,
        launch: &Launch,
        allowance: &Allowance,
    ) -> Result<PipedWorker, Unavailable> {
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        tracing::trace!(pid = child.id(), "started an unconfined worker");
        let mut process = KillOnDrop(child);
        // It runs no agent's code until it has been sent its policy.
        let tether = Tether::hold(&process.0)?;
        let pipes = Pipes::take_from(&mut process.0, launch.policy)?;
        let mut worker = PipedWorker::new(process, tether, pipes, files, launch);
        await_greeting(&mut worker, allowance)?;
        Ok(worker)
    }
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
