//! What a function group's XML files say of its includes and modules.

use serde_json::Value;

use super::bound::{finished, prepared};
use super::parameters::set_parameters;
use super::{Context, FileMapping, XmlMapping, function_module, starts_with};
use crate::abap::binding::{self, Binding, Codec, Style};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object, group_program};
use crate::error::Result;
use crate::xml::Tree;

const MODULES: &str = "FUNCTIONS";
const INCLUDES: &str = "INCLUDES";
const PROGRAM: &str = "PROGDIR";
const UPDATE_TASKS: &[(&str, &str)] =
    &[("startImmediately", "1"), ("startDelayed", "2"), ("startImmediatelyNoRestart", "3")];
const MODULE: &[Binding] = &[
    Binding("FUNCNAME", "_name", Codec::Hint),
    Binding("REMOTE_CALL", "_remote", Codec::Text),
    Binding("UPDATE_TASK", "updateProperties.updateTaskKind", Codec::Respelt(UPDATE_TASKS)),
    Binding("SHORT_TEXT", "header.description", Codec::Text),
];

pub(super) fn modules_in<'a>(group: &'a Object, values: &'a Tree) -> impl Iterator<Item = Object> {
    let names = values.rows(MODULES).filter(|_| group.kind.has_members());
    let names = names.filter_map(|row| ObjectName::new(row.value("FUNCNAME")).ok());
    names.map(|name| Object::in_group(Kind::FunctionModule, group.name.clone(), name))
}

/// What the file of an include or of the main program holds that vsp makes by itself.
pub(super) fn covered_in(object: &Object) -> &'static [&'static str] {
    match object.kind {
        Kind::GroupInclude | Kind::GroupTexts => &[PROGRAM, super::text_pool::TABLE],
        _ => &[],
    }
}

/// ADT gives a group's include no description of its own.
pub(super) fn left_out_of(object: &Object, values: &Tree) -> Option<&'static str> {
    let has_title = !covered_in(object).is_empty() && !super::text_pool::title(values).is_empty();
    has_title.then_some("title of an include")
}

fn is_entry_of(row: &Tree, module: &Object) -> bool {
    row.value("FUNCNAME").eq_ignore_ascii_case(module.name.as_str())
}

fn entry_of<'a>(module: &Object, values: &'a mut Tree) -> &'a mut Tree {
    let rows = &mut values.child_after(MODULES, &["AREAT", INCLUDES]).children;
    let index = rows.iter().position(|row| is_entry_of(row, module)).unwrap_or_else(|| {
        let index = rows.partition_point(|row| row.value("FUNCNAME") < module.name.as_str());
        rows.insert(index, Tree::record("item", &[("FUNCNAME", module.name.as_str())]));
        index
    });
    &mut rows[index]
}

/// A module's attributes.
pub struct ModuleEntry;

impl XmlMapping for ModuleEntry {
    fn read(&self, document: &Document, values: &Tree, context: &Context) -> Option<String> {
        let row = values.rows(MODULES).find(|row| is_entry_of(row, &document.object))?;
        let mut value = binding::read(row, MODULE, Style::AbapGit);
        value["processingType"] = match value["updateProperties"].is_null() {
            false => "update",
            true if value["_remote"] == "R" => "rfc",
            true => "normal",
        }
        .into();
        Some(finished(value, document, context))
    }

    fn write(&self, document: &Document, text: &str, values: &mut Tree, context: &Context) -> Result<()> {
        let mut value = prepared(text, document, context)?;
        value["_remote"] = if value["processingType"] == "rfc" { "R".into() } else { Value::Null };
        let row = entry_of(&document.object, values);
        // A new field must not come after the parameters.
        let parameters = row.children.iter().position(|child| !child.children.is_empty()).unwrap_or(row.children.len());
        let parameters = row.children.split_off(parameters);
        binding::write(row, MODULE, &value, Style::AbapGit);
        row.children.extend(parameters);
        Ok(())
    }

    fn remove(&self, document: &Document, values: &mut Tree) {
        let rows = values.rows(MODULES).filter(|row| !is_entry_of(row, &document.object)).cloned().collect();
        values.set_rows(MODULES, &[], rows);
    }

    fn covers(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn leaves_out(&self, values: &Tree) -> Vec<&'static str> {
        let has_text = |row: &Tree| row.rows("DOCUMENTATION").any(|parameter| !parameter.value("STEXT").is_empty());
        values.rows(MODULES).any(has_text).then_some("short texts of parameters").into_iter().collect()
    }
}

pub struct Module;

impl FileMapping for Module {
    fn file_of(&self, text: &str) -> String {
        function_module::file_of(text)
    }

    fn text_of(&self, file: &str) -> String {
        function_module::text_of(file)
    }

    fn round_trip(&self, file: &str) -> String {
        function_module::round_trip(file)
    }

    fn holds_second_kind(&self, file: &str, _values: Option<&Tree>) -> bool {
        !starts_with(file, &["FUNCTION"])
    }

    fn repeated_by(&self, module: &Object) -> Vec<Object> {
        module.container().into_iter().collect()
    }

    /// abapGit takes the signature from the XML, whatever the comment in the source says.
    fn repeat(&self, document: &Document, source: Option<&str>, _owner: &Object, values: &mut Tree) {
        source.into_iter().for_each(|source| set_parameters(entry_of(&document.object, values), source));
    }
}

pub struct MainProgram;

impl FileMapping for MainProgram {
    fn repeated_by(&self, group: &Object) -> Vec<Object> {
        std::iter::once(group.clone()).chain(group.companion()).collect()
    }

    fn repeat(&self, document: &Document, source: Option<&str>, owner: &Object, values: &mut Tree) {
        repeat_program(&group_program(&document.object.name, "SAPL"), "F", source.is_some(), owner, values);
    }
}

pub struct Include;

impl FileMapping for Include {
    fn holds_second_kind(&self, file: &str, values: Option<&Tree>) -> bool {
        Module.holds_second_kind(file, values)
    }

    fn repeated_by(&self, include: &Object) -> Vec<Object> {
        include.container().into_iter().chain([include.clone()]).collect()
    }

    fn repeat(&self, document: &Document, source: Option<&str>, owner: &Object, values: &mut Tree) {
        repeat_program(document.object.name.as_str(), "I", source.is_some(), owner, values);
    }
}

/// abapGit installs the programs that the group's file lists, each by a file of its own.
fn repeat_program(name: &str, program_type: &str, exists: bool, owner: &Object, values: &mut Tree) {
    let is_groups_file = owner.kind.has_members();
    if is_groups_file && values.rows(INCLUDES).any(|row| row.text == name) != exists {
        let mut rows: Vec<_> = values.rows(INCLUDES).filter(|row| row.text != name).cloned().collect();
        rows.extend(exists.then(|| Tree::leaf("SOBJ_NAME", name)));
        rows.sort_by(|a, b| a.text.cmp(&b.text));
        values.set_rows(INCLUDES, &["AREAT"], rows);
    } else if !is_groups_file && exists && values.at(PROGRAM).is_none() {
        let fields = [("NAME", name), ("SUBC", program_type), ("FIXPT", "X"), ("UCCHECK", "X")];
        values.children.insert(0, Tree::record(PROGRAM, &fields));
    }
}
