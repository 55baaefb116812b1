//! Texts on their way into abapGit's XML and back.

use serde_json::{Value, json};

use super::{Context, Types, XmlFile};
use crate::abap::object::Document;

fn document(file_name: &str) -> Document {
    Document::from_file_name(file_name).unwrap()
}

/// The file, once the text is known to come back from it.
fn written(file_name: &str, text: &str, types: &Types) -> String {
    let (document, context) = (document(file_name), Context { language: "EN", types });
    let (mut file, text) = (XmlFile::empty_for(&document.object), document.format().accept(text).unwrap());
    file.set(&document, Some(&text), &context).unwrap();
    let file = XmlFile::parse(file.object.clone(), file.to_text().trim_start_matches('\u{feff}')).ok().unwrap();
    let back = file.text(&document, &context).unwrap();
    assert!(document.format().same(&text, &back) && document.format().same(&back, &text), "{}\n{back}", &*text);
    file.to_text().split_whitespace().collect()
}

fn with_header(fields: Value) -> String {
    let mut value = json!({"formatVersion": "1", "header": {"description": "A & b", "originalLanguage": "en"}});
    value.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    value.to_string()
}

#[test]
fn each_definition_has_abapgits_fields_and_comes_back() {
    let mut types = Types::default();
    types.learn_kind(&document("zrow.tabl.ddic").object);
    let key = json!({"name": "K", "access": "uniqueHashed", "components": ["B", "A"]});
    for (file_name, fields, expected) in [
        (
            "za.doma.json",
            json!({"format": {"dataType": "SSTRING", "length": 9}, "fixedValues": [{}], "fixedValueIntervals": [{"highLimit": "9"}]}),
            "<DATATYPE>SSTR</DATATYPE><LENG>000009</LENG><VALEXI>X</VALEXI><DDTEXT>A&amp;b</DDTEXT>",
        ),
        (
            "za.dtel.json",
            json!({"dataTypeInformation": {"category": "referenceClasIntType", "typeName": "ZIF_A"}}),
            "<DATATYPE>REF</DATATYPE><REFKIND>R</REFKIND><REFTYPE>I</REFTYPE>",
        ),
        (
            "za.dtel.json",
            json!({"dataTypeInformation": {"category": "referenceToPredefinedType", "predefinedType": {"dataType": "STRING", "length": 0}}}),
            "<DOMNAME>STRG</DOMNAME>",
        ),
        (
            "za.ttyp.json",
            json!({"rowType": {"category": "dictionaryType", "typeName": "ZROW"}, "secondaryKeys": [key]}),
            "<ROWTYPE>ZROW</ROWTYPE><ROWKIND>S</ROWKIND><DATATYPE>STRU</DATATYPE><ACCESSMODE>T</ACCESSMODE>",
        ),
        (
            "za.ttyp.json",
            json!({"rowType": {"category": "rangeTypeOnDataelement", "typeName": "ZE", "rangeType": "ZROW"}}),
            "<TTYPKIND>R</TTYPKIND><RANGE_CTYP>ZE</RANGE_CTYP>",
        ),
        (
            "eza.enqu.json",
            json!({"primaryTable": {"name": "ZT", "lockMode": "shared"}, "lockParameters": [{"name": "P", "table": "ZT", "field": "F", "active": true}]}),
            "<FIELDNAME>F</FIELDNAME><KEYFLAG>X</KEYFLAG><ENQMODE>S</ENQMODE>",
        ),
        (
            "za.msag.json",
            json!({"messages": [{"number": "001", "text": "T"}]}),
            "<SPRSL>E</SPRSL><ARBGB>ZA</ARBGB><MSGNR>001",
        ),
        (
            "za.srvb.json",
            json!({"bindingType": "ODATA V2", "bindingTypeCategory": "webApi",
                "services": [{"name": "ZS", "versions": [{"serviceVersion": "0001", "serviceDefinition": "/A/D"}]}]}),
            "<URI>/sap/bc/adt/ddic/srvd/sources/%2fa%2fd</URI>",
        ),
        (
            "zt~z01.indx.json",
            json!({"uniqueIndex": true, "indexFields": [{"fieldName": "F"}]}),
            "<UNIQUEFLAG>X</UNIQUEFLAG>",
        ),
        (
            "za.prog.json",
            json!({"generalInformation": {"programType": "modulePool", "fixPointArithmetic": true}}),
            "<SUBC>M</SUBC><RLOAD>E</RLOAD><FIXPT>X</FIXPT><UCCHECK>X</UCCHECK></PROGDIR><TPOOL><item><ID>R</ID>",
        ),
    ] {
        let file = written(file_name, &with_header(fields), &types);
        assert!(file.contains(expected), "{file}");
    }
    let selections = written("za.prog.selections.txt", "P_A=Text\n@DDICReference\nP_B=", &types);
    assert!(selections.contains("<ENTRY>Text</ENTRY><LENGTH>12</LENGTH>") && selections.contains("<SPLIT>D</SPLIT>"));
}

