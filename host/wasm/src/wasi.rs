//! The calls of WASI preview 1. A module can print, sleep, and read its clock and its seed's
//! randomness. It has no arguments, environment, files or sockets.

use agon_sandbox::{Failure, FailureKind};
use wasmtime::{Caller, FuncType, Linker, Module, Result, Val};

use crate::clock::price;
use crate::seat_state::{Ending, HostCall, SeatState};

pub(crate) const MODULE: &str = "wasi_snapshot_preview1";

mod errno {
    pub const SUCCESS: u32 = 0;
    pub const BAD_DESCRIPTOR: u32 = 8;
    pub const INVALID: u32 = 28;
    pub const NOT_IMPLEMENTED: u32 = 52;
    pub const NOT_SUPPORTED: u32 = 58;
    pub const NOT_PERMITTED: u32 = 63;
    pub const NOT_SEEKABLE: u32 = 70;
}

/// An empty folder that stands for `/`. Without one the C library would fail every path by itself,
/// and the attempt could not be named.
const ROOT_FOLDER: u32 = 3;
const MOST_PARTS_IN_A_WRITE: u32 = 1024;
const LONGEST_NAMED_PATH: usize = 124;

/// Every call but one gives an error number, so any can be refused.
pub(crate) fn can_serve(name: &str, ty: &FuncType) -> bool {
    let gives_errno = ty.results().len() == 1 && ty.results().all(|result| result.is_i32());
    name == "proc_exit" || gives_errno
}

pub(crate) fn define(linker: &mut Linker<SeatState>, module: &Module) -> Result<()> {
    for import in module.imports().filter(|import| import.module() == MODULE) {
        let name = import.name();
        match name {
            "args_sizes_get" | "environ_sizes_get" => linker.func_wrap(MODULE, name, no_strings),
            "clock_res_get" => linker.func_wrap(MODULE, name, clock_resolution),
            "clock_time_get" => linker.func_wrap(MODULE, name, clock_time),
            "fd_fdstat_get" => linker.func_wrap(MODULE, name, describe_descriptor),
            "fd_prestat_get" => linker.func_wrap(MODULE, name, describe_folder),
            "fd_prestat_dir_name" => linker.func_wrap(MODULE, name, name_folder),
            "fd_write" => linker.func_wrap(MODULE, name, print),
            "poll_oneoff" => linker.func_wrap(MODULE, name, sleep),
            "proc_exit" => linker.func_wrap(MODULE, name, exit),
            "random_get" => linker.func_wrap(MODULE, name, fill_random),
            _ => {
                let Some(ty) = import.ty().func().cloned() else { continue };
                let call_name = agon_base::text::one_line(name, 64);
                linker.func_new(MODULE, name, ty, move |mut caller, arguments, results| {
                    let errno =
                        HostCall::run(&mut caller, |call| decline(call, &call_name, arguments))?;
                    results.fill(Val::I32(errno as i32));
                    Ok(())
                })
            }
        }?;
    }
    Ok(())
}

fn no_strings(mut caller: Caller<SeatState>, count_at: u32, bytes_at: u32) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        call.write(count_at, &[0; 4])?;
        call.write(bytes_at, &[0; 4])?;
        Ok(errno::SUCCESS)
    })
}

fn clock_resolution(mut caller: Caller<SeatState>, _clock: u32, result_at: u32) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        call.write(result_at, &1u64.to_le_bytes())?;
        Ok(errno::SUCCESS)
    })
}

/// Every clock starts at zero with the instance. The first two count sleep, and the CPU clocks do not.
fn clock_time(mut caller: Caller<SeatState>, clock: u32, _: u64, result_at: u32) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        let time = match clock {
            0 | 1 => call.state.clock.now(),
            2 | 3 => call.state.clock.thinking(),
            _ => return Ok(errno::INVALID),
        };
        call.write(result_at, &time.to_le_bytes())?;
        Ok(errno::SUCCESS)
    })
}

/// The standard streams are terminals, so that C flushes each line.
fn describe_descriptor(mut caller: Caller<SeatState>, file: u32, result_at: u32) -> Result<u32> {
    const TERMINAL: u8 = 2;
    const FOLDER: u8 = 3;
    HostCall::run(&mut caller, |call| {
        let mut description = [0; 24];
        description[0] = match file {
            0..=2 => TERMINAL,
            ROOT_FOLDER => FOLDER,
            _ => return Ok(errno::BAD_DESCRIPTOR),
        };
        call.write(result_at, &description)?;
        Ok(errno::SUCCESS)
    })
}

fn describe_folder(mut caller: Caller<SeatState>, file: u32, result_at: u32) -> Result<u32> {
    const FOLDER_WITH_A_NAME_OF_ONE_BYTE: [u8; 8] = [0, 0, 0, 0, 1, 0, 0, 0];
    HostCall::run(&mut caller, |call| {
        if file != ROOT_FOLDER {
            return Ok(errno::BAD_DESCRIPTOR);
        }
        call.write(result_at, &FOLDER_WITH_A_NAME_OF_ONE_BYTE)?;
        Ok(errno::SUCCESS)
    })
}

