//! The refactoring "Change Package": its preview and its execution.
//!
//! Neither compares the old package that the caller names, and the preview refuses little: SAP is not known to do more.

use roxmltree::Node;

use super::call::{Call, Reply};
use super::locking::require_changeable;
use super::packages;
use crate::abap::kind::Kind;
use crate::sandbox::address::uri;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::Object;
use crate::sandbox::xml::{self, Lookup, Xml};

const RELATION: &str = "http://www.sap.com/adt/relations/refactoring/changepackage";
const GENERIC: &str = "adt/refactoring/genericrefactoring";

struct Asked<'a> {
    object: Object,
    package: String,
    request: &'a str,
}

pub fn step(call: &Call) -> Outcome<Reply> {
    let document = call.document()?;
    let asked = match (call.required("step")?.as_str(), call.parameter("rel").as_deref()) {
        ("preview", Some(RELATION)) => {
            read(call, xml::root(&document, "adt/refactoring/changepackagerefactoring", "changePackageRefactoring")?)?
        }
        ("execute", None) => {
            let asked = read(call, xml::root(&document, GENERIC, "genericRefactoring")?)?;
            execute(call, &asked)?;
            asked
        }
        _ => return Err(Fault::unavailable("Any refactoring but a change of package")),
    };
    call.reply("application/xml", &describe(&asked))
}

fn read<'a>(call: &Call, root: Node<'a, '_>) -> Outcome<Asked<'a>> {
    let delta = root.first("changePackageDelta");
    let delta = delta.ok_or_else(|| Fault::unavailable("Any refactoring but a change of package"))?;
    let object = call.db.main_object(&call.object(&call.mapped(root.value("adtObjectUri"))?)?)?;
    if object.kind == Kind::Package {
        return Err(Fault::unavailable("Moving a package"));
    }
    Ok(Asked { object, package: delta.value("newPackage").to_uppercase(), request: root.value("transport") })
}

fn execute(call: &Call, Asked { object, package, request }: &Asked) -> Outcome<()> {
    require_changeable(call, object)?;
    let package = packages::for_objects(call, package)?.name;
    if call.system.release.is_cloud() && call.db.is_local(&package)? && !call.db.is_local(&object.package)? {
        return Err(Fault::no_access("No authorization for changing the package"));
    }
    for part in call.db.members(object)?.into_iter().chain([object.clone()]) {
        call.db.require_unlocked(&part, &call.system.process)?;
        call.db.update(&Object { package: package.clone(), ..part })?;
    }
    let request = Some(*request).filter(|number| !number.is_empty());
    call.db.record(&Object { package, ..object.clone() }, request, call.caller.user).map(drop)
}

fn describe(Asked { object, package, request }: &Asked) -> Xml {
    let affected = Xml::new("generic:affectedObject")
        .with_core()
        .attr("adtcore:uri", uri(object))
        .attr("adtcore:type", object.adt_type())
        .attr("adtcore:name", &object.name)
        .attr("adtcore:packageName", &object.package)
        .leaf("generic:userContent", "")
        .child(Xml::new("generic:changePackageDelta").leaf("generic:newPackage", package));
    Xml::new("generic:genericRefactoring")
        .namespace("generic", GENERIC)
        .leaf("generic:title", "Change Package")
        .leaf("generic:adtObjectUri", uri(object))
        .child(affected.within("generic:affectedObjects"))
        .leaf("generic:transport", request)
        .leaf("generic:ignoreSyntaxErrorsAllowed", "false")
        .leaf("generic:ignoreSyntaxErrors", "false")
        .leaf("generic:userContent", "")
}
