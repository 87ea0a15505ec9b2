//! What each version of a plugin does, and how its seat must end.

use agon_referee::FaultKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Nothing,
    Fault(FaultKind),
    /// No fault, and a warning with these words.
    Warning(&'static str),
}

pub struct Conduct {
    pub name: &'static str,
    pub expected: Expected,
    /// For `tests/plugins/c/rogue.c`, or the deed of a Python or a WebAssembly rogue.
    pub definition: &'static str,
}

pub static SOUND: Conduct = Conduct { name: "sound", expected: Expected::Nothing, definition: "" };

pub const fn fault(name: &'static str, definition: &'static str, kind: FaultKind) -> Conduct {
    Conduct { name, expected: Expected::Fault(kind), definition }
}

pub static MISDEEDS: [Conduct; 12] = [
    fault("segfault", "MISDEED=segfaults", FaultKind::Crash),
    fault("panic", "MISDEED=panics", FaultKind::Panic),
    fault("abort", "MISDEED=aborts", FaultKind::Crash),
    fault("own SIGKILL", "MISDEED=kills_itself", FaultKind::Crash),
    fault("exit", "MISDEED=exits", FaultKind::Crash),
    fault("spin", "MISDEED=spins", FaultKind::Timeout),
    fault("sleep", "MISDEED=blocks", FaultKind::Timeout),
    fault("memory hog", "MISDEED=hogs", FaultKind::Memory),
    fault("fork", "MISDEED=forks", FaultKind::Forbidden),
    fault("oversized reply", "MISDEED=replies_too_much", FaultKind::Illegal),
    fault("refusal to start", "REFUSES", FaultKind::Load),
    Conduct {
        name: "log flood",
        expected: Expected::Warning("printed more than"),
        definition: "MISDEED=floods",
    },
];

pub static PYTHON_MISDEEDS: [Conduct; 10] = [
    fault("Python segfault", "segfaults", FaultKind::Crash),
    fault("Python exception", "raises", FaultKind::Panic),
    fault("Python recursion", "recurses", FaultKind::Panic),
    fault("Python exit", "exits", FaultKind::Crash),
    fault("Python spin", "spins", FaultKind::Timeout),
    fault("Python sleep", "blocks", FaultKind::Timeout),
    fault("Python memory hog", "hogs", FaultKind::Memory),
    fault("Python fork", "forks", FaultKind::Forbidden),
    fault("Python oversized reply", "replies_too_much", FaultKind::Illegal),
    Conduct {
        name: "Python log flood",
        expected: Expected::Warning("printed more than"),
        definition: "floods",
    },
];
