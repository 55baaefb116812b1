//! One cell of the matrix: an operation meets a fault, and is then undone.

use super::fault::Fault;
use super::judge::Judge;
use super::operation::Operation;
use crate::change::oracle::*;
use crate::change::proxy::{Answer, Place, Trigger};
use crate::change::*;
use crate::support::{Mcp, ToolResult};

pub struct Cell {
    pub operation: Operation,
    pub fault: Fault,
    pub place: &'static Place,
}

/// The two ways on from an undo that was cut short.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Finish,
    Reverse,
}

/// How the operation's process met the fault.
struct Outcome {
    /// `None` if the call had no reply.
    result: Option<ToolResult>,
    said: String,
    /// A write was on its way when the fault came about.
    had_written: bool,
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (request, earlier) = self.place;
        write!(out, "{:?}, {:?} at {request} #{}", self.operation, self.fault, earlier + 1)
    }
}

impl Cell {
    pub fn run(&self) -> Result<(), String> {
        let is_cut_short = self.run_with(Ending::Finish)?;
        if is_cut_short && self.operation.undoes().is_some() {
            self.run_with(Ending::Reverse)?;
        }
        Ok(())
    }

    /// Says whether the operation was cut short.
    fn run_with(&self, ending: Ending) -> Result<bool, String> {
        // The short timeout that ends a hang can also end an earlier request on a busy machine.
        for seconds in if self.fault.answer() == Answer::Hang { &[1, 4, 16][..] } else { &[60] } {
            let system = self.operation.prepare();
            let mut judge = Judge::new(&system, self.operation);
            system.vsp.configure(&format!("[connection]\nrequest_timeout_seconds = {seconds}"));
            let Some(outcome) = self.meet_fault(&system, &mut judge) else { continue };
            system.vsp.configure("");
            let verdict = self.check(&system, &mut judge, &outcome, ending);
            return verdict.map_err(|failure| {
                let now = system.read(self.operation.objects());
                format!("{self}: {failure}\n  vsp said: {}\n  SAP holds: {now:?}", outcome.said)
            });
        }
        Err(format!("{self}: the request never came"))
    }

    fn meet_fault(&self, system: &SmallSystem, judge: &mut Judge) -> Option<Outcome> {
        let (mut mcp, trigger) = (system.vsp.mcp(), Trigger::At(self.place.clone()));
        let (call, held) = system.proxy.call_until(&mut mcp, self.operation.call(), trigger, self.fault.answer());
        let held = held?;
        let had_written = system.proxy.take_seen().iter().any(is_write);
        match self.fault {
            Fault::Network(_) | Fault::FailedThen(_) => {}
            Fault::Rival(work) => {
                judge.let_rival(work);
                if !had_written && self.operation.undoes().is_none() {
                    judge.expect_no_refusal();
                }
            }
            Fault::Cancellation => {
                mcp.notify("notifications/cancelled", json!({"requestId": call}));
                mcp.request("ping", json!({}));
            }
            #[cfg(unix)]
            Fault::Terminate => mcp.process.signal("TERM"),
            Fault::EndOfInput => drop(mcp.process.child().stdin.take()),
            Fault::KilledBefore | Fault::KilledAfter | Fault::KilledThen(_) => SmallSystem::kill(&mut mcp),
        }
        drop(held);
        let result = if self.fault == Fault::Cancellation {
            // A cancelled call has no reply, but the next call on its object waits for its end.
            mcp.call("UnlockObject", json!({"object_url": self.operation.objects()[0]})).ok();
            None
        } else {
            mcp.reply(call).map(ToolResult::from)
        };
        let said = result.as_ref().map(|result| result.json.to_string()).unwrap_or_default() + &mcp.finish().stderr;
        system.proxy.drain();
        Some(Outcome { result, said, had_written })
    }

    fn check(
        &self,
        system: &SmallSystem,
        judge: &mut Judge,
        outcome: &Outcome,
        ending: Ending,
    ) -> Result<bool, String> {
        let (Outcome { result, said, had_written }, is_killed) = (outcome, self.fault.kills());
        let open = system.sap.state();
        let admits_lock = is_killed || said.contains("SM12");
        require!(open["locks"] == json!([]) || admits_lock, "a lock was left silently");
        require!(open["contexts"] == 0 || admits_lock || said.contains("may stay open"), "a context was left silently");
        system.proxy.end_sessions();

        let mut mcp = system.vsp.mcp();
        let entry = journal(&mut mcp).into_iter().nth(usize::from(self.operation.undoes().is_some()));
        judge.operation(result.as_ref(), entry.as_ref(), is_killed)?;
        if self.fault == Fault::Cancellation {
            let has_landed = entry.as_ref().is_some_and(|entry| entry.status == "done");
            require!(has_landed == *had_written, "a change must stop before its first write, and finish after it");
        }
        if let Fault::KilledThen(work) | Fault::FailedThen(work) = self.fault {
            require!(judge.let_rival(work), "no object was free for the rival");
        }
        let entry = entry.filter(JournalEntry::is_in_force);
        self.undo(judge, &mut mcp, entry.as_ref(), ending)?;
        mcp.finish().ok();
        require!(system.sap.state()["locks"] == json!([]), "undo left a lock");
        Ok(entry.is_some_and(|entry| entry.status != "done"))
    }

    fn undo(
        &self,
        judge: &mut Judge,
        mcp: &mut Mcp,
        entry: Option<&JournalEntry>,
        ending: Ending,
    ) -> Result<(), String> {
        let reference = self.operation.reference();
        match entry {
            _ if self.operation.undoes().is_none() => judge.undo(mcp, None, &reference.start).map(drop),
            Some(undo) if undo.status == "done" => judge.undo(mcp, Some(undo.id), &reference.start).map(drop),
            Some(undo) if ending == Ending::Reverse => {
                let is_reversed = judge.undo(mcp, Some(undo.id), &reference.start)?;
                // The change is then in force as it was, and can be undone again.
                if is_reversed { judge.undo(mcp, None, &reference.target).map(drop) } else { Ok(()) }
            }
            _ => judge.undo(mcp, None, &reference.target).map(drop),
        }
    }
}

fn is_write((request, _): &Place) -> bool {
    request.starts_with("PUT ")
        || request.starts_with("DELETE ")
        || ["POST programs/programs", "POST oo/classes"].contains(&request.as_str())
}
