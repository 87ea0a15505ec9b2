//! Why an instance stopped, in words that its author can act on.

use agon_sandbox::{Failure, FailureKind};
use wasmtime::{Error, Trap};

use crate::seat_state::{Ending, SeatState};

const STACK_OVERFLOW: &str =
    "it overflowed its stack, by endless recursion or a huge local variable";
/// The stack comes first in memory and grows down, so it overflows into the highest addresses.
const LOWEST_ADDRESS_BELOW_THE_STACK: u64 = 0xf000_0000;

pub(crate) fn explain(error: &Error, state: &mut SeatState) -> Failure {
    let cause = match (state.ending.take(), error.downcast_ref::<Trap>()) {
        (Some(Ending::Failure(failure)), _) => return failure,
        (None, None) => {
            return Failure::machine(format!("this machine cannot run a module: {error:#}"));
        }
        // Rust aborts on a failed allocation, and C exits or uses the null pointer.
        _ if state.limiter.has_refused || reports_failed_allocation(state.output.log()) => {
            return Failure::out_of_memory(state.limiter.most_bytes);
        }
        (Some(Ending::Exit(status)), _) => format!("it exited with status {status}"),
        (Some(Ending::BadAddress), _) => "it gave Agon an invalid memory address".to_owned(),
        (None, Some(&trap)) => words_for(trap, error),
    };
    Failure::crashed(cause, state.output.log())
}

/// An allocator refuses gigabytes by itself, without asking for them. Each SDK then prints this.
fn reports_failed_allocation(log: &[u8]) -> bool {
    let log = String::from_utf8_lossy(log);
    log.lines().any(|line| line.contains("memory allocation") && line.ends_with("failed"))
}

pub(crate) fn refusal(cause: impl Into<String>) -> Failure {
    Failure::new(FailureKind::Refused, cause)
}

fn words_for(trap: Trap, error: &Error) -> String {
    let words = match trap {
        Trap::StackOverflow => STACK_OVERFLOW,
        Trap::MemoryOutOfBounds if address_in(error) >= Some(LOWEST_ADDRESS_BELOW_THE_STACK) => {
            STACK_OVERFLOW
        }
        Trap::MemoryOutOfBounds => "it used an invalid memory address",
        Trap::UnreachableCodeReached => "it aborted",
        Trap::IntegerDivisionByZero => "it divided an integer by zero",
        Trap::IntegerOverflow => "it divided or converted a number, and the result did not fit",
        Trap::BadConversionToInteger => "it converted NaN to an integer",
        Trap::TableOutOfBounds | Trap::IndirectCallToNull => {
            "it called an invalid function pointer"
        }
        Trap::BadSignature => "it called a function through a pointer of another type",
        other => return format!("it crashed ({other})"),
    };
    words.to_owned()
}

/// Wasmtime gives the address only in its message.
fn address_in(error: &Error) -> Option<u64> {
    let message = error.to_string();
    let digits = message.split_once("wasm address 0x")?.1.split(' ').next()?;
    u64::from_str_radix(digits, 16).ok()
}
