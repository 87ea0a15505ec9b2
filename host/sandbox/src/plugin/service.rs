//! A worker that does job after job for the host. The binary supplies what it does.

use std::sync::OnceLock;

use super::crash_handler;
use super::guest::Guest;

/// What a [`Program::Service`](crate::Program::Service) runs.
pub trait Service {
    /// Gives the reply to a [`Request::Serve`](crate::Request::Serve), or why it is refused.
    fn serve(&mut self, job: &[u8], libraries: &mut [Guest]) -> Result<Vec<u8>, String>;
}

/// Runs in the worker just before its system calls are filtered, so it may install signal handlers.
pub type StartService = fn() -> Result<Box<dyn Service>, String>;

static START: OnceLock<StartService> = OnceLock::new();

/// Call it before the process can become a worker.
pub fn offer_service(start: StartService) {
    START.get_or_init(|| start);
}

/// The crash handler must be installed already, so that the service's handlers fall back on it.
pub(crate) fn start() -> Result<Box<dyn Service>, String> {
    let service = START.get().ok_or("this program offers no service")?()?;
    crash_handler::screen_other_handlers().map_err(|why| why.to_string())?;
    Ok(service)
}
