//! One run of the transaction: its state, and the order of its phases.

use super::report::Report;
use super::step::Step;
use super::{Options, held};
use crate::abap::kind::{Content, Kind};
use crate::abap::name::{PackageName, TransportNumber};
use crate::abap::object::Object;
use crate::adt::activation::Message;
use crate::adt::check::Finding;
use crate::adt::lock::Locks;
use crate::adt::metadata::Metadata;
use crate::error::{Error, Result};
use crate::policy::Permit;
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::workbench::journal::{Action, Pen, Record, Status};
use crate::workbench::snapshot::{self, Include, Scope, State, same};

/// What every phase works under.
pub(super) struct Rules<'a> {
    pub bench: &'a Workbench,
    pub job: Job,
    pub options: Options,
    /// This run puts a failed change back, so it skips an object that it must not touch.
    pub is_repair: bool,
}

/// One object on its way through the transaction.
pub(super) struct Item {
    pub step: Step,
    pub action: Action,
    pub package: PackageName,
    pub permit: Permit,
    pub metadata: Option<Metadata>,
    pub transport: Option<TransportNumber>,
    pub main_program: Option<String>,
    /// `None` while the object does not exist.
    pub before: Option<State>,
    /// A new object as SAP made it, or a function group as SAP left it after adding parts.
    pub shell: Option<State>,
    /// The texts that the change is to leave, as SAP stores them once that is known.
    pub after: Option<State>,
    /// The texts to send.
    pub writes: Vec<(Include, String)>,
    /// Drafts to save again after the activation.
    pub drafts: Vec<(Include, String)>,
    /// Of a function group: the includes that the change creates in it.
    pub new_includes: Vec<String>,
    /// Parts whose draft the caller has not seen and forces aside, so that edits start from the active text.
    pub unseen_drafts: Vec<Include>,
    pub activates: bool,
    /// A request that changes it may have reached SAP.
    pub is_touched: bool,
    pub is_skipped: bool,
}

pub(super) struct Transaction<'a> {
    pub rules: Rules<'a>,
    pub items: Vec<Item>,
    /// These end before the activation.
    pub writing: Locks,
    /// These last through it: nothing is deleted until the rest is active.
    pub deleting: Locks,
    /// The object whose lock belongs to LockObject.
    pub borrowed: Option<Object>,
    pub pen: Option<Pen>,
    /// `None` until the syntax is checked.
    pub findings: Option<Vec<Finding>>,
    /// `None` until SAP has answered an activation.
    pub messages: Option<Vec<Message>>,
    pub notes: Vec<String>,
    /// Warnings of locks and sessions that may remain.
    pub leftovers: Vec<String>,
}

impl Rules<'_> {
    pub fn go_on(&self) -> Result<()> {
        if self.job.cancel.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub fn tolerate(&self, item: &mut Item, outcome: Result<()>) -> Result<()> {
        item.is_skipped |= outcome.is_err();
        if self.is_repair { Ok(()) } else { outcome }
    }
}

impl Item {
    pub fn new(step: Step, action: Action, package: PackageName, permit: Permit, metadata: Option<Metadata>) -> Self {
        Self {
            step,
            action,
            package,
            permit,
            metadata,
            transport: None,
            main_program: None,
            before: None,
            shell: None,
            after: None,
            writes: Vec::new(),
            drafts: Vec::new(),
            new_includes: Vec::new(),
            unseen_drafts: Vec::new(),
            activates: false,
            is_touched: false,
            is_skipped: false,
        }
    }

    pub fn object(&self) -> &Object {
        &self.step.object
    }

    /// SAP writes its source anew, or adds to it.
    pub fn is_regenerated(&self) -> bool {
        !self.new_includes.is_empty()
            || self.object().kind == Kind::FunctionModule
            || self.object().kind.row().content == Content::Dictionary
    }

    /// What the writes start from.
    pub fn base(&self) -> Option<&State> {
        self.shell.as_ref().or(self.before.as_ref())
    }

