//! The public signatures of what a source uses, so that a reader need not open each of them.

use futures_util::future::join_all;

use super::{Workbench, locate};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::uses::{self, Role, Used};
use crate::adt::source::{self, Version};
use crate::error::{Optional, Result};

const DEFAULT_DEPENDENCIES: usize = 20;
const MAX_DEPENDENCIES: usize = 100;

/// Text to put after the source of `owner`. It names everything that it leaves out.
pub async fn of(
    bench: &Workbench,
    owner: &ObjectName,
    source: &str,
    max: Option<usize>,
    max_bytes: Option<usize>,
) -> String {
    let mut used = uses::used_names(source);
    used.retain(|used| used.name != owner.as_str());
    let max = max.filter(|max| *max > 0).unwrap_or(DEFAULT_DEPENDENCIES).min(MAX_DEPENDENCIES);
    let beyond: Vec<_> = used.split_off(max.min(used.len())).into_iter().map(|used| used.name).collect();
    let bench = &bench.batched();
    let read = |used: Used| async move { (signature(bench, &used).await, used.name) };
    let mut text = "* === Context, not part of the source: the public signatures of what it uses ===\n".to_owned();
    let (mut absent, mut too_long) = (Vec::new(), Vec::new());
    for (found, name) in join_all(used.into_iter().map(read)).await {
        match found {
            Ok(Some(section)) if max_bytes.is_some_and(|room| text.len() + section.len() > room) => too_long.push(name),
            Ok(Some(section)) => text += &section,
            Ok(None) => absent.push(name),
            Err(error) => text += &format!("* --- {name} could not be read: {}\n", error.message.replace('\n', " ")),
        }
    }
    let reasons = [
        ("No global class, interface or function module".to_owned(), absent),
        ("Left out for their length".to_owned(), too_long),
        (format!("Left out beyond max_deps={max}"), beyond),
    ];
    for (reason, names) in reasons.into_iter().filter(|(_, names)| !names.is_empty()) {
        text += &format!("* --- {reason}: {}\n", names.join(", "));
    }
    text
}

async fn signature(bench: &Workbench, used: &Used) -> Result<Option<String>> {
    let kinds: &[Kind] = match used.role {
        Role::Function => &[Kind::FunctionModule],
        Role::Interface => &[Kind::Interface],
        Role::Superclass | Role::Exception => &[Kind::Class],
        // The naming convention only decides what is tried first.
        Role::Type if used.name.contains("IF_") => &[Kind::Interface, Kind::Class],
        Role::Type => &[Kind::Class, Kind::Interface],
    };
    for kind in kinds {
        let Some(object) = locate::object(bench, *kind, ObjectName::new(&used.name)?, None).await.optional()? else {
            continue;
        };
        if let Some(source) = source::read(&bench.sap, &object.main(), Version::Active).await.optional()? {
            return Ok(uses::public_signature(&source.text).map(|signature| format!("* --- {object}\n{signature}")));
        }
    }
    Ok(None)
}
