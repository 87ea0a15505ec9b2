//! The time that a worker may take, and the verdict on what it took.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Failure, FailureKind, Overrun};

/// How often a waiting host looks at its worker.
pub(crate) const SLICE: Duration = Duration::from_millis(10);
/// A worker that is stopped from outside is waited for this long.
pub(crate) const LONGEST_STOP: Duration = Duration::from_secs(1);
/// A blocked worker uses no CPU. It may sleep for its time limit and this much more.
const SLEEP_GRACE: Duration = Duration::from_secs(1);

/// The CPU time that a call may take. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Allowance {
    pub call: Option<Duration>,
    /// For everything since the budget was last [reset](crate::Worker::reset_budget), sleep and
    /// time between calls included.
    pub budget: Option<Duration>,
}

/// What a worker has taken so far.
pub struct Usage {
    pub call_cpu: Duration,
    pub call_asleep: Duration,
    pub of_budget: Duration,
}

impl Allowance {
    /// For a worker to start, before any plugin code runs.
    pub(crate) const START: Self = Self { call: Some(Duration::from_secs(10)), budget: None };
    /// For an interpreter to start. Importing Axelrod takes seconds, and longer from a slow disk.
    pub(crate) const PYTHON_START: Self =
        Self { call: Some(Duration::from_secs(180)), budget: None };
    /// For a virtual machine to boot, which takes seconds from a slow disk.
    pub(crate) const JAVA_START: Self = Self { call: Some(Duration::from_secs(60)), budget: None };

    /// Whether a worker that neither sleeps nor uses up its time has been waited for long enough.
    pub(crate) fn is_overdue(&self, waited: Duration) -> bool {
        self.call.is_some_and(|limit| waited > Duration::from_secs(30) + 20 * limit)
    }

    #[inline]
    pub fn check(&self, usage: &Usage) -> Result<(), Failure> {
        let timeout =
            |overrun, cause: String| Err(Failure::new(FailureKind::Timeout(overrun), cause));
        if let Some(limit) = self.call {
            if usage.call_cpu > limit {
                return timeout(
                    Overrun::Cpu,
                    format!("it used more than {limit:?} of CPU time without answering"),
                );
            }
            if usage.call_asleep > limit + SLEEP_GRACE {
                return timeout(
                    Overrun::Blocked,
                    format!("it was blocked, and gave no answer within {limit:?}"),
                );
            }
        }
        match self.budget {
            Some(budget) if usage.of_budget > budget => {
                timeout(Overrun::Budget, format!("it used up its {budget:?} for the whole match"))
            }
            _ => Ok(()),
        }
    }
}
