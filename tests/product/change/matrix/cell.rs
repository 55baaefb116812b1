//! One cell of the matrix: a change meets a fault, and what vsp says is held against what SAP has.

use super::proxy::{Fault, Place, Proxy};
use crate::change::*;
use crate::support::{Mcp, PATIENCE, ToolResult};

const OURS: &str = "\" ours";
const THEIRS: &str = "\" theirs";

#[derive(Clone, Copy, Debug)]
pub enum Scenario {
    Edit,
    Create,
    Set,
}

pub struct Bench {
    sap: Sap,
    vsp: Vsp,
    /// Makes each cell's objects.
    maker: Mcp,
    cells: usize,
}

/// An object of a change, and its text before; `None` for a new one.
struct Subject {
    url: String,
    before: Option<String>,
}

struct Cell {
    tag: String,
    tool: &'static str,
    input: Value,
    /// A rival goes for the last.
    subjects: Vec<Subject>,
}

/// What a rival managed to do.
#[derive(Default)]
struct Rival {
    has_saved: bool,
    has_activated: bool,
}

macro_rules! require {
    ($holds:expr, $($what:tt)*) => {
        if !$holds {
            return Err(format!($($what)*));
        }
    };
}

impl Bench {
    pub fn new() -> Self {
        let sap = Sap::start();
        let vsp = sap.vsp().flags(&["--mode", "expert"]);
        Self { maker: vsp.flags(&["--no-journal"]).mcp(), sap, vsp, cells: 0 }
    }

    /// New objects for each cell, because a lock may rightly be left on the old ones.
    fn cell(&mut self, scenario: Scenario) -> Cell {
        self.cells += 1;
        let tag = format!("_{:04}", self.cells);
        let mut existing = |kind, name: String, url: fn(&str) -> String, source: String| {
            let source = format!("{source}\n\" base\n\" slot");
            self.maker.call("WriteSource", writing(kind, &name, &source)).ok();
            (editing(&url(&name), "\" slot", OURS), Subject { url: url(&name), before: Some(source) })
        };
        let (class, new) = (format!("zcl{tag}"), format!("znew{tag}"));
        let new = (
            writing("PROG", &new, &format!("REPORT {new}.\n{OURS}")),
            Subject { url: program_url(&new), before: None },
        );
        let parts = match scenario {
            Scenario::Create => vec![new],
            Scenario::Edit => vec![existing("CLAS", class.clone(), class_url, class_source(&class))],
            Scenario::Set => vec![
                new,
                existing("CLAS", class.clone(), class_url, class_source(&class)),
                existing("PROG", format!("zold{tag}"), program_url, "REPORT z.".into()),
            ],
        };
        let (mut inputs, subjects): (Vec<_>, _) = parts.into_iter().unzip();
        let (tool, input) = match scenario {
            Scenario::Edit => ("EditSource", inputs.remove(0)),
            Scenario::Create => ("WriteSource", with(inputs.remove(0), "mode", "create")),
            Scenario::Set => ("ApplyChanges", json!({"changes": inputs})),
        };
        Cell { tag, tool, input, subjects }
    }

    /// The requests of a run without a fault.
    pub fn requests_of(&mut self, scenario: Scenario) -> Vec<Place> {
        let cell = self.cell(scenario);
        let proxy = Proxy::start(&self.sap, &cell.tag, None);
        self.vsp.at(&proxy.server.url).call(cell.tool, cell.input).ok();
        proxy.seen.lock().unwrap().clone()
    }

