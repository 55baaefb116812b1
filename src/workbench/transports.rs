//! Listing transport requests from the first source that has any, and releasing one with its tasks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Workbench;
use super::job::Job;
use crate::abap::name::TransportNumber;
use crate::adt::cts::change::{self, ReleaseMode};
use crate::adt::cts::organizer::{self, RequestFilter, SearchId};
use crate::adt::cts::tables::{MAX_REQUESTS, RequestTables};
use crate::adt::cts::{self, RequestStatus, TransportRequest};
use crate::error::{Code, Error, LeftInSap, Result};
use crate::policy::{Operation, Permit, RequestRelease};
use crate::rfc::language_key;

const MAX_SAVED_SEARCHES: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Auto,
    Params,
    Config,
    Sql,
}

impl Source {
    fn describe(self) -> &'static str {
        match self {
            Self::Auto | Self::Params => "params (the organizer tree)",
            Self::Config => "config (the saved search)",
            Self::Sql => "sql (E070 and E07T)",
        }
    }
}

pub struct Wanted {
    pub filter: RequestFilter,
    pub source: Source,
    pub search: Option<SearchId>,
    /// With tasks and objects.
    pub contents: bool,
}

#[derive(Default)]
pub struct Found {
    pub source: Source,
    pub search: Option<SearchId>,
    pub requests: Vec<TransportRequest>,
    pub notes: Vec<String>,
}

pub async fn logon_user(bench: &Workbench) -> Result<String> {
    let user = super::user::name(bench).await?.map(|user| user.to_uppercase());
    user.ok_or_else(|| Error::config("this system does not tell who is logged on").hint("Name the user with SAP_USER."))
}

/// A source that fails is a note as long as another one answers.
pub async fn list(bench: &Workbench, wanted: &Wanted) -> Result<Found> {
    let (mut notes, mut empty, mut first_error) = (Vec::new(), None, None);
    let sources = match wanted.source {
        Source::Auto if wanted.filter.user == "*" => {
            notes.push("Only sql (E070 and E07T) can list all users.".to_owned());
            vec![Source::Sql]
        }
        Source::Auto => vec![Source::Params, Source::Config, Source::Sql],
        source => vec![source],
    };
    for source in &sources {
        match ask(bench, wanted, *source).await {
            Ok(found) if !found.requests.is_empty() || sources.len() == 1 => {
                notes.extend(found.notes);
                return Ok(Found { notes, ..found });
            }
            Ok(found) => {
                notes.push(format!("Source {} has no requests.", source.describe()));
                empty.get_or_insert(found);
            }
            Err(error) if matches!(error.code, Code::LogonFailed | Code::Network | Code::Timeout) => return Err(error),
            Err(error) => {
                notes.push(format!("Source {} failed: {}", source.describe(), error.message));
                first_error.get_or_insert(error);
            }
        }
    }
    match empty {
        Some(found) => Ok(Found { notes, ..found }),
        None => Err(first_error.unwrap_or_else(|| Error::internal("no source was asked")).detail("notes", notes)),
    }
}

async fn ask(bench: &Workbench, wanted: &Wanted, source: Source) -> Result<Found> {
    let (sap, filter) = (&bench.sap, &wanted.filter);
    let mut found = Found { source, ..Found::default() };
    match source {
        Source::Auto | Source::Params => found.requests = organizer::by_filter(sap, filter).await?,
        Source::Config => {
            let search = match &wanted.search {
                Some(search) => search.clone(),
                None => saved_search(bench, wanted, &mut found.notes).await?,
            };
            found.requests = organizer::by_search(sap, &search, filter.targets).await?;
            found.search = Some(search);
            found.notes.push("The saved search decides the user and the filters.".into());
        }
        Source::Sql => {
            bench.policy.allows(Operation::Query)?;
            let mut tables = RequestTables { sap, is_cut: false };
            let language = language_key(&bench.system.language).unwrap_or("E");
            found.requests = tables.requests(filter, language, wanted.contents).await?;
            found.notes.extend(tables.is_cut.then(|| {
                format!("The list is cut: it holds at most the newest {MAX_REQUESTS} requests. Narrow the filters.")
            }));
        }
    }
    if wanted.source != Source::Config {
        found.requests.retain(|request| filter.admits(request));
    }
    Ok(found)
}

