//! Table types.

use roxmltree::Node;

use super::{Element, XmlKind, set_datatype, with_datatype};
use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::Outcome;
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version>
    <ttyp:rowType>
        <ttyp:typeKind>dictionaryType</ttyp:typeKind><ttyp:typeName/>
        <ttyp:builtInType>
            <ttyp:dataType/><ttyp:length>000000</ttyp:length><ttyp:decimals>000000</ttyp:decimals>
        </ttyp:builtInType>
        <ttyp:rangeType/>
    </ttyp:rowType>
    <ttyp:initialRowCount>00000</ttyp:initialRowCount><ttyp:accessType>standard</ttyp:accessType>
    <ttyp:primaryKey ttyp:isVisible='true' ttyp:isEditable='true'>
        <ttyp:definition>standard</ttyp:definition><ttyp:kind>nonUnique</ttyp:kind>
        <ttyp:components ttyp:isVisible='false'><ttyp:component occurs='many' ttyp:name=''/></ttyp:components>
        <ttyp:alias/>
    </ttyp:primaryKey>
    <ttyp:secondaryKeys ttyp:isVisible='true' ttyp:isEditable='true'>
        <ttyp:allowed>notSpecified</ttyp:allowed>
        <ttyp:secondaryKey occurs='many' ttyp:identifier='' ttyp:description='' ttyp:language='E'
                ttyp:access='nonUniqueSorted' ttyp:definition='keyComponents'>
            <ttyp:components occurs='reset' ttyp:isVisible='true'>
                <ttyp:component occurs='many' ttyp:name=''/>
            </ttyp:components>
        </ttyp:secondaryKey>
    </ttyp:secondaryKeys>
</version>";
const TYPE: [&str; 3] = ["ttyp:dataType", "ttyp:length", "ttyp:decimals"];

pub struct TableType;

impl XmlKind for TableType {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let header = file.first("DD40V").unwrap_or(file);
        let word = |field, words| decoded(header.value(field), words);
        let primary = Element::new("ttyp:primaryKey")
            .leaf("ttyp:definition", word("KEYDEF", KEY_DEFINITIONS))
            .leaf("ttyp:kind", word("KEYKIND", "U:unique G:notSpecified"))
            .child(components(file, ""))
            .leaf("ttyp:alias", header.value("ALIAS"));
        let secondary = file.rows("DD43V").map(|key| {
            let access = match (key.value("ACCESSMODE"), key.value("SECKEYUNIQUE")) {
                ("H", _) => "uniqueHashed",
                (_, "X") => "uniqueSorted",
                _ => "nonUniqueSorted",
            };
            Element::new("ttyp:secondaryKey")
                .attr("ttyp:identifier", key.value("SECKEYNAME"))
                .attr("ttyp:description", key.value("KEYDESCRIPTION"))
                .attr("ttyp:access", access)
                .attr("ttyp:definition", decoded(key.value("KIND"), KEY_DEFINITIONS))
                .child(components(file, key.value("SECKEYNAME")))
        });
        Element::default()
            .child(row_type(header))
            .leaf("ttyp:initialRowCount", header.value("OCCURS"))
            .leaf("ttyp:accessType", word("ACCESSMODE", "S:sorted H:hashed I:index A:notSpecified"))
            .child(primary)
            .child(Element::new("ttyp:secondaryKeys").children(secondary))
    }

    fn show(&self, db: Db, _object: &Object, content: &mut Element) -> Outcome<()> {
        if !["dictionaryType", "rangeTypeOnDataelement"].contains(&content.value("ttyp:typeKind")) {
            return Ok(());
        }
        let derived = db.named(content.value("ttyp:typeName"))?.into_iter().find_map(|row| match row.kind {
            Kind::Table | Kind::Structure => Some(Datatype::new("STRU", 0, 0)),
            Kind::TableType => Some(Datatype::new("TTYP", 0, 0)),
            Kind::DataElement => row.attributes.datatype,
            _ => None,
        });
        derived.into_iter().for_each(|datatype| set_datatype(content, TYPE, &datatype));
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        let name = content.value("ttyp:typeName");
        let row = match content.value("ttyp:typeKind") {
            "dictionaryType" | "rangeTypeOnDataelement" => Role::Type.of(name),
            "refToDictionaryType" | "refToClassOrInterfaceType" => Role::ReferencedType.of(name),
            _ => None,
        };
        row.into_iter().chain(Role::Table.of(content.value("ttyp:rangeType"))).collect()
    }

    fn error(&self, content: &Element) -> Option<String> {
        let needed = match content.value("ttyp:typeKind") {
            "predefinedAbapType" | "refToPredefinedAbapType" | "rangeTypeOnPredefinedType" => "ttyp:dataType",
            "dictionaryType" | "refToDictionaryType" | "refToClassOrInterfaceType" | "rangeTypeOnDataelement" => {
                "ttyp:typeName"
            }
            other => return Some(format!("The kind of row type \"{other}\" does not exist")),
        };
        content.value(needed).is_empty().then(|| "The table type has no row type".into())
    }
}

const KEY_DEFINITIONS: &str = "K:keyComponents T:rowType E:empty G:notSpecified";

/// The word that a list gives for one of abapGit's codes. Nothing stands for the initial one.
fn decoded(code: &str, words: &'static str) -> &'static str {
    words.split(' ').find_map(|pair| pair.strip_prefix(code)?.strip_prefix(':')).unwrap_or_default()
}

fn row_type(header: Node) -> Element {
    let (row, element) = (header.value("ROWTYPE"), header.value("RANGE_CTYP"));
    let is_range = header.value("TTYPKIND") == "R";
    let type_kind = match (header.value("ROWKIND"), header.value("REFTYPE")) {
        _ if is_range && element.is_empty() => "rangeTypeOnPredefinedType",
        _ if is_range => "rangeTypeOnDataelement",
        ("R", "C" | "I") => "refToClassOrInterfaceType",
        ("R", "B") => "refToPredefinedAbapType",
        ("R", _) => "refToDictionaryType",
        _ if row.is_empty() => "predefinedAbapType",
        _ => "dictionaryType",
    };
    let fields = if is_range { ["CTDATATYPE", "CTLENG", "CTDECIMALS"] } else { ["DATATYPE", "LENG", "DECIMALS"] };
    Element::new("ttyp:rowType")
        .leaf("ttyp:typeKind", type_kind)
        .leaf("ttyp:typeName", if is_range { element } else { row })
        .child(with_datatype(Element::new("ttyp:builtInType"), TYPE, &Datatype::in_fields(header, fields)))
        .leaf("ttyp:rangeType", if is_range { row } else { "" })
}

/// Of a secondary key, or without a name of the primary one.
fn components(file: Node, key: &str) -> Element {
    let fields = file.rows("DD42V").filter(|field| field.value("SECKEYNAME") == key);
    let fields: Vec<_> =
        fields.map(|field| Element::new("ttyp:component").attr("ttyp:name", field.value("KEYFIELD"))).collect();
    Element::new("ttyp:components").attr("ttyp:isVisible", (!fields.is_empty()).to_string()).children(fields)
}
