//! A module's seat in a match that the host referees: beside a library, Python or a person, or
//! with its debug output recorded. It has a worker to itself for as long as the match lasts.

use std::sync::Arc;
use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;
use agon_sandbox::{
    Allowance, Failure, FailureKind, Jail, Policy, Reply, Request, Unavailable, Worker,
};

use super::code::Code;
use super::job::{CallResult, Job};
use super::worker::{ModuleWorker, Purpose, backstop_for};

pub(super) struct RemoteSeat {
    /// `None` once the worker itself has failed. An agent's fault leaves it sound.
    worker: Option<ModuleWorker>,
    /// Until the seat has been taken.
    code: Option<Arc<Code>>,
    /// Of its package, by which results and `agon list` know it.
    hash: String,
    policy: Policy,
    request: Vec<u8>,
    resets_budget: bool,
    /// A worker that has only listed a file's agents is not worth keeping.
    has_played: bool,
    call_time: Duration,
    budget_used: Option<Duration>,
}

impl RemoteSeat {
    pub fn new(
        jail: &dyn Jail,
        code: Arc<Code>,
        hash: &str,
        policy: &Policy,
    ) -> Result<Self, Unavailable> {
        let Policy { memory_bytes, core, .. } = *policy;
        let worker =
            ModuleWorker::obtain(jail, Purpose::OneSeat, memory_bytes, core, || Ok(Vec::new()))?;
        Ok(Self {
            worker: Some(worker),
            code: Some(code),
            hash: hash.to_owned(),
            policy: *policy,
            request: Vec::new(),
            resets_budget: false,
            has_played: false,
            call_time: Duration::ZERO,
            budget_used: None,
        })
    }

    /// Gives the agent's failure, if it had one. The error is the worker's.
    fn call(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        reply: Reply,
    ) -> Result<Option<Failure>, Failure> {
        let worker = self.worker.as_mut().ok_or_else(|| Failure::machine("a worker has ended"))?;
        if let Some(code) = self.code.take() {
            worker.load(&code, cancel)?;
            worker.do_chore(&Job::TakeSeat(code.key, self.policy), cancel)?;
        }
        let resets_budget = std::mem::take(&mut self.resets_budget);
        let job = Job::Call { request: &self.request, allowance: *allowance, resets_budget };
        let backstop = allowance.call.into_iter().chain(allowance.budget).min().map(backstop_for);
        if worker.is_asking() {
            worker.tell(&self.request, backstop, cancel)?;
        } else {
            worker.ask(&job, backstop, cancel)?;
        }
        if worker.is_asking() {
            reply.action.extend_from_slice(worker.last_reply());
            return Ok(None);
        }
        let result: Option<CallResult> = record::decode(worker.last_reply());
        let result = result.ok_or_else(|| Failure::machine("a worker's reply is unreadable"))?;
        reply.action.extend_from_slice(result.action);
        reply.shown.extend_from_slice(result.shown);
        reply.log.extend_from_slice(result.log);
        reply.warnings.extend(result.warnings);
        self.call_time = result.time;
        self.budget_used = result.budget_used;
        Ok(result.failure)
    }
}

/// Whose failure it is when the worker itself fails.
fn blame(failure: Failure, policy: &Policy, hash: &str) -> Failure {
    match failure.kind {
        FailureKind::Cancelled | FailureKind::Machine => failure,
        // The instance is held to far less. Only a question to the rules can take so much.
        FailureKind::Memory => Failure::out_of_memory(policy.memory_bytes),
        FailureKind::Timeout(_) => Failure::machine(format!(
            "this machine took over 50 times as long as its fuel stands for to run the module {hash:.12}"
        )),
        _ => Failure::machine(format!("the process that runs a module failed: {}", failure.cause)),
    }
}

impl Worker for RemoteSeat {
    /// The request leaves with its allowance, since that decides its fuel.
    fn post(&mut self, request: Request) {
        self.has_played |= matches!(request, Request::Decide { .. });
        self.request.clear();
        record::encode_into(&request, &mut self.request);
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        reply: Reply,
    ) -> Result<(), Failure> {
        match self.call(allowance, cancel, reply) {
            Ok(fault) => fault.map_or(Ok(()), Err),
            Err(failure) => {
                self.worker = None;
                Err(blame(failure, &self.policy, &self.hash))
            }
        }
    }

    fn is_asking(&self) -> bool {
        self.worker.as_ref().is_some_and(ModuleWorker::is_asking)
    }

    fn measured_time(&self) -> Duration {
        self.call_time
    }

    fn claimed_time(&self) -> Duration {
        self.call_time
    }

    fn reset_budget(&mut self) {
        self.resets_budget = true;
        self.budget_used = Some(Duration::ZERO);
    }

    fn budget_used(&mut self) -> Option<Duration> {
        self.budget_used
    }
}

impl Drop for RemoteSeat {
    fn drop(&mut self) {
        if let Some(mut worker) =
            self.worker.take().filter(|worker| self.has_played && !worker.is_asking())
            && worker.do_chore(&Job::LeaveSeat, &Cancel::never()).is_ok()
        {
            worker.keep();
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_sandbox::Overrun;

    use super::*;

    #[test]
    fn the_backstop_and_a_workers_crash_are_the_machines() {
        let policy = Policy { memory_bytes: 16 << 20, reply_bytes: 0, log_bytes: 0, core: None };
        let blamed = |kind| blame(Failure::new(kind, "it failed"), &policy, "0123456789abcdef");
        let backstop = blamed(FailureKind::Timeout(Overrun::Cpu));
        assert_eq!(backstop.kind, FailureKind::Machine);
        assert!(backstop.cause.ends_with("the module 0123456789ab"), "{backstop:?}");
        assert_eq!(blamed(FailureKind::Crash).kind, FailureKind::Machine);
        assert_eq!(blamed(FailureKind::Memory), Failure::out_of_memory(16 << 20));
    }
}
