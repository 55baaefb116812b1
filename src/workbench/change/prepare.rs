//! Everything before the first write: lock, read, compare, work out the new texts and check them.

use futures_util::future::{join_all, try_join, try_join_all, try_join3};

use super::transaction::{Item, Rules, Transaction};
use super::{desk, drafts, groups, loss, report, transport};
use crate::abap::hash::source_hash;
use crate::abap::kind::{Content, Kind};
use crate::abap::object::{Object, Part};
use crate::adt::check::{self, Finding, Subject};
use crate::adt::metadata::Metadata;
use crate::adt::{cloud, search};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{MAX_TEXT_BYTES, count, with_lf};
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, State};

/// SAP refuses longer lines.
const MAX_LINE_LENGTH: usize = 255;

impl Transaction<'_> {
    pub(super) async fn prepare(&mut self) -> Result<()> {
        if !self.rules.options.dry_run {
            self.lock_existing().await?;
        }
        let (rules, job) = (&self.rules, self.rules.job.clone());
        let is_recorded = self.items.iter().any(|item| !item.package.as_str().starts_with('$'));
        let studies = self.items.iter_mut().filter(|item| !item.is_skipped).map(|item| async {
            let outcome = study(rules, item).await;
            rules.tolerate(item, outcome)
        });
        let studies = try_join_all(studies.collect::<Vec<_>>());
        let (_, request) =
            job.unless_cancelled(try_join(studies, transport::named_request(rules, is_recorded))).await?;
        self.rules.options.transport = request;
        self.weigh_losses().await?;
        self.drop_skipped();
        self.compare_pins()?;
        self.items.iter_mut().try_for_each(|item| compute(&self.rules, item))?;
        job.unless_cancelled(groups::name_includes(&self.rules, &mut self.items)).await?;
        job.unless_cancelled(self.choose_transports()).await?;
        if !self.rules.options.dry_run && self.items.iter().any(|item| item.action == Action::Create) {
            // A new object names its author. Asking now leaves no read between the journal and the first write.
            job.unless_cancelled(desk::user(self.rules.bench)).await?;
        }
        let program = self.items.iter().map(Item::object).find(|object| cloud::is_program(object));
        if let Some(program) = program.filter(|_| self.rules.options.dry_run) {
            // A real run learns this from SAP's refusal.
            job.unless_cancelled(cloud::require_programs(&self.rules.bench.sap, program)).await?;
        }
        job.unless_cancelled(self.check_syntax()).await
    }

    async fn lock_existing(&mut self) -> Result<()> {
        let total = self.items.len();
        for (done, item) in self.items.iter_mut().enumerate().filter(|(_, item)| item.action != Action::Create) {
            self.rules.go_on()?;
            self.rules.job.report(done, Some(total), &format!("locking {}", item.object()));
            let locks = if item.action == Action::Delete { &mut self.deleting } else { &mut self.writing };
            let outcome = locks.lock(&item.permit, &item.step.object).await.map(drop);
            self.rules.tolerate(item, outcome)?;
        }
        Ok(())
    }

    async fn weigh_losses(&mut self) -> Result<()> {
        let Self { rules, items, notes, .. } = self;
        let weighed = join_all(items.iter().map(|item| loss::weigh(rules, item, items)).collect::<Vec<_>>());
        let outcomes = rules.job.unless_cancelled(async { Ok(weighed.await) }).await?;
        for (item, outcome) in items.iter_mut().zip(outcomes) {
            rules.tolerate(item, outcome.map(|found| notes.extend(found)))?;
        }
        Ok(())
    }

    /// What holds a skipped object must stay too.
    pub(super) fn drop_skipped(&mut self) {
        let skipped = self.items.iter().filter(|item| item.is_skipped);
        let groups: Vec<_> = skipped.filter_map(|item| item.object().container()).collect();
        self.items.retain(|item| !(item.is_skipped || item.action == Action::Delete && groups.contains(item.object())));
    }

    fn compare_pins(&self) -> Result<()> {
        let Some(pins) = &self.rules.job.pins else { return Ok(()) };
        let bases = report::bases(&self.items);
        let Some(url) = pins.keys().chain(bases.keys()).find(|url| pins.get(*url) != bases.get(*url)) else {
            return Ok(());
        };
        let name = Part::from_url(url).map_or_else(|_| url.clone(), |part| part.to_string());
        Err(Error::new(Code::SourceDrift, format!("{name} has changed since the change was worked out"))
            .hint("Work the change out again, from what SAP holds now."))
    }

    async fn choose_transports(&mut self) -> Result<()> {
        let Self { rules, items, writing, deleting, .. } = self;
        let new: Vec<_> =
            items.iter().filter(|item| item.action == Action::Create).map(|item| item.object().clone()).collect();
        let is_unrecorded = |item: &&Item| item.step.attributes.delivery.as_ref().is_some_and(|how| how.is_unrecorded);
        let unrecorded: Vec<_> = items.iter().filter(is_unrecorded).map(|item| item.package.clone()).collect();
        // SAP cannot be asked about a new package that records nothing, or would ask for a request all the same.
        let is_recorded =
            |item: &&mut Item| (item.is_saved() || !item.drafts.is_empty()) && !unrecorded.contains(&item.package);
        // Activating records nothing new, but it changes what the object's request will ship.
        for item in items.iter().filter(|item| item.activates && !rules.is_repair) {
            let holder = writing.grant(item.object()).and_then(|grant| grant.request.as_ref());
            if let Some(holder) = holder.filter(|_| item.due_writes().is_empty()) {
                rules.bench.policy.allows_edit_in(holder).map_err(|error| error.context(item.object()))?;
            }
        }
        let choices = items.iter_mut().filter(is_recorded).map(|item| {
            let grant = writing.grant(item.object()).or(deleting.grant(item.object()));
            transport::choose(rules, item, grant, &new)
        });
        try_join_all(choices.collect::<Vec<_>>()).await.map(drop)
    }

    /// SAP checks one text against what is stored, so only a change of one text can be judged beforehand.
    async fn check_syntax(&mut self) -> Result<()> {
        let Rules { bench, options, .. } = &self.rules;
        // A main program may name includes that do not exist yet.
        let existing = self.items.iter().filter(|item| item.action == Action::Update && item.new_includes.is_empty());
        let texts: Vec<_> =
            existing.flat_map(|item| item.due_writes().into_iter().map(move |write| (item, write))).collect();
        let is_alone = texts.len() == 1 && self.items.iter().filter(|item| item.has_work()).count() == 1;
        if options.skips_syntax_check || texts.is_empty() || !(is_alone || options.dry_run) {
            return Ok(());
        }
        let checks: Vec<_> = texts
            .iter()
            .map(|(item, (include, text))| async move {
                let (part, main_program) = (&item.object().part(*include), item.main_program.as_deref());
                let has_draft = item.metadata.as_ref().is_some_and(Metadata::has_draft);
                match check::check(&bench.sap, Subject { part, text: Some(text), main_program, has_draft }).await {
                    // SAP cannot check some texts alone, such as an include that no program uses.
                    Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => Ok(Err(error.message)),
                    findings => findings.map(Ok),
                }
            })
            .collect();
        for verdict in try_join_all(checks).await? {
            match verdict {
                Ok(findings) => self.findings.get_or_insert_default().extend(findings),
                Err(reason) => self.notes.push(format!("The syntax was not checked: {reason}.")),
            }
        }
        let errors: Vec<_> = self.findings.iter().flatten().filter(|finding| finding.is_error()).collect();
        if errors.is_empty() || options.dry_run {
            return Ok(());
        }
        Err(syntax_error(&errors))
    }
}

