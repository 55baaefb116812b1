//! The source of tables, structures and appends. It is stored in the current dialect, whichever the release speaks.

use roxmltree::Node;

use super::call::Call;
use crate::abap::kind::Kind;
use crate::sandbox::constants::SAP;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::Lookup;
use crate::sandbox::{ddl, syntax};

/// Each spelling, and that of release 7.50.
const STRUCTURE: (&str, &str) = ("define structure", "define type");
const CATEGORY: (&str, &str) = ("@AbapCatalog.enhancement.category", "@AbapCatalog.enhancementCategory");
const NOT_EXTENSIBLE: &str = "#NOT_EXTENSIBLE";

pub fn shell(object: &Object) -> String {
    let (name, label) = (object.name.to_lowercase(), object.description.replace('\'', "''"));
    let definition = match object.parent.to_lowercase().as_str() {
        "" if object.kind == Kind::Table => format!(
            "@AbapCatalog.tableCategory : #TRANSPARENT\n@AbapCatalog.deliveryClass : #A\n\
             @AbapCatalog.dataMaintenance : #RESTRICTED\ndefine table {name} {{\n\n  key client : abap.clnt;\n\n}}"
        ),
        "" => format!("define structure {name} {{\n\n}}"),
        base => format!("extend type {base} with {name} {{\n\n}}"),
    };
    format!("@EndUserText.label : '{label}'\n{} : {NOT_EXTENSIBLE}\n{definition}", CATEGORY.0)
}

/// What a new structure is to be an append of. Empty for a plain one.
pub fn base(call: &Call, root: Node) -> Outcome<String> {
    let property = root.all("adtProperty").find(|property| property.core("key") == "base_structure");
    let Some(name) = property.map(|property| property.text().unwrap_or_default().trim().to_uppercase()) else {
        return Ok(String::new());
    };
    let base = call.db.structured(&name)?;
    let is_saps = base.as_ref().is_some_and(|base| base.author == SAP);
    let problem = match base.map(|base| call.db.active_text(&base, MAIN)).transpose()?.flatten() {
        None if name.is_empty() || call.db.is_customers(&name)? => "has no active version",
        Some(text) if is_saps || ddl::enhancement_category(&text).as_deref() == Some(NOT_EXTENSIBLE) => {
            "cannot be enhanced"
        }
        _ => return Ok(name),
    };
    Err(Fault::new(400, "ExceptionResourceCreationFailure", format!("The table or structure {name} {problem}")))
}

/// Release 7.50 shows a table as a structure, too.
pub fn in_old_dialect(text: &str) -> String {
    let text = text.replacen(STRUCTURE.0, STRUCTURE.1, 1).replacen("define table", STRUCTURE.1, 1);
    text.replacen(CATEGORY.0, CATEGORY.1, 1).replacen("dataMaintenance : #RESTRICTED", "dataMaintenance : #LIMITED", 1)
}

/// The text to store for one that was sent.
pub fn accepted(call: &Call, object: &Object, mut text: String) -> Outcome<String> {
    if call.system.release.is_old() {
        if (object.parent.is_empty() && !text.contains(STRUCTURE.1)) || text.contains(CATEGORY.0) {
            return Err(Fault::new(405, "ExceptionResourceSaveFailure", "Can't save due to errors in source"));
        }
        text = text.replacen(STRUCTURE.1, STRUCTURE.0, 1);
        call.db.turn_into_structure(object)?;
    }
    let text = text.replacen(CATEGORY.1, CATEGORY.0, 1);
    if ddl::enhancement_category(&text).is_none() || syntax::check(call.db, object, MAIN, &text)?.error.is_some() {
        let text = "Can't save due to errors in source; execute check for details";
        return Err(Fault::new(400, "ExceptionResourceScanDuringSaveFailure", text));
    }
    Ok(text)
}