const STRUCTURE: &str = "@EndUserText.label : 'It''s'\n@AbapCatalog.enhancement.category : #EXTENSIBLE_ANY\n\
    define structure za {\n  \"%admin\" : include zadmin with suffix a;\n  tree : reference to data;\n  rows : zrows;\n  \
    @Semantics.quantity.unitOfMeasure : 'za.unit'\n  weight : zweight;\n  @EndUserText.label : 'Unit'\n  unit : abap.unit(3)\n    \
    with value help zhelp where u = za.unit and kind = 'A.b';\n}";

#[test]
fn a_structure_names_the_kinds_of_its_types() {
    let mut types = Types::default();
    types.learn_kind(&document("zrows.ttyp.json").object);
    let file = written("za.tabl.ddic", STRUCTURE, &types);
    for expected in [
        "<TABCLASS>INTTAB</TABCLASS><DDTEXT>It&apos;s</DDTEXT><EXCLASS>4</EXCLASS>",
        "<FIELDNAME>.INCLU-A</FIELDNAME><ADMINFIELD>0</ADMINFIELD><PRECFIELD>ZADMIN</PRECFIELD>",
        "<GROUPNAME>%ADMIN</GROUPNAME>",
        "<COMPTYPE>R</COMPTYPE><REFTYPE>D</REFTYPE>",
        "<DATATYPE>TTYP</DATATYPE><MASK>TTYPL</MASK><COMPTYPE>L</COMPTYPE>",
        "<REFTABLE>ZA</REFTABLE><REFFIELD>UNIT</REFFIELD>",
        "<SHTYPE>C</SHTYPE><SHTABLE>&apos;A.b&apos;</SHTABLE>",
    ] {
        assert!(file.contains(expected), "{expected} is not in {file}");
    }
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_definitions_come_back() {
    let recorded =
        |name, file| written(name, &crate::recordings::load(&format!("adt/objects/{file}.txt")), &Types::default());
    assert!(
        recorded("t000.tabl.ddic", "table-ddl-t000-758")
            .contains("<CHECKTABLE>TCURC</CHECKTABLE><FRKART>KEY</FRKART><CARD>N</CARD>")
    );
    recorded("sqsc_ris_index.tabl.ddic", "table-ddl-key-include");
    for file in ["structure-ddl-syst-750", "structure-ddl-syst-758"] {
        recorded("syst.tabl.ddic", file);
    }
}

#[test]
fn a_file_keeps_and_names_what_the_mapping_does_not_know() {
    let text = "<abapGit><abap><values><PROGDIR><NAME>ZA</NAME><SUBC>1</SUBC><VARCL>X</VARCL></PROGDIR><DYNPROS><a/></DYNPROS>\
                <TPOOL><item><ID>R</ID><ENTRY>Title</ENTRY></item></TPOOL><I18N_TPOOL><b/></I18N_TPOOL></values></abap></abapGit>";
    let old = XmlFile::parse(XmlFile::object_named("za.prog.xml").unwrap(), text).ok().unwrap();
    let (symbols, context) = (document("za.prog.symbols.txt"), Context { language: "EN", types: &Types::default() });
    let mut file = old.clone();
    file.set(&symbols, Some("001=One"), &context).unwrap();
    assert_eq!(file.text(&symbols, &context).unwrap(), "@MaxLength:3\n001=One\n");
    assert_eq!(Vec::from_iter(file.left_out()), ["screens", "translations"]);
    file.set(&symbols, Some(""), &context).unwrap();
    assert!(file == old);
}
