//! Where and how submissions are built, and when the user must be asked first.

use std::path::PathBuf;
use std::time::Duration;

use agon_base::{Error, Result, Target};
use agon_engine::{Confinement, Engine};
use agon_sandbox::why_tools_are_unconfined;

#[derive(Clone, Debug)]
pub struct BuildOptions {
    /// The folder that keeps the SDK, fetched crates and earlier results.
    pub cache: PathBuf,
    pub target: Target,
    /// For each submission. Building the SDK does not count.
    pub time_limit: Duration,
    /// How many submissions are built at once.
    pub jobs: usize,
    /// `Unconfined` leaves the jail out, even where there is one.
    pub confinement: Confinement,
    /// The user's consent, which matters only where there is no jail.
    pub may_run_unconfined: bool,
}

impl BuildOptions {
    pub const DEFAULT_SECONDS: u64 = 180;

    pub fn of(engine: &Engine) -> Self {
        Self {
            cache: engine.home().join("build"),
            target: Target::Native,
            time_limit: Duration::from_secs(Self::DEFAULT_SECONDS),
            jobs: engine.jobs(),
            confinement: engine.options().confinement,
            may_run_unconfined: false,
        }
    }

    /// Why there is no jail, if the user has yet to agree to building without one.
    pub fn needs_consent(&self) -> Option<String> {
        let has_agreed = self.may_run_unconfined || self.confinement == Confinement::Unconfined;
        if has_agreed { None } else { why_tools_are_unconfined() }
    }

    pub(super) fn is_confined(&self) -> Result<bool> {
        if let Some(why) = self.needs_consent() {
            return Err(Error::Invalid(format!(
                "compilers cannot be confined here ({why}); pass --yes to build source that you trust"
            )));
        }
        let is_agreed_instead = self.may_run_unconfined && why_tools_are_unconfined().is_some();
        Ok(self.confinement == Confinement::Confined && !is_agreed_instead)
    }
}
