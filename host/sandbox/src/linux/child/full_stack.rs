//! Gives workers the stack that agents are promised, where an inherited hard limit is lower.

use std::sync::OnceLock;
use std::{io, ptr};

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};
use rustix::process::{Resource, getrlimit};

use crate::WholeMatch;
use crate::rlimit::STACK_BYTES;

/// Wide enough that a huge local variable does not step over it.
const GUARD_BYTES: usize = 64 << 20;

/// All that is left of a process's life.
type Life = fn(WholeMatch) -> !;

static LIFE: OnceLock<(Life, WholeMatch)> = OnceLock::new();

/// Returns only if there is no such stack to be had.
pub(crate) fn live_on_full_stack(life: Life, whole_match: WholeMatch) -> io::Result<()> {
    if getrlimit(Resource::Stack).maximum.is_none_or(|most| most >= STACK_BYTES) {
        life(whole_match);
    }
    LIFE.get_or_init(|| (life, whole_match));
    let (size, flags) = (STACK_BYTES as usize, MapFlags::PRIVATE | MapFlags::STACK);
    // SAFETY: the mapping is new and is never unmapped. The context is filled in before it is
    // used, and its function never returns.
    unsafe {
        let guard = mmap_anonymous(ptr::null_mut(), GUARD_BYTES + size, ProtFlags::empty(), flags)?;
        let stack = guard.byte_add(GUARD_BYTES);
        mprotect(stack, size, MprotectFlags::READ | MprotectFlags::WRITE)?;
        let mut context: libc::ucontext_t = std::mem::zeroed();
        libc::getcontext(&mut context);
        context.uc_stack = libc::stack_t { ss_sp: stack, ss_flags: 0, ss_size: size };
        libc::makecontext(&mut context, live, 0);
        libc::setcontext(&context);
    }
    Err(io::Error::last_os_error())
}

extern "C" fn live() {
    if let Some(&(life, whole_match)) = LIFE.get() {
        life(whole_match);
    }
}
