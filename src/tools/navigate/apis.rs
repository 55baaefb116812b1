//! ListUsedAPIs and GetAPIReleaseState: which of SAP's objects are used, and whether they are released.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::spelling::Spelling;
use crate::adt::api_release::{self, ApiRelease};
use crate::adt::fault;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::store;
use crate::text::count;
use crate::tools::{Call, Effect, Frontend, Output, Page, Tool, TypedTool, Verdict, Window, compact, roots};
use crate::workbench::apis::{self, Api, Published, Scan, State};
use crate::workbench::locate;

const READ: Effect = Effect::of(Operation::Read);
const USUAL_PLACES: usize = 3;
const MAX_FILES: usize = 64;
const WITHOUT_SERVICE: &str = "Give SAP's published lists from github.com/SAP/abap-atc-cr-cv-s4hc as `release_files`.";

pub fn tools() -> [Tool; 2] {
    let description = "Whether one object is released for ABAP Cloud: its contracts and successors.";
    let state = Tool::new("GetAPIReleaseState", description, READ, release_state);
    let state = state.alias("object_url", "object_uri").alias("name", "object_uri");
    [tool().into(), state.route("read", "API_STATE", &["object_uri"])]
}

pub fn tool() -> TypedTool<Input, UsedApis> {
    let description =
        "The SAP objects that packages use, with their release state for ABAP Cloud and their successors.";
    Tool::typed("ListUsedAPIs", description, READ, used_apis).paged().alias("package", "packages").route(
        "analyze",
        "apis",
        &[],
    )
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Names, or masks such as Z*
    pub packages: Vec<String>,
    /// Default true
    pub include_subpackages: Option<bool>,
    /// SAP's published JSON lists. Default: ask the system
    #[serde(default)]
    pub release_files: Vec<String>,
    /// For each object; default 3, and 0 is all
    pub max_places: Option<usize>,
    /// Only so many objects, the most used
    pub top: Option<usize>,
}

#[derive(Serialize)]
pub struct UsedApis {
    /// `system` or `files`.
    pub origin: &'static str,
    pub sources: usize,
    /// The number of objects in each state, of the whole list.
    pub states: BTreeMap<State, usize>,
    pub items: Vec<Api>,
    /// Whether every source was read, and every state is known.
    pub complete: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The notes that say what is lacking.
    #[serde(skip)]
    pub gaps: Vec<String>,
}

async fn used_apis(call: Call, input: Input) -> Result<UsedApis> {
    if input.packages.is_empty() {
        return Err(Error::invalid("no package is named").hint("Give `packages`."));
    }
    let published = published(&call, &input.release_files).await?;
    let subpackages = input.include_subpackages.unwrap_or(true);
    let Scan { mut apis, sources, mut gaps, mut notes } =
        apis::scan(&call.bench, &call.job, input.packages, subpackages).await?;
    match &published {
        Some(lists) => {
            apis.iter_mut().for_each(|api| lists.judge(api));
            let advice =
                "The files have no release states, so no object counts as released. Add an objectReleaseInfo list.";
            notes.extend((!lists.has_release_states()).then(|| advice.into()));
        }
        None if apis::ask_system(&call.bench, &call.job, &mut apis).await? => {}
        None => gaps.push(format!("This system has no service for release states. {WITHOUT_SERVICE}")),
    }
    Api::merge_and_sort(&mut apis);
    let mut states = BTreeMap::new();
    apis.iter().for_each(|api| *states.entry(api.state).or_default() += 1);
    if let Some(unknown) = states.get(&State::Unknown) {
        let advice = if published.is_none() && gaps.is_empty() { WITHOUT_SERVICE } else { "" };
        gaps.insert(0, format!("The state of {} is unknown. {advice}", count(*unknown, "object")).trim_end().into());
    }
    if let Some(top) = input.top.filter(|top| (1..apis.len()).contains(top)) {
        notes.push(format!("Only the {top} most used of {} are listed.", count(apis.len(), "object")));
        apis.sort_by_key(|api| std::cmp::Reverse(api.uses));
        apis.truncate(top);
    }
    if let places @ 1.. = input.max_places.unwrap_or(USUAL_PLACES) {
        apis.iter_mut().for_each(|api| api.places.truncate(places));
    }
    let complete = gaps.is_empty();
    notes.splice(..0, gaps.iter().map(|gap| format!("INCOMPLETE: {gap}")));
    notes.push("Names that are put together at run time cannot be seen.".into());
    let origin = if published.is_some() { "files" } else { "system" };
    Ok(UsedApis { origin, sources, states, items: apis, complete, notes, gaps })
}

