//! Turns a worker's requests into calls to Python, and passes on what that emits.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::ptr;

use agon_abi::export::Emit;
use agon_abi::record::kind::QUESTION;

use super::c_api::{Object, Raised, RawObject};
use crate::plugin::crash_handler;
use crate::plugin::guest::Guest;
use crate::plugin::questions::ask_host;
use crate::protocol::{Request, death_cause};

thread_local! {
    /// The [`Emit`] of the call that is under way, or null.
    static RECEIVER: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
}

pub(crate) struct PythonSeat {
    /// The bootstrap's `Seat`.
    bootstrap: Object,
    emit: Object,
    loaded: Option<Loaded>,
}

/// An `agon._host.session.Session`, and its busiest method.
struct Loaded {
    session: Object,
    decide: Object,
}

impl PythonSeat {
    pub(super) fn new(bootstrap: Object) -> Result<Self, Raised> {
        Ok(Self { bootstrap, emit: Object::function(c"emit", emit)?, loaded: None })
    }

    /// Imports what seats need. If they may not read Python's folders, that is far more.
    pub fn prepare(&self, may_read: bool) -> Result<(), Raised> {
        self.bootstrap.attribute(c"prepare")?.call(&[&Object::flag(may_read)?]).map(drop)
    }

    /// `guest` says where the agent's files are.
    pub fn handle(
        &mut self,
        request: Request,
        guest: &Guest,
        mut emit: Emit,
    ) -> Result<(), String> {
        let package = match request {
            Request::Load { seed, .. } => read(&guest.path_to_open(seed))?,
            Request::Compile => read(&guest.path_to_open([0; 32]))?,
            _ => Vec::new(),
        };
        RECEIVER.set((&raw mut emit).cast());
        let called = self.call(request, &package);
        RECEIVER.set(ptr::null_mut());
        // The session reports the agent's own exceptions, all but this one.
        if let Err(raised) = called {
            if raised.is_memory_error() {
                crash_handler::report_death(death_cause::OUT_OF_MEMORY);
            }
            raised.end_process();
        }
        Ok(())
    }

    fn call(&mut self, request: Request, package: &[u8]) -> Result<(), Raised> {
        match (request, &self.loaded) {
            (Request::Decide { asked, observation }, Some(Loaded { decide, .. })) => {
                decide.call(&[&Object::flag(asked)?, &Object::bytes(observation)?])?;
            }
            (Request::Create { index, start }, Some(Loaded { session, .. })) => {
                let create = session.attribute(c"create")?;
                create.call(&[&Object::integer(index)?, &Object::bytes(start)?])?;
            }
            (Request::Describe, Some(Loaded { session, .. })) => {
                session.attribute(c"describe")?.call(&[])?;
            }
            (Request::Load { seed, recording }, _) => {
                let (package, seed) = (Object::bytes(package)?, Object::bytes(&seed)?);
                let load = self.bootstrap.attribute(c"load")?;
                let session =
                    load.call(&[&self.emit, &package, &seed, &Object::flag(recording)?])?;
                self.loaded = Some(Loaded { decide: session.attribute(c"decide")?, session });
            }
            (Request::Compile, _) => {
                let compile = self.bootstrap.attribute(c"compile")?;
                compile.call(&[&self.emit, &Object::bytes(package)?])?;
            }
            _ => return Err(Raised::bad_argument()),
        }
        Ok(())
    }
}

fn read(package: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(32 << 10);
    // A bare file would be asked for its size, by a call that the filter stops.
    let read = File::open(package).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|why| format!("its files cannot be read: {why}"))
}

/// Python's `emit(kind, data)`. A question is its own bytes here, and its reply is returned.
unsafe extern "C" fn emit(_: RawObject, arguments: *const RawObject, count: isize) -> RawObject {
    let forward = || {
        if count != 2 {
            return Err(Raised::bad_argument());
        }
        // SAFETY: Python passes `count` live objects.
        let (kind, data) =
            unsafe { (Object::borrowing(*arguments)?, Object::borrowing(*arguments.add(1))?) };
        let kind = kind.to_u32()?;
        if kind == QUESTION {
            let mut reply = Vec::new();
            data.with_bytes(|question| reply = ask_host(question).reply)?;
            return Object::bytes(&reply);
        }
        data.with_bytes(|data| {
            // SAFETY: `handle` sets it only for as long as its closure lives.
            if let Some(receiver) = unsafe { RECEIVER.get().cast::<Emit>().as_mut() } {
                receiver(kind, data);
            }
        })?;
        Object::flag(true)
    };
    forward().map_or(ptr::null_mut(), Object::into_raw)
}
