//! A function module's signature in its group's XML. abapGit installs it from there, and not from the comment.

use super::function_module::COMMENT_ORDER;
use crate::abap::signature::{Header, Parameter, Section, Typing};
use crate::xml::Tree;

/// The elements of a module, in abapGit's order.
const ORDER: [&str; 15] = [
    "FUNCNAME",
    "GLOBAL_FLAG",
    "REMOTE_CALL",
    "UPDATE_TASK",
    "SHORT_TEXT",
    "REMOTE_BASXML",
    "RFCSCOPE",
    "RFCVERS",
    "IMPORT",
    "CHANGING",
    "EXPORT",
    "TABLES",
    "EXCEPTION",
    "DOCUMENTATION",
    "EXCEPTION_CLASSES",
];
const TABLES: [&str; 5] = ["IMPORT", "CHANGING", "EXPORT", "TABLES", "EXCEPTION"];
/// Flags with which a row can say the first words of its type.
const TYPE_FLAGS: [(&str, &str); 3] = [("REF_CLASS", "REF TO "), ("LINE_OF", "LINE OF "), ("TABLE_OF", "TABLE OF ")];

/// Makes a module's `item` say what the signature in ADT's `source` says. What means the same already stays as it is,
/// and so does all of it if the signature cannot be read.
pub fn set_parameters(item: &mut Tree, source: &str) {
    let Some(parameters) = Header::of(source).and_then(|header| header.parameters(source)) else { return };
    let before = item.clone();
    for table in TABLES {
        let rows: Vec<_> = parameters.iter().filter(|p| table_and_row(p.section).0 == table).map(row).collect();
        if !before.rows(table).map(meaning).eq(rows.iter().map(meaning)) {
            let kept = |row: Tree| before.rows(table).find(|old| meaning(old) == meaning(&row)).cloned().unwrap_or(row);
            item.set_rows(table, earlier(table), rows.into_iter().map(kept).collect());
        }
    }
    // Without exceptions, the flag says nothing.
    if parameters.iter().any(|parameter| parameter.section == Section::Raising) {
        item.child_after("EXCEPTION_CLASSES", earlier("EXCEPTION_CLASSES")).text = "X".into();
    } else if before.rows("EXCEPTION").chain(item.rows("EXCEPTION")).next().is_some() {
        item.remove("EXCEPTION_CLASSES");
    }
    if *item != before {
        item.set_rows("DOCUMENTATION", earlier("DOCUMENTATION"), documentation(&before, &parameters));
    }
}

fn earlier(element: &str) -> &'static [&'static str] {
    ORDER.split(|name| *name == element).next().unwrap_or_default()
}

fn table_and_row(section: Section) -> (&'static str, &'static str) {
    match section {
        Section::Importing => ("IMPORT", "RSIMP"),
        Section::Exporting => ("EXPORT", "RSEXP"),
        Section::Changing => ("CHANGING", "RSCHA"),
        Section::Tables => ("TABLES", "RSTBL"),
        Section::Exceptions | Section::Raising => ("EXCEPTION", "RSEXC"),
    }
}

fn row(parameter: &Parameter) -> Tree {
    let Parameter { section, name, .. } = parameter;
    let flag = |is_set| if is_set { "X" } else { "" };
    let (like, type_name) = match &parameter.typing {
        Typing::Untyped => ("", ""),
        Typing::Like(field) => (field.as_str(), ""),
        Typing::Type(type_name) => ("", type_name.as_str()),
    };
    let fields = [
        (if section.holds_exceptions() { "EXCEPTION" } else { "PARAMETER" }, name.as_str()),
        (if *section == Section::Tables { "DBSTRUCT" } else { "DBFIELD" }, like),
        ("DEFAULT", parameter.default.as_deref().unwrap_or_default()),
        ("OPTIONAL", flag(parameter.is_optional && *section != Section::Exporting)),
        ("REFERENCE", flag(section.has_passing() && !parameter.is_by_value)),
        ("TYP", type_name),
        ("REF_CLASS", flag(type_name.starts_with("REF TO "))),
        ("IS_RESUMABLE", flag(parameter.is_resumable)),
    ];
    Tree::record(table_and_row(*section).1, &fields)
}

/// What a row declares, in one spelling.
fn meaning(row: &Tree) -> impl PartialEq + use<> {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase();
    let is_set = |field| !row.value(field).is_empty();
    let prefix = TYPE_FLAGS.iter().find(|(flag, prefix)| is_set(*flag) && !row.value("TYP").starts_with(prefix));
    let type_name = words(&format!("{}{}", prefix.map_or("", |(_, prefix)| prefix), row.value("TYP")));
    let default = row.value("DEFAULT").trim();
    let default = if default.starts_with(['\'', '`']) { default.into() } else { words(default) };
    let names = ["PARAMETER", "EXCEPTION", "DBFIELD", "DBSTRUCT"].map(|field| words(row.value(field)));
    (names, type_name, default, is_set("OPTIONAL") || is_set("DEFAULT"), ["REFERENCE", "IS_RESUMABLE"].map(is_set))
}

