//! Runs one tool in the jail, with a thread that answers its calls and holds it to its limits.

use std::io;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use agon_base::Cancel;
use agon_base::tool::{self, Limits, ToolError};
use rustix::process::Pid;

use super::enter;
use super::judge::{Judge, starts_a_task};
use super::listener::Listener;
use super::usage::Group;
use crate::relaunch::{self, KillOnDrop};
use crate::tool_policy::{Breach, ToolPolicy, ToolRun};

const MEASURE_EVERY: Duration = Duration::from_millis(100);
/// For killed processes to give back their memory and end.
const MOST_TIME_TO_END: Duration = Duration::from_secs(30);

/// Like [`tool::run`], in the jail. The command must name its whole environment. When this returns,
/// every process that the tool started has ended.
pub fn run_confined_tool(
    command: Command,
    policy: &ToolPolicy,
    limits: Limits,
    cancel: &Cancel,
) -> ToolRun {
    run(command, policy, limits, cancel)
        .unwrap_or_else(|cause| Err(ToolError::CannotRun(io::Error::other(cause))).into())
}

fn run(
    mut command: Command,
    policy: &ToolPolicy,
    limits: Limits,
    cancel: &Cancel,
) -> io::Result<ToolRun> {
    let (ours, theirs) = UnixStream::pair()?;
    enter::on_exec(&mut command, policy, theirs)?;
    let warden = Warden { policy, cancel, stop_tool: Cancel::default(), done: Cancel::default() };
    thread::scope(|scope| {
        let watch = || warden.watch(ours).inspect_err(|_| warden.stop_tool.cancel());
        let watching =
            thread::Builder::new().name("warden".to_owned()).spawn_scoped(scope, watch)?;
        let result = tool::run(command, limits, &warden.stop_tool);
        warden.done.cancel();
        let findings = watching.join().map_err(|_| io::Error::other("its warden panicked"))??;
        Ok(ToolRun { result, breach: findings.breach, refusals: findings.refusals })
    })
}

struct Warden<'a> {
    policy: &'a ToolPolicy,
    /// The user's request to stop.
    cancel: &'a Cancel,
    stop_tool: Cancel,
    /// Set once the tool's group has been killed.
    done: Cancel,
}

#[derive(Default)]
struct Findings {
    breach: Option<Breach>,
    refusals: Vec<String>,
}

impl Warden<'_> {
    fn watch(&self, tool: UnixStream) -> io::Result<Findings> {
        let Some((listener, leader)) = Listener::receive(&tool)? else {
            return Ok(Findings::default());
        };
        // The tool cannot open a file until it is answered, so it has run nothing of its input yet.
        let _keeper = start_keeper(leader)?;
        let mut judge = Judge::new(self.policy, leader);
        let breach = self.serve(&listener, &mut judge, leader)?;
        self.stop_tool.cancel();

        let stopped = Instant::now();
        while !Group::led_by(leader)?.has_ended() {
            if stopped.elapsed() > MOST_TIME_TO_END {
                return Err(io::Error::other("its processes were killed, and have not ended"));
            }
            thread::sleep(Duration::from_millis(2));
        }
        let breach = breach.or(Group::default().breach(self.policy)?);
        Ok(Findings { breach, refusals: judge.refusals })
    }

    fn serve(
        &self,
        listener: &Listener,
        judge: &mut Judge,
        leader: Pid,
    ) -> io::Result<Option<Breach>> {
        let mut measured = Instant::now();
        // Never too low: tasks that have ended are taken off only when the limit is near.
        let mut tasks = 1;
        while !self.done.is_cancelled() && !self.cancel.is_cancelled() {
            if let Some(call) = listener.next()? {
                if starts_a_task(&call) {
                    if tasks >= self.policy.tasks {
                        tasks = Group::led_by(leader)?.tasks;
                    }
                    if tasks >= self.policy.tasks {
                        return Ok(Some(Breach::Tasks(self.policy.tasks)));
                    }
                    tasks += 1;
                }
                listener.answer(&call, judge.answer(&call))?;
            }
            if measured.elapsed() > MEASURE_EVERY {
                if let Some(breach) = Group::led_by(leader)?.breach(self.policy)? {
                    return Ok(Some(breach));
                }
                measured = Instant::now();
            }
        }
        Ok(None)
    }
}

/// A shell outside the jail, which kills the tool's group if Agon itself is killed. Its input then
/// closes. Otherwise it is killed first, as it is dropped.
fn start_keeper(leader: Pid) -> io::Result<KillOnDrop> {
    let mut keeper = relaunch::command(Path::new("/bin/sh"), "sh");
    keeper.arg("-c").arg(format!("read line; kill -s KILL -- -{}", leader.as_raw_pid()));
    keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    keeper.spawn().map(KillOnDrop)
}
