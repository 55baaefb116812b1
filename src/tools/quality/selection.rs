//! What a test or check run is about: one object, package trees, or the objects of a request.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::abap::kind::Kind;
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::adt::check;
use crate::error::{Code, Error, Result};
use crate::tools::Call;
use crate::workbench::transports::contents::{Contents, gap};
use crate::workbench::tree::{self, Package, Scope};
use crate::workbench::{locate, places};

#[derive(Deserialize, JsonSchema)]
pub struct Selection {
    /// URL, or "CLAS ZCL_A"
    pub object_url: Option<String>,
    /// Or these names or masks
    #[serde(default)]
    pub packages: Vec<String>,
    /// Default true
    pub include_subpackages: Option<bool>,
    /// Or this request
    pub transport: Option<TransportNumber>,
}

pub enum Selected {
    Object(Object),
    Packages(Vec<Package>),
    Request(RequestObjects),
}

pub struct RequestObjects {
    pub objects: BTreeSet<Object>,
    /// Entries that vsp has no object for.
    pub unknown: Vec<String>,
    pub unread: Vec<String>,
}

impl Selected {
    pub fn objects(&self) -> Vec<Object> {
        match self {
            Self::Object(object) => vec![object.clone()],
            Self::Packages(packages) => packages.iter().flat_map(|package| package.objects.clone()).collect(),
            Self::Request(request) => request.objects.iter().cloned().collect(),
        }
    }

    /// Why the selection may lack objects.
    pub fn gaps(&self) -> Vec<String> {
        let Self::Request(request) = self else { return Vec::new() };
        request.unread.iter().map(|gap| format!("Left out, since it could not be read: {gap}")).collect()
    }
}

impl Selection {
    /// Packages and requests come with their objects of these kinds. For a request, none means all.
    pub async fn resolve(&self, call: &Call, kinds: &[Kind]) -> Result<Selected> {
        let packages = match (&self.object_url, self.packages.is_empty(), &self.transport) {
            (None, true, Some(number)) => return of_request(call, number, kinds).await.map(Selected::Request),
            (None, false, None) => self.packages.clone(),
            (Some(url), true, None) => match places::named(&call.bench, url).await?.object {
                Object { kind: Kind::Package, name, .. } => vec![name.to_string()],
                object => return Ok(Selected::Object(compiled_unit(call, object).await?)),
            },
            _ => {
                return Err(Error::invalid("name either an object or packages, or a request")
                    .hint("Give `object_url` or `packages`, or else `transport`."));
            }
        };
        let scope = Scope {
            is_whole: false,
            packages,
            subpackages: self.include_subpackages.unwrap_or(true),
            kinds: kinds.into(),
        };
        Ok(Selected::Packages(tree::packages(&call.bench, scope).await?))
    }
}

/// A package in a request stands only for itself, so it is left out.
async fn of_request(call: &Call, number: &TransportNumber, kinds: &[Kind]) -> Result<RequestObjects> {
    let Contents { mut items, unknown, mut unread, .. } = Contents::read(&call.bench.batched(), number).await?;
    items.retain(|item| !item.object.kind.is_package());
    let units = join_all(items.iter().map(|item| with_main_program(call, item.object.owner_or_self()))).await;
    let mut objects = BTreeSet::new();
    for (item, unit) in items.iter().zip(units) {
        match unit {
            Ok(unit) => objects.extend(Some(unit).filter(|unit| kinds.is_empty() || kinds.contains(&unit.kind))),
            Err(error) => unread.push(gap(&item.object, &error)),
        }
    }
    Ok(RequestObjects { objects, unknown, unread })
}

/// SAP tests and checks whole programs: a module's group, an include's main program.
async fn compiled_unit(call: &Call, mut object: Object) -> Result<Object> {
    if matches!(object.kind, Kind::Program | Kind::Include | Kind::Table) || object.kind.is_in_group() {
        object = locate::existing(&call.bench, &object).await?.0;
    }
    with_main_program(call, object).await
}

async fn with_main_program(call: &Call, mut object: Object) -> Result<Object> {
    if let Some(program) = check::main_program(&call.bench.sap, &object).await? {
        object = Object::from_url(&program)?;
    }
    Ok(object.container().unwrap_or(object))
}

/// SAP answers only when the run has ended.
pub fn with_timeout_hint(error: Error) -> Error {
    match error.code {
        Code::Timeout => {
            error.hint("A large run takes longer than one request may: raise --call-timeout, or select less.")
        }
        _ => error,
    }
}
