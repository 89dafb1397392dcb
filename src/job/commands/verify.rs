//! The job of `nimsieve verify`.

use crate::check::selftest;
use crate::error::Result;
use crate::job::options::outputs::OutputPlan;
use crate::job::results::outcome::{Outcome, SelfTest, VerifyOutcome};
use crate::job::runtime::task::{Context, Task};

pub(in crate::job) struct Verify;

impl Task for Verify {
    fn name(&self) -> String {
        "verify".into()
    }

    fn estimate(&self, _: &OutputPlan) -> u64 {
        48 << 20
    }

    fn execute(&self, _: &Context<'_>) -> Result<Outcome> {
        let test = |(name, fault): (_, Option<_>)| SelfTest { name, ok: fault.is_none(), fault };
        let tests: Vec<_> = selftest::run().into_iter().map(test).collect();
        let agrees = tests.iter().all(|test| test.ok);
        Ok(Outcome::Verify(VerifyOutcome { agrees, tests }))
    }
}
