//! The native methods of a seat: its line to the host, and those of the JDK's that it replaces.

use std::cell::RefCell;

use agon_abi::record;
use jni_sys::{JNIEnv, jint, jlong};

use super::clock;
use super::jni::{Env, Native, Object};
use crate::plugin::Answer;
use crate::protocol::Request;
use crate::python::WARNING;

const NANOS_IN_A_MILLI: i64 = 1_000_000;
const NANOS_IN_A_SECOND: i64 = 1_000_000_000;

/// Sends an answer, and replaces the bytes with the next request. It ends the process if the host
/// has gone.
pub(super) type Exchange = Box<dyn FnMut(&Answer, &mut Vec<u8>)>;

struct Line {
    answer: Answer,
    exchange: Exchange,
    bytes: Vec<u8>,
}

thread_local! {
    /// Only the agent's thread has it. A finalizer runs on another, and what it emits is dropped.
    static LINE: RefCell<Option<Line>> = const { RefCell::new(None) };
}

pub(super) fn open_line(answer: Answer, exchange: Exchange) {
    LINE.set(Some(Line { answer, exchange, bytes: Vec::new() }));
}

/// `class` is `agon.host.Natives`.
pub(super) fn register_line(env: Env, class: Object) -> Result<(), String> {
    let natives: [Native; 2] =
        [(c"emit", c"(I[B)V", emit as _), (c"exchange", c"()[B", exchange as _)];
    // SAFETY: each function matches its signature.
    unsafe { env.register(class, &natives) }
}

pub(super) fn replace_clocks(env: Env) -> Result<(), String> {
    let clocks: [Native; 2] =
        [(c"nanoTime", c"()J", nanos as _), (c"currentTimeMillis", c"()J", millis as _)];
    let instants: Native = (c"getNanoTimeAdjustment", c"(J)J", nanos_since as _);
    // SAFETY: each function matches its signature.
    unsafe {
        env.register(env.class(c"java/lang/System")?, &clocks)?;
        env.register(env.class(c"jdk/internal/misc/VM")?, &[instants])
    }
}

/// The filter would refuse a thread too, but Java would take that for a lack of memory.
pub(super) fn refuse_threads(env: Env) -> Result<(), String> {
    let start: Native = (c"start0", c"()V", refuse_thread as _);
    // SAFETY: the function matches its signature.
    unsafe { env.register(env.class(c"java/lang/Thread")?, &[start]) }
}

unsafe extern "system" fn emit(env: *mut JNIEnv, _: Object, kind: jint, data: Object) {
    LINE.with_borrow_mut(|line| {
        let Some(line) = line else { return };
        // SAFETY: the virtual machine passes its handle, and the array of the signature.
        unsafe { Env::of(env).read_bytes(data, &mut line.bytes) };
        line.answer.add(kind as u32, &line.bytes);
    });
}

unsafe extern "system" fn exchange(env: *mut JNIEnv, _: Object) -> Object {
    LINE.with_borrow_mut(|line| {
        let Some(line) = line else { return Object::NULL };
        (line.exchange)(&line.answer, &mut line.bytes);
        line.answer.clear();
        if let Some(Request::Load { seed, .. }) = record::decode(&line.bytes) {
            clock::start(seed);
        }
        clock::note_message();
        // SAFETY: the virtual machine passes its handle.
        unsafe { Env::of(env) }.new_bytes(&line.bytes)
    })
}

extern "system" fn nanos(_: *mut JNIEnv, _: Object) -> jlong {
    clock::read()
}

extern "system" fn millis(_: *mut JNIEnv, _: Object) -> jlong {
    clock::read() / NANOS_IN_A_MILLI
}

extern "system" fn nanos_since(_: *mut JNIEnv, _: Object, second: jlong) -> jlong {
    clock::read().wrapping_sub(second.wrapping_mul(NANOS_IN_A_SECOND))
}

unsafe extern "system" fn refuse_thread(env: *mut JNIEnv, _: Object) {
    LINE.with_borrow_mut(|line| {
        if let Some(line) = line {
            line.answer.add(WARNING, b"tried to start a thread, which was refused");
        }
    });
    // SAFETY: the virtual machine passes its handle.
    unsafe { Env::of(env) }.forbid(c"an agent may not start a thread");
}
