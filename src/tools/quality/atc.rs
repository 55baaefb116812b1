//! RunATCCheck: the ABAP Test Cockpit's findings for an object, package trees or a request.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::selection::{Selected, Selection, with_timeout_hint};
use crate::adt::atc::{self, AtcRun, Worklist};
pub use crate::adt::atc::{CheckedObject, Finding};
use crate::adt::connection::Connection;
use crate::adt::package;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{count, excerpt, nearest_few};
use crate::tools::hit_lines::HitLines;
use crate::tools::{Call, Effect, Output, Tool, TypedTool, Verdict};
use crate::workbench::{locate, places};

const NEAREST_VARIANTS: usize = 5;
const DEFAULT_FINDINGS: usize = 100;
/// SAP is always asked for this many, so that a short list cannot hide a severe finding from the gate.
pub const MAX_FINDINGS: usize = 10_000;

pub fn tool() -> TypedTool<Input, Checks> {
    let description = "Run ATC (static checks) on an object or packages. Priority 1 is worst.";
    Tool::typed("RunATCCheck", description, Effect::of(Operation::Test), run_checks)
        .focused()
        .group('T')
        .alias("package", "packages")
        .alias("request", "transport")
        .alias("max_findings", "max_results")
        .route("test", "atc", &["object_url"])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    #[serde(flatten)]
    pub selection: Selection,
    pub variant: Option<String>,
    /// Default 100, the most severe
    pub max_results: Option<usize>,
    /// Last priority that fails; default any
    pub fail_on: Option<u8>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checks {
    /// The run is whole, and no finding reaches `fail_on`.
    pub passed: bool,
    pub variant: Option<String>,
    /// What has checked, if it was not SAP.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    pub summary: FindingCounts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why the run is not whole.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    /// Only the objects with findings.
    pub worklist: Worklist,
}

/// Counts every finding, also those that `max_results` leaves out.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FindingCounts {
    pub total_objects: usize,
    pub total_findings: usize,
    pub errors: usize,
    pub warnings: usize,
    pub infos: usize,
}

async fn run_checks(call: Call, input: Input) -> Result<Checks> {
    let sap = &call.bench.sap;
    let selected = input.selection.resolve(&call, &[]).await?;
    let mut notes = Vec::new();
    let variant = match input.variant.filter(|variant| !variant.trim().is_empty()) {
        Some(variant) => Some(known_variant(sap, &variant.trim().to_uppercase(), &mut notes).await?),
        None => atc::default_variant(sap).await?,
    };
    // Whole packages are sent, because ATC also checks kinds of object that vsp does not know.
    let uris = match &selected {
        Selected::Object(object) => vec![object.uri()],
        Selected::Packages(all) => package::uris(sap, &all.iter().map(|one| &one.name).collect::<Vec<_>>()).await?,
        Selected::Request(request) if request.objects.is_empty() && request.unread.is_empty() => {
            return Err(Error::not_found("the request holds no object that vsp can have ATC check")
                .hint("GetTransport (`vsp transport get`) shows its entries."));
        }
        Selected::Request(request) if request.objects.is_empty() => return Err(Error::sap(selected.gaps().join(" "))),
        Selected::Request(request) => {
            notes.extend(request.unknown.iter().map(|entry| format!("Not checked, since vsp cannot read it: {entry}")));
            request.objects.iter().map(|object| object.uri()).collect()
        }
    };
    call.job.report(0, None, "running ATC");
    let (run, mut worklist) =
        atc::check(sap, &uris, variant.as_deref(), MAX_FINDINGS).await.map_err(with_timeout_hint)?;
    if let (Selected::Object(object), true) = (&selected, worklist.objects.is_empty()) {
        let missing = locate::existing(&call.bench, object).await.err();
        missing.filter(|error: &Error| error.code == Code::NotFound).map_or(Ok(()), Err)?;
    }

    let priorities = sorted_priorities(&worklist);
    let within = |from: u8, to: u8| priorities.iter().filter(|priority| (from..=to).contains(*priority)).count();
    let summary = FindingCounts {
        total_objects: worklist.objects.len(),
        total_findings: priorities.len(),
        errors: within(1, 1),
        warnings: within(2, 2),
        infos: within(3, u8::MAX),
    };
    let errors = [gaps(run, &worklist, priorities.len()), selected.gaps()].concat();
    notes.extend(errors.iter().map(|error| format!("The result is not whole. {error}")));
    let max = input.max_results.filter(|max| *max > 0).unwrap_or(DEFAULT_FINDINGS);
    if priorities.len() > max {
        notes.push(format!(
            "Only the {max} most severe of {} findings are listed: raise max_results (--max-findings).",
            priorities.len()
        ));
    }
    keep_most_severe(&mut worklist.objects, &priorities[..max.min(priorities.len())]);
    let findings = worklist.objects.iter_mut().flat_map(|object| &mut object.findings);
    let places = findings.map(|finding| &mut finding.place).collect();
    places::count_from_file_start(&call.bench, places).await;
    let passed = errors.is_empty() && within(1, input.fail_on.unwrap_or(u8::MAX)) == 0;
    let engine = worklist.engine.take();
    notes.extend(
        engine
            .iter()
            .map(|engine| format!("These are the rules of the sandbox's engine ({engine}), not SAP's checks.")),
    );
    Ok(Checks { passed, variant, engine, summary, notes, errors, worklist })
}

