//! Who may run on a system whose kernel confines nobody.
//!
//! There a module is still confined by its runtime, and the bundled agents are Agon's own code.
//! Any other agent can do whatever the user can. The user's own run after one consent, which the
//! home remembers. A class's run only under `--unconfined`.

use std::io::ErrorKind;
use std::path::PathBuf;

use agon_base::{Error, LoadError, Result, text_file};
use agon_referee::SeatSpec;
use agon_sandbox::Confinement;

use crate::engine::Authors;
use crate::teams::TEAM;
use crate::{Engine, Package, Plugin};

/// What the user agrees to.
pub const CONSENT_WARNING: &str = "Agon can confine libraries, Python and Java only on Linux. \
    Here each such agent runs in a process of its own, so its crashes and hangs are caught. But it \
    can do whatever you can: read and change your files, and use the network. Agree only if you \
    will give Agon no such agent but your own, or one from someone that you trust. WebAssembly \
    agents and rule files stay in the sandbox either way.";

const NEEDS_CONSENT: &str = "it would run unconfined on this system, so it needs your consent. \
    Give that once, with `agon consent` or \"Allow your own agents\" in the window, or \
    pass --unconfined";
const CLASS_IS_REFUSED: &str = "a class's libraries, Python and Java cannot be confined on this \
    system. Have the class hand in WebAssembly (`target = \"wasm\"` in its course file), or run \
    the tournament on Linux. If you trust every student with all that you can do here, pass \
    --unconfined";

impl Engine {
    /// Whether this is a system on which consent decides what runs.
    pub fn asks_for_consent(&self) -> bool {
        self.options().confinement == Confinement::ModulesOnly
    }

    /// It reads the disk, so that a window follows a command's change.
    pub fn has_consent(&self) -> bool {
        self.asks_for_consent() && self.consent_file().is_file()
    }

    /// Call it only once the user has seen [`CONSENT_WARNING`] and agreed.
    pub fn give_consent(&self) -> Result<()> {
        let text =
            format!("You agreed to this. Delete this file to withdraw.\n\n{CONSENT_WARNING}\n");
        text_file::write(&self.consent_file(), text.as_bytes())
    }

    pub fn withdraw_consent(&self) -> Result<()> {
        let file = self.consent_file();
        match std::fs::remove_file(&file) {
            Err(why) if why.kind() != ErrorKind::NotFound => Err(Error::file(&file, why)),
            _ => Ok(()),
        }
    }

    fn consent_file(&self) -> PathBuf {
        self.home().join("consent.txt")
    }

    /// The same engine for a class's agents, which the user's consent does not cover.
    pub fn for_class(&self) -> Self {
        match self.authors() {
            Authors::User => self.with_authors(Authors::Class),
            Authors::Class | Authors::UserAsStudent => self.clone(),
        }
    }

    /// The same engine for a hand-in of the user's own, even where it is taken in as a class.
    pub fn for_own_hand_in(&self) -> Self {
        self.with_authors(Authors::UserAsStudent)
    }

    /// Fails unless an agent may run that only a kernel could confine.
    pub fn check_any_may_run(&self) -> Result<(), LoadError> {
        match self.authors() {
            _ if !self.asks_for_consent() => Ok(()),
            Authors::Class => Err(LoadError::Unconfined(CLASS_IS_REFUSED.to_owned())),
            _ if self.has_consent() => Ok(()),
            _ => Err(LoadError::Unconfined(NEEDS_CONSENT.to_owned())),
        }
    }

    /// It comes before each match, since consent may have been withdrawn. A person has no plugin.
    pub fn check_seat_may_run(&self, seat: &SeatSpec, plugin: Option<&Plugin>) -> Result<()> {
        let Some(plugin) = plugin else { return Ok(()) };
        if plugin.package.runtime == TEAM {
            let mut members = plugin.members.iter();
            return members
                .try_for_each(|(seat, own)| self.check_seat_may_run(seat, own.as_deref()));
        }
        let allowed = self.check_may_run(&plugin.package);
        allowed.map_err(|why| Error::Invalid(format!("{}: {why}", seat.label)))
    }

    /// It comes before any of the package's code.
    pub(crate) fn check_may_run(&self, package: &Package) -> Result<(), LoadError> {
        if package.is_bundled || !self.asks_for_consent() {
            return Ok(());
        }
        if self.runtimes().named(&package.runtime)?.confines_by_itself() {
            return Ok(());
        }
        self.check_any_may_run()
    }
}