async fn published(call: &Call, files: &[String]) -> Result<Option<Published>> {
    if files.is_empty() {
        return Ok(None);
    }
    if call.frontend == Frontend::Http {
        return Err(Error::refused("over HTTP, vsp reads no files of the server")
            .hint("Leave out `release_files`, so that the system is asked."));
    }
    if files.len() > MAX_FILES {
        return Err(Error::limit(format!("more than {MAX_FILES} lists are named")).hint("Name those of one release."));
    }
    let paths = files.iter().map(|file| roots::resolve(call, file)).collect::<Result<Vec<_>>>()?;
    store::blocking(move || {
        let mut published = Published::default();
        paths.iter().try_for_each(|path| published.add_file(path))?;
        Ok(Some(published))
    })
    .await
}

impl UsedApis {
    pub fn summary(&self) -> String {
        let states: Vec<_> = self.states.iter().map(|(state, number)| format!("{number} {}", state.label())).collect();
        let objects = count(self.states.values().sum(), "SAP object");
        let states = if states.is_empty() { String::new() } else { format!(": {}", states.join(", ")) };
        format!("{objects} in {}{states}.", count(self.sources, "source"))
    }
}

/// The state, with the classification, or with the reason why it is unknown.
pub fn describe(api: &Api) -> String {
    let details: Vec<_> = api.classification.iter().chain(&api.reason).map(String::as_str).collect();
    let state = api.state.label();
    if details.is_empty() { state.into() } else { format!("{state} ({})", details.join(", ")) }
}

fn row(api: &Api) -> String {
    let (object, successors) = (format!("{} {}", api.r#type, api.name), api.successors.join(", "));
    let places: Vec<_> = api.places.iter().map(|place| place.label(&place.file)).collect();
    compact::row([object, describe(api), api.uses.to_string(), successors, places.join(" ")])
}

impl Output for UsedApis {
    fn text(&self) -> String {
        let heading =
            (!self.items.is_empty()).then(|| compact::row(["object", "state", "uses", "successors", "places"]));
        compact::joined([self.summary()].into_iter().chain(heading).chain(self.items.iter().map(row)))
    }

    fn verdict(&self) -> Verdict {
        match self.states.keys().all(|state| *state == State::Released) {
            _ if !self.complete => Verdict::Incomplete,
            true => Verdict::Done,
            false => Verdict::No,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.items("items", &mut self.items)
    }
}

#[derive(Deserialize, JsonSchema)]
struct StateInput {
    /// URL, or "CLAS CL_A"
    object_uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReleaseState {
    released_for_cloud: bool,
    #[serde(flatten)]
    release: ApiRelease,
}

async fn release_state(call: Call, input: StateInput) -> Result<ReleaseState> {
    let spelling = Spelling::in_url_parameter(&input.object_uri)?;
    spelling.refuse_method("GetAPIReleaseState")?;
    let object = locate::document(&call.bench, &spelling).await?.object;
    let release = api_release::read(&call.bench.sap, &object.uri()).await.map_err(|error| {
        let hint = "ListUsedAPIs can take the states from SAP's published lists.";
        if fault::is_missing_service(&error) { error.hint(hint) } else { error }
    })?;
    Ok(ReleaseState { released_for_cloud: release.is_released_for_cloud(), release })
}

impl Output for ReleaseState {
    fn text(&self) -> String {
        let ApiRelease { name, r#type, contracts } = &self.release;
        let not = if self.released_for_cloud { "" } else { "not " };
        let mut lines = vec![format!("{type:.4} {name} is {not}released for ABAP Cloud.")];
        for contract in contracts {
            let uses =
                [(contract.use_in_cloud_development, ", cloud"), (contract.use_in_key_user_apps, ", key user apps")];
            let uses: String = uses.into_iter().filter(|(is_set, _)| *is_set).map(|(_, words)| words).collect();
            let successors: String = contract.successors.iter().map(|next| format!(", successor {next}")).collect();
            lines.push(format!("{} {}{uses}{successors}", contract.contract, contract.state));
        }
        lines.join("\n")
    }
}
