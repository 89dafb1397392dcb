//! `nimsieve verify`. The command has no options, and the tests themselves are in [`selftest`].

use std::fmt::{self, Display, Formatter};

use clap::Args;
use serde::Serialize;

use crate::error::{Refusal, Result};
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Task};
use crate::selftest;

/// The memory that is reserved for the tests. It is more than they have been measured to take.
const PEAK_BYTES: u64 = 48 << 20;

/// Test this program on this CPU: published terms, identities, and fast code against slow.
#[derive(Args, Clone, Debug, Default)]
#[command(after_help = "Examples:\n  nimsieve verify")]
#[non_exhaustive]
pub struct VerifyJob {}

/// The results of the self-test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyOutcome {
    /// Whether every test passed.
    pub agrees: bool,
    /// The tests.
    pub tests: Vec<SelfTest>,
}

/// One line of the self-test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SelfTest {
    /// The test's name, which says what was compared.
    pub name: String,
    /// Whether the test passed.
    pub ok: bool,
    /// The first difference, if the test failed.
    pub fault: Option<String>,
}

impl Display for VerifyOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.tests.iter().try_for_each(|test| match &test.fault {
            None => writeln!(f, "ok      {}", test.name),
            Some(fault) => writeln!(f, "FAILED  {}: {fault}", test.name),
        })
    }
}

impl Arguments for VerifyJob {
    type Outcome = VerifyOutcome;

    fn title(&self) -> String {
        "verify".into()
    }

    fn to_task(&self, _: &OutputPlan) -> Result<BoxedTask<'_, VerifyOutcome>, Refusal> {
        Ok(Box::new(Self {}))
    }
}

impl Task for VerifyJob {
    type Outcome = VerifyOutcome;

    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        PEAK_BYTES
    }

    fn execute(&self, _: &Context<'_>) -> Result<VerifyOutcome> {
        let test = |(name, fault): (_, Option<_>)| SelfTest { name, ok: fault.is_none(), fault };
        let tests: Vec<_> = selftest::run().into_iter().map(test).collect();
        let agrees = tests.iter().all(|test| test.ok);
        Ok(VerifyOutcome { agrees, tests })
    }
}
