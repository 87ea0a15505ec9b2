//! The functions that a module may import, and Agon's own among them.

use agon_abi::record::kind;
use agon_sandbox::Answered;
use wasmtime::{Caller, Linker, Module, Result};

use crate::clock::price;
use crate::seat_state::{HostCall, SeatState};
use crate::wasi;

const AGON: &str = "agon";
const EMIT: &str = "emit";
const QUESTION_BYTES: u32 = 20;
const MOST_NAMED: usize = 5;

/// Everything that this module imports, or why it cannot be given.
pub(crate) fn linker_for(module: &Module) -> Result<Linker<SeatState>, String> {
    let unknown = module.imports().filter(|import| match import.module() {
        AGON => import.name() != EMIT,
        wasi::MODULE => !import.ty().func().is_some_and(|ty| wasi::can_serve(import.name(), ty)),
        _ => true,
    });
    let unknown = unknown.map(|import| format!("`{}.{}`", import.module(), import.name()));
    let unknown: Vec<String> = unknown.take(MOST_NAMED).collect();
    if !unknown.is_empty() {
        return Err(format!(
            "it needs {}, which Agon does not provide; link in all that it calls, and use no threads",
            unknown.join(", ")
        ));
    }
    define_all(module).map_err(|why| format!("its imports cannot be provided: {why}"))
}

fn define_all(module: &Module) -> Result<Linker<SeatState>> {
    let mut linker = Linker::new(module.engine());
    linker.allow_shadowing(true);
    linker.func_wrap(AGON, EMIT, emit)?;
    wasi::define(&mut linker, module)?;
    Ok(linker)
}

fn emit(mut caller: Caller<SeatState>, kind: u32, at: u32, len: u32) -> Result<()> {
    HostCall::run(&mut caller, |call| {
        let data = call.range(at, len)?;
        if kind == kind::QUESTION {
            return if len < QUESTION_BYTES { Ok(()) } else { answer_question(call, at) };
        }
        call.state.output.add_record(kind, &call.memory[data]);
        call.price += u64::from(len) * price::BYTE_COPIED;
        Ok(())
    })
}

/// The record is the ABI's `Question`, with 32 bits for each address and length.
fn answer_question(call: &mut HostCall, at: u32) -> Result<()> {
    let record: [u8; QUESTION_BYTES as usize] = call.read(at)?;
    let words = record.as_chunks().0;
    let [request_at, request_len, reply_at, room, reply_len_at] =
        std::array::from_fn(|place| u32::from_le_bytes(words[place]));
    let request = call.range(request_at, request_len)?;
    let Answered { reply, price: others_time } = (call.state.answerer)(&call.memory[request]);
    let reply_len = u32::try_from(reply.len()).unwrap_or(u32::MAX);
    if reply_len <= room {
        call.write(reply_at, &reply)?;
    }
    let bytes = u64::from(request_len) + u64::from(reply_len);
    call.price += price::QUESTION + bytes * price::QUESTION_BYTE + price::of_time(others_time);
    call.write(reply_len_at, &reply_len.to_le_bytes())
}
