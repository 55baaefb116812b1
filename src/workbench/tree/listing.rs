//! Walking packages, level by level.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use futures_util::future::join_all;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};

use super::directory::{self, Entries, PACKAGES_AT_ONCE};
use super::table_queries::TableQueries;
use super::{Gap, Package, Scope, detached};
use crate::abap::kind::{Kind, PACKAGE_TYPE};
use crate::abap::name::{ObjectName, PackageName, matches_mask};
use crate::abap::object::Object;
use crate::adt::{package, search};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::workbench::Workbench;

/// The most that SAP's search is known to return.
const MAX_PACKAGES_PER_MASK: usize = 5000;
/// SAP lists this beside its data definition.
const CDS_ENTITY: &str = "STOB";

pub struct Listing {
    pub package: Package,
    pub gaps: Vec<Gap>,
}

pub fn walk(
    bench: Arc<Workbench>,
    scope: Arc<Scope>,
    queries: Option<Arc<TableQueries>>,
) -> BoxStream<'static, Result<Listing>> {
    // TADIR cannot tell tables from structures.
    let queries = queries.filter(|_| scope.kinds.iter().all(|kind| kind.is_searched_by_default()));
    let started = detached(PackageWalk::start(bench, scope, queries));
    // Each step starts the next one, so listing goes on while its result is read.
    let steps = |walk: PackageWalk| {
        stream::try_unfold(Some(detached(walk.step())), |step| async {
            let Some(step) = step else { return Ok(None) };
            let (listings, walk) = step.await?;
            let next = (!walk.waiting.is_empty()).then(|| detached(walk.step()));
            Ok::<_, Error>(Some((stream::iter(listings).map(Ok), next)))
        })
    };
    stream::once(started).map_ok(steps).try_flatten().try_flatten().boxed()
}

struct PackageWalk {
    bench: Arc<Workbench>,
    scope: Arc<Scope>,
    queries: Option<Arc<TableQueries>>,
    waiting: VecDeque<Package>,
    seen: HashSet<PackageName>,
    /// What the tables have told of packages that are still to come.
    queried: HashMap<PackageName, Option<Entries>>,
}

impl PackageWalk {
    async fn start(bench: Arc<Workbench>, scope: Arc<Scope>, queries: Option<Arc<TableQueries>>) -> Result<Self> {
        if scope.packages.is_empty() {
            return Err(Error::invalid("no package was named").hint("Name one, or a mask such as Z*."));
        }
        let mut roots = BTreeSet::new();
        for found in join_all(scope.packages.iter().map(|mask| expand(&bench, mask.trim()))).await {
            roots.extend(found?);
        }
        let (waiting, seen, queried) = Default::default();
        let mut walk = Self { bench, scope, queries, waiting, seen, queried };
        walk.enqueue(roots, None);
        Ok(walk)
    }

    fn enqueue(&mut self, names: BTreeSet<PackageName>, parent: Option<&PackageName>) {
        for name in names.into_iter().filter(|name| self.seen.insert(name.clone())) {
            self.waiting.push_back(Package { name, parent: parent.cloned(), objects: Vec::new(), others: Vec::new() });
        }
    }

    async fn step(mut self) -> Result<(Vec<Listing>, Self)> {
        let batch: Vec<_> = self.waiting.drain(..self.waiting.len().min(PACKAGES_AT_ONCE)).collect();
        let names: Vec<_> = batch.iter().map(|package| package.name.clone()).collect();
        if let Some(queries) = &self.queries {
            let unknown: Vec<_> = names.iter().filter(|name| !self.queried.contains_key(name)).cloned().collect();
            self.queried.extend(directory::entries(queries, &unknown, &self.scope).await);
        }
        let queried: Vec<_> = names.iter().map(|name| self.queried.remove(name).flatten()).collect();
        let contents = join_all(names.iter().zip(queried).map(|(name, known)| entries(&self.bench, name, known))).await;
        let mut listings = Vec::new();
        for (package, entries) in batch.into_iter().zip(contents) {
            listings.push(match entries {
                Ok(entries) => self.split_entries(package, entries),
                Err(error) if self.is_named(&package.name) => return Err(error),
                Err(error) => Listing { gaps: vec![Gap::new(Object::package(&package.name), error)], package },
            });
        }
        Ok((listings, self))
    }

    fn is_named(&self, package: &PackageName) -> bool {
        self.scope.packages.iter().any(|name| name.trim().eq_ignore_ascii_case(package.as_str()))
    }

    fn split_entries(&mut self, package: Package, entries: Entries) -> Listing {
        let mut listing = Listing { package, gaps: Vec::new() };
        let mut children = BTreeSet::new();
        for (adt_type, name) in entries {
            let taken = match Kind::from_adt_type(&adt_type) {
                Some(kind) if kind.is_package() && self.scope.subpackages => {
                    PackageName::new(&name).map(|name| children.extend([name]))
                }
                Some(kind) if kind.is_package() || kind.is_in_group() || kind.spec().owner.is_some() => Ok(()),
                Some(kind) if self.scope.lists(kind) => {
                    ObjectName::new(&name).map(|name| listing.package.objects.push(Object::new(kind, name)))
                }
                _ if self.scope.is_whole && !adt_type.starts_with(CDS_ENTITY) => {
                    listing.package.others.push(format!("{adt_type:.4} {}", excerpt(&name, 70)));
                    Ok(())
                }
                _ => Ok(()),
            };
            listing.gaps.extend(taken.err().map(|error| Gap::new(format!("{adt_type} {}", excerpt(&name, 70)), error)));
        }
        listing.package.objects.sort();
        self.enqueue(children, Some(&listing.package.name));
        listing
    }
}

async fn entries(bench: &Workbench, package: &PackageName, known: Option<Entries>) -> Result<Entries> {
    if let Some(entries) = known {
        return Ok(entries);
    }
    let contents = package::contents(&bench.sap, package).await?;
    Ok(contents.into_iter().map(|entry| (entry.adt_type, entry.name)).collect())
}

async fn expand(bench: &Workbench, mask: &str) -> Result<Vec<PackageName>> {
    if !mask.contains('*') {
        return Ok(vec![PackageName::new(mask)?]);
    }
    let shown = excerpt(mask, 40);
    let hits = search::search(&bench.sap, &mask.to_uppercase(), Some(PACKAGE_TYPE), MAX_PACKAGES_PER_MASK).await?;
    if hits.len() >= MAX_PACKAGES_PER_MASK {
        return Err(Error::limit(format!("{shown} matches {MAX_PACKAGES_PER_MASK} packages or more"))
            .hint("Use narrower masks, or name the top packages."));
    }
    let packages = hits.iter().filter(|hit| hit.adt_type == PACKAGE_TYPE && matches_mask(mask, &hit.name));
    let names: Vec<_> = packages.map(|hit| PackageName::new(&hit.name)).collect::<Result<_>>()?;
    if names.is_empty() {
        return Err(Error::not_found(format!("no package matches {shown}"))
            .hint("Check the mask. Local packages start with $, which a shell keeps only in single quotes."));
    }
    Ok(names)
}