fn name_folder(mut caller: Caller<SeatState>, file: u32, name_at: u32, room: u32) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        if file != ROOT_FOLDER || room == 0 {
            return Ok(errno::BAD_DESCRIPTOR);
        }
        call.write(name_at, b"/")?;
        Ok(errno::SUCCESS)
    })
}

fn print(
    mut caller: Caller<SeatState>,
    file: u32,
    parts_at: u32,
    parts: u32,
    written_at: u32,
) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        if !matches!(file, 1 | 2) {
            return Ok(errno::BAD_DESCRIPTOR);
        }
        if parts > MOST_PARTS_IN_A_WRITE {
            return Ok(errno::INVALID);
        }
        let mut written = 0u32;
        for part in 0..parts {
            let part = u64::from_le_bytes(call.read(parts_at.saturating_add(8 * part))?);
            let (at, len) = (part as u32, (part >> 32) as u32);
            let text = call.range(at, len)?;
            call.state.output.print(&call.memory[text]);
            call.price += price::CALL + u64::from(len) * price::BYTE_COPIED;
            written = written.saturating_add(len);
        }
        call.write(written_at, &written.to_le_bytes())?;
        Ok(errno::SUCCESS)
    })
}

/// The one thing that can be waited for is a clock.
fn sleep(
    mut caller: Caller<SeatState>,
    wish_at: u32,
    event_at: u32,
    wishes: u32,
    count_at: u32,
) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        if wishes != 1 {
            return Ok(errno::NOT_SUPPORTED);
        }
        let wish: [u8; 48] = call.read(wish_at)?;
        let (is_for_a_clock, is_a_moment) = (wish[8] == 0, wish[40] & 1 != 0);
        if !is_for_a_clock {
            return Ok(errno::NOT_SUPPORTED);
        }
        let (time, clock) = (u64::from_le_bytes(wish[24..32].try_into()?), &mut call.state.clock);
        clock.sleep(if is_a_moment { time.saturating_sub(clock.now()) } else { time });
        if let Err(timeout) = clock.check() {
            return Err(call.state.end(Ending::Failure(timeout)));
        }
        // An event begins with the caller's own tag, and zeros say that a clock has run out.
        let mut event = [0; 32];
        event[..8].copy_from_slice(&wish[..8]);
        call.write(event_at, &event)?;
        call.write(count_at, &1u32.to_le_bytes())?;
        Ok(errno::SUCCESS)
    })
}

fn exit(mut caller: Caller<SeatState>, status: i32) -> Result<()> {
    Err(caller.data_mut().end(Ending::Exit(status)))
}

/// The same bytes that a confined library gets from `getrandom`.
fn fill_random(mut caller: Caller<SeatState>, at: u32, len: u32) -> Result<u32> {
    HostCall::run(&mut caller, |call| {
        let place = call.range(at, len)?;
        let mut hasher = blake3::Hasher::new_keyed(&call.state.seed);
        hasher.update(&call.state.random_calls.to_le_bytes());
        hasher.finalize_xof().fill(&mut call.memory[place]);
        call.state.random_calls += 1;
        call.price += price::RANDOM_CALL + u64::from(len) * price::RANDOM_BYTE;
        Ok(errno::SUCCESS)
    })
}

/// Any call that does nothing.
fn decline(call: &mut HostCall, name: &str, arguments: &[Val]) -> Result<u32> {
    let path_argument = match name {
        "args_get" | "environ_get" | "sched_yield" => return Ok(errno::SUCCESS),
        "fd_seek" | "fd_tell" => return Ok(errno::NOT_SEEKABLE),
        _ if name.starts_with("fd_") => return Ok(errno::BAD_DESCRIPTOR),
        _ if name.starts_with("sock_") => {
            let failure = Failure::new(FailureKind::Forbidden, "it tried to use a network socket");
            return Err(call.state.end(Ending::Failure(failure)));
        }
        "path_symlink" => Some(0),
        "path_open" | "path_filestat_get" | "path_filestat_set_times" | "path_link" => Some(2),
        _ => name.starts_with("path_").then_some(1),
    };
    call.price += price::REFUSAL;
    let number = |place: usize| arguments.get(place)?.i32().map(i32::cast_unsigned);
    match path_argument.and_then(|place| number(place).zip(number(place + 1))) {
        Some((at, len)) => {
            let path = path_as_written(call, at, len)?;
            call.state.output.refuse(&format!("use the file {path}"));
            Ok(errno::NOT_PERMITTED)
        }
        None => {
            call.state.output.refuse(&format!("call `{name}`"));
            Ok(errno::NOT_IMPLEMENTED)
        }
    }
}

/// The C library passes an absolute path on without its first `/`, which still lies just before it.
fn path_as_written(call: &mut HostCall, at: u32, len: u32) -> Result<String> {
    let mut place = call.range(at, len)?;
    if call.memory[..place.start].ends_with(b"/") {
        place.start -= 1;
    }
    let path = &call.memory[place];
    Ok(String::from_utf8_lossy(&path[..path.len().min(LONGEST_NAMED_PATH)]).into_owned())
}
