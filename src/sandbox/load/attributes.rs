//! Takes descriptions and attributes from abapGit's XML.

use roxmltree::Node;

use crate::abap::kind::{Content, Kind};
use crate::sandbox::state::Object;
use crate::sandbox::xml::Lookup;
use crate::sandbox::{ddl, json_kinds};

const DESCRIPTIONS: [&str; 8] = ["DESCRIPT", "CTEXT", "AREAT", "STEXT", "DDTEXT", "DESCRIPTION", "TTEXT", "SHORTTEXT"];

pub fn description(file: Node) -> String {
    let title = file.rows("TPOOL").find(|item| item.value("ID") == "R").filter(|_| file.first("PROGDIR").is_some());
    let own = || file.descendants().find(|node| DESCRIPTIONS.contains(&node.tag_name().name()))?.text();
    title.map(|title| title.value("ENTRY")).or_else(own).unwrap_or_default().to_owned()
}

/// The word that ADT has for one of abapGit's codes.
fn word(code: &str, words: &[(&str, &str)]) -> Option<String> {
    words.iter().find(|(known, _)| *known == code).map(|(_, word)| (*word).into())
}

/// `main` is the object's main source.
pub fn of_object(object: &mut Object, file: Node, main: &str) {
    let content = object.kind.spec().content;
    if object.description.is_empty() && matches!(content, Content::Cds | Content::Dictionary) {
        object.description = ddl::label(main).unwrap_or_default();
    }
    let attributes = &mut object.attributes;
    attributes.set_language_version_code(file.value("ABAP_LANGUAGE_VERSION"));
    attributes.screens = file.rows("DYNPROS").map(|screen| screen.value("SCREEN").to_owned()).collect();
    match object.kind {
        Kind::Program | Kind::Include | Kind::Class | Kind::Interface => of_program(object, file),
        Kind::ServiceDefinition => attributes.subtype = word(file.value("SRVD_SOURCE_TYPE"), &[("X", "X")]),
        Kind::Transformation if main.contains("<?sap.transform simple") => {
            attributes.subtype = Some("SimpleTransformation".into());
        }
        Kind::SourcePlugIn => {
            let types = [("PROG", "PROG/P"), ("CLAS", "CLAS/OC"), ("FUGR", "FUGR/F")];
            let adt_type = word(file.value("ORG_MAIN_TYPE"), &types);
            attributes.enhanced = adt_type.map(|adt_type| (adt_type, file.value("ORG_MAIN_NAME").into()));
            attributes.hooks = file.all("FULL_NAME").filter_map(|place| place.text()).map(str::to_owned).collect();
        }
        _ if content == Content::Json => json_kinds::adopt_header(object, main),
        _ => {}
    }
}

/// Also of a class, an interface or a group's main program. Without XML it keeps the usual attributes.
pub fn of_program(object: &mut Object, file: Node) {
    let Some(header) = ["PROGDIR", "VSEOCLASS", "VSEOINTERF"].iter().find_map(|name| file.first(name)) else { return };
    let attributes = &mut object.attributes;
    attributes.lacks_fixed_point =
        !matches!(object.kind, Kind::Include | Kind::Interface) && header.value("FIXPT") != "X";
    attributes.subtype = word(header.value("SUBC"), &[("M", "modulePool"), ("S", "subroutinePool")]);
    attributes.set_language_version_code(&[header.value("UCCHECK"), header.value("UNICODE")].concat());
}

pub fn of_module(module: &mut Object, item: Node) {
    let tasks = [("1", "startImmediate"), ("2", "startDelayed"), ("3", "immediateStartNoRestart")];
    let scopes = [("I", "fromSameClientAndUser"), ("C", "fromSameSystem"), ("E", "fromAnySystem")];
    module.description = item.value("SHORT_TEXT").into();
    module.attributes.remote = Some(item.value("REMOTE_CALL") == "R");
    module.attributes.has_basxml = item.value("REMOTE_BASXML") == "X";
    module.attributes.update_task = word(item.value("UPDATE_TASK"), &tasks);
    module.attributes.rfc_scope = word(item.value("RFCSCOPE"), &scopes);
}
