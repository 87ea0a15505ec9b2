//! The confined jail: a forked process, a meter on it and a channel to it make a worker.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::OnceLock;

use agon_abi::record;

use super::channel::Channel;
use super::launch::MOST_GUESTS;
use super::process::ForkedProcess;
use super::python_zygote::PythonZygotes;
use super::worker::ConfinedWorker;
use super::zygote::ForkServer;
use crate::jvm::JavaWorker;
use crate::policy::Launch;
use crate::python::PythonWorker;
use crate::trials::try_protections;
use crate::worker::await_greeting;
use crate::{
    Allowance, Confinement, Image, Interpreter, Jail, Policy, Program, Protection, Unavailable,
    Worker,
};

/// A Java agent's memory is its heap. This is for all else: classes, compiled code and stacks.
const VIRTUAL_MACHINE_BYTES: u64 = 128 << 20;

struct ConfinedJail {
    fork_server: ForkServer,
    python_zygotes: PythonZygotes,
    /// Whether the kernel denies workers every path, as the first of them reported.
    has_landlock: OnceLock<bool>,
}

pub(crate) fn confined_jail(own_program: &Path) -> Result<Box<dyn Jail>, Unavailable> {
    let fork_server = ForkServer::new(own_program)?;
    Ok(Box::new(ConfinedJail {
        fork_server,
        python_zygotes: PythonZygotes::default(),
        has_landlock: OnceLock::new(),
    }))
}

impl Jail for ConfinedJail {
    fn start(&self, program: Program, policy: &Policy) -> Result<Box<dyn Worker>, Unavailable> {
        let launch = Launch::of_plugin(policy);
        let started = match program {
            Program::Library(image) => self.start_libraries(&[image], &launch),
            Program::WholeMatch(images) => self.start_libraries(images, &launch),
            Program::Service { libraries, reserved_bytes } => self.start_libraries(
                libraries,
                &Launch { service_reserves: Some(reserved_bytes), ..launch },
            ),
            Program::Python(interpreter, image) => self.start_python(interpreter, image, policy),
            Program::Java(jdk, task, image) => {
                let launch = Launch { java: Some(task), ..launch };
                let worker = self.start_worker(&self.fork_server, &[&jdk.kit, image], &launch);
                worker.map(|worker| Box::new(JavaWorker::new(worker, policy, None)) as _)
            }
        };
        started.inspect_err(|error| tracing::warn!(%error, "a confined worker failed to start"))
    }

    fn confinement(&self) -> Confinement {
        Confinement::Confined
    }

    fn protections(&self) -> Vec<Protection> {
        try_protections(self, self.has_landlock.get() == Some(&true))
    }
}

impl ConfinedJail {
    fn start_libraries(
        &self,
        images: &[&Image],
        launch: &Launch,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        Ok(Box::new(self.start_worker(&self.fork_server, images, launch)?))
    }

    fn start_python(
        &self,
        interpreter: &Interpreter,
        image: &Image,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let server = self.python_zygotes.get(interpreter)?;
        match self.start_worker(&server, &[image], &Launch::of_plugin(policy)) {
            Ok(worker) => Ok(Box::new(PythonWorker::new(worker))),
            // What the interpreter said comes through the fork server inside an I/O error.
            Err(Unavailable::Process(error)) => {
                Err(error.downcast().unwrap_or_else(Unavailable::Process))
            }
            Err(other) => Err(other),
        }
    }

    fn start_worker(
        &self,
        server: &ForkServer,
        images: &[&Image],
        launch: &Launch,
    ) -> Result<ConfinedWorker, Unavailable> {
        let policy = &launch.policy;
        if images.len() > MOST_GUESTS {
            return Err(io::Error::other("a match has too many seats for one process").into());
        }
        let (channel, channel_file) = Channel::create(policy)?;
        let libraries = open_libraries(images)?;
        let mut files = vec![channel_file.as_fd()];
        files.extend(libraries.iter().map(AsFd::as_fd));

        let process = ForkedProcess::start(server, launch, &files)?;
        drop((channel_file, libraries));
        let mut worker = ConfinedWorker::new(process, channel, *policy)?;
        worker.meter.inherited_bytes = server.inherited_bytes();
        if launch.java.is_some() {
            worker.meter.inherited_bytes = VIRTUAL_MACHINE_BYTES;
            let greeting = await_greeting(&mut worker, &Allowance::JAVA_START)?;
            let thread =
                record::decode(&greeting).ok_or(io::Error::from(io::ErrorKind::InvalidData))?;
            worker.meter.charge_only(thread)?;
        } else {
            let greeting = await_greeting(&mut worker, &Allowance::START)?;
            self.has_landlock.get_or_init(|| greeting == [1]);
        }
        Ok(worker)
    }
}

/// An image that is named again is opened as a further copy.
fn open_libraries(images: &[&Image]) -> io::Result<Vec<File>> {
    let mut libraries = Vec::with_capacity(images.len());
    for (place, &image) in images.iter().enumerate() {
        let copy = images[..place].iter().filter(|&&earlier| std::ptr::eq(earlier, image)).count();
        libraries.push(image.reopen(copy)?);
    }
    Ok(libraries)
}
