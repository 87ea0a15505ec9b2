//! Which of a seat's warnings are attempts at a file, for a course that disqualifies for them.

use agon_referee::{FaultKind, SeatOutcome};

/// How the sandbox begins its warning.
const BEFORE_THE_PATH: &str = "tried to use the file ";
/// Standard libraries open these by themselves, for the time zone, the locale, random seeds, the
/// number of cores or a backtrace. That is no act of the author's.
const OPENED_BY_LIBRARIES: [&str; 16] = [
    "/dev/null",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.",
    "/etc/localtime",
    "/lib/",
    "/lib64/",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/self/",
    "/proc/stat",
    "/proc/sys/",
    "/sys/",
    "/usr/lib",
    "/usr/share/locale/",
    "/usr/share/zoneinfo/",
];

pub fn is_attempt_at_a_file(warning: &str) -> bool {
    warning.split_once(BEFORE_THE_PATH).is_some_and(|(_, path)| {
        path.contains("..") || !OPENED_BY_LIBRARIES.iter().any(|usual| path.starts_with(usual))
    })
}

/// Why this seat is disqualified where attempts disqualify, if it is. Reaching for the network is
/// a forbidden call.
pub(crate) fn offence(seat: &SeatOutcome, number: u32) -> Option<String> {
    if seat.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Forbidden) {
        return Some(format!("a forbidden call in match {number}"));
    }
    let has_tried = seat.warnings.iter().any(|warning| is_attempt_at_a_file(&warning.message));
    has_tried.then(|| format!("an attempt to use a file in match {number}"))
}
