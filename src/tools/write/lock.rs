//! LockObject and UnlockObject, and the tools that save a draft under such a lock.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WriteOptions;
use super::source::writing;
use crate::abap::document::DocumentKey;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, TransportNumber};
use crate::abap::object::{Document, Object};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Frontend, Output, Tool};
use crate::workbench::change::{Options, Report, Step, Verb, held};

/// What SAP's own editor puts into a new test include.
const EMPTY_TESTS: &str = "*\"* use this source file for your ABAP unit test classes\n";

pub fn tools() -> Vec<Tool> {
    let (locking, updating) = (Effect::of(Operation::Lock), Effect::of(Operation::Update));
    let locks = "Lock an object until UnlockObject, vsp's end or ten idle minutes (by default). Other tools lock by themselves.";
    vec![
        Tool::new("LockObject", locks, locking, lock).local().route("edit", "LOCK", &["object_url"]),
        Tool::new("UnlockObject", "Release LockObject's lock.", locking, unlock).local().route(
            "edit",
            "UNLOCK",
            &["object_url"],
        ),
        Tool::new("UpdateSource", "Save a source as a draft, unchecked. Activate publishes it.", updating, update)
            .route("edit", "UPDATE_SOURCE", &["object_url"]),
        Tool::new("UpdateClassInclude", "Save a class include as a draft, unchecked.", updating, update_include).route(
            "edit",
            "CLAS_INCLUDE",
            &["class_name"],
        ),
        Tool::new("CreateTestInclude", "Give a class an empty test include, as a draft.", updating, create_tests)
            .route("create", "CLAS_TEST_INCLUDE", &["class_name"]),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
enum AccessMode {
    Modify,
}

#[derive(Deserialize, JsonSchema)]
struct LockInput {
    object_url: String,
    #[serde(rename = "access_mode")]
    _access_mode: Option<AccessMode>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Locked {
    lock_handle: String,
    corr_nr: String,
    corr_user: String,
    corr_text: String,
    is_local: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl Output for Locked {
    fn notes(&self) -> &[String] {
        &self.notes
    }
}

async fn lock(call: Call, input: LockInput) -> Result<Locked> {
    let grant = held::acquire(&call.bench, &call.job, &Object::from_url(&input.object_url)?).await?;
    Ok(Locked {
        lock_handle: grant.handle,
        corr_nr: grant.request.as_ref().map_or("", TransportNumber::as_str).into(),
        corr_user: grant.request_owner,
        corr_text: grant.request_text,
        is_local: grant.is_local,
        notes: (call.frontend == Frontend::Terminal)
            .then(|| "The lock ends with this command.".into())
            .into_iter()
            .collect(),
    })
}

#[derive(Deserialize, JsonSchema)]
struct UnlockInput {
    object_url: String,
    lock_handle: Option<String>,
}

#[derive(Serialize)]
struct Unlocked {
    success: bool,
    message: String,
}

impl Output for Unlocked {
    fn text(&self) -> String {
        self.message.clone()
    }
}

async fn unlock(call: Call, input: UnlockInput) -> Result<Unlocked> {
    let object = Object::from_url(&input.object_url)?;
    let message = match held::release(&call.bench, &object, input.lock_handle.as_deref()).await? {
        true => format!("{object} is unlocked."),
        false => format!("This vsp holds no lock on {object}."),
    };
    Ok(Unlocked { success: true, message })
}

#[derive(Deserialize, JsonSchema)]
struct DraftOptions {
    /// From LockObject; may be left out
    lock_handle: Option<String>,
    #[serde(flatten)]
    write_options: WriteOptions,
}

impl From<DraftOptions> for Options {
    fn from(DraftOptions { lock_handle, write_options }: DraftOptions) -> Self {
        let skips_syntax_check = !write_options.dry_run;
        Self { stays_inactive: true, joins_lock: true, lock_handle, skips_syntax_check, ..write_options.into() }
    }
}

#[derive(Deserialize, JsonSchema)]
struct UpdateInput {
    object_url: String,
    source: String,
    #[serde(flatten)]
    draft_options: DraftOptions,
}

async fn update(call: Call, input: UpdateInput) -> Result<Report> {
    let step = writing(Verb::Update, Document::from_url(&input.object_url)?, input.source)?;
    super::run(&call, "UpdateSource", vec![step], input.draft_options).await
}

#[derive(Deserialize, JsonSchema)]
struct IncludeInput {
    class_name: ObjectName,
    /// main, definitions, implementations, macros or testclasses
    include_type: String,
    source: String,
    #[serde(flatten)]
    draft_options: DraftOptions,
}

async fn update_include(call: Call, input: IncludeInput) -> Result<Report> {
    let document = Object::new(Kind::Class, input.class_name).document(input.include_type.parse()?);
    super::run(&call, "UpdateClassInclude", vec![writing(Verb::Update, document, input.source)?], input.draft_options)
        .await
}

#[derive(Deserialize, JsonSchema)]
struct TestsInput {
    class_name: ObjectName,
    #[serde(flatten)]
    draft_options: DraftOptions,
}

async fn create_tests(call: Call, input: TestsInput) -> Result<Report> {
    let unless_present = |old: &str| Ok(if old.trim().is_empty() { EMPTY_TESTS } else { old }.into());
    let step = Step::new(Verb::Update, Object::new(Kind::Class, input.class_name));
    let step = step.rewrite(DocumentKey::TestClasses, unless_present);
    super::run(&call, "CreateTestInclude", vec![step], input.draft_options).await
}