fn syntax_error(errors: &[&Finding]) -> Error {
    let lines = errors.iter().map(|error| report::located(&error.uri, error.line, &error.text));
    let message = format!(
        "the new text has {}, so nothing was changed{}",
        count(errors.len(), "syntax error"),
        report::list(lines)
    );
    Error::new(Code::SyntaxError, message)
        .hint("Correct it. If it needs a change elsewhere as well, make both with ApplyChanges.")
        .detail("syntaxErrors", errors)
}

/// Reads an existing object under its lock, and refuses what must not be overwritten.
async fn study(rules: &Rules<'_>, item: &mut Item) -> Result<()> {
    if item.action == Action::Create {
        return Ok(());
    }
    let includes = item.includes();
    let snapshot = snapshot::take(&rules.bench.sap, item.object(), &includes, item.scope());
    let (seen, main_program, ()) =
        try_join3(snapshot, main_program(rules, item), require_no_table(rules, item.object())).await?;
    let mut seen = seen.ok_or_else(|| item.step.drifted("it has been deleted"))?;
    if seen.metadata.package != item.metadata.as_ref().and_then(|metadata| metadata.package.clone()) {
        return Err(item.step.drifted("it has just been moved to another package"));
    }
    if let Some(reversal) = &item.step.reverses {
        reversal.compare(&seen.state).map_err(|how| item.step.drifted(&how))?;
    }
    drafts::review(rules, item.object(), &mut seen).await?;
    for (include, expected) in &item.step.expected {
        let actual = source_hash(seen.state.latest(*include));
        if actual == *expected {
            continue;
        }
        // A read does not show a colleague's draft, so whoever forces it aside knows only the active text.
        let forced = seen.state.text(*include).filter(|text| text.draft_by.is_some());
        if forced.and_then(|text| text.active.as_deref()).is_some_and(|active| source_hash(active) == *expected) {
            item.unseen_drafts.push(*include);
            continue;
        }
        let part = include.map_or_else(|| "its source".into(), |include| format!("its include {include}"));
        let error = item.step.drifted(&format!("{part} has the hash {actual}, not {expected}"));
        return Err(error.detail("expectedSourceHash", expected).detail("actualSourceHash", actual));
    }
    (item.metadata, item.before, item.main_program) = (Some(seen.metadata), Some(seen.state), main_program);
    Ok(())
}