    /// Every text from before the change, active or not.
    pub fn old_texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.before.iter().flat_map(|state| &state.texts);
        texts.flat_map(|text| text.active.iter().chain(&text.draft)).map(String::as_str)
    }

    /// The main source that the change is to leave.
    pub fn new_text(&self) -> &str {
        self.after.as_ref().map_or("", |after| after.latest(None))
    }

    pub fn scope(&self) -> Scope {
        if self.action == Action::Update { Scope::Named } else { Scope::Whole }
    }

    /// The parts that are known to matter.
    pub fn includes(&self) -> Vec<Include> {
        let listed = self.metadata.iter().flat_map(|metadata| snapshot::includes(metadata, self.scope()));
        let read = self.before.iter().chain(&self.after).flat_map(|state| &state.texts).map(|text| text.include);
        self.step.includes().into_iter().chain(listed).chain(read).collect()
    }

    /// The writes that would alter what SAP has.
    pub fn due_writes(&self) -> Vec<(Include, String)> {
        let differs =
            |(include, text): &&(Include, String)| !same(self.base().map_or("", |base| base.latest(*include)), text);
        self.writes.iter().filter(differs).cloned().collect()
    }

    pub fn has_work(&self) -> bool {
        self.activates || self.is_saved()
    }

    /// Whether more is done to it than activating.
    pub fn is_saved(&self) -> bool {
        self.action != Action::Update || !self.new_includes.is_empty() || !self.due_writes().is_empty()
    }

    pub fn record(&self) -> Record {
        let mut after = self.after.clone();
        for text in after.iter_mut().flat_map(|after| &mut after.texts) {
            if let Some((_, draft)) = self.drafts.iter().find(|(include, _)| *include == text.include) {
                text.draft = Some(draft.clone());
            }
        }
        Record { object: self.object().clone(), transport: self.transport.clone(), before: self.before.clone(), after }
    }
}

impl<'a> Transaction<'a> {
    pub fn new(bench: &'a Workbench, job: Job, options: Options) -> Self {
        Self {
            rules: Rules { bench, job, options, is_repair: false },
            items: Vec::new(),
            writing: Locks::new(&bench.sap),
            deleting: Locks::new(&bench.sap),
            borrowed: None,
            pen: None,
            findings: None,
            messages: None,
            notes: Vec::new(),
            leftovers: Vec::new(),
        }
    }

    pub async fn run(mut self, title: &str, steps: Vec<Step>) -> Result<Report> {
        let outcome = self.attempt(Some(title), steps).await;
        if let Err(error) = outcome {
            return Err(self.recover(error).await);
        }
        self.close_entry(Status::Done).await;
        Ok(self.report())
    }

    /// Runs the phases, and gives up the locks whatever happens. Without a title nothing is journalled.
    pub async fn attempt(&mut self, title: Option<&str>, steps: Vec<Step>) -> Result<()> {
        let outcome = self.phases(title, steps).await;
        self.return_borrowed(outcome.as_ref().err());
        for locks in [&mut self.writing, &mut self.deleting] {
            self.leftovers.extend(locks.release().await.err().map(|leftover| leftover.warning()));
        }
        outcome
    }

    async fn phases(&mut self, title: Option<&str>, steps: Vec<Step>) -> Result<()> {
        self.survey(steps).await?;
        self.prepare().await?;
        if self.rules.options.dry_run || !self.items.iter().any(Item::has_work) {
            return Ok(());
        }
        if let Some(title) = title.filter(|_| !self.rules.bench.settings.options.no_journal) {
            self.pen = Some(Pen::begin(self.rules.bench, title, self.rules.options.undoes, self.records()).await?);
        }
        self.rules.go_on()?;
        self.apply().await
    }

    /// A further run on behalf of this one, which cannot be cancelled and has no journal entry of its own.
    pub async fn follow_up(&mut self, steps: Vec<Step>, options: Options, is_repair: bool) -> Result<()> {
        let job = Job { on_progress: self.rules.job.on_progress.clone(), ..Job::default() };
        let mut next = Transaction::new(self.rules.bench, job, Options { skips_syntax_check: true, ..options });
        next.rules.is_repair = is_repair;
        let outcome = next.boxed_attempt(steps).await;
        self.leftovers.append(&mut next.leftovers);
        outcome
    }

    fn boxed_attempt(&mut self, steps: Vec<Step>) -> futures_util::future::BoxFuture<'_, Result<()>> {
        Box::pin(self.attempt(None, steps))
    }

    /// LockObject's lock goes back into its table, unless its object or its session is gone.
    fn return_borrowed(&mut self, error: Option<&Error>) {
        let Some(object) = self.borrowed.take() else { return };
        if error.is_some_and(crate::adt::lock::has_ended) {
            return;
        }
        for locks in [&mut self.writing, &mut self.deleting] {
            if locks.grant(&object).is_some() {
                let locks = std::mem::replace(locks, Locks::new(&self.rules.bench.sap));
                held::keep(self.rules.bench, object.clone(), locks);
            }
        }
    }

    fn records(&self) -> Vec<Record> {
        self.items.iter().filter(|item| item.has_work()).map(Item::record).collect()
    }

    /// The entry already holds the old state, so a failure here loses nothing.
    pub async fn close_entry(&mut self, status: Status) {
        let Some(pen) = &self.pen else { return };
        if let Err(error) = pen.finish(status, self.records()).await {
            self.notes.push(format!("The journal still shows this change as uncertain: {}.", error.message));
        }
    }

    /// How many objects the user would count: a function group and its parts are one.
    pub fn is_set(&self) -> bool {
        let is_part =
            |item: &Item| item.action == Action::Create && item.step.edits.is_empty() && item.object().group.is_some();
        self.items.iter().filter(|item| item.has_work() && !is_part(item)).count() > 1
    }
}
