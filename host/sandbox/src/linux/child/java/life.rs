//! The steps by which a Java worker confines itself.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use agon_abi::record;
use rustix::process::Resource;

use super::{calls, file_calls, filter};
use crate::jvm::{JavaFiles, JavaTask, Kit, Machine, on_own_thread};
use crate::platform::channel::Channel;
use crate::platform::child::line::{Line, send};
use crate::platform::child::{confine, library, paths, trap};
use crate::platform::cores::pin_thread;
use crate::plugin::Answer;
use crate::policy::Policy;
use crate::protocol::{Request, status};
use crate::rlimit::lower_limit;

/// Address space for what the virtual machine has not yet asked for. The meter has a lower limit.
const SPARE_BYTES: u64 = 512 << 20;

/// `files` are the kit and the agent's. It returns only if the worker has failed.
pub(in crate::platform::child) fn live(
    channel: &'static Channel,
    task: JavaTask,
    policy: Policy,
    files: Vec<OwnedFd>,
) -> io::Result<()> {
    let mut contents = Vec::new();
    for file in files {
        File::from(file).read_to_end(contents.push_mut(Vec::new()))?;
    }
    let [kit, agent]: [Vec<u8>; 2] = contents.try_into().map_err(|_| io::ErrorKind::InvalidData)?;
    let statm = File::open("/proc/self/statm")?;
    if let Err(error) = restrict(&decode(&kit)?, &policy) {
        return refuse(channel, &policy, &*error);
    }
    file_calls::start_with(JavaFiles::decode(&agent).unwrap_or_default().working_folder());

    on_own_thread(move || {
        let thread = calls::AGENT_THREAD.get_or_init(rustix::thread::gettid);
        let folder = Some(file_calls::WORKING_FOLDER);
        let machine = Machine::boot(&decode(&kit)?, task, &policy, folder, paths::may_read())?;
        drop(kit);
        let in_use = confine::address_space_in(&io::read_to_string(statm)?)?;
        lower_limit(Resource::As, in_use + SPARE_BYTES)?;
        if let Err(error) = filter::lock() {
            return refuse(channel, &policy, &*error);
        }
        let mut greeting = Answer::new(&policy, |bytes| channel.log(bytes));
        greeting.reply = record::encode(&(thread.as_raw_nonzero().get() as u32));
        let mut line = Line::new(channel);
        machine.serve(agent, greeting, move |answer, request| {
            line.exchange(answer, request);
            if let Some(Request::Load { seed, recording }) = record::decode(request) {
                library::seed_only_guest(seed);
                line.is_timed = recording;
            }
        })
    })
}

fn decode(kit: &[u8]) -> io::Result<Kit<'_>> {
    Ok(record::decode(kit).ok_or(io::ErrorKind::InvalidData)?)
}

/// All that must be done while there is one thread.
fn restrict(kit: &Kit, policy: &Policy) -> Result<(), Box<dyn Error>> {
    if let Some(core) = policy.core {
        pin_thread(core);
    }
    // SAFETY: the first replaces the zygote's socket, which nothing here owns, with /dev/null. Java
    // expects the three standard descriptors to be taken. The second only tunes the allocator.
    unsafe {
        if libc::dup2(2, 0) < 0 {
            return Err(io::Error::last_os_error().into());
        }
        // Each further arena would reserve 64 MiB.
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    trap::install(policy)?;
    rustix::thread::set_no_new_privs(true)?;
    lower_limit(Resource::Nofile, confine::MOST_OPEN_FILES)?;
    lower_limit(Resource::Core, 0)?;
    let bytes = |path: &std::path::PathBuf| path.as_os_str().as_encoded_bytes().to_vec();
    paths::set_readable(kit.readable.iter().map(bytes).collect());
    // Without Landlock the filter lets no file be opened, which is enough.
    paths::restrict();
    filter::trap_printing()
}

/// Tells the host that this system cannot confine a worker.
fn refuse(channel: &Channel, policy: &Policy, error: &dyn Error) -> io::Result<()> {
    let mut answer = Answer::new(policy, |_| {});
    answer.fail(status::REFUSED, error.to_string().as_bytes());
    send(channel, &answer, 1);
    Ok(())
}