async fn main_program(rules: &Rules<'_>, item: &Item) -> Result<Option<String>> {
    match item.metadata.as_ref().and_then(|metadata| metadata.main_program.clone()) {
        None if item.action == Action::Update => check::main_program(&rules.bench.sap, item.object()).await,
        known => Ok(known),
    }
}

/// Release 7.50 serves a table as a structure, and turns it into one when it is written there.
async fn require_no_table(rules: &Rules<'_>, object: &Object) -> Result<()> {
    if object.kind != Kind::Structure || !search::finds(&rules.bench.sap, object.name.as_str(), Kind::Table).await? {
        return Ok(());
    }
    let message = format!("{} is a database table, and this system would change it as a structure", object.name);
    Err(Error::not_supported(message).hint("Name it as TABL or, where that is not supported, use SE11."))
}

fn compute(rules: &Rules, item: &mut Item) -> Result<()> {
    if item.action == Action::Delete {
        return Ok(());
    }
    let blank = || State { attributes: item.step.attributes.clone(), texts: Vec::new() };
    let mut after = item.before.clone().unwrap_or_else(blank);
    let mut stays_inactive = rules.options.stays_inactive || item.object().kind == Kind::Package;
    let is_inactive = after.has_draft() || item.metadata.as_ref().is_some_and(|metadata| metadata.state.is_inactive);
    for include in &item.unseen_drafts {
        let active = after.text(*include).and_then(|text| text.active.clone()).unwrap_or_default();
        item.writes.push((*include, active.clone()));
        after.put(*include, active);
    }
    if let Some(reversal) = &item.step.reverses {
        let plan = reversal.plan(&after);
        stays_inactive |= !plan.activates;
        (item.writes, item.drafts) = (plan.writes, plan.drafts);
        item.writes.iter().for_each(|(include, text)| after.put(*include, text.clone()));
    }
    for (include, rewrite) in &item.step.edits {
        let part = item.step.object.part(*include);
        let text = rewrite(after.latest(*include)).and_then(|text| storable(part.object.kind, &text));
        let text = text.map_err(|error| error.context(&part))?;
        item.writes.retain(|(other, _)| other != include);
        item.writes.push((*include, text.clone()));
        after.put(*include, text);
    }
    item.after = Some(after);
    item.activates = !stays_inactive && (item.action == Action::Create || is_inactive || !item.due_writes().is_empty());
    if item.activates && !rules.is_repair {
        rules.bench.policy.does_not_deny(Operation::Activate)?;
    }
    Ok(())
}

/// The text as it is sent, if SAP can store it.
pub fn storable(kind: Kind, text: &str) -> Result<String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::limit(format!("the source is larger than {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    let text = with_lf(text.strip_prefix('\u{feff}').unwrap_or(text));
    let too_long =
        |line: &str| line.len() > MAX_LINE_LENGTH && line.trim_end().encode_utf16().count() > MAX_LINE_LENGTH;
    match text.lines().position(too_long).filter(|_| kind.row().content == Content::Abap) {
        Some(index) => Err(Error::invalid(format!("line {} is longer than {MAX_LINE_LENGTH} characters", index + 1))
            .hint("SAP cannot store it. Break the line.")
            .detail("line", index + 1)),
        None => Ok(text),
    }
}