/// A row for each parameter and exception, with the short text that it had.
fn documentation(before: &Tree, parameters: &[Parameter]) -> Vec<Tree> {
    let mut old: Vec<_> = before.rows("DOCUMENTATION").collect();
    let ordered = COMMENT_ORDER.iter().flat_map(|section| parameters.iter().filter(move |p| p.section == *section));
    let row = |parameter: &Parameter| {
        let kind = match parameter.section {
            Section::Exceptions => "X",
            Section::Raising => "S",
            _ => "P",
        };
        let is_its_row = |row: &&Tree| {
            row.value("PARAMETER").eq_ignore_ascii_case(&parameter.name) && (row.value("KIND") == "P") == (kind == "P")
        };
        match old.iter().position(is_its_row) {
            Some(index) => old.remove(index).clone(),
            None => Tree::record("RSFDO", &[("PARAMETER", &parameter.name), ("KIND", kind)]),
        }
    };
    ordered.map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xml::parse;

    fn item(elements: &str) -> Tree {
        Tree::of(parse(&format!("<item><FUNCNAME>Z_A</FUNCNAME>{elements}</item>"), &[]).unwrap().root_element())
    }

    fn assert_becomes(before: &str, signature: &str, after: &str) {
        let mut tree = item(before);
        set_parameters(&mut tree, &format!("FUNCTION z_a {signature}.\nENDFUNCTION."));
        assert_eq!(tree.to_file(), item(after).to_file());
    }

    fn documented(rows: &[(&str, &str)]) -> String {
        let row =
            |(name, kind): &(&str, &str)| format!("<RSFDO><PARAMETER>{name}</PARAMETER><KIND>{kind}</KIND></RSFDO>");
        format!("<DOCUMENTATION>{}</DOCUMENTATION>", rows.iter().map(row).collect::<String>())
    }

    #[test]
    fn each_section_has_its_table_and_loses_it_again() {
        let signature = "IMPORTING VALUE(a) LIKE sy-datum DEFAULT sy-datum EXPORTING b TYPE REF TO zcl_b \
                         CHANGING VALUE(c) TYPE any ##ADT_PARAMETER_UNTYPED TABLES t LIKE t000 OPTIONAL RAISING zcx_a";
        let full = format!(
            "<SHORT_TEXT>a</SHORT_TEXT><IMPORT><RSIMP><PARAMETER>A</PARAMETER><DBFIELD>SY-DATUM</DBFIELD>\
             <DEFAULT>SY-DATUM</DEFAULT><OPTIONAL>X</OPTIONAL></RSIMP></IMPORT>\
             <CHANGING><RSCHA><PARAMETER>C</PARAMETER></RSCHA></CHANGING>\
             <EXPORT><RSEXP><PARAMETER>B</PARAMETER><REFERENCE>X</REFERENCE><TYP>REF TO ZCL_B</TYP>\
             <REF_CLASS>X</REF_CLASS></RSEXP></EXPORT>\
             <TABLES><RSTBL><PARAMETER>T</PARAMETER><DBSTRUCT>T000</DBSTRUCT><OPTIONAL>X</OPTIONAL></RSTBL></TABLES>\
             <EXCEPTION><RSEXC><EXCEPTION>ZCX_A</EXCEPTION></RSEXC></EXCEPTION>\
             {}<EXCEPTION_CLASSES>X</EXCEPTION_CLASSES>",
            documented(&[("A", "P"), ("B", "P"), ("T", "P"), ("C", "P"), ("ZCX_A", "S")])
        );
        assert_becomes("<SHORT_TEXT>a</SHORT_TEXT>", signature, &full);
        assert_becomes(&full, "", "<SHORT_TEXT>a</SHORT_TEXT>");
        assert_becomes(&full, "IMPORTING a TYPE", &full);
    }

    #[test]
    fn another_spelling_of_the_same_stays() {
        let same = "<IMPORT><!-- why --><RSIMP><PARAMETER>A</PARAMETER><DEFAULT>zcl_a=>one</DEFAULT><TYP>ZCL_A</TYP>\
                    <REF_CLASS>X</REF_CLASS></RSIMP></IMPORT><TABLES/><EXCEPTION_CLASSES>X</EXCEPTION_CLASSES>";
        assert_becomes(same, "IMPORTING VALUE(a) TYPE REF TO zcl_a DEFAULT zcl_a=>one", same);
    }

    #[test]
    fn a_short_text_stays_with_its_parameter() {
        let module = |type_name: &str, exception: &str| {
            let texts = documented(&[("A", "P"), (exception, "X")]).replace("P</KIND>", "P</KIND><STEXT>Age</STEXT>");
            format!(
                "<EXPORT><RSEXP><PARAMETER>A</PARAMETER><TYP>{type_name}</TYP></RSEXP></EXPORT>\
                 <EXCEPTION><RSEXC><EXCEPTION>{exception}</EXCEPTION></RSEXC></EXCEPTION>{texts}"
            )
        };
        assert_becomes(&module("I", "OLD"), "EXPORTING VALUE(a) TYPE int8 EXCEPTIONS a", &module("INT8", "A"));
    }
}
