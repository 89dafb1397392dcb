//! `nimsieve verify`. The command has no options, and the tests themselves are in [`selftest`].

use crate::error::{Refusal, Result};
use crate::job::options::outputs::OutputPlan;
use crate::job::results::outcome::{Outcome, SelfTest, VerifyOutcome};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Task};
use crate::selftest;

/// The memory that is reserved for the tests. It is more than they have been measured to take.
const PEAK_BYTES: u64 = 48 << 20;

pub(in crate::job) struct VerifyJob;

impl Request for VerifyJob {
    fn name(&self) -> String {
        "verify".into()
    }

    fn to_task(&self, _: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        Ok(Box::new(Self))
    }
}

impl Task for VerifyJob {
    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        PEAK_BYTES
    }

    fn execute(&self, _: &Context<'_>) -> Result<Outcome> {
        let test = |(name, fault): (_, Option<_>)| SelfTest { name, ok: fault.is_none(), fault };
        let tests: Vec<_> = selftest::run().into_iter().map(test).collect();
        let agrees = tests.iter().all(|test| test.ok);
        Ok(Outcome::Verify(VerifyOutcome { agrees, tests }))
    }
}
