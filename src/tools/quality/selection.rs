//! What a test or check run is about: one object, or package trees.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::adt::check;
use crate::error::{Code, Error, Result};
use crate::tools::Call;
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
}

pub enum Selected {
    Object(Object),
    Packages(Vec<Package>),
}

impl Selected {
    pub fn objects(&self) -> Vec<Object> {
        match self {
            Self::Object(object) => vec![object.clone()],
            Self::Packages(packages) => packages.iter().flat_map(|package| package.objects.clone()).collect(),
        }
    }
}

impl Selection {
    /// Packages come with their objects of these kinds.
    pub async fn resolve(&self, call: &Call, kinds: &[Kind]) -> Result<Selected> {
        let packages = match (&self.object_url, self.packages.is_empty()) {
            (None, false) => self.packages.clone(),
            (Some(url), true) => match places::named(&call.bench, url).await?.object {
                Object { kind: Kind::Package, name, .. } => vec![name.to_string()],
                object => return Ok(Selected::Object(compiled_unit(call, object).await?)),
            },
            _ => {
                return Err(
                    Error::invalid("name either an object or packages").hint("Give `object_url` or `packages`.")
                );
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

/// SAP tests and checks whole programs: a module's group, an include's main program.
async fn compiled_unit(call: &Call, mut object: Object) -> Result<Object> {
    if matches!(object.kind, Kind::Program | Kind::Include | Kind::Table) || object.kind.is_in_group() {
        object = locate::existing(&call.bench, &object).await?.0;
    }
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
