//! The formats whose canonical text is JSON, on SAP's replies and on wrong input.

use serde_json::{Value, json};

use super::Format;
use crate::abap::document::DocumentKey;
use crate::abap::kind::Kind;
use crate::xml::{self, Tree};

fn format(code: &str) -> &'static dyn Format {
    let (code, key) =
        code.split_once(' ').map_or((code, DocumentKey::Main), |(code, key)| (code, key.parse().unwrap()));
    code.parse::<Kind>().unwrap().document(key).unwrap().format
}

fn tree(text: &str) -> Tree {
    Tree::of(xml::parse(text, &[]).unwrap().root_element())
}

fn with(text: &str, pointer: &str, new: Value) -> String {
    let mut value: Value = serde_json::from_str(text).unwrap();
    *pointer.split('/').skip(1).fold(&mut value, |place, step| match step.parse::<usize>() {
        Ok(index) => &mut place[index],
        Err(_) => &mut place[step],
    }) = new;
    value.to_string()
}

/// Each with a field, its recorded value, and another that it can have.
fn recorded() -> Vec<(&'static str, &'static str, &'static str, Value, Value)> {
    vec![
        ("DOMA", "core/domain-758.xml", "/format/length", json!(3), json!(4)),
        ("DOMA", "core/domain-816.xml", "/valueTable/name", json!("T000"), json!("T001")),
        ("TTYP", "core/table-type-stringtab.xml", "/accessType", json!("standard"), json!("sorted")),
        ("TTYP", "objects/table-type-range.xml", "/rowType/rangeType", json!("/AIF/NRT_MSGGUID_RANGE_S"), json!("ZR")),
        ("TTYP", "objects/table-type-secondary-key.xml", "/secondaryKeys/0/components/1", json!("LINE_NR"), json!("B")),
        ("ENQU", "objects/lock-object-816.xml", "/secondaryTables/0/lockMode", json!("exclusive"), json!("shared")),
        ("TABT", "objects/table-settings.xml", "/buffering/type", json!("full"), json!("single")),
        ("MSAG", "core/message-class-small.xml", "/messages/1/text", json!("Repository not found"), json!("<&>")),
        ("MSAG", "core/message-class-00-758.xml", "/messages/2/text", json!("Enter a valid value"), json!("No")),
        ("SRVB", "core/srvb-metadata.xml", "/bindingType", json!("ODATA V4"), json!("ODATA V2")),
        (
            "ENHO",
            "objects/badi-implementation.xml",
            "/badiImplementations/0/description",
            json!("SAPCLI badi"),
            json!("B"),
        ),
        ("DEVC", "core/package-namespaced.xml", "/generalInformation/isEncapsulated", json!(false), json!(true)),
        (
            "FUNC attributes",
            "objects/function-module-rfc-758.xml",
            "/header/description",
            json!("RFC-Ping"),
            json!("A"),
        ),
        ("CLAS attributes", "core/class-metadata-750.xml", "/fixPointArithmetic", json!(true), json!(false)),
        ("DDLS attributes", "core/ddls-metadata.xml", "/header/description", json!("My Users"), json!("Users")),
        (
            "PROG attributes",
            "core/program-metadata.xml",
            "/generalInformation/programType",
            json!("executableProgram"),
            json!("modulePool"),
        ),
    ]
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_objects_are_read_and_an_edit_and_its_reverse_keep_every_element() {
    for (code, file, pointer, value, other) in recorded() {
        let (format, xml) = (format(code), crate::recordings::load(&format!("adt/{file}")));
        let text = format.decode(&xml).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap().pointer(pointer), Some(&value), "{file}");
        assert_eq!(format.accept(&text).unwrap(), text, "{file}");
        assert_eq!(format.encode(&text, &xml).unwrap(), xml, "{file}");

        let edited = format.accept(&with(&text, pointer, other)).unwrap();
        let patched = format.encode(&edited, &xml).unwrap();
        assert_eq!(format.decode(&patched).unwrap(), edited, "{file}");
        assert!(!format.same(&text, &edited), "{file}");
        let restored = format.encode(&text, &patched).unwrap();
        // A message class is sent with its original language, and a reference with its URI in lower case.
        let restored = restored.replace("adtcore:language=\"DE\"", "adtcore:language=\"EN\"");
        assert!(tree(&restored) == tree(&xml.replace("adtcore:language=\"DE\"", "adtcore:language=\"EN\"")), "{file}");
    }
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_recorded_json_source_and_both_dialects_of_ddl_are_understood() {
    let load = |file: &str| crate::recordings::load(&format!("adt/objects/{file}"));
    let json = format("DESD").decode(&load("json-kind-source-816.json")).unwrap();
    assert_eq!(
        (format("DESD").accept(&json).unwrap(), format("DESD").original_language(&json)),
        (json, Some("en".into()))
    );

    let (old, new) = (load("structure-ddl-syst-750.txt"), load("structure-ddl-syst-758.txt"));
    let text = format("STRUCT").accept("define structure za {\n  a : abap.int4;\n}").unwrap();
    let sent = [old, new].map(|current| format("STRUCT").encode(&text, &crate::text::with_lf(&current)).unwrap());
    assert!(sent[0].starts_with("@AbapCatalog.enhancementCategory : #NOT_CLASSIFIED\ndefine type za {"), "{}", sent[0]);
    assert!(sent[1].starts_with("@AbapCatalog.enhancement.category : #NOT_CLASSIFIED\ndefine structure za {"));
}

fn text(fields: Value) -> String {
    let mut value = json!({"formatVersion": "1", "header": {"description": "A", "originalLanguage": "en"}});
    value.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    value.to_string()
}

fn shell(content: &str) -> String {
    format!(r#"<o:r xmlns:o="urn:o" xmlns:c="{}" c:name="ZA" c:masterLanguage="EN">{content}</o:r>"#, xml::CORE)
}

#[test]
fn a_wrong_text_is_refused_with_the_path_of_its_field() {
    let domain = text(json!({"format": {"dataType": "char", "length": 1}, "fixedValues": [{"fixedValue": "A"}, {}]}));
    let table_type = text(json!({"rowType": {"category": "dictionaryType", "typeName": "za"}}));
    let messages = text(json!({"messages": [{"number": "001"}, {"number": "002"}]}));
    let lock = text(json!({"primaryTable": {"name": "zt"}}));
    let index = text(json!({"indexFields": [{"fieldName": "a"}]}));
    for (code, text, pointer, value, path) in [
        ("DOMA", &domain, "/format/dataType", json!("TEXT"), "format.dataType"),
        ("DOMA", &domain, "/format/length", json!("1"), "format.length"),
        ("DOMA", &domain, "/fixedValues/1/fixedValue", json!("A"), "fixedValues[1].fixedValue"),
        ("DOMA", &domain, "/fixedValues/1/descripton", json!("A"), "fixedValues[1].descripton"),
        ("DOMA", &domain, "/header/description", json!(" "), "header.description"),
        ("TTYP", &table_type, "/rowType/typeName", json!(""), "rowType.typeName"),
        ("TTYP", &table_type, "/primaryKey/definition", json!("keyComponents"), "primaryKey.components"),
        ("MSAG", &messages, "/messages/1/number", json!("2"), "messages[1].number"),
        ("MSAG", &messages, "/messages/0/text", json!("x".repeat(74)), "messages[0].text"),
        ("ENQU", &lock, "/primaryTable/lockMode", json!("setOptimistic"), "primaryTable.lockMode"),
        ("INDX", &index, "/indexFields", json!([]), "indexFields"),
        ("APLO", &index, "/header/originalLanguage", json!("english"), "header.originalLanguage"),
    ] {
        format(code).accept(text).unwrap();
        let message = format(code).accept(&with(text, pointer, value)).unwrap_err().message;
        assert!(message.starts_with(&format!("`{path}` is wrong")), "{message}");
    }
}

#[test]
fn a_domain_keeps_appended_values_and_gets_an_output_length() {
    let appended = "<o:fixValue><o:low>Z</o:low><o:contributingAppendRef c:name=\"ZMORE\"/></o:fixValue>";
    let current = shell(&format!(
        "<o:content><o:valueInformation><o:fixValues>{appended}</o:fixValues></o:valueInformation></o:content>"
    ));
    let given = text(json!({"format": {"dataType": "DEC", "length": 7, "decimals": 2}, "fixedValues": [{}]}));
    let new = format("DOMA").accept(&format("DOMA").complete(&given, "").unwrap()).unwrap();
    let sent = tree(&format("DOMA").encode(&new, &current).unwrap());
    assert_eq!(sent.value("content/outputInformation/length"), "000009");
    let values: Vec<_> = sent.rows("content/valueInformation/fixValues").collect();
    assert_eq!((values.len(), values[0].at("low").is_some(), values[1].value("position")), (2, true, "0002"));
    assert!(values[1].at("contributingAppendRef").is_some());
    assert!(format("DOMA").same(&new, &format("DOMA").decode(&sent.to_request()).unwrap()));
}

#[test]
fn a_message_that_is_left_out_is_named_as_deleted() {
    let current = shell(r#"<o:messages o:msgno="001" o:msgtext="A"/><o:messages o:msgno="002" o:documented="true"/>"#);
    let new = format("MSAG").accept(&text(json!({"messages": [{"number": "002", "text": "B"}]}))).unwrap();
    let sent = tree(&format("MSAG").encode(&new, &current).unwrap());
    let attribute = |element: &str, name| sent.at(element).unwrap().attribute(name, false);
    assert_eq!(
        (attribute("deletedmessages", "msgno"), attribute("messages", "documented")),
        (Some("001"), Some("true"))
    );
    assert_eq!(sent.attribute("language", true), Some("EN"));
}

#[test]
fn a_lock_object_never_loses_its_parameters() {
    let parameter = |name, active| json!({"name": name, "table": "ZT", "field": name, "active": active});
    let lock = |parameters| text(json!({"primaryTable": {"name": "ZT"}, "lockParameters": parameters}));
    let (format, old, bare) =
        (format("ENQU"), lock(json!([parameter("A", true), parameter("B", false)])), lock(json!([])));
    assert!(format.check_change(&old, &bare).is_err());
    assert!(format.same(&old, &format.complete(&bare, &old).unwrap()));
    assert!(
        format.same(&lock(json!([parameter("A", true)])), &old)
            && !format.same(&lock(json!([parameter("B", true)])), &old)
    );
}