/// SAP runs DEFAULT in place of a variant that it does not know, and does not say so.
async fn known_variant(sap: &Connection, wanted: &str, notes: &mut Vec<String>) -> Result<String> {
    let among = |names: &[String]| names.iter().find(|name| name.eq_ignore_ascii_case(wanted)).cloned();
    let all = match atc::variants(sap, "*").await {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => {
            notes.push(format!("This system does not list its variants. If {wanted} is not one, DEFAULT was run."));
            return Ok(wanted.into());
        }
        all => all?,
    };
    // The list of all may have been cut.
    let found = match among(&all) {
        None => among(&atc::variants(sap, wanted).await?),
        found => found,
    };
    found.ok_or_else(|| {
        let nearest = nearest_few(wanted, all.iter().map(String::as_str), NEAREST_VARIANTS);
        Error::invalid(format!(
            "there is no ATC variant {}, and SAP would run DEFAULT in its place",
            excerpt(wanted, 40)
        ))
        .hint(format!("The nearest names are: {}.", nearest.join(", ")))
        .detail("nearest", nearest)
    })
}

fn sorted_priorities(worklist: &Worklist) -> Vec<u8> {
    let findings = worklist.objects.iter().flat_map(|object| &object.findings);
    let mut priorities: Vec<_> = findings.map(|finding| finding.priority).collect();
    priorities.sort_unstable();
    priorities
}

fn gaps(run: AtcRun, worklist: &Worklist, listed: usize) -> Vec<String> {
    let mut gaps = run.failures;
    if run.has_no_objects {
        gaps.push("SAP found nothing in the selection that ATC can check.".into());
    } else if worklist.objects.is_empty() {
        // Some releases list no clean object, but a worklist that is read too early is empty too.
        let is_clean = run.finding_count.map_or(worklist.has_last_run, |count| count == 0);
        gaps.extend((!is_clean).then(|| "SAP lists no checked object.".into()));
    } else if !worklist.object_set_is_complete || listed >= MAX_FINDINGS {
        gaps.push(format!(
            "SAP listed only {listed} of at least {} findings.",
            run.finding_count.unwrap_or(0).max(listed)
        ));
    }
    gaps
}

/// Keeps as many findings of each priority as `kept` holds, and the objects that still have any.
fn keep_most_severe(objects: &mut Vec<CheckedObject>, kept: &[u8]) {
    let mut room = [0_usize; 256];
    kept.iter().for_each(|priority| room[usize::from(*priority)] += 1);
    for object in objects.iter_mut() {
        object.findings.retain(|finding| {
            let left = &mut room[usize::from(finding.priority)];
            left.checked_sub(1).map(|rest| *left = rest).is_some()
        });
        object.findings.sort_by_key(|finding| finding.priority);
    }
    objects.retain(|object| !object.findings.is_empty());
    objects.sort_by_key(|object| object.findings[0].priority);
}

impl Output for Checks {
    fn compact(&self) -> String {
        let FindingCounts { total_objects, total_findings, errors, warnings, infos } = self.summary;
        let split =
            if total_findings == 0 { String::new() } else { format!(" (P1 {errors}, P2 {warnings}, lower {infos})") };
        let mut lines = HitLines::after(&format!(
            "{}: {}{split}, {} listed, variant {}",
            if self.passed { "passed" } else { "not passed" },
            count(total_findings, "finding"),
            count(total_objects, "object"),
            self.variant.as_deref().unwrap_or("of the system"),
        ));
        for object in &self.worklist.objects {
            for Finding { priority, message_title, check_title, place, .. } in &object.findings {
                let text = format!("P{priority} {message_title} [{check_title}]");
                lines.at(place, &format!("{} {}", object.r#type, object.name), None, &text);
            }
        }
        lines.finish()
    }

    fn verdict(&self) -> Verdict {
        match self.passed {
            true => Verdict::Done,
            false if self.errors.is_empty() => Verdict::No,
            false => Verdict::Incomplete,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
