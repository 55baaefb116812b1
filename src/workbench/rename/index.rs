//! What SAP's where-used lists say, as long as they are whole and vsp can change what they name.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::try_join_all;

use crate::abap::kind::{Content, Create, Kind};
use crate::abap::object::{Document, Object};
use crate::adt::usages::{self, Usage, UsingObject};
use crate::error::{Error, Result};
use crate::text::{count, indented_list};
use crate::workbench::Workbench;
use crate::workbench::change::MAX_OBJECTS;

#[derive(Default)]
pub(super) struct Index {
    /// Those that use what is renamed.
    pub users: BTreeSet<Object>,
    /// Those that use its class or interface.
    pub users_of_types: BTreeSet<Object>,
    pub lines: BTreeMap<Document, Vec<Usage>>,
    /// Users that SAP gave no lines for, in some part.
    pub without_lines: BTreeSet<Object>,
}

pub(super) fn incomplete(reason: impl std::fmt::Display) -> Error {
    Error::refused(format!("the list of uses may be incomplete, so nothing was renamed: {reason}"))
}

async fn whole_list(bench: &Workbench, uri: &str) -> Result<Vec<UsingObject>> {
    let found = usages::find(&bench.sap, uri).await.map_err(|error| error.context("nothing was renamed"))?;
    if found.is_cut() {
        return Err(incomplete(format!("SAP counts {}, but lists fewer", count(found.total, "user")))
            .hint("Rename it in Eclipse."));
    }
    if found.users.len() > MAX_OBJECTS {
        let users = count(found.users.len(), "object");
        return Err(Error::limit(format!("{users} use it, and a change takes at most {MAX_OBJECTS}"))
            .hint("Add the new name beside the old one, and change its users package by package."));
    }
    Ok(found.users)
}

/// The objects of a user's rows: a function group stands for the modules and includes that are listed.
fn objects_of(user: &UsingObject) -> impl Iterator<Item = Option<Object>> {
    user.usages.iter().map(|usage| Some(usage.place.document.as_ref()?.object.clone()))
}

fn can_be_changed(kind: Kind) -> bool {
    kind.has_documents() && kind.spec().create != Create::ReadOnly && kind.spec().content != Content::Text
}

impl Index {
    /// `uris` are those of an object, or of the places that declare a member.
    pub async fn add_uses(&mut self, bench: &Workbench, uris: &[String]) -> Result<()> {
        let lists = try_join_all(uris.iter().map(|uri| whole_list(bench, uri)).collect::<Vec<_>>()).await?;
        let (mut parts, mut others) = (Vec::new(), BTreeSet::new());
        for user in lists.iter().flatten() {
            for (usage, object) in user.usages.iter().zip(objects_of(user)) {
                match object.filter(|object| can_be_changed(object.kind)) {
                    Some(object) => {
                        parts.extend((object.kind.spec().content == Content::Abap).then(|| (usage, object.clone())));
                        self.users.insert(object);
                    }
                    // What uses it only through another object does not hold its name.
                    None if !user.usage_information.is_empty() && !user.usage_information.contains("gradeDirect") => {}
                    None => drop(others.insert(format!("{} {}", user.r#type, user.name))),
                }
            }
        }
        if !others.is_empty() {
            let message = format!(
                "nothing was renamed, because vsp cannot change all that uses it:{}",
                indented_list(others.iter().cloned())
            );
            return Err(Error::not_supported(message)
                .hint("Remove those uses first, or rename it in Eclipse or SAP GUI.")
                .detail("users", others));
        }
        self.add_lines(bench, parts).await
    }

    async fn add_lines(&mut self, bench: &Workbench, parts: Vec<(&Usage, Object)>) -> Result<()> {
        let identifiers: Vec<_> = parts.iter().map(|(part, _)| &*part.identifier).filter(|it| !it.is_empty()).collect();
        let requests = identifiers.chunks(usages::PARTS_PER_REQUEST).map(|some| usages::lines(&bench.sap, some));
        let replies = try_join_all(requests.collect::<Vec<_>>()).await;
        let replies = replies.map_err(|error| error.context("nothing was renamed"))?;
        let found: BTreeMap<_, _> = replies.into_iter().flatten().collect();
        for (part, object) in parts {
            let lines = found.get(&part.identifier).map_or(&[][..], Vec::as_slice);
            if lines.is_empty() || lines.iter().any(|line| line.place.document.is_none()) {
                self.without_lines.insert(object);
            }
            for (line, document) in lines.iter().filter_map(|line| Some((line, line.place.document.clone()?))) {
                self.users.insert(document.object.clone());
                self.lines.entry(document).or_default().push(line.clone());
            }
        }
        Ok(())
    }

    /// Gives the ABAP objects that use these classes or interfaces.
    pub async fn add_users_of_types(&mut self, bench: &Workbench, types: &[Object]) -> Result<Vec<Object>> {
        let uris: Vec<_> = types.iter().map(Object::uri).collect();
        let lists = try_join_all(uris.iter().map(|uri| whole_list(bench, uri)).collect::<Vec<_>>()).await?;
        let objects = lists.iter().flatten().flat_map(objects_of).flatten();
        let in_abap: Vec<_> = objects.filter(|object| object.kind.spec().content == Content::Abap).collect();
        self.users_of_types.extend(in_abap.iter().cloned());
        Ok(in_abap)
    }

    pub fn lists(&self, object: &Object) -> bool {
        self.users.contains(object) || self.users_of_types.contains(object)
    }
}
