//! ListTransports and GetUserTransports: one listing, as rows or with its contents.

use jiff::ToSpan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::READ;
use super::request::describe;
use crate::abap::name::TransportNumber;
use crate::adt::cts::organizer::{RequestFilter, SearchId};
use crate::adt::cts::{RequestStatus, TransportRequest};
use crate::error::{Error, Result};
use crate::text::{count, excerpt};
use crate::tools::output::Json;
use crate::tools::{Call, Output, Page, Tool, TypedTool, Window, compact, dates};
use crate::workbench::transports;
use crate::workbench::transports::listing::{self, Found, Source, Wanted};

const RELEASED_DAYS: i64 = 14;
/// In the order of a listing.
const TYPES: [(&str, &str); 3] = [("K", "Workbench"), ("W", "Customizing"), ("T", "Transport of copies")];

pub fn tools() -> [Tool; 2] {
    [rows_tool().into(), contents_tool().into()]
}

pub fn rows_tool() -> TypedTool<RowsInput, Listing> {
    let description = "List transport requests that are open, or released within 14 days.";
    Tool::typed("ListTransports", description, READ, |call, input: RowsInput| {
        list(call, input.user, input.options, false)
    })
    .focused()
    .paged()
    .alias("user_name", "user")
    .route("system", "list_transports", &["user"])
}

pub fn contents_tool() -> TypedTool<ContentsInput, Listing> {
    let description = "List a user's transport requests with their tasks and objects.";
    Tool::typed("GetUserTransports", description, READ, |call, input: ContentsInput| {
        list(call, input.user_name, input.options, true)
    })
    .unlisted_in_focused_mode()
    .paged()
    .alias("user", "user_name")
    .route("system", "get_user_transports", &["user_name"])
}

#[derive(Deserialize, JsonSchema)]
pub struct RowsInput {
    /// Default: you; * is everyone
    pub user: Option<String>,
    #[serde(flatten)]
    pub options: ListOptions,
}

#[derive(Deserialize, JsonSchema)]
pub struct ContentsInput {
    /// Default: you; * is everyone
    pub user_name: Option<String>,
    #[serde(flatten)]
    pub options: ListOptions,
}

#[derive(Deserialize, JsonSchema)]
pub struct ListOptions {
    /// K workbench, W customizing, T copies
    pub request_type: Option<String>,
    /// D modifiable, R released
    pub request_status: Option<String>,
    /// YYYYMMDD
    pub released_from: Option<String>,
    pub released_to: Option<String>,
    pub targets: Option<bool>,
    pub source: Option<Source>,
    pub config_uri: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config_uri: Option<String>,
    pub query: RequestFilter,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub transports: Vec<TransportRequest>,
    #[serde(skip)]
    has_contents: bool,
}

async fn list(call: Call, user: Option<String>, options: ListOptions, contents: bool) -> Result<Listing> {
    let user = match user {
        Some(user) => user.trim().to_uppercase(),
        None => transports::logon_user(&call.bench).await?,
    };
    let wanted = options.into_wanted(user, contents)?;
    let Found { source, search, mut requests, mut notes } = listing::list(&call.bench, &wanted).await?;
    let all = requests.len();
    let policy = &call.bench.policy;
    requests.retain(|request| {
        TransportNumber::new(&request.number).is_ok_and(|number| policy.allows_transport(&number).is_ok())
    });
    if requests.len() < all {
        notes.push(format!("--allowed-transports hides {}.", count(all - requests.len(), "request")));
    }
    let rank =
        |request: &TransportRequest| (TYPES.iter().position(|(letter, _)| *letter == request.r#type), request.bucket);
    requests.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| b.number.cmp(&a.number)));
    for request in requests.iter_mut().filter(|_| !contents) {
        (request.tasks, request.objects) = Default::default();
    }
    let config_uri = search.as_ref().map(SearchId::uri);
    Ok(Listing { source, config_uri, query: wanted.filter, notes, transports: requests, has_contents: contents })
}

impl ListOptions {
    fn into_wanted(self, user: String, contents: bool) -> Result<Wanted> {
        let search = self.config_uri.as_deref().map(SearchId::from_uri).transpose()?;
        let source = match (self.source.unwrap_or_default(), &search) {
            (Source::Auto | Source::Config, Some(_)) => Source::Config,
            (_, Some(_)) => return Err(Error::invalid("`config_uri` goes only with the source config")),
            (source, None) => source,
        };
        if user.is_empty() || user.chars().count() > 12 || (user.contains('*') && user != "*") {
            return Err(Error::invalid(format!("{:?} is not a user name", excerpt(&user, 40)))
                .hint("Name one user, or * for all."));
        }
        if user == "*" && matches!(source, Source::Params | Source::Config) {
            return Err(Error::invalid("only the source sql can list all users").hint("Use the source auto or sql."));
        }
        let (from, to) = dates::range(("released_from", self.released_from), ("released_to", self.released_to))?;
        let filter = RequestFilter {
            user,
            request_type: letters("request_type", self.request_type, "KWT")?,
            request_status: letters("request_status", self.request_status, "DR")?,
            targets: self.targets.unwrap_or(true),
            released_from: from.unwrap_or_else(|| to.unwrap_or_else(dates::today).saturating_sub(RELEASED_DAYS.days())),
            // The system's day can be ahead of ours.
            released_to: to.unwrap_or_else(|| dates::today().saturating_add(1.day())),
        };
        Ok(Wanted { filter, source, search, contents })
    }
}

fn letters(parameter: &str, given: Option<String>, all: &str) -> Result<String> {
    let given = given.map_or(all.into(), |text| text.to_uppercase().replace([',', ' '], ""));
    if given.is_empty() || !given.chars().all(|letter| all.contains(letter)) {
        return Err(Error::invalid(format!("`{parameter}` takes letters out of {all}, not {:?}", excerpt(&given, 20))));
    }
    Ok(all.chars().filter(|letter| given.contains(*letter)).collect())
}

impl Listing {
    pub fn prose(&self) -> String {
        let source = self.source.json();
        let mut text = format!("Transports of {} (source: {})\n", self.query.user, source.as_str().unwrap_or_default());
        for group in self.transports.chunk_by(|a, b| a.r#type == b.r#type && a.bucket == b.bucket) {
            let TransportRequest { r#type: letter, bucket, .. } = &group[0];
            let kind = TYPES.iter().find(|(known, _)| known == letter).map_or(letter.as_str(), |(_, word)| word);
            text +=
                &format!("\n{kind}, {}:\n", if *bucket == RequestStatus::Released { "released" } else { "modifiable" });
            text.extend(group.iter().map(describe));
        }
        if self.transports.is_empty() { text + "There are none.\n" } else { text }
    }
}

impl Output for Listing {
    fn text(&self) -> String {
        if self.has_contents { self.prose() } else { self.json().to_string() }
    }

    fn compact(&self) -> String {
        match self.has_contents || self.transports.is_empty() {
            true => self.prose(),
            false => compact::without(self.transports.json(), &["status"]),
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.items("transports", &mut self.transports)
    }
}
