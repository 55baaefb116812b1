//! What SAP puts into a new object.

use roxmltree::Node;

use super::attributes::SIMPLE_TRANSFORMATION;
use super::call::Call;
use super::{group_includes, names, table_source};
use crate::abap::kind::{Content, Kind};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{CLASS_INCLUDES, MAIN, Object, Source, as_stored, namespaced};
use crate::sandbox::{json_kinds, xml_kinds};

const SIMPLE_SHELL: &str = r#"<?sap.transform simple?>
<tt:transform xmlns:tt="http://www.sap.com/transformation-templates">
<tt:template/>
</tt:transform>"#;
const XSLT_SHELL: &str = r#"<xsl:transform version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"/>
</xsl:transform>"#;

/// `root` is that of the request which creates it.
pub fn add(call: &Call, object: &Object, root: Node, request: &str) -> Outcome<()> {
    let save = |object: &Object, include, text: &str| save_draft(call, object, include, text, request);
    let name = object.name.to_lowercase();
    match object.kind {
        Kind::Package => Ok(()),
        Kind::Class => CLASS_INCLUDES.into_iter().chain([MAIN]).try_for_each(|include| save(object, include, "")),
        Kind::Program => save(object, MAIN, &format!("REPORT {name}.")),
        Kind::Interface => save(object, MAIN, &format!("INTERFACE {name} PUBLIC.\nENDINTERFACE.")),
        Kind::TypeGroup => save(object, MAIN, &format!("TYPE-POOL {name}.")),
        Kind::Table | Kind::Structure => save(object, MAIN, &table_source::shell(object)),
        Kind::TableIndex => save(object, MAIN, &format!("{:#}", json_kinds::index(object, false, false, &[]))),
        Kind::Transformation => {
            let is_simple = object.attributes.subtype.as_deref() == Some(SIMPLE_TRANSFORMATION);
            save(object, MAIN, if is_simple { SIMPLE_SHELL } else { XSLT_SHELL })
        }
        Kind::FunctionModule => {
            save(object, MAIN, &format!("FUNCTION {name}.\n\nENDFUNCTION."))?;
            call.db.list_modules(&call.db.main_object(object)?, object.created)
        }
        Kind::GroupInclude => save(object, MAIN, "").and_then(|()| group_includes::add_line(call, object, request)),
        Kind::FunctionGroup => {
            let (top, modules) = (namespaced("L", &object.name, "TOP"), namespaced("L", &object.name, "UXX"));
            names::check_unused(call, Kind::GroupInclude, &top)?;
            save(object, MAIN, &format!("INCLUDE {top}.\nINCLUDE {modules}."))?;
            save(&call.db.insert(object.beside(Kind::GroupInclude, &top))?, MAIN, &format!("FUNCTION-POOL {name}."))?;
            call.db.list_modules(object, object.created)
        }
        // It has no inactive version.
        Kind::MessageClass => {
            call.db.save(object, MAIN, &Source::active(String::new(), object.created, call.caller.user))
        }
        kind if kind.spec().content == Content::Json => save(object, MAIN, &format!("{:#}", json_kinds::shell(object))),
        kind => {
            let content = xml_kinds::of(kind).map(|kind| kind.created(call.db, root)).transpose()?;
            save(object, MAIN, &content.unwrap_or_default())
        }
    }
}

pub fn save_draft(call: &Call, object: &Object, include: &str, text: &str, request: &str) -> Outcome<()> {
    let source = Source::active(as_stored(object.kind, text), object.created, call.caller.user);
    call.db.save(object, include, &Source { active: false, request: request.into(), ..source })
}