/// As a fallback, another user's search would answer another question.
async fn saved_search(bench: &Workbench, wanted: &Wanted, notes: &mut Vec<String>) -> Result<SearchId> {
    let user = &wanted.filter.user;
    let mut other = None;
    for search in organizer::saved_searches(&bench.sap).await?.into_iter().take(MAX_SAVED_SEARCHES) {
        let owner = organizer::user_of(&bench.sap, &search).await?;
        if owner == *user {
            return Ok(search);
        }
        other.get_or_insert((search, owner));
    }
    let (search, owner) = other.filter(|_| wanted.source == Source::Config).ok_or_else(|| {
        Error::not_found(format!("no saved search is for user {user}")).hint("Use the source auto, params or sql.")
    })?;
    notes.push(format!("No saved search is for user {user}; this one is for {owner}."));
    Ok(search)
}

/// Releases a task, or a request after the logon user's tasks in it. Gives the numbers that it released.
pub async fn release(
    bench: &Workbench,
    job: &Job,
    permit: &Permit<RequestRelease>,
    how: ReleaseMode,
) -> Result<Vec<TransportNumber>> {
    let RequestRelease(number) = permit.subject();
    let steps = job.unless_cancelled(release_steps(bench, number)).await?;
    let mut released = Vec::new();
    for step in steps {
        let outcome = if job.cancel.is_cancelled() {
            Err(Error::cancelled())
        } else {
            release_one(bench, &permit.for_task(step.clone()), how).await
        };
        if let Err(mut error) = outcome {
            if !released.is_empty() {
                let tasks: Vec<_> = released.iter().map(TransportNumber::as_str).collect();
                error.message += &format!(" (already released by this call: {})", tasks.join(", "));
                error = error.leaving(LeftInSap::Part);
            }
            return Err(error.detail("released", released));
        }
        released.push(step);
    }
    Ok(released)
}

async fn release_steps(bench: &Workbench, number: &TransportNumber) -> Result<Vec<TransportNumber>> {
    let request = cts::read(&bench.sap, number).await?;
    let Some(open) = request.find(number.as_str()).filter(|found| found.bucket == RequestStatus::Modifiable) else {
        return Ok(Vec::new());
    };
    // SAP cannot release an empty task, and drops it with its request.
    let tasks: Vec<_> =
        open.tasks.iter().filter(|task| task.bucket == RequestStatus::Modifiable && !task.objects.is_empty()).collect();
    if !tasks.is_empty() {
        let user = logon_user(bench).await?;
        if let Some(task) = tasks.iter().find(|task| task.owner != user) {
            return Err(Error::new(
                Code::Locked,
                format!("{number} holds the open task {} of {}", task.number, task.owner),
            )
            .hint("Nothing was released. Ask them to release it, or release that task by its own number."));
        }
    }
    let numbers: Vec<_> = tasks.iter().map(|task| TransportNumber::new(&task.number)).collect::<Result<_>>()?;
    Ok(numbers.into_iter().chain([number.clone()]).collect())
}

/// SAP's report can be wrong both ways, and can be lost. The status, read again, decides.
async fn release_one(bench: &Workbench, permit: &Permit<RequestRelease>, how: ReleaseMode) -> Result<()> {
    let RequestRelease(number) = permit.subject();
    let report = change::release(&bench.sap, permit, how).await;
    let is_released = |request: TransportRequest| {
        request.find(number.as_str()).is_some_and(|it| it.bucket == RequestStatus::Released)
    };
    let uncertain = |cause: &str| {
        Error::new(Code::OutcomeUncertain, format!("whether {number} is released is unknown: {cause}"))
            .hint("Look at it with GetTransport (`vsp transport get`) before you try again.")
    };
    match (cts::read(&bench.sap, number).await.map(is_released), report) {
        (Ok(true), _) => Ok(()),
        (Ok(false), Ok(report)) if report.is_released => {
            Err(uncertain("SAP reports success, but still shows it as modifiable"))
        }
        (Ok(false), Ok(report)) => {
            Err(Error::sap(format!("SAP did not release {number}. {}", report.messages.join(" ")).trim_end())
                .hint("Remove the cause, and release it again."))
        }
        (_, Err(error)) if is_unanswered(&error) => Err(uncertain(&error.message)),
        (_, Err(error)) => Err(error),
        (Err(error), Ok(_)) => Err(uncertain(&error.message)),
    }
}

/// Whether SAP may have carried out a request although it failed here.
pub fn is_unanswered(error: &Error) -> bool {
    matches!(error.code, Code::Network | Code::Timeout | Code::OutcomeUncertain) && error.may_have_been_done()
}
