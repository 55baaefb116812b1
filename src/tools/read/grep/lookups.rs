//! What a search of packages asks SAP beside it, in order to tell what its result stands for.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::future::try_join_all;
use tokio_util::task::AbortOnDropHandle;

use crate::abap::kind::PACKAGE_TYPE;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::adt::inactive::{self, Inactive};
use crate::adt::package;
use crate::error::{Error, Result};
use crate::tools::Call;
use crate::workbench::job::Job;
use crate::workbench::{Workbench, draft_notes};

/// Each costs a request.
const MAX_PACKAGES_TO_LOOK_BELOW: usize = 10;

type Task<T> = AbortOnDropHandle<Result<T>>;

/// They run while the sources are read, so the search does not wait for them.
pub struct Lookups {
    job: Job,
    drafts: Task<Vec<Inactive>>,
    subpackages: Option<Task<BTreeSet<String>>>,
}

impl Lookups {
    /// `look_below` are the packages whose subpackages are to be named. A mask among them rules that out.
    pub fn start(call: &Call, look_below: &[String]) -> Self {
        let bench = call.bench.clone();
        let drafts = tokio::spawn(async move { inactive::list(&bench.sap).await });
        let packages: Option<Vec<_>> = look_below.iter().map(|name| PackageName::new(name.trim()).ok()).collect();
        let packages = packages.filter(|all| (1..=MAX_PACKAGES_TO_LOOK_BELOW).contains(&all.len()));
        let subpackages = packages.map(|packages| tokio::spawn(below(call.bench.clone(), packages)));
        Self {
            job: call.job.clone(),
            drafts: AbortOnDropHandle::new(drafts),
            subpackages: subpackages.map(AbortOnDropHandle::new),
        }
    }

    /// `None` if they are not known.
    pub async fn subpackages(&mut self) -> Option<BTreeSet<String>> {
        ended(&self.job, self.subpackages.take()?).await.ok()
    }

    /// Which of the objects with matches were searched as drafts.
    pub async fn draft_note(self, objects: &BTreeSet<Object>) -> Option<String> {
        if objects.is_empty() {
            return None;
        }
        match ended(&self.job, self.drafts).await {
            Ok(inactive) => draft_notes::of_own(&inactive, objects),
            Err(error) => Some(format!("Whether any match is in a draft of yours is unknown: {}", error.message)),
        }
    }
}

async fn ended<T>(job: &Job, task: Task<T>) -> Result<T> {
    job.unless_cancelled(async { task.await.map_err(Error::internal)? }).await
}

async fn below(bench: Arc<Workbench>, packages: Vec<PackageName>) -> Result<BTreeSet<String>> {
    let listings: Vec<_> = packages.iter().map(|name| package::contents(&bench.sap, name)).collect();
    let entries = try_join_all(listings).await?.into_iter().flatten();
    let names = entries.filter(|entry| entry.adt_type == PACKAGE_TYPE).map(|entry| entry.name);
    Ok(names.filter(|name| packages.iter().all(|named| named.as_str() != name)).collect())
}
