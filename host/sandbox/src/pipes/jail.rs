//! The unconfined jail: a new process, pipes to it and its own reports of time make a worker.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::frame::WORKER_NAME;
use super::transport::Pipes;
use super::worker::PipedWorker;
use crate::relaunch::{self, KillOnDrop};
use crate::trials::try_protections;
use crate::worker::await_greeting;
use crate::{Confinement, Jail, Policy, Program, Protection, Unavailable, Worker};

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
        let Program::Library(image) = program else {
            return Err(io::Error::other("an unconfined worker holds one library").into());
        };
        let mut copy = tempfile::Builder::new().prefix("agon-plugin-").tempfile()?;
        copy.write_all(&image.to_vec()?)?;
        let library = copy.into_temp_path();

        let child = relaunch::command(&self.own_program, WORKER_NAME)
            .arg(&library)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        tracing::trace!(pid = child.id(), "started an unconfined worker");
        let mut process = KillOnDrop(child);
        let pipes = Pipes::take_from(&mut process.0, *policy)?;
        let mut worker = PipedWorker::new(process, pipes, library, *policy);
        await_greeting(&mut worker)?;
        Ok(Box::new(worker))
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