    pub fn run(&mut self, scenario: Scenario, fault: Fault, place: Place) -> Result<(), String> {
        // The short timeout that ends a hang can also end an earlier request on a busy machine.
        for seconds in if fault == Fault::Hang { &[1, 4, 16][..] } else { &[60] } {
            self.vsp.configure(&format!("[connection]\nrequest_timeout_seconds = {seconds}"));
            let cell = self.cell(scenario);
            match self.attempt(&cell, fault, &place) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(failure) => return Err(format!("{scenario:?}, {fault:?} at {place:?}: {failure}")),
            }
        }
        Err(format!("{scenario:?} never came to {place:?}"))
    }

    /// Says whether the fault came about.
    fn attempt(&self, cell: &Cell, fault: Fault, place: &Place) -> Result<bool, String> {
        let open_before = self.sap.state();
        let proxy = Proxy::start(&self.sap, &cell.tag, Some((fault, place.clone())));
        let mut mcp = self.vsp.at(&proxy.server.url).mcp();
        let call = mcp.start_call(cell.tool, cell.input.clone());
        let Ok(resume) = proxy.reached.recv_timeout(PATIENCE / 4) else { return Ok(false) };
        let has_written = proxy.has_seen_a_write();
        let rival = self.intervene(cell, fault, &mut mcp, call);
        drop(resume);
        let result = if fault == Fault::Cancellation {
            // A cancelled call has no reply, but the next call on its object waits for its end.
            mcp.call("UnlockObject", json!({"object_url": cell.subjects[0].url})).ok();
            None
        } else {
            mcp.reply(call).map(ToolResult::from)
        };
        let said = result.as_ref().map(|result| result.json.to_string()).unwrap_or_default() + &mcp.finish().stderr;
        proxy.drain();
        let explain = |failure| format!("{failure}\nvsp said: {said}");

        let open = self.sap.state();
        let is_locked = open["locks"] != open_before["locks"];
        require!(!is_locked || said.contains("SM12"), "{}", explain("a lock was left silently".into()));
        let is_admitted = said.contains("SM12") || said.contains("may stay open");
        require!(
            open["contexts"] == open_before["contexts"] || is_admitted,
            "{}",
            explain("a context was left silently".into())
        );
        self.judge(cell, result.as_ref(), &rival).map_err(explain)?;
        if fault == Fault::Cancellation {
            let has_landed = stored(&self.sap, &cell.subjects[0].url, "active").is_some_and(|text| text.contains(OURS));
            require!(has_landed == has_written, "a change must stop before its first write, and finish after it");
        }
        match result.filter(|result| result.is_error && !rival.has_saved && !is_locked) {
            Some(failed) => self.undo(cell, &failed, &proxy).map_err(explain).map(|()| true),
            None => Ok(true),
        }
    }

    fn intervene(&self, cell: &Cell, fault: Fault, mcp: &mut Mcp, call: u64) -> Rival {
        match fault {
            Fault::RivalEdit | Fault::RivalDraft => {
                let (colleague, url) = (Colleague::new(&self.sap), &cell.subjects.last().unwrap().url);
                if metadata(&self.sap, url).is_none() {
                    assert!(colleague.create_program(&format!("ZNEW{}", cell.tag)));
                }
                let has_activated = fault == Fault::RivalEdit && colleague.edit(url, THEIRS);
                return Rival { has_saved: has_activated || colleague.save(url, THEIRS), has_activated };
            }
            Fault::Cancellation => {
                mcp.notify("notifications/cancelled", json!({"requestId": call}));
                mcp.request("ping", json!({}));
            }
            #[cfg(unix)]
            Fault::Terminate => mcp.process.signal("TERM"),
            Fault::EndOfInput => drop(mcp.process.child().stdin.take()),
            _ => {}
        }
        Rival::default()
    }

    fn judge(&self, cell: &Cell, result: Option<&ToolResult>, rival: &Rival) -> Result<(), String> {
        let mut landed = Vec::new();
        for (index, Subject { url, before }) in cell.subjects.iter().enumerate() {
            let [live, newest] = ["active", "inactive"].map(|version| stored(&self.sap, url, version));
            let has = |text: &Option<String>, mark| text.as_ref().is_some_and(|text| text.contains(mark));
            let is_contested = rival.has_saved && index + 1 == cell.subjects.len();
            require!(before.is_none() || has(&live, "\" base") && has(&newest, "\" base"), "{url} lost its old text");
            require!(!is_contested || has(&newest, THEIRS), "the rival's text is lost");
            require!(
                !(is_contested && rival.has_activated) || has(&live, THEIRS),
                "the rival's text is no longer active"
            );

            let is_landed = has(&live, OURS) && (is_contested || is_active(&self.sap, url));
            let is_as_before = match is_contested {
                true => !has(&newest, OURS),
                false => live == *before && newest == *before && (before.is_none() || is_active(&self.sap, url)),
            };
            landed.push(is_landed);
            let Some(result) = result else {
                require!(is_landed || is_as_before, "{url} was left half done");
                continue;
            };
            let listed = result.json["objects"].as_array().into_iter().flatten().find(|it| it["objectUrl"] == **url);
            let claim =
                if result.is_error { listed.map_or("unchanged", |it| it["state"].as_str().unwrap()) } else { "active" };
            let holds = match claim {
                "unchanged" => is_as_before,
                "active" => is_landed,
                "inactive" => has(&newest, OURS) && !is_active(&self.sap, url),
                "empty_shell" => newest.is_some() && !has(&newest, OURS),
                "changed_by_another" => is_contested,
                _ => result.json["code"] == "OUTCOME_UNCERTAIN",
            };
            require!(holds, "{url} is called {claim}, but is {live:?} with the latest text {newest:?}");
            // SAP publishes a draft that is saved between UNLOCK and the activation.
            let is_published = is_contested && !rival.has_activated && before.is_some() && has(&live, THEIRS);
            require!(!is_published || result.is_error, "the rival's draft was published silently");
        }
        let is_admitted = result.is_some_and(|it| it.json["code"] == "OUTCOME_UNCERTAIN") || rival.has_saved;
        require!(is_admitted || landed.iter().all(|one| *one == landed[0]), "only a part of the set landed");
        Ok(())
    }

    /// Whatever a failure has left, undo takes it away.
    fn undo(&self, cell: &Cell, failed: &ToolResult, proxy: &Proxy) -> Result<(), String> {
        let is_restored = || cell.subjects.iter().all(|it| stored(&self.sap, &it.url, "inactive") == it.before);
        if is_restored() {
            return Ok(());
        }
        let vsp = self.vsp.at(&proxy.server.url).configure("");
        let ran = vsp.call("UndoChange", json!({"change_id": failed.json["changeId"]}));
        require!(ran.code == 0 && is_restored(), "undo did not restore it: {ran:?}");
        Ok(())
    }
}
