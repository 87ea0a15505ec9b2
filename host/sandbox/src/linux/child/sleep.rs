//! Carries out a worker's sleeps, and adds up what they asked for. The host's samples would miss
//! those that end while it waits for another seat.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use libc::{c_int, timespec};

use crate::platform::channel::Header;

/// As a sixth argument, it takes a sleep through the filter. It is no secret: the host's samples
/// find an agent that uses it.
pub(super) const COUNTED: i32 = 0x5a5a_7a7a;

/// Answers `clock_nanosleep`. It is safe in a signal handler.
///
/// # Safety
/// The arguments must be valid for that call.
pub(super) unsafe fn sleep(header: &Header, [clock, flags, time, left]: [i64; 4]) -> i64 {
    let micros = |time: timespec| time.tv_sec.saturating_mul(1_000_000) + time.tv_nsec / 1000;
    let mut from = timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the kernel checks the pointers, and `time` is read only once it has accepted them.
    let until = unsafe {
        if flags as c_int & libc::TIMER_ABSTIME != 0 {
            libc::clock_gettime(clock as c_int, &mut from);
        }
        let pass = i64::from(COUNTED);
        if libc::syscall(libc::SYS_clock_nanosleep, clock, flags, time, left, 0i64, pass) != 0 {
            return -i64::from(io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINTR));
        }
        (time as *const timespec).read_unaligned()
    };
    header.slept_micros.fetch_add((micros(until) - micros(from)).max(0) as u64, Relaxed);
    0
}
