//! A document as a file, by the mapping of its kind.

use crate::abap::document::InFolder;
use crate::abap::files::{Context, XmlFile, file_mapping};
use crate::abap::format::is_generated_comment;
use crate::abap::hash::is_same_text;
use crate::abap::object::Document;

/// The file for SAP's text. An include that holds only SAP's template has none.
pub fn as_file(document: &Document, text: &str) -> Option<String> {
    finished(document, file_mapping(document.object.kind).file_of(text))
}

/// What is left of SAP's text once it has been written to an XML file and read again.
pub fn through_xml(document: &Document, text: &str, context: &Context) -> Option<String> {
    let mut file = XmlFile::empty_for(&document.object);
    file.set(document, Some(text), context).ok()?;
    file.text(document, context)
}

/// Whether a file means the same as the one that SAP's text would give. Only in a source does the layout count.
pub fn agree(document: &Document, file: Option<&str>, stored_as_file: Option<&str>) -> bool {
    let is_source = document
        .spec()
        .is_some_and(|spec| matches!(spec.in_folder, InFolder::OwnFile) && spec.media_type == "text/plain");
    if let Some((file, stored)) = file.zip(stored_as_file).filter(|_| !is_source) {
        let format = document.format();
        return format.same(format.accept(file).as_deref().unwrap_or(file), stored);
    }
    let round_trip = |file| finished(document, file_mapping(document.object.kind).round_trip(file));
    match (file.and_then(round_trip), stored_as_file) {
        (Some(file), Some(stored)) => is_same_text(&file, stored),
        (file, stored) => file.is_none() && stored.is_none(),
    }
}

fn finished(document: &Document, mut file: String) -> Option<String> {
    if !document.key.is_main() && file.lines().all(|line| line.trim().is_empty() || is_generated_comment(line)) {
        return None;
    }
    if !file.is_empty() && !file.ends_with('\n') {
        file.push('\n');
    }
    Some(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULE: &str = "*\"----------------------------------------------------------------------\n";
    const TITLE: &str = "*\"*\"Local Interface:\n";

    fn document(file_name: &str) -> Document {
        Document::from_file_name(file_name).unwrap()
    }

    #[test]
    fn a_signature_becomes_abapgits_comment_and_comes_back() {
        let module = document("zfg.fugr.z_a.abap");
        let adt = "FUNCTION z_a\n  IMPORTING\n    VALUE(a) TYPE c DEFAULT 'x  y'\n    b TYPE REF TO zcl_b OPTIONAL\n  \
                   TABLES\n    rows LIKE t000\n  EXCEPTIONS\n    failed.\n\n\n\n\n  EXIT.\nENDFUNCTION.";
        let file = format!(
            "FUNCTION z_a.\n{RULE}{TITLE}*\"  IMPORTING\n*\"     VALUE(A) TYPE  C DEFAULT 'x  y'\n\
             *\"     REFERENCE(B) TYPE REF TO  ZCL_B OPTIONAL\n*\"  TABLES\n*\"      ROWS STRUCTURE  T000\n\
             *\"  EXCEPTIONS\n*\"      FAILED\n{RULE}\n  EXIT.\nENDFUNCTION.\n"
        );
        assert_eq!(as_file(&module, adt).unwrap(), file);
        assert!(agree(&module, Some(&file), Some(&file)) && agree(&module, Some(adt), Some(&file)));
        assert!(!agree(&module, Some(&file.replace("T000", "T001")), Some(&file)));
    }

    #[test]
    fn abapgits_spelling_of_a_module_agrees_with_adts() {
        let module = document("zfg.fugr.z_a.abap");
        let file = format!(
            "\"! Counts.\nFUNCTION z_a ##NEEDED . \"#EC *\n{RULE}*\"*\"Verbuchungsfunktionsbaustein:\n*\"\n\
             *\"*\"Lokale Schnittstelle:\n*\"  IMPORTING\n*\"     VALUE(A) DEFAULT '*'\n\
             *\"     REFERENCE(B) TYPE REF TO\n*\"        ZIF_B\n*\"       OPTIONAL\n*\"  TABLES\n*\"      T\n\
             *\"  CHANGING\n*\"     REFERENCE(C) TYPE  ANY TABLE\n*\"  RAISING\n*\"      RESUMABLE(ZCX_A)\n\
             {RULE}  EXIT.\nENDFUNCTION.\n"
        );
        let adt = "\"! Counts.\nFUNCTION Z_A ##NEEDED\n  IMPORTING\n    \
                   VALUE(A) TYPE ANY DEFAULT '*' ##ADT_PARAMETER_UNTYPED\n    \
                   b TYPE REF TO zif_b OPTIONAL\n  CHANGING\n    !c TYPE ANY TABLE\n  TABLES\n    \
                   t TYPE STANDARD TABLE ##ADT_PARAMETER_UNTYPED\n  RAISING\n    RESUMABLE(zcx_a). \"#EC *\n\n\n\n  \
                   EXIT.\nENDFUNCTION.";
        let agrees = |file: &str, adt: &str| agree(&module, Some(file), as_file(&module, adt).as_deref());
        assert!(agrees(&file, adt) && agrees(&file, &file) && agrees(adt, adt));
        assert!(agrees(&as_file(&module, adt).unwrap(), adt));
        for (old, new) in [
            ("Counts", "Adds"),
            (" ##NEEDED", ""),
            ("VALUE(A)", "VALUE(A) TYPE  ANY"),
            ("'*'", "'+'"),
            ("ZIF_B", "ZIF_C"),
            ("*\"       OPTIONAL\n", ""),
            ("RESUMABLE(ZCX_A)", "ZCX_A"),
            ("EXIT", "exit"),
        ] {
            assert!(!agrees(&file.replace(old, new), adt), "{old}");
        }
        let hint = "\" You can use the template 'functionModuleParameter' to add here the signature!";
        let bare = format!("FUNCTION z_a.\n{RULE}{TITLE}{RULE}ENDFUNCTION.\n");
        assert!(agrees(&bare, &format!("FUNCTION Z_A\n {hint}\n.\n\n\n\nENDFUNCTION.")));
    }

    #[test]
    fn a_signature_that_the_comment_cannot_hold_stays_as_it_is() {
        for signature in ["\n  IMPORTING\n    a TYPE i ##NEEDED", " IMPORTING a TYPE i \" why\n b TYPE i"] {
            let adt = format!("FUNCTION z_a{signature}.\nENDFUNCTION.\n");
            assert_eq!(as_file(&document("zfg.fugr.z_a.abap"), &adt).unwrap(), adt);
        }
    }

    #[test]
    fn an_include_with_only_the_template_has_no_file() {
        let macros = document("zcl_a.clas.macros.abap");
        assert_eq!(as_file(&macros, "*\"* use this source file for any macro definitions\n\n"), None);
        assert_eq!(as_file(&macros, "* mine").unwrap(), "* mine\n");
    }
}
