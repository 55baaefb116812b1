//! The files of objects that hold ABAP.

use super::document::{File, record};
use super::function_module;
use super::versions::Version;
use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, MAIN, TEST_INCLUDE, namespaced};
use crate::sandbox::text_pool::{self, SELECTIONS, SYMBOLS};
use crate::sandbox::xml::Xml;

const CLASS_FILES: [(&str, &str); 4] = [
    ("definitions", "locals_def.abap"),
    ("implementations", "locals_imp.abap"),
    ("macros", "macros.abap"),
    (TEST_INCLUDE, "testclasses.abap"),
];

/// `parts` are its text elements, and a group's modules and includes.
pub fn files(db: Db, main: &Version, parts: &[&Version]) -> Outcome<Vec<File>> {
    let object = &main.object;
    let (name, description) = (object.name.as_str(), object.description.as_str());
    let mut files = Vec::new();
    let records = match object.kind {
        Kind::FunctionGroup => return group(db, main, parts),
        Kind::Class => {
            for (include, rest) in CLASS_FILES {
                let mut file = File::new(object, rest, main.text(db, include)?);
                file.origin.include = include;
                files.extend(Some(file).filter(|file| !file.text.trim().is_empty()));
            }
            vec![record("VSEOCLASS", &[("CLSNAME", name), ("DESCRIPT", description)]), texts(db, parts)?]
        }
        Kind::Interface => vec![record("VSEOINTERF", &[("CLSNAME", name), ("DESCRIPT", description)])],
        Kind::Program | Kind::Include => {
            let program_type = match object.attributes.subtype.as_deref() {
                _ if object.kind == Kind::Include => "I",
                Some("modulePool") => "M",
                Some("subroutinePool") => "S",
                _ => "1",
            };
            let title = record("item", &[("ID", "R"), ("ENTRY", description)]);
            vec![record("PROGDIR", &[("NAME", name), ("SUBC", program_type)]), texts(db, parts)?.child(title)]
        }
        Kind::TypeGroup => vec![Xml::new("DDTEXT").text(description)],
        _ => return Ok(files),
    };
    files.extend([File::new(object, "abap", main.text(db, MAIN)?), File::xml(object, "xml", records)]);
    Ok(files)
}

fn group(db: Db, main: &Version, parts: &[&Version]) -> Outcome<Vec<File>> {
    let (group, program) = (&main.object, namespaced("SAPL", &main.object.name, ""));
    let mut files = vec![
        File::new(group, &format!("{program}.abap"), main.text(db, MAIN)?),
        File::xml(group, &format!("{program}.xml"), [texts(db, parts)?]),
    ];
    let (mut includes, mut modules) = (Xml::new("INCLUDES").leaf("SOBJ_NAME", &program), Xml::new("FUNCTIONS"));
    // abaplint finds the modules without the generated include that lists them.
    for part in parts.iter().filter(|part| part.object.kind.is_in_group() && !part.object.is_module_list()) {
        let mut text = part.text(db, MAIN)?;
        if part.object.kind == Kind::FunctionModule {
            modules = modules.child(function_module::take_signature(&part.object, &mut text));
        } else {
            includes = includes.leaf("SOBJ_NAME", &part.object.name);
        }
        files.push(File::new(&part.object, &format!("{}.abap", part.object.name), text));
    }
    files.push(File::xml(group, "xml", [Xml::new("AREAT").text(&group.description), includes, modules]));
    Ok(files)
}

fn texts(db: Db, parts: &[&Version]) -> Outcome<Xml> {
    let mut pool = Xml::new("TPOOL");
    let Some(texts) = parts.iter().find(|part| !part.object.kind.is_in_group()) else { return Ok(pool) };
    for (part, id) in [(SYMBOLS, "I"), (SELECTIONS, "S")] {
        // A checkout can hold texts that ADT would refuse. They must not stop the checks of all other objects.
        for (key, entry) in text_pool::parse(part, &texts.text(db, part)?).unwrap_or_default() {
            let length = entry.max_length.max(entry.text.chars().count()).to_string();
            pool =
                pool.child(record("item", &[("ID", id), ("KEY", &key), ("ENTRY", &entry.text), ("LENGTH", &length)]));
        }
    }
    Ok(pool)
}
