//! Fills an empty system: SAP's own tables, then the demo application or a checkout, and some requests.

mod dictionary;
mod embedded;
mod objects;
mod rows;
mod signature;
mod tree;

use super::Options;
use super::fault::{Fault, Outcome};
use super::state::{Attributes, Db, Object, TARGET};
use super::system::{COLLEAGUE, DEVELOPER};
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::error::{Error, Result};
use tree::Tree;

/// The author of objects that nobody may change.
pub const SAP: &str = "SAP";

pub fn install(db: Db, options: &Options) -> Result<()> {
    let package = PackageName::new(&options.package)?;
    let tree = options.dir.as_deref().map_or_else(|| Ok(Tree::embedded(embedded::DEMO)), Tree::checkout)?;
    fill(db, tree, package.as_str(), options.dir.is_none()).map_err(|fault| match fault.status {
        500 => Error::config(fault.message),
        _ => Error::invalid(fault.message).hint("Correct that, and start the sandbox again."),
    })
}

fn fill(db: Db, tree: Tree, package: &str, is_demo: bool) -> Outcome<()> {
    let created = db.tick()?;
    let root = |name: &str, author: &str| Object {
        id: 0,
        kind: Kind::Package,
        name: name.into(),
        parent: String::new(),
        package: name.into(),
        description: String::new(),
        author: author.into(),
        language: "EN".into(),
        created,
        attributes: Attributes::of_package(name),
    };
    objects::install(db, Tree::embedded(embedded::BASIS), root("SBASIS", SAP))?;
    super::gateway::install(db)?;
    db.insert(Object { description: "Temporary Objects (never transported!)".into(), ..root("$TMP", SAP) })?;
    if is_demo {
        objects::install(db, Tree::embedded(embedded::SHIPPING), root("ZSHIP", DEVELOPER))?;
    }
    objects::install(db, tree, root(package, DEVELOPER))?;
    db.index_words(0..=i64::MAX)?;

    let requests = [(DEVELOPER, "Shipping labels"), (DEVELOPER, "Corrections"), (COLLEAGUE, "Parcel tracking")];
    for (index, (owner, text)) in requests.into_iter().enumerate() {
        let request = db.new_request("K", TARGET, owner, text, created)?;
        db.new_task(&request, owner)?;
        if index == 0 && is_demo {
            db.record(&db.get(Kind::Class, "ZCL_SHIP_LABEL")?, Some(&request.number), owner)?;
        }
    }
    Ok(())
}

/// Puts a file's name before a fault's text.
fn in_file(path: &str) -> impl Fn(Fault) -> Fault {
    move |mut fault| {
        fault.message = format!("{path}: {}", fault.message);
        fault
    }
}
