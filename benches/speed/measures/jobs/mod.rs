//! What an agent pays for everyday jobs on the demo application: the calls, and the bytes of their results.

mod add_method;
mod agent;
mod conflict;
mod edits;
mod rap;
mod rename;
mod trace;

use std::process::Command;

use self::agent::{Agent, Cost, Job, Outcome, Steps};
use crate::support::{Delay, Home, Row, Sandbox, peers};

const JOBS: [Job; 5] = [trace::JOB, add_method::JOB, rename::JOB, rap::JOB, conflict::JOB];
const MAX_SHARE: f64 = 0.4;

struct Costs {
    compact: Cost,
    full: Cost,
    older: Option<Cost>,
}

pub fn measure() -> Vec<Row> {
    let costs = JOBS.each_ref().map(by_vsp);
    let of_job = |(job, costs): (&Job, &Costs)| {
        let arc1 = by_arc1(job).map(|cost| cost.map_or_else(|why| format!("not done: {why}"), |cost| cost.to_string()));
        costs.row(&format!("Agent job: {}", job.name)).arc1(arc1)
    };
    let total = Costs {
        compact: costs.iter().map(|one| one.compact).sum(),
        full: costs.iter().map(|one| one.full).sum(),
        older: costs.iter().map(|one| one.older).sum(),
    };
    let target = format!("at most {:.0}%", MAX_SHARE * 100.0);
    let all = total.row("All agent jobs").target(target, total.share() <= MAX_SHARE);
    JOBS.iter().zip(&costs).map(of_job).chain([all]).collect()
}

fn by_vsp(job: &Job) -> Costs {
    let done = |cost: Outcome<Cost>| cost.unwrap_or_else(|why| panic!("{}: {why}", job.name));
    let [compact, full] = [&["mcp", "--compact"][..], &["mcp"]]
        .map(|mode| done(attempt(job, job.by_vsp, |sandbox, home| Some(sandbox.vsp(home, mode))).unwrap()));
    let older = attempt(job, job.by_vsp, |sandbox, home| peers::before(sandbox, home, &["mcp"])).map(done);
    Costs { compact, full, older }
}

fn by_arc1(job: &Job) -> Option<Outcome<Cost>> {
    attempt(job, job.by_arc1, |sandbox, home| {
        let mut command = peers::arc1(sandbox, home)?;
        command.envs([("SAP_ALLOW_WRITES", "true"), ("SAP_ALLOWED_PACKAGES", "*")]);
        Some(command)
    })
}

/// On a fresh sandbox. `None` if that server is not installed.
fn attempt(job: &Job, steps: Steps, server: impl Fn(&Sandbox, &Home) -> Option<Command>) -> Option<Outcome<Cost>> {
    let (sandbox, home) = (Sandbox::serve(None, Delay::NONE), Home::new());
    let mut agent = Agent::start(&mut server(&sandbox, &home)?);
    Some(steps(&mut agent, &sandbox).and_then(|()| (job.check)(&sandbox)).map(|()| agent.cost))
}

impl Costs {
    fn share(&self) -> f64 {
        self.compact.bytes as f64 / self.older.unwrap_or(self.full).bytes as f64
    }

    fn row(&self, name: &str) -> Row {
        let (full, percent) = (self.full.bytes, self.share() * 100.0);
        let baseline = match self.older {
            Some(older) => format!("the older vsp's {} (without `--compact`: {full})", older.bytes),
            None => format!("the {full} without `--compact`"),
        };
        Row::new(name, format!("{}: {percent:.1}% of {baseline}", self.compact))
    }
}
