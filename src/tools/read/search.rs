//! SearchObject: objects by name.

use futures_util::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::{Item, List, object_line};
use crate::abap::kind::Kind;
use crate::abap::name::matches_mask;
use crate::adt::search::{self, Reference};
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Items, Tool, TypedTool, Verdict, compact};
use crate::workbench::tree::{self, Scope};

const DEFAULT_RESULTS: usize = 100;
const MAX_RESULTS: usize = 5000;
const MAX_MASK_LENGTH: usize = 200;
const PACKAGES_AT_ONCE: usize = 8;

pub fn tool() -> TypedTool<Input, List<Hit>> {
    let description = "Find objects by name. To search inside source, use GrepPackages.";
    Tool::typed("SearchObject", description, Effect::of(Operation::Search), search_object)
        .focused()
        .paged()
        .alias("type", "object_type")
        .alias("pattern", "query")
        .route("search", "", &["query"])
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Input {
    /// Such as ZCL_*ORDER*
    pub query: String,
    /// Default 100
    #[serde(rename = "maxResults")]
    pub max_results: Option<usize>,
    /// Such as CLAS
    pub object_type: Option<String>,
    /// Names or masks of the only packages to look in, with those below them.
    #[serde(skip)]
    pub packages: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Hit {
    #[serde(rename = "URI")]
    pub uri: String,
    pub r#type: String,
    pub name: String,
    pub package_name: String,
    pub description: String,
}

impl Item for Hit {
    fn compact(hits: &[Self]) -> String {
        if hits.is_empty() {
            return "No object. A * in the mask stands for any text.".into();
        }
        compact::joined(hits.iter().map(|it| object_line(&it.r#type, &it.name, &[&it.package_name, &it.description])))
    }
}

async fn search_object(call: Call, input: Input) -> Result<List<Hit>> {
    let mask = input.query.trim();
    if mask.is_empty() || mask.len() > MAX_MASK_LENGTH {
        return Err(Error::invalid(format!("the mask must have 1 to {MAX_MASK_LENGTH} characters"))
            .hint("Use one such as ZCL_*ORDER*."));
    }
    let adt_type = input.object_type.as_deref().map(adt_type).transpose()?;
    let asked = input.max_results.filter(|max| *max > 0).unwrap_or(DEFAULT_RESULTS);
    let max = asked.min(MAX_RESULTS);
    // SAP cannot filter for a group's includes, so they are picked from a full page.
    let page = if adt_type.as_deref() == Some(Kind::GroupInclude.spec().adt_type) { MAX_RESULTS } else { max };
    let (mut found, is_full) = find(&call, input.packages, mask, adt_type.as_deref(), page).await?;
    // SAP's filter also lets related types through.
    let is_of =
        |found: &str, wanted: &str| found == wanted || found.split('/').next() == Some(wanted.trim_end_matches('/'));
    found.retain(|hit| adt_type.as_ref().is_none_or(|wanted| is_of(&hit.adt_type, wanted)));
    let has_more = is_full || found.len() > max;
    let hits = found.into_iter().take(max).map(|hit| Hit {
        uri: hit.uri,
        r#type: hit.adt_type,
        name: hit.name,
        package_name: hit.package,
        description: hit.description,
    });
    let mut result = Items::new(hits.collect());
    if asked > max {
        result.notes.push(format!("maxResults was lowered to the limit of {MAX_RESULTS}."));
    }
    if has_more {
        result.notes.push(format!("There are more than {max} hits: narrow the mask, or raise maxResults (--max)."));
    } else if result.items.is_empty() {
        result.verdict = Verdict::No;
    }
    Ok(List(result))
}

/// The hits, and whether SAP may have more.
async fn find(
    call: &Call,
    packages: Vec<String>,
    mask: &str,
    adt_type: Option<&str>,
    page: usize,
) -> Result<(Vec<Reference>, bool)> {
    let sap = &call.bench.sap;
    if packages.is_empty() {
        let found = search::search(sap, mask, adt_type, page + 1).await?;
        let is_full = found.len() > page;
        return Ok((found, is_full));
    }
    let packages = tree::packages(&call.bench, Scope { kinds: Vec::new(), ..Scope::code(packages) }).await?;
    let in_one = |package: tree::Package| async move {
        let is_for_packages = adt_type == Some(Kind::Package.spec().adt_type);
        // SAP would list the packages of the whole system.
        let (mask, page) = match is_for_packages {
            true if !matches_mask(mask, package.name.as_str()) => return Ok((Vec::new(), false)),
            true => (package.name.as_str(), 1),
            false => (mask, page),
        };
        let found = search::search_in(sap, Some(&package.name), mask, adt_type, page + 1).await?;
        let is_full = found.len() > page;
        Ok::<_, Error>((found, is_full))
    };
    let mut pages = stream::iter(packages).map(in_one).buffered(PACKAGES_AT_ONCE).boxed();
    let mut found = Vec::new();
    while let Some((hits, is_full)) = pages.try_next().await? {
        found.extend(hits);
        if is_full || found.len() > page {
            return Ok((found, true));
        }
    }
    Ok((found, false))
}

/// Search also knows types that vsp cannot read, such as TRAN or VIEW/DV.
fn adt_type(text: &str) -> Result<String> {
    let is_sap_type = text.split('/').next().is_some_and(|code| code.len() == 4) && text.len() <= 8;
    match text.parse::<Kind>() {
        Ok(kind) => Ok(kind.spec().adt_type.into()),
        Err(_) if is_sap_type => Ok(text.to_ascii_uppercase()),
        Err(error) => Err(error),
    }
}
