//! Naming the subpackages that a search leaves out.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::future::try_join_all;
use tokio_util::task::AbortOnDropHandle;

use crate::abap::kind::PACKAGE_TYPE;
use crate::abap::name::PackageName;
use crate::adt::package;
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::Call;
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// Each costs a request.
const MAX_PACKAGES_TO_LOOK_BELOW: usize = 10;
const MAX_NAMED: usize = 5;

/// They are listed while the sources are read, so the search does not wait for them.
pub struct Subpackages {
    job: Job,
    task: Option<AbortOnDropHandle<Result<BTreeSet<String>>>>,
}

impl Subpackages {
    /// A mask among the packages rules it out.
    pub fn look_up(call: &Call, packages: &[String]) -> Self {
        let packages: Option<Vec<_>> = packages.iter().map(|name| PackageName::new(name.trim()).ok()).collect();
        let packages = packages.filter(|all| (1..=MAX_PACKAGES_TO_LOOK_BELOW).contains(&all.len()));
        let task = packages.map(|packages| tokio::spawn(below(call.bench.clone(), packages)));
        Self { job: call.job.clone(), task: task.map(AbortOnDropHandle::new) }
    }

    /// `None` if they are not known.
    pub async fn names(self) -> Option<BTreeSet<String>> {
        let task = self.task?;
        self.job.unless_cancelled(async { task.await.map_err(Error::internal)? }).await.ok()
    }
}

pub fn describe(names: Option<&BTreeSet<String>>) -> String {
    let which = match names {
        Some(names) if names.is_empty() => return String::new(),
        Some(names) => {
            let some: Vec<_> = names.iter().take(MAX_NAMED).map(String::as_str).collect();
            let more = if some.len() < names.len() { ", …" } else { "" };
            format!("{} ({}{more})", count(names.len(), "subpackage"), some.join(", "))
        }
        None => "any subpackages".into(),
    };
    format!(" Not searched: {which}; `include_subpackages` adds them.")
}

async fn below(bench: Arc<Workbench>, packages: Vec<PackageName>) -> Result<BTreeSet<String>> {
    let listings: Vec<_> = packages.iter().map(|name| package::contents(&bench.sap, name)).collect();
    let entries = try_join_all(listings).await?.into_iter().flatten();
    let names = entries.filter(|entry| entry.adt_type == PACKAGE_TYPE).map(|entry| entry.name);
    Ok(names.filter(|name| packages.iter().all(|named| named.as_str() != name)).collect())
}
