//! Listing transport requests from the first source that has any.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::adt::cts::TransportRequest;
use crate::adt::cts::organizer::{self, RequestFilter, SearchId};
use crate::adt::cts::tables::{MAX_REQUESTS, RequestTables};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::rfc::language_key;
use crate::workbench::Workbench;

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
