//! GrepObjects and GrepPackages: lines of source that match a pattern.

mod report;
mod scan;
mod subpackages;

use futures_util::StreamExt;
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::mpsc;

pub use self::report::{GrepReport, Hits};
use self::scan::Scan;
use self::subpackages::Subpackages;
use crate::abap::kind::{KINDS, Kind, KindSpec};
use crate::abap::object::Document;
use crate::adt::source::Version;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::text::count;
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::tree::{self, Found, Scope, Sources};
use crate::workbench::{dictionary_tables, draft_notes, grep};

const SEARCH: Effect = Effect::of(Operation::Search);
const GO_DEFAULT_RESULTS: usize = 100;

pub fn tools() -> [Tool; 4] {
    let objects = "Find lines by regex in objects, with their includes and modules.";
    [
        as_grep(Tool::new("GrepObjects", objects, SEARCH, grep_objects)).focused(),
        packages_tool().into(),
        as_grep(Tool::new("GrepObject", "GrepObjects for one object.", SEARCH, grep_object)),
        as_grep(Tool::new("GrepPackage", "GrepPackages for one package.", SEARCH, grep_package)),
    ]
}

pub fn packages_tool() -> TypedTool<PackagesInput, GrepReport> {
    let description =
        "Find lines by regex in the code of packages; in dictionary and messages if named in object_types.";
    as_grep(Tool::typed("GrepPackages", description, SEARCH, grep_packages)).focused()
}

