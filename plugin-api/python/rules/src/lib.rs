//! The referee's rules behind a C interface, which `agon/_rules.py` calls through ctypes. A
//! unit test in C or C++ opens it too.
//!
//! It holds no state. It always travels with that package, so its own requests may change in
//! any release. The package's tests are its tests.
#![expect(unsafe_code, reason = "these are the Python runtime's foreign calls")]

mod questions;
mod trial;

use std::slice;

use trial::{Stopped, Told};

/// Takes a [`Told`], a seat and some bytes, and then room for an answer. Returns the answer's
/// length, or a negative number to stop the match.
type Tell = extern "C" fn(usize, usize, *const u8, usize, *mut u8, usize) -> isize;

/// Answers one of the [`questions`]. The reply is a `Result` whose error is a sentence. This returns
/// its length, and writes it only if there is room.
///
/// # Safety
/// `request` points to `length` bytes, and `reply` to `room` others that may be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn agon_rules_call(
    request: *const u8,
    length: usize,
    reply: *mut u8,
    room: usize,
) -> usize {
    // SAFETY: the caller promises both ranges.
    let (request, reply) =
        unsafe { (slice::from_raw_parts(request, length), slice::from_raw_parts_mut(reply, room)) };
    let answer = agon_games::questions::reply(request, questions::answer);
    if let Some(place) = reply.get_mut(..answer.len()) {
        place.copy_from_slice(&answer);
    }
    answer.len()
}

/// Plays a whole match, in which `tell` stands for every seat.
///
/// # Safety
/// `request` points to `length` bytes, and `tell` writes no more than it is given room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn agon_rules_play(request: *const u8, length: usize, tell: Tell) {
    // SAFETY: the caller promises the range.
    let request = unsafe { slice::from_raw_parts(request, length) };
    trial::play(request, &|told: Told, seat, data, answer| {
        let (start, room) = (answer.as_mut_ptr(), answer.len());
        let length = tell(told as usize, seat, data.as_ptr(), data.len(), start, room);
        usize::try_from(length).map_err(|_| Stopped)
    });
}