fn as_grep<H>(tool: Tool<H>) -> Tool<H> {
    tool.paged().handles_cancellation().route("grep", "", &[])
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Query {
    /// Per line; no look-around
    pub pattern: String,
    #[serde(default)]
    pub case_insensitive: bool,
    pub context_lines: Option<usize>,
    /// Most lines
    pub max_matches: Option<usize>,
    /// Takes the hits as they come, in place of the result. Closing it ends the search.
    #[serde(skip)]
    pub sink: Option<mpsc::Sender<Hits>>,
    #[serde(skip)]
    pub whole_words: bool,
    /// The lines of context before and after a match, in place of `context_lines`.
    #[serde(skip)]
    pub context_sides: Option<[usize; 2]>,
    /// Saves parsing the sources with matches, for a caller that does not show their procedures.
    #[serde(skip)]
    pub omits_enclosing: bool,
}

impl Query {
    pub fn regex(&self, ignore_case: bool) -> Result<Regex> {
        let compile = if self.whole_words { grep::compile_whole_words } else { grep::compile };
        compile(&self.pattern, ignore_case)
    }
}

#[derive(Deserialize, JsonSchema)]
struct ObjectsInput {
    /// URLs, or "CLAS ZCL_A"
    object_urls: Vec<String>,
    #[serde(flatten)]
    query: Query,
    /// Most sources
    max_results: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct ObjectInput {
    object_url: String,
    #[serde(flatten)]
    query: Query,
    /// Most sources
    max_results: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PackageOptions {
    /// Default false
    pub include_subpackages: Option<bool>,
    /// Such as CLAS
    #[serde(default)]
    pub object_types: Vec<String>,
    /// Most sources; 0 is all
    pub max_results: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PackagesInput {
    /// Names, or masks such as Z*
    pub packages: Vec<String>,
    #[serde(flatten)]
    pub query: Query,
    #[serde(flatten)]
    pub options: PackageOptions,
}

#[derive(Deserialize, JsonSchema)]
struct PackageInput {
    package_name: String,
    #[serde(flatten)]
    query: Query,
    #[serde(flatten)]
    options: PackageOptions,
}

async fn grep_object(call: Call, ObjectInput { object_url, query, max_results }: ObjectInput) -> Result<GrepReport> {
    grep_objects(call, ObjectsInput { object_urls: vec![object_url], query, max_results }).await
}

async fn grep_package(
    call: Call,
    PackageInput { package_name, query, mut options }: PackageInput,
) -> Result<GrepReport> {
    options.max_results.get_or_insert(GO_DEFAULT_RESULTS);
    grep_packages(call, PackagesInput { packages: vec![package_name], query, options }).await
}

async fn grep_objects(call: Call, input: ObjectsInput) -> Result<GrepReport> {
    let mut scan = Scan::new(&call, &input.query, input.max_results)?;
    let parts = input.object_urls.iter().map(|url| Document::from_url(url)).collect::<Result<Vec<_>>>()?;
    if parts.is_empty() {
        return Err(Error::invalid("`object_urls` is empty").hint("Name an object, or use GrepPackages."));
    }
    parts.iter().try_for_each(|document| with_source(document.object.kind).map(drop))?;
    let (mut reads, mut drafts) = (tree::of_documents(&call.bench, parts, Version::Latest), Vec::new());
    while !scan.is_over() {
        match call.job.unless_cancelled(async { reads.next().await.transpose() }).await {
            Ok(Some(Ok((document, source)))) => {
                if scan.search(&document, None, &source.text).await && draft_notes::is_evident(&document, &source) {
                    drafts.push(document);
                }
            }
            Ok(Some(Err(gap))) => scan.skip(gap),
            Ok(None) => break,
            Err(error) => scan.abandon(error)?,
        }
    }
    drop(reads);
    let mut report = scan.finish("")?;
    report.notes.extend(about_drafts(&call, &drafts).await);
    Ok(report)
}

async fn grep_packages(call: Call, input: PackagesInput) -> Result<GrepReport> {
    let PackagesInput { packages, query, options } = input;
    let mut scan = Scan::new(&call, &query, options.max_results)?;
    let subpackages = options.include_subpackages.unwrap_or_default();
    let mut scope = Scope { subpackages, ..Scope::code(packages) };
    // A caller who has turned subpackages off needs no list of them.
    let look_below = if options.include_subpackages.is_none() { scope.packages.clone() } else { Vec::new() };
    let searchable = |kind| if dictionary_tables::is_only_way(kind) { Ok(kind) } else { with_source(kind) };
    let named = options.object_types.iter().map(|text| searchable(text.parse()?)).collect::<Result<Vec<_>>>()?;
    // ENHO stands for both kinds of enhancement.
    let is_named = |spec: &KindSpec| {
        named
            .iter()
            .any(|kind| *kind == spec.kind || (*kind, spec.kind) == (Kind::BadiImplementation, Kind::SourcePlugIn))
    };
    let wanted =
        KINDS.iter().filter(|spec| if named.is_empty() { spec.kind.is_searched_by_default() } else { is_named(spec) });
    scope.kinds = wanted.map(|spec| spec.kind).collect();
    let mut sources = Sources::for_searching(&call.bench, scope, &call.job);
    let (mut packages, mut unserved) = (Vec::new(), Vec::new());
    let (mut below, mut drafts) = (None, Vec::new());
    while !scan.is_over() {
        match sources.next().await {
            Ok(Some(Found::Package(package))) => {
                // No sooner, since the first request logs on alone, and all others would wait for it.
                below.get_or_insert_with(|| Subpackages::look_up(&call, &look_below));
                packages.push(package.name);
            }
            Ok(Some(Found::Text(text))) => {
                if scan.search(&text.document, Some(text.package), &text.text).await && text.is_draft {
                    drafts.push(text.document);
                }
            }
            Ok(Some(Found::Gap(gap))) if gap.is_unserved() && named.is_empty() => {
                unserved.push(gap.into_error().message)
            }
            Ok(Some(Found::Gap(gap))) => scan.skip(gap),
            Ok(Some(Found::Screens(_))) => {}
            Ok(None) => break,
            Err(error) => scan.abandon(error)?,
        }
    }
    let kinds = named.iter().map(Kind::to_string).collect::<Vec<_>>().join(", ");
    let kinds = if kinds.is_empty() { "code" } else { &kinds };
    let mut report = scan.finish(&format!(" ({kinds} of {})", count(packages.len(), "package")))?;
    report.packages = packages;
    report.complete &= unserved.is_empty();
    report.notes.extend(unserved.iter().map(|gap| format!("Not searched: {gap}.")).chain(sources.notes()));
    drop(sources);
    report.notes.extend(about_drafts(&call, &drafts).await);
    if options.include_subpackages == Some(false) {
        report.message += " Subpackages were not asked for.";
    } else if !subpackages {
        let below = match below {
            Some(below) => below.names().await,
            None => None,
        };
        report.message += &subpackages::describe(below.as_ref());
        report.unsearched_subpackages = below.into_iter().flatten().collect();
    }
    if named.is_empty() && report.total_matches == 0 {
        report.message += " Dictionary and messages are searched only if named in `object_types`.";
    }
    Ok(report)
}

async fn about_drafts(call: &Call, drafts: &[Document]) -> Vec<String> {
    call.job.unless_cancelled(async { Ok(draft_notes::of_all(&call.bench, drafts).await) }).await.unwrap_or_default()
}

fn with_source(kind: Kind) -> Result<Kind> {
    if kind.has_documents() && !kind.is_package() {
        return Ok(kind);
    }
    Err(Error::invalid(format!("a {kind} has no source to search"))
        .hint("Grep searches the kinds that vsp can write, and source plug-ins. For a package, or for VIEW, SHLP and TRAN, use GrepPackages."))
}
